"""A table as text, to go on from after a restart."""

from __future__ import annotations

import json
from collections.abc import MutableMapping
from typing import Any, TypeAlias

from attrs import frozen

from .._core.values.errors import SaveError
from .._core.values.naming import quoted
from .._parsing.converter import problems_in, structure
from .._parsing.strict_json import read_json
from .._registry.lookup import Registry
from .._saves import dumps
from .._saves.rules import SavedRules, key_of
from ._errors import log
from ._game import after_bots, open_save
from ._revisions import Mark, Revision

Decks: TypeAlias = MutableMapping[str, str]


@frozen
class _Snapshot:
    revision: int
    game: int
    save: str
    deck: str | None = None  # If the save is light, the key under which its deck is kept.
    undone: int | None = None


def snapshot_of(revision: Revision, decks: Decks | None) -> str:
    """With `decks`, the snapshot is light. Its deck is stored first, so a crash loses neither."""
    data: dict[str, object] = {"revision": revision.number, "game": revision.game}
    if revision.undone is not None:
        data["undone"] = revision.undone
    if decks is not None:
        deck = SavedRules.of(revision.match.rules).whole_deck
        if deck.key not in decks:
            decks[deck.key] = deck.text
        data["deck"] = deck.key
    return json.dumps(data | {"save": dumps(revision.match, deck=decks is None)})


def restore(snapshot: str | bytes, decks: Decks | None, registry: Registry) -> Revision:
    try:
        kept = structure(read_json(snapshot), _Snapshot)
    except Exception as error:
        raise SaveError(f"this is not a table's snapshot: {problems_in(error)}") from error
    deck = None if kept.deck is None else _kept_deck(kept.deck, decks)
    match, warning = open_save(kept.save, registry, deck)
    if warning:  # It is no longer the game that clients saw at that revision.
        log.warning(warning)
        return Revision.opening(kept.revision + 1, after_bots(match))
    marks = (Mark(kept.revision, len(match.events())),)
    return Revision(kept.revision, kept.game, match, marks, kept.undone)


def _kept_deck(key: str, decks: Decks | None) -> dict[str, Any]:
    text = None if decks is None else decks.get(key)
    if not isinstance(text, str) or key_of(text) != key:
        raise SaveError(
            f"the deck {quoted(key)} of this snapshot is missing or damaged:"
            " give the table the decks= that it was stored with"
        )
    deck: dict[str, Any] = json.loads(text)
    return deck
