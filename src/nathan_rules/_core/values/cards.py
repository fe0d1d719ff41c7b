"""Cards, sets of cards, and the places where a card can be."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias, TypeGuard

from attrs import frozen

JOKER: Final = "joker"

CardOrJoker: TypeAlias = int | Literal["joker"]


@frozen
class Hand:
    """A seat's hand, as a place."""

    seat: int


@frozen
class Parries:
    """A racer's face-up jokers, as a place."""

    seat: int


Place: TypeAlias = Literal["pile", "board", "reserve", "spent"] | Hand | Parries


def is_hidden_from(viewer: int | None, place: Place) -> bool:
    """Whether a place is the pile or another seat's hand."""
    return place.seat != viewer if type(place) is Hand else place == "pile"


def mask_of(cards: Iterable[int]) -> int:
    """A set of picture cards as the state holds it: bit n stands for card n."""
    return sum(1 << card for card in set(cards))


def is_in(card: object, mask: int) -> TypeGuard[int]:
    """Whether a mask holds a card. It is `False` for any value that is not a picture card."""
    return type(card) is int and card > 0 and mask >> card & 1 == 1


def cards_in(mask: int) -> tuple[int, ...]:
    """The cards of a mask, ascending."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(cards)
