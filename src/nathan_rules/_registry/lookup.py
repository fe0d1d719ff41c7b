"""The registry: who offers each name. There is no global one, and it changes no game.

A name is sought among the built-ins and the plugins passed in, and only then among those
installed. So nothing that is installed can shadow a built-in, or is even imported for one.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from .._core.plugins.hookspecs import PROJECT
from .._core.values.errors import PluginError, SetupError
from .._core.values.naming import nearest, quoted, suggestion
from .._core.values.tasks import Instruction
from . import builtin
from .plugins import Kind, Plugin, inspect_plugin

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


class Registry:
    """The plugins of one call. A new one is made each time, so it sees what is installed now."""

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        if isinstance(plugins, (str, ModuleType, type)) or not isinstance(plugins, Iterable):
            raise SetupError(f"plugins must be a list, not {quoted(plugins)}")
        self.sources = tuple(plugins)
        distinct = {id(source): source for source in self.sources}.values()
        self.given = (built_in(), *map(inspect_plugin, distinct))
        self.chosen: dict[tuple[Kind, str], Plugin] = {}

    @cached_property
    def _discovered(self) -> tuple[list[Plugin], list[PluginError]]:
        return discover()

    @property
    def installed(self) -> list[Plugin]:
        return self._discovered[0]

    @property
    def broken(self) -> list[PluginError]:
        return self._discovered[1]

    def plugins(self) -> Iterator[Plugin]:
        """Ours and those passed in. The installed ones follow, and are looked for only then."""
        yield from self.given
        yield from self.installed

    def distribution(self, name: str) -> list[Plugin]:
        """The plugins of one installed distribution. No other is imported."""
        return _loaded(one for one in _installed() if one.name == name)[0]

    def choose(self, kind: Kind, name: str, owner: Plugin) -> None:
        """From now on, take a name from this plugin, whoever else offers it."""
        self.chosen[kind, name] = owner

    def owner(self, kind: Kind, name: str) -> Plugin | None:
        """The plugin that offers a name, if one does."""
        if chosen := self.chosen.get((kind, name)):
            return chosen
        owners = [plugin for plugin in self.given if name in plugin.offers[kind]]
        owners = owners or [plugin for plugin in self.installed if name in plugin.offers[kind]]
        for other in owners[1:]:
            if other.offers[kind][name] != owners[0].offers[kind][name]:
                raise PluginError(
                    f"plugins {owners[0].name!r} and {other.name!r} both offer the {kind} {name!r}"
                )
        return owners[0] if owners else None

    def find(self, kind: Kind, name: str) -> Any:
        """What is offered under a name."""
        return self.find_owner(kind, name).offers[kind][name]

    def find_owner(self, kind: Kind, name: str) -> Plugin:
        """As `owner`, but an unknown name is an error that says what to try."""
        if owner := self.owner(kind, name):
            return owner
        names = self.names(kind)
        unknown = f"there is no {kind} named {quoted(name)}"
        failures = "".join(f". It may belong to a broken plugin: {error}" for error in self.broken)
        if failures and not nearest(name, names):
            raise PluginError(unknown + failures) from self.broken[0].__cause__ or self.broken[0]
        advice = suggestion(name, names) if names else "no installed plugin offers any"
        if others := [other for other in get_args(Kind) if name in self.names(other)]:
            advice = (
                f"that is the name of {'an' if others[0] == 'instruction' else 'a'} {others[0]}"
            )
        raise SetupError(f"{unknown}: {advice}{failures}")

    def names(self, kind: Kind) -> list[str]:
        return sorted({name for plugin in self.plugins() for name in plugin.offers[kind]})


class Instructions(Mapping[str, type[Instruction]]):
    """A registry's instructions, as the deck readers take them.

    Attributes:
        has_missed: Whether a name was looked up that no plugin offers.
    """

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self.has_missed = False

    def __getitem__(self, name: str) -> type[Instruction]:
        owner = self._registry.owner("instruction", name)
        if owner is None:
            self.has_missed = True
            raise KeyError(name)
        kind: type[Instruction] = owner.offers["instruction"][name]
        return kind

    def __iter__(self) -> Iterator[str]:
        return iter(self._registry.names("instruction"))

    def __len__(self) -> int:
        return len(self._registry.names("instruction"))


class _Installed(NamedTuple):
    """An entry point, with the name and the version of its distribution."""

    name: str
    version: str | None
    point: EntryPoint


def discover(packages: Container[str] | None = None) -> tuple[list[Plugin], list[PluginError]]:
    """The installed plugins, or only those of some packages, and the errors of the broken."""
    # Not pluggy's loader, which skips a second entry point of a name and stops at a broken one.
    return _loaded(
        one
        for one in _installed()
        if packages is None or one.point.module.partition(".")[0] in packages
    )


def _loaded(installed: Iterable[_Installed]) -> tuple[list[Plugin], list[PluginError]]:
    plugins, broken = [], []
    for name, version, point in installed:
        try:
            plugins.append(inspect_plugin(point.load(), name, version))
        except PluginError as error:
            broken.append(error)
        except (Exception, SystemExit) as error:
            message = f"plugin {name!r} failed to import {point.value}: {error!r}"
            broken.append(PluginError(message))
            broken[-1].__cause__ = error
    return plugins, broken


def _installed() -> list[_Installed]:
    """Our entry points. They are sought again only once a folder of the path has changed."""
    points = _search(tuple(map(_stamp, sys.path)))
    found = [_described(one, one.dist and one.dist.read_text("METADATA")) for one in points]
    return sorted(found, key=lambda one: (one.name, one.point.name))


@lru_cache(maxsize=1)
def _search(stamps: object) -> list[EntryPoint]:
    from importlib.metadata import entry_points  # Slow to import.

    return list(entry_points(group=PROJECT))


def _stamp(folder: str) -> tuple[str, int]:
    """A folder, and when something was last put in it or taken out."""
    try:
        return folder or os.getcwd(), os.stat(folder or ".").st_mtime_ns  # noqa: PTH109, PTH116
    except OSError:
        return folder, 0


@lru_cache(maxsize=256)  # Parsing the metadata takes many times as long as reading it.
def _described(point: EntryPoint, metadata_text: object) -> _Installed:
    """An interrupted installation may have left no metadata: then it goes by its own name."""
    with suppress(FileNotFoundError):  # Python 3.15 raises it, where others give empty metadata.
        metadata = point.dist and point.dist.metadata
        if metadata and "Name" in metadata:
            return _Installed(metadata["Name"], metadata["Version"], point)
    return _Installed(point.name, None, point)


@cache
def built_in() -> Plugin:
    return inspect_plugin(builtin, "nathan-rules")
