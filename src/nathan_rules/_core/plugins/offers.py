"""How house rules change a player's moves: by offering more, and by forbidding some."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TypeAlias

from attrs import define, frozen

from ..rules import Rules
from ..values.errors import PluginError
from ..values.events import EventLog
from ..values.moves import Move
from ..values.state import Draft, State
from ..values.tasks import Effect, FollowUps, Prompt, Task
from .effects import as_tasks
from .hooks import Hook, as_reason, blame
from .questions import Question, as_choices, check_declared

# The hook that offers a move, and its effects. They are unchecked, since few offers are taken.
Offer: TypeAlias = tuple[Hook, tuple[Effect, ...]]


@define
class Menu:
    """The moves at one decision, and the hooks that have changed them.

    Attributes:
        moves: The prompt's moves and the offered ones, less those that a rule forbids.
        offered: The moves that only an offer puts on it.
        forbidding: Each hook that took a move off it.
    """

    moves: tuple[Move, ...]
    offered: dict[Move, Offer]
    forbidding: list[Hook]

    def hooks_behind(self, move: Move) -> list[Hook]:
        """The hooks that have acted if this move is played."""
        offer = self.offered.get(move) if self.offered else None
        return self.forbidding if offer is None else [*self.forbidding, offer[0]]


def menu_of(rules: Rules, state: State, prompt: Prompt) -> Menu:
    """Ask the rules for their offers, and then for their vetoes."""
    listed, offered = _listed_and_offered(rules, state, prompt)
    moves, forbid = (*listed, *offered), rules._forbid
    if not forbid.hooks:
        return Menu(moves, offered, [])
    vetoes = [veto(rules, state, one, moves) if forbid[type(one)] else None for one in moves]
    allowed = [move for move, vetoed in zip(moves, vetoes, strict=True) if not vetoed]
    reasons = dict.fromkeys(filter(None, vetoes))
    fallback = prompt.fallback
    is_stuck = fallback and reasons and all(type(move) in prompt.optional for move in allowed)
    if fallback and is_stuck and fallback not in moves and not veto(rules, state, fallback, moves):
        allowed.append(fallback)
    if not allowed:
        culprits = "; ".join(f"{hook.author} says: {reason}" for hook, reason in reasons)
        raise PluginError(f"seat {state.seat} is left with no move. {culprits}")
    return Menu(tuple(allowed), offered, [*dict(reasons.keys())])


def moves_before_vetoes(rules: Rules, state: State, prompt: Prompt) -> tuple[Move, ...]:
    """The prompt's moves and the offered ones."""
    listed, offered = _listed_and_offered(rules, state, prompt)
    return (*listed, *offered)


def _listed_and_offered(
    rules: Rules, state: State, prompt: Prompt
) -> tuple[tuple[Move, ...], dict[Move, Offer]]:
    listed, offered = prompt.moves(rules, state), offers(rules, state)
    if offered and not prompt.kinds:  # A question's own move may be offered too.
        offered = {move: offer for move, offer in offered.items() if move not in listed}
    return listed, offered


def prompt_for(rules: Rules, state: State, prompt: Prompt, move: Move) -> Prompt | None:
    """Find the prompt that lists a move, whether or not a rule forbids it."""
    if prompt.allows(rules, state, move):
        return prompt
    if isinstance(move, Move) and (offer := offers(rules, state).get(move)):
        return taking(offer, move, state, prompt)
    is_fallback = prompt.fallback is not None and move == prompt.fallback
    return prompt if is_fallback and move in menu_of(rules, state, prompt).moves else None


def taking(offer: Offer, move: Move, state: State, waiting: Prompt) -> Prompt:
    """The prompt that plays an offered move."""
    return OfferedMove(waiting.actor(state), waiting.name, ((move, tasks_of(offer)),), waiting)


def tasks_of(offer: Offer) -> tuple[Task, ...]:
    """Check the effects of an offer."""
    hook, effects = offer
    try:
        return as_tasks(hook.author, (), effects)
    except Exception as error:
        raise blame(hook.author, error) from error


@frozen
class OfferedMove(Question):
    """Plays a move that a rule offered, and then goes back to the prompt that was waiting."""

    waiting: Prompt

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        game._agenda = (self.waiting, *game._agenda)
        return Question.play(self, rules, game, log, move)


def offers(rules: Rules, state: State) -> dict[Move, Offer]:
    """The extra moves. If two rules offer the same one, the earlier rule's effects stand."""
    offered: dict[Move, Offer] = {}
    for hook in rules._offer:
        if more := hook.ask(partial(_as_offers, rules, hook), rules, state):
            offered = offered | more | offered if offered else more
    return offered


def _as_offers(
    rules: Rules, hook: Hook, answer: Mapping[Move, Iterable[Effect]]
) -> dict[Move, Offer]:
    offered = {move: (hook, effects) for move, effects in as_choices(answer)}
    check_declared(rules, offered)
    return offered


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
