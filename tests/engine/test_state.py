"""A field of the state is written twice, and everything else follows from that."""

import inspect

import attrs

import nathan_rules as nr
from nathan_rules._core.checkpoint import broken_invariants, checkpoint_of
from nathan_rules._core.start import resume
from nathan_rules._core.values.state import Draft, snapshot
from nathan_rules.testing import position


def test_a_draft_declares_every_field_of_the_state():
    assert inspect.get_annotations(Draft) == inspect.get_annotations(nr.State)


def test_a_copy_keeps_every_field():
    state = nr.State(**{field.alias: object() for field in attrs.fields(nr.State)})
    assert snapshot(state) == state


def test_a_position_carries_what_outlives_a_turn():
    rules = nr.make_rules("plain")
    start = checkpoint_of(nr.new_game(rules, 2))
    kept = attrs.evolve(start, may_join=(0, 1), turns_in_a_row=0)
    assert checkpoint_of(resume(rules, kept)) == kept
    over = attrs.evolve(start, is_over=True, winner=1, other_winners=(0,), end_reason="teams")
    assert checkpoint_of(resume(rules, over)) == over
    for wrong in ({"may_join": (2,)}, {"turns_in_a_row": -1}):
        assert list(broken_invariants(rules, attrs.evolve(start, **wrong))) == [
            "it names a seat that is not at the table, or a negative number of turns"
        ]


def test_the_count_of_players_includes_those_who_are_out():
    state = position(nr.make_rules(), 4, out=[1])
    assert (state.player_count, len(state.order)) == (4, 3)
