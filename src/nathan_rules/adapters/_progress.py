"""A game in progress, as an OpenSpiel state holds it."""

from __future__ import annotations

from typing import Any, TypeAlias

from pyspiel import PlayerId

from .._core.play import apply, step
from .._core.rules import Rules
from .._core.values.events import Event
from .._core.values.moves import Move
from .._core.values.state import State

CHANCE, TERMINAL = int(PlayerId.CHANCE), int(PlayerId.TERMINAL)

_LastMove: TypeAlias = "tuple[Rules, Progress, Move]"  # With the progress that it was played from.


class Progress:
    """A state and the events that led to it. Its value never changes, so clones can share it.

    A rollout reads no events. So a move is played without them, and played again if they are read.

    Args:
        past: All the events so far, or else the last move.

    Attributes:
        player: The seat that must act, or `CHANCE`, or `TERMINAL`.
    """

    __slots__ = ("_past", "moves_left", "player", "state")

    def __init__(self, state: State, past: list[Event] | _LastMove, moves_left: int) -> None:
        self.state, self._past, self.moves_left = state, past, moves_left
        if (prompt := state._prompt) is None or not moves_left:
            self.player = TERMINAL
        else:
            self.player = prompt.actor(state) if prompt.stream is None else CHANCE

    def after(self, rules: Rules, move: Move) -> Progress:
        return Progress(apply(rules, self.state, move), (rules, self, move), self.moves_left - 1)

    def events(self) -> list[Event]:
        """All that has happened, secrets included. The list is shared: do not change it."""
        unread, progress = [], self
        while isinstance(past := progress._past, tuple):
            unread.append((progress, past))
            progress = past[1]
        while unread:
            progress, (rules, before, move) = unread.pop()
            # Storing the events drops the link backwards, which frees the earlier states.
            progress._past = past = [*past, *step(rules, before.state, move)[1]]
        return past

    def __deepcopy__(self, memo: object) -> Progress:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Progress, (self.state, self.events(), self.moves_left)
