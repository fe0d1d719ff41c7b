"""Which plugins a match depends on, and at which versions."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from ..engine.ruleset import Rules, instructions_in
from ..model.effects import Named
from ..model.errors import SaveError
from ..model.naming import quoted
from ..registry.lookup import Registry
from ..registry.plugins import Kind
from .format import SavedPlugin


def plugin_classes(rules: Rules) -> Iterator[tuple[Kind, type[Named]]]:
    """The classes of the house rules, and of the deck's instructions that are not built in."""
    for rule in rules.house_rules:
        yield "house rule", type(rule)
    added = (effect for effect in instructions_in(rules.deck) if not effect._is_built_in)
    for kind in dict.fromkeys(map(type, added)):
        yield "instruction", kind


def credits_of(rules: Rules) -> tuple[SavedPlugin, ...]:
    registry = Registry(rules._plugins)
    used: dict[tuple[str, str | None], dict[Kind, list[str]]] = {}
    for kind, offer in plugin_classes(rules):
        empty: dict[Kind, list[str]] = {"house rule": [], "instruction": []}
        used.setdefault(_source(registry, kind, offer), empty)[kind].append(offer.name)
    return tuple(
        SavedPlugin(name, version, tuple(names["house rule"]), tuple(names["instruction"]))
        for (name, version), names in used.items()
    )


def check_present(plugin: SavedPlugin, registry: Registry) -> None:
    """Another installed plugin's rule of the same name does not stand in for a missing one."""
    needs: list[tuple[Kind, str]] = [("house rule", name) for name in plugin.house_rules]
    needs += [("instruction", name) for name in plugin.instructions]
    if not needs:
        raise SaveError(f"the save is damaged: it uses nothing of the plugin {quoted(plugin.name)}")
    for kind, name in needs:
        owner = registry.owner(kind, name)
        if owner is None or not (
            owner in registry.given
            or _same_name(plugin.name, owner.name, _package(owner.offers[kind][name]))
        ):
            broken = "".join(f". {error}" for error in registry.broken)
            raise SaveError(
                f"the save needs the {kind} {quoted(name)} of the plugin {quoted(plugin.name)}:"
                f" install it, or pass it in plugins=[...]{broken}"
            )


def _source(registry: Registry, kind: Kind, offer: type[Named]) -> tuple[str, str | None]:
    for plugin in registry.installed:
        if plugin.offers[kind].get(offer.name) is offer:
            return plugin.name, plugin.version
    versions = [p.version for p in registry.given if p.offers[kind].get(offer.name) is offer]
    versions += [
        getattr(holder, "__version__", None) for holder in (offer, sys.modules.get(_package(offer)))
    ]
    return _package(offer), next((found for found in versions if isinstance(found, str)), None)


def _package(offer: type) -> str:
    return offer.__module__.partition(".")[0]


def _same_name(saved: str, *names: str) -> bool:
    return saved.lower().replace("_", "-") in (name.lower().replace("_", "-") for name in names)
