"""Collecting a deck's problems and warnings, so that its author gets them all at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from attrs import frozen

from .._core.values.errors import DeckError, DeckFinding
from .._core.values.limits import MAX_DECK_BYTES
from .._messages import LANGUAGES
from .words import Words

# Enough for several on each card of the longest deck. A file with more is not a deck at all.
MAX_PROBLEMS = 5_000
MEGABYTE = 1_000_000


class Problem(Exception):
    """One thing to fix or to look at, from code that does not know where in the deck it is.

    `code` is the key of its message, and `values` are the message's fields. `mend` is one more
    field: what to write instead.
    """

    def __init__(self, code: str, /, *, mend: str = "", **values: object) -> None:
        super().__init__(code)
        self.words = Words(code, mend=mend, **values)
        self.mend = mend

    def __str__(self) -> str:
        return self.words.text_in("en")


def too_large() -> Problem:
    return Problem("too_large", limit=MAX_DECK_BYTES // MEGABYTE)


def listed_cards(cards: list[int]) -> Words:
    """`cards 3, 4, 5`, with only the ends of a long list."""
    shown = [*map(str, cards)]
    if len(shown) > 24:
        shown[6:-12] = ["..."]
    return Words("several_cards" if len(cards) > 1 else "one_card", numbers=shown)


@frozen
class Place:
    """Where something was written: a sheet's row, a card, an entry of `cards`, or a key."""

    row: int | None = None
    card: int | None = None
    entry: int | None = None
    key: str = ""

    @property
    def parts(self) -> list[object]:
        if self.key:
            return [self.key]
        numbers = {"row": self.row, "entry": self.entry, "card": self.card}
        return [Words(f"at_{part}", number=n) for part, n in numbers.items() if n is not None]


WHOLE = Place()
TITLE = Place(card=0, key="title")


def finding(problem: Problem, source: str = "", place: Place = WHOLE) -> DeckFinding:
    where = [source] * bool(source) + place.parts
    words = Words("placed", where=where, what=problem.words) if where else problem.words
    texts = tuple((language, words.text_in(language)) for language in LANGUAGES)
    return DeckFinding(
        code=problem.words.key, row=place.row, card=place.card, mend=problem.mend, texts=texts
    )


def deck_error(findings: Iterable[DeckFinding]) -> DeckError:
    findings = tuple(findings)
    error = DeckError(*map(str, findings))
    error.findings = findings
    heading = Words("problems", count=len(findings))
    error._headings = {language: heading.text_in(language) for language in LANGUAGES}
    return error


class Report:
    """The problems and warnings of one deck so far, and how much of the size limit it has left."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.problems: list[DeckFinding] = []
        self.warnings: list[DeckFinding] = []
        self._shifted: set[int] = set()
        self.ignored: list[str | Words] = []  # The extra columns of a sheet.
        self.room = MAX_DECK_BYTES

    def add(self, place: Place, problem: Problem) -> None:
        if place.row in self._shifted:
            return
        self.problems.append(finding(problem, self.source, place))
        if len(self.problems) >= MAX_PROBLEMS:
            raise deck_error((*in_order(self.problems), finding(Problem("more_problems"))))

    def warn(self, place: Place, doubt: Problem) -> None:
        if len(self.warnings) < MAX_PROBLEMS:
            self.warnings.append(finding(doubt, self.source, place))

    @contextmanager
    def at(self, place: Place = WHOLE) -> Iterator[None]:
        """Record a `Problem` raised in the block, and continue after the block."""
        try:
            yield
        except Problem as problem:
            self.add(place, problem)

    @contextmanager
    def at_shifted(self, row: int) -> Iterator[None]:
        """Like `at`, for a row whose cells are in the wrong columns: ignore its later problems."""
        try:
            yield
        except Problem as problem:
            self.add(Place(row), problem)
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


def blank_cards_last(warnings: Iterable[DeckFinding]) -> tuple[DeckFinding, ...]:
    """Keep that warning at the end, where it hides no other from a caller who reads the first."""
    return tuple(sorted(warnings, key=lambda found: found.code == "blank_cards"))
