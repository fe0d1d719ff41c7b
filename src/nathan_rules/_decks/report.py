"""Collecting a deck's problems and warnings, so that its author gets them all at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from .._core.values.errors import DeckError, DeckFinding
from .._core.values.limits import MAX_DECK_BYTES
from .._findings import WHOLE, Location, Problem, deck_error, finding
from .._findings.wording import Message

# Enough for several on each card of the longest deck. A file with more is not a deck at all.
MAX_PROBLEMS = 5_000
MEGABYTE = 1_000_000
TITLE = Location(card=0, key="title")


def too_large() -> Problem:
    return Problem("too_large", limit=MAX_DECK_BYTES // MEGABYTE)


class Report:
    """The problems and warnings of one deck so far, and how much of the size limit it has left."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.problems: list[DeckFinding] = []
        self.warnings: list[DeckFinding] = []
        self._shifted: set[int] = set()
        self.ignored: list[str | Message] = []  # The extra columns of a sheet.
        self.room = MAX_DECK_BYTES

    def add(self, location: Location, problem: Problem) -> None:
        if location.row in self._shifted:
            return
        self.problems.append(finding(problem, self.source, location))
        if len(self.problems) >= MAX_PROBLEMS:
            raise deck_error((*in_order(self.problems), finding(Problem("more_problems"))))

    def warn(self, location: Location, doubt: Problem) -> None:
        if len(self.warnings) < MAX_PROBLEMS:
            self.warnings.append(finding(doubt, self.source, location))

    @contextmanager
    def at(self, location: Location = WHOLE) -> Iterator[None]:
        """Record a `Problem` raised in the block, and continue after the block."""
        try:
            yield
        except Problem as problem:
            self.add(location, problem)

    @contextmanager
    def at_shifted(self, row: int) -> Iterator[None]:
        """Like `at`, for a row whose cells are in the wrong columns: ignore its later problems."""
        try:
            yield
        except Problem as problem:
            self.add(Location(row), problem)
            self._shifted.add(row)

    def spend(self, size: int) -> None:
        """Count content against the size limit, each time that it is used.

        A small file can refer to one large text or image many times.
        """
        self.room -= size
        if self.room < 0:
            self.add(WHOLE, too_large())
            raise self.error()

    def error(self) -> DeckError:
        return deck_error(in_order(self.problems))


def in_order(findings: Iterable[DeckFinding]) -> tuple[DeckFinding, ...]:
    """The findings about the whole deck first, then the others by row."""
    return tuple(sorted(findings, key=lambda found: found.row or 0))
