"""From a match to a save."""

from __future__ import annotations

import json

from ..decks import deck_to_mapping
from ..match.match import Match, Opening, Resumption
from ..model.errors import NathanError, SaveError
from ..model.naming import quoted
from ..registry.options import options_of
from .credits import credits_of, plugin_classes
from .format import (
    FORMAT,
    RULES_REVISION,
    Checksums,
    LuckUsed,
    Save,
    SavedCheckpoint,
    SavedRule,
    checkpoint_of,
    checksums_of,
    converter,
)
from .reading import check_move_count, read


def write(match: Match) -> str:
    if not isinstance(match, Match):
        raise SaveError(f"only a Match can be saved, not {quoted(match)}")
    try:
        check_move_count(match._last.move_count)
        data = converter().unstructure(_save_of(match))
        data["checksums"] = converter().unstructure(checksums_of(data))
        # One line for each key, so that the head of the file says what it is.
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
        text = "{\n" + ",\n".join(lines) + "\n}\n"
        # Opening it is the one sure way to refuse all that `loads` would.
        classes = [offer for _, offer in plugin_classes(match.rules)]
        if read(text, classes, compare_versions=False)[0] != match:
            raise SaveError("it would not come back the same")
    except NathanError as error:
        raise SaveError(f"this match cannot be saved: {error}") from error
    return text


def _save_of(match: Match) -> Save:
    rules, origin = match.rules, match._origin
    return Save(
        format=FORMAT,
        rules_revision=RULES_REVISION,
        plugins=credits_of(rules),
        house_rules=tuple(SavedRule(rule.name, options_of(rule)) for rule in rules.house_rules),
        seed=None if match._luck is None else str(match._luck.seed),
        meta=match.meta,
        opening=origin if isinstance(origin, Opening) else None,
        resumed_from=_as_checkpoint(origin) if isinstance(origin, Resumption) else None,
        checkpoint=checkpoint_of(match._last),
        moves=tuple(map(str, match.moves)),
        deck=deck_to_mapping(rules.deck),
        checksums=Checksums("", ""),
    )


def _as_checkpoint(origin: Resumption) -> SavedCheckpoint:
    return SavedCheckpoint(0, LuckUsed(*origin.luck_used), origin.position)
