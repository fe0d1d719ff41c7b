"""What a workbook holds beside its cells, LibreOffice's files, and workbooks that cost too much.

`classe.xlsx` was written by XlsxWriter, and `classe.ods` is that file as LibreOffice saved it.
`libreoffice.xlsx` is our blank workbook in French, filled in, and then saved by LibreOffice 7.4.
"""

import io
import sys
import warnings
from base64 import b64decode
from pathlib import Path
from pkgutil import resolve_name
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.drawing.image import Image as Drawing
from PIL import Image
from python_calamine import CalamineWorkbook

from nathan_rules._decks.writing import blank_deck, deck_file
from tests.decks.helpers import (
    BUILT_IN,
    SAMPLES,
    cards,
    image,
    problem,
    read,
    repack,
    review,
    warned,
    workbook,
)

ROWS = [["N°", "Texte", "Image", "Notes"], [1, "a"], [2, "b"]]
ODS = (SAMPLES / "classe.ods").read_bytes()


def colour(card):
    data = b64decode(card.picture_data.partition(",")[2])
    return Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0)) if data else None


def with_pictures(**cells):
    def paste(book):
        for cell, name in cells.items():
            book.active.add_image(Drawing(io.BytesIO(image("PNG", colour=name))), cell)

    return workbook(ROWS, paste)


@pytest.mark.parametrize("name", ["pasted-picture.xlsx", "picture-in-cell.xlsx"])
def test_a_picture_over_or_in_a_cell(name):
    reading = review(SAMPLES / name)
    assert reading.deck.card(1).picture_data.startswith("data:image/jpeg;base64,/9j/")
    assert (reading.deck.card(2).picture_data, reading.warnings) == ("", ())


@pytest.mark.parametrize("name", ["classe.xlsx", "classe.ods"])
def test_a_class_deck(name):
    reading = review(SAMPLES / name)
    deck = reading.deck
    assert (deck.jokers, deck.gifts, str(*deck.card(4).effects)) == (3, (3,), "again")
    assert [card.text for card in deck.cards[:3]] == [
        "Le vent souffle.  Avance de 2 cases.",
        "Zoé dort :\npasse ton tour.",
        "=1+1",
    ]
    # The third starts at the foot of the row above.
    colours = [(255, 0, 0), (0, 128, 0), (0, 0, 255), (255, 165, 0), (255, 192, 203), None]
    assert list(map(colour, deck.cards)) == colours
    assert [(found.code, found.row) for found in reading.warnings] == [
        ("instruction_in_text", 3),
        ("instruction_in_text", 4),
        ("instruction_in_remark", 7),
    ]


def test_a_blank_workbook_filled_in_and_saved_by_libreoffice():
    reading = review(SAMPLES / "libreoffice.xlsx")
    deck = reading.deck
    assert list(map(colour, deck.cards)) == [(255, 0, 0), (0, 0, 255), (0, 128, 0), None]
    assert (deck.card(4).text, str(*deck.card(2).effects)) == ("L’œuf éclôt.", "skip 1")
    assert (deck.gifts, reading.warnings) == ((3,), ())


def test_a_picture_that_no_card_takes_is_named():
    reading = review(with_pictures(A2="blue", C2="red", C9="blue", D3="blue"), ".xlsx")
    assert list(map(colour, reading.deck.cards)) == [(255, 0, 0), None]
    found = [(found.code, found.row) for found in reading.warnings]
    assert found == [("second_picture", 2), ("picture_without_card", 9)]


def test_a_damaged_pasted_picture_refuses_only_a_deck_that_needs_it():
    data = repack(with_pictures(C2="red"), b"IEND", b"", "image1.png")
    assert warned(data, ".xlsx") == [("damaged_picture", 1, "")]
    data = repack(with_pictures(C2="red"), b"</", b"<", "drawing1.xml")
    assert warned(data, ".xlsx") == [("unreadable_drawings", None, "")]
    data = repack((SAMPLES / "picture-in-cell.xlsx").read_bytes(), b"\xff\xd9", b"", "image1.jpeg")
    assert "'image1.jpeg' is damaged" in problem(data, ".xlsx")


@pytest.mark.parametrize(("title", "warns"), [("Gages", True), ("Mes notes", False)])
def test_another_sheet_is_named_unless_it_holds_notes(title, warns):
    data = workbook(ROWS, lambda book: book.create_sheet(title).append(["Passe ton tour"]))
    assert [title in str(found) for found in review(data, ".xlsx").warnings] == [True] * warns


def test_reading_a_workbook_neither_issues_nor_filters_pythons_warnings(monkeypatch):
    validation = b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    data = repack(workbook(ROWS), b"</worksheet>", validation)
    with monkeypatch.context() as patch:
        patch.delattr(warnings, "catch_warnings")
        assert read(data, ".xlsx").last == 2


def warn_in(monkeypatch, path, when=lambda *arguments: True):
    """Have a library's function warn, as its next release may."""
    function = resolve_name(path)

    def deprecated(*arguments, **options):
        if when(*arguments):
            warnings.warn("this will change", FutureWarning, stacklevel=2)
        return function(*arguments, **options)

    monkeypatch.setattr(path, deprecated)


def check_that_the_warning_is_no_damage(data, suffix):
    with pytest.warns(FutureWarning):
        reading = review(data, suffix)
    assert reading.deck.card(1).picture_data
    with warnings.catch_warnings(action="error"), pytest.raises(FutureWarning, match="will change"):
        review(data, suffix)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("python_calamine.CalamineWorkbook.from_filelike", "classe.xlsx"),
        ("odfdo.Element.from_tag", "classe.ods"),
    ],
)
def test_a_librarys_warning_is_not_a_damaged_workbook(monkeypatch, path, name):
    warn_in(monkeypatch, path)
    check_that_the_warning_is_no_damage((SAMPLES / name).read_bytes(), Path(name).suffix)


@pytest.mark.parametrize("part", ["drawing1.xml", "image1.png"])
def test_a_librarys_warning_is_not_a_damaged_part(monkeypatch, part):
    data = with_pictures(C2="red")
    warn_in(monkeypatch, "zipfile.ZipFile.open", lambda _, name: str(name).endswith(part))
    check_that_the_warning_is_no_damage(data, ".xlsx")


def test_a_librarys_warning_is_not_a_damaged_photo(monkeypatch):
    too_heavy = image("PNG", (1500, 1500), compress_level=0)
    data = with_pictures(C2="red")
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, too_heavy if name.endswith(".png") else old.read(name))
    warn_in(monkeypatch, "PIL.ImageOps.exif_transpose")
    check_that_the_warning_is_no_damage(file.getvalue(), ".xlsx")


def test_too_old_a_calamine_is_not_a_damaged_workbook(monkeypatch):
    monkeypatch.delattr("python_calamine.MergedCellsNotLoaded")
    assert "nathan-rules[xlsx]" in problem(workbook(ROWS), ".xlsx")


def test_a_huge_row_is_refused_for_its_cells():
    data = repack(
        workbook(ROWS), b"</sheetData>", b"<row>" + b"<c/>" * 2_000_001 + b"</row></sheetData>"
    )
    assert "2,000,000 cells at most" in problem(data, ".xlsx")


def test_a_great_many_styles_are_read():
    data = repack(workbook(ROWS), b"</cellXfs>", b"<xf/>" * 300_000 + b"</cellXfs>", "styles.xml")
    assert warned(data, ".xlsx") == []


def test_a_workbook_of_too_many_elements_or_with_entities_is_refused():
    data = repack(workbook(ROWS), b"<sheetData>", b"<a/>" * 3_000_000 + b"<sheetData>")
    assert "too complex" in problem(data, ".xlsx")
    data = repack(workbook(ROWS), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')
    assert "damaged" in problem(data, ".xlsx")


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (b'office:value-type="date"><text:p>Fin.', "cell B8 holds a date"),
        (b'calcext:value-type="error"><text:p>#REF!', "cell B8 holds the error '#REF!'"),
        (b'table:number-columns-repeated="999999999"><text:p>a', "cells at most"),
        (b'><text:p><text:s text:c="999999999"/>', "5 MB"),
    ],
)
def test_a_wrong_cell_of_libreoffice(new, message):
    old = rb'office:value-type="string" calcext:value-type="string"><text:p>Fin\.'
    assert message in problem(repack(ODS, old, new, "content.xml"), ".ods")


def test_without_odfdo(monkeypatch):
    monkeypatch.setitem(sys.modules, "odfdo", None)
    assert "nathan-rules[ods]" in problem(ODS, ".ods")


RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.mark.parametrize("name", ["tall-rows.xlsx", "tall-rows.ods"])
def test_a_row_that_grows_to_fit_its_text_keeps_its_picture(name):
    reading = review(SAMPLES / name)
    assert (list(map(colour, reading.deck.cards)), reading.warnings) == ([RED, BLUE, None], ())


@pytest.mark.parametrize(
    ("old", "new", "colours"),
    [
        (b'<row r="3"', b'<row r="3" ht="15"', [RED, BLUE, None]),
        (b'<row r="3"', b'<row r="3" ht="5"', [RED, BLUE, None]),
        (b'<row r="3"', b'<row r="3" ht="15" customHeight="1"', [RED, None, BLUE]),
        (b"<sheetFormatPr", b'<sheetFormatPr customHeight="1"', [None, RED, BLUE]),
    ],
)
def test_only_a_row_of_fixed_height_passes_a_picture_on(old, new, colours):
    data = repack((SAMPLES / "tall-rows.xlsx").read_bytes(), old, new)
    assert list(map(colour, read(data, ".xlsx").cards)) == colours


def test_a_group_of_pictures_is_to_be_ungrouped():
    ods = (SAMPLES / "tall-rows.ods").read_bytes()
    ods = repack(ods, b"(<draw:frame.*?</draw:frame>)", rb"<draw:g>\1\1</draw:g>", "content.xml")
    assert [found.code for found in review(ods, ".ods").warnings] == ["grouped_picture"] * 2
    reading = review(SAMPLES / "grouped-pictures.xlsx")
    (warning,) = reading.warnings
    assert (colour(reading.deck.card(1)), warning.row, "ungroup" in str(warning)) == (RED, 2, True)


def test_a_text_counts_as_often_as_it_is_used():
    assert "50 MB" in problem(SAMPLES / "repeated-text.ods")
    data = (SAMPLES / "classe.xlsx").read_bytes()
    data = repack(data, b">Jokers<", b">" + b"a" * 30_000 + b"<", "sharedStrings.xml")
    for uses, limit in ((400, " 5 MB"), (2_000, "50 MB")):
        row = b"<row>" + b'<c t="s"><v>0</v></c>' * uses + b"</row></sheetData>"
        assert limit in problem(repack(data, b"</sheetData>", row), ".xlsx")


def test_a_stray_value_far_out_is_no_obstacle_but_many_wide_rows_are():
    def with_row(row):
        return repack(workbook(ROWS), b"</sheetData>", row + b"</sheetData>")

    assert read(with_row(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>'), ".xlsx").last == 2
    for column in (b"E", b"XFD"):
        far = b'<row r="1048576"><c r="%b1048576"><v>1</v></c></row>' % column
        assert read(with_row(far), ".xlsx") == read(workbook(ROWS), ".xlsx")
    far = b'<row r="1048576"><c r="B1048576"><v>1</v></c></row>'
    assert "row 1048576: this card has no number" in problem(with_row(far), ".xlsx")
    wide = b'<row><c r="XFD1"><v>1</v></c></row>' * 200
    assert "2,000,000 cells at most" in problem(with_row(wide), ".xlsx")


def test_a_text_that_looks_like_an_address_is_kept():
    text = '<c r="A1"> r="2" >'
    assert read(workbook([*ROWS, [3, text]]), ".xlsx").card(3).text == text


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_xml_in_utf16(codec):
    def recoded(found):
        return ("\ufeff" + found[0].decode().replace("UTF-8", "UTF-16")).encode(codec)

    data = (SAMPLES / "classe.xlsx").read_bytes()
    assert read(repack(data, rb"(?s).+", recoded, ".xml"), ".xlsx") == read(data, ".xlsx")


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
@pytest.mark.parametrize(("language", "advice"), [("en", "delete the"), ("fr", "supprimez les")])
def test_a_blank_workbook_explains_itself_with_examples_that_play(suffix, language, advice):
    blank = blank_deck("oeuf", 63)
    data = deck_file(blank, Path(f"oeuf{suffix}"), language)
    reading = review(data, suffix)
    assert (reading.deck, reading.warnings, reading.ignored_columns) == (blank, (), ())
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    header, notes = (
        book.get_sheet_by_index(0, load_merged_cells=False).to_python()[0],
        book.get_sheet_by_index(1, load_merged_cells=False).to_python(),
    )
    names = [row[0].strip("“”«\xa0»") for row in notes]
    assert (list(filter(None, names))[1:-1], advice in notes[-2][1]) == (header, True)
    examples = [row[2] for row in notes[names.index(header[3]) : names.index(header[4])]]
    played = {read(cards(63, effect=example)).card(1).effects[0].name for example in examples}
    assert played == set(BUILT_IN)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_sheet_that_explains_is_never_taken_for_the_deck(language):
    book = load_workbook(io.BytesIO(deck_file(blank_deck("oeuf", 3), Path("oeuf.xlsx"), language)))
    book.active.delete_cols(2, 4)
    book.save(numbers_alone := io.BytesIO())
    assert read(numbers_alone.getvalue(), ".xlsx").last == 3
    book.active.delete_rows(1)
    book.save(headless := io.BytesIO())
    assert "there is no header" in problem(headless.getvalue(), ".xlsx")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (b'<c r="B3" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "cell B3 holds the error '#DIV/0!'"),
        (b'<c t="e"><v>#SPILL!</v></c>', "cell B3 holds the error '#SPILL!'"),
        (b'<c r="B3" t="d"><v>2024-02-01T10:00:00Z</v></c>', "cell B3 holds a date"),
        (b'<c r="B3"><f>1+1</f></c>', "cell B3 holds a formula with no result"),
        (b'<c r="B3" t="s"><v>99</v></c>', "damaged"),
    ],
)
def test_a_wrong_cell_of_excel(cell, message):
    assert message in problem(repack(workbook(ROWS), b'<c r="B3".*?</c>', cell), ".xlsx")


def test_the_spaces_between_formatted_words_are_kept():
    runs = b"<r><t>Go</t></r><r><t> </t></r><r><t>on</t></r>"
    assert read(repack(workbook(ROWS), b"<t>a</t>", runs), ".xlsx").card(1).text == "Go on"
    shared = repack((SAMPLES / "classe.xlsx").read_bytes(), b"<t>Fin.</t>", runs, "Strings.xml")
    assert read(shared, ".xlsx").card(6).text == "Go on"


@pytest.mark.parametrize(
    "content",
    [
        b"<v>Go on</v>",
        b"<v>Stale</v><is><t>Go on</t></is>",
        b'<is><t>Go on</t><rPh sb="0" eb="1"><t>Sound</t></rPh></is>',
        b'<is><t>Go on</t></is><extLst><ext uri="a"/></extLst>',
    ],
)
def test_a_text_stored_in_its_cell_as_other_programs_write_it(content):
    data = repack(workbook(ROWS), b"<is><t>a</t></is>", content)
    assert [card.text for card in read(data, ".xlsx").cards] == ["Go on", "b"]


def test_a_row_that_is_numbered_as_a_decimal():
    data = repack(workbook(ROWS), b'<row r="3"', b'<row r="3.0"')
    assert [card.text for card in read(data, ".xlsx").cards] == ["a", "b"]


def test_a_sheet_in_the_encoding_that_it_declares():
    data = repack(workbook(ROWS), b"<t>a</t>", "<t>Été</t>".encode("latin-1"))
    declared = b'<?xml version="1.0" encoding="ISO-8859-1"?><worksheet'
    data = repack(data, b"(?s)^.*?<worksheet", declared)
    assert read(data, ".xlsx").card(1).text == "Été"


def test_empty_texts_move_no_value_to_another_cell_or_sheet():
    def add_notes(book):
        book.create_sheet("Notes", 0).append([" ", "x", "_x0020_"])

    data = workbook([*ROWS, [3, "_x0020_"]], add_notes)
    assert [card.text for card in read(data, ".xlsx").cards] == ["a", "b", ""]


def test_a_text_that_looks_like_an_escape_is_written_as_it_is():
    deck = read(cards(1, text="a_x0041_b_x005F_x000D_"))
    assert read(deck_file(deck, Path("oeuf.xlsx"), "en"), ".xlsx").cards == deck.cards


def test_a_strict_workbook():
    data = (SAMPLES / "classe.xlsx").read_bytes()
    for part, area in (("sheet1.xml", b"spreadsheetml"), ("workbook.xml.rels", b"officeDocument")):
        old = b"schemas.openxmlformats.org/" + area + b"/2006"
        data = repack(data, old, b"purl.oclc.org/ooxml/" + area, part)
    assert read(data, ".xlsx").cards == read(SAMPLES / "classe.xlsx").cards
