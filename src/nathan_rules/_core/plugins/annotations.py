"""Evaluating a plugin's annotations one by one, since the others may be for type checkers only."""

from __future__ import annotations

import inspect
import sys
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any

if sys.version_info >= (3, 14):  # It evaluates all of them at once, unless it is told not to.
    from annotationlib import Format, get_annotations

    def parameters_of(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters

    def annotations_of(owner: Any) -> dict[str, Any]:
        return get_annotations(owner, format=Format.FORWARDREF)

else:

    def parameters_of(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(function).parameters

    def annotations_of(owner: Any) -> dict[str, Any]:
        return inspect.get_annotations(owner)


def evaluate(annotation: object, owner: Any, *, extras: bool = False) -> Any:
    """The type that one annotation of a function or a class stands for.

    Args:
        extras: Whether to keep what `Annotated` adds.

    Raises:
        NameError: If it names something that exists only for type checkers.
    """
    holder = types.SimpleNamespace(__annotations__={"hint": annotation})
    if isinstance(owner, type):
        names = {**vars(owner), **getattr(sys.modules.get(owner.__module__), "__dict__", {})}
    else:
        names = getattr(inspect.unwrap(owner), "__globals__", {})
    return typing.get_type_hints(holder, names, include_extras=extras)["hint"]


def union_members(hint: Any) -> tuple[Any, ...]:
    """The members of a union, or else the annotation alone."""
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    return typing.get_args(hint) if is_union else (hint,)
