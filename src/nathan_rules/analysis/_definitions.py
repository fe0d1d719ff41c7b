"""Fingerprints of the user's own code, to detect a worker that holds an older version of it.

Pickle sends a class or a function by its name. A worker that was started before a notebook's cell
was run again knows that name too, and would silently play the old rule.
"""

from __future__ import annotations

import dis
import inspect
import io
import pickle
import sys
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeAlias

import attrs

from .._core.plugins.annotations import annotations_of, union_members

# A digest of each definition, by `(module or class, name)`.
Definitions: TypeAlias = dict[tuple[str, str], str]

_SCALARS = (type(None), bool, int, float, complex, str, bytes, range)
_MUTATORS = {"add", "append", "clear", "extend", "insert", "pop", "remove", "setdefault", "update"}


def definitions_in(value: object, *, initializer: object = None) -> Definitions:
    """The classes and functions that a value needs, and all that their code refers to.

    It leaves out installed packages, and variables that the code itself changes, such as a cache.

    Args:
        initializer: A function that each worker has run, and whose variables are left out too.
    """
    collector = _DefinitionCollector()
    collector.dump(value)
    collector.describe(initializer)
    variables = collector.variables | (collector.containers & collector.near_mutation)
    return {key: text for key, text in collector.found.items() if key[1] not in variables}


class _DefinitionCollector(pickle.Pickler):
    """Describes each class and function that pickle meets."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO())
        self.found: Definitions = {}
        self.variables: set[str] = set()  # The names that some code assigns to.
        self.containers: set[str] = set()  # The names of lists, dicts and sets.
        self.near_mutation: set[str] = set()  # Every name in code that changes some container.
        self._visiting: set[int] = set()  # The ids being described, to stop at a cycle.

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, (type, FunctionType)):
            self._record(value.__module__, value.__qualname__, value)
        return NotImplemented

    def describe(self, value: Any) -> str:
        """A text that is the same in any process that has the same definition."""
        if type(value) in _SCALARS:
            return repr(value)
        if id(value) in self._visiting:
            return "..."
        self._visiting.add(id(value))
        text = f"({', '.join(self._parts(value))})"
        self._visiting.remove(id(value))
        return text

    def _record(self, owner: str, name: str, value: object) -> None:
        key = owner.replace("__mp_main__", "__main__"), name  # A spawned worker renames the script.
        if isinstance(value, (list, dict, set)):
            self.containers.add(name)
        if key in self.found:
            return
        self.found[key] = ""
        # A digest must not depend on what refers to the value.
        outer, self._visiting = self._visiting, set()
        try:
            self.found[key] = sha256(self.describe(value).encode()).hexdigest()
        except Exception:  # A global may be anything. Skip one that cannot be described.
            self.variables.add(name)
        self._visiting = outer

    def _parts(self, value: Any) -> Iterator[str]:
        if isinstance(value, (type, FunctionType)):
            yield value.__qualname__
            if _is_user_module(sys.modules.get(value.__module__)):
                yield from self._class(value) if isinstance(value, type) else self._function(value)
        elif isinstance(value, CodeType):
            yield from (value.co_code.hex(), *value.co_names, self.describe(value.co_consts))
        elif isinstance(value, (set, frozenset)):
            yield from sorted(map(self.describe, value))
        elif isinstance(value, dict):
            yield from sorted(map(self.describe, value.items()))
        elif isinstance(value, (tuple, list)):
            yield from map(self.describe, value)
        elif attrs.has(type(value)):
            compared = (field.name for field in attrs.fields(type(value)) if field.eq)
            yield self.describe([type(value), *(getattr(value, name, None) for name in compared)])
        else:  # For a property, a static method or a cached function, describe the function.
            held = (getattr(value, name, None) for name in ("fget", "__wrapped__"))
            yield from (self.describe(one) for one in held if inspect.isfunction(one))
            if _is_user_module(sys.modules.get(type(value).__module__)):
                yield self.describe(type(value))

    def _class(self, kind: type) -> Iterator[str]:
        yield self.describe(kind.__bases__)
        if attrs.has(kind):
            yield self.describe([(field.name, field.default) for field in attrs.fields(kind)])
        for name, member in list(vars(kind).items()):
            if not name.startswith("__") or name == "__call__":  # attrs writes the others.
                self._record(f"{kind.__module__}.{kind.__qualname__}", name, member)
                if callable(member):
                    yield name

    def _function(self, function: FunctionType) -> Iterator[str]:
        yield self.describe((function.__code__, function.__defaults__, function.__kwdefaults__))
        yield self.describe(getattr(function, "__wrapped__", None))
        if function.__name__.startswith("nathan_"):  # A hook's annotation selects its calls.
            yield self.describe([union_members(kind) for kind in annotations_of(function).values()])
        for code in _with_nested(function.__code__):
            self._follow(code, function.__globals__)

    def _follow(self, code: CodeType, namespace: Mapping[str, Any]) -> None:
        """Record the globals that some code names, and which of them it may change."""
        steps = list(dis.get_instructions(code))
        self.variables |= {s.argval for s in steps if s.opname in ("STORE_GLOBAL", "STORE_ATTR")}
        if _MUTATORS & set(code.co_names) or any(s.opname == "STORE_SUBSCR" for s in steps):
            self.near_mutation |= set(code.co_names)
        modules = filter(_is_user_module, map(namespace.get, code.co_names))
        for names in (namespace, *map(vars, modules)):
            for name in code.co_names:
                if name in names and not name.startswith("__"):
                    self._record(names.get("__name__", ""), name, names[name])


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _is_user_module(module: object) -> bool:
    """Whether this is a script, a notebook or a module of the user's, which may be run again."""
    if not isinstance(module, ModuleType):
        return False
    if module.__name__ in ("__main__", "__mp_main__"):
        return True
    if module.__name__.partition(".")[0] in (*sys.stdlib_module_names, "nathan_rules"):
        return False
    folders = PurePath(getattr(module, "__file__", None) or "").parts
    return "site-packages" not in folders and "dist-packages" not in folders
