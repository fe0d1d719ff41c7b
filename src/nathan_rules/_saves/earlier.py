"""The earlier saves that a match carries, since their moves no longer replayed when it was opened.

Such a match starts from a checkpoint. If it did not carry the old save, a host that loads and saves
would destroy the history. Each is kept as JSON text, with no `earlier` of its own. Its `deck` is
null if that is the match's, whose texts and pictures may yet be corrected.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from .._core.rules import Rules
from .._core.values.errors import SaveError
from .._match.match import EarlierSave, Match
from .._parsing.strict_json import read_json
from .older_formats import older_checksums
from .records import Checksums, checksums_of
from .rules import SavedRules, deck_checksum


def checksums_for(data: dict[str, Any]) -> Checksums:
    """The checksums that a save of any format should have."""
    return older_checksums(data) or checksums_of(data, deck_checksum(json.dumps(data["deck"])))


def carried(data: dict[str, Any], rules: Rules) -> tuple[EarlierSave, ...]:
    """What a match must carry of the save that it resumes from: its earlier saves, and itself."""
    own = data | {"earlier": []} if "earlier" in data else data
    is_ours = deck_checksum(json.dumps(data["deck"])) == SavedRules.of(rules).whole_deck.checksum
    return (*data.get("earlier", ()), _with_deck(own, None if is_ours else data["deck"]))


def whole_texts(match: Match) -> Iterator[str]:
    """Each earlier save of a match as `loads` takes it, oldest first."""
    for text in match._earlier_saves:
        try:
            data = read_json(text)
            deck = data["deck"] or json.loads(SavedRules.of(match.rules).whole_deck.text)
            yield _with_deck(data, deck)
        except (ValueError, TypeError, KeyError) as error:
            raise SaveError("an earlier save inside this one is damaged") from error


def _with_deck(data: dict[str, Any], deck: dict[str, Any] | None) -> str:
    """A save's text with this deck, and with the checksum of its game to match."""
    data = data | {"deck": deck}
    return json.dumps(data | {"checksums": data["checksums"] | {"game": checksums_for(data).game}})
