"""A match's past, as links that point backwards, so that a move shares all that came before.

Nothing here recurses: a long chain would overflow the stack.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import define

from .._core.play import play
from .._core.rulebook.ending import EndGame
from .._core.rules import Rules
from .._core.values.errors import PluginError, SetupError
from .._core.values.events import EVENT_KINDS, Event, EventLog, TurnBegan
from .._core.values.limits import MAX_EFFECTS
from .._core.values.moves import Move
from .._core.values.state import State, add_at, draft_of, freeze
from .._core.values.tasks import as_seats
from .luck import STREAMS, Luck


@define(eq=False, repr=False, weakref_slot=False)
class Link:
    """The state after a move, or after the host stopped the game, which has no move.

    Only what saves note on it ever changes. Freezing the rest would slow each move.

    Attributes:
        luck_used: How many outcomes each stream of luck has given so far.
        turn_start: If the move began a turn, the state just before it did.
        has_waived: Whether the move was played without ruling R14, and that made a difference.
        has_replayed: Whether a save has already been seen to lead here.
        saved_moves: The `moves` and `waived` of that save, until a later link's save takes them.
    """

    state: State
    luck_used: tuple[int, ...] = (0,) * len(STREAMS)
    previous: Link | None = None
    move: Move | None = None
    events: tuple[Event, ...] = ()
    move_count: int = 0
    event_count: int = 0
    turn_start: State | None = None
    has_waived: bool = False
    has_replayed: bool = False
    saved_moves: tuple[tuple[str, ...], tuple[int, ...]] | None = None

    @classmethod
    def first(cls, state: State, log: EventLog, luck_used: tuple[int, ...]) -> Link:
        """The start of a match. That the first turn begins is no news, unless it follows some."""
        events = tuple(log.events)
        events = events[1:] if events and type(events[0]) is TurnBegan else events
        return cls(state, luck_used, events=events, event_count=len(events))

    def then(self, rules: Rules, move: Move, *, may_waive: bool = False) -> Link:
        log = EventLog(EVENT_KINDS)
        log.may_waive = may_waive
        state, events = play(rules, self.state, move, log), tuple(log.events)
        prompt, used = self.state._prompt, self.luck_used
        if prompt is not None and prompt.stream is not None:
            used = add_at(used, STREAMS.index(prompt.stream), 1)
        counts = self.move_count + 1, self.event_count + len(events)
        return Link(state, used, self, move, events, *counts, log.turn_start, log.has_waived)

    def stopped(self, rules: Rules, winner: int | None, winners: Iterable[int]) -> Link:
        """End the game for the host. No hook hears of it."""
        game, log = draft_of(self.state), EventLog(EVENT_KINDS)
        try:
            seats = as_seats(winners)
            winner = seats[0] if winner is None and seats else winner
            ending = EndGame(winner, winners=seats, reason="stopped")
            ending._check(rules, game)
        except (TypeError, ValueError) as error:
            raise SetupError(f"the game cannot be stopped with these winners: {error}") from error
        ending._run(rules, game, log)
        counts = self.move_count, self.event_count + len(log.events)
        return Link(freeze(game), self.luck_used, self, None, tuple(log.events), *counts)

    @property
    def is_stop(self) -> bool:
        return self.move is None and self.previous is not None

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
