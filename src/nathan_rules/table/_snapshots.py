"""Snapshots: a table serialised as text, so that it can resume after a restart."""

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
from ._revisions import EventCount, Revision

Decks: TypeAlias = MutableMapping[str, str]


@frozen
class _Snapshot:
    revision: int
    game: int
    save: str
    deck: str | None = None  # If the save holds no deck, that deck's key in `decks`.
    undone: int | None = None
    resumed: int = 0  # How many earlier saves its match carries.


def snapshot_of(revision: Revision, decks: Decks | None) -> str:
    """The text to store. With `decks`, it holds only its deck's key, and the deck is put there.

    The deck is stored before the snapshot, so a crash never leaves a snapshot without its deck.
    """
    data: dict[str, object] = {"revision": revision.number, "game": revision.game}
    if revision.undone is not None:
        data["undone"] = revision.undone
    if resumed := len(revision.match._earlier_saves):
        data["resumed"] = resumed
    if decks is not None:
        deck = SavedRules.of(revision.match.rules).whole_deck
        if deck.key not in decks:
            decks[deck.key] = deck.text
        data["deck"] = deck.key
    return json.dumps(data | {"save": dumps(revision.match, deck=decks is None)})


def restore(snapshot: str | bytes, decks: Decks | None, registry: Registry) -> Revision:
    try:
        stored = structure(read_json(snapshot), _Snapshot)
    except Exception as error:
        raise SaveError(
            f"this is not a table's snapshot: {problems_in(error)}", code="not_a_save"
        ) from error
    deck = None if stored.deck is None else _stored_deck(stored.deck, decks)
    match, warning = open_save(stored.save, registry, deck)
    if warning:
        log.warning(warning)
    if len(match._earlier_saves) != stored.resumed:
        # It has resumed from a checkpoint, or has its history back: to clients it is a new game.
        return Revision.of_new_game(stored.revision + 1, after_bots(match))
    counts = (EventCount(stored.revision, match._last.event_count),)
    return Revision(stored.revision, stored.game, match, counts, stored.undone)


def _stored_deck(key: str, decks: Decks | None) -> dict[str, Any]:
    text = None if decks is None else decks.get(key)
    if not isinstance(text, str) or key_of(text) != key:
        raise SaveError(
            f"the deck {quoted(key)} of this snapshot is missing or damaged:"
            " give the table the decks= that it was stored with",
            code="needs_deck",
        )
    deck: dict[str, Any] = json.loads(text)
    return deck
