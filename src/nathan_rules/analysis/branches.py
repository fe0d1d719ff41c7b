"""Where a race can go from one state: a player's options, and the outcomes of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..bots.simple import greedy
from ..engine.core import chances, legal_moves, step
from ..engine.ruleset import Rules
from ..engine.views import view
from ..model.events import Event
from ..model.moves import Move
from ..model.state import State


def options(rules: Rules, state: State, *, every_move: bool) -> list[tuple[Move | None, float]]:
    """The moves to try, each with how often it is played. `None` lets chance play."""
    if state.is_over or state.is_chance:
        return [(None, 1.0)]
    moves = legal_moves(rules, state)
    if every_move or len(moves) == 1:
        return [(move, 1.0) for move in moves]
    # Where the bot picks at random, it takes its seed modulo the number of moves.
    seen = view(rules, state, state.seat)
    picks = Counter(greedy(seen, seed) for seed in range(len(moves)))
    return [(move, count / len(moves)) for move, count in picks.items()]


def outcomes(
    rules: Rules, state: State, move: Move | None
) -> Iterator[tuple[float, State, tuple[Event, ...]]]:
    """A move and the chance that follows it are taken as one, which halves the states."""
    state, events = (state, ()) if move is None else step(rules, state, move)
    if not state.is_chance:
        yield 1.0, state, events
    for outcome, odds in chances(rules, state):
        after, more = step(rules, state, outcome)
        yield odds.numerator / odds.denominator, after, events + more
