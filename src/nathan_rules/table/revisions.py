"""A table's revisions, and which events a client that saw one of them still lacks."""

from __future__ import annotations

import json

from attrs import frozen

from ..match.match import Match
from ..model.errors import SaveError
from ..parsing.converter import problems_in, structure
from ..parsing.strict_json import read_json
from ..registry.lookup import Registry
from ..saves import dumps
from .errors import log
from .game import after_bots, open_save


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
    """

    number: int
    game: int
    match: Match
    marks: tuple[Mark, ...]

    @classmethod
    def opening(cls, number: int, match: Match) -> Revision:
        return cls(number, number, match, (Mark(number, len(match.events())),))

    def then(self, match: Match) -> Revision:
        """The next revision of the same game, after a move or an undo."""
        mark = Mark(self.number + 1, len(match.events()))
        kept = [earlier for earlier in self.marks if earlier.events <= mark.events]
        return Revision(mark.revision, self.game, match, (*kept, mark))

    def events_known_at(self, number: int) -> int:
        """How many events a client can keep from that revision. When in doubt, none."""
        known = (mark.events for mark in reversed(self.marks) if mark.revision <= number)
        return next(known, 0) if number <= self.number else 0


@frozen
class _Snapshot:
    revision: int
    game: int
    save: str


def snapshot_of(revision: Revision) -> str:
    save = dumps(revision.match)
    return json.dumps({"revision": revision.number, "game": revision.game, "save": save})


def restore(snapshot: str | bytes, registry: Registry) -> Revision:
    try:
        kept = structure(read_json(snapshot), _Snapshot)
    except Exception as error:
        raise SaveError(f"this is not a table's snapshot: {problems_in(error)}") from error
    match, warning = open_save(kept.save, registry)
    if warning:  # It is no longer the game that clients saw at that revision.
        log.warning(warning)
        return Revision.opening(kept.revision + 1, after_bots(match))
    return Revision(kept.revision, kept.game, match, (Mark(kept.revision, len(match.events())),))
