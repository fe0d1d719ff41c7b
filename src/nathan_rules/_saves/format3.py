"""Save format 3, which `dumps` writes and `schemas/save.schema.json` describes.

It is format 2 with more fields in a position, and a coarser fingerprint of a deck. A released
format never changes: a later one gets the next number, and records of its own in a new module.
"""

from __future__ import annotations

from typing import Any, Literal

from attrs import frozen

from .._core.rulebook.instructions import Say
from .._core.values.deck import Deck
from . import format2
from .format1 import LuckUsed, checksum

FORMAT = 3
# Raise it with any correction that makes the same moves play differently. 2 brought ruling R14.
RULES_REVISION = 2


@frozen(kw_only=True)
class SavedBegunTurn:
    """What rules did as a turn began, which must not be done again."""

    prompt: Literal["roll", "lay"]
    dice: tuple[int, ...]
    again: bool
    card_left_hand: Literal["", "unseen", "openly"]
    memory: tuple[tuple[str, bool, int | None, Any], ...]  # Name, whether private, seat and value.


@frozen(kw_only=True)
class SavedPosition(format2.SavedPosition):
    order: tuple[int, ...] | None = None  # `None` if it is clockwise, and nobody is out.
    out: tuple[tuple[int, int], ...] = ()  # Each seat that is out, and its follower.
    zones: tuple[tuple[str, tuple[int | Literal["joker"], ...]], ...] = ()
    seat_memory: tuple[tuple[str, int, Any], ...] = ()  # Name, seat and value.
    begun: SavedBegunTurn | None = None


@frozen
class SavedCheckpoint:
    """The start of a turn, which the first `moves` moves lead to."""

    moves: int
    luck_used: LuckUsed
    position: SavedPosition


@frozen(kw_only=True)
class Save(format2.Save):
    resumed_from: SavedCheckpoint | None  # type: ignore[assignment]
    checkpoint: SavedCheckpoint | None  # type: ignore[assignment]


def fingerprint(deck: Deck) -> str:
    """A checksum of what affects play: not texts, pictures, a `say`'s words, or default arguments.

    So a light save still opens once a spelling is corrected, or an instruction has gained a field.
    """
    cards = [
        [
            [one.name, *([] if type(one) is Say else format2.changed_arguments(one).items())]
            for one in card.effects
        ]
        for card in deck.cards
    ]
    return checksum([deck.jokers, sorted(deck.gifts), cards])
