"""The save format that `dumps` writes and `schemas/save.schema.json` describes.

These records are not the library's own classes, so a field added to one of those changes no file.
A change here is a new format: raise `FORMAT`, and list its new keys in `older_formats.py`.
"""

from __future__ import annotations

import json
from hashlib import blake2b
from typing import Any, Literal

from attrs import field, fields, frozen
from attrs.validators import ge

from .._core.rulebook.instructions import Say
from .._core.values.deck import Deck
from .._match.history import PlayedBy
from .._parsing.strict_json import canonical

FORMAT = 4
# Raise it with any correction that makes the same moves play differently.
RULES_REVISION = 3
PLAYED_BY: dict[PlayedBy, str] = {"person": "p", "bot": "b", "luck": "-", "unknown": "?"}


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
class SavedBegunTurn:
    """What rules did as a turn began, which must not be done again."""

    prompt: Literal["roll", "lay"]
    dice: tuple[int, ...]
    again: bool
    card_left_hand: Literal["", "unseen", "openly"]
    memory: tuple[tuple[str, bool, int | None, Any], ...]  # Name, whether private, seat and value.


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
    private_memory: tuple[tuple[str, int | None, Any], ...] = ()  # Name, seat and value.
    may_join: tuple[int, ...] = ()
    turns_in_a_row: int = 1
    other_winners: tuple[int, ...] = ()
    end_reason: str = ""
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


@frozen
class SavedStop:
    winner: int | None
    winners: tuple[int, ...]


@frozen
class DeckReference:
    """What a light save has for a deck."""

    name: str
    fingerprint: str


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
    waived: tuple[int, ...]  # The moves, counted from 1, that were played without ruling R14.
    stopped: SavedStop | None
    played_by: str | None  # A letter of `PLAYED_BY` for each move.
    now: str | None  # The `digest_of` the state that was saved, perhaps in the middle of a turn.
    earlier: tuple[str, ...]  # See `earlier.py`.
    deck: dict[str, Any]
    checksums: Checksums


def checksums_of(data: dict[str, Any], deck_checksum: str) -> Checksums:
    """The deck is represented by its own checksum, which is computed once for a whole game.

    A key that the save's format lacks is left out.
    """
    game = ("house_rules", "seed", "meta", "opening", "resumed_from", "checkpoint", "stopped")
    moves = [data[key] for key in ("moves", "waived", "played_by", "now") if key in data]
    parts = [deck_checksum, *(data[key] for key in game), *data.get("earlier", ())]
    # The moves hold no float and no key, so their text is canonical already.
    return Checksums(checksum(parts), digest(json.dumps(moves)))


def checksum(data: object) -> str:
    return digest(canonical(json.dumps(data)))


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def fingerprint(deck: Deck) -> str:
    """A checksum of what affects play: not texts, pictures, a `say`'s words, or default arguments.

    So a light save still opens once a spelling is corrected, or an instruction has gained a field.
    """
    cards = [
        [
            [one.name, *([] if type(one) is Say else changed_arguments(one).items())]
            for one in card.effects
        ]
        for card in deck.cards
    ]
    return checksum([deck.jokers, sorted(deck.gifts), cards])


def changed_arguments(effect: Any) -> dict[int, object]:
    """By their place from 0, the arguments of an instruction that are not at their default."""
    changed = {}
    for place, one in enumerate(fields(type(effect))):
        default = one.default
        if hasattr(default, "factory"):
            default = default.factory(effect) if default.takes_self else default.factory()
        if one.init and getattr(effect, one.name) != default:
            changed[place] = getattr(effect, one.name)
    return changed
