"""Plain data: what a plugin may keep in a state, since any save can hold it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from .naming import quoted

Plain: TypeAlias = "bool | int | str | tuple[Plain, ...] | None"
"""What a memory or a message's field holds: `None`, `bool`, `int`, `str`, or a tuple of them."""
# Named plain data for a message's fields, as pairs in the order of their names.
Values: TypeAlias = tuple[tuple[str, Plain], ...]

# Leaves room for a save's own nesting, and for integers that JavaScript reads exactly.
_MAX_DEPTH = 20
_MAX_INTEGER = 2**53


def is_plain(value: object, depth: int = 0) -> bool:
    """Whether a value cannot change and comes back the same from JSON."""
    if type(value) is tuple:
        return depth < _MAX_DEPTH and all(is_plain(item, depth + 1) for item in value)
    if type(value) is int:
        return abs(value) < _MAX_INTEGER
    return value is None or type(value) in (bool, str)


def not_plain(what: str, holder: str, value: object) -> ValueError:
    return ValueError(
        f"{what} {quoted(value)}: {holder} holds"
        " only None, bool, str, int below 2**53, and tuples of them"
    )


def as_values(values: Mapping[str, Plain] | Values) -> Values:
    """Freeze a mapping of plain data."""
    if values == ():
        return ()
    if not isinstance(values, (dict, tuple, Mapping)):
        raise TypeError(f"values must be a mapping by name, not {quoted(values)}")
    named = dict(values)
    for name, value in named.items():
        if type(name) is not str:
            raise TypeError(f"the name of a value must be text, not {quoted(name)}")
        if not is_plain(value):
            raise not_plain(f"the value {name!r} cannot be", "a value", value)
    return tuple(sorted(named.items()))
