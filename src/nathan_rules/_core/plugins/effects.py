"""Calling the hooks that answer with effects, and running those under their author's name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import TypeAlias

from attrs import define, evolve, frozen

from ..rulebook.chance import DrawCards
from ..rulebook.ending import Finish
from ..rules import Rules
from ..values.cards import TurnUp
from ..values.errors import PluginError
from ..values.events import Event, EventLog
from ..values.limits import MAX_EFFECTS
from ..values.naming import quoted
from ..values.state import Draft, State, snapshot
from ..values.tasks import Effect, FollowUps, Primitive, Task, field_values
from .cards import turn_up
from .hooks import LAST, Hook, author_of, blame, check_hashable, check_value
from .questions import Ask, AtRandom, Choice

_UNORDERED = frozenset((set, frozenset, dict, str))

# The rules that have had their say on the way to an effect, and are not asked again. Each entry is
# a hook's `owner_id`, and a kind of effect that it has replaced, has put in its answer, or has
# passed on to a `trylast` rule.
Says: TypeAlias = tuple[tuple[int, type], ...]


@define(unsafe_hash=True)  # Never changed; a frozen class would take three times as long to make.
class PluginEffect(Task):
    """A plugin's effect on the agenda.

    Attributes:
        author: Whom an error blames.
        says: The rules that are not offered it, or an effect that it holds.
    """

    effect: Effect
    author: str
    says: Says = ()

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
                wrap = partial(as_tasks, author, self.says)
                return (effect._question(rules, game, wrap),)
            if isinstance(effect, TurnUp):  # It has no `_run`, since `values/` holds no rule.
                return turn_up(game, effect)
            author = author_of(type(effect), "expand")
            # What it holds goes on from where it was held. Anything else is new to every rule.
            held = _kinds_held_by(effect) if self.says else ()
            says = tuple([say for say in self.says if say[1] in held])
            return as_tasks(author, says, effect.expand(rules, snapshot(game)))
        except Exception as error:
            raise blame(author, error) from error


@frozen
class SetUp(Task):
    """Call the first of these `nathan_setup` hooks, and the others once its effects have run."""

    is_public = True
    indexes: tuple[int, ...]  # In `rules._setup`.

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        hook, *later = (rules._setup[index] for index in self.indexes)
        state = snapshot(game)
        if effects := hook.ask(_as_effects, rules, state) or []:
            _tell_watcher(log, hook)
        twins = hook.twins_that_answer(effects, later, _as_effects, rules, state) if effects else ()
        rest = tuple(index for index in self.indexes[1:] if rules._setup[index] not in twins)
        return (*_wrapped(effects, hook.author), *([SetUp(rest)] if rest else []))


@frozen
class PostponedReactions(Task):
    """Run the `nathan_after` hooks that were postponed.

    They wait for a `Finish` to run first, or for everyone to join at the start of a race alone.
    """

    is_public = True  # Its events are a pawn's move, or joining and being paid.
    events: tuple[Event, ...]

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return with_reactions(rules, game, log, self.events, ())


def as_tasks(author: str, says: Says, answer: Iterable[object]) -> tuple[Task, ...]:
    """Check a plugin's answer, and wrap each of its effects for the agenda."""
    return _wrapped(_as_effects(answer), author, says)


def _wrapped(effects: list[Effect], author: str, says: Says = ()) -> tuple[Task, ...]:
    return tuple([PluginEffect(effect, author, says) for effect in effects])


def _as_effects(answer: Iterable[object]) -> list[Effect]:
    """Check a plugin's answer, which may be an endless generator or not effects at all."""
    if type(answer) in _UNORDERED or not hasattr(answer, "__iter__"):
        raise TypeError(f"answer with a list of effects, or yield them, not {quoted(answer)}")
    effects = []
    for effect in answer:
        if isinstance(effect, Primitive):
            check_hashable(effect)
        elif isinstance(effect, Effect):
            check_value(effect)
        else:
            raise TypeError(f"{quoted(effect)} is not an effect")
        effects.append(effect)
        if len(effects) > MAX_EFFECTS:
            raise ValueError(f"it answered with more than {MAX_EFFECTS:,} effects")
    return effects


def replacement_for(
    rules: Rules, game: Draft, log: EventLog, hooks: Sequence[Hook], task: Task
) -> tuple[Task, ...] | None:
    """Offer a task to each rule that has yet to have its say on it, and return the first answer."""
    effect, says = (task.effect, task.says) if type(task) is PluginEffect else (task, ())
    kind = type(effect)
    if says:
        hooks = [hook for hook in hooks if (hook.owner_id, kind) not in says]
    state = snapshot(game)
    for hook in hooks:
        if (answer := hook.ask(_as_effects, rules, state, effect)) is None:
            continue
        _tell_watcher(log, hook)
        twins = hook.twins_that_answer(answer, hooks, _as_effects, rules, state, effect)
        owners = [one.owner_id for one in (hook, *twins)]
        if hook.stage == LAST:  # Those that passed it on may not change it behind a limit's back.
            says += tuple([(other.owner_id, kind) for other in hooks if other.stage != LAST])
        if type(effect) is DrawCards:
            answer = _keeping_cause(effect, answer)
        return tuple(
            [PluginEffect(one, hook.author, _with_say(says, owners, kind, one)) for one in answer]
        )
    return None


def _with_say(says: Says, owners: list[int], replaced: type, effect: Effect) -> Says:
    """Add that these rules have replaced a kind of step, and need not hear their own answer."""
    kinds = dict.fromkeys((replaced, type(effect), *_kinds_held_by(effect)))
    return says + tuple(product(owners, kinds))


def _kinds_held_by(effect: Effect) -> list[type]:
    """The class of each effect in the fields of an effect, however deep in tuples and effects."""
    if isinstance(effect, Primitive):
        return []
    kinds: list[type] = []
    values = list(field_values(effect))
    for value in values:  # The list grows as it is read.
        if isinstance(value, tuple):
            values += value
        elif isinstance(value, Effect):
            kinds.append(type(value))
            if not isinstance(value, Primitive):
                values += field_values(value)
    return kinds


def _keeping_cause(draw: DrawCards, answer: Sequence[Effect]) -> list[Effect]:
    """Give a draw's cause to the draws that take its place, in a question's choices too.

    Those are the same seat's, with the default cause. Beside a draw that has the cause, they only
    add to it.
    """
    draws = [one for one in answer if type(one) is DrawCards and one.seat == draw.seat]
    if any(one.cause == draw.cause for one in draws):
        return list(answer)

    def kept(effect: Effect) -> Effect:
        if isinstance(effect, Ask | AtRandom):
            choices = {move: _keeping_cause(draw, then) for move, then in effect.choices}
            return evolve(effect, choices=choices)
        if type(effect) is DrawCards and effect in draws and effect.cause == "effect":
            return evolve(effect, cause=draw.cause)
        return effect

    return [*map(kept, answer)]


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
        answers = []
        for hook in rules._after[type(event)]:
            state = state or snapshot(game)
            effects = hook.ask(_as_effects, rules, state, event)
            # Instructions of one class have one author, and count once if they answer alike.
            if effects and (hook.author, effects) not in answers:
                answers.append((hook.author, effects))
                _tell_watcher(log, hook)
                reactions += _wrapped(effects, hook.author)
    return reactions + follow_ups


def _tell_watcher(log: EventLog, hook: Hook) -> None:
    if log.watcher is not None:
        log.watcher.answered(hook)
