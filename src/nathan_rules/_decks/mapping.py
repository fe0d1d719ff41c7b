"""A deck as JSON data. Saves store it for ever, and `deck.schema.json` describes it."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from .._core.values.deck import Card, Deck
from .._core.values.errors import DeckError


def deck_to_mapping(deck: Deck) -> dict[str, Any]:
    """The whole deck, images included, as data that reads back equal whatever its keys' order."""
    languages = language_order((*deck.cards, deck.card(0)))
    return {
        "name": deck.name,
        **({"languages": languages} if len(languages) > 1 else {}),
        **_face(deck.card(0), "title"),
        "jokers": deck.jokers,
        "gifts": list(deck.gifts),
        **({"suggested_rules": list(deck.suggested_rules)} if deck.suggested_rules else {}),
        **({"suggested_race_only": True} if deck.suggested_race_only else {}),
        "cards": [{"number": card.number, **_face(card, "text")} for card in deck.cards],
    }


def language_order(cards: Iterable[Card]) -> list[str]:
    """An order of languages that every card agrees with, even if some cards lack the first."""
    order = TopologicalSorter[str]()
    for card in cards:
        for language, _ in card.texts:
            order.add(language)
        for (earlier, _), (later, _) in pairwise(card.texts):
            order.add(later, earlier)
    try:
        return list(order.static_order())
    except CycleError:
        raise DeckError("every card must give its languages in the same order") from None


def _face(card: Card, text_key: str) -> dict[str, Any]:
    """What is printed on a card, without the empty fields."""
    texts = dict(card.texts)
    face = {
        text_key: texts[""] if list(texts) == [""] else texts,
        "picture": card.picture,
        "picture_data": card.picture_data,
        "effect": [str(effect) for effect in card.effects],
    }
    return {key: value for key, value in face.items() if value}
