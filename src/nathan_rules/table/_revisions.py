"""A table's revisions, and which events a client that saw one of them still lacks."""

from __future__ import annotations

from attrs import frozen

from .._match.match import Match


@frozen
class EventCount:
    """The game had this many events at this revision, and none of them was undone since."""

    revision: int
    events: int


@frozen
class Revision:
    """A table at one moment.

    Attributes:
        game: The number of the revision at which this game was started or loaded.
        undone: The number of the revision that this game's latest undo made, if it had one.
    """

    number: int
    game: int
    match: Match
    event_counts: tuple[EventCount, ...]
    undone: int | None = None

    @classmethod
    def of_new_game(cls, number: int, match: Match) -> Revision:
        return cls(number, number, match, (EventCount(number, match._last.event_count),))

    def next(self, match: Match, *, undone_to: Match | None = None) -> Revision:
        """The next revision of the same game.

        Args:
            undone_to: For an undo, the match that it went back to, before any bot played again.
        """
        number, counts, undone = self.number + 1, self.event_counts, self.undone
        if undone_to is not None:
            events_left = undone_to._last.event_count
            counts = tuple(count for count in counts if count.events <= events_left)
            undone = number
        counts += (EventCount(number, match._last.event_count),)
        return Revision(number, self.game, match, counts, undone)

    def events_known_at(self, number: int) -> int:
        """How many of the events that a client had at that revision still stand. 0 if unknown."""
        known = (count.events for count in reversed(self.event_counts) if count.revision <= number)
        return next(known, 0) if number <= self.number else 0
