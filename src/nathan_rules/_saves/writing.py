"""From a match to a save, refusing whatever `loads` would."""

from __future__ import annotations

import json
import re
from itertools import takewhile
from typing import Any

from attrs import asdict, astuple

from .._core.play import parse_move
from .._core.values.errors import NathanError, SaveError
from .._core.values.naming import quoted
from .._match.history import HistoryNode
from .._match.match import Match
from .._match.origins import Opening, Resumption
from .before_r14 import waived_moves
from .checkpoints import digest_of, last_checkpoint, saved_checkpoint
from .reading import check_move_count, check_size, checked_resumption
from .records import FORMAT, PLAYED_BY, RULES_REVISION, SavedOpening, SavedStop, checksums_of
from .rules import SavedRules


def write(match: Match, *, with_deck: bool) -> str:
    if not isinstance(match, Match):
        raise SaveError(
            f"only a Match can be saved, not a {type(match).__name__}", code="cannot_save"
        )
    if type(with_deck) is not bool:
        raise SaveError(f"deck must be True or False, not {quoted(with_deck)}", code="cannot_save")
    try:
        check_move_count(match._last.move_count)
        rules = SavedRules.of(match.rules)
        deck = rules.whole_deck if with_deck else rules.deck_reference
        data = _data_of(match, rules)
        checksums = asdict(checksums_of(data, deck.checksum))
        texts = {key: json.dumps(value) for key, value in data.items()}
        for key in ("resumed_from", "checkpoint", "moves"):
            if "\\ud" in texts[key]:
                _check_surrogates(data[key])
        texts.update(deck=deck.text, checksums=json.dumps(checksums))
        # One line for each key, so that the head of the file says what it is.
        text = "{\n" + ",\n".join(f'"{key}": {value}' for key, value in texts.items()) + "\n}\n"
        check_size(text)
        _check_replay(match)
    except NathanError as error:
        is_too_large = isinstance(error, SaveError) and error.code == "too_large"
        code = "too_large" if is_too_large else "cannot_save"
        raise SaveError(f"this match cannot be saved: {error}", code=code) from error
    return text


def _data_of(match: Match, rules: SavedRules) -> dict[str, Any]:
    """A `Save` as data, but for its deck and its checksums."""
    origin, state = match._origin, match.state
    if checkpoint := last_checkpoint(match._last):
        checked_resumption(checkpoint, match.rules)
    is_opening = isinstance(origin, Opening)
    return {
        "format": FORMAT,
        "rules_revision": RULES_REVISION,
        "plugins": list(map(asdict, rules.credits)),
        "house_rules": list(map(asdict, rules.house_rules)),
        "seed": None if match.seed is None else str(match.seed),
        "meta": match.meta,
        "opening": asdict(SavedOpening(*astuple(origin))) if is_opening else None,
        "resumed_from": (
            asdict(saved_checkpoint(0, origin)) if isinstance(origin, Resumption) else None
        ),
        "checkpoint": checkpoint and asdict(checkpoint),
        "stopped": asdict(SavedStop(state.winner, state.winners)) if match._last.is_stop else None,
        "moves": _saved_moves(match._last),
        "waived": waived_moves(match._last),
        "played_by": "".join([PLAYED_BY[n.played_by] for n in match._last.backwards() if n.move])[
            ::-1
        ],
        "now": digest_of(state),
        "earlier": match._earlier_saves,
    }


def _saved_moves(last: HistoryNode) -> tuple[str, ...]:
    """The notation of every move. It extends the last save's, since hosts save after each move."""
    fresh = []
    for node in last.backwards():
        if known := node.saved_moves:
            node.saved_moves = None  # Or a long game would keep a list for each of its moves.
            break
        fresh.append(node)
    moves = (*(known or ()), *(str(node.move) for node in reversed(fresh) if node.move is not None))
    last.saved_moves = moves
    return moves


def _check_surrogates(data: object) -> None:
    """Refuse two halves of a character side by side, which JSON would read back as one."""
    if halves := re.search("[\ud800-\udbff][\udc00-\udfff]", json.dumps(data, ensure_ascii=False)):
        raise SaveError(f"a plugin's text holds a character cut in two: {halves[0]!a}")


def _check_replay(match: Match) -> None:
    """Play again, from their notation, the moves that no earlier `dumps` or `loads` has played."""
    for node in takewhile(lambda node: not node.has_replayed, match._last.backwards()):
        if not node.is_stop and _replayed(match, node).state != node.state:
            raise SaveError("it would not come back the same: a plugin has changed its mind")
    match._last.has_replayed = True


def _replayed(match: Match, node: HistoryNode) -> HistoryNode:
    rules = match.rules
    if node.previous is None:
        return match._origin.first_node(rules)
    return node.previous.then(node.rules, parse_move(rules, str(node.move)))
