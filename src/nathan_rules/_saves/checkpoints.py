"""A save's checkpoint: finding it in a history, and converting it to and from a `Checkpoint`."""

from __future__ import annotations

from typing import Any

from attrs import asdict, astuple

from .._core.checkpoint import BegunTurn, Checkpoint, checkpoint_of
from .._core.values.events import TurnBegan
from .._core.values.order import TurnOrder
from .._core.values.state import MemoryEntry, Player, State
from .._match.history import HistoryNode, turn_start
from .._match.origins import Resumption
from .._parsing.strict_json import with_tuples
from .records import LuckUsed, SavedBegunTurn, SavedCheckpoint, SavedPlayer, SavedPosition, checksum

# The fields that the saved records and the engine's hold alike.
_OF_A_POSITION = (
    *("turn", "pile", "pile_jokers", "laid", "covered", "reserve", "spent", "owed_order"),
    *("story_winner", "is_over", "winner", "other_winners", "end_reason", "may_join"),
    *("turns_in_a_row", "zones"),
)
_OF_A_PLAYER = ("cards", "jokers", "racing", "position", "parries", "owed", "skips")
_OF_A_TURN = ("prompt", "dice", "again", "card_left_hand")


def last_checkpoint(last: HistoryNode) -> SavedCheckpoint | None:
    """The start of the current turn, or the end of the game; `None` in the match's first turn."""
    for node in last.backwards():
        state = node.state if node.state.is_over else None
        if not state and node.previous and node.move and TurnBegan in map(type, node.events):
            state = turn_start(node.rules, node.previous.state, node.move)
        if state:
            return saved_checkpoint(
                node.move_count, Resumption(checkpoint_of(state), node.luck_used)
            )
    return None


def digest_of(state: State) -> str:
    """A checksum of where everything is and what the game waits for, even in the middle of a turn.

    It leaves out the fields that are at their default, so a later format's new ones change nothing.
    """
    position = saved_checkpoint(0, Resumption(checkpoint_of(state), (0, 0, 0))).position
    facts = asdict(position, filter=lambda field, value: bool(value != field.default))
    return checksum([facts, state.seat, state.prompt, state.dice])


def saved_checkpoint(moves: int, start: Resumption) -> SavedCheckpoint:
    position, order = start.checkpoint, start.checkpoint.order
    lasting = [entry for entry in position.memory if not entry.for_turn]
    public = [entry for entry in lasting if not entry.is_private]
    for_turn = tuple((e.name, e.is_private, e.seat, e.value) for e in position.memory if e.for_turn)
    begun = None
    if position.begun:
        begun = SavedBegunTurn(**_fields(position.begun, _OF_A_TURN), memory=for_turn)
    saved = SavedPosition(
        **_fields(position, _OF_A_POSITION),
        players=tuple(SavedPlayer(**_fields(one, _OF_A_PLAYER)) for one in position.players),
        memory=tuple((e.name, e.value) for e in public if e.seat is None),
        seat_memory=tuple((e.name, e.seat, e.value) for e in public if e.seat is not None),
        private_memory=tuple((e.name, e.seat, e.value) for e in lasting if e.is_private),
        order=None if order is None else order.seats,
        out=() if order is None else tuple((seat, order.followers[seat]) for seat in order.out),
        begun=begun,
    )
    return SavedCheckpoint(moves, LuckUsed(*start.luck_used), saved)


def resumption_at(checkpoint: SavedCheckpoint) -> Resumption:
    """The reverse of `saved_checkpoint`. It checks nothing: `broken_invariants` does."""
    saved, out = checkpoint.position, dict(checkpoint.position.out)
    order = None
    if saved.order is not None:
        followers = tuple(out.get(seat, seat) for seat in range(len(saved.players)))
        order = TurnOrder((), followers, tuple(sorted(out))).rearranged(saved.order)
    position = Checkpoint(
        **_fields(saved, _OF_A_POSITION),
        players=tuple(
            Player(**_fields(player, _OF_A_PLAYER), is_out=seat in out)
            for seat, player in enumerate(saved.players)
        ),
        memory=_memory_of(saved),
        order=order,
        begun=BegunTurn(**_fields(saved.begun, _OF_A_TURN)) if saved.begun else None,
    )
    return Resumption(position, astuple(checkpoint.luck_used))


def _memory_of(saved: SavedPosition) -> tuple[MemoryEntry, ...]:
    lasting = (
        *((name, False, None, value) for name, value in saved.memory),
        *((name, False, seat, value) for name, seat, value in saved.seat_memory),
        *((name, True, seat, value) for name, seat, value in saved.private_memory),
    )
    entries = [
        MemoryEntry(name, with_tuples(value), for_turn, is_private, seat)
        for for_turn, listed in (
            (False, lasting),
            (True, saved.begun.memory if saved.begun else ()),
        )
        for name, is_private, seat, value in listed
    ]
    return tuple(sorted(entries, key=lambda entry: entry.key))


def _fields(record: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
