"""Keeping a plugin's secret out of what is pending.

A view holds the pending tasks, so that a bot can deal a state from it. But once a plugin has a
secret, the effects that it plans may depend on it, and so may whether it plans any. So:

1. A secret leaves a private entry in the state's memory. A private `Memory` is one already, and a
   secret move adds one that lasts for the turn, which is as long as its effects can wait.
2. While there is one, each call of a hook puts a `Veil` on the agenda, behind whatever the hook
   may answer, and whether or not it answers.
3. No view holds the tasks of a state that has a veil, or a secret and a plugin's task.
"""

from __future__ import annotations

from attrs import frozen

from ..rules import Rules
from ..values.events import EventLog
from ..values.state import Draft, MemoryEntry, State
from ..values.tasks import FollowUps, Task

_SECRET_MOVE = MemoryEntry("", None, for_turn=True, is_private=True)


@frozen
class Veil(Task):
    """Marks the end of what a plugin may have planned from a secret. It does nothing."""

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return ()


def has_secret(state: State) -> bool:
    return bool(state._memory) and state._memory[-1].is_private  # Private entries sort last.


def note_secret_move(game: Draft) -> None:
    store(game, _SECRET_MOVE)


def store(game: Draft, entry: MemoryEntry, *, forget: bool = False) -> None:
    """Put an entry in the memory in place of any of the same key, or only take that one out."""
    others = [other for other in game._memory if other.key != entry.key]
    game._memory = tuple(sorted(others if forget else [*others, entry], key=lambda one: one.key))


def veil(game: Draft) -> None:
    """Push a `Veil` behind whatever a plugin is about to answer, if there is a secret."""
    if has_secret(game):
        game._agenda = (Veil(), *game._agenda)
