"""Finding where a match's current turn began."""

from __future__ import annotations

import json
from functools import cache
from hashlib import blake2b
from typing import Any

import cattrs
from attrs import field, frozen
from attrs.validators import ge

from ..engine.position import Position, position_of
from ..match.history import Link
from ..match.match import Opening
from ..model.naming import quoted
from ..model.state import MemoryEntry, State
from ..parsing.converter import strict_converter
from ..parsing.strict_json import canonical


def checkpoint_of(last: Link) -> SavedCheckpoint | None:
    """The start of the current turn, or the end of the game; `None` in the match's first turn."""
    if last.state.is_over:
        return _saved(last, last.state)
    for link in last.backwards():
        if link.turn_start is not None:
            return _saved(link, link.turn_start)
    return None


def _saved(link: Link, state: State) -> SavedCheckpoint:
    return SavedCheckpoint(link.move_count, LuckUsed(*link.luck_used), position_of(state))


FORMAT = 1
# Raise it with any correction that makes the same moves play differently.
RULES_REVISION = 1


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
class LuckUsed:
    dice: int
    pile: int
    plugins: int


@frozen
class SavedCheckpoint:
    """The start of a turn, which the first so many `moves` lead to."""

    moves: int
    luck_used: LuckUsed
    position: Position


@frozen
class Checksums:
    """Against accidents and edits, not forgery. They leave out the versions.

    The moves have their own, since a checkpoint is of use without them.
    """

    game: str
    moves: str


@frozen
class Save:
    """A match began either at an `opening`, or at the checkpoint that it `resumed_from`."""

    format: int
    rules_revision: int = field(validator=ge(1))
    plugins: tuple[SavedPlugin, ...]
    house_rules: tuple[SavedRule, ...]
    seed: str | None
    meta: Any
    opening: Opening | None
    resumed_from: SavedCheckpoint | None
    checkpoint: SavedCheckpoint | None
    moves: tuple[str, ...]
    deck: dict[str, Any]
    checksums: Checksums


def checksums_of(data: dict[str, Any]) -> Checksums:
    game = ("deck", "house_rules", "seed", "meta", "opening", "resumed_from", "checkpoint")
    return Checksums(_checksum([data[key] for key in game]), _checksum(data["moves"]))


def _checksum(data: object) -> str:
    return blake2b(canonical(json.dumps(data)).encode(), digest_size=8).hexdigest()


@cache
def converter() -> cattrs.Converter:
    made = strict_converter()
    made.register_unstructure_hook(MemoryEntry, lambda note: [note.name, note.value])
    made.register_structure_hook(MemoryEntry, _structure_note)
    return made


def _structure_note(pair: object, _: type) -> MemoryEntry:
    match pair:
        case [str(name), value]:
            return MemoryEntry(name, _with_tuples(value), for_turn=False)
    raise ValueError(f"expected a name and a value, not {quoted(pair)}")


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
