"""The records of save format 1. A released format never changes, so nothing here may.

They are not the library's own classes, so that a field added to one of those changes no file.
"""

from __future__ import annotations

import json
from hashlib import blake2b
from typing import Any

from attrs import field, frozen
from attrs.validators import ge

from .._parsing.strict_json import canonical


@frozen
class SavedRule:
    name: str
    options: dict[str, Any]


@frozen
class SavedPlugin:
    """Where some of the match's house rules and instructions came from."""

    name: str
    version: str | None
    house_rules: tuple[str, ...]
    instructions: tuple[str, ...]


@frozen
class SavedOpening:
    players: int
    first: int
    race_only: bool


@frozen
class LuckUsed:
    dice: int
    pile: int
    plugins: int


@frozen(kw_only=True)
class SavedPlayer:
    cards: tuple[int, ...] = ()
    jokers: int = 0
    racing: bool = False
    position: int = 0
    parries: int = 0
    owed: int = 0
    skips: int = 0


@frozen(kw_only=True)
class SavedPosition:
    turn: int
    players: tuple[SavedPlayer, ...]
    pile: tuple[int, ...] = ()
    pile_jokers: int = 0
    laid: int = 0
    covered: tuple[int, ...] = ()
    reserve: int = 0
    spent: int = 0
    owed_order: tuple[int, ...] = ()
    story_winner: int | None = None
    memory: tuple[tuple[str, Any], ...] = ()
    is_over: bool = False
    winner: int | None = None


@frozen
class SavedCheckpoint:
    """The start of a turn, which the first so many `moves` lead to."""

    moves: int
    luck_used: LuckUsed
    position: SavedPosition


@frozen
class Checksums:
    """Against accidents and edits, not forgery. They leave out the versions.

    The moves have their own, since a checkpoint is of use without them.
    """

    game: str
    moves: str


@frozen(kw_only=True)
class Save:
    """A match began either at an `opening`, or at the checkpoint that it `resumed_from`."""

    format: int
    rules_revision: int = field(validator=ge(1))
    plugins: tuple[SavedPlugin, ...]
    house_rules: tuple[SavedRule, ...]
    seed: str | None
    meta: Any
    opening: SavedOpening | None
    resumed_from: SavedCheckpoint | None
    checkpoint: SavedCheckpoint | None
    moves: tuple[str, ...]
    deck: dict[str, Any]
    checksums: Checksums


def checksums_of(data: dict[str, Any]) -> Checksums:
    game = ("deck", "house_rules", "seed", "meta", "opening", "resumed_from", "checkpoint")
    return Checksums(checksum([data[key] for key in game]), checksum(data["moves"]))


def checksum(data: object) -> str:
    return digest(canonical(json.dumps(data)))


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
