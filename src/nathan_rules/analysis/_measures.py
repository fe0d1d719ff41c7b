"""What counts as a roll, a turn and a landing: the same in simulated and in exact figures."""

from __future__ import annotations

from typing import TypeAlias

from .._core.values.events import Event, PawnMoved, Rolled, TurnBegan

# What is counted, and for which card, seat, bot or house rule.
Measure: TypeAlias = tuple[str, int]

ROLLS, TURNS = ("rolls", 0), ("turns", 0)
MEASURED_EVENTS: frozenset[type[Event]] = frozenset((PawnMoved, Rolled, TurnBegan))


def measure_of(event: Event) -> Measure | None:
    if type(event) is PawnMoved:
        return "landings", event.to
    if type(event) is Rolled and len(event.dice) == 1:  # Two dice are still one roll.
        return ROLLS
    return TURNS if type(event) is TurnBegan else None
