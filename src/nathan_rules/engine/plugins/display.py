"""What a plugin tells the table."""

from __future__ import annotations

from attrs import frozen

from ...model.effects import FollowUps, Primitive, check_text
from ...model.events import EventLog, Said
from ...model.state import Draft, State
from ..ruleset import Rules


@frozen
class Announce(Primitive):
    """Show some words to the whole table."""

    text: str

    def _check(self, rules: Rules, game: State) -> None:
        check_text("text", self.text)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if Said in log.wants:
            log.add(Said(seat=game.turn, text=self.text))
        return ()
