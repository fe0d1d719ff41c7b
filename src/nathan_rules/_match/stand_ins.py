"""Stand-ins: the bots that a host puts in people's seats, and an undo that knows of them.

They are noted in the match's `meta`, so that a save or a snapshot keeps them:

- `stand_ins` lists their seats. The next game has people there again.
- `handed_over` has the `seat` of each, and how many `moves` had been played when it took over.
  A match that resumes from a checkpoint counts its moves anew, so a note also says how often the
  match had been `resumed`, and holds only until the next time.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from attrs import frozen

from .._core.values.errors import IllegalMoveError
from .match import Match
from .seats import seats_of, with_seat


class HandOver(NamedTuple):
    seat: int
    moves: int
    resumed: int


@frozen
class Undo:
    """Where an undo leads.

    Attributes:
        seat: Whose choice is taken back or whose seat is given back, or `None` for a stop.
    """

    match: Match
    seat: int | None
    is_hand_over: bool = False


def hand_seat_over(match: Match, seat: int, bot: str | None) -> Match:
    """The match with this bot in a seat or, for `None`, a person."""
    stand_ins, hand_overs = stand_in_seats(match), _hand_overs(match)
    changed = with_seat(match, seat, bot=bot)
    if bot is None:
        stand_ins.discard(seat)
        hand_overs = [one for one in hand_overs if one.seat != seat]
    elif seats_of(match)[seat].bot is None:
        stand_ins.add(seat)
        if not match.is_over:
            hand_overs.append(HandOver(seat, match._last.move_count, len(match._earlier_saves)))
    notes = {"stand_ins": sorted(stand_ins), "handed_over": [one._asdict() for one in hand_overs]}
    meta = {
        key: value for key, value in changed.meta.items() if key not in (*notes, "left_to_bots")
    }
    return changed.with_meta(meta | {key: value for key, value in notes.items() if value})


def last_undo(match: Match) -> Undo:
    """Take back whatever came last: a stop, a person's real choice, or a hand-over.

    Raises:
        IllegalMoveError: If there is none.
    """
    if match._last.is_stop:
        return Undo(match.undo(), None)
    hand_overs = _hand_overs(match)
    try:
        earlier = match.take_back()
        if not hand_overs or hand_overs[-1].moves <= earlier._last.move_count:
            return Undo(earlier, earlier.state.seat)
    except IllegalMoveError:
        if not hand_overs:
            raise
    seat, moves, _ = hand_overs[-1]
    while match._last.move_count > moves:
        match = match.undo()
    return Undo(hand_seat_over(match, seat, None), seat, is_hand_over=True)


def stand_in_seats(match: Match) -> set[int]:
    return {seat for seat in _noted(match, "stand_ins") if type(seat) is int}


def _hand_overs(match: Match) -> list[HandOver]:
    """In the order in which they came. Older snapshots have only the last, as `left_to_bots`."""
    found, resumed = [], len(match._earlier_saves)
    for note in (*_noted(match, "left_to_bots"), *_noted(match, "handed_over")):
        match note:
            case {"seat": int(seat), "moves": int(moves)} if 0 <= moves <= match._last.move_count:
                found.append(HandOver(seat, moves, note.get("resumed", 0)))
    seats = range(match.state.player_count)
    return [one for one in found if one.seat in seats and one.resumed == resumed]


def _noted(match: Match, key: str) -> list[Any]:
    """A value of `meta`, as a list. Any program may have written it, so check each item's type."""
    meta = match.meta
    value = meta.get(key, []) if isinstance(meta, dict) else []
    return value if isinstance(value, list) else [value]
