"""Save format 2, which `dumps` writes and `schemas/save.schema.json` describes.

It is format 1 with more fields, and with a deck that may be only named. A later format gets the
next number, records of its own and an `upgraded` from this one.
"""

from __future__ import annotations

import json
from typing import Any

from attrs import asdict, astuple, frozen

from .._core.position import Position, position_of
from .._core.rules import Rules
from .._core.values.events import TurnBegan
from .._core.values.state import MemoryEntry, Player
from .._match.history import HistoryNode, turn_start
from .._match.match import Resumption
from . import format1
from .format1 import Checksums, LuckUsed, SavedPlayer, checksum, digest

FORMAT = 2
# Raise it with any correction that makes the same moves play differently. 2 brought ruling R14.
RULES_REVISION = 2

# The fields that a saved position and the engine's hold alike.
_ALIKE = (
    *("turn", "pile", "pile_jokers", "laid", "covered", "reserve", "spent", "owed_order"),
    *("story_winner", "is_over", "winner", "other_winners", "end_reason", "may_join"),
    "turns_in_a_row",
)
_OF_A_PLAYER = ("cards", "jokers", "racing", "position", "parries", "owed", "skips")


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


def upgraded(save: format1.Save) -> Save:
    """A format 1 save in these records. Its `format` still says what it was."""

    def checkpoint(old: format1.SavedCheckpoint | None) -> SavedCheckpoint | None:
        if old is None:
            return None
        position = SavedPosition(**asdict(old.position, recurse=False))
        return SavedCheckpoint(old.moves, old.luck_used, position)

    fields = asdict(save, recurse=False)
    fields.update(
        resumed_from=checkpoint(save.resumed_from), checkpoint=checkpoint(save.checkpoint)
    )
    return Save(**fields, waived=(), stopped=None)


def checksums_of(data: dict[str, Any], deck_checksum: str) -> Checksums:
    """The deck is represented by its own checksum, which is computed once for a whole game."""
    game = ("house_rules", "seed", "meta", "opening", "resumed_from", "checkpoint", "stopped")
    moves = digest(json.dumps([data["moves"], data["waived"]]))  # They hold no float and no key.
    return Checksums(checksum([deck_checksum, *(data[key] for key in game)]), moves)


def checkpoint_of(rules: Rules, last: HistoryNode) -> SavedCheckpoint | None:
    """The start of the current turn, or the end of the game; `None` in the match's first turn."""
    for node in last.backwards():
        state = node.state if node.state.is_over else None
        if not state and node.previous and node.move and TurnBegan in map(type, node.events):
            state = turn_start(node.rules_played(rules), node.previous.state, node.move)
        if state:
            return saved_checkpoint(node.move_count, Resumption(position_of(state), node.luck_used))
    return None


def saved_checkpoint(moves: int, start: Resumption) -> SavedCheckpoint:
    position = start.position
    saved = SavedPosition(
        **_fields(position, _ALIKE),
        players=tuple(SavedPlayer(**_fields(one, _OF_A_PLAYER)) for one in position.players),
        memory=tuple((e.name, e.value) for e in position.memory if not e.is_private),
        private_memory=tuple((e.name, e.seat, e.value) for e in position.memory if e.is_private),
    )
    return SavedCheckpoint(moves, LuckUsed(*start.luck_used), saved)


def resumption_at(checkpoint: SavedCheckpoint) -> Resumption:
    saved = checkpoint.position
    public = (MemoryEntry(name, _with_tuples(value), False) for name, value in saved.memory)
    private = (
        MemoryEntry(name, _with_tuples(value), False, is_private=True, seat=seat)
        for name, seat, value in saved.private_memory
    )
    position = Position(
        **_fields(saved, _ALIKE),
        players=tuple(Player(**_fields(one, _OF_A_PLAYER)) for one in saved.players),
        memory=(*public, *private),
    )
    return Resumption(position, astuple(checkpoint.luck_used))


def _fields(record: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
