"""Playing many moves in a row on one draft, where only the last state is wanted.

It runs the same loop as `apply`. It is quicker because it copies no state between two moves, and
does not check a move that the engine has just listed itself.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from .loop import run
from .plugins.offers import moves_with_offers_and_vetoes, prompt_for
from .rules import Rules
from .values.events import EVENT_KINDS, Event, EventLog
from .values.moves import Move
from .values.state import State, draft_of, freeze, snapshot
from .values.tasks import Pick

# The luck of each stream, in the turn of each seat.
Picks: TypeAlias = Mapping[str, Sequence[Pick]]
# Picks one of the legal moves. It is given the draft, which no plugin may see.
Chooser: TypeAlias = Callable[[State, tuple[Move, ...]], Move]


def play_out(
    rules: Rules,
    state: State,
    picks: Picks,
    choose: Chooser,
    max_moves: int,
    *,
    story_only: bool = False,
    history: list[Event] | None = None,
) -> tuple[State, int]:
    """The state at the end of the game or after `max_moves`, and how many moves led to it.

    Args:
        choose: It is not called for a forced move.
        story_only: Stop at the first `roll` once the story is complete.
        history: A list to add every event to.
    """
    game, has_offers_or_vetoes = draft_of(state), rules._has_offers_or_vetoes
    log = EventLog(rules._events_heard if history is None else EVENT_KINDS)
    events = log.events
    for count in range(max_moves):
        prompt = game._prompt
        if prompt is None or (story_only and prompt.name == "roll" and game.is_complete):
            return freeze(game), count
        if stream := prompt.stream:
            move = prompt.outcome(rules, game, picks[stream][game.turn])
        elif has_offers_or_vetoes is not None and has_offers_or_vetoes[type(prompt)]:
            state = snapshot(game)
            moves = moves_with_offers_and_vetoes(rules, state, prompt)
            move = choose(state, moves) if len(moves) > 1 else moves[0]
            prompt = prompt_for(rules, state, prompt, move) or prompt
        else:
            moves = prompt.moves(rules, game)
            move = choose(game, moves) if len(moves) > 1 else moves[0]
        run(rules, game, log, prompt.play(rules, game, log, move))
        if events:
            if history is not None:
                history += events
            events.clear()
    return freeze(game), max_moves
