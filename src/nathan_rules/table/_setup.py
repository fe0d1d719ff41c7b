"""Choosing a game: the decks and house rules on offer, and the rules that a request asks for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import attrs

from .._catalogue import Listing, Offer
from .._core.plugins.hookspecs import HouseRule
from .._core.rules import Rules
from .._core.values.deck import Deck
from .._core.values.errors import DeckFinding, NathanError, SetupError
from .._decks import DeckFile, deck_to_mapping
from .._findings import Problem, finding
from .._match.match import Match
from .._match.origins import Opening
from .._match.seats import seats_of
from .._match.stand_ins import stand_in_seats
from .._registry.builtin import DEFAULT_DECK
from .._registry.factory import DeckSource, offered_deck, rules_and_warnings
from .._registry.lookup import Registry
from .._registry.options import house_rule_from, options_of
from ..render import Narrator
from ._errors import RequestError
from ._params import HouseRuleParams, RulesParams
from ._rpc import Json
from ._uploads import deck_file_of

_BOUNDS = {">=": "least", "<=": "most"}


def catalogue_as_data(registry: Registry, language: str) -> Json:
    """What a frontend can offer for a new game, in its language."""
    listing = Listing(registry, language)
    decks, rules, bots = listing.usable("deck"), listing.usable("house rule"), listing.usable("bot")
    return {
        "decks": [
            deck_summary(offer.name, listing.decks[plugin, offer.name], registry, language)
            for plugin, offer in decks
        ],
        "house_rules": [_rule_summary(offer, listing.narrator(plugin)) for plugin, offer in rules],
        "bots": [{"name": offer.name, "help": offer.help} for _, offer in bots],
        "problems": listing.problems,
    }


def deck_summary(name: str, deck: Deck, registry: Registry, language: str) -> Json:
    return {
        "name": name,
        "title": deck.card(0).text_in(language),
        "picture": deck.card(0).picture,
        "last": deck.last,
        "suggested_rules": list(_suggested_rules(deck, registry)),
        "suggested_race_only": deck.suggested_race_only,
    }


def _suggested_rules(deck: Deck, registry: Registry) -> Iterator[Json]:
    """The house rules that a deck suggests, except those that cannot be played here."""
    for source in deck.suggested_rules:
        with suppress(NathanError):
            yield _as_params(house_rule_from(source, registry))


def unplayable_suggestions(deck: Deck, registry: Registry) -> Iterator[DeckFinding]:
    """A warning for each suggestion that `deck_summary` leaves out, such as a misspelt one."""
    for source in deck.suggested_rules:
        try:
            house_rule_from(source, registry)
        except NathanError:
            yield finding(Problem("unplayable_suggestion", rule=source))


def _rule_summary(offer: Offer, narrator: Narrator) -> Json:
    options = [
        {"name": option.name} | ({} if option.is_required else {"default": option.default})
        for option in offer.options
    ]
    data: Json = {"name": offer.name, "help": offer.help, "options": options}
    with suppress(SetupError):  # Its plugin need not have these messages.
        data["group"] = narrator.message(f"group.{offer.name}")
    for option in offer.options:
        with suppress(SetupError):
            label = narrator.message(f"option.{offer.name}.{option.name}")
            data.setdefault("labels", {})[option.name] = label
    return data


def rules_of(params: RulesParams, registry: Registry) -> tuple[Rules, tuple[DeckFinding, ...]]:
    """The rules that a request asks for, and the warnings about its deck."""
    house_rules = house_rules_of(params, registry)
    return rules_and_warnings(
        deck_of(params, registry), house_rules, registry, suggested=params.suggested
    )


def deck_of(params: RulesParams, registry: Registry) -> DeckSource | DeckFile:
    if params.deck_file is not None:
        if params.deck is not None:
            raise SetupError("give either deck or deck_file, not both")
        return deck_file_of(params.deck_file)
    if isinstance(params.deck, str):
        registry.find("deck", params.deck)  # Refuses all but a deck's name, so no path is opened.
    return DEFAULT_DECK if params.deck is None else params.deck


def house_rules_of(params: RulesParams, registry: Registry) -> list[HouseRule]:
    return [_house_rule(asked, registry) for asked in params.house_rules]


def _house_rule(asked: HouseRuleParams, registry: Registry) -> HouseRule:
    """The rule, or an error that names the option at fault, with its bounds if it has any."""
    kind = registry.find("house rule", asked.name)
    try:
        return house_rule_from((asked.name, asked.options), registry)
    except SetupError as error:
        data: Json = {"house_rules": [asked.name]}
        if error._option is not None:
            validator = attrs.fields_dict(kind)[error._option].validator
            data["option"] = {"name": error._option, **dict(_bounds(validator))}
        raise RequestError("bad_setup", str(error), **data) from error


def _bounds(validator: Any) -> Iterator[tuple[str, Any]]:
    """The bounds that attrs' `ge` and `le` set on a value, or on each item of a list."""
    if (sign := getattr(validator, "compare_op", None)) in _BOUNDS:
        if isinstance(validator.bound, (int, float)):
            yield _BOUNDS[sign], validator.bound
    elif (member := getattr(validator, "member_validator", None)) is not None:
        yield from _bounds(member)
    for inner in getattr(validator, "_validators", ()):
        yield from _bounds(inner)


def house_rule_helps(params: RulesParams, registry: Registry) -> Iterator[Json]:
    """The help of each house rule that is asked for, unless its options are refused."""
    plain, _ = rules_and_warnings("plain", (), registry)
    for asked in params.house_rules:
        with suppress(SetupError):
            rule = house_rule_from((asked.name, asked.options), registry)
            plugins = (registry.owner("house rule", rule.name), *registry.sources)
            narrator = Narrator(Rules(plain.deck, (), plugins), language=params.language)
            yield {"name": rule.name, "help": narrator.rule(rule)}


def setup_of(match: Match, registry: Registry) -> Json:
    """The parameters of `new` for another game like this one, with no stand-in bot."""
    deck = match.rules.deck
    players, stand_ins = [attrs.asdict(seat) for seat in seats_of(match)], stand_in_seats(match)
    for seat, player in enumerate(players):
        if player["person"] is None:
            del player["person"]
        if seat in stand_ins:
            player["bot"] = None
    return {
        "players": players,
        "deck": deck.name if _is_installed(deck, registry) else deck_to_mapping(deck),
        "house_rules": [_as_params(rule) for rule in match.rules.house_rules],
        "suggested": False,
        "race_only": is_race_only(match),
    }


def is_race_only(match: Match) -> bool:
    return isinstance(match._origin, Opening) and match._origin.race_only


def _as_params(rule: HouseRule) -> Json:
    """A house rule as `new` takes it."""
    return {"name": rule.name, "options": options_of(rule)}


def _is_installed(deck: Deck, registry: Registry) -> bool:
    with suppress(NathanError):
        owner = registry.find_owner("deck", deck.name)
        return offered_deck(owner, deck.name, registry, quick=True).deck == deck
    return False
