"""A scene: all that one seat is shown. It is made from that seat's view and events alone."""

from __future__ import annotations

from .._core.rules import Rules
from .._core.views import seen_by
from .._match.seats import seats_of
from .._to_data import to_data
from ..render import Narrator, board_svg, layout
from ..render._board import text_language
from ..render._narrator import with_sentences
from ._changes import changes, view_as_data
from ._moves import offered
from ._params import ViewParams
from ._revisions import Revision
from ._rpc import Json


def scene(
    revision: Revision, request: ViewParams, narrator: Narrator, with_stand_ins: Narrator
) -> Json:
    match = revision.match
    view, players = match.view(request.seat), seats_of(match)
    offset = revision.events_known_at(revision.number if request.since is None else request.since)
    events = seen_by(match.rules, match.events(offset), request.seat)
    shown: Json = {
        "revision": revision.number,
        "game": revision.game,
        "players": [
            {"name": name, "character": player.character, "bot": player.bot}
            for player, name in zip(players, narrator.names, strict=False)
        ],
        "view": view_as_data(view),
        "prompt": narrator.prompt(view),
        "moves": [offered(move, narrator, with_stand_ins) for move in view.legal_moves],
        "automatic": None if (move := view.automatic) is None else str(move),
        "markers": [
            {**to_data(one), "sign": narrator.badge(one), "sentence": narrator.marker(one)}
            for one in view.markers
        ],
        "offset": offset,
        "events": [
            {**to_data(event), "sentence": sentence}
            for event, sentence in with_sentences(narrator, events, joins_die=False)
        ],
    }
    if revision.undone is not None:
        shown["undone"] = revision.undone
    if "changes" in request.include:
        for told, changed in zip(
            shown["events"], changes(match, request.seat, events), strict=True
        ):
            told["changes"] = changed
    if "rules" in request.include:
        shown["rules"] = _rules(match.rules, narrator)
    if "board" in request.include:
        shown["board"] = board_svg(view, narrator=narrator)
    return shown


def _rules(rules: Rules, narrator: Narrator) -> Json:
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
