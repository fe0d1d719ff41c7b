"""Replaying the moves that were played before ruling R14 limited the turns in a row.

A save of rules revision 1 has only such moves. Saved again, it lists in `waived` those for which
that matters, and its later moves obey the ruling.
"""

from __future__ import annotations

from collections.abc import Container
from math import inf
from typing import Any

from .._core.rules import Rules
from .._core.values.events import ExtraTurnLost
from .._core.values.moves import Move
from .._match.history import HistoryNode, PlayedBy
from .records import Save


class _RulesWithoutTurnLimit(Rules):
    _max_turns_in_a_row = inf

    def __reduce__(self) -> tuple[Any, ...]:
        return _RulesWithoutTurnLimit, (self.deck, self.house_rules)


def moves_before_r14(save: Save) -> Container[int]:
    """The numbers, from 1, of the moves to give to `play_without_turn_limit`."""
    return range(1, len(save.moves) + 1) if save.rules_revision == 1 else set(save.waived)


def play_without_turn_limit(
    node: HistoryNode, rules: Rules, move: Move, played_by: PlayedBy
) -> HistoryNode:
    """As `node.then`, but no extra turn is lost."""
    played = node.then(rules, move, played_by)
    if ExtraTurnLost not in map(type, played.events):
        return played
    unlimited = _RulesWithoutTurnLimit(rules.deck, rules.house_rules, rules._plugins)
    return node.then(unlimited, move, played_by)


def waived_moves(last: HistoryNode) -> list[int]:
    """The `waived` of a save that ends at this node."""
    nodes = (node for node in last.backwards() if type(node.rules) is _RulesWithoutTurnLimit)
    return [node.move_count for node in nodes][::-1]
