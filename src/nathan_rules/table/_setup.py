"""Choosing a game: the rules that a request asks for, tried out or written as a file."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

import attrs

from .._core.plugins.hookspecs import HouseRule
from .._core.rules import Rules
from .._core.values.deck import Deck
from .._core.values.errors import DeckError, DeckFinding, NathanError, SetupError
from .._decks import DeckFile, deck_to_mapping
from .._decks.spiral import BOX_CARDS
from .._match.match import Match, Opening
from .._match.seats import seats_of
from .._registry.builtin import DEFAULT_DECK
from .._registry.factory import DeckSource, review, rules_and_warnings
from .._registry.lookup import Registry
from .._registry.options import house_rule_from, options_of
from ..render import Narrator
from ._catalogue import cover
from ._errors import RequestError, error_for, findings_as_data
from ._params import ExportParams, HouseRuleParams, PreviewParams, RulesParams
from ._rpc import Json
from ._uploads import deck_file_of

_BOUNDS = {">=": "least", "<=": "most"}


def rules_of(params: RulesParams, registry: Registry) -> tuple[Rules, tuple[DeckFinding, ...]]:
    house_rules = [_house_rule(rule, registry) for rule in params.house_rules]
    return rules_and_warnings(_deck(params, registry), house_rules, registry)


def preview(params: PreviewParams, registry: Registry) -> Json:
    """The deck and the house rules as they were read, even if `new` would refuse them."""
    language = params.language
    reading = review(_deck(params, registry), registry)
    refusal = None
    try:
        chosen = [_house_rule(rule, registry) for rule in params.house_rules]
        whole, _ = rules_and_warnings(reading.deck, chosen, registry)
        if params.seats is not None:
            Opening(params.seats, 0, params.race_only).link(whole)
    except (DeckError, SetupError, RequestError) as error:
        refusal = error_for(error, is_host=True, language=language).error
    return {
        "deck": cover(reading.deck.name, reading.deck, registry, language),
        "house_rules": list(_helps(params, registry)),
        "warnings": findings_as_data(reading.warnings, language),
        "refusal": refusal,
    }


def export(params: ExportParams, registry: Registry) -> Json:
    """The page to print if the name ends in `.html`, and else a blank deck to fill in."""
    # A table that only plays never needs these.
    from .._decks.writing import blank_deck, deck_file
    from ..render._printing import printable_page

    name = PureWindowsPath(params.name)  # It knows both kinds of slash.
    if name.suffix.lower() == ".html":
        data = printable_page(*rules_of(params, registry), params.language).encode()
    else:
        data = deck_file(blank_deck(name.stem, BOX_CARDS), Path(name.name), params.language)
    return {"name": name.name, "base64": b64encode(data).decode()}


def setup_of(match: Match, registry: Registry) -> Json:
    """The parameters of `new` for another game like this one."""
    deck, origin = match.rules.deck, match._origin
    return {
        "players": [attrs.asdict(seat) for seat in seats_of(match)],
        "deck": deck.name if _is_installed(deck, registry) else deck_to_mapping(deck),
        "house_rules": [
            {"name": rule.name, "options": options_of(rule)} for rule in match.rules.house_rules
        ],
        "race_only": isinstance(origin, Opening) and origin.race_only,
    }


def _is_installed(deck: Deck, registry: Registry) -> bool:
    with suppress(NathanError):
        return review(registry.find("deck", deck.name), registry, quick=True).deck == deck
    return False


def _deck(params: RulesParams, registry: Registry) -> DeckSource | DeckFile:
    if params.deck_file is not None:
        if params.deck is not None:
            raise SetupError("give either deck or deck_file, not both")
        return deck_file_of(params.deck_file)
    if isinstance(params.deck, str):
        registry.find("deck", params.deck)  # Only a name gets past this, and so never a path.
    return DEFAULT_DECK if params.deck is None else params.deck


def _helps(params: RulesParams, registry: Registry) -> Iterator[Json]:
    """The help of each house rule whose options are right."""
    plain, _ = rules_and_warnings("plain", (), registry)
    for asked in params.house_rules:
        with suppress(SetupError):
            rule = house_rule_from((asked.name, asked.options), registry)
            plugins = (registry.owner("house rule", rule.name), *registry.sources)
            narrator = Narrator(Rules(plain.deck, (), plugins), language=params.language)
            yield {"name": rule.name, "help": narrator.rule(rule)}


def _house_rule(asked: HouseRuleParams, registry: Registry) -> HouseRule:
    """The rule, or a refusal that names the option at fault, and its bounds if it has any."""
    kind = registry.find("house rule", asked.name)
    try:
        return house_rule_from((asked.name, asked.options), registry)
    except SetupError as error:
        data: Json = {"house_rules": [asked.name]}
        for field in attrs.fields(kind):
            if f"at {field.name}" in str(error) or f"'{field.name}'" in str(error):
                data["option"] = {"name": field.name, **dict(_bounds(field.validator))}
                break
        raise RequestError("bad_setup", str(error), **data) from error


def _bounds(validator: Any) -> Iterator[tuple[str, Any]]:
    """What attrs' `ge` and `le` ask of a value, or of each item of a list."""
    if (sign := getattr(validator, "compare_op", None)) in _BOUNDS:
        if isinstance(validator.bound, (int, float)):
            yield _BOUNDS[sign], validator.bound
    elif (member := getattr(validator, "member_validator", None)) is not None:
        yield from _bounds(member)
    for inner in getattr(validator, "_validators", ()):
        yield from _bounds(inner)
