"""`nathan deck new` and `nathan deck check`."""

import json
import re
from pathlib import Path

import openpyxl
import pytest

from nathan_rules import DeckWarning, load_deck
from nathan_rules._decks import SUFFIXES
from nathan_rules.cli._app import run
from tests.decks.helpers import SAMPLES, cards, image


@pytest.fixture
def deck_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")

    def command(*arguments):
        monkeypatch.setattr("sys.argv", ["nathan", "deck", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            run()
        return stop.value.code, "".join(capsys.readouterr())

    return command


def source(data):
    Path("source.json").write_text(json.dumps(data))
    return "source.json"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_untouched_template_loads(deck_command, suffix):
    assert deck_command("new", f"mine{suffix}")[0] == 0
    code, summary = deck_command("check", f"mine{suffix}")
    assert code == 0
    assert "Cards: 63" in summary
    assert "Gift cards: 7, 14, 21, 27, 33, 38, 43, 47, 51, 54, 57\n" in summary


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_copy_is_the_same_deck(deck_command, suffix):
    assert "Note" not in deck_command("new", f"lighthouse{suffix}", "--from", "lighthouse")[1]
    assert load_deck(f"lighthouse{suffix}") == load_deck("lighthouse")


def test_another_length_has_its_own_corners(deck_command):
    deck_command("new", "mine.csv", "--cards", 24)
    assert load_deck("mine.csv").gifts == (4, 8, 12, 15, 18)


def test_no_file_is_replaced_without_force(deck_command):
    Path("mine.csv").write_text("precious")
    code, output = deck_command("new", "mine.csv")
    assert (code, "--force" in output, Path("mine.csv").read_text()) == (1, True, "precious")
    assert deck_command("new", "mine.csv", "--force")[0] == 0
    assert load_deck("mine.csv").last == 63


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.xls"], "must end in one of"),
        (["nowhere/mine.csv"], "cannot write it"),
        (["mine.csv", "--from", "lighthouse", "--cards", 12], "has 63 cards, not 12"),
    ],
)
def test_new_refuses_and_writes_nothing(deck_command, arguments, message):
    code, output = deck_command("new", *arguments)
    assert (code, list(Path().iterdir())) == (1, [])
    assert message in output


@pytest.mark.parametrize(
    ("name", "text"),
    [("mine.txt", "a" * 100_000), ("mine.csv", "a" * 140_000)],
    ids=["file", "cell"],
)
def test_a_copy_too_large_to_load_is_not_written(deck_command, name, text):
    deck = source([{"number": n, "text": text} for n in range(1, 31)])
    code, output = deck_command("new", name, "--from", deck)
    assert (code, "was not written" in output, Path(name).exists()) == (1, True, False)


def test_check_names_the_columns_that_it_ignored(deck_command):
    assert "Ignored columns: Remarques\n" in deck_command("check", SAMPLES / "excel-fr.csv")[1]
    assert "Ignored" not in deck_command("check", SAMPLES / "clean.csv")[1]


def test_check_names_the_encoding_and_shows_a_line_with_accents(deck_command):
    Path("polish.csv").write_bytes("n°;text\n1;Kot\n2;Mały kotek śpi\n".encode("cp1250"))
    _, output = deck_command("check", "polish.csv")
    assert re.search("Encoding: Windows-1250\nA line with accents .*: 2;Mały kotek śpi\n", output)
    Path("plain.csv").write_text("number;text\n1;Kot\n")
    _, output = deck_command("check", "plain.csv", "--lang", "fr")
    assert re.search(r"Encodage\s: ASCII\n$", output)
    assert "Encoding" not in deck_command("check", SAMPLES / "classe.xlsx")[1]


def test_it_says_what_a_sheet_cannot_hold(deck_command):
    image = {"picture": "a.png", "picture_data": "data:image/png;base64,AAAA"}
    deck = source({"jokers": 3, **cards(2, text="a" * 40_000, **image)})
    _, output = deck_command("new", "mine.xlsx", "--from", deck)
    for loss in ("name", "beside it: card 1", "whole text: card 1"):
        assert loss in output
    assert load_deck("mine.xlsx").jokers == 3
    assert "Note" not in deck_command("new", "mine.toml", "--from", deck)[1]


@pytest.mark.parametrize("name", ["mine.csv", "mine.toml"])
def test_an_image_beside_the_copy_stays_a_file(deck_command, name):
    Path("a.png").write_bytes(image("PNG"))
    deck_command("new", name, "--from", source(cards(1, picture="a.png")))
    assert b"base64" not in Path(name).read_bytes()
    assert load_deck(name).cards == load_deck("source.json").cards


def test_text_is_never_a_formula(deck_command):
    for name in ("mine.xlsx", "mine.csv"):
        deck_command("new", name, "--from", source(cards(1, text="=1+1")))
        assert load_deck(name).card(1).text == "=1+1"
    assert openpyxl.load_workbook("mine.xlsx").active["B3"].data_type == "s"
    assert b"1,'=1+1," in Path("mine.csv").read_bytes()


def test_check_lists_the_problems(deck_command):
    code, output = deck_command("check", SAMPLES / "wrong.csv")
    assert (code, "6 problems" in output) == (1, True)


def test_check_finds_a_pawn_that_gets_stuck(deck_command):
    wall = [{"number": n, "effect": "goto 0"} for n in range(1, 7)]
    code, output = deck_command("check", source({"cards": [*wall, {"number": 7}]}))
    assert (code, "stuck" in output) == (1, True)


def test_check_prints_no_control_character(deck_command):
    _, output = deck_command("check", source({"title": "a\x1b[2Jb", **cards(1)}))
    assert "Title: a [2Jb" in output


def test_only_a_deck_with_no_text_is_to_be_filled_in(deck_command):
    assert "Fill it in" in deck_command("new", "blank.csv")[1]
    assert "can be played, but its cards have no text" in deck_command("check", "blank.csv")[1]
    assert "Fill it in" not in deck_command("new", "full.csv", "--from", "lighthouse")[1]
    assert "is ready to play" in deck_command("check", "full.csv")[1]


@pytest.mark.parametrize("effect", ["back 1, again", "again"])
def test_check_has_no_warning_for_a_card_that_plays_again(deck_command, effect):
    deck = {"cards": [{"number": n, "effect": effect if n == 6 else ""} for n in range(1, 13)]}
    code, summary = deck_command("check", source(deck))
    assert (code, "Warning" in summary) == (0, False)


@pytest.mark.parametrize("separator", [";", ",", "\t", "\n", ';"', "; "])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_separator_can_cut_a_formula_out_of_a_text(deck_command, separator, lang):
    text = f"a{separator}=1+1{separator}b"
    deck_command("new", "mine.csv", "--from", source(cards(1, text=text)), "--lang", lang)
    assert not re.search(r'[;,\t\n][" ]*=', Path("mine.csv").read_text("utf-8"))
    assert load_deck("mine.csv").card(1).text == text


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_copy_keeps_the_jokers_and_the_suggestions(deck_command, suffix, lang):
    assert "Note" not in deck_command("new", f"goose{suffix}", "--from", "goose", "--lang", lang)[1]
    deck = load_deck(f"goose{suffix}")
    assert deck == load_deck("goose")
    assert (deck.suggested_rules, deck.suggested_race_only) == (("goose",), True)


def test_the_commands_speak_the_locales_language(deck_command, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert "Remplissez-le" in deck_command("new", "mine.csv")[1]
    assert Path("mine.csv").read_text("utf-8-sig").startswith("numéro;texte;image;effet;cadeau\n")
    assert "Cartes : 63" in deck_command("check", "mine.csv")[1]
    assert "existe déjà" in deck_command("new", "mine.csv")[1]
    assert "6 problèmes" in deck_command("check", SAMPLES / "wrong.csv")[1]
    assert "6 problems" in deck_command("check", SAMPLES / "wrong.csv", "--lang", "en")[1]


def test_a_full_disk_leaves_the_old_file_whole(deck_command, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    Path("mine.csv").write_text("precious")
    monkeypatch.setattr("os.fsync", full)
    code, output = deck_command("new", "mine.csv", "--force", "--lang", "fr")
    assert (code, Path("mine.csv").read_text()) == (1, "precious")
    assert "le disque est plein" in output


def test_check_tells_how_the_deck_will_be_played(deck_command):
    assert "House rules: goose\nPlayed as: the race alone\n" in deck_command("check", "goose")[1]
    declined = deck_command("check", "goose", "--no-suggested", "--whole-game")[1]
    assert "ready to play" in declined
    assert "House rules" not in declined and "Played as" not in declined


def test_other_commands_show_warnings_as_lines(deck_command, monkeypatch, capsys):
    Path("mine.csv").write_text("number;texte\n1;Passe ton tour.\n2;Fin\n")
    monkeypatch.setattr("sys.argv", ["nathan", "demo", "--deck", "mine.csv", "--lang", "fr"])
    with pytest.raises(SystemExit):
        run()
    assert capsys.readouterr().err.startswith(
        "Attention : mine.csv, ligne 2, carte 1 : le texte dit"
    )


def test_read_text_fills_in_the_instructions_of_the_story(deck_command):
    texts = ["Le vent souffle. Avance de 2 cases.", "Si tu veux, rejoue.", "Il fait beau.", "Fin."]
    story = source([{"number": n, "text": text} for n, text in enumerate(texts, 1)])
    output = deck_command("check", story)[1]
    assert "ready to play" not in output
    assert "nathan deck new source-2.json --from source.json --read-text" in output
    output = deck_command("new", "out.csv", "--from", story, "--read-text")[1]
    assert "card 1 now has the effect forward 2" in output
    assert output.count("Warning") == 1
    with pytest.warns(DeckWarning, match="card 2"):
        deck = load_deck("out.csv")
    assert [(card.text, *map(str, card.effects)) for card in deck.cards[:2]] == [
        (texts[0], "forward 2"),
        (texts[1],),
    ]
    assert "add --from" in deck_command("new", "other.csv", "--read-text")[1]
