"""Where a race can go from one state: a player's options, and the outcomes of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from .._bots.simple import greedy
from .._core.play import chances, legal_moves, play
from .._core.rules import Rules
from .._core.start import start
from .._core.values.events import EventLog
from .._core.values.moves import Move
from .._core.values.state import State
from .._core.views import view
from ._counting import MEASURED_EVENTS, Measure, RuleUsageCounter, measure_of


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


def opening(uses: RuleUsageCounter, players: int) -> tuple[State, tuple[Measure, ...]]:
    """The first state of a race, and what counts on the way to it: the set-up, the first turn."""
    log = _log(uses)
    state = start(uses.rules, players, 0, race_only=True, log=log)
    return state, _counted(uses, log)


def outcomes(
    uses: RuleUsageCounter, state: State, move: Move | None
) -> Iterator[tuple[float, State, tuple[Measure, ...]]]:
    """A move and the chance that follows it are taken as one, which halves the states."""
    state, counted = (state, ()) if move is None else _step(uses, state, move)
    if not state.is_chance:
        yield 1.0, state, counted
    for outcome, odds in chances(uses.rules, state):
        after, more = _step(uses, state, outcome)
        yield odds.numerator / odds.denominator, after, counted + more


def _step(uses: RuleUsageCounter, state: State, move: Move) -> tuple[State, tuple[Measure, ...]]:
    rules, log = uses.rules, _log(uses)
    if rules.house_rules and state._prompt is not None:
        uses.decided(state, state._prompt, legal_moves(rules, state), move)
    return play(rules, state, move, log), _counted(uses, log)


def _log(uses: RuleUsageCounter) -> EventLog:
    rules = uses.rules
    return EventLog(MEASURED_EVENTS | rules._heard, uses if rules.house_rules else None)


def _counted(uses: RuleUsageCounter, log: EventLog) -> tuple[Measure, ...]:
    return (*filter(None, map(measure_of, log.events)), *uses.take())
