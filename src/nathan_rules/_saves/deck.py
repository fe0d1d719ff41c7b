"""Reading the deck of a save, in the standard spelling and no other.

The reader of deck files learns new wordings from one release to the next. This one never does, so
that a stored game always comes back with the instructions that it was played with.
"""

from __future__ import annotations

from typing import Any

from attrs import frozen

from .._core.values.deck import Card, Deck
from .._core.values.errors import SaveError
from .._core.values.limits import MAX_CARDS, MAX_INSTRUCTIONS
from .._decks import Instructions, check_place, clean_data_url, read_notation
from .._findings import Problem
from .._parsing.converter import problems_in, structure


class DamageError(SaveError):
    """A part of a save that the rules refuse. If its checksums hold, a plugin has changed."""

    def __init__(self, verdict: str, cause: str) -> None:
        super().__init__(verdict, cause)
        self.cause = cause

    def __str__(self) -> str:
        return ": ".join(self.args)


@frozen(kw_only=True)
class SavedCard:
    number: int
    text: Any = ""
    picture: str = ""
    picture_data: str = ""
    effect: tuple[str, ...] = ()


@frozen(kw_only=True)
class SavedDeck:
    name: str
    languages: tuple[str, ...] = ()
    title: Any = ""
    picture: str = ""
    picture_data: str = ""
    jokers: int
    gifts: tuple[int, ...]
    suggested_rules: tuple[str, ...] = ()
    suggested_race_only: bool = False
    cards: tuple[SavedCard, ...]


def read_saved_deck(data: dict[str, Any], instructions: Instructions) -> Deck:
    """The deck that `deck_to_mapping` wrote."""
    try:
        saved = structure(data, SavedDeck)
    except Exception as error:
        raise SaveError(f"the save's deck is damaged: {problems_in(error)}") from error
    if len(saved.cards) > MAX_CARDS:
        raise SaveError(f"the save's deck has more than {MAX_CARDS} cards")
    title = SavedCard(
        number=0, text=saved.title, picture=saved.picture, picture_data=saved.picture_data
    )
    cards = []
    for card in (title, *saved.cards):
        try:
            cards.append(_card(card, saved, instructions))
        except Problem as problem:
            cause = f"card {card.number}: {problem}"
            raise DamageError("the save's deck is damaged", cause) from None
    return Deck(
        saved.name,
        cards[0],
        tuple(cards[1:]),
        saved.jokers,
        saved.gifts,
        suggested_rules=saved.suggested_rules,
        suggested_race_only=saved.suggested_race_only,
    )


def _card(card: SavedCard, deck: SavedDeck, instructions: Instructions) -> Card:
    if len(card.effect) > MAX_INSTRUCTIONS:
        raise Problem("too_many_saved_instructions", limit=MAX_INSTRUCTIONS)
    effects = tuple([read_notation(notation, instructions) for notation in card.effect])
    for effect in effects:
        check_place(effect, card.number, len(deck.cards))
    picture_data = card.picture_data and clean_data_url(card.picture_data)
    texts = _texts(card.text, deck.languages)
    return Card(card.number, texts, card.picture, picture_data, effects)


def _texts(text: object, languages: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """A card's texts in the deck's order of languages, since a JSON tool may sort the keys."""
    if type(text) is str:
        return (("", text),) if text else ()
    if type(text) is dict and all(type(one) is str for one in text.values()):
        texts = [(language, text[language]) for language in languages or text if language in text]
        if len(texts) == len(text):
            return tuple(texts)
    raise Problem("not_a_saved_text", value=text)
