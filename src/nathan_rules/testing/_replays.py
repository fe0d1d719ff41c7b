"""Two lines of Python that replay a fault: the last turn's position, and the moves since."""

from __future__ import annotations

from contextlib import suppress
from itertools import chain, count
from typing import Any

from attrs import define, evolve, field

from .._core.plugins.memory import Memory
from .._core.rules import Rules
from .._core.values.cards import JOKER
from .._core.values.errors import NathanError
from .._core.values.moves import Move
from .._core.values.order import clockwise
from .._core.values.state import State
from .._match.history import turn_start
from ._scenes import position, script


@define
class Replay:
    """A game so far. Each move was played in the state of the same index.

    Attributes:
        shown: The most moves to write out, where more would add nothing.
    """

    rules: Rules
    players: int
    first: int
    race_only: bool
    states: list[State] = field(factory=list)
    moves: list[Move] = field(factory=list)
    shown: int | None = None

    def as_python(self) -> str:
        start, played = self._latest_start()
        notations = [str(move) for move in self.moves[played:][: self.shown]]
        if not any("," in notation for notation in notations):
            notations = [", ".join(notations)]
        moves = ", ".join(map(repr, notations))
        return f"    state = {start}\n    state, events = script(rules, state, {moves})"

    def _latest_start(self) -> tuple[str, int]:
        """The latest call that gives a state of this game, and how many moves it stands for."""
        # The last move is always shown, since it may be the one at fault.
        for played in range(len(self.moves) - 1, 0, -1):
            if arguments := self._position_after(played):
                listed = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
                return f"position(rules, {listed})", played
        begin = "new_race" if self.race_only else "new_game"
        return f"{begin}(rules, {self.players}, first={self.first})", 0

    def _position_after(self, played: int) -> dict[str, Any] | None:
        """The arguments for the turn that this move began, if the later moves replay from it."""
        with suppress(NathanError):  # A plugin that changes its mind can fail where it did not.
            if begun := turn_start(self.rules, self.states[played - 1], self.moves[played - 1]):
                arguments = _arguments(begun)
                start = position(self.rules, **arguments)
                reached, _ = script(self.rules, start, *self.moves[played:-1])
                if _paid_by_seat(reached) == _paid_by_seat(self.states[len(self.moves) - 1]):
                    return arguments
        return None


def _paid_by_seat(state: State) -> State:
    """`position` cannot be told the order in which racers are paid."""
    return evolve(state, debts=tuple(sorted(state._debts)))


def _arguments(state: State) -> dict[str, Any]:
    """What `position` needs to be told of a state between two turns."""
    players = state.players
    by_seat: dict[str, list[Any]] = {
        "hands": [[*player.cards, *[JOKER] * player.jokers] for player in players],
        "parries": [player.parries for player in players],
        "owed": [player.owed for player in players],
        "skips": [player.skips for player in players],
    }
    arguments: dict[str, Any] = {"players": len(players), "turn": state.turn, "laid": state.laid}
    if any(player.racing for player in players):
        arguments["pawns"] = [player.position if player.racing else None for player in players]
    arguments |= {name: values for name, values in by_seat.items() if any(values)}
    if state.pile_jokers if state.is_complete else state.reserve:
        arguments["pile"] = [*state.pile, *[JOKER] * state.pile_jokers]
    if state.story_winner is not None:
        arguments["story_winner"] = state.story_winner
    if state._order != clockwise(len(players)):
        arguments["order"] = _order_with_out_seats(state)
    rest = {
        "out": list(state._order.out),
        "zones": {name: list(cards) for name, cards in state._zones},
        "covered": state.covered,
        "spent": state.spent,
        "memory": _memory(state),
    }
    return arguments | {name: value for name, value in rest.items() if value}


def _order_with_out_seats(state: State) -> list[int]:
    """Each seat that is out stands before its follower, which is how `position` learns that."""
    order = []
    for seat in state.order:
        order += [*(out for out in state._order.out if state.next_seat(out) == seat), seat]
    return order


def _memory(state: State) -> dict[Memory[Any], Any]:
    # A state holds no default, so any will do that differs from every value.
    values = [entry.value for entry in state._memory]
    default = next(value for value in chain([None], count()) if value not in values)
    memory: dict[Memory[Any], Any] = {}
    for entry in state._memory:
        per_seat = entry.seat is not None and not entry.is_private
        slot = Memory(entry.name, default, private=entry.is_private, per_seat=per_seat)
        if slot.private or slot.per_seat:
            memory.setdefault(slot, {})[entry.seat] = entry.value
        else:
            memory[slot] = entry.value
    return memory
