"""What we tell a deck's author, kept as a key and its values until a language is chosen."""

from __future__ import annotations

import re
from functools import lru_cache

from .._core.values.naming import quoted
from .._messages import Sentences, Styles

# A built-in instruction in a list of notations. A quoted text is matched only to be skipped.
_BUILT_IN = re.compile(
    r'"(?:[^"\\]|\\.)*"|(?:^|(?<=, ))'
    r"(?P<name>(?:forward|back|goto|skip)(?= \d)|again(?=,|$)|say(?= ))(?: (?P<number>\d+))?"
)


class Message:
    """A message of `messages.toml`. A value may be a `Message`, a `Term` or a list of them."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def text_in(self, language: str) -> str:
        """The message in that language or its base, or else in English."""
        return _sentences(language)(self.key, **self.values)


class Term(str):
    """An English word or two inside a message, translated if `messages.toml` lists it."""

    __slots__ = ()

    def text_in(self, language: str) -> str:
        say, key = _sentences(language), f"terms.{self}"
        return say(key) if key in say.templates else str(self)


@lru_cache(maxsize=16)  # A deck may have thousands of findings, each in every language.
def _sentences(language: str) -> Sentences:
    """The messages, with the styles that the top of `messages.toml` describes."""

    def plain(value: object) -> str:
        if isinstance(value, float):
            return f"{value:g}".replace(".", say("decimal_mark"))
        if isinstance(value, list):
            return ", ".join(map(plain, value))
        return value.text_in(language) if isinstance(value, Message | Term) else str(value)

    def in_quotes(value: object) -> str:
        return say("quotation", text=value) if isinstance(value, str) else quoted(value)

    def in_words(found: re.Match[str]) -> str:
        name, number = found.groups()
        return say(f"write_{name}", number=int(number or 0)) if name else found[0]

    styles: Styles = {
        "": plain,
        "q": in_quotes,
        "effect": lambda notation: _BUILT_IN.sub(in_words, notation),
        "and": lambda values: f" {Term('and').text_in(language)} ".join(map(plain, values)),
        ",": "{:,}".format,
        "repr": repr,
        "short_repr": quoted,
        "short": _short,
    }
    say = Sentences("_findings/messages.toml", language, styles)
    return say


def _short(text: str) -> str:
    """At most 80 characters, with no control character, and with apostrophes left as typed."""
    short = text if len(text) <= 80 else f"{text[:38]}…{text[-40:]}"
    return "".join(letter if letter.isprintable() else " " for letter in short)
