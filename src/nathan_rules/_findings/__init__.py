"""What we tell a deck's author: a `Problem` becomes a `DeckFinding`, worded in every language."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from .._core.values.errors import DeckError, DeckFinding
from .._messages import LANGUAGES
from .wording import Message


class Problem(Exception):
    """One thing to fix or to look at, from code that does not know where in the deck it is.

    `code` is the key of its message, and `values` are the message's fields. `mend` is one more
    field: what to write instead.
    """

    def __init__(self, code: str, /, *, mend: str = "", **values: object) -> None:
        super().__init__(code)
        self.words = Message(code, mend=mend, **values)
        self.mend = mend

    def __str__(self) -> str:
        return self.words.text_in("en")


def listed_cards(cards: list[int]) -> Message:
    """`cards 3, 4, 5`, with only the ends of a long list."""
    shown = [*map(str, cards)]
    if len(shown) > 24:
        shown[6:-12] = ["..."]
    return Message("several_cards" if len(cards) > 1 else "one_card", numbers=shown)


@frozen
class Location:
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
        return [Message(f"at_{part}", number=n) for part, n in numbers.items() if n is not None]


WHOLE = Location()


def finding(problem: Problem, source: str = "", location: Location = WHOLE) -> DeckFinding:
    where = [source] * bool(source) + location.parts
    words = Message("placed", where=where, what=problem.words) if where else problem.words
    texts = tuple((language, words.text_in(language)) for language in LANGUAGES)
    return DeckFinding(
        code=problem.words.key, row=location.row, card=location.card, mend=problem.mend, texts=texts
    )


def deck_error(findings: Iterable[DeckFinding]) -> DeckError:
    findings = tuple(findings)
    error = DeckError(*map(str, findings))
    error.findings = findings
    heading = Message("problems", count=len(findings))
    error._headings = {language: heading.text_in(language) for language in LANGUAGES}
    return error


def blank_cards_last(warnings: Iterable[DeckFinding]) -> tuple[DeckFinding, ...]:
    """Keep that warning at the end, where it hides no other from a caller who reads the first."""
    return tuple(sorted(warnings, key=lambda found: found.code == "blank_cards"))
