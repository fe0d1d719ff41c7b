"""The sentences of a summary and a report, from `words.toml`, and their numbers."""

from __future__ import annotations

from .._messages import Sentences


class Words(Sentences):
    def __init__(self, language: str) -> None:
        super().__init__("analysis/words.toml", language)
        self._marks = str.maketrans({".": self("decimal-mark"), ",": self("thousands-mark")})

    def number(self, number: float, style: str) -> str:
        """Write a number as `format` would, with this language's marks."""
        return format(number, style).translate(self._marks).replace("%", self("percent-mark"))

    def count(self, count: int) -> int:
        """A whole number that a template writes with its thousands marked."""
        return _Count(count, self.number(count, ","))


class _Count(int):
    text: str

    def __new__(cls, count: int, text: str) -> _Count:
        self = super().__new__(cls, count)
        self.text = text
        return self

    def __str__(self) -> str:
        return self.text
