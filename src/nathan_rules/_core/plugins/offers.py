"""How house rules change a player's moves: by offering more, and by forbidding some."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial

from attrs import frozen

from ..rules import Rules
from ..values.errors import PluginError
from ..values.events import EventLog
from ..values.moves import Move
from ..values.state import Draft, State
from ..values.tasks import Effect, FollowUps, Prompt, Task
from .effects import as_tasks
from .hooks import Hook, as_reason
from .questions import Question, as_choices, check_declared


def moves_with_offers_and_vetoes(rules: Rules, state: State, prompt: Prompt) -> tuple[Move, ...]:
    """The prompt's moves and the offered ones, less those that a rule forbids."""
    moves, forbid = moves_before_vetoes(rules, state, prompt), rules._forbid
    allowed = [one for one in moves if not (forbid[type(one)] and veto(rules, state, one, moves))]
    fallback = prompt.fallback
    is_stuck = fallback not in moves and all(type(move) in prompt.optional for move in allowed)
    if fallback and is_stuck and not veto(rules, state, fallback, moves):
        allowed.append(fallback)
    if not allowed:
        vetoes = filter(None, (veto(rules, state, move, moves) for move in moves))
        culprits = dict.fromkeys(f"{hook.author} says: {reason}" for hook, reason in vetoes)
        raise PluginError(f"seat {state.seat} is left with no move. {'; '.join(culprits)}")
    return tuple(allowed)


def moves_before_vetoes(rules: Rules, state: State, prompt: Prompt) -> tuple[Move, ...]:
    """The prompt's moves and the offered ones."""
    moves = prompt.moves(rules, state)
    return tuple(dict.fromkeys((*moves, *offers(rules, state)))) if rules._offer else moves


def prompt_for(rules: Rules, state: State, prompt: Prompt, move: Move) -> Prompt | None:
    """Find the prompt that lists a move, whether or not a rule forbids it."""
    if prompt.allows(rules, state, move):
        return prompt
    if isinstance(move, Move) and (effects := offers(rules, state).get(move)) is not None:
        return OfferedMove(prompt.actor(state), prompt.name, ((move, effects),), prompt)
    is_fallback = prompt.fallback is not None and move == prompt.fallback
    return (
        prompt
        if is_fallback and move in moves_with_offers_and_vetoes(rules, state, prompt)
        else None
    )


@frozen
class OfferedMove(Question):
    """Plays a move that a rule offered, and then goes back to the prompt that was waiting."""

    waiting: Prompt

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        game._agenda = (self.waiting, *game._agenda)
        return Question.play(self, rules, game, log, move)


def offers(rules: Rules, state: State) -> dict[Move, tuple[Task, ...]]:
    """The extra moves. If two rules offer the same one, the earlier rule's effects stand."""
    offered: dict[Move, tuple[Task, ...]] = {}
    for hook in rules._offer:
        for move, effects in hook.ask(partial(_as_offers, rules, hook), rules, state) or ():
            offered.setdefault(move, effects)
    return offered


def _as_offers(
    rules: Rules, hook: Hook, answer: Mapping[Move, Iterable[Effect]]
) -> list[tuple[Move, tuple[Task, ...]]]:
    choices = as_choices(answer)
    for move, _ in choices:
        check_declared(rules, move)
    return [(move, as_tasks(hook.author, (), effects)) for move, effects in choices]


def veto(
    rules: Rules, state: State, move: Move, moves: tuple[Move, ...] = ()
) -> tuple[Hook, str] | None:
    """The first rule that forbids a move, and its reason.

    `moves` are those on offer before any veto. If left out, they are listed for a hook that asks.
    """
    for hook in rules._forbid[type(move)]:
        if not moves and "moves" in hook.arguments and state._prompt is not None:
            moves = moves_before_vetoes(rules, state, state._prompt)
        if reason := hook.ask(as_reason, rules, state, move, moves):
            return hook, reason
    return None
