"""The sentences of a summary and a report, from `words.toml`, and their numbers."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files

from ..builtin import LANGUAGES
from ..model.naming import language_tag
from ..render.templates import Template


class Words:
    """Call it with a key and its values. It speaks the language asked for, or else English."""

    def __init__(self, language: str) -> None:
        base = language_tag(language).partition("-")[0]
        self.language = base if base in LANGUAGES else "en"
        self._templates = _templates(self.language)
        self._marks = str.maketrans({".": self("decimal-mark"), ",": self("thousands-mark")})

    def __call__(self, key: str, /, **values: object) -> str:
        return self._templates[key].fill(values, {})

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


@cache
def _templates(language: str) -> dict[str, Template]:
    messages = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))
    return {key: Template.read(language, texts[language]) for key, texts in messages.items()}
