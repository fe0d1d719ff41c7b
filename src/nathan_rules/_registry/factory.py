"""`load_deck` and `make_rules`, which issue a deck's warnings.

The rest of the library calls `review` and `rules_and_warnings`, which return them as values.
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeAlias

from .._core.plugins.hookspecs import HouseRule
from .._core.rules import Rules, has_only_built_ins
from .._core.values.deck import Deck
from .._core.values.errors import DeckError, DeckFinding, DeckWarning, PluginError, SetupError
from .._core.values.naming import quoted
from .._findings import Problem, deck_error, finding
from .builtin import DEFAULT_DECK
from .lookup import Instructions, Registry, built_in
from .options import HouseRuleSource, house_rule_from
from .plugins import Plugin
from .traps import refuse_traps

if TYPE_CHECKING:
    from .._decks import DeckFile, Reading

DeckSource: TypeAlias = Deck | str | os.PathLike[str] | Mapping[str, Any]
"""A deck, an installed deck's name, the path of a deck file, or the same data as a mapping."""

TO_DECLINE = ". To play without what it suggests, pass suggested=False"


def load_deck(source: DeckSource, *, plugins: Iterable[object] = ()) -> Deck:
    """A deck, from an installed name, a path or a mapping.

    Args:
        source: A `str` is a path only if it ends in a deck file's suffix.
        plugins: Modules, objects or `Instruction` classes that are not installed.

    Raises:
        DeckError: With every problem of the deck at once.
        SetupError: If no deck has that name.

    Warns:
        DeckWarning: For each thing that may not play or look as the deck's author meant.
    """
    deck, findings = _deck_and_warnings(source, Registry(plugins))
    _issue(findings)
    return deck


def make_rules(
    deck: DeckSource | None = None,
    house_rules: Iterable[HouseRuleSource] = (),
    *,
    suggested: bool = True,
    plugins: Iterable[object] = (),
) -> Rules:
    """The rules of a game: a deck and house rules. Their order only settles ties between them.

    ```pycon
    >>> nr.make_rules("plain", ["bump:steps=5"])
    Rules(deck=<Deck 'plain': 63 cards, 8 jokers>, house_rules=(Bump(steps=5),))

    ```

    Args:
        deck: A `Deck`, an installed deck's name, a `Path` or a mapping. By default, the bundled
            story. A `str` never opens a file, so it may be a player's text.
        house_rules: Each is a name, a `(name, options)` pair, `"bump:steps=3"`, or an instance.
        suggested: Whether to play the house rules that the deck suggests too. They follow those
            given, and one that is given takes the place of a suggestion of its name.
        plugins: Modules, objects, or `HouseRule` and `Instruction` classes that are not installed.

    Raises:
        SetupError: For an unknown name, a bad option, or rules that cannot be played together.
        DeckError: For a wrong deck, or one on which a pawn can get stuck for good.
        PluginError: For a plugin that is needed and is faulty.

    Warns:
        DeckWarning: As `load_deck` does.
    """
    if isinstance(deck, str) and re.search(r"[./\\]", deck):
        raise SetupError(
            f"there is no deck named {quoted(deck)}. To open a file, pass a Path or use load_deck"
        )
    rules, findings = rules_and_warnings(deck, house_rules, Registry(plugins), suggested=suggested)
    _issue(findings)
    return rules


def rules_and_warnings(
    deck: DeckSource | DeckFile | None,
    house_rules: Iterable[HouseRuleSource],
    registry: Registry,
    *,
    suggested: bool = True,
) -> tuple[Rules, tuple[DeckFinding, ...]]:
    """What `make_rules` makes, and the warnings that it would issue. A `str` may be a path here."""
    if type(suggested) is not bool:
        raise SetupError(f"suggested must be True or False, not {quoted(suggested)}")
    if isinstance(house_rules, (str, Mapping, set, frozenset)) or not hasattr(
        house_rules, "__iter__"
    ):
        raise SetupError(f"house_rules must be a list, in order, not {quoted(house_rules)}")
    chosen: dict[str, HouseRule] = {}
    for source in house_rules:
        rule = house_rule_from(source, registry)
        if rule.name in chosen:
            raise SetupError(f"the house rule {rule.name!r} is named twice")
        chosen[rule.name] = rule
    loaded, findings = _deck_and_warnings(DEFAULT_DECK if deck is None else deck, registry)
    added = suggested_rules(loaded, registry, besides=chosen) if suggested else ()
    try:
        rules = Rules(loaded, (*chosen.values(), *added), registry.sources)
    except SetupError as error:
        if names := [rule.name for rule in added if rule.name in error.house_rules]:
            error.args = (f"{error}. {_suggests(loaded, ' and '.join(names))}{TO_DECLINE}",)
        raise
    if not rules.house_rules and has_only_built_ins(loaded):
        refuse_traps(rules)
    return rules, findings


def suggested_rules(deck: Deck, registry: Registry, besides: Iterable[str]) -> list[HouseRule]:
    """The house rules that a deck suggests, less those with these names."""
    names, rules = set(besides), []
    for source in deck.suggested_rules:
        if (name := source.partition(":")[0].strip()) not in names:
            names.add(name)
            try:
                rules.append(house_rule_from(source, registry))
            except SetupError as error:
                raise SetupError(f"{_suggests(deck, name)}, but {error}{TO_DECLINE}") from error
    return rules


def _suggests(deck: Deck, names: str) -> str:
    return f"The deck {quoted(deck.name)} suggests {names}"


def review(source: DeckSource | DeckFile, registry: Registry, *, quick: bool = False) -> Reading:
    """A deck and its warnings, from a name, a path, a mapping or a file's bytes.

    With `quick`, the story is not searched for instructions.
    """
    # Slow to import, and a process that is sent its rules, or prints its help, reads no deck.
    from .._decks import SUFFIXES, Reading

    if isinstance(source, Deck):
        return Reading(source)
    if isinstance(source, str) and not source.lower().endswith(tuple(SUFFIXES)):
        if "." in source or os.sep in source:
            suffixes = ", ".join(sorted(SUFFIXES))
            raise SetupError(f"{quoted(source)} is no deck's name, and does not end in {suffixes}")
        return offered_deck(registry.find_owner("deck", source), source, registry, quick=quick)
    return _read(source, registry, quick)


def offered_deck(plugin: Plugin, name: str, registry: Registry, *, quick: bool) -> Reading:
    """Read the deck that a plugin offers under a name, unless it is as it was the last time."""
    source = plugin.offers["deck"][name]
    kept = _kept_readings(plugin.name, name, _content_of(source))
    reading = kept.get(quick)
    if reading is None or not _has_same_instructions(reading.deck, registry):
        reading = _read(source, registry, quick)
        if not any(card.picture_data for card in reading.deck.cards):
            kept[quick] = reading  # Pictures are large, and their files may change.
    return reading


@lru_cache(maxsize=32)
def _kept_readings(plugin: str, name: str, content: object) -> dict[bool, Reading]:
    """Where the readings of one version of a deck are kept, by whether they were quick."""
    return {}


def _content_of(source: Any) -> object:
    """What changes when an offered deck does. An unreadable file is for `_read` to report."""
    if isinstance(source, Mapping):
        return hash(repr(dict(source)))
    try:
        status = os.stat(source)  # noqa: PTH116 (it may be any PathLike)
    except (OSError, TypeError):  # It is missing, or is in an archive.
        return str(source)
    return os.fspath(source), status.st_mtime_ns, status.st_size


def _has_same_instructions(deck: Deck, registry: Registry) -> bool:
    """Whether each name on its cards still stands for the same class."""
    kinds = {type(effect) for card in deck.cards for effect in card.effects}
    return all(Instructions(registry).get(kind.name) is kind for kind in kinds)


def _read(source: object, registry: Registry, quick: bool) -> Reading:
    from pathlib import Path  # These are slow to import, as in `review`.

    from .._decks import DeckFile, review_deck

    instructions = Instructions(registry)
    is_source = isinstance(source, (str, os.PathLike, Mapping, DeckFile))
    if not (is_source or hasattr(source, "read_bytes")):
        raise SetupError(f"a deck is a name, a path or a mapping, not {quoted(source)}")
    try:
        data: Any = Path(source) if isinstance(source, (str, os.PathLike)) else source
        return review_deck(data, instructions, partial(_messages, registry), quick=quick)
    except DeckError as error:
        if instructions.has_missed and registry.broken:
            notes = (finding(Problem("broken_plugin", cause=b)) for b in registry.broken)
            raise deck_error((*error.findings, *notes)) from registry.broken[0]
        raise


def _deck_and_warnings(
    source: DeckSource | DeckFile, registry: Registry
) -> tuple[Deck, tuple[DeckFinding, ...]]:
    if isinstance(source, Deck):
        return source, ()
    # Our own decks are known to give no warning, and most programs start with one.
    is_ours = isinstance(source, str) and source in built_in().offers["deck"]
    reading = review(source, registry, quick=is_ours)
    return reading.deck, reading.warnings


def _messages(registry: Registry) -> Iterator[Mapping[str, Mapping[str, Any]]]:
    for plugin in (*registry.given, *registry.installed):
        with suppress(PluginError):  # It is blamed when a game uses it.
            yield plugin.messages()


def _issue(findings: Iterable[DeckFinding]) -> None:
    for found in findings:
        warnings.warn(DeckWarning(found), stacklevel=3)
