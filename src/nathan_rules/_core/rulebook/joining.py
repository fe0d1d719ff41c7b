"""The close of a turn: who joins the race, and where the jokers go."""

from __future__ import annotations

from attrs import frozen

from ..rules import Rules
from ..values.events import EventLog, Joined, JokersSetAside, Paid
from ..values.state import Draft, State, add_at
from ..values.tasks import FollowUps, Primitive, Task, check_seat


@frozen
class CloseTurn(Primitive):
    """Have those who have earned it join the race, then set jokers aside and pay what is owed."""

    is_public = True

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if False in game._racing and (game._may_join or not game._hands[game.turn]):
            seats = game._order.starting_at(game.turn)
            joining = [JoinRace(seat) for seat in seats if _must_join(game, seat)]
            game._may_join = ()
            if joining:
                return (*joining, _SETTLE)
        # Settle the jokers, unless there is no racer yet or no joker to move, as in most turns.
        if True in game._racing and (game.pile_jokers or game._debts or any(game._jokers)):
            return (_SETTLE,)
        return ()


@frozen
class JoinRace(Primitive):
    """Put a builder's pawn on 0. The first to join is the story winner.

    Attributes:
        seat: The builder who joins.
    """

    is_public = True
    _acts_for = "seat"
    seat: int

    def _check(self, rules: Rules, game: State) -> None:
        check_seat(game, self.seat)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if True not in game._racing:
            game.story_winner = self.seat
        if not game._racing[self.seat]:
            join(rules, game, log, self.seat)
        return ()


@frozen
class SettleJokers(Task):
    """Gather the jokers that the story no longer needs, and pay them to racers."""

    is_public = True

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if game.pile_jokers and game.is_complete:
            _set_aside(game, log, None, game.pile_jokers)
            game.pile_jokers = 0
        if any(game._jokers):  # R8: a racer's later jokers are set aside too.
            for seat, jokers in enumerate(game._jokers):
                if jokers and game._racing[seat]:
                    _set_aside(game, log, seat, jokers)
                    game._jokers = add_at(game._jokers, seat, -jokers)
        pay(game, log)
        return ()


def _must_join(game: State, seat: int) -> bool:
    """Whether a builder has got rid of every picture card. R7: drawing only jokers is not that."""
    if game._racing[seat] or game._hands[seat]:
        return False
    if seat == game.turn and (game._card_left_hand or not (game._pile or game.pile_jokers)):
        return True
    return seat in game._may_join or game.is_complete


def join(rules: Rules, game: Draft, log: EventLog, seat: int) -> None:
    owed = rules.settings.jokers_owed[game.player_count - 1]
    game._racing = (*game._racing[:seat], True, *game._racing[seat + 1 :])
    game._debts += (seat,) * owed
    if Joined in log.wants:
        log.add(Joined(seat=seat, owed=owed, won_story=seat == game.story_winner))


def pay(game: Draft, log: EventLog) -> None:
    """Pay owed jokers from the reserve. R9: in order of joining, each racer in full."""
    while game._debts and game.reserve:
        seat = game._debts[0]
        count = min(game._debts.count(seat), game.reserve)
        game._debts = game._debts[count:]
        game.reserve -= count
        game._parries = add_at(game._parries, seat, count)
        if Paid in log.wants:
            log.add(Paid(seat=seat, count=count))


def _set_aside(game: Draft, log: EventLog, seat: int | None, count: int) -> None:
    game.reserve += count
    if JokersSetAside in log.wants:
        log.add(JokersSetAside(seat=seat, count=count))


CLOSE_TURN, _SETTLE = CloseTurn(), SettleJokers()
