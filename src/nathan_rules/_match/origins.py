"""Where a match began: at the beginning of a game, or at a checkpoint."""

from __future__ import annotations

from attrs import frozen

from .._core.checkpoint import Checkpoint
from .._core.rules import Rules, check_is_rules
from .._core.start import resume, start, starts_at_race
from .._core.values.errors import SetupError
from .._core.values.events import EVENT_KINDS, EventLog
from .._core.values.naming import quoted
from .._core.values.tasks import STREAMS
from .history import HistoryNode


@frozen
class Opening:
    """A match that began at the beginning."""

    players: int
    first: int
    race_only: bool

    def first_node(self, rules: Rules) -> HistoryNode:
        if type(self.race_only) is not bool:
            raise SetupError(f"race_only must be True or False, not {quoted(self.race_only)}")
        log = EventLog(EVENT_KINDS)
        state = start(rules, self.players, self.first, race_only=self.race_only, log=log)
        return HistoryNode.first(rules, state, log, (0,) * len(STREAMS))


@frozen
class Resumption:
    """A match that began at a checkpoint: a save's, or that of a state that the host gave."""

    checkpoint: Checkpoint
    luck_used: tuple[int, ...]

    def first_node(self, rules: Rules) -> HistoryNode:
        log = EventLog(EVENT_KINDS)
        return HistoryNode.first(rules, resume(rules, self.checkpoint, log), log, self.luck_used)


def opening_of(rules: Rules, players: int, first: int, race_only: bool | None) -> Opening:
    """The opening that a host asks for. `race_only=None` is as the deck suggests."""
    check_is_rules(rules)
    return Opening(players, first, starts_at_race(rules, race_only))
