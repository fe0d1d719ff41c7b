"""A race that is too large is refused without being walked, and no other race is."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules.analysis import _walk as walk
from nathan_rules.analysis import analyse
from nathan_rules.analysis._size import _different_combinations, surely_exceeds
from nathan_rules.plugin import EndGame
from nathan_rules.testing import decks
from tests.plugins.kit import rule
from tests.support import rules_with


@pytest.mark.parametrize(
    ("deck", "house_rules", "players"),
    [
        *(("lighthouse", [], players) for players in (3, 4, 5, 6)),
        ("plain", [], 3),
        ("plain", ["reverse"], 3),
        ("lighthouse", ["knock-out"], 3),
        ("carnival", ["chain", "six-again"], 3),
    ],
)
def test_a_large_table_is_refused_with_no_walk(monkeypatch, deck, house_rules, players):
    monkeypatch.setattr(walk, "walk", lambda *_: pytest.fail("it walked"))
    with pytest.raises(nr.SetupError, match="more than 200,000 states"):
        analyse(nr.make_rules(deck, house_rules), players)


@settings(max_examples=30)
@given(decks(max_cards=6), st.integers(2, 3))
def test_a_race_that_just_fits_is_never_refused(deck, players):
    rules = nr.make_rules(deck)
    assert not surely_exceeds(rules, players, len(walk.walk(rules, players, 10**6).states))


@given(st.lists(st.tuples(*[st.sets(st.integers(0, 4))] * 3), min_size=1, max_size=5))
def test_a_combination_that_several_rounds_have_is_counted_once(moments):
    different = {one for moment in moments for one in product(*moment)}
    assert _different_combinations(moments) == len(different)


def test_a_rule_that_ties_pawns_together_is_not_taken_for_a_large_race():
    def leash(state, event: nr.PawnMoved):
        pawns = [player.position for player in state.players]
        return [EndGame(None)] if min(pawns) and max(pawns) - min(pawns) > 1 else None

    tied = nr.make_rules("plain", [rule(after=leash)])
    assert surely_exceeds(nr.make_rules("plain"), 3, 50_000)
    assert analyse(tied, 3, max_states=50_000).states < 50_000


def test_a_quarter_of_the_states_is_found_too_few_on_a_blank_deck():
    rules = rules_with(last=12)
    states = len(walk.walk(rules, 3, 10**6).states)
    assert surely_exceeds(rules, 3, states // 4) and not surely_exceeds(rules, 3, states)
