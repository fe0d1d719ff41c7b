"""The rules of a save: writing its deck and house rules, and finding them again."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any

from attrs import asdict

from .._core.rules import Rules
from .._core.values.deck import Deck
from .._core.values.errors import NathanError, SaveError
from .._core.values.naming import quoted
from .._decks import deck_to_mapping
from .._parsing.converter import problems_in, structure
from .._registry.factory import offered_deck
from .._registry.lookup import Instructions, Registry
from .._registry.options import house_rule_from, options_of
from .credits import credits_of, follow_credit, plugin_classes
from .deck import read_saved_deck
from .format1 import SavedPlugin, SavedRule, checksum
from .format2 import DeckReference, Save


class Written:
    """A deck, or the reference to one, as a save holds it."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data, self.text, self.checksum = data, json.dumps(data), checksum(data)

    @cached_property
    def key(self) -> str:
        """A name under which to keep it, too long for anyone to make two decks that share one."""
        return key_of(self.text)


class SavedRules:
    """All that a save says of its rules. Each part is worked out and checked once for a `Rules`."""

    def __init__(self, rules: Rules) -> None:
        self._deck, self._house_rules, self._plugins = rules.deck, rules.house_rules, rules._plugins
        self._classes = list(plugin_classes(rules))
        self._last_deck: Written | None = None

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
    def whole_deck(self) -> Written:
        written = Written(deck_to_mapping(self._deck))
        if not self.has_deck(json.loads(written.text)):
            raise SaveError("its deck would not come back the same")
        return written

    @cached_property
    def deck_reference(self) -> Written:
        return Written(asdict(DeckReference(self._deck.name, self._fingerprint)))

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint(self._deck)

    @cached_property
    def _own_registry(self) -> Registry:
        return Registry(offer for _, offer in self._classes)

    def is_offered_by(self, registry: Registry) -> bool:
        """Whether a registry has the very same classes, from the same versions of their plugins."""
        owners = ((registry.owner(kind, one.name), kind, one) for kind, one in self._classes)
        is_same = all(owner and owner.offers[kind][one.name] is one for owner, kind, one in owners)
        return is_same and credits_of(self._classes, registry) == self.credits

    def deck_checksum(self, data: dict[str, Any]) -> str:
        """That of a save's deck, which is nearly always the one last saved or opened."""
        last = self._last_deck
        if last is None or last.text != json.dumps(data):
            last = self._last_deck = Written(data)
        return last.checksum

    def has_house_rules(self, saved: tuple[SavedRule, ...]) -> bool:
        """Compare rules and not their options, since a later plugin may have gained one."""
        if [rule.name for rule in saved] != [rule.name for rule in self._house_rules]:
            return False
        if "house_rules" in vars(self) and repr(saved) == repr(self.house_rules):  # 1 == True.
            return True
        built = (house_rule_from((one.name, one.options), self._own_registry) for one in saved)
        return tuple(built) == self._house_rules

    def has_deck(self, data: dict[str, Any]) -> bool:
        if reference := _reference_in(data):
            return reference.fingerprint == self._fingerprint
        if "whole_deck" in vars(self) and json.dumps(data) == self.whole_deck.text:
            return True
        return read_saved_deck(data, Instructions(self._own_registry)) == self._deck


def key_of(deck_text: str) -> str:
    return blake2b(deck_text.encode(errors="replace"), digest_size=32).hexdigest()


def fingerprint(deck: Deck) -> str:
    """Of all that affects play, and so of no word or picture. Light saves depend on it for ever."""
    instructions = [[str(effect) for effect in card.effects] for card in deck.cards]
    return checksum([deck.jokers, sorted(deck.gifts), instructions])


def check_rules_of(save: Save, rules: Rules) -> None:
    """Refuse rules that are not a save's."""
    given = SavedRules.of(rules)
    if not given.has_house_rules(save.house_rules):
        wanted = ", ".join(f"{rule.name} {rule.options}" for rule in save.house_rules)
        raise SaveError(
            f"these are not the save's house rules, which are: {quoted(wanted or 'none')}",
            code="wrong_rules",
        )
    if not given.has_deck(save.deck):
        name = quoted(save.deck.get("name"))
        raise SaveError(
            f"the deck of these rules is not the save's deck {name}, or has changed",
            code="wrong_rules",
        )


def build_rules(save: Save, registry: Registry, whole_deck: dict[str, Any] | None) -> Rules:
    """The rules that a save names, each from the plugin that it credits.

    Args:
        whole_deck: For a light save, its deck if the host has kept that apart.
    """
    for plugin in save.plugins:
        follow_credit(plugin, registry)
    if whole_deck is None and _reference_in(save.deck):
        return _built(save, registry, None)  # Its deck is whichever is installed now.
    # A stateless host opens the same rules at every request, so the latest few are kept.
    text = json.dumps([list(map(asdict, save.house_rules)), save.deck, whole_deck])
    slot = _recent_rules(key_of(text), tuple(map(id, registry.sources)))
    for rules in slot:
        if SavedRules.of(rules).is_offered_by(registry):
            return rules
    slot[:] = [rules := _built(save, registry, whole_deck)]
    return rules


@lru_cache(maxsize=8)
def _recent_rules(content: str, plugins: tuple[int, ...]) -> list[Rules]:
    """A place for one `Rules`, which keeps those plugins alive, and so their ids theirs."""
    return []


def _built(save: Save, registry: Registry, whole_deck: dict[str, Any] | None) -> Rules:
    if len({rule.name for rule in save.house_rules}) < len(save.house_rules):
        raise SaveError("the save is damaged: it names a house rule twice")
    house_rules = [house_rule_from((r.name, r.options), registry) for r in save.house_rules]
    reference = _reference_in(save.deck)
    if reference and whole_deck is None:
        deck = _installed_deck(reference, registry)
    else:
        deck = read_saved_deck(whole_deck or save.deck, Instructions(registry))
        if reference and reference.fingerprint != fingerprint(deck):
            raise SaveError("the deck that was kept for this save is not its own")
    # Not make_rules: a later release may refuse new games on a deck that old ones were played on.
    return Rules(deck, tuple(house_rules), registry.sources)


def _reference_in(data: dict[str, Any]) -> DeckReference | None:
    try:
        return structure(data, DeckReference) if "fingerprint" in data else None
    except Exception as error:
        raise SaveError(f"the save's deck is damaged: {problems_in(error)}") from error


def _installed_deck(wanted: DeckReference, registry: Registry) -> Deck:
    for deck in _decks_named(wanted.name, registry):
        if fingerprint(deck) == wanted.fingerprint:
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
            for offered, source in plugin.offers["deck"].items():
                if (offered == name) == is_offered_so:
                    with suppress(NathanError):
                        if (deck := offered_deck(source, registry, quick=True).deck).name == name:
                            yield deck
