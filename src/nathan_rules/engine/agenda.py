"""The one loop of the engine: run pending tasks until one waits for a move."""

from __future__ import annotations

from ..model.effects import FollowUps, Task
from ..model.errors import PluginError
from ..model.events import EventLog
from ..model.limits import MAX_EFFECTS
from ..model.state import Draft, State, freeze
from .plugins.effects import PluginEffect, reactions_to, replacement_for
from .rules.turn import pass_turn
from .ruleset import Rules

_BUDGET = range(MAX_EFFECTS + 1)  # The last round only finds that the game waits.


def run(rules: Rules, game: Draft, log: EventLog, follow_ups: FollowUps) -> State:
    """Run `follow_ups` and then the agenda until the game waits or ends, and freeze the draft."""
    replacers, events, heard = rules._instead, log.events, 0
    for _ in _BUDGET:
        if type(follow_ups) is not tuple:  # WAITING or OVER.
            return freeze(game)

        # 1. Let the house rules react to the events that they have not heard yet.
        if events and rules._heard and len(events) > heard:
            follow_ups = reactions_to(rules, game, events[heard:]) + follow_ups
            heard = len(events)

        # 2. Take the next task: a follow-up, or else from the agenda, or else pass the turn.
        if follow_ups:
            task = follow_ups[0]
            if len(follow_ups) > 1:
                game._agenda = follow_ups[1:] + game._agenda
        elif agenda := game._agenda:
            task, game._agenda = agenda[0], agenda[1:]
        else:
            task = pass_turn(game)

        # 3. Run it, unless a house rule replaces it.
        if replacers is not None and (hooks := replacers[type(task)]):
            replacement = replacement_for(rules, game, hooks, task)
            if replacement is not None:
                follow_ups = replacement
                continue
        follow_ups = task._run(rules, game, log)
    raise _endless(rules, (task, *(follow_ups if type(follow_ups) is tuple else ()), *game._agenda))


def _endless(rules: Rules, pending: tuple[Task, ...]) -> PluginError:
    hooks = (*rules._after.hooks, *(() if rules._instead is None else rules._instead.hooks))
    authors = [task.author for task in pending if isinstance(task, PluginEffect)]
    suspects = ", ".join(dict.fromkeys(authors + [hook.author for hook in hooks]))
    return PluginError(f"one move ran {MAX_EFFECTS:,} effects with no end. Look at {suspects}")
