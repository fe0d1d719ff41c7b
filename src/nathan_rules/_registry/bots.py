"""Asking a bot for a move. It is handed what its seat may know, and nothing else."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from attrs import frozen

from .._bots.simple import greedy, preferred_move, random, random_pick
from .._core.plugins.hooks import blame, checked_arguments
from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._core.values.events import Event
from .._core.values.limits import MAX_PLAYERS
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.state import State
from .._core.views import seen_by, view_with
from .lookup import Registry
from .plugins import BOT_ARGUMENTS

BotSource: TypeAlias = str | Callable[..., Move]
"""A bot's name, or a function of any of `rules`, `view`, `events` and `seed` that gives a move."""


@frozen
class Bot:
    name: str
    function: Callable[..., Move]
    arguments: tuple[str, ...]

    def choose(
        self,
        rules: Rules,
        state: State,
        moves: tuple[Move, ...],
        news: Callable[[Rules, int], tuple[Event, ...]],
        seed: int,
        on_guess: Callable[[State], object] | None = None,
    ) -> Move:
        """Its choice among the legal moves.

        Args:
            news: The events that a seat may know. It is called only if the bot takes `events`.
            on_guess: It is called if the bot is `greedy`, and has to answer at random.
        """
        if self.function is random:  # Ours need no view, which costs several moves to build.
            return random_pick(moves, seed)
        if self.function is greedy:
            if (preferred := preferred_move(rules, state, moves)) is None and on_guess:
                on_guess(state)
            return preferred or random_pick(moves, seed)
        own = view_with(rules, state, seat := state.seat or 0, moves)
        given: dict[str, object] = {"rules": rules, "view": own, "seed": seed}
        if "events" in self.arguments:
            given["events"] = news(rules, seat)
        try:
            move = self.function(*[given[name] for name in self.arguments])
            if move not in moves:
                raise ValueError(f"{quoted(move)} is not among view.legal_moves")
        except Exception as error:
            raise blame(f"bot {self.name!r}", error) from error
        return move


class Chronicle:
    """The events of a game that is played out, for the bots that take `events`."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._known: list[tuple[Event, ...]] = [()] * MAX_PLAYERS

    def news(self, rules: Rules, seat: int) -> tuple[Event, ...]:
        """Every event so far as a seat may know it. Only those since its last call are read."""
        self._known[seat] += seen_by(rules, self.events[len(self._known[seat]) :], seat)
        return self._known[seat]


def find_bot(rules: Rules, source: BotSource) -> Bot:
    function = Registry(rules._plugins).find("bot", source) if isinstance(source, str) else source
    name = source if isinstance(source, str) else getattr(source, "__name__", quoted(source))
    try:
        with suppress(TypeError):  # It cannot be hashed, or else this fails again below.
            return Bot(name, function, _arguments_of(function))
        return Bot(name, function, checked_arguments(function, BOT_ARGUMENTS))
    except (TypeError, ValueError) as error:
        raise SetupError(f"{name} is neither a bot's name nor a bot: {error}") from error


@lru_cache(maxsize=32)  # Reading a signature takes longer than a simple bot's whole decision.
def _arguments_of(function: Callable[..., Move]) -> tuple[str, ...]:
    return checked_arguments(function, BOT_ARGUMENTS)
