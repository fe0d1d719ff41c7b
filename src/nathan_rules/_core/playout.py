"""Playing many moves in a row on one draft, where only the last state is wanted.

It runs the same loop as `apply`. It is quicker because it copies no state between two moves, and
does not check a move that the engine has just listed itself.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from .loop import run
from .plugins.hooks import Hook
from .plugins.offers import menu_of, taking
from .rules import Rules
from .values.events import Event, EventLog
from .values.moves import Move
from .values.state import State, draft_of, freeze, snapshot
from .values.tasks import Pick

# The luck of each stream, in the turn of each seat.
Picks: TypeAlias = Mapping[str, Sequence[Pick]]
# Picks one of the legal moves. It is given the draft, which no plugin may see.
Chooser: TypeAlias = Callable[[State, tuple[Move, ...]], Move]
# Whether to stop, given the draft and the events of the move that led to it.
Until: TypeAlias = Callable[[State, Sequence[Event]], bool]
# Is told the legal moves, the one that is played, and the hooks whose offer or veto had a part.
OnDecision: TypeAlias = Callable[[Sequence[Move], Move, Sequence[Hook]], None]


def play_out(
    rules: Rules,
    state: State,
    picks: Picks,
    choose: Chooser,
    max_moves: int,
    *,
    log: EventLog | None = None,
    until: Until | None = None,
    on_decision: OnDecision | None = None,
) -> tuple[State, int]:
    """The state at the end of the game or after `max_moves`, and how many moves led to it.

    Args:
        choose: It is not called for a forced move.
        log: It says which events to make, which must include those that the rules hear.
        until: It is called before each move, and after the last.
        on_decision: It is called before each move but those of the die and the pile.
    """
    game, has_offers_or_vetoes = draft_of(state), rules._has_offers_or_vetoes
    log = log or EventLog(rules._events_heard)
    events = log.events
    for count in range(max_moves):
        prompt = game._prompt
        if (until is not None and until(game, events)) or prompt is None:
            return freeze(game), count
        if events:
            events.clear()
        if stream := prompt.stream:
            move = prompt.outcome(rules, game, picks[stream][game.turn])
            if on_decision is not None and stream == "plugins":
                on_decision(prompt.moves(rules, game), move, ())
        elif has_offers_or_vetoes is not None and has_offers_or_vetoes[type(prompt)]:
            state = snapshot(game)
            menu = menu_of(rules, state, prompt)
            move = choose(state, menu.moves) if len(menu.moves) > 1 else menu.moves[0]
            if menu.offered and (offer := menu.offered.get(move)):
                prompt = taking(offer, move, state, prompt)
            if on_decision is not None:
                on_decision(menu.moves, move, menu.hooks_behind(move))
        else:
            moves = prompt.moves(rules, game)
            move = choose(game, moves) if len(moves) > 1 else moves[0]
            if on_decision is not None:
                on_decision(moves, move, ())
        run(rules, game, log, prompt.play(rules, game, log, move))
    if until is not None:
        until(game, events)
    return freeze(game), max_moves
