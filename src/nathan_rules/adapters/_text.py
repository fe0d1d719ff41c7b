"""Views and events as text. Learners use these strings as keys, so they must never change."""

from __future__ import annotations

from functools import lru_cache

import attrs

from .._core.values.events import Event
from .._core.values.plain import Plain
from .._core.values.view import View


def describe(view: View) -> str:
    """The table in a few lines."""
    lines = [
        f"turn {view.turn}, seat {view.seat}, prompt {view.prompt}, dice {list(view.dice)},"
        f" again {view.again}, story winner {view.story_winner}, winner {view.winner}",
        f"laid {view.laid}, covered {list(view.covered)}, pile {view.pile_size},"
        f" reserve {view.reserve}, spent {view.spent}",
    ]
    if len(view.winners) > 1:
        lines[0] += f", winners {list(view.winners)}"
    for seat, player in enumerate(view.players):
        line = f"seat {seat}{' (you)' if seat == view.viewer else ''}: holds {player.hand_size}"
        if player.cards is not None:
            line += f", cards {list(player.cards)}, jokers {player.jokers}"
        if player.racing:
            line += f", pawn {player.position}, parries {player.parries}, owed {player.owed}"
        lines.append(f"{line}, skips {player.skips}{', out' if player.is_out else ''}")
    if view.order != tuple(range(len(view.players))):
        lines.append(f"order {list(view.order)}")
    lines += (f"zone {name} = {list(cards)}" for name, cards in view.zones)
    lines += _from_plugins(view)
    if view.legal_moves:
        lines.append(f"moves: {', '.join(map(str, view.legal_moves))}")
    return "\n".join(lines)


def describe_private(view: View, public: View) -> str:
    """What a view adds to a spectator's."""
    lines = [
        f"seat {seat} (you): cards {list(player.cards)}, jokers {player.jokers}"
        for seat, player in enumerate(view.players)
        if player.cards is not None and public.players[seat].cards is None
    ]
    shared = _from_plugins(public)
    return "\n".join((*lines, *(line for line in _from_plugins(view) if line not in shared)))


def memories(view: View) -> list[tuple[str, Plain]]:
    """Each memory that a view shows. One that has a value for each seat is named `name[seat]`."""
    found = [*view.memory]
    for seat, player in enumerate(view.players):
        for name, value in player.memory:
            found.append((f"{name}[{seat}]", value))
    return found


def _from_plugins(view: View) -> list[str]:
    memory = (f"memory {name} = {value!r}" for name, value in memories(view))
    return [*memory, *(f"asked {name} = {value!r}" for name, value in view._question_values)]


@lru_cache(maxsize=4096)
def describe_event(event: Event) -> str:
    """Its `repr` without the fields at their default, so that adding a field changes no text."""
    shown = []
    for field in attrs.fields(type(event)):  # type: ignore[arg-type]
        value, default = getattr(event, field.name), field.default
        if hasattr(default, "factory"):
            default = default.factory(event) if default.takes_self else default.factory()
        if field.repr and value != default:
            shown.append(f"{field.name}={value!r}")
    return f"{type(event).__name__}({', '.join(shown)})"
