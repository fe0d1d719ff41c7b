"""What each event changes in a view, so that a frontend can animate and track nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from .._core.values.events import Event
from .._core.values.view import View
from .._match.match import Match
from .._to_data import to_data
from ._rpc import Json

# `View.after` does not follow these.
_INEXACT = ("seat", "prompt", "is_chance", "markers")


def view_as_data(view: View) -> Json:
    # Converting the deck only to drop it would take longer than all the rest of a reply.
    data: Json = to_data(evolve(view, deck=None, legal_moves=()))  # type: ignore[arg-type]
    del data["deck"], data["legal_moves"]
    return data


def changes(match: Match, seat: int | None, events: Sequence[Event]) -> Iterator[Json]:
    """For each of a match's last events, the fields that differ. The first event has them all.

    The events that open a match have no view before them, so all have the one that they lead to.
    """
    offset = match._last.event_count - len(events)
    start = next(
        link for link in match._last.backwards() if link.event_count <= offset or not link.previous
    )
    view, shown = match._at(start).view(seat), dict[str, object]()
    for number, event in enumerate(events, offset):
        if number >= start.event_count:
            view = view.after(event)
        data = {name: value for name, value in view_as_data(view).items() if name not in _INEXACT}
        yield {name: data[name] for name in data if name not in shown or shown[name] != data[name]}
        shown = data
