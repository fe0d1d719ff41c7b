"""The earlier saves that a match carries, since their moves no longer replayed when it was opened.

Such a match starts from a checkpoint. If it did not carry the old save, a host that loads and saves
would destroy the history. Each is kept as JSON text, with no `earlier` of its own. Its `deck` is
null if that is the match's.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from .._core.rules import Rules
from .._core.values.errors import SaveError
from .._match.match import EarlierSave, Match
from .._parsing.strict_json import read_json
from .rules import SavedRules


def carried(data: dict[str, Any], rules: Rules) -> tuple[EarlierSave, ...]:
    """What a match must carry of the save that it resumes from: its earlier saves, and itself."""
    own = data | {"earlier": []} if "earlier" in data else data
    if json.dumps(data["deck"]) == SavedRules.of(rules).whole_deck.text:
        own = own | {"deck": None}
    return (*data.get("earlier", ()), json.dumps(own))


def whole_texts(match: Match) -> Iterator[str]:
    """Each earlier save of a match as `loads` takes it, oldest first."""
    for text in match._earlier_saves:
        try:
            data = read_json(text)
            deck = data["deck"] or json.loads(SavedRules.of(match.rules).whole_deck.text)
        except (ValueError, TypeError, KeyError) as error:
            raise SaveError("an earlier save inside this one is damaged") from error
        yield json.dumps(data | {"deck": deck})
