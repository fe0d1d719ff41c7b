"""What the summary and the report share: their sentences, and the series that they describe."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from copy import copy
from itertools import accumulate

from .._messages import Sentences
from ._odds import Analysis
from ._simulation import Simulation


class ReportSentences(Sentences):
    """The sentences of `words.toml`, and numbers as their language writes them."""

    def __init__(self, language: str) -> None:
        super().__init__("analysis/words.toml", language)
        self._marks = str.maketrans({".": self("decimal-mark"), ",": self("thousands-mark")})

    def about(self, result: Simulation | Analysis) -> ReportSentences:
        """These words, but from a position each `KEY-from-here` takes the place of its `KEY`."""
        if result.start is None:
            return self
        words = copy(self)
        words.templates = {
            key: self.templates.get(f"{key}-from-here", usual)
            for key, usual in self.templates.items()
        }
        return words

    def number(self, number: float, style: str) -> str:
        """Write a number as `format` would, with this language's marks."""
        return format(number, style).translate(self._marks).replace("%", self("percent-mark"))

    def count(self, count: int) -> int:
        """A whole number that a template writes with its thousands marked."""
        return _Count(count, self.number(count, ","))


class _Count(int):
    """An `int`, so that it can choose a plural, which prints as the given text."""

    text: str

    def __new__(cls, count: int, text: str) -> _Count:
        self = super().__new__(cls, count)
        self.text = text
        return self

    def __str__(self) -> str:
        return self.text


def lengths(result: Simulation | Analysis) -> Sequence[float]:
    """The share of games that end in 0, 1, 2, ... turns."""
    if isinstance(result, Analysis):
        return result.turn_chances
    return [count / result.games for count in result.turn_counts]


def landings(result: Simulation | Analysis) -> Sequence[float]:
    return [float(landing) for landing in result.landings]


def turns_quantile(share: float, chances: Sequence[float]) -> int | None:
    """The turns within which that share of the games ends, if so many do."""
    turns = bisect_left(list(accumulate(chances)), share - 1e-12)
    return turns if turns < len(chances) else None
