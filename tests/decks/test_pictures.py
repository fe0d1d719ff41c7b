"""Children's pictures: made to fit, turned upright, and stripped of the camera's data."""

import io
import json
import random
import sys
import zipfile
import zlib
from base64 import b64encode
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.drawing.image import Image as Drawing
from PIL import Image, ImageCms, ImageOps

import nathan_rules as nr
from nathan_rules._decks import deck_to_mapping
from nathan_rules._decks.art.images import read_image
from nathan_rules._decks.writing import deck_file, losses, read_back
from tests.decks.helpers import (
    SAMPLES,
    bytes_of,
    cards,
    image,
    opened,
    problem,
    read,
    review,
    warned,
    workbook,
)

ADDRESS = b"12 rue des Lilas"


def camera(orientation):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = orientation, ADDRESS.decode()
    exif.get_ifd(0x8825)[2] = (48.0, 51.0, 1.0)
    return exif


def noise(kind, size, **options):
    pixels = random.Random(0).randbytes(size[0] * size[1] * 3)
    Image.frombytes("RGB", size, pixels).save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


@pytest.fixture(scope="module")
def photo():
    """About 2 MB, taken with the phone on its side."""
    return noise("JPEG", (1600, 1000), quality=95, exif=camera(6))


@pytest.fixture
def without_pillow(monkeypatch):
    return lambda: monkeypatch.setitem(sys.modules, "PIL", None)


@pytest.fixture
def sheet(tmp_path):
    """Writes a deck whose cards show these files."""

    def write(*files, heading="image", suffix="jpg"):
        for number, data in enumerate(files, 1):
            (tmp_path / f"{number}.{suffix}").write_bytes(data)
        rows = "".join(f"{n};a;{n}.{suffix}\n" for n in range(1, len(files) + 1))
        (tmp_path / "deck.csv").write_text(f"n°;texte;{heading}\n{rows}", encoding="utf-8")
        return tmp_path / "deck.csv"

    return write


def test_photos_are_shrunk_turned_and_stripped_and_small_ones_are_left(sheet, photo):
    deck = nr.load_deck(sheet(*[photo] * 4, image("JPEG")))
    for card in deck.cards[:4]:
        assert opened(card).height > opened(card).width > 500
        assert (dict(opened(card).getexif()), ADDRESS in bytes_of(card)) == ({}, False)
    assert bytes_of(deck.card(5)) == image("JPEG")
    assert nr.load_deck(deck_to_mapping(deck)) == deck


def test_photos_in_a_workbook_larger_than_a_deck(photo):
    def paste(book):
        for row in (2, 3, 4):
            book.active.add_image(openpyxl.drawing.image.Image(io.BytesIO(photo)), f"B{row}")

    data = workbook([["n°"], [1], [2], [3]], paste)
    assert len(data) > 5_000_000
    assert all(opened(card).height > 500 for card in read(data, ".xlsx").cards)


def test_without_pillow_the_error_gives_the_total_the_largest_and_the_cure(sheet, without_pillow):
    path = sheet(bytes(1_000_000), bytes(3_500_000), bytes(2_000_000), bytes(10))
    without_pillow()
    found = problem(path)
    assert "take 6.5 MB" in found
    assert "'2.jpg' (3.5 MB), '3.jpg' (2 MB), '1.jpg' (1 MB)." in found
    assert "nathan-rules[pictures]" in found


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_the_cameras_data_goes_even_without_pillow(sheet, without_pillow, monkeypatch, kind):
    taken = noise(kind, (8, 4), exif=camera(6))
    assert ADDRESS in taken
    without_pillow()
    reading = review(sheet(taken + ADDRESS, suffix=kind.lower()))
    monkeypatch.undo()
    card = reading.deck.card(1)
    assert [w.code for w in reading.warnings] == ["sideways_picture"] * (kind == "WEBP")
    assert ADDRESS not in bytes_of(card)
    assert 0x8825 not in opened(card).getexif()
    shown = (ImageOps.exif_transpose(Image.open(io.BytesIO(d))) for d in (taken, bytes_of(card)))
    assert len({one.tobytes() for one in shown}) == 1


def drawing(kind, **options):
    """Stored on its side. Upright, it is 400 by 600, with a red top and a transparent bottom."""
    picture = Image.new("RGBA", (600, 400))
    picture.paste("red", (0, 0, 300, 400))
    picture.save(out := io.BytesIO(), kind, exif=camera(6), **options)
    return out.getvalue()


def swapped_profile():
    """A colour profile under which the red channel is shown as green, and the green as red."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"-XYZ").replace(b"gXYZ", b"rXYZ").replace(b"-XYZ", b"gXYZ")


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_a_turned_drawing_keeps_its_size_transparency_and_colours(sheet, kind):
    profile = swapped_profile()
    path = sheet(drawing(kind, lossless=True, icc_profile=profile), suffix=kind.lower())
    deck = nr.load_deck(path)
    stored = opened(deck.card(1))
    assert dict(stored.getexif()) == ({} if kind == "WEBP" else {0x0112: 6})
    shown = ImageOps.exif_transpose(stored)
    assert (shown.size, shown.info["icc_profile"]) == ((400, 600), profile)
    assert shown.getpixel((200, 100)) == pytest.approx((255, 0, 0, 255), abs=3)
    assert shown.getpixel((200, 500))[3] == 0
    assert read_back(deck, deck_file(deck, path), path) == deck


@pytest.mark.parametrize(
    ("profile", "colour"),
    [(swapped_profile(), (0, 255, 0)), (b"damaged", (255, 0, 0)), (None, (255, 0, 0))],
    ids=["profile", "damaged", "none"],
)
@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_a_shrunk_drawing_is_upright_in_srgb_on_white(sheet, kind, profile, colour):
    large = drawing(kind, icc_profile=profile) + bytes(5_000_000)
    shown = opened(nr.load_deck(sheet(large, suffix=kind.lower())).card(1))
    assert (shown.size, shown.info.get("icc_profile")) == ((400, 600), None)
    assert shown.getpixel((200, 100)) == pytest.approx(colour, abs=8)
    assert shown.getpixel((200, 500)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "CMYK"), ("JPEG", "L"), ("PNG", "LA"), ("PNG", "1"), ("GIF", "P")]
)
def test_every_colour_mode_is_shrunk(sheet, kind, mode):
    Image.new("RGB", (64, 64)).convert(mode).save(out := io.BytesIO(), kind)
    large = out.getvalue() + b";" * 5_000_000
    assert opened(nr.load_deck(sheet(large)).card(1)).getpixel((9, 9)) == (0, 0, 0)


def test_a_webp_that_grows_when_turned_still_fits_a_full_deck(sheet):
    webp = noise("WEBP", (300, 200), quality=5, exif=camera(6))
    deck = nr.load_deck(sheet(webp, noise("PNG", (1284, 1284)), suffix="png"))
    assert len(bytes_of(deck.card(2))) > 4_940_000
    assert opened(deck.card(1)).height > opened(deck.card(1)).width
    assert nr.load_deck(deck_to_mapping(deck)) == deck


def test_a_jfif_is_a_jpeg(sheet):
    card = nr.load_deck(sheet(image("JPEG"), suffix="jfif")).card(1)
    assert card.picture_data.startswith("data:image/jpeg;")


@pytest.mark.parametrize("suffix", ["HEIC", "heif"])
def test_an_iphones_photo_is_told_how_to_become_a_jpeg(sheet, suffix):
    assert "export it as a JPEG, and write '1.jpg'" in problem(sheet(b"...", suffix=suffix))


def huge_png():
    small, header = image("PNG"), b"IHDR" + (30_000).to_bytes(4) * 2 + image("PNG")[24:29]
    return small[:12] + header + zlib.crc32(header).to_bytes(4) + small[33:]


@pytest.mark.parametrize(
    ("data", "code", "message"),
    [
        (b"Dear diary", "not_an_image", "is not an image"),
        (image("JPEG")[:-20], "damaged_picture", "is damaged"),
        (huge_png(), "huge_picture", "900 million pixels"),
    ],
    ids=["text", "cut", "huge"],
)
def test_a_bad_image_is_warned_of_in_a_deck_that_fits_and_else_refused(
    sheet, photo, data, code, message
):
    assert warned(sheet(data)) == [(code, 1, "")]
    assert bytes_of(read(sheet(data)).card(1)) == data
    assert message in problem(sheet(data, photo, photo, photo))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF"]), st.integers(12, 300), st.binary(max_size=4))
def test_any_damage_to_an_image_is_survived_and_adds_little(kind, place, patch):
    whole = image(kind, exif=camera(6))
    assert read_image(whole).is_whole
    damaged = whole[:place] + patch + whole[place + 3 :]
    assert len(read_image(damaged).data) <= len(damaged) + 4


def test_a_name_without_its_suffix_and_other_words(sheet):
    path = sheet(image("JPEG"))
    path.write_text("n°;image\n1;1\n2;un chat\n3;🐈\n4;1️⃣\n5;A\n", encoding="utf-8")
    assert warned(path) == [("picture_without_suffix", 1, "1.jpg"), ("picture_in_words", 2, "")]


@pytest.mark.parametrize("heading", ["Dessin", "Photos", "Illustration de la carte"])
def test_other_names_for_the_picture_refuse_no_deck(sheet, heading):
    path = sheet(image("JPEG"), heading=heading)
    assert bytes_of(read(path).card(1)) == image("JPEG")
    assert warned(path.read_bytes()) == [("picture_without_folder", 1, "")]
    reading = review(f"n°;texte;{heading}\n1;a;Léa\n")
    assert (reading.deck.card(1).picture, reading.warnings) == ("", ())


def test_any_other_column_of_image_names_is_warned_of(sheet):
    assert warned(sheet(image("JPEG"), heading="Fichier")) == [("column_of_pictures", None, "")]


@pytest.mark.parametrize("suffix", [".toml", ".json", ".xlsx", ".ods"])
def test_a_deck_at_the_limit_is_written_as_one_file(sheet, suffix):
    deck = nr.load_deck(sheet(noise("PNG", (1289, 1289)), image("GIF"), suffix="png"))
    assert len(bytes_of(deck.card(1))) > 4_980_000
    path = Path("elsewhere", f"deck{suffix}")
    copy = read_back(deck, deck_file(deck, path), path)
    assert list(map(bytes_of, copy.cards)) == list(map(bytes_of, deck.cards))
    assert not list(losses(deck, copy))


def test_a_document_is_still_held_to_the_limit():
    url = "data:image/png;base64," + "A" * 7_000_000
    assert "5 MB" in problem(json.dumps(cards(1, picture_data=url)), ".json")


def test_without_pillow_pasted_pictures_that_are_left_out_go_by_their_cards(without_pillow):
    def paste(book):
        for row, side in enumerate([10, 1000, 1100], 2):
            drawing = Drawing(io.BytesIO(image("PNG", (side, side), compress_level=0)))
            drawing.width = drawing.height = 10
            book.active.add_image(drawing, f"C{row}")

    data = workbook([["number", "text"], [1, "One."], [2, "Two."], [3, "Three."]], paste)
    without_pillow()
    (warning,) = review(data, ".xlsx").warnings
    assert "left out (cards 2, 3). The largest: card 3 (3.6 MB), card 2 (3 MB)" in str(warning)


def as_url(data, media="jpeg"):
    return f"data:image/{media};base64,{b64encode(data).decode()}"


LOCATED = image("JPEG", exif=camera(1))


def test_an_image_that_comes_as_data_or_in_an_older_save_loses_its_cameras_data():
    deck = nr.load_deck(cards(2, picture_data=as_url(LOCATED)))
    assert bytes_of(deck.card(1)) == image("JPEG")
    saved = nr.load(SAMPLES / "located-save.json").rules.deck.card(1)
    assert b"Exif" not in bytes_of(saved)
    assert saved == nr.load_deck(SAMPLES / "faults" / "located.json").card(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("gap", ["", "\n  ", "&#10;"])
def test_a_photo_inside_an_svg_loses_its_cameras_data(sheet, encoding, gap):
    def drawing(url, metadata=""):
        return f'<svg>{metadata}<metadata>By Zoé</metadata><image href="{url}"/></svg>'

    url = as_url(LOCATED)
    located = drawing(f"{url[:60]}{gap}{url[60:]}", "<metadata><exif:GPSLatitude/></metadata>")
    clean = drawing(as_url(image("JPEG")))
    assert bytes_of(read(sheet(located.encode(encoding), suffix="svg")).card(1)) == clean.encode(
        encoding
    )
    nested, expected = (
        drawing(as_url(one.encode(), "svg+xml")).encode() for one in (located, clean)
    )
    assert bytes_of(read(cards(2, picture_data=as_url(nested, "svg+xml"))).card(1)) == expected


def test_a_gif_loses_its_description(sheet):
    plain = image("GIF")
    xmp = b"!\xff\x0bXMP DataXMP<GPSLatitude/>\x01" + bytes(range(255, -1, -1)) + b"\0"
    assert bytes_of(read(sheet(plain[:-1] + xmp + b";", suffix="gif")).card(1)) == plain


def test_a_photo_that_cannot_be_cleaned_is_left_out(sheet):
    tiff = image("TIFF", exif=camera(1))
    for source in (sheet(tiff), cards(2, picture_data=as_url(tiff))):
        reading = review(source)
        assert ([one.code for one in reading.warnings], reading.deck.card(1).picture_data) == (
            ["not_an_image"],
            "",
        )


CROPPED = [SAMPLES / "faults" / "cropped.xlsx", SAMPLES / "cropped.ods"]


@pytest.mark.parametrize("path", CROPPED, ids=["xlsx", "ods"])
def test_players_get_only_what_the_author_kept_of_a_picture(path, without_pillow):
    shown = opened(read(path).card(1)).convert("RGB")
    assert (shown.size, shown.getcolors()) == ((100, 100), [(10_000, (0, 128, 0))])
    without_pillow()
    reading = review(path)
    assert ([one.code for one in reading.warnings], reading.deck.card(1).picture_data) == (
        ["cannot_crop"],
        "",
    )


@pytest.mark.parametrize(
    ("kind", "size"), [("JPEG", (40, 20)), ("GIF", (40, 20)), ("JPEG", (6000, 3000))]
)
def test_a_crop_goes_by_the_stored_pixels_and_the_rest_is_then_turned_upright(kind, size):
    picture = Image.new("RGB", size, "red")
    picture.paste("blue", (0, 0, size[0] // 4, size[1]))
    picture.save(out := io.BytesIO(), kind, **({"exif": camera(6)} if kind == "JPEG" else {}))
    with zipfile.ZipFile(CROPPED[0]) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name).replace(b'r="50000"', b'l="-5000" r="80%"')
            new.writestr(name, out.getvalue() if "media" in name else content)
    shown = opened(read(file.getvalue(), ".xlsx").card(1)).convert("RGB")
    (_, most_red), _, _ = shown.getextrema()
    assert (most_red < 60, shown.width > shown.height) == (True, kind == "JPEG")
