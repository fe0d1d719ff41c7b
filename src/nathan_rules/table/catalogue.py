"""The reply to `catalogue`: what a frontend can offer for a new game."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

import attrs

from ..model.errors import NathanError, SetupError
from ..registry.factory import make_rules, review
from ..registry.lookup import Registry
from ..registry.options import house_rule_from, options_of
from ..registry.plugins import Kind, help_of
from ..render import Narrator
from .rpc import Json


def offers(registry: Registry, language: str) -> Json:
    """One faulty plugin hides nothing but what it offers."""
    problems = [str(error) for error in registry.broken]

    def listed(kind: Kind, describe: Callable[[Registry, str, str], Json]) -> list[Json]:
        found = []
        for name in registry.names(kind):
            try:
                found.append({"name": name, **describe(registry, name, language)})
            except NathanError as error:
                problems.append(f"the {kind} {name!r}: {error}")
        return found

    return {
        "decks": listed("deck", _deck),
        "house_rules": listed("house rule", _house_rule),
        "bots": listed("bot", lambda _, name, __: {"help": help_of(registry.find("bot", name))}),
        "problems": problems,
    }


def _deck(registry: Registry, name: str, language: str) -> Json:
    deck = review(registry.find("deck", name), registry, quick=True).deck
    title = deck.card(0)
    return {"title": title.text_in(language), "picture": title.picture, "last": deck.last}


def _house_rule(registry: Registry, name: str, language: str) -> Json:
    kind = registry.find("house rule", name)
    try:
        rule = house_rule_from(name, registry)
    except SetupError:  # It needs an option.
        return {"help": help_of(kind), "options": [{"name": f.name} for f in attrs.fields(kind)]}
    with suppress(SetupError):  # Its faults show only in use. It may want another deck or rule.
        make_rules("plain", [rule], plugins=registry.sources)
    heard = (registry.owner("house rule", name), *registry.sources)
    rules = attrs.evolve(make_rules("plain"), plugins=heard)
    return {
        "help": Narrator(rules, language=language).rule(rule),
        "options": [{"name": key, "default": value} for key, value in options_of(rule).items()],
    }
