"""Finding a lost update: a `set` that overwrites a change made since its hook read that memory.

Each call of a hook or an `expand` is noted with its state. When a `set` runs, the call that planned
it is made again, on a state that records which memories are read.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from attrs import field, fields, frozen

from .._core.plugins.effects import PluginEffect, as_tasks
from .._core.plugins.hooks import Hook, author_of
from .._core.plugins.memory import SetMemory
from .._core.rules import Rules
from .._core.values.state import MemoryEntry, State, snapshot
from .._core.values.tasks import Effect, Task
from ._warnings import is_plugins_own, tasks_in


@frozen(kw_only=True, eq=False, repr=False)
class _RecordingState(State):
    reads: set[tuple[str, bool, int | None]] = field(factory=set)

    def _recall(self, name: str, is_private: bool, seat: int | None) -> MemoryEntry | None:
        self.reads.add((name, is_private, seat))
        return super()._recall(name, is_private, seat)


def _recording(state: State) -> _RecordingState:
    return _RecordingState(**{str(one.alias): getattr(state, one.name) for one in fields(State)})


@frozen
class _Call:
    """A call of a hook or an `expand`.

    Attributes:
        repeat: Makes it again, on another state.
        expanded: For an `expand`, its effect.
    """

    author: str
    state: State
    repeat: Callable[[State], object]
    expanded: PluginEffect | None = None


class UpdateCheck:
    """Watches the engine's loop for lost updates."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._calls: list[_Call] = []
        self.found: dict[str, None] = {}  # A set that keeps its order.

    def begin_game(self) -> None:
        self._calls.clear()

    def note_call(self, author: str, state: State, repeat: Callable[[State], object]) -> None:
        self._calls.append(_Call(author, state, repeat))

    def answered(self, hook: Hook) -> None:
        """The call has been noted already."""

    def runs(self, task: Task, game: State) -> None:
        if not isinstance(task, PluginEffect):
            return
        if isinstance(effect := task.effect, SetMemory):
            with suppress(Exception):  # A plugin's failure is for the engine to report.
                self._check(effect, task.author, game)
        elif is_plugins_own(effect):
            author = author_of(type(effect), "expand")
            self._calls.append(_Call(author, snapshot(game), partial(self._expand, effect), task))

    def _expand(self, effect: Effect, state: State) -> object:
        return as_tasks("", (), effect.expand(self._rules, state))

    def _check(self, effect: SetMemory, author: str, game: State) -> None:
        """Find the latest call that planned this `set`, and compare what it read with the game."""
        for call in reversed(self._calls):
            if call.author != author:
                continue
            if call.expanded and effect in tasks_in(call.expanded):
                author = call.expanded.author  # This `expand` only handed it on.
                continue
            state = _recording(call.state)
            planned = [task for task in tasks_in(call.repeat(state)) if isinstance(task, SetMemory)]
            if effect not in planned:
                continue
            if _is_stale(effect, planned, state, game):
                self.found[
                    f"{author} loses an update: it read the memory {effect.entry.name!r}, which"
                    " then changed before its set ran. Count with Memory.add, or read the memory"
                    " later, in the expand of an Effect of your own."
                ] = None
            return


def _is_stale(
    effect: SetMemory, planned: list[SetMemory], then: _RecordingState, now: State
) -> bool:
    """Whether the call that planned these effects read a value that the memory no longer has."""
    entry = effect.entry
    key = entry.name, entry.is_private, entry.seat
    if key not in then.reads or (read := then._recall(*key)) == now._recall(*key):
        return False
    # One answer may set a memory for a while, and then put back what it read.
    is_put_back = effect.is_default if read is None else read == entry
    return not (is_put_back and sum(other.entry.key == entry.key for other in planned) > 1)
