"""Calling the hooks that answer with effects, and running those under their author's name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeAlias

from attrs import define, frozen

from ..rulebook.ending import Finish
from ..rules import Rules
from ..values.cards import TurnUp
from ..values.errors import PluginError
from ..values.events import Event, EventLog
from ..values.limits import MAX_EFFECTS
from ..values.naming import quoted
from ..values.state import Draft, State, snapshot
from ..values.tasks import Effect, FollowUps, Primitive, Task
from .cards import turn_up
from .hooks import Hook, author_of, blame, check_hashable, check_value
from .questions import Choice

_UNORDERED = frozenset((set, frozenset, dict, str))

# The `nathan_instead` answers that an effect descends from, oldest first. Each is the class of the
# effect that was replaced, and the rank of the rule after the one that answered.
Replacements: TypeAlias = tuple[tuple[type, int], ...]


@frozen
class Resume(Effect):
    """Run an effect that was held inside your own, as if it stood in your replacement.

    Yield it from `expand`. Only later rules are offered the effect, where any other that `expand`
    gives is offered to every rule, yours included. No hook is called for `Resume` itself.

    Attributes:
        effect: The effect that was held.
    """

    is_public = True
    effect: Effect


@define(unsafe_hash=True)  # Never changed; a frozen class would take three times as long to make.
class PluginEffect(Task):
    """A plugin's effect on the agenda.

    Attributes:
        author: Whom an error blames.
        min_rank: The first rule that may replace it. A replacement is for later rules only.
        replacements: The replacements that led to this effect. Its `expand` passes them on, so
            that a `Resume` can tell which rules have already been offered the held effect.
    """

    effect: Effect
    author: str
    min_rank: int = 0
    replacements: Replacements = ()

    def check(self, rules: Rules, game: State) -> None:
        """Blame the author if the effect would break the game as it now stands."""
        effect, author = self.effect, self.author
        if len(game._agenda) > MAX_EFFECTS:
            raise PluginError(f"{author}: more than {MAX_EFFECTS:,} effects are pending")
        try:
            if isinstance(effect, Primitive):
                effect._check(rules, game)
        except Exception as error:
            raise PluginError(f"{author}: {quoted(effect)} cannot run: {error}") from error

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return self.effect._is_visible_to(viewer, open_hands)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        effect, author = self.effect, self.author
        if isinstance(effect, Primitive):
            return effect._run(rules, game, log)
        try:
            if isinstance(effect, Choice):
                wrap = partial(as_tasks, author, self.min_rank, self.replacements)
                return (effect._question(rules, game, wrap),)
            if isinstance(effect, TurnUp):  # It has no `_run`, since `values/` holds no rule.
                return turn_up(game, effect)
            author = author_of(type(effect), "expand")
            return as_tasks(author, 0, self.replacements, effect.expand(rules, snapshot(game)))
        except Exception as error:
            raise blame(author, error) from error


@frozen
class SetUp(Task):
    """Call one `nathan_setup`, after the effects of the one before have run."""

    is_public = True
    index: int

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        hook = rules._setup[self.index]
        return _tasks_from(hook, log, rules, snapshot(game))


@frozen
class PostponedReactions(Task):
    """Run the `nathan_after` hooks that were postponed.

    They wait for a `Finish` to run first, or for everyone to join at the start of a race alone.
    """

    is_public = True  # Its events are a pawn's move, or joining and being paid.
    events: tuple[Event, ...]

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return with_reactions(rules, game, log, self.events, ())


def as_tasks(
    author: str, min_rank: int, replacements: Replacements, answer: Iterable[object]
) -> tuple[Task, ...]:
    """Check a plugin's answer, and wrap each of its effects for the agenda."""
    return _wrapped(_as_effects(answer), author, min_rank, replacements)


def _wrapped(
    effects: list[Effect], author: str, min_rank: int = 0, replacements: Replacements = ()
) -> tuple[Task, ...]:
    tasks = []
    for effect in effects:
        rank = min_rank
        while type(effect) is Resume:
            effect = effect.effect
            # Skip the rules up to the one that replaced an effect of this class. That need not be
            # the latest answer, since a second rule may have replaced the effect that held it.
            latest = replacements[-1][1] if replacements else 0
            rank = max(min_rank, dict(replacements).get(type(effect), latest))
        tasks.append(PluginEffect(effect, author, rank, replacements))
    return tuple(tasks)


def _as_effects(answer: Iterable[object]) -> list[Effect]:
    """Check a plugin's answer, which may be an endless generator or not effects at all."""
    if type(answer) in _UNORDERED or not hasattr(answer, "__iter__"):
        raise TypeError(f"answer with a list of effects, or yield them, not {quoted(answer)}")
    effects = []
    for effect in answer:
        if not isinstance(effect, Effect):
            raise TypeError(f"{quoted(effect)} is not an effect")
        (check_hashable if isinstance(effect, Primitive) else check_value)(effect)
        if type(effect) is Resume:
            _as_effects([effect.effect])
        effects.append(effect)
        if len(effects) > MAX_EFFECTS:
            raise ValueError(f"it answered with more than {MAX_EFFECTS:,} effects")
    return effects


def replacement_for(
    rules: Rules, game: Draft, log: EventLog, hooks: Iterable[Hook], task: Task
) -> tuple[Task, ...] | None:
    """Call each `nathan_instead` that may replace a task, and return the first answer, if any."""
    effect: Task = task
    min_rank = 0
    earlier: Replacements = ()
    if type(task) is PluginEffect:
        effect, min_rank, earlier = task.effect, task.min_rank, task.replacements
    state = snapshot(game)
    for hook in hooks:
        answer = hook.ask(_as_effects, rules, state, effect) if hook.rank >= min_rank else None
        if answer is not None:
            if log.watcher is not None:
                log.watcher.answered(hook)
            kind, later = type(effect), hook.rank + 1
            replacements = (*(one for one in earlier if one[0] is not kind), (kind, later))
            return _wrapped(answer, hook.author, later, replacements)
    return None


def with_reactions(
    rules: Rules, game: Draft, log: EventLog, events: Sequence[Event], follow_ups: tuple[Task, ...]
) -> tuple[Task, ...]:
    """Call each `nathan_after` for each event, and put what they add ahead of the follow-ups."""
    if follow_ups and type(follow_ups[0]) is Finish:
        # The finish goes first, or a reaction that ends the turn would drop the win. `step` logs
        # more events than `apply` does, and the two must leave the same agenda.
        heard = tuple([event for event in events if rules._after[type(event)]])
        return (follow_ups[0], PostponedReactions(heard), *follow_ups[1:]) if heard else follow_ups
    state = None
    reactions: tuple[Task, ...] = ()
    for event in events:
        for hook in rules._after[type(event)]:
            state = state or snapshot(game)
            reactions += _tasks_from(hook, log, rules, state, event)
    return reactions + follow_ups


def _tasks_from(hook: Hook, log: EventLog, *arguments: object) -> tuple[Task, ...]:
    if not (effects := hook.ask(_as_effects, *arguments)):
        return ()
    if log.watcher is not None:
        log.watcher.answered(hook)
    return _wrapped(effects, hook.author)
