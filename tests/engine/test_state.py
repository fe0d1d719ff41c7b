"""A field of the state is written twice, and everything else follows from that."""

import inspect

import attrs

import nathan_rules as nr
from nathan_rules.model.state import Draft, snapshot


def test_a_draft_declares_every_field_of_the_state():
    assert inspect.get_annotations(Draft) == inspect.get_annotations(nr.State)


def test_a_copy_keeps_every_field():
    state = nr.State(**{field.alias: object() for field in attrs.fields(nr.State)})
    assert snapshot(state) == state
