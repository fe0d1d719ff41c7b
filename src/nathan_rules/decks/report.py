"""Gathering what is wrong with a deck, so that its author hears of everything at once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..model.errors import DeckError
from ..model.limits import MAX_DECK_BYTES

# Several on every card of the longest deck. More, and the file is not a deck at all.
MAX_PROBLEMS = 5_000
TOO_LARGE = f"a deck may hold {MAX_DECK_BYTES // 1_000_000} MB at most, pictures included"


class Problem(Exception):
    """One thing to fix, raised by code that does not know where in the deck it is."""


class Report:
    """The problems of one deck so far, and how much of the size limit it has left."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.problems: list[tuple[int, str]] = []  # Each with its row, or 0.
        self._shifted: set[int] = set()
        self.ignored: list[str] = []  # The extra columns of a sheet.
        self.room = MAX_DECK_BYTES

    def add(self, place: str, problem: object) -> None:
        if (row := _row_of(place)) in self._shifted:
            return
        where = ", ".join(filter(None, (self.source, place)))
        self.problems.append((row, f"{where}: {problem}" if where else str(problem)))
        if len(self.problems) >= MAX_PROBLEMS:
            raise DeckError(*self.error().problems, "there may be more: fix these first")

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """MemoryEntry a problem raised inside, and go on after the block."""
        try:
            yield
        except Problem as problem:
            self.add(place, problem)

    @contextmanager
    def at_shifted(self, row: int) -> Iterator[None]:
        """Like `at`, but the problem is the row's last: its cells are in the wrong columns."""
        try:
            yield
        except Problem as problem:
            self.add(f"row {row}", problem)
            self._shifted.add(row)

    def spend(self, size: int) -> None:
        """Count content as it is read: a small file can use one large text or image many times."""
        self.room -= size
        if self.room < 0:
            self.add("", TOO_LARGE)
            raise self.error()

    def error(self) -> DeckError:
        """The problems of the whole deck come first, then those of each row in turn."""
        return DeckError(*(text for _, text in sorted(self.problems, key=lambda found: found[0])))


def _row_of(place: str) -> int:
    return int(row[1]) if (row := re.match(r"row (\d+)", place)) else 0
