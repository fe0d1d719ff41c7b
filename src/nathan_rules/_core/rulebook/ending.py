"""The end of the game: on the last card, or wherever a plugin or the host says."""

from __future__ import annotations

from attrs import field, frozen

from ..rules import Rules
from ..values.events import EventLog, NobodyWon, Won
from ..values.naming import quoted
from ..values.state import Draft, Ending, State
from ..values.tasks import OVER, FollowUps, Primitive, as_seats, check_racer, check_seat


@frozen
class Finish(Primitive):
    """A pawn has ended a move on the last card. R11: it wins at once, however it came there.

    Only a `nathan_instead` whose annotation names `Finish` is asked about it.

    Attributes:
        seat: Whose pawn it is.
    """

    is_public = True
    _acts_for = "seat"
    _needs_exact_annotation = True
    seat: int

    def _check(self, rules: Rules, game: State) -> None:
        check_racer(game, self.seat)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return end_game(game, log, self.seat)


@frozen
class EndGame(Primitive):
    """End the game at once, with this winner or with none.

    Attributes:
        winner: The seat that wins, or `None` if nobody does.
        winners: All the seats that win, `winner` among them. By default it wins alone.
        reason: Picks the message `ending.REASON`, which tells how the game ended.
    """

    is_public = True
    winner: int | None
    winners: tuple[int, ...] = field(default=(), kw_only=True, converter=as_seats)
    reason: str = field(default="", kw_only=True)

    def _check(self, rules: Rules, game: State) -> None:
        for seat in self.winners if self.winner is None else (self.winner, *self.winners):
            check_seat(game, seat)
        if self.winners and self.winner not in self.winners:
            raise ValueError(f"the winner must be among the winners, and {self.winner} is not")
        if type(self.reason) is not str:
            raise ValueError(f"reason must be text, not {quoted(self.reason)}")

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return end_game(game, log, self.winner, self.winners, self.reason)


def end_game(
    game: Draft, log: EventLog, winner: int | None, winners: tuple[int, ...] = (), reason: str = ""
) -> FollowUps:
    winners = () if winner is None else winners or (winner,)
    game._ending = Ending(winner, winners, reason)
    game._prompt, game._agenda = None, ()
    if winner is None and NobodyWon in log.wants:
        log.add(NobodyWon(reason=reason))
    elif winner is not None and Won in log.wants:
        log.add(Won(seat=winner, winners=winners, reason=reason))
    return OVER
