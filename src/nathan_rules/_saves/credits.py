"""Which plugins a match depends on, and at which versions."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from .._core.rules import Rules, instructions_in
from .._core.values.errors import SaveError
from .._core.values.naming import quoted
from .._core.values.tasks import Named
from .._registry.lookup import Registry, built_in
from .._registry.plugins import Kind, Plugin
from .records import SavedPlugin


def plugin_classes(rules: Rules) -> Iterator[tuple[Kind, type[Named]]]:
    """The classes of the house rules, and of the deck's instructions that are not built in."""
    for rule in rules.house_rules:
        yield "house rule", type(rule)
    added = (effect for effect in instructions_in(rules.deck) if not effect._is_built_in)
    for kind in dict.fromkeys(map(type, added)):
        yield "instruction", kind


def credits_of(
    classes: Iterable[tuple[Kind, type[Named]]], registry: Registry
) -> tuple[SavedPlugin, ...]:
    used: dict[tuple[str, str | None], dict[Kind, list[str]]] = {}
    for kind, offer in classes:
        empty: dict[Kind, list[str]] = {"house rule": [], "instruction": []}
        used.setdefault(_source(registry, kind, offer), empty)[kind].append(offer.name)
    return tuple(
        SavedPlugin(name, version, tuple(names["house rule"]), tuple(names["instruction"]))
        for (name, version), names in used.items()
    )


def use_saved_plugin(credit: SavedPlugin, registry: Registry) -> None:
    """Have the registry take each of these names from the plugin that the save credits."""
    needs: list[tuple[Kind, str]] = [("house rule", name) for name in credit.house_rules]
    needs += [("instruction", name) for name in credit.instructions]
    if not needs:
        raise SaveError(f"the save is damaged: it uses nothing of the plugin {quoted(credit.name)}")
    likely = (*registry.given, *registry.distribution(credit.name))
    for kind, name in needs:
        if (owner := _credited(credit.name, kind, name, likely, registry)) is None:
            broken = "".join(f". {error}" for error in registry.broken)
            raise SaveError(
                f"the save needs the {kind} {quoted(name)} of the plugin {quoted(credit.name)}:"
                f" install it, or in Python pass it in plugins=[...]{broken}",
                code="needs_plugin",
            )
        registry.choose(kind, name, owner)


def _credited(
    credited: str, kind: Kind, name: str, likely: Iterable[Plugin], registry: Registry
) -> Plugin | None:
    """The plugin of that name, or else one that was passed in, as a script's rule may have moved.

    Another installed plugin's rule of the same name never stands in for a missing one.
    """
    for plugin in chain(likely, registry.plugins()):
        offer = plugin.offers[kind].get(name)
        if offer and (plugin is built_in() or _same_name(credited, plugin.name, _package(offer))):
            return plugin
    return next((plugin for plugin in registry.given if name in plugin.offers[kind]), None)


def _source(registry: Registry, kind: Kind, offer: type[Named]) -> tuple[str, str | None]:
    owner = registry.chosen.get((kind, offer.name))
    is_known = owner is not None and owner not in registry.given  # Then skip the full search.
    for plugin in [owner] if owner and is_known else registry.installed:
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
