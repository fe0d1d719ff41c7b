"""The rules of a save: writing its deck and house rules, and finding them again."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any

from attrs import asdict, evolve

from .._core.plugins.hookspecs import HouseRule
from .._core.rules import Rules
from .._core.values.deck import Deck
from .._core.values.errors import NathanError, SaveError
from .._core.values.naming import quoted
from .._core.values.tasks import Instruction
from .._decks import deck_to_mapping
from .._parsing.converter import problems_in, structure
from .._parsing.strict_json import canonical
from .._registry.factory import offered_deck
from .._registry.lookup import Instructions, Registry, built_in
from .._registry.options import house_rule_from, options_of
from .credits import credits_of, plugin_classes, use_saved_plugin
from .deck import read_saved_deck
from .older_formats import older_fingerprints
from .records import DeckReference, Save, SavedPlugin, SavedRule, digest, fingerprint


class SerializedDeck:
    """A deck, or the reference to one, as a save holds it."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.text = json.dumps(data)
        self.checksum = deck_checksum(self.text)

    @cached_property
    def key(self) -> str:
        """A key to store it under: a hash, too long for two decks to be made to share it."""
        return key_of(self.text)


class SavedRules:
    """All that a save says of its rules. Each part is worked out and checked once for a `Rules`."""

    def __init__(self, rules: Rules) -> None:
        self._deck, self._house_rules, self._plugins = rules.deck, rules.house_rules, rules._plugins
        self._classes = list(plugin_classes(rules))

    @classmethod
    def of(cls, rules: Rules) -> SavedRules:
        saved: SavedRules = rules._cache.get(cls) or rules._cache.setdefault(cls, cls(rules))
        return saved

    @cached_property
    def credits(self) -> tuple[SavedPlugin, ...]:
        return credits_of(self._classes, Registry(self._plugins))

    @cached_property
    def house_rules(self) -> tuple[SavedRule, ...]:
        saved = tuple(SavedRule(rule.name, options_of(rule)) for rule in self._house_rules)
        if not self.has_house_rules(saved):
            raise SaveError("its house rules would not come back the same")
        return saved

    @cached_property
    def whole_deck(self) -> SerializedDeck:
        written = SerializedDeck(deck_to_mapping(self._deck))
        if self._read_deck(json.loads(written.text)) != self._deck:
            raise SaveError("its deck would not come back the same")
        return written

    @cached_property
    def deck_reference(self) -> SerializedDeck:
        return SerializedDeck(asdict(DeckReference(self._deck.name, self._fingerprint)))

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint(self._deck)

    @cached_property
    def _own_registry(self) -> Registry:
        return Registry(offer for _, offer in self._classes)

    def has_house_rules(self, saved: tuple[SavedRule, ...]) -> bool:
        """Compare rules and not their options, since a later plugin may have gained one."""
        if [rule.name for rule in saved] != [rule.name for rule in self._house_rules]:
            return False
        if "house_rules" in vars(self) and repr(saved) == repr(self.house_rules):  # 1 == True.
            return True
        built = (house_rule_from((one.name, one.options), self._own_registry) for one in saved)
        return tuple(built) == self._house_rules

    def has_deck(self, save: Save) -> bool:
        """Ignore pictures' bytes, since another release may encode the same file differently."""
        data = save.deck
        if reference := _reference_in(data):
            wanted = reference.fingerprint
            return wanted == self._fingerprint or _has_fingerprint(self._deck, wanted, save.format)
        if "whole_deck" in vars(self) and json.dumps(data) == self.whole_deck.text:
            return True
        return _without_images(self._read_deck(data)) == _without_images(self._deck)

    def _read_deck(self, data: dict[str, Any]) -> Deck:
        return read_saved_deck(data, Instructions(self._own_registry))


def _without_images(deck: Deck) -> Deck:
    title, *cards = (evolve(card, picture_data="") for card in (deck.card(0), *deck.cards))
    return evolve(deck, title_card=title, cards=tuple(cards))


@lru_cache(maxsize=8)  # A stateless host opens the same deck at every request.
def deck_checksum(deck_text: str) -> str:
    return digest(canonical(deck_text))


def key_of(deck_text: str) -> str:
    return blake2b(deck_text.encode(errors="replace"), digest_size=32).hexdigest()


def _has_fingerprint(deck: Deck, wanted: str, save_format: int) -> bool:
    return wanted == fingerprint(deck) or wanted in older_fingerprints(deck, save_format)


def own_rules_among(save: Save, rules: Rules) -> Rules:
    """The given rules, less any of the deck's suggestions that the save does not play.

    Raises:
        SaveError: If those are not the save's rules.
    """
    played = {rule.name for rule in save.house_rules}
    declined = {source.partition(":")[0].strip() for source in rules.deck.suggested_rules} - played
    kept = tuple(rule for rule in rules.house_rules if rule.name not in declined)
    if kept != rules.house_rules and played == {rule.name for rule in kept}:
        rules = Rules(rules.deck, kept, rules._plugins)
    given = SavedRules.of(rules)
    if not given.has_house_rules(save.house_rules):
        wanted = ", ".join(f"{rule.name} {rule.options}" for rule in save.house_rules)
        raise SaveError(
            f"these are not the save's house rules, which are: {quoted(wanted or 'none')}",
            code="wrong_rules",
        )
    if not given.has_deck(save):
        name = quoted(save.deck.get("name"))
        raise SaveError(
            f"the deck of these rules is not the save's deck {name}, or has changed",
            code="wrong_rules",
        )
    return rules


def build_rules(save: Save, registry: Registry, whole_deck: dict[str, Any] | None) -> Rules:
    """The rules that a save names, each from the plugin that it credits.

    Args:
        whole_deck: For a light save, its deck if the host has kept that apart.
    """
    for plugin in save.plugins:
        use_saved_plugin(plugin, registry)
    if len({rule.name for rule in save.house_rules}) < len(save.house_rules):
        raise SaveError("the save is damaged: it names a house rule twice")
    house_rules = tuple(house_rule_from((r.name, r.options), registry) for r in save.house_rules)
    reference = _reference_in(save.deck)
    # Not make_rules: a later release may refuse new games on a deck that old ones were played on.
    if reference and whole_deck is None:
        return Rules(
            _installed_deck(reference, save.format, registry), house_rules, registry.sources
        )
    data = whole_deck or save.deck
    if registry.sources:  # Never cached: a script or a notebook may change these in place.
        deck = read_saved_deck(data, Instructions(registry))
        rules = Rules(deck, house_rules, registry.sources)
    else:
        classes = [(kind, registry.find(kind, name)) for kind, name in registry.chosen]
        instructions = tuple(offer for kind, offer in classes if kind == "instruction")
        versions_and_options = repr((credits_of(classes, registry), save.house_rules))
        rules = _cached_rules(json.dumps(data), instructions, house_rules, versions_and_options)
    if reference and not SavedRules.of(rules).has_deck(save):
        raise SaveError("the deck that was kept for this save is not its own")
    return rules


@lru_cache(maxsize=8)  # A stateless host opens the same rules at every request.
def _cached_rules(
    deck_text: str,
    instructions: tuple[type[Instruction], ...],
    house_rules: tuple[HouseRule, ...],
    versions_and_options: str,
) -> Rules:
    """The last argument is only part of the key: a `Rules` remembers both once it is saved."""
    known = {kind.name: kind for kind in instructions} | {**built_in().offers["instruction"]}
    return Rules(read_saved_deck(json.loads(deck_text), known), house_rules)


def _reference_in(data: dict[str, Any]) -> DeckReference | None:
    try:
        return structure(data, DeckReference) if "fingerprint" in data else None
    except Exception as error:
        raise SaveError(f"the save's deck is damaged: {problems_in(error)}") from error


def _installed_deck(wanted: DeckReference, save_format: int, registry: Registry) -> Deck:
    for deck in _decks_named(wanted.name, registry):
        if _has_fingerprint(deck, wanted.fingerprint, save_format):
            return deck
    raise SaveError(
        f"the save holds no deck, and no installed deck is its {quoted(wanted.name)} as it was"
        " then: open it with rules=, made from that deck",
        code="needs_deck",
    )


def _decks_named(name: str, registry: Registry) -> Iterator[Deck]:
    """Try those that are offered under the name first, though a deck may give itself another."""
    for is_offered_so in (True, False):
        for plugin in registry.plugins():
            for offered in plugin.offers["deck"]:
                if (offered == name) == is_offered_so:
                    with suppress(NathanError):
                        deck = offered_deck(plugin, offered, registry, quick=True).deck
                        if deck.name == name:
                            yield deck
