"""A race that is too large is refused without being walked, and no other race is."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules.analysis import analyse, walk
from nathan_rules.analysis.size import surely_exceeds
from nathan_rules.testing import decks
from tests.support import rules_with


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("deck", ["lighthouse", "plain"])
def test_a_large_table_is_refused_with_no_walk(monkeypatch, deck, players):
    monkeypatch.setattr(walk, "walk", lambda *_: pytest.fail("it walked"))
    with pytest.raises(nr.SetupError, match="more than 200,000 states"):
        analyse(nr.make_rules(deck), players)


@settings(max_examples=30)
@given(decks(max_cards=6), st.integers(2, 3))
def test_a_race_that_just_fits_is_never_refused(deck, players):
    rules = nr.make_rules(deck)
    assert not surely_exceeds(rules, players, len(walk.walk(rules, players, 10**6).states))


def test_the_quick_count_comes_close_to_the_walk_on_a_blank_deck():
    rules = rules_with(last=12)
    states = len(walk.walk(rules, 3, 10**6).states)
    assert surely_exceeds(rules, 3, states // 2) and not surely_exceeds(rules, 3, states)
