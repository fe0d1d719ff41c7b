"""A match's history: a chain of nodes that point backwards, so that a move shares all before it.

Nothing here recurses, since a long chain would overflow the stack.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, TypeAlias

from attrs import define

from .._core.play import play
from .._core.rulebook.ending import EndGame, end_game
from .._core.rules import Rules
from .._core.values.errors import PluginError, SetupError
from .._core.values.events import EVENT_KINDS, Event, EventLog, TurnBegan
from .._core.values.limits import MAX_EFFECTS
from .._core.values.moves import Move
from .._core.values.state import State, add_at, draft_of, freeze, snapshot
from .._core.values.tasks import STREAMS, Task, as_seats
from .._core.views import seen_by
from .luck import Luck

# Who played a move: a person, a bot, or the match's own luck. An older save does not say.
PlayedBy: TypeAlias = Literal["person", "bot", "luck", "unknown"]


@define(eq=False, repr=False, weakref_slot=False)
class HistoryNode:
    """The state after a move; or at the start, or after the host stopped the game, with no move.

    Only the last three attributes ever change. The class is not frozen, which would slow each move.

    Attributes:
        rules: Those under which the move was played. An old save's may differ from its match's.
        luck_used: How many outcomes each stream of luck has given so far.
        has_replayed: Whether a save has already been seen to lead here.
        saved_moves: The notations in that save, until a later node's save takes them over.
        news_of: What `news` gave for each seat, until a later node's takes it over.
    """

    rules: Rules
    state: State
    luck_used: tuple[int, ...] = (0,) * len(STREAMS)
    previous: HistoryNode | None = None
    move: Move | None = None
    events: tuple[Event, ...] = ()
    move_count: int = 0
    event_count: int = 0
    played_by: PlayedBy = "unknown"
    has_replayed: bool = False
    saved_moves: tuple[str, ...] | None = None
    news_of: dict[int, tuple[Event, ...]] | None = None

    @classmethod
    def first(
        cls, rules: Rules, state: State, log: EventLog, luck_used: tuple[int, ...]
    ) -> HistoryNode:
        """The start. Drop the opening `TurnBegan`, unless set-up events come before it."""
        events = tuple(log.events)
        events = events[1:] if events and type(events[0]) is TurnBegan else events
        return cls(rules, state, luck_used, events=events, event_count=len(events))

    def then(self, rules: Rules, move: Move, played_by: PlayedBy = "luck") -> HistoryNode:
        """The node after a move."""
        log = EventLog(EVENT_KINDS)
        state, events = play(rules, self.state, move, log), tuple(log.events)
        prompt, used = self.state._prompt, self.luck_used
        if prompt is not None and prompt.stream is not None:
            used = add_at(used, STREAMS.index(prompt.stream), 1)
        counts = self.move_count + 1, self.event_count + len(events)
        return HistoryNode(rules, state, used, self, move, events, *counts, played_by)

    def stopped(self, rules: Rules, winner: int | None, winners: Iterable[int]) -> HistoryNode:
        """The node after the host ends the game. No hook is called."""
        game, log = draft_of(self.state), EventLog(EVENT_KINDS)
        try:
            seats = as_seats(winners)
            winner = seats[0] if winner is None and seats else winner
            EndGame(winner, winners=seats)._check(rules, game)
        except (TypeError, ValueError) as error:
            raise SetupError(f"the game cannot be stopped with these winners: {error}") from error
        end_game(game, log, winner, seats, "stopped")
        state, events = freeze(game), tuple(log.events)
        counts = self.move_count, self.event_count + len(events)
        return HistoryNode(rules, state, self.luck_used, self, None, events, *counts)

    @property
    def is_stop(self) -> bool:
        return self.move is None and self.previous is not None

    def chance_move(self, rules: Rules, luck: Luck | None) -> Move | None:
        """What chance plays next, if it is chance's move and the host does not play it."""
        prompt = self.state._prompt
        if luck is None or prompt is None or prompt.stream is None:
            return None
        return luck.outcome(rules, self.state, prompt, self.luck_used[STREAMS.index(prompt.stream)])

    def after_chance(self, rules: Rules, luck: Luck | None) -> HistoryNode:
        """The node at which a player must act, once chance has played."""
        node = self
        for _ in range(MAX_EFFECTS):
            if (move := node.chance_move(rules, luck)) is None:
                return node
            node = node.then(rules, move)
        raise endless(rules, "chance played")

    def news(self, rules: Rules, seat: int) -> tuple[Event, ...]:
        """Every event so far as a seat may know it. Only those since its last call are read."""
        known: tuple[Event, ...] = ()
        fresh = []
        for node in self.backwards():
            if node.news_of and (known := node.news_of.pop(seat, ())):
                break
            fresh.append(node.events)
        known += seen_by(rules, chain.from_iterable(reversed(fresh)), seat)
        self.news_of = {**(self.news_of or {}), seat: known}
        return known

    def backwards(self) -> Iterator[HistoryNode]:
        """This node, and then each earlier one."""
        node: HistoryNode | None = self
        while node is not None:
            yield node
            node = node.previous


def endless(rules: Rules, what: str) -> PluginError:
    return PluginError(f"{what} {MAX_EFFECTS:,} moves in a row with no end, under {rules!r}")


def turn_start(rules: Rules, state: State, move: Move) -> State | None:
    """Play a move again, to find the state in which its last `TurnBegan` was logged.

    Nothing of a turn is pending then, which is why a save's checkpoint is made from it.
    """
    finder = _TurnStartFinder(rules)
    play(rules, state, move, finder.log)
    return finder.state


class _TurnStartFinder:
    """A `Watcher` that copies the draft just before the first task of each turn runs."""

    def __init__(self, rules: Rules) -> None:
        self.log = EventLog(rules._events_heard | {TurnBegan}, self)
        self.state: State | None = None
        self._event_count = 0  # When the state was copied.

    def runs(self, task: Task, game: State) -> None:
        events = self.log.events
        if len(events) > self._event_count and type(events[-1]) is TurnBegan:
            self._event_count, self.state = len(events), snapshot(game)

    def answered(self, hook: object) -> None:
        """Hooks are of no interest."""
