"""What the form says of a deck and its rules, on the screen and on paper."""

import io
import random

from openpyxl.drawing.image import Image as Drawing
from PIL import Image
from playwright.sync_api import expect

from tests.decks.helpers import bytes_of, workbook
from tests.web.screen import upload


def choose(host, name, data):
    host(".panel input[type=file]").set_input_files(upload(name, "") | {"buffer": data})


def with_photos(sides):
    """A workbook with a picture of noise pasted beside each card, of about 3 bytes a pixel."""

    def paste(book):
        for row, side in enumerate(sides, 2):
            noise = Image.frombytes("RGB", (side, side), random.Random(row).randbytes(3 * side**2))
            noise.save(file := io.BytesIO(), "PNG", compress_level=0)
            book.active.add_image(drawing := Drawing(file), f"C{row}")
            drawing.width = drawing.height = 10

    rows = [[number, "A page."] for number in range(1, len(sides) + 1)]
    return workbook([["number", "text", "picture"], *rows], paste)


def photo():
    """A phone's photo: large, stored on its side, and with the camera's name in it."""
    noise = Image.frombytes("RGB", (1600, 1200), random.Random(1).randbytes(1600 * 1200 * 3))
    exif, file = Image.Exif(), io.BytesIO()
    exif.update({0x0112: 6, 0x010F: "Camera of 3 Lilac Road"})
    noise.save(file, "JPEG", quality=95, exif=exif)
    return file.getvalue()


def take_a_deck_from_a_blank_sheet_to_paper_and_to_the_table(host):
    with host.page.expect_download() as download:
        host.press("A sheet to fill in")
    sheet = download.value
    assert sheet.suggested_filename == "my-deck.xlsx"
    choose(host, "my-deck.xlsx", sheet.path().read_bytes())
    expect(host(".cover:has(:checked)")).to_contain_text("my-deck.xlsx")
    host(".setup[aria-busy=false]").wait_for()
    expect(host(".refused")).to_have_count(0)

    rows = ["number,text,picture", "1,A cat.,cat.png", "2,Go back 1 space.,", "3,The end.,"]
    choose(host, "ours.csv", "\n".join(rows).encode())
    expect(host(".deck-notes .refused")).to_contain_text("cat.png")
    choose(host, "cat.png", photo())
    expect(host(".deck-notes .warning li")).to_contain_text(["back 1"])
    with host.page.expect_popup() as popup:
        host.press("Print the cards")
    expect(popup.value.locator("main")).to_contain_text("A cat.")
    popup.value.close()
    host.press("Let’s play")
    data = bytes_of(host.saved_game().rules.deck.card(1))
    assert Image.open(io.BytesIO(data)).size == (480, 640)
    assert b"Lilac" not in data


def test_a_deck_goes_from_a_blank_sheet_to_paper_and_to_the_table(server, visit):
    take_a_deck_from_a_blank_sheet_to_paper_and_to_the_table(visit(server.url))


def test_with_no_server_the_advice_is_what_works_on_the_page_and_it_does_work(static_site, visit):
    host = visit(static_site)
    notes = host(".deck-notes")
    choose(host, "ours.ods", b"PK")
    expect(notes).to_contain_text("save it as .xlsx")
    expect(notes).not_to_contain_text("pip")
    choose(host, "ours.xlsx", with_photos([10, 1000, 1100]))
    expect(notes).to_contain_text("The largest: card 3 (3.6 MB), card 2 (3 MB)")
    expect(notes).to_contain_text("choose those files with the workbook")
    expect(notes).not_to_contain_text("pip")
    host.press("Français")
    expect(notes).to_contain_text("choisissez ces fichiers avec le classeur")
    expect(notes).not_to_contain_text("pip")
    host.press("English")
    take_a_deck_from_a_blank_sheet_to_paper_and_to_the_table(host)


def test_a_deck_shows_its_title_its_length_and_how_it_was_decoded(server, visit):
    host = visit(server.url)
    cover = host(".cover:has(:checked)")
    expect(cover).to_contain_text("63 cards")
    rows = ["number,text", "0,Our <b>trip", "1,Un été à Noël.", "2,The end."]
    choose(host, "ours.csv", "\n".join(rows).encode("cp1252"))
    expect(cover).to_contain_text("Our <b>trip")
    expect(cover.locator("small")).to_have_text(["2 cards", "ours.csv"])
    expect(host(".encoding")).to_contain_text("Encoding: Windows-1252")
    expect(host(".encoding samp")).to_have_text("1,Un été à Noël.")
    choose(host, "ours.xlsx", with_photos([10]))
    expect(cover).to_contain_text("1 card")
    expect(host(".encoding")).to_have_count(0)


def test_the_printed_rules_follow_the_form_and_say_who_has_a_handicap(server, visit):
    def printed_rules():
        with host.page.expect_popup() as popup:
            host.press("Print the cards")
        return popup.value.locator(".rules")

    host = visit(server.url)
    host("summary").click()
    host(".race-only input").check()
    handicap = host("[data-rule=handicap]")
    handicap.get_by_role("checkbox").check()
    handicap.get_by_role("textbox").fill("0, 2")
    expect(handicap.locator(".help")).to_contain_text("race: 2 for player 2.")
    rules = printed_rules()
    expect(rules).to_contain_text("race: 2 for player 2.")
    expect(rules).to_contain_text("This game is a race.")
    expect(rules).not_to_contain_text("Build the story")
    handicap.get_by_role("checkbox").uncheck()
    host(".cover").filter(has_text="Goose").click()
    host("[data-rule=goose] input").first.uncheck()
    host(".race-only input").uncheck()
    expect(printed_rules()).to_contain_text("Build the story")
