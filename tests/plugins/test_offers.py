"""Several rules' offers at one decision."""

import pytest

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, Pick, on_go, pawns, rule, short_rules
from tests.support import only


def offering(name, offers):
    return rule(name, moves=lambda: [Go(), Pick(1), Pick(2)], offer=lambda: offers)


def test_offers_are_listed_in_the_order_of_the_rules_and_the_first_of_a_move_stands():
    first = offering("First", {Pick(1): [p.MovePawn(0, 1)], Go(): [p.MovePawn(0, 2)]})
    second = offering("Second", {Pick(2): [p.MovePawn(0, 3)], Go(): [p.MovePawn(0, 4)]})
    rules = short_rules(first, second)
    state = position(rules, pawns=[0, 0])
    assert nr.legal_moves(rules, state) == (nr.Roll(), Pick(1), Go(), Pick(2))
    landed = [pawns(nr.apply(rules, state, move))[0] for move in (Pick(1), Go(), Pick(2))]
    assert landed == [1, 2, 3]


def test_a_questions_own_move_is_listed_once_and_answers_it_though_it_is_offered_too():
    asking = p.Ask(0, "sure", {Go(): [p.MovePawn(0, 9)], Pick(1): []})
    rules = short_rules(on_go(asking))
    state, events = script(rules, position(rules, pawns=[0, 0]), Go())
    assert nr.legal_moves(rules, state) == (Go(), Pick(1))
    ended = nr.playout(rules, state, seed=0, bot=lambda: Go(), max_moves=1)
    after, answers = nr.step(rules, state, Go())
    assert (after, pawns(after)[0]) == (ended, 9)
    assert [one._question for one in only(nr.Chose, (*events, *answers))] == ["roll", "sure"]


def test_the_effects_of_an_offer_are_checked_when_it_is_played():
    rules = short_rules(on_go("forward 2"))
    state = position(rules, pawns=[0, 0])
    assert Go() in nr.legal_moves(rules, state)
    with pytest.raises(nr.PluginError, match=r"Trial.nathan_offer.*'forward 2' is not an effect"):
        nr.apply(rules, state, Go())
