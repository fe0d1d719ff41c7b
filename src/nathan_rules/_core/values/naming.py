"""Names: made from classes, suggested for typos, and quoted in messages."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Iterable

NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 80


def kebab(class_name: str) -> str:
    """Turn `OthersBack` into `others-back`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", class_name.strip("_")).lower()


def language_tag(language: str) -> str:
    """`fr_CA` as `fr-ca`, as decks write it."""
    return language.lower().replace("_", "-")


def base_language(language: str) -> str:
    """`fr` for `fr_CA`."""
    return language_tag(language).partition("-")[0]


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    import difflib  # Slow to import, and only errors need it.

    return next(iter(difflib.get_close_matches(name[:100].lower(), list(known), n=1)), None)


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of an error message: the nearest known name, or else all of them."""
    names = sorted(known)
    if close := nearest(name, names):
        return f"did you mean {close!r}?"
    return f"choose from {', '.join(names)}" if names else "there are none to choose from"


def quoted(value: object) -> str:
    """A `repr` that is safe in a message: short, and with no control character."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
