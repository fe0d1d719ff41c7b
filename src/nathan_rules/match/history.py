"""A match's past, as links that point backwards, so that a move shares all that came before.

Nothing here recurses: a long chain would overflow the stack.
"""

from __future__ import annotations

from collections.abc import Iterator

from attrs import define

from ..engine.core import play
from ..engine.ruleset import Rules
from ..model.errors import PluginError
from ..model.events import EVENT_KINDS, Event, EventLog
from ..model.limits import MAX_EFFECTS
from ..model.moves import Move
from ..model.state import State, add_at
from .luck import STREAMS, Luck


@define(eq=False, repr=False, weakref_slot=False)
class Link:
    """The state after a move. It is never changed; freezing it would only slow each move."""

    state: State
    luck_used: tuple[int, ...] = (0,) * len(STREAMS)
    previous: Link | None = None
    move: Move | None = None
    events: tuple[Event, ...] = ()
    move_count: int = 0
    event_count: int = 0
    turn_start: State | None = None  # If the move began a turn, the state just before it did.

    def then(self, rules: Rules, move: Move) -> Link:
        log = EventLog(EVENT_KINDS)
        state, events = play(rules, self.state, move, log), tuple(log.events)
        prompt, used = self.state._prompt, self.luck_used
        if prompt is not None and prompt.stream is not None:
            used = add_at(used, STREAMS.index(prompt.stream), 1)
        counts = self.move_count + 1, self.event_count + len(events)
        return Link(state, used, self, move, events, *counts, log.turn_start)

    def lucky_move(self, rules: Rules, luck: Luck | None) -> Move | None:
        """What chance plays next, if it is chance's move and the host does not play it."""
        prompt = self.state._prompt
        if luck is None or prompt is None or prompt.stream is None:
            return None
        return luck.outcome(rules, self.state, prompt, self.luck_used[STREAMS.index(prompt.stream)])

    def after_chance(self, rules: Rules, luck: Luck | None) -> Link:
        link = self
        for _ in range(MAX_EFFECTS):
            if (move := link.lucky_move(rules, luck)) is None:
                return link
            link = link.then(rules, move)
        raise endless(rules, "chance played")

    def backwards(self) -> Iterator[Link]:
        link: Link | None = self
        while link is not None:
            yield link
            link = link.previous


def endless(rules: Rules, what: str) -> PluginError:
    return PluginError(f"{what} {MAX_EFFECTS:,} moves in a row with no end, under {rules!r}")
