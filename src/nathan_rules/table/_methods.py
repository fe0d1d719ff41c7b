"""The protocol's methods: each one's parameters and handler, and then the table of them all.

A handler is called once the caller's rights, and a change's revision, have been checked. It changes
nothing itself: it returns either its result or a `Change`, which `Table` then makes.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from attrs import Factory, asdict, field, frozen
from attrs.validators import max_len, optional

from .._bots.search import hints
from .._core.rulebook.spiral import BOX_CARDS
from .._core.values.errors import DeckError, SetupError
from .._core.values.limits import MAX_PLAYERS
from .._findings import blank_cards_last
from .._match.hosting import endless_warnings
from .._match.match import Match
from .._match.origins import opening_of
from .._match.seats import MAX_NAME, Seat, as_meta, check_bots
from .._match.stand_ins import hand_seat_over, last_undo
from .._registry.factory import review, rules_and_warnings
from .._registry.lookup import Registry
from .._saves import dumps
from ._errors import RequestError, error_for, findings_as_data
from ._game import check_seats, open_save
from ._narrators import narrator_for
from ._params import (
    ChangeParams,
    Params,
    PlayerParams,
    RulesParams,
    SceneParams,
    Schema,
    SeatNumber,
)
from ._people import renamed
from ._revisions import Revision
from ._rpc import Json
from ._scene import labelled_move, scene
from ._setup import (
    catalogue_as_data,
    deck_of,
    deck_summary,
    house_rule_helps,
    house_rules_of,
    is_race_only,
    rules_of,
    unplayable_suggestions,
)


@frozen
class Context:
    """What a handler may read: the table's plugins, and its latest revision if it has a game."""

    registry: Registry
    _latest: Revision | None

    def revision(self) -> Revision:
        if self._latest is None:
            raise RequestError("no_game", "there is no game yet: the host must send new or load")
        return self._latest

    def match(self, *seats: int | None) -> Match:
        """The current match, after checking that it has each of these seats."""
        match = self.revision().match
        check_seats(match, *seats)
        return match


@frozen
class Change:
    """The match that the table should go on from. Its bots have yet to play.

    Attributes:
        extras: Fields to add to the scene in the reply.
    """

    match: Match
    is_new_game: bool = False
    is_undo: bool = False
    extras: Json = Factory(dict)


@frozen
class Method:
    """A row of `METHODS`.

    Attributes:
        params: The class of its parameters. It extends `ChangeParams` if the method is a change.
        result: The name of its result's definition in `protocol.schema.json`.
        for_guests: Whether players and spectators may call it, as well as the host. Whatever the
            method, a guest can give only their own seat as `seat`.
        carries_deck: Whether it may hold a deck or a save, and so has the larger size limit.
    """

    params: type[Params]
    handler: Callable[[Context, Any], Json | Change]
    result: str
    for_guests: bool = False
    carries_deck: bool = False


def catalogue(context: Context, params: Params) -> Json:
    return catalogue_as_data(context.registry, params.language)


@frozen(kw_only=True)
class NewParams(ChangeParams, RulesParams):
    players: Annotated[tuple[PlayerParams, ...], Schema(minItems=1, maxItems=MAX_PLAYERS)]
    first: SeatNumber = 0
    seed: int | None = None


def new(context: Context, params: NewParams) -> Change:
    rules, warnings = rules_of(params, context.registry)
    seats = [Seat(**asdict(one)) for one in params.players]
    people = [seat.person for seat in seats if seat.person]
    if len(set(people)) < len(people):
        raise SetupError("two players have the same person: give each their own")
    match = Match.start(
        rules,
        len(seats),
        seed=params.seed,
        first=params.first,
        race_only=params.race_only,
        meta=as_meta(seats, ("name", "character", "bot", *(["person"] if people else []))),
    )
    check_bots(rules, (seat.bot for seat in seats))
    warnings += endless_warnings(rules, len(seats), race_only=is_race_only(match))
    extras = {"warnings": findings_as_data(blank_cards_last(warnings), params.language)}
    return Change(match, is_new_game=True, extras=extras)


def view(context: Context, params: SceneParams) -> Json:
    return scene(context.revision(), params, context.registry)


@frozen(kw_only=True)
class PlayParams(ChangeParams):
    seat: SeatNumber
    move: Annotated[str, Schema(description="A move's notation.")]


def play(context: Context, params: PlayParams) -> Change:
    return Change(context.match(params.seat).play(params.move, seat=params.seat))


@frozen(kw_only=True)
class HintParams(Params):
    seat: SeatNumber


def hint(context: Context, params: HintParams) -> Json:
    """What `hints` gives for a seat. Its seed is the default, which tells nothing of the luck."""
    match = context.match(params.seat)
    narrator = narrator_for(match, params.language)
    weighed = [
        {"move": labelled_move(one.move, narrator), "gain": one.gain, "error": one.error}
        for one in hints(match.rules, match.view(params.seat), match.news(params.seat))
    ]
    return {"revision": context.revision().number, "hints": weighed}


def undo(context: Context, params: ChangeParams) -> Change:
    return Change(last_undo(context.match(params.seat)).match, is_undo=True)


def save(context: Context, params: Params) -> Json:
    return {"revision": context.revision().number, "save": dumps(context.match())}


@frozen(kw_only=True)
class LoadParams(ChangeParams):
    save: str


def load(context: Context, params: LoadParams) -> Change:
    match, warning = open_save(params.save, context.registry)
    return Change(match, is_new_game=True, extras={"warning": warning} if warning else {})


@frozen(kw_only=True)
class RenameParams(ChangeParams):
    player: SeatNumber
    name: str | None = field(validator=optional(max_len(MAX_NAME)))


def rename(context: Context, params: RenameParams) -> Change:
    match = context.match(params.seat, params.player)
    return Change(renamed(match, params.player, params.name))


@frozen(kw_only=True)
class HandOverParams(ChangeParams):
    player: SeatNumber
    bot: Annotated[str | None, Schema(description="A bot's name, or null for a person.")]


def hand_over(context: Context, params: HandOverParams) -> Change:
    match = context.match(params.seat, params.player)
    return Change(hand_seat_over(match, params.player, params.bot))


@frozen(kw_only=True)
class StopParams(ChangeParams):
    winners: tuple[SeatNumber, ...] = ()


def stop(context: Context, params: StopParams) -> Change:
    return Change(context.match(params.seat, *params.winners).stop(winners=params.winners))


@frozen(kw_only=True)
class PreviewParams(RulesParams):
    seats: Annotated[int | None, Schema(description="How many players, if that is known.")] = None


def preview(context: Context, params: PreviewParams) -> Json:
    """The deck and the house rules as they were read, even if `new` would refuse them."""
    registry, language = context.registry, params.language
    reading = review(deck_of(params, registry), registry)
    refusal = None
    try:
        house_rules = house_rules_of(params, registry)
        rules, _ = rules_and_warnings(
            reading.deck, house_rules, registry, suggested=params.suggested
        )
        if params.seats is not None:  # Set a game up, to see whether the rules refuse it.
            opening_of(rules, params.seats, 0, params.race_only).first_node(rules)
    except (DeckError, SetupError, RequestError) as error:
        refusal = error_for(error, is_host=True, language=language).error
    left_out = () if params.suggested else unplayable_suggestions(reading.deck, registry)
    return {
        "deck": deck_summary(reading.deck.name, reading.deck, registry, language),
        "encoding": reading.encoding and asdict(reading.encoding),
        "house_rules": list(house_rule_helps(params, registry)),
        "warnings": findings_as_data((*left_out, *reading.warnings), language),
        "refusal": refusal,
    }


@frozen(kw_only=True)
class ExportParams(RulesParams):
    name: Annotated[str, Schema(description="Its suffix gives the format.")] = field(
        validator=max_len(MAX_NAME)
    )


def export(context: Context, params: ExportParams) -> Json:
    """The page to print if the name ends in `.html`, and else a blank deck to fill in."""
    # Imported on first use: they would add a tenth to the start-up of a table that only plays.
    from .._decks import blank_deck, deck_file
    from ..render._printing import printable_page

    name = PureWindowsPath(params.name)  # It splits at both kinds of slash.
    if name.suffix.lower() == ".html":
        rules, warnings = rules_of(params, context.registry)
        data = printable_page(rules, warnings, params.language, params.race_only).encode()
    else:
        data = deck_file(blank_deck(name.stem, BOX_CARDS), Path(name.name), params.language)
    return {"name": name.name, "base64": b64encode(data).decode()}


METHODS = {
    "catalogue": Method(Params, catalogue, result="catalogue"),
    "new": Method(NewParams, new, result="scene", carries_deck=True),
    "view": Method(SceneParams, view, result="scene", for_guests=True),
    "play": Method(PlayParams, play, result="scene", for_guests=True),
    "undo": Method(ChangeParams, undo, result="scene"),
    "save": Method(Params, save, result="save"),
    "load": Method(LoadParams, load, result="scene", carries_deck=True),
    "rename": Method(RenameParams, rename, result="scene"),
    "hand_over": Method(HandOverParams, hand_over, result="scene"),
    "stop": Method(StopParams, stop, result="scene"),
    "preview": Method(PreviewParams, preview, result="preview", carries_deck=True),
    "export": Method(ExportParams, export, result="file", carries_deck=True),
    "hint": Method(HintParams, hint, result="hints", for_guests=True),
}
