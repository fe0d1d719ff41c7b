"""The game at a table: opening its save, letting its bots play, and finding what to undo.

A person's forced move is never played here. If the table waited only when there was a choice,
the wait would tell the other seats what that hand can do.
"""

from __future__ import annotations

from typing import Any

from .._core.values.errors import IllegalMoveError, SaveError
from .._core.values.naming import quoted
from .._match.hosting import let_bots_play, undo_to_decision
from .._match.match import Match
from .._match.seats import check_bots, seats_of
from .._registry.lookup import Registry
from .._saves.reading import read
from ._errors import RequestError
from ._stand_ins import hand_seat_over, seat_left_to_bots


def check_seats(match: Match, *seats: int | None) -> None:
    """Refuse a seat that this match does not have. `None`, a spectator, is always allowed."""
    count = match.state.player_count
    for seat in seats:
        if seat is not None and not 0 <= seat < count:
            message = f"the seats are 0 to {count - 1}, not {quoted(seat)}"
            raise RequestError("invalid_params", message)


def open_save(
    save: str, registry: Registry, whole_deck: dict[str, Any] | None = None
) -> tuple[Match, str | None]:
    """The match in a save, and a warning if it had to resume from an earlier point."""
    match, warning = read(save, registry.sources, None, whole_deck)
    if match.is_by_hand:
        raise SaveError(
            "this match is played by hand, and a table throws its own dice", code="by_hand"
        )
    check_bots(match.rules, (seat.bot for seat in seats_of(match)))
    return match, warning


def after_bots(match: Match) -> Match:
    """The match once bots have played up to a person's turn, or to the end."""
    return let_bots_play(match, [seat.bot for seat in seats_of(match)])


def before_last_decision(match: Match) -> Match:
    """The match before the last move that a person chose, which is where `undo` goes.

    Leaving the game to bots counts as a choice, and undoing it gives the last person's seat back.
    """
    seats = seats_of(match)

    def is_decision(earlier: Match) -> bool:
        if seat_left_to_bots(earlier) is not None:
            return True
        seat = earlier.state.seat
        return seat is not None and seats[seat].bot is None and not earlier.view(seat).automatic

    earlier = undo_to_decision(match, is_decision)
    seat = seat_left_to_bots(earlier)
    return earlier if seat is None else hand_seat_over(earlier, seat, None)


def undo_summary(match: Match) -> dict[str, int | None] | None:
    """Whose move `undo` would take back, and how many events would be left."""
    try:
        earlier = before_last_decision(match)
    except IllegalMoveError:
        return None
    seat = None if match._last.is_stop else earlier.state.seat
    return {"seat": seat, "offset": earlier._last.event_count}
