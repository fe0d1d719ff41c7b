"""What we tell a deck's author, kept as a key and its values until a language is chosen."""

from __future__ import annotations

from functools import cache
from string import Formatter
from typing import Any

from .._core.values.naming import language_tag, quoted

LANGUAGES = ("en", "fr")


class Words:
    """A message of `messages.toml`. A value may be other `Words`, a `Term` or a list of them."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def text_in(self, language: str) -> str:
        """The message in that language or a variety of it, or else in English."""
        spoken = _spoken(language)
        return _Filler(spoken).format(_messages()[self.key][spoken], **self.values)


class Term(str):
    """An English word or two inside a message, translated if `messages.toml` lists it."""

    __slots__ = ()

    def text_in(self, language: str) -> str:
        return str(_messages()["terms"].get(_spoken(language), {}).get(self, self))


class _Filler(Formatter):
    """`{x:q}` quotes a value, and `{x:and}` joins a list with "and" where `{x}` uses commas."""

    def __init__(self, language: str) -> None:
        self.language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "q":
            is_french = self.language == "fr" and isinstance(value, str)
            return f"« {_unescaped(value)} »" if is_french else quoted(value)
        if isinstance(value, float):
            return f"{value:g}".replace(".", "," if self.language == "fr" else ".")
        if isinstance(value, list):
            joint = f" {Term('and').text_in(self.language)} " if format_spec == "and" else ", "
            return joint.join(self.format_field(one, "") for one in value)
        if isinstance(value, Words | Term):
            return value.text_in(self.language)
        return format(value, format_spec) if format_spec == "," else str(value)


def _spoken(language: str) -> str:
    base = language_tag(language).partition("-")[0]
    return base if base in LANGUAGES else "en"


def _unescaped(text: str) -> str:
    """A short text with no control character, and with its apostrophes and spaces as typed."""
    short = text if len(text) <= 80 else f"{text[:38]}…{text[-40:]}"
    return "".join(letter if letter.isprintable() else " " for letter in short)


@cache
def _messages() -> dict[str, Any]:
    import tomllib
    from importlib.resources import files

    return tomllib.loads((files(__package__) / "messages.toml").read_text(encoding="utf-8"))
