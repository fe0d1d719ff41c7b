"""Where a race can go from one state: a player's options, and the outcomes of each."""

from __future__ import annotations

from collections.abc import Iterator

from .._bots.simple import preferred_move
from .._core.play import legal_moves, play
from .._core.plugins.offers import menu_of
from .._core.rules import Rules
from .._core.start import start as start_game
from .._core.values.events import EventLog
from .._core.values.moves import Move
from .._core.values.state import State
from ._counting import TURNS, Measure, RuleUsageCounter, measure_of
from ._start import is_in_a_turn


def options(rules: Rules, state: State, *, every_move: bool) -> list[tuple[Move | None, float]]:
    """The moves to follow, each with a weight. The move is `None` if no player has one to make.

    With `every_move`, all the legal ones; otherwise the greedy bot's, weighted by their chance.
    """
    if state.is_over or state.is_chance:
        return [(None, 1.0)]
    moves = legal_moves(rules, state)
    if every_move or len(moves) == 1:
        return [(move, 1.0) for move in moves]
    preferred = preferred_move(rules, state, moves)
    return [(preferred, 1.0)] if preferred else [(move, 1 / len(moves)) for move in moves]


def opening(
    usage: RuleUsageCounter, players: int, start: State | None
) -> tuple[State, tuple[Measure, ...]]:
    """The first state of a race, and what is counted before it, in the set-up and first turn."""
    if start is not None:
        return start, (TURNS,) if is_in_a_turn(start) else ()
    log = _log(usage)
    state = start_game(usage.rules, players, 0, race_only=True, log=log)
    return state, _counted(usage, log)


def outcomes(
    usage: RuleUsageCounter, state: State, move: Move | None
) -> Iterator[tuple[float, State, tuple[Measure, ...]]]:
    """Each outcome of a move: its probability, the next state and what it counts.

    A move and the chance move that follows it make one step, which halves the number of states.
    """
    state, counted = (state, ()) if move is None else _step(usage, state, move)
    if (prompt := state._prompt) is None or prompt.stream is None:
        yield 1.0, state, counted
        return
    total = sum(weights := prompt.weights(usage.rules, state))
    for outcome, weight in zip(prompt.moves(usage.rules, state), weights, strict=True):
        after, more = _step(usage, state, outcome)
        yield weight / total, after, counted + more


def _step(usage: RuleUsageCounter, state: State, move: Move) -> tuple[State, tuple[Measure, ...]]:
    rules, log = usage.rules, _log(usage)
    prompt = state._prompt
    if rules.house_rules and prompt is not None:
        if prompt.stream is None:
            menu = menu_of(rules, state, prompt)
            usage.count_decision(menu.moves, move, menu.hooks_behind(move))
        elif prompt.stream == "plugins":
            usage.count_decision(prompt.moves(rules, state), move, ())
    return play(rules, state, move, log), _counted(usage, log)


def _log(usage: RuleUsageCounter) -> EventLog:
    return EventLog(usage.events_needed, usage if usage.rules.house_rules else None)


def _counted(usage: RuleUsageCounter, log: EventLog) -> tuple[Measure, ...]:
    return (*filter(None, map(measure_of, log.events)), *usage.drain())
