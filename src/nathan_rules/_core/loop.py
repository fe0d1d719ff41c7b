"""The one loop of the engine: run pending tasks until one waits for a move."""

from __future__ import annotations

from attrs import evolve

from .plugins.effects import PluginEffect, replacement_for, with_reactions
from .rulebook.turn import NextTurn, pass_turn
from .rules import Rules
from .values.errors import PluginError
from .values.events import EventLog
from .values.limits import MAX_EFFECTS
from .values.state import Draft, State
from .values.tasks import FollowUps, Task


def run(rules: Rules, game: Draft, log: EventLog, follow_ups: FollowUps) -> None:
    """Run `follow_ups` and then the agenda, until the game waits for a move or ends."""
    replacers, events, events_seen = rules._instead, log.events, 0
    budget, last_skips, watcher = rules._budget, None, log.watcher
    while type(follow_ups) is tuple:  # Else it is WAITING or OVER.
        # 1. Call the `nathan_after` hooks for any new events.
        if events and rules._events_heard and len(events) > events_seen:
            follow_ups = with_reactions(rules, game, log, events[events_seen:], follow_ups)
            events_seen = len(events)

        # 2. Take the next task: a follow-up, or else from the agenda, or else pass the turn.
        if follow_ups:
            task = follow_ups[0]
            if len(follow_ups) > 1:
                game._agenda = follow_ups[1:] + game._agenda
        elif agenda := game._agenda:
            task, game._agenda = agenda[0], agenda[1:]
        else:
            task = pass_turn(rules, game)
        if watcher is not None:
            watcher.runs(task, game)
        if not (budget := budget - 1):
            budget, last_skips = _more_budget(rules, game, task, last_skips)

        # 3. If it is a plugin's, check it, or drop it if it is for a seat that is out.
        kind = type(task)
        if type(task) is PluginEffect:
            if game._order.out and (instead := _dropped_or_redirected(game, task)) is not None:
                follow_ups = instead
                continue
            task.check(rules, game)
            kind = type(task.effect)

        # 4. Run it, unless a house rule replaces it.
        if replacers is not None and (hooks := replacers[kind]):
            replacement = replacement_for(rules, game, log, hooks, task)
            if replacement is not None:
                follow_ups = replacement
                continue
        follow_ups = task._run(rules, game, log)


def _dropped_or_redirected(game: State, task: PluginEffect) -> tuple[Task, ...] | None:
    """The tasks to run in place of an effect for a seat that is out, or else `None`."""
    effect, order = task.effect, game._order
    if type(effect) is NextTurn and type(effect.seat) is int and effect.seat in order.out:
        # Name the follower now, so that a rule which hears `NextTurn` sees who will really play.
        follower = NextTurn(order.followers[effect.seat])
        return (evolve(task, effect=follower),) if order.seats else None
    return () if effect._is_for_out_seat(game) else None


def _more_budget(rules: Rules, game: State, task: Task, last_skips: int | None) -> tuple[int, int]:
    """Give a move a new budget of tasks if it is only missing turns. Otherwise it is endless.

    When every seat has turns to miss, one move misses them all, which can take many budgets. So
    the budget is renewed for as long as the total of turns to miss keeps falling. `last_skips` is
    that total at the last renewal, and the new one is returned with the budget.
    """
    left = sum(game._skips)
    is_missing_turns = left > 0 if last_skips is None else left < last_skips
    if is_missing_turns:
        return MAX_EFFECTS, left
    hooks = (*rules._after.hooks, *(() if rules._instead is None else rules._instead.hooks))
    authors = [one.author for one in (task, *game._agenda) if isinstance(one, PluginEffect)]
    suspects = ", ".join(dict.fromkeys(authors + [hook.author for hook in hooks]))
    raise PluginError(f"one move ran {MAX_EFFECTS:,} effects with no end. Look at {suspects}")
