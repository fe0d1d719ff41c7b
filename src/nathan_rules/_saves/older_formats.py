"""All that reading an older format takes. The rest of the package knows only today's records.

Each format has only added keys, so upgrading a save gives it those that it lacks.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain, islice, product
from typing import Any

from attrs import astuple, evolve, fields

from .._core.plugins.memory import HAS_SECRET_FLAG
from .._core.rules import Rules, instructions_in
from .._core.values.deck import Deck
from .._core.values.events import Event
from .records import FORMAT, Checksums, Save, SavedPosition, changed_arguments, checksum

# The keys that each format added to a save, with the value that stands for them in older ones.
_ADDED_IN: dict[int, dict[str, object]] = {
    2: {"waived": [], "stopped": None},
    4: {"played_by": None, "now": None, "earlier": []},
}
# The keys that each added to a checkpoint's position. They have defaults in `records.py`.
_ADDED_TO_A_POSITION_IN = {
    2: ("private_memory", "may_join", "turns_in_a_row", "other_winners", "end_reason"),
    3: ("order", "out", "zones", "seat_memory", "begun"),
}
_MISCOUNTED = ("together.played", "together.rounds")
_MAX_FINGERPRINTS = 256


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """A save's data with every key of today's format. Its `format` still says what it was."""
    for later in range(data["format"] + 1, FORMAT + 1):
        added = _ADDED_IN.get(later, {})
        stray = [key for key in added if key in data]
        for checkpoint in (data.get("resumed_from"), data.get("checkpoint")):
            match checkpoint:
                case {"position": dict(position)}:
                    stray += [k for k in _ADDED_TO_A_POSITION_IN.get(later, ()) if k in position]
        if stray:
            raise ValueError(f"format {data['format']} has no key {stray[0]!r}")
        data = data | added
    return data


def older_checksums(data: dict[str, Any]) -> Checksums | None:
    """A save's checksums, if its format worked them out in another way than today's."""
    if data["format"] > 1:
        return None
    game = ("deck", "house_rules", "seed", "meta", "opening", "resumed_from", "checkpoint")
    return Checksums(checksum([data[key] for key in game]), checksum(data["moves"]))


def as_release_wrote(
    found: SavedPosition, saved: SavedPosition, save: Save, rules: Rules
) -> SavedPosition:
    """The position that a save's moves lead to, as its own release would have written it."""
    if save.rules_revision < 3:
        # The shipped rule `together` miscounted turns once the order had changed. If the moves
        # still replay, the game stands, with the right count.
        right = [one for one in found.memory if one[0] not in _MISCOUNTED]
        miscounted = [one for one in saved.memory if one[0] in _MISCOUNTED]
        found = evolve(found, memory=(*right, *miscounted))
    if save.format == 1:
        # It has no count of turns in a row. And its writer also called an unannotated
        # `nathan_after` for an internal event, so such a rule's memory may differ: trust the save.
        hears_all = any(Event in hook.hears for hook in rules._after.hooks)
        return evolve(found, turns_in_a_row=1, memory=saved.memory if hears_all else found.memory)
    if save.format == 2:  # It does not record that a secret once lasted a turn.
        private = tuple(one for one in found.private_memory if one[0] != HAS_SECRET_FLAG)
        return evolve(found, private_memory=private)
    return found


def older_fingerprints(deck: Deck, save_format: int) -> Iterator[str]:
    """Each other fingerprint that a light save of this format may have for a deck, likeliest first.

    Format 2's holds each instruction's whole notation. A plugin may since have added fields with
    defaults, so also try without the last fields of each kind, where every card leaves them so.
    """
    if save_format != 2:
        return
    droppable: dict[type, int] = {}
    for effect in instructions_in(deck):
        count = len(fields(type(effect))) - max(changed_arguments(effect), default=-1) - 1  # type: ignore[arg-type]
        droppable[type(effect)] = min(count, droppable.get(type(effect), count))
    # First as many fields from every kind, since there may be too many other ways to try them all.
    most = list(droppable.values())
    alike = ([min(count, limit) for limit in most] for count in range(max(most, default=0) + 1))
    others = product(*(range(limit + 1) for limit in most))
    for counts in islice(chain(alike, others), _MAX_FINGERPRINTS):
        dropped = dict(zip(droppable, counts, strict=True))
        cards = [
            [_notation(one, dropped[type(one)]) for one in card.effects] for card in deck.cards
        ]
        yield checksum([deck.jokers, sorted(deck.gifts), cards])


def _notation(effect: Any, dropped: int) -> str:
    if not dropped:
        return str(effect)
    kept = astuple(effect)[:-dropped]
    return " ".join((effect.name, *(json.dumps(value, ensure_ascii=False) for value in kept)))
