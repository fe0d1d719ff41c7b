"""Cards, sets of cards, and the places where a card can be."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress, count
from typing import TYPE_CHECKING, Final, Literal, TypeAlias, TypeGuard

from attrs import frozen

from .naming import quoted
from .tasks import Effect

if TYPE_CHECKING:
    from .state import State
    from .view import View

JOKER: Final = "joker"
"""Stands for a joker wherever a card's number could."""

CardOrJoker: TypeAlias = int | Literal["joker"]
"""A picture card's number, or `JOKER`."""


@frozen
class Hand:
    """A seat's hand, as a place.

    Attributes:
        seat: Whose hand it is.
    """

    seat: int


@frozen
class Parries:
    """A racer's face-up jokers, as a place.

    Attributes:
        seat: Whose parries they are.
    """

    seat: int


@frozen
class Zone:
    """A face-up place on the table, for cards and jokers: `MARKET = Zone("market")`.

    A picture card in one keeps the story incomplete, so its rule must see that it empties.

    Attributes:
        name: Unique among plugins, and kept in saves. The message `zone.NAME` labels it.
    """

    name: str

    def __attrs_post_init__(self) -> None:
        if type(self.name) is not str or not (self.name and self.name.isprintable()):
            raise ValueError(f"a zone's name must be some text, not {quoted(self.name)}")

    def cards(self, state: State | View) -> tuple[CardOrJoker, ...]:
        """What it holds in a state or a view: the picture cards ascending, then the jokers."""
        return next((cards for name, cards in state._zones if name == self.name), ())

    def draw(self, count: int) -> Effect:
        """The effect that turns up cards from the pile into it, or all that remain."""
        return TurnUp(self, count)


@frozen(repr=False)
class TurnUp(Effect):
    """What `Zone.draw` gives. The engine runs it with `turn_up`, in `plugins/cards.py`."""

    is_public = True
    zone: Zone
    count: int

    def __repr__(self) -> str:
        return f"{self.zone!r}.draw({self.count!r})"


Place: TypeAlias = Literal["pile", "board", "reserve", "spent"] | Hand | Parries | Zone
"""Where a card can be. Racers are paid from the `reserve`, and a used parry is `spent`."""
# The name and the cards of each zone that is not empty, in the order of the names.
Zones: TypeAlias = tuple[tuple[str, tuple[CardOrJoker, ...]], ...]


def with_card(zones: Zones, zone: Zone, card: CardOrJoker, count: int) -> Zones:
    """The zones with a card put in one of them, or taken from it if `count` is -1."""
    held = dict(zones)
    cards = list(held.pop(zone.name, ()))
    if count > 0:
        cards.append(card)
    else:
        cards.remove(card)
    if cards:
        held[zone.name] = in_zone_order(cards)
    return tuple(sorted(held.items()))


def in_zone_order(cards: Iterable[CardOrJoker]) -> tuple[CardOrJoker, ...]:
    """The picture cards ascending, and then the jokers."""
    return tuple(sorted(cards, key=lambda card: (card == JOKER, card)))


def listed(mask: int, jokers: int) -> tuple[CardOrJoker, ...]:
    """The picture cards of a mask, ascending, and then so many jokers."""
    cards: list[CardOrJoker] = [*cards_in(mask)]
    return tuple(cards + [JOKER] * jokers)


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
    if not mask:
        return ()
    bits = bin(mask)[:1:-1].encode().replace(b"0", b"\0")  # Lowest first, and false where unset.
    return tuple(compress(count(), bits))
