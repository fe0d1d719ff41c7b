"""A turn, from its start to the next seat's. When the agenda runs out, the turn passes."""

from __future__ import annotations

from attrs import frozen

from ...model.effects import WAITING, FollowUps, Primitive, Prompt, Task, check_seat
from ...model.events import EventLog, MissedTurn, SkipsSet, TurnBegan, TurnEarned
from ...model.limits import MAX_EFFECTS, MAX_PLAYERS, check_number
from ...model.moves import Move, Roll
from ...model.state import Draft, State, add_at, snapshot
from ..ruleset import Rules
from .chance import ROLL_DICE, draw_cards
from .joining import CLOSE_TURN
from .race import advance
from .story import LAYING


@frozen
class StartTurn(Primitive):
    """The whole turn: miss it, or else roll, use the throw, lay cards and close it."""

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat = game.turn
        if game._skips[seat]:
            return (MISS_TURN,)
        if not (game._racing[seat] or game._pile or game.pile_jokers):
            return (LAYING, CLOSE_TURN)  # R2: with nothing to draw, a builder does not roll.
        is_complete = game.laid == rules.deck.last and not game._covered
        game._agenda = (_RACING_TURN if is_complete else _BUILDING_TURN) + game._agenda
        game._prompt = ROLLING
        return WAITING


@frozen
class MissTurn(Primitive):
    """In place of a turn: miss it, which uses up one turn to miss if there is any."""

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat = game.turn
        if game._skips[seat]:
            game._skips = add_at(game._skips, seat, -1)
        if MissedTurn in log.wants:
            log.add(MissedTurn(seat=seat, skips=game._skips[seat]))
        return ()


@frozen
class Rolling(Prompt):
    """Waits for the player to pick up the die."""

    name = "roll"
    kinds = (Roll,)

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        return _ONLY_ROLL

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        return (ROLL_DICE,)


@frozen
class UseThrow(Primitive):
    """Play the sum of `state.dice`: a racer advances, and then anyone draws."""

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat, total = game.turn, sum(game.dice)
        racing = (advance(total),) if game._racing[seat] else ()
        drawing = (draw_cards(seat, total),) if game._pile or game.pile_jokers else ()
        return racing + drawing


@frozen
class SetSkips(Primitive):
    """Set how many turns a seat has to miss."""

    seat: int
    skips: int

    def _check(self, rules: Rules, game: State) -> None:
        check_seat(game, self.seat)
        check_number("skips", self.skips, 0, MAX_EFFECTS)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game._skips = add_at(game._skips, self.seat, self.skips - game._skips[self.seat])
        if SkipsSet in log.wants:
            log.add(SkipsSet(seat=self.seat, skips=self.skips))
        return ()


@frozen
class PlayAgain(Primitive):
    """Give the next turn to the seat whose turn it is. Twice in one turn counts once."""

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if not game._again and TurnEarned in log.wants:
            log.add(TurnEarned(seat=game.turn))
        game._again = True
        return ()


@frozen
class NextTurn(Primitive):
    """Pass the turn to a seat, and drop whatever is still pending in this one."""

    seat: int

    def _check(self, rules: Rules, game: State) -> None:
        check_seat(game, self.seat)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game.turn = self.seat
        game.dice = game._agenda = ()
        game._shed = game._again = False
        if game._memory:
            game._memory = tuple([entry for entry in game._memory if not entry.for_turn])
        if TurnBegan in log.wants:
            log.turn_start = snapshot(game)
            log.add(TurnBegan(seat=self.seat))
        return (START_TURN,)


@frozen
class FirstTurn(Task):
    """Begin the turn that the host named, which no house rule may give to another seat."""

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return NextTurn(game.turn)._run(rules, game, log)


def pass_turn(game: State) -> NextTurn:
    """The task that follows a turn: the same seat's after an `again`, else the next seat's."""
    return _NEXT_TURNS[game.turn if game._again else (game.turn + 1) % len(game._hands)]


START_TURN, MISS_TURN, ROLLING, USE_THROW = StartTurn(), MissTurn(), Rolling(), UseThrow()
_RACING_TURN, _BUILDING_TURN = (USE_THROW, CLOSE_TURN), (USE_THROW, LAYING, CLOSE_TURN)
_ONLY_ROLL = (Roll(),)
_NEXT_TURNS = tuple(map(NextTurn, range(MAX_PLAYERS)))
