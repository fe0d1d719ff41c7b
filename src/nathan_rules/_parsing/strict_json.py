"""Strict JSON: reading untrusted text, serialising a match's `meta`, and comparing texts."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any

from .._core.values.errors import SetupError
from .._core.values.limits import MAX_JSON_DEPTH
from .._core.values.naming import quoted


class TooDeepError(ValueError):
    """The text is nested past our limit, though it may be valid JSON."""


def freeze_meta(meta: object) -> str:
    """The host's `meta` as JSON text, which keeps a match immutable."""
    try:
        return json.dumps(_as_json(meta, depth=2))  # A save holds it one level down.
    except ValueError as error:
        raise SetupError(f"meta must be JSON data: {error}") from error


def _as_json(value: object, depth: int) -> object:
    """The value as dicts and lists. Refuses what `json` would change, such as a numeric key."""
    if isinstance(value, (Mapping, list, tuple)) and depth > MAX_JSON_DEPTH:
        raise ValueError(f"it is nested more than {MAX_JSON_DEPTH - 1} deep")
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise ValueError(f"the key {quoted(key)} is not a str")
        return {key: _as_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_as_json(item, depth + 1) for item in value]
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    if not (is_number or value is None or isinstance(value, str)):
        raise ValueError(f"JSON cannot hold {quoted(value)}")
    return value


def read_json(text: str | bytes) -> Any:
    """Like `json.loads`, but a duplicate key, a `NaN` or deep nesting is a `ValueError` too."""
    too_deep = TooDeepError(f"it is nested more than {MAX_JSON_DEPTH} deep")
    try:
        data = json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text,
            object_pairs_hook=_object,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except RecursionError:
        raise too_deep from None
    level = [data]
    for _ in range(MAX_JSON_DEPTH + 1):
        containers = [value for value in level if type(value) in (dict, list)]
        if not containers:
            return data
        level = [item for c in containers for item in (c.values() if type(c) is dict else c)]
    raise too_deep


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {quoted(key)} appears twice")
        found[key] = value
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{quoted(text)} is not a finite number")
    return number


def with_tuples(value: Any) -> Any:
    """JSON data with a tuple for each list, however deep in other lists."""
    return tuple(map(with_tuples, value)) if isinstance(value, list) else value


def canonical(text: str) -> str:
    """JSON in a normal form, for comparing: spacing, key order and 1.0 versus 1 are ignored."""
    return json.dumps(json.loads(text, parse_float=_whole_if_possible), sort_keys=True)


def _whole_if_possible(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number
