"""The game at a table: opening its save, letting its bots play, and finding what to undo.

A person's move is never played here, even a forced one. A scene's `automatic` says which to play.
"""

from __future__ import annotations

from typing import Any

from .._core.values.errors import IllegalMoveError, SaveError
from .._core.values.naming import quoted
from .._match.hosting import let_bots_play
from .._match.match import Match
from .._match.seats import check_bots, seats_of
from .._match.stand_ins import last_undo
from .._registry.lookup import Registry
from .._saves.reading import read
from ._errors import RequestError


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


def undo_summary(match: Match) -> dict[str, int | None] | None:
    """What `undo` would take back, and how many events would be left."""
    try:
        undo = last_undo(match)
    except IllegalMoveError:
        return None
    summary = {"seat": undo.seat, "offset": undo.match._last.event_count}
    return summary | {"is_hand_over": True} if undo.is_hand_over else summary
