"""Strict conversion of data to classes. By default, cattrs would take `True` or `"3"` as a number.

cattrs is slow to import, so modules that `import nathan_rules` loads import this one on first use.
"""

from __future__ import annotations

import typing
from collections.abc import Callable
from functools import cache
from itertools import cycle
from typing import Any, TypeVar

import attrs
import cattrs
from cattrs.errors import IterableValidationNote
from cattrs.v import format_exception

from .._core.plugins.annotations import annotations_of, evaluate, union_members
from .._core.values.naming import quoted, suggestion

T = TypeVar("T")

_SCALARS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    float: "a number",
    type(None): "null",
}


def strict_converter() -> cattrs.Converter:
    """A converter that coerces no scalar or container, and refuses unknown keys."""
    converter = cattrs.Converter(forbid_extra_keys=True)
    for scalar in _SCALARS:  # cattrs' own hooks for these classes would override a predicate.
        converter.register_structure_hook(scalar, _structure_scalar)
    converter.register_structure_hook_func(_is_scalar, _structure_scalar)
    converter.register_structure_hook_func(lambda kind: kind == dict[str, Any], _structure_object)
    converter.register_structure_hook_factory(attrs.has, _class_factory)
    converter.register_structure_hook_factory(_is_sequence, _sequence_factory)
    return converter


_shared_converter = cache(strict_converter)  # Making one, and its hook for a class, is slow.


def structure(data: object, kind: type[T]) -> T:
    """Strictly convert data to one of our own classes."""
    return _shared_converter().structure(data, kind)


def resolve_fields(kind: object, seen: tuple[type, ...] = ()) -> None:
    """Evaluate the types of a plugin's fields, in place, as `attrs.resolve_types` does.

    Left to cattrs, every annotation of the class would be evaluated, a `ClassVar`'s too.
    """
    for argument in typing.get_args(kind):
        resolve_fields(argument, seen)
    if not (isinstance(kind, type) and attrs.has(kind)) or kind in seen:
        return
    for field in attrs.fields(kind):
        hint = field.type
        if owner := next((k for k in kind.__mro__ if field.name in annotations_of(k)), None):
            try:
                hint = evaluate(hint, owner, extras=True)
            except NameError:
                if field.init:
                    raise
                hint = Any  # The field is computed, so its type is never needed.
            object.__setattr__(field, "type", hint)
        resolve_fields(hint, (*seen, kind))


def problems_in(error: Exception) -> str:
    """The first ten problems of a failed conversion, each with its path, as one line."""
    found = cattrs.transform_error(error, format_exception=_describe)
    return "; ".join(problem.removesuffix(" @ $").replace("@ $.", "at ") for problem in found[:10])


def _is_scalar(kind: Any) -> bool:
    return all(
        one in _SCALARS or typing.get_origin(one) is typing.Literal for one in union_members(kind)
    )


def _structure_scalar(value: Any, kind: Any) -> Any:
    wanted = []
    for one in union_members(kind):
        if one in _SCALARS:
            if type(value) is one or (one is float and type(value) is int):
                return value
            wanted.append(_SCALARS[one])
        for literal in typing.get_args(one):
            if type(value) is type(literal) and value == literal:
                return value
            wanted.append(repr(literal))
    raise ValueError(f"expected {' or '.join(wanted)}, not {quoted(value)}")


def _structure_object(value: Any, _: Any) -> Any:
    if type(value) is not dict:
        raise ValueError(f"expected an object, not {quoted(value)}")
    return value


def _class_factory(kind: Any, converter: cattrs.Converter) -> Callable[[Any, Any], Any]:
    structure = converter.gen_structure_attrs_fromdict(kind)
    return lambda value, _: structure(_structure_object(value, kind), kind)


def _is_sequence(kind: Any) -> bool:
    return typing.get_origin(kind) is tuple


def _sequence_factory(kind: Any, converter: cattrs.Converter) -> Callable[[Any, Any], Any]:
    kinds = typing.get_args(kind)
    hooks = [(one, converter.get_structure_hook(one)) for one in kinds if one is not ...]

    def structure(value: Any, _: Any) -> tuple[Any, ...]:
        if type(value) not in (list, tuple):
            raise ValueError(f"expected a list, not {quoted(value)}")
        if ... not in kinds and len(value) != len(kinds):
            raise ValueError(f"expected a list of {len(kinds)}, not {quoted(value)}")
        items = []
        try:
            for item, (item_kind, structure_item) in zip(value, cycle(hooks)):
                items.append(structure_item(item, item_kind))
        except Exception as error:  # Stop at the first bad item: cattrs would collect millions.
            error.add_note(IterableValidationNote("a list's item", len(items), item_kind))
            raise cattrs.IterableValidationError("a list", [error], kind) from None
        return tuple(items)

    return structure


def _describe(error: BaseException, kind: type | None) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        known = [field.name for field in error.cl.__attrs_attrs__]  # type: ignore[attr-defined]
        key = min(map(str, error.extra_fields))
        return f"unknown key {quoted(key)}: {suggestion(key, known)}"
    return str(error) if isinstance(error, ValueError) else format_exception(error, kind)
