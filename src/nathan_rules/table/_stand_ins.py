"""Stand-ins: the bots that `hand_over` puts in people's seats.

They are noted in the match's `meta`, so that a save or a snapshot keeps them:

- `stand_ins` lists their seats. The next game has people there again.
- `left_to_bots` is set when the last person in play is replaced, and the bots then finish the game.
  It holds that `seat`, and how many `moves` had been played, so that `undo` can go back there.
"""

from __future__ import annotations

from typing import Any

from .._match.match import Match
from .._match.seats import seats_of, with_seat


def hand_seat_over(match: Match, seat: int, bot: str | None) -> Match:
    """The match with this bot in a seat or, for `None`, a person."""
    seats, stand_ins = seats_of(match), stand_in_seats(match)
    match = with_seat(match, seat, bot=bot)
    meta = match.meta
    if bot is None:
        stand_ins.discard(seat)
        meta.pop("left_to_bots", None)
    elif seats[seat].bot is None:
        stand_ins.add(seat)
        people_in_play = [one for one in match.state.order if seats[one].bot is None]
        if people_in_play == [seat] and not match.state.is_over:
            meta["left_to_bots"] = {"seat": seat, "moves": match._last.move_count}
    meta["stand_ins"] = sorted(stand_ins)
    if not stand_ins:
        del meta["stand_ins"]
    return match.with_meta(meta)


def stand_in_seats(match: Match) -> set[int]:
    listed = _noted(match, "stand_ins")
    return {seat for seat in listed if type(seat) is int} if isinstance(listed, list) else set()


def seat_left_to_bots(match: Match) -> int | None:
    """The last person's seat, if it is at this very move that a bot took it."""
    noted = _noted(match, "left_to_bots")
    if isinstance(noted, dict) and noted.get("moves") == match._last.move_count:
        return next((seat for seat in match.state.order if seat == noted.get("seat")), None)
    return None


def _noted(match: Match, key: str) -> Any:
    """A value of `meta`. Any program may have written it, so its type must be checked."""
    meta = match.meta
    return meta.get(key) if isinstance(meta, dict) else None
