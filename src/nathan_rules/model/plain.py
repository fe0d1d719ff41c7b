"""Plain data: what a plugin may keep in a state, since any save can hold it."""

from __future__ import annotations

from typing import TypeAlias

Plain: TypeAlias = "bool | int | str | tuple[Plain, ...] | None"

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
