"""Every command plays what a deck suggests, and has an option to decline each suggestion."""

import json
from pathlib import Path

import pytest

import nathan_rules as nr
from nathan_rules.analysis import simulate
from tests.plugins.kit import rule
from tests.support import deck_data

SIMULATE = ("simulate", "--games=4", "--workers=1", "--json")
CHOICES = pytest.mark.parametrize(
    ("options", "has_rule", "is_race"),
    [
        ((), True, True),
        (("--no-suggested",), False, True),
        (("--whole-game",), True, False),
        (("--no-suggested", "--whole-game"), False, False),
    ],
)


def suggesting(*rules, **more):
    Path("mine.json").write_text(json.dumps(deck_data({}) | {"suggested_rules": rules} | more))
    return "mine.json"


@CHOICES
def test_play(nathan, options, has_rule, is_race):
    nathan("play", "--deck=goose", *options)
    match = nr.load("nathan-1.json")
    assert (bool(match.rules.house_rules), match.state.is_complete) == (has_rule, is_race)


@CHOICES
def test_demo(nathan, options, has_rule, is_race):
    told = nathan("demo", "--deck=snakes-and-ladders", "--seed=1", "--trace", *options)
    assert ("stay-put: " in told, "lays card" not in told) == (has_rule, is_race)


@CHOICES
def test_print(nathan, options, has_rule, is_race):
    nathan("deck", "print", "goose", "--output=a.html", *options)
    page = Path("a.html").read_text("utf-8")
    assert ("fly with the geese" in page, "Build the story" not in page) == (has_rule, is_race)


@CHOICES
def test_simulate(nathan, options, has_rule, is_race):
    rules = nr.make_rules("goose", suggested=has_rule)
    expected = simulate(rules, 4, games=4, workers=1, race_only=is_race)
    assert json.loads(nathan(*SIMULATE, "--deck=goose", *options)) == nr.to_data(expected)


@pytest.mark.parametrize(("options", "rolls"), [((), "39.2"), (("--no-suggested",), "43.3")])
def test_analyse_gives_the_published_length(nathan, options, rolls):
    assert rolls in nathan("analyse", "--deck=snakes-and-ladders", *options)


@pytest.mark.parametrize(("against", "rules"), [("none", []), ("chain", ["chain", "goose"])])
def test_against_none_leaves_out_the_suggestions_too(nathan, against, rules):
    other = nr.make_rules("goose", rules, suggested=False)
    expected = simulate(nr.make_rules("goose"), 4, games=4, workers=1, against=other)
    told = nathan(*SIMULATE, "--deck=goose", "--against", against)
    assert json.loads(told) == nr.to_data(expected)


def test_a_race_is_not_compared_with_a_whole_game_unasked(nathan):
    assert "--race-only or --whole-game" in nathan(*SIMULATE, "--against-deck=goose", code=1)
    assert json.loads(nathan(*SIMULATE, "--against-deck=goose", "--race-only"))


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(("suggestion", "given"), [("unheard-of", "chain"), ("bump", "duel")])
@pytest.mark.parametrize(
    "command",
    ["play --deck", "demo --deck", "simulate --deck", "deck check", "deck print --output=a.html"],
)
def test_a_refused_suggestion_names_the_option(nathan, command, suggestion, given, lang):
    told = nathan(*command.split(), suggesting(suggestion), "--rule", given, "--lang", lang, code=1)
    assert told.endswith(" --no-suggested\n") and suggestion in told and "False" not in told


def test_a_suggestion_that_does_not_suit_the_table_names_the_option(nathan):
    assert "add --no-suggested" in nathan("play", "--deck", suggesting("teams"), code=1)
    assert "--whole-game" not in nathan("play", "--deck=goose", "--rule=teams", code=1)


def test_a_rule_that_refuses_the_suggested_race_names_the_option(nathan, monkeypatch):
    rules = nr.make_rules("goose", [rule(check=lambda race_only: "no" if race_only else None)])
    monkeypatch.setattr("nathan_rules.cli._play.rules_from", lambda *_, **__: rules)
    assert "add --whole-game" in nathan("play", code=1)
    assert "--whole-game" not in nathan("play", "--race-only", code=1)
