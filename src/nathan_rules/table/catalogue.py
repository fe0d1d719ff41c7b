"""The reply to `catalogue`: what a frontend can offer for a new game, in its language."""

from __future__ import annotations

from ..listing import Listing
from ..model.catalogue import Offer
from ..model.deck import Deck
from ..registry.lookup import Registry
from .rpc import Json


def offers(registry: Registry, language: str) -> Json:
    listing = Listing(registry, language)
    decks, rules, bots = listing.usable("deck"), listing.usable("house rule"), listing.usable("bot")
    return {
        "decks": [_deck(offer, listing.decks[plugin, offer.name]) for plugin, offer in decks],
        "house_rules": [_house_rule(offer) for _, offer in rules],
        "bots": [{"name": offer.name, "help": offer.help} for _, offer in bots],
        "problems": list(dict.fromkeys(listing.problems)),
    }


def _deck(offer: Offer, deck: Deck) -> Json:
    picture = deck.card(0).picture
    return {"name": offer.name, "title": offer.help, "picture": picture, "last": deck.last}


def _house_rule(offer: Offer) -> Json:
    options = [
        {"name": option.name} | ({} if option.is_required else {"default": option.default})
        for option in offer.options
    ]
    return {"name": offer.name, "help": offer.help, "options": options}
