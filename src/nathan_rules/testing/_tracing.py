"""What ran during some moves: each effect, who asked for it and who replaced it."""

from __future__ import annotations

from attrs import evolve, frozen

from .._core.plugins.effects import PluginEffect
from .._core.plugins.hooks import Hook
from .._core.plugins.questions import Ask, AtRandom
from .._core.rulebook.turn import NextTurn
from .._core.rules import Rules
from .._core.values.events import Event
from .._core.values.moves import Move
from .._core.values.state import State
from .._core.values.tasks import Effect, Task


@frozen(kw_only=True)
class TraceLine:
    """A move that was played, or an effect that was run or replaced.

    Attributes:
        what: The move or the effect.
        depth: 0 for a move. What an effect leads to comes after it, one deeper.
        asked_by: The hook or the `expand` that gave the effect, or `None` for the engine's own.
        replaced_by: The hook that gave other effects in its place, if one did.
    """

    what: Move | Effect
    depth: int
    asked_by: str | None = None
    replaced_by: str | None = None

    def __str__(self) -> str:
        notes = [f"from {self.asked_by}"] if self.asked_by else []
        notes += [f"replaced by {self.replaced_by}"] if self.replaced_by else []
        return "  " * self.depth + _shown(self.what) + (f"  <- {', '.join(notes)}" if notes else "")


@frozen(kw_only=True)
class Trace:
    """What `trace` gives. Its `str` is an indented tree of its `lines`.

    Attributes:
        state: The state after the moves, as from `script`.
        events: Likewise, their events.
        lines: Each move and effect, in the order in which they came.
    """

    state: State
    events: tuple[Event, ...]
    lines: tuple[TraceLine, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.lines))


class Tracer:
    """Watches the engine's loop, and writes down the effects that it takes off the agenda."""

    def __init__(self, rules: Rules) -> None:
        self.lines: list[TraceLine] = []
        self._replacers = () if rules._instead is None else rules._instead.hooks
        # For each effect whose follow-ups are still running: how long the agenda behind it was.
        self._open: list[int] = []

    def begin(self, move: Move) -> None:
        self.lines.append(TraceLine(what=move, depth=0))
        self._open.clear()

    def runs(self, task: Task, game: State) -> None:
        behind = len(game._agenda)
        while self._open and (self._open[-1] > behind or type(task) is NextTurn):
            self._open.pop()
        effect, author = (
            (task.effect, task.author) if isinstance(task, PluginEffect) else (task, None)
        )
        if isinstance(effect, Effect):
            self._open.append(behind)
            self.lines.append(TraceLine(what=effect, depth=len(self._open), asked_by=author))

    def answered(self, hook: Hook) -> None:
        if hook in self._replacers:
            self.lines[-1] = evolve(self.lines[-1], replaced_by=hook.author)


def _shown(what: Move | Effect) -> str:
    """A question is shown without its choices' effects, of which one will follow."""
    if isinstance(what, Ask):
        return f"Ask(seat={what.seat}, question={what.question!r})"
    if isinstance(what, AtRandom):
        return f"AtRandom({len(what.choices)} choices)"
    return str(what) if isinstance(what, Move) else repr(what)
