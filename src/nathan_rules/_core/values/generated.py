"""Functions that are generated for a frozen attrs class, to copy or make one in less time.

A frozen class's own `__init__` pays a call for each field. These set the slots of a mutable
subclass, which has no slot of its own, and so can become the frozen class in place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar, cast

from attrs import fields

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


def copier(kind: type, mutable: type[T]) -> Callable[[Any], T]:
    """A function that copies each field into the mutable subclass: thrice as fast as a loop."""
    lines = [f"made.{field.name} = source.{field.name}" for field in fields(kind)]
    return _function("source", lines, mutable)


def quick_constructor(kind: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """A function that stands for the class. It needs every field, and converts and checks none."""
    frozen = cast("type[Any]", kind)
    methods = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    mutable = type(f"Mutable{frozen.__name__}", (frozen,), {"__slots__": (), **methods})
    lines = [f"made.{field.name} = {field.alias}" for field in fields(frozen)]
    arguments = ", ".join(field.alias for field in fields(frozen))
    return _function(arguments, [*lines, "made.__class__ = Frozen"], mutable)


def _function(arguments: str, lines: Iterable[str], mutable: type) -> Callable[..., Any]:
    body = "".join(f"    {line}\n" for line in ("made = Mutable()", *lines, "return made"))
    namespace: dict[str, Any] = {"Mutable": mutable, "Frozen": mutable.__base__}
    exec(compile(f"def make({arguments}):\n{body}", f"<{mutable.__name__}>", "exec"), namespace)
    return namespace["make"]  # type: ignore[no-any-return]
