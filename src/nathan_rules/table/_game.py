"""The game at a table: starting or reopening its match, and letting its bots play.

A person's forced move is never played here. If the table waited only when there was a choice,
the wait would tell the other seats what that hand can do.
"""

from __future__ import annotations

from typing import Any

from .._core.values.errors import DeckFinding, IllegalMoveError, SaveError
from .._match.hosting import endless_warnings, let_bots_play, undo_to_decision
from .._match.match import Match
from .._match.seats import Seat, as_meta, check_bots, seats_of
from .._registry.lookup import Registry
from .._saves.reading import read
from ._params import NewParams
from ._setup import rules_of


def start(params: NewParams, registry: Registry) -> tuple[Match, tuple[DeckFinding, ...]]:
    """A new match, and the warnings about its deck and its rules."""
    rules, warnings = rules_of(params, registry)
    seats = [Seat(name=one.name, character=one.character, bot=one.bot) for one in params.players]
    match = Match.start(
        rules,
        len(seats),
        seed=params.seed,
        first=params.first,
        race_only=params.race_only,
        meta=as_meta(seats),
    )
    check_bots(rules, (seat.bot for seat in seats))
    return match, warnings + endless_warnings(rules, len(seats), race_only=params.race_only)


def open_save(
    save: str, registry: Registry, whole_deck: dict[str, Any] | None = None
) -> tuple[Match, str | None]:
    """The match in a save, and why it is not where it was saved, if it is not."""
    match, warning = read(save, registry.sources, None, whole_deck)
    if match.is_by_hand:
        raise SaveError("this match is played by hand, and a table throws its own dice")
    check_bots(match.rules, (seat.bot for seat in seats_of(match)))
    return match, warning


def after_bots(match: Match) -> Match:
    return let_bots_play(match, [seat.bot for seat in seats_of(match)])


def before_last_decision(match: Match) -> Match:
    seats = seats_of(match)

    def is_decision(earlier: Match) -> bool:
        seat = earlier.state.seat
        return seat is not None and seats[seat].bot is None and not earlier.view(seat).automatic

    return undo_to_decision(match, is_decision)


def undoable(match: Match) -> dict[str, int | None] | None:
    """Whose move `undo` would take back, and how many events would be left."""
    try:
        earlier = before_last_decision(match)
    except IllegalMoveError:
        return None
    seat = None if match._last.is_stop else earlier.state.seat
    return {"seat": seat, "offset": earlier._last.event_count}
