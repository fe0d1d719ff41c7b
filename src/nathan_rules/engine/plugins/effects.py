"""Asking hooks for effects, and running those: each is checked, and tagged with its author."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from attrs import define

from ...model.effects import Effect, FollowUps, Primitive, Task
from ...model.errors import PluginError
from ...model.events import Event, EventLog
from ...model.limits import MAX_EFFECTS
from ...model.naming import quoted
from ...model.state import Draft, snapshot
from ..ruleset import Rules
from .hooks import Hook, author_of, blame, check_hashable, check_value
from .questions import Choice

_UNORDERED = frozenset((set, frozenset, dict, str))


@define(unsafe_hash=True)  # Never changed; a frozen class would take three times as long to make.
class PluginEffect(Task):
    """A plugin's effect on the agenda.

    Attributes:
        author: Whom an error blames.
        min_rank: The first rule that may replace it. A replacement is for later rules only.
    """

    effect: Effect
    author: str
    min_rank: int = 0

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        effect, author = self.effect, self.author
        if len(game._agenda) > MAX_EFFECTS:
            raise PluginError(f"{author}: more than {MAX_EFFECTS:,} effects are pending")
        try:
            if isinstance(effect, Primitive):
                effect._check(rules, game)
        except Exception as error:
            raise PluginError(f"{author}: {quoted(effect)} cannot run: {error}") from error
        if rules._instead is not None and (hooks := rules._instead[type(effect)]):
            replacement = replacement_for(rules, game, hooks, effect, self.min_rank)
            if replacement is not None:
                return replacement
        try:
            if isinstance(effect, Choice):
                return (effect._question(rules, game, partial(as_tasks, author, self.min_rank)),)
            if not isinstance(effect, Primitive):
                author = author_of(type(effect), "expand")
                return as_tasks(author, 0, effect.expand(rules, snapshot(game)))
        except Exception as error:
            raise blame(author, error) from error
        return effect._run(rules, game, log)


def as_tasks(author: str, min_rank: int, answer: Iterable[object]) -> tuple[Task, ...]:
    """Check a plugin's answer, and wrap each of its effects for the agenda."""
    return tuple([PluginEffect(effect, author, min_rank) for effect in _as_effects(answer)])


def _as_effects(answer: Iterable[object]) -> list[Effect]:
    """Check a plugin's answer, which may be an endless generator or not effects at all."""
    if type(answer) in _UNORDERED or not hasattr(answer, "__iter__"):
        raise TypeError(f"answer with a list of effects, or yield them, not {quoted(answer)}")
    effects = []
    for effect in answer:
        if not isinstance(effect, Effect):
            raise TypeError(f"{quoted(effect)} is not an effect")
        (check_hashable if isinstance(effect, Primitive) else check_value)(effect)
        effects.append(effect)
        if len(effects) > MAX_EFFECTS:
            raise ValueError(f"it answered with more than {MAX_EFFECTS:,} effects")
    return effects


def replacement_for(
    rules: Rules, game: Draft, hooks: Iterable[Hook], effect: Task, min_rank: int = 0
) -> tuple[Task, ...] | None:
    """Ask each `nathan_instead` from `min_rank` on, and return the first replacement, if any."""
    state = snapshot(game)
    for hook in hooks:
        answer = hook.ask(_as_effects, rules, state, effect) if hook.rank >= min_rank else None
        if answer is not None:
            return tuple([PluginEffect(one, hook.author, hook.rank + 1) for one in answer])
    return None


def reactions_to(rules: Rules, game: Draft, events: Sequence[Event]) -> tuple[Task, ...]:
    """Ask each `nathan_after` about each event, and return all the effects that they add."""
    state = snapshot(game)
    reactions = []
    for event in events:
        for hook in rules._after[type(event)]:
            for effect in hook.ask(_as_effects, rules, state, event) or ():
                reactions.append(PluginEffect(effect, hook.author))
    return tuple(reactions)
