"""`?` explains the game at hand, and the command line reads its words as a user means them."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

import nathan_rules as nr


def help_of(nathan, *options, word="?"):
    """The lines between the question and the same question again."""
    return nathan("play", *options, typed=[word]).split("> \n\n")[1].split("\n\n")[0]


@pytest.mark.parametrize(
    ("lang", "word", "title"),
    [("en", "?", "How to play"), ("en", "Help", "How to play"), ("fr", "aide", "Règle du jeu")],
)
def test_the_rules_take_about_a_dozen_lines(nathan, lang, word, title):
    lines = help_of(nathan, "--lang", lang, word=word).splitlines()
    assert lines[0] == title and 10 <= len(lines) <= 14
    assert max(map(cell_len, lines)) <= 80
    assert nr.load("nathan-1.json").moves == ()


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_line_of_keys_offers_the_rules_and_fits(nathan, lang):
    assert re.search(r"^\? (rules|règle) .* q quit(ter)?$", nathan("play", "--lang", lang), re.M)


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ("", "Keep them hidden|joker to ignore|marked *|bounce back", "House rules"),
        ("--race-only", "move your pawn|exactly on card 63", "draw|story"),
        ("--deck=plain", "A joker may stand", "card that you land on"),
        ("--rule=two-dice --rule=open-hands", "Roll 2 dice|face up", "hidden|the die"),
        ("--rule=bump:steps=5", "House rules|goes back 5 spaces|bounce back", "reach card"),
        ("--deck=snakes-and-ladders", "reach card 100|you stay where you are", "joker|bounce"),
        ("--deck=goose --whole-game", "Build the story|Roll 2 dice", "joker|marked *"),
    ],
)
def test_the_rules_are_those_of_the_game_at_hand(nathan, options, said, unsaid):
    told = help_of(nathan, *options.split())
    assert [words for words in said.split("|") if words not in told] == []
    assert [words for words in unsaid.split("|") if words in told] == []


@pytest.mark.parametrize("typed", [["", "?"], ["", "1", "?"], ["l", "?"]])
def test_every_question_answers_a_call_for_help(nathan, typed):
    assert "How to play" in nathan("play", "Ann", "Bob", typed=typed, is_terminal=True)


@pytest.mark.parametrize(
    ("words", "names", "bots"),
    [("3", "Fox Owl Rabbit", 2), ("Ann Bob 3", "Ann Bob Rabbit", 1), ("R2 Goose", "R2 Goose", 0)],
)
def test_a_number_is_how_many_play(nathan, words, names, bots):
    told = nathan("play", *words.split())
    meta = nr.load("nathan-1.json").meta
    assert (meta["names"], meta["bots"].count("greedy")) == (names.split(), bots)
    assert ("A bot plays for Rabbit." in told) == (bots == 1)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("3 4", "number of players once"),
        ("3 --players=4", "number of players once"),
        ("7", "from 1 to 6"),
        ("nathan-1.json", "--resume before a save"),
        ("story.xlsx", "--deck before a deck"),
        ("goose", "write --deck goose"),
    ],
)
def test_no_player_is_named_after_a_number_a_file_or_a_deck(nathan, words, advice):
    assert advice in nathan("play", *words.split(), code=1)


@pytest.mark.parametrize(
    "command",
    ["play", "demo", "simulate", "analyse", "deck check plain", "deck print plain --output=a.html"],
)
def test_a_language_that_is_no_code_is_refused(nathan, command):
    told = nathan(*command.split(), "--lang=french", code=1)
    assert told.startswith("nathan: there is no language 'french': choose from en, fr")


def test_windows_expands_the_home_folder_and_no_pattern(nathan, monkeypatch):
    nathan("deck", "new", "story2.csv", "--cards=20")
    nathan("deck", "new", "story[2].csv", "--cards=30")
    as_windows = SimpleNamespace(**vars(sys.modules["os"]) | {"name": "nt"})
    monkeypatch.setattr("typer.core.os", as_windows)
    assert "Cards: 30" in nathan("deck", "check", "story[2].csv")

    argv = ["nathan", "deck", "check", "~\\story[2].csv"]
    windows = SimpleNamespace(platform="win32", argv=argv, exit=sys.exit)
    monkeypatch.setattr("nathan_rules.cli._app.sys", windows)
    monkeypatch.setattr(Path, "home", Path.cwd)
    assert "Cards: 30" in nathan()
