import json
import re
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

import nathan_rules as nr
from nathan_rules.cli import main


def test_the_demo_reads_each_card_then_the_story_and_ends_with_the_winner_and_seed(nathan):
    told = nathan("demo", "--seed", 3, "--players", 4)
    match = nr.Match.start(nr.make_rules(), 4, seed=3)
    while not match.state.is_over:
        match = match.autoplay()
    game, story = " ".join(told.split()).split("The story is complete!")
    assert all(card.text in game for card in match.rules.deck.cards)
    assert " ".join(card.text for card in match.rules.deck.cards) in story
    winner = ("Fox", "Owl", "Rabbit", "Bear")[match.state.winner]
    assert told.splitlines()[-2] == f"{winner} wins the race!"
    assert told.endswith("--seed 3\n")
    assert max(map(cell_len, told.splitlines())) <= 80


def test_a_plugins_deck_and_house_rules_are_told_in_its_own_words(nathan):
    told = nathan(
        "demo", "--deck=carnival", "--rule=chain", "--rule=bump:steps=2", "--lang=fr", "--seed=1"
    )
    assert re.search("bump\xa0: .* 2 cases", told) and "gagne la course" in told


def test_the_seed_that_it_prints_brings_the_same_game(nathan):
    told = nathan("demo", "--deck", "plain")
    assert nathan("demo", "--deck", "plain", "--seed", told.split()[-1]) == told


def test_the_locale_picks_the_language_and_lang_overrules_it(nathan, monkeypatch):
    monkeypatch.setenv("LANG", "fr_CA.UTF-8")
    told = nathan("demo", "--seed", 1)
    assert "gagne la course" in told
    assert not re.search(r"^\s*[!?:»]", told, re.MULTILINE)
    assert "wins the race" in nathan("demo", "--deck", "plain", "--lang", "en")


def test_a_terminal_without_utf8_gets_readable_text(nathan):
    told = nathan("demo", "--seed", 1, "--lang", "fr", encoding="ascii")
    assert "L'histoire est complete !" in told
    assert "??" not in told


def test_card_text_stays_text(nathan):
    text = "[bold]{0} :cat: \x1b[2J"
    cards = [{"number": number, "text": text} for number in range(1, 9)]
    Path("deck.json").write_text(json.dumps({"name": "d", "cards": cards}))
    told = nathan("demo", "--deck", "deck.json", "--seed", 1)
    assert "[bold]{0} :cat:" in told and "\x1b" not in told


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--players=7", "2 to 6"), ("--lang=xx", "en, fr"), ("--deck=plian", "'plain'")],
)
def test_a_wrong_option_is_refused_with_what_would_work(nathan, option, cause):
    assert cause in nathan("demo", option, code=1)


@pytest.mark.parametrize("missing", ["typer", "rich", "filelock"])
def test_without_the_extra_nathan_says_how_to_get_it(monkeypatch, missing):
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(SystemExit, match=r'pip install "\.\[cli\]"'):
        main()


def test_a_trace_shows_what_each_rule_did_and_changes_nothing_else(nathan):
    arguments = ("demo", "--seed", 3, "--rule", "six-again", "--deck", "plain")
    lines = nathan(*arguments, "--trace").splitlines()
    assert any("PlayAgain()  <- from nathan_house_rules" in line for line in lines)
    assert [line for line in lines if not line.startswith("    | ")] == nathan(
        *arguments
    ).splitlines()
