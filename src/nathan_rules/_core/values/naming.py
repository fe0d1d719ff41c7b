"""Names: made from classes, read from annotations, suggested for typos, quoted in messages."""

from __future__ import annotations

import re
import reprlib
import types
import typing
from collections.abc import Iterable
from typing import Any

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
    import difflib  # Only errors need it.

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


def union_members(hint: Any) -> tuple[Any, ...]:
    """The members of a union, or else the annotation alone."""
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    return typing.get_args(hint) if is_union else (hint,)
