"""A table's revisions, and which events a client that saw one of them still lacks."""

from __future__ import annotations

from attrs import frozen

from .._match.match import Match


@frozen
class Mark:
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
    marks: tuple[Mark, ...]
    undone: int | None = None

    @classmethod
    def opening(cls, number: int, match: Match) -> Revision:
        return cls(number, number, match, (Mark(number, match._last.event_count),))

    def then(self, match: Match, *, undone_to: Match | None = None) -> Revision:
        """The next revision of the same game, after any change. An undo says how far it went."""
        kept = self.marks
        if undone_to is not None:
            common = undone_to._last.event_count
            kept = tuple(earlier for earlier in kept if earlier.events <= common)
        mark = Mark(self.number + 1, match._last.event_count)
        undone = self.undone if undone_to is None else mark.revision
        return Revision(mark.revision, self.game, match, (*kept, mark), undone)

    def events_known_at(self, number: int) -> int:
        """How many events a client can keep from that revision. When in doubt, none."""
        known = (mark.events for mark in reversed(self.marks) if mark.revision <= number)
        return next(known, 0) if number <= self.number else 0
