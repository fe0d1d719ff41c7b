"""A scene: all that one seat is shown.

It is made from that seat's view and events alone, apart from what only the host may include.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .._core.rules import Rules
from .._core.values.animation import STALE_AFTER_EVENT
from .._core.values.cards import Zone
from .._core.values.events import CardMoved, Event
from .._core.values.limits import MAX_PLAYERS
from .._core.values.moves import Move
from .._core.values.view import View
from .._match.hosting import automatic_for
from .._match.match import Match
from .._match.seats import seats_of
from .._match.stand_ins import stand_in_seats
from .._registry.lookup import Registry
from .._to_data import to_data, view_as_data
from ..render import Narrator, board_svg, layout
from ..render._board import text_language
from ..render._sentences import with_sentences
from ._game import check_seats, undo_summary
from ._narrators import cached_narrator, narrator_for
from ._params import SceneParams
from ._people import people_of
from ._revisions import Revision
from ._rpc import Json
from ._setup import setup_of

HOST_ONLY_PARTS = ("setup", "undo")  # Of those that `include` can ask for.
# Private-use characters, which no label holds by chance. With these for the players' names, a
# move's label shows which player it names.
PLACEHOLDER_NAMES = tuple(chr(0xE000 + seat) for seat in range(MAX_PLAYERS))
# A scene has the deck only on request, in `rules`, and has the moves with labels, in `moves`.
_NOT_IN_VIEW = ("deck", "legal_moves")


def scene(revision: Revision, params: SceneParams, registry: Registry) -> Json:
    match = revision.match
    check_seats(match, params.seat)
    narrator = narrator_for(match, params.language)
    view = match.view(params.seat)
    offset = revision.events_known_at(revision.number if params.since is None else params.since)
    events = match.news(params.seat, offset)
    data: Json = {
        "revision": revision.number,
        "game": revision.game,
        "players": _players(match, narrator),
        "view": view_as_data(view, omit=_NOT_IN_VIEW),
        "prompt": narrator.prompt(view),
        "moves": [labelled_move(move, narrator) for move in view.legal_moves],
        "automatic": None if (move := automatic_for(match, view)) is None else str(move),
        "markers": [
            {**to_data(one), "sign": narrator.badge(one), "sentence": narrator.marker(one)}
            for one in view.markers
        ],
        "zone_labels": {name: narrator.zone(name) for name in _zone_names(view, events)},
        "offset": offset,
        "events": [
            _told_event(event, sentence, narrator)
            for event, sentence in with_sentences(narrator, events, joins_die=False)
        ],
    }
    if revision.undone is not None:
        data["undone"] = revision.undone
    if "changes" in params.include:
        changes = _view_changes(match, params.seat, events)
        for event_data, changed in zip(data["events"], changes, strict=True):
            event_data["changes"] = changed
    if "rules" in params.include:
        data["rules"] = _rules_as_data(match.rules, narrator)
    if "board" in params.include:
        data["board"] = board_svg(view, narrator=narrator)
    if "setup" in params.include:
        data["setup"] = setup_of(match, registry)
    if "undo" in params.include:
        data["undo"] = undo_summary(match)
    return data


def _told_event(event: Event, sentence: str | None, narrator: Narrator) -> Json:
    data: Json = {**to_data(event), "sentence": sentence}
    if story := narrator.story(event):
        data["story"] = story
    return data


def _players(match: Match, narrator: Narrator) -> list[Json]:
    stand_ins, people = stand_in_seats(match), people_of(match)
    return [
        {
            "name": narrator.names[number],
            "character": seat.character,
            "bot": seat.bot,
            "person": people[number],
            "has_stand_in": seat.bot is not None and number in stand_ins,
        }
        for number, seat in enumerate(seats_of(match))
    ]


def labelled_move(move: Move, narrator: Narrator) -> Json:
    """A move with its `label` and, if it names a player, its `target`.

    A target's label leaves the name out, so that moves which differ only by it can share a button.
    """
    data: Json = {**to_data(move), "label": narrator.move(move)}
    if move.secret:
        data["secret"] = True
    label = cached_narrator(narrator._rules, PLACEHOLDER_NAMES, narrator.language).move(move)
    named = [seat for seat, name in enumerate(PLACEHOLDER_NAMES) if name in label]
    seat = data["fields"].get("seat")
    if len(named) == 1:
        placeholder = PLACEHOLDER_NAMES[named[0]]
        data["target"] = {"seat": named[0], "label": label.replace(placeholder, "…")}
    elif not named and type(seat) is int and seat in range(MAX_PLAYERS):
        # With no message, the label is a notation or a docstring, which gives the seat's number.
        data["target"] = {"seat": seat, "label": re.sub(rf"\b{seat}\b", "…", label)}
    return data


def _zone_names(view: View, events: Sequence[Event]) -> list[str]:
    """The zones of a view, and those that the events before it emptied."""
    sources = [event.source for event in events if isinstance(event, CardMoved)]
    emptied = {source.name for source in sources if isinstance(source, Zone)}
    return sorted(emptied.union(name for name, _ in view.zones))


def _view_changes(match: Match, seat: int | None, events: Sequence[Event]) -> Iterator[Json]:
    """For each of a match's last events, the fields of the view that it changes.

    The first event gets every field, so that a frontend can animate with no state of its own. The
    events that open a match have no view before them, so they all get the view that follows them.
    """
    offset = match._last.event_count - len(events)
    start = next(
        link for link in match._last.backwards() if link.event_count <= offset or not link.previous
    )
    view, before = match._at(start).view(seat), dict[str, object]()
    for number, event in enumerate(events, offset):
        if number >= start.event_count:
            view = view.after(event)
        now = view_as_data(view, omit=_NOT_IN_VIEW + STALE_AFTER_EVENT)
        yield {name: now[name] for name in now if name not in before or before[name] != now[name]}
        before = now


def _rules_as_data(rules: Rules, narrator: Narrator) -> Json:
    deck = rules.deck
    return {
        "deck": deck.name,
        "cards": [
            {
                "number": card.number,
                "text": card.text_in(narrator.language),
                "language": text_language(card, narrator.language),
                "instructions": narrator.instructions(card.number),
                "column": column,
                "row": row,
                "picture": card.picture,
                "picture_data": card.picture_data,
            }
            for card, (column, row) in zip((deck.card(0), *deck.cards), layout(deck), strict=True)
        ],
        "house_rules": [{"name": r.name, "help": narrator.rule(r)} for r in rules.house_rules],
    }
