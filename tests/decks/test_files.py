"""A file as people save it gives the same deck as a clean one, or says what is wrong."""

import csv
import datetime
import io
import json
import subprocess
import sys
import tomllib
import unicodedata

import pytest

import nathan_rules as nr
from tests.decks.helpers import (
    SAMPLES,
    cards,
    image,
    problem,
    problems,
    read,
    repack,
    review,
    workbook,
)

RIGHT = read(SAMPLES / "right.toml")
TOML = (SAMPLES / "right.toml").read_text("utf-8")
CSV = (SAMPLES / "clean.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(CSV)))
HEADER, *BODY = ROWS


def sheet(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n", **options).writerows(rows)
    return out.getvalue()


def assert_right(deck):
    assert (deck.cards, deck.gifts, deck.jokers) == (RIGHT.cards, (3, 7), 8)


def test_the_reference_sample():
    assert (RIGHT.name, RIGHT.title, RIGHT.last) == ("oeuf", "L'œuf de Zoé", 12)
    assert RIGHT.card(3).text == "« Coin ! » fait l'œuf."
    assert [str(effect) for effect in RIGHT.card(11).effects] == ["back 1", "skip 2"]


@pytest.mark.parametrize("name", ["clean.csv", "excel-fr.csv", "unicode-text.tsv"])
def test_samples(name):
    deck = read(SAMPLES / name)
    assert_right(deck)
    assert deck.name == deck.title == name.partition(".")[0]


def test_every_problem_is_listed_at_once():
    expected = [
        "card 3 is there twice: row 4 and row 5",
        "card 4 is missing",
        "row 3, card 2: cannot play 'forwrd 3': did you mean 'forward'?",
        "row 6, card 5: 'goto 40': card 40 is off the board",
        'write: say "Avance de 2 cases si tu as un chapeau"',
        "row 8, card 7: the last card cannot carry an instruction",
    ]
    for found, wanted in zip(problems(SAMPLES / "wrong.csv"), expected, strict=True):
        assert "wrong.csv" in found
        assert wanted in found


TEXTS = {
    ".toml": TOML,
    ".json": json.dumps(tomllib.loads(TOML), ensure_ascii=False, indent=1),
    ".csv": CSV,
    ".TSV": sheet(ROWS, "\t"),
    ".txt": sheet(ROWS, ";"),
}


@pytest.mark.parametrize("suffix", TEXTS)
def test_encodings_line_ends_and_accents(suffix):
    for encoding in (
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-be",
        "utf-16-le",
        "utf-32",
        "cp1252",
        "mac-roman",
    ):
        for end in ("\n", "\r\n", "\r", "\r\r\n"):
            assert_right(read(TEXTS[suffix].replace("\n", end).encode(encoding), suffix))
    assert_right(read(unicodedata.normalize("NFD", TEXTS[suffix]), suffix))


@pytest.mark.parametrize(
    "data",
    [CSV.encode() + b"\xe9", CSV.encode("utf-16")[:-1], image("PNG")],
)
def test_an_unknown_or_damaged_encoding_is_not_guessed(data):
    assert "save it again as UTF-8" in problem(data)


@pytest.mark.parametrize(
    "text", ["It’s a cat", "A cat…", "I’m in", "“Hi!”", "« Oh »", "A – B", "1½ pomme", "Zoé"]
)
def test_a_short_file_from_windows(text):
    more = "\r\n2,The cat is in the garden.\r\n3,It’s time to go home."
    for end in (more, f"{more}\r\n"):
        assert read(f"number,text\r\n1,{text}{end}".encode("cp1252")).card(1).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["Zoe", "Zoé"])
def test_a_final_ctrl_z_is_dropped(encoding, text):
    assert read(f"number,text\r\n1,{text}\r\n\x1a".encode(encoding)).card(1).text == text


def test_an_accent_far_into_a_file_decides_its_encoding():
    start = "# " + "a" * 300_000 + "\n[[cards]]\nnumber = 1\n"
    for encoding in ("utf-8", "cp1252"):
        assert read(f"{start}text = 'Zoé'\n".encode(encoding), ".toml").card(1).text == "Zoé"


@pytest.mark.parametrize(
    ("text", "saved_as", "name", "sample"),
    [
        ("Zoe", "utf-8", "ASCII", ""),
        ("Zoé", "utf-8-sig", "UTF-8", "1;Zoé"),
        ("Zoé", "utf-16-le", "UTF-16", "1;Zoé"),
        ("a" * 100 + "é" + "b" * 100, "cp1252", "Windows-1252", "a" * 35 + "é" + "b" * 34),
        ("Mały kotek", "cp1250", "Windows-1250", "1;Mały kotek"),
        ("Où est la forêt ?", "cp850", "MS-DOS 850", "1;Où est la forêt ?"),
        ("It’s a cat", "mac-roman", "Mac Roman", "1;It’s a cat"),
    ],
)
def test_a_reading_names_its_encoding_and_shows_accents(text, saved_as, name, sample):
    encoding = review(f"number;text\r\n1;{text}\r\n2;End.\r\n".encode(saved_as)).encoding
    assert (encoding.name, encoding.sample) == (name, sample)


def test_capitals_with_accents_are_still_windows():
    text = "ÇA, c'est l'ÉTÉ. Ô Élise, À BIENTÔT"
    assert read(f"n°;texte\n1;{text}\n".encode("cp1252")).card(1).text == text


def with_numbers(form):
    return [HEADER, *([form.format(int(number)), *rest] for number, *rest in BODY)]


def with_ticks(yes, no):
    return [HEADER, *([*rest, yes if tick else no] for *rest, tick in BODY)]


LAYOUTS = {
    "title": [["L'œuf de Zoé, texte; 2024"], [], *ROWS],
    "title like a bitmap's signature": [["BMX race"], *ROWS],
    "empty rows": [part for row in ROWS for part in (row, [], ["", " "])],
    "reversed": [HEADER, *reversed(BODY)],
    "columns reversed": [row[::-1] for row in ROWS],
    "margin": [["", *row] for row in ROWS],
    "extra columns": [[*HEADER, "Remarques", "Page"], *([*row, "à revoir", "2"] for row in BODY)],
    "header twice": [*ROWS[:5], HEADER, *ROWS[5:]],
    "french": [[" NUMÉRO\xa0de la carte", "Texte :", "Indications", "Carte cadeau ?"], *BODY],
    "spaces": [[f" {cell}\xa0" for cell in row] for row in ROWS],
    "check boxes": [*with_ticks("VRAI", "FAUX"), ["", "", "", "FAUX"]],
    "unticked rows": [*ROWS, ["", "", "", "0"], ["", "", "", "Non"]],
    "synonyms": [["N° de case", "Histoire", "Actions (facultatif)", "Cadeau (oui/non)"], *BODY],
    "digits for ticks": with_ticks("1.0", "0"),
    **{
        form: with_numbers(form) for form in ("{}.0", "{},00", "n°\xa0{}", "#{}", "{:03}", "{:.1E}")
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_in_every_sheet_format(layout):
    for separator in ",;\t":
        assert_right(read(sheet(LAYOUTS[layout], separator)))
    assert_right(read(workbook(LAYOUTS[layout]), ".xlsx"))


def test_excels_separator_line():
    assert_right(read("sep=;\n" + sheet(ROWS, ";")))


def test_quotation_marks_as_people_type_them():
    deck = read('number,text\n1, "Oui, non" \n2,"Stop!" she says\n')
    assert [card.text for card in deck.cards] == ["Oui, non", '"Stop!" she says']
    assert "row 2 cannot be read" in problem('number,text\n1,"Oui\n2,Non\n')


def test_row_zero_is_the_title_card():
    deck = read("n°;texte (FR);Text English;image\n0;Le chat;The cat;🐈\n1;Un;One;\n")
    assert (deck.last, deck.languages, deck.card(0).picture) == (1, ("fr", "en"), "🐈")
    assert (deck.title, deck.card(0).text_in("en")) == ("Le chat", "The cat")


@pytest.mark.parametrize(
    ("heading", "last", "gifts"),
    [("angle", 63, (7, 57)), ("cadeau", 63, (7, 57, 59, 62)), ("angle", 64, (7, 57, 59, 62))],
)
def test_corners_leave_out_the_last_three_of_the_box(heading, last, gifts):
    rows = [[n, "x" if n in (7, 57, 59, 62) else ""] for n in range(1, last + 1)]
    assert read(sheet([["n°", heading], *rows])).gifts == gifts


def test_a_gift_column_with_no_tick_means_no_gift():
    numbers = "".join(f"{n}\n" for n in range(1, 64))
    assert read("number,gift\n" + numbers).gifts == ()
    assert read("number\n" + numbers).gifts == (7, 14, 21, 27, 33, 38, 43, 47, 51, 54, 57)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("number,efect\n1,\n", "'efect'; did you mean 'effect'?"),
        ("numbr,text\n1,a\n", "'numbr'; did you mean 'number'?"),
        ("number,Story so far\n1,a\n", "did you mean 'text'?"),
        ("number,effet,Effet 2\n1,,\n", "'Effet 2'"),
        ("number,text.fr,txt.en\n1,a,b\n", "'txt.en'"),
        ("number,text,Texte\n1,a,b\n", "two columns give the text"),
        ("number,text\n1,Oui, non\n", "row 2: 'non' is in a column with no heading"),
        ("number,text\n1,a\n,,2,b\n", "row 3: '2' is in a column with no heading"),
        ("2,b\nnumber,text\n1,a\n", "row 1: this card is above the header"),
        ("number,text\n1,a\n,b\n", "row 3: this card has no number"),
        ("number,text\n1,a\n2.5,b\n", "not '2.5'"),
        ("number,text\n1,a\n1.000,b\n", "not '1.000'"),
        ("number,text\n1,a\n9,b\n", "cards 2 to 8 are missing"),
        ("number,gift\n1,peut-être\n", "is not a tick"),
        ("number,gift\n0,x\n1,\n", "the title card cannot be a gift card"),
        ("number,effect\n0,again\n1,\n", "the title card cannot carry"),
        ("number,text\n1,#NOM?\n", "error #NOM?"),
        ("text\na\n", "needs a column called number"),
        ("1,a\n", "there is no header"),
        ("number\n", "there are no cards"),
    ],
)
def test_a_sheet_is_never_guessed_at(text, message):
    assert message in problem(text)


@pytest.mark.parametrize(
    ("text", "suffix", "message"),
    [
        ('{"cards": [{"number": 1, "text": "a", "text": "b"}]}', ".json", "'text' appears twice"),
        ('{"cards": [{"number": 1, "text": "\\ud800"}]}', ".json", "broken character"),
        ('{"cards": [}', ".json", "line 1 column 12"),
        ("[[cards]]\nnumber = 1\njokers = 2", ".toml", "jokers belongs at the top"),
        ("name = oeuf", ".toml", "line 1"),
        ("", ".xls", "must end in one of"),
        (CSV, ".ods", "not an .ods workbook"),
        (b"PK\x03\x04", ".csv", "this is a workbook"),
        (CSV, ".xlsx", "not an .xlsx workbook"),
    ],
)
def test_a_broken_file_names_its_cause(text, suffix, message):
    assert message in problem(text, suffix)


def test_no_break_spaces_are_mended_only_outside_text():
    text = "# l'œuf\n[[cartes]]\nNumero\xa0=\xa0'n° 1'\ntexte\xa0= 'Oh\xa0!'"
    assert read(text, ".toml").card(1).text == "Oh\xa0!"


def test_a_missing_file_or_a_folder(tmp_path):
    (tmp_path / "folder.csv").mkdir()
    assert "no such file" in problem(tmp_path / "folder.csv")
    assert "no such file" in problem(tmp_path / "missing.csv")


def test_typed_cells_of_a_workbook():
    rows = [["number", "text", "gift", "Vu le"], [1.0, 1789, True, datetime.date(2024, 1, 2)]]
    deck = read(workbook(rows), ".xlsx")
    assert (deck.card(1).text, deck.gifts) == ("1789", (1,))
    rows[1][1] = datetime.date(2024, 2, 1)
    assert "cell B2 holds a date" in problem(workbook(rows), ".xlsx")


def test_a_formula_counts_for_its_result():
    data = workbook([["number", "text"], [1, "=1+1"]])
    assert "cell B2 holds a formula with no result" in problem(data, ".xlsx")
    assert read(repack(data, rb"<v ?/>|<v></v>", b"<v>2</v>"), ".xlsx").card(1).text == "2"
    assert read(repack(data, b'r="B2"', b'r="B2" t="str"'), ".xlsx").card(1).text == ""


def test_a_cell_merged_over_two_cards_is_refused():
    data = workbook(ROWS, lambda book: book.active.merge_cells("C5:C6"))
    assert "cell C5 is merged" in problem(data, ".xlsx")


def test_the_deck_is_found_among_the_sheets():
    assert_right(
        read(workbook(ROWS, lambda b: b.create_sheet("Aide", 0).append(["Texte"])), ".xlsx")
    )
    lists = workbook(ROWS, lambda b: b.create_sheet("Listes", 0).append(["Effets", "Cadeau"]))
    assert_right(read(lists, ".xlsx"))
    twice = workbook(ROWS, lambda book: book.copy_worksheet(book.active))
    assert "each look like a deck" in problem(twice, ".xlsx")


def test_a_workbook_that_understates_its_size_loses_no_card():
    assert_right(read(repack(workbook(ROWS), b"A1:D13", b"A1:B2"), ".xlsx"))


def test_without_calamine(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "nathan-rules[xlsx]" in problem(b"", ".xlsx")


def test_limits_of_files(monkeypatch):
    assert read(sheet([["number"], *([n] for n in range(1001))])).last == 1000
    assert "1000 cards at most" in problem(sheet([["number"], *([n] for n in range(1002))]))
    assert "5 MB" in problem(b" " * 5_000_001, ".toml")
    assert "50 deep" in problem("[" * 100_000, ".json")
    assert "50 deep" in problem("[" * 51 + "]" * 51, ".json")
    assert "50 deep" in problem("a = " + "[" * 100_000, ".toml")
    assert "50 deep" in problem("a." * 100_000 + "a = 1", ".toml")
    assert "jokers must be" in problem(json.dumps({**cards(1), "jokers": 101}), ".json")
    assert len(problems({**cards(1), "gifts": [0] * 9000})) == 5001
    assert "50 MB" in problem(repack(workbook(ROWS), b"^", b" " * 50_000_000), ".xlsx")
    monkeypatch.setattr("nathan_rules._decks.formats.workbook.MAX_CELLS", 100)
    assert "100 cells" in problem(workbook(ROWS, lambda b: b.active.cell(200, 1, 13)), ".xlsx")


def test_the_usual_deck_needs_no_other_format():
    script = "import sys, nathan_rules; nathan_rules.load_deck('lighthouse'); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    ours = {f"nathan_rules._decks.{name}" for name in ("instructions.story", "sheets")}
    assert "tomllib" in modules
    assert not modules & {"chardet", "openpyxl", "python_calamine", "PIL", "difflib", *ours}


def test_problems_come_in_row_order_and_a_shifted_row_has_only_one():
    rows = ["number;text;effect;gift", "3;c;hop;", "2;b;;ouii", "1;Il roule ; il court;Rejoue;"]
    found = problems("\n".join([*rows, *(f"{n};d;;" for n in range(4, 9)), "9;e;Rejoue;"]))
    assert [line.split(":")[0].split(", ")[1] for line in found] == [
        f"row {row}" for row in (2, 3, 4, 10)
    ]
    assert "seems cut" in found[2]


@pytest.mark.parametrize("words", ["at the café", "for £5", "at 20°C", "by ½ a mile", "for €5"])
def test_a_lone_sign_in_an_english_sheet_from_windows_is_read_right(words):
    story = [
        card.text.encode("ascii", "ignore").decode() for card in nr.load_deck("lighthouse").cards
    ]
    story[30] = f"They meet {words}."
    sheet = "number,text\r\n" + "".join(f'{n},"{text}"\r\n' for n, text in enumerate(story, 1))
    assert read(sheet.encode("cp1252"), ".csv").card(31).text == story[30]
