"""The reply to `catalogue`: what a frontend can offer for a new game, in its language."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from .._catalogue import Listing, Offer
from .._core.values.deck import Deck
from .._core.values.errors import NathanError, SetupError
from .._registry.lookup import Registry
from .._registry.options import house_rule_from, options_of
from ..render import Narrator
from ._rpc import Json


def offers(registry: Registry, language: str) -> Json:
    listing = Listing(registry, language)
    decks, rules, bots = listing.usable("deck"), listing.usable("house rule"), listing.usable("bot")
    return {
        "decks": [
            cover(offer.name, listing.decks[plugin, offer.name], registry, language)
            for plugin, offer in decks
        ],
        "house_rules": [_house_rule(offer, listing.narrator(plugin)) for plugin, offer in rules],
        "bots": [{"name": offer.name, "help": offer.help} for _, offer in bots],
        "problems": list(dict.fromkeys(listing.problems)),
    }


def cover(name: str, deck: Deck, registry: Registry, language: str) -> Json:
    return {
        "name": name,
        "title": deck.card(0).text_in(language),
        "picture": deck.card(0).picture,
        "last": deck.last,
        "suggested_rules": list(_suggested(deck, registry)),
        "suggested_race_only": deck.suggested_race_only,
    }


def _suggested(deck: Deck, registry: Registry) -> Iterator[Json]:
    """A deck's suggestions as `new` takes them, less those that cannot be played here."""
    for source in deck.suggested_rules:
        with suppress(NathanError):
            rule = house_rule_from(source, registry)
            yield {"name": rule.name, "options": options_of(rule)}


def _house_rule(offer: Offer, narrator: Narrator) -> Json:
    options = [
        {"name": option.name} | ({} if option.is_required else {"default": option.default})
        for option in offer.options
    ]
    data: Json = {"name": offer.name, "help": offer.help, "options": options}
    with suppress(SetupError):  # Its plugin need not have these messages.
        data["group"] = narrator.message(f"group.{offer.name}")
    for option in offer.options:
        with suppress(SetupError):
            label = narrator.message(f"option.{offer.name}.{option.name}")
            data.setdefault("labels", {})[option.name] = label
    return data
