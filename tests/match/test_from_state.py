"""`Match.from_state`: a match that begins at the start of any turn."""

import pickle

import pytest
from attrs import evolve

import nathan_rules as nr
from nathan_rules.plugin import Announce, Memory, PlayAgain, SetSkips, StartTurn
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, rule, short_rules
from tests.support import random_match

TURNS = Memory("trial.turns", 0)
MOOD = Memory("trial.mood", "", lasts="turn", private=True)


def saved_and_loaded(match):
    return nr.loads(nr.dumps(match), rules=match.rules)


@pytest.mark.parametrize(
    ("deck", "house_rules"),
    [
        ("lighthouse", []),
        ("carnival", ["secret-trap", "duel", "together", "go-fish"]),
        ("lighthouse", ["market", "coins", "reverse", "knock-out:rounds=2", "pick-a-die"]),
    ],
)
def test_every_turn_of_a_game_starts_a_match_that_saves(deck, house_rules):
    rules, started = nr.make_rules(deck, house_rules), 0
    for played in random_match(nr.Match.start(rules, 4, seed=2)):
        if played.state.prompt == "roll":
            match = nr.Match.from_state(rules, played.state, seed=1, meta={"a": 1})
            assert (match.state, match.moves, match.events()) == (played.state, (), ())
            if (started := started + 1) % 10 == 1:
                later = match.play("roll")
                assert saved_and_loaded(later) == pickle.loads(pickle.dumps(later)) == later
                assert saved_and_loaded(later).undo() == saved_and_loaded(match) == match
    assert started > 20


def test_its_luck_is_its_own_and_it_has_nothing_to_undo():
    rules = nr.make_rules()
    state = position(rules, pawns=[10, 20])
    seeded = [nr.Match.from_state(rules, state, seed=seed) for seed in range(8)]
    assert len({match.play("roll").moves for match in seeded}) > 1
    assert nr.Match.from_state(rules, state).seed != nr.Match.from_state(rules, state).seed
    with pytest.raises(nr.IllegalMoveError, match="no move to undo"):
        seeded[0].undo()


def test_what_a_rule_did_as_the_turn_began_is_not_done_twice():
    def after(state, event: nr.TurnBegan):
        return [TURNS.add(1), MOOD.set("glad", seat=event.seat), PlayAgain()]

    rules = short_rules(rule(after=after))
    state = position(rules, pawns=[3, 4])
    match = saved_and_loaded(nr.Match.from_state(rules, state))
    assert match.state == state
    assert (TURNS.get(match.state), MOOD.get(match.state, 0), match.state.again) == (
        1,
        "glad",
        True,
    )


def test_a_turn_to_miss_that_was_earned_in_this_turn_is_not_missed_now():
    rules = short_rules(rule(moves=lambda: [Go()], offer=lambda: {Go(): [SetSkips(0, 1)]}))
    state, _ = script(rules, position(rules, pawns=[3, 4]), "go")
    assert nr.Match.from_state(rules, state).state == state


def test_a_builder_who_faces_an_empty_pile_starts_at_lay():
    rules = short_rules()
    state = position(rules, laid=17, hands=[[18, 19], [20]], pile=[])
    assert saved_and_loaded(nr.Match.from_state(rules, state)).legal_moves == (nr.Lay(18),)
    with pytest.raises(nr.SetupError, match="under way"):
        nr.Match.from_state(rules, script(rules, state, "lay 18")[0])


def test_pending_effects_are_taken_only_if_beginning_the_turn_brings_them_back():
    def steady(effect: StartTurn):
        return [effect, Announce("Bye")]

    def counting(effect: StartTurn):
        return [TURNS.add(1), effect, Announce("Bye")]

    rules = short_rules(rule(instead=steady))
    state = position(rules, pawns=[3, 4])
    assert saved_and_loaded(nr.Match.from_state(rules, state)).state == state
    rules = short_rules(rule(instead=counting))
    with pytest.raises(nr.SetupError, match="a plugin has effects pending"):
        nr.Match.from_state(rules, position(rules, pawns=[3, 4]))


def test_any_other_state_is_refused_with_its_cause():
    rules = short_rules()
    start = nr.new_game(rules, 2)
    for state, cause in [
        (script(rules, start, "roll")[0], "under way"),
        (script(rules, start, "roll, die 1, draw 5")[0], "under way"),
        (nr.playout(rules, start, seed=0), "is over"),
        (evolve(start, spent=1), "impossible"),
        (nr.new_game(nr.make_rules(), 2), "impossible"),
        (nr.view(rules, start, 0), "deal one from the view"),
    ]:
        with pytest.raises(nr.SetupError, match=cause):
            nr.Match.from_state(rules, state)
