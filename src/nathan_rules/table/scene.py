"""A scene: all that one seat is shown. It is made from that seat's view and events alone."""

from __future__ import annotations

from attrs import evolve

from ..engine.ruleset import Rules
from ..engine.views import seen_by
from ..hosting.seats import seats_of
from ..match.data import to_data
from ..model.view import View
from ..render import Narrator, board_svg, layout
from ..render.happenings import with_sentences
from .params import ViewParams
from .revisions import Revision
from .rpc import Json


def scene(revision: Revision, request: ViewParams, narrator: Narrator) -> Json:
    match = revision.match
    view, players = match.view(request.seat), seats_of(match)
    offset = revision.events_known_at(revision.number if request.since is None else request.since)
    events = seen_by(match.rules, match.events(offset), request.seat)
    shown = {
        "revision": revision.number,
        "game": revision.game,
        "players": [
            {"name": name, "character": player.character, "bot": player.bot}
            for player, name in zip(players, narrator.names, strict=False)
        ],
        "view": _view(view),
        "prompt": narrator.prompt(view),
        "moves": [{**to_data(move), "label": narrator.move(move)} for move in view.legal_moves],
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
    if "rules" in request.include:
        shown["rules"] = _rules(match.rules, narrator)
    if "board" in request.include:
        shown["board"] = board_svg(view, narrator=narrator)
    return shown


def _view(view: View) -> Json:
    # Converting the deck only to drop it would take longer than all the rest of a reply.
    data: Json = to_data(evolve(view, deck=None, legal_moves=()))  # type: ignore[arg-type]
    del data["deck"], data["legal_moves"]
    return data


def _rules(rules: Rules, narrator: Narrator) -> Json:
    deck = rules.deck
    return {
        "deck": deck.name,
        "cards": [
            {
                "number": card.number,
                "text": card.text_in(narrator.language),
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
