"""Calling the hooks that answer with effects, and running those under their author's name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from attrs import define, frozen

from ..rulebook.ending import Finish
from ..rules import Rules
from ..values.errors import PluginError
from ..values.events import Event, EventLog
from ..values.limits import MAX_EFFECTS
from ..values.naming import quoted
from ..values.state import Draft, State, snapshot
from ..values.tasks import Effect, FollowUps, Primitive, Task
from .hooks import Hook, author_of, blame, check_hashable, check_value
from .questions import Choice
from .secrets import Veil, has_secret, veil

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
                return (effect._question(rules, game, partial(as_tasks, author, self.min_rank)),)
            author = author_of(type(effect), "expand")
            veil(game)
            return as_tasks(author, 0, effect.expand(rules, snapshot(game)))
        except Exception as error:
            raise blame(author, error) from error


@frozen
class SetUp(Task):
    """Call one `nathan_setup`, after the effects of the one before have run."""

    is_public = True
    index: int

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        hook = rules._setup[self.index]
        veil(game)
        return _tasks_from(hook, log, rules, snapshot(game))


@frozen
class PostponedReactions(Task):
    """Run the `nathan_after` hooks that were postponed: for a `Finish`, or as a race opened."""

    is_public = True  # Its events are a pawn's move, or joining and being paid.
    events: tuple[Event, ...]

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return with_reactions(rules, game, log, self.events, ())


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
    rules: Rules, game: Draft, log: EventLog, hooks: Iterable[Hook], effect: Task, min_rank: int
) -> tuple[Task, ...] | None:
    """Call each `nathan_instead` from `min_rank` on, and return the first replacement, if any."""
    state = snapshot(game)
    if game._memory:
        veil(game)
    for hook in hooks:
        answer = hook.ask(_as_effects, rules, state, effect) if hook.rank >= min_rank else None
        if answer is not None:
            if log.watcher is not None:
                log.watcher.answered(hook)
            return tuple([PluginEffect(one, hook.author, hook.rank + 1) for one in answer])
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
    if state and game._memory and has_secret(game):
        reactions += (Veil(),)
    return reactions + follow_ups


def _tasks_from(hook: Hook, log: EventLog, *arguments: object) -> tuple[Task, ...]:
    if not (effects := hook.ask(_as_effects, *arguments)):
        return ()
    if log.watcher is not None:
        log.watcher.answered(hook)
    return tuple([PluginEffect(effect, hook.author) for effect in effects])
