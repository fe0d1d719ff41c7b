"""The records of save format 2: format 1 with more fields, and a deck that may be only named.

A released format never changes, so nothing here may.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain, islice, product
from typing import Any

from attrs import astuple, fields, frozen

from .._core.rules import instructions_in
from .._core.values.deck import Deck
from . import format1
from .format1 import Checksums, LuckUsed, checksum, digest

_MAX_FINGERPRINTS = 256


@frozen(kw_only=True)
class SavedPosition(format1.SavedPosition):
    private_memory: tuple[tuple[str, int | None, Any], ...] = ()  # Name, seat and value.
    may_join: tuple[int, ...] = ()
    turns_in_a_row: int = 1
    other_winners: tuple[int, ...] = ()
    end_reason: str = ""


@frozen
class SavedCheckpoint:
    """The start of a turn, which the first `moves` moves lead to."""

    moves: int
    luck_used: LuckUsed
    position: SavedPosition


@frozen
class SavedStop:
    winner: int | None
    winners: tuple[int, ...]


@frozen
class DeckReference:
    """What a light save has for a deck."""

    name: str
    fingerprint: str


@frozen(kw_only=True)
class Save(format1.Save):
    resumed_from: SavedCheckpoint | None  # type: ignore[assignment]
    checkpoint: SavedCheckpoint | None  # type: ignore[assignment]
    waived: tuple[int, ...]  # The moves, counted from 1, that were played without ruling R14.
    stopped: SavedStop | None


def checksums_of(data: dict[str, Any], deck_checksum: str) -> Checksums:
    """The deck is represented by its own checksum, which is computed once for a whole game."""
    game = ("house_rules", "seed", "meta", "opening", "resumed_from", "checkpoint", "stopped")
    moves = digest(json.dumps([data["moves"], data["waived"]]))  # They hold no float and no key.
    return Checksums(checksum([deck_checksum, *(data[key] for key in game)]), moves)


def fingerprints(deck: Deck) -> Iterator[str]:
    """Each fingerprint that a light save of this format may have for a deck, the likeliest first.

    It holds each instruction's whole notation. A plugin may since have added fields with defaults,
    so also try without the last fields of each kind, where every card leaves them at the default.
    """
    droppable: dict[type, int] = {}
    for effect in instructions_in(deck):
        count = len(fields(type(effect))) - max(changed_arguments(effect), default=-1) - 1  # type: ignore[arg-type]
        droppable[type(effect)] = min(count, droppable.get(type(effect), count))
    # First as many fields from every kind, since there may be too many other ways to try them all.
    most = list(droppable.values())
    alike = ([min(count, limit) for limit in most] for count in range(max(most, default=0) + 1))
    others = product(*(range(limit + 1) for limit in most))
    for counts in islice(chain(alike, others), _MAX_FINGERPRINTS):
        dropped = dict(zip(droppable, counts, strict=True))
        cards = [
            [_notation(one, dropped[type(one)]) for one in card.effects] for card in deck.cards
        ]
        yield checksum([deck.jokers, sorted(deck.gifts), cards])


def _notation(effect: Any, dropped: int) -> str:
    if not dropped:
        return str(effect)
    kept = astuple(effect)[:-dropped]
    return " ".join((effect.name, *(json.dumps(value, ensure_ascii=False) for value in kept)))


def changed_arguments(effect: Any) -> dict[int, object]:
    """By their place from 0, the arguments of an instruction that are not at their default."""
    changed = {}
    for place, field in enumerate(fields(type(effect))):
        default = field.default
        if hasattr(default, "factory"):
            default = default.factory(effect) if default.takes_self else default.factory()
        if field.init and getattr(effect, field.name) != default:
            changed[place] = getattr(effect, field.name)
    return changed
