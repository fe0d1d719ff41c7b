"""Ruling R14: while the story is built, nobody has more than ten turns in a row."""

import json
import pickle
from pathlib import Path

import pytest

import nathan_rules as nr
from nathan_rules.plugin import PlayAgain
from nathan_rules.testing import position, script
from tests.plugins.kit import rule
from tests.support import deck_data, only


def turns_of_seat_0(rules, state, turn, limit=30):
    """Play the same turn for as long as seat 0 keeps it."""
    events = ()
    for count in range(limit):
        if state.turn != 0:
            return count, events
        state, more = script(rules, state, turn)
        events += more
    return limit, events


def stalled(rules, *, laid, pawn):
    return position(rules, laid=laid, pawns=[pawn, None], pile=[])


@pytest.mark.parametrize(
    ("effects", "house_rules", "laid", "pawn", "turn"),
    [
        ({6: "back 1, again"}, [], 6, 5, "roll, die 3, end"),
        ({8: "again", 9: "back 1"}, ["chain"], 9, 8, "roll, die 2, end"),
        ({6: "back 2, again"}, ["two-dice"], 6, 4, "roll, die 1, die 1, end"),
        ({}, ["six-again"], 6, 6, "roll, die 6, end"),
    ],
)
def test_the_tenth_turn_earns_no_other(effects, house_rules, laid, pawn, turn):
    rules = nr.make_rules(deck_data(effects), house_rules)
    count, events = turns_of_seat_0(rules, stalled(rules, laid=laid, pawn=pawn), turn)
    assert (count, len(only(nr.TurnEarned, events))) == (10, 10)
    assert events[-2:] == (nr.ExtraTurnLost(seat=0), nr.TurnBegan(seat=1))


def test_once_the_story_is_complete_there_is_no_limit_and_no_count():
    rules = nr.make_rules(deck_data({6: "back 1, again"}))
    start = position(rules, pawns=[5, 0])
    assert script(rules, start, "roll, die 1")[0] == start
    assert turns_of_seat_0(rules, start, "roll, die 1")[0] == 30


def test_the_extra_turn_is_kept_if_the_tenth_completes_the_story():
    rules = nr.make_rules(deck_data(last=7, jokers=9), [rule(after=earn_again)])
    state = position(rules, laid=5, hands=[[7], []])
    state, _ = script(rules, state, *["roll, die 1, draw joker, end"] * 9, "roll, die 1, draw 6")
    state, events = script(rules, state, "lay 6, lay 7, end")
    assert (state.turn, only(nr.ExtraTurnLost, events)) == (0, [])


def earn_again(event: nr.TurnBegan):
    return [PlayAgain()]


def test_another_seats_turn_starts_the_count_anew():
    rules = nr.make_rules(deck_data(), [rule(after=earn_again)])
    state = position(rules, hands=[[5], [6], []], pile=[])
    _, events = script(rules, state, *["end"] * 20)
    assert [event.seat for event in only(nr.TurnBegan, events)] == [0] * 9 + [1] * 10 + [2]


def test_a_missed_turn_starts_the_count_anew():
    rules = nr.make_rules(deck_data(), [rule(after=earn_again)])
    state = position(rules, hands=[[5], []], pile=[], skips=[3])
    assert turns_of_seat_0(rules, state, "end")[0] == 10


def test_a_game_that_stalled_before_the_ruling_goes_on_under_it():
    match = nr.load(Path(__file__).parents[1] / "saves/format1-hosts/stalled.json")
    told, waived = len(match.events()), json.loads(nr.dumps(match))["waived"]
    assert len(waived) > 20 and not only(nr.ExtraTurnLost, match.events())
    while match.state.turn == 1:
        match = match.autoplay()
    assert len(only(nr.ExtraTurnLost, match.events(since=told))) == 1
    assert json.loads(nr.dumps(match))["waived"] == waived
    assert nr.loads(nr.dumps(match)) == pickle.loads(pickle.dumps(match)) == match


@pytest.mark.parametrize("players", [1, 3])
def test_missing_thousands_of_turns_is_no_runaway(players):
    effects = dict.fromkeys(range(1, 900), "skip 9, forward 1")
    rules = nr.make_rules(deck_data(effects, last=1000, jokers=0), ["chain"])
    match = nr.Match.start(rules, players, seed=1, race_only=True)
    for _ in range(players):
        match = match.play("roll")
    assert (match.state.prompt, match.state.position) == ("roll", 900)
    assert len(only(nr.MissedTurn, match.events())) > 8000 * players
