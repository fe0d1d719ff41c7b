"""Clues must be tight as well as true: a loose one deals cards where they cannot be."""

import pytest

import nathan_rules as nr
from nathan_rules import JOKER, Hand
from nathan_rules._bots.clues import Clues
from nathan_rules.testing import position
from tests.support import rules_with

RULES = rules_with(last=9)
VIEW = nr.view(RULES, position(RULES, 3, laid=4, pawns=[None, None, 0]), None)
EMPTIED = nr.JokersSetAside(seat=1, count=1)
DREW_JOKER, DREW_UNSEEN = nr.Drew(seat=1, card=JOKER), nr.Drew(seat=1, card=None)
GAVE_JOKER, GAVE_UNSEEN = nr.Gave(seat=1, to=0, card=JOKER), nr.Gave(seat=1, to=0, card=None)


def jokers(events, place):
    clues = Clues(VIEW, events, whole_turns=True)
    return clues.fewest_jokers[place], min(clues.most_jokers[place], RULES.deck.jokers)


def cards(events, place):
    mask = Clues(VIEW, events, whole_turns=True).cards[place]
    return [card for card in range(1, 10) if mask >> card & 1]


@pytest.mark.parametrize(
    ("events", "bounds"),
    [
        ([], (0, 0)),
        ([DREW_JOKER] * 2, (2, 2)),
        ([DREW_UNSEEN] * 2, (0, 2)),
        ([nr.JokersSetAside(seat=None, count=1), DREW_UNSEEN], (0, 0)),
        ([nr.Exchanged(seat=1, card=2)], (1, 1)),
        ([*[DREW_JOKER] * 3, GAVE_JOKER], (2, 2)),
        ([*[DREW_JOKER] * 3, GAVE_UNSEEN], (2, 3)),
        ([DREW_JOKER, GAVE_JOKER], (0, 0)),
        ([DREW_JOKER, GAVE_UNSEEN, nr.Gave(seat=0, to=1, card=None)], (0, 2)),
        ([*[DREW_JOKER] * 3, nr.Laid(seat=1, card=4, covered=(2, 3))], (1, 1)),
        ([nr.CardMoved(card=JOKER, source="reserve", to=Hand(1))], (1, 1)),
        ([nr.JokersSetAside(seat=0, count=1), DREW_JOKER], (1, 1)),
    ],
)
def test_jokers_are_counted_from_the_moment_that_a_hand_has_none(events, bounds):
    assert jokers([EMPTIED, *events], Hand(1)) == bounds


def test_a_hand_that_can_hold_one_joker_may_have_given_it():
    events = [EMPTIED, nr.JokersSetAside(seat=0, count=1), DREW_JOKER, GAVE_UNSEEN]
    assert jokers(events, Hand(0)) == (0, 1)


def test_a_racers_jokers_are_gone_after_a_turn_that_was_played_since_it_joined():
    turn = [nr.Rolled(seat=0, face=1, dice=(1,)), nr.TurnBegan(seat=1)]
    joined = nr.Joined(seat=2, owed=2, won_story=True)
    assert jokers([joined, *turn], Hand(2)) == (0, 0)
    assert jokers([*turn, joined], Hand(2)) == jokers(turn[1:], Hand(2)) == (0, 8)


def test_a_card_seen_to_move_is_in_one_place_and_tells_nothing_of_the_others():
    events = [nr.Drew(seat=1, card=6)]
    assert cards(events, Hand(1)) == [*range(1, 10)]
    assert cards(events, "pile") == cards(events, Hand(0)) == [1, 2, 3, 4, 5, 7, 8, 9]


def test_a_card_that_a_plugin_lays_is_in_no_hand():
    assert 5 not in cards([nr.CardMoved(card=5, source="pile", to="board")], Hand(0))


def test_an_unseen_card_is_one_that_its_source_may_hold():
    joined = nr.Joined(seat=2, owed=2, won_story=True)
    events = [joined, *(nr.Gave(seat=1, to=2, card=card) for card in (6, 8))]
    assert cards(events, Hand(2)) == [6, 8]
    events += [nr.Drew(seat=1, card=9), nr.CardMoved(card=None, source="pile", to=Hand(2))]
    assert cards(events, Hand(2)) == [*range(1, 9)]


def test_a_turn_rules_out_what_could_be_laid_as_it_ended():
    turns = [nr.TurnBegan(seat=0), nr.TurnBegan(seat=1), nr.Laid(seat=1, card=4, covered=(3,))]
    events = [*turns, nr.TurnBegan(seat=2)]
    assert cards(events, Hand(0)) == [4, 5, 6, 7, 8, 9]
    assert cards(events, Hand(1)) == [6, 7, 8, 9]


def test_a_bridge_adds_to_what_was_already_ruled_out():
    events = [nr.Drew(seat=0, card=9), nr.Laid(seat=1, card=4, covered=(2, 3))]
    assert cards(events, Hand(1)) == [1, 4, 5, 6, 7, 8]
