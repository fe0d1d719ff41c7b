"""A turn, from its start to the next seat's. When the agenda runs out, the turn passes."""

from __future__ import annotations

from attrs import frozen

from ..rules import Rules
from ..values.events import EventLog, ExtraTurnLost, MissedTurn, SkipsSet, TurnBegan, TurnEarned
from ..values.limits import MAX_PLAYERS, MAX_TURNS_TO_MISS, check_number
from ..values.moves import Move, Roll
from ..values.state import Draft, State, add_at
from ..values.tasks import WAITING, FollowUps, Primitive, Prompt, Task, check_seat
from .chance import ROLL_DICE, cached_draw_cards
from .ending import end_game
from .joining import CLOSE_TURN
from .race import cached_advance
from .story import LAYING


@frozen
class StartTurn(Primitive):
    """The whole turn: miss it, or else roll, use the throw, lay cards and close it."""

    is_public = True
    _acts_for = "turn"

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

    is_public = True
    _acts_for = "turn"

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat = game.turn
        if game._skips[seat]:
            game._skips = add_at(game._skips, seat, -1)
        game._turns_in_a_row = 0
        if MissedTurn in log.wants:
            log.add(MissedTurn(seat=seat, skips=game._skips[seat]))
        return ()


@frozen
class Rolling(Prompt):
    """Waits for the player to pick up the die."""

    is_public = True
    _acts_for = "turn"
    name = "roll"
    kinds = (Roll,)

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        return _ONLY_ROLL

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        return (ROLL_DICE,)


@frozen
class UseThrow(Primitive):
    """Play the sum of `state.dice`: a racer advances, and then anyone draws."""

    is_public = True
    _acts_for = "turn"

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat, total = game.turn, sum(game.dice)
        racing = (cached_advance(total),) if game._racing[seat] else ()
        drawing = (cached_draw_cards(seat, total, "die"),) if game._pile or game.pile_jokers else ()
        return racing + drawing


@frozen
class SetSkips(Primitive):
    """Set how many turns a seat has to miss.

    Attributes:
        seat: Who must miss them.
        skips: How many turns, in all. It replaces the seat's count.
    """

    is_public = True
    _acts_for = "seat"
    seat: int
    skips: int

    def _check(self, rules: Rules, game: State) -> None:
        check_seat(game, self.seat)
        check_number("skips", self.skips, 0, MAX_TURNS_TO_MISS)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game._skips = add_at(game._skips, self.seat, self.skips - game._skips[self.seat])
        if SkipsSet in log.wants:
            log.add(SkipsSet(seat=self.seat, skips=self.skips))
        return ()


@frozen
class PlayAgain(Primitive):
    """Give the next turn to the seat whose turn it is. Twice in one turn counts once."""

    is_public = True
    _acts_for = "turn"

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if not game._again and TurnEarned in log.wants:
            log.add(TurnEarned(seat=game.turn))
        game._again = True
        return ()


@frozen
class NextTurn(Primitive):
    """Pass the turn to a seat, and drop whatever is still pending in this one.

    If the seat is out, the turn goes to its follower. During the set-up it only names the
    seat that starts, and drops nothing.

    Attributes:
        seat: Who plays next.
    """

    is_public = True
    seat: int

    def _check(self, rules: Rules, game: State) -> None:
        check_seat(game, self.seat)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat = self.seat
        if game._order.out:
            if not game.order:
                return _end_with_nobody_left(game, log)
            seat = game._order.seat_or_follower(seat)
        is_same_seat, game.turn = game.turn == seat, seat
        if game._agenda and game._agenda[-1] == FIRST_TURN_AFTER_SET_UP:
            return ()
        is_counted = is_same_seat and not game.is_complete
        game._turns_in_a_row = game._turns_in_a_row + 1 if is_counted else 1
        return begin_turn(game, log)


@frozen
class FirstTurn(Task):
    """Begin the turn that the host or the set-up named, which no rule may give to another seat."""

    is_public = True
    after_set_up: bool = False  # While this one is on the agenda, `NextTurn` knows it is set-up.

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if not game.order:
            return _end_with_nobody_left(game, log)
        game.turn = game._order.seat_or_follower(game.turn)
        return begin_turn(game, log)


@frozen
class LoseExtraTurn(Task):
    """R14: pass the turn although it was earned again, or one racer could keep it for ever."""

    is_public = True

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game._again = False
        if ExtraTurnLost in log.wants:
            log.add(ExtraTurnLost(seat=game.turn))
        return (pass_turn(rules, game),)


def begin_turn(game: Draft, log: EventLog) -> FollowUps:
    """Forget all that lasts only for a turn, and start that of `game.turn`."""
    game.dice = game._agenda = ()
    game._card_left_hand, game._again = "", False
    if game._memory:
        game._memory = tuple([entry for entry in game._memory if not entry.for_turn])
    if TurnBegan in log.wants:
        log.add(_TURNS_BEGAN[game.turn])
    return (START_TURN,)


def _end_with_nobody_left(game: Draft, log: EventLog) -> FollowUps:
    """End the game, since every seat is out. It gets here if a rule cancelled that `EndGame`."""
    return end_game(game, log, None, reason="eliminated")


def pass_turn(rules: Rules, game: State) -> Task:
    """The task that follows a turn: the same seat's after an `again`, else the next seat's."""
    if not game._again:
        return _NEXT_TURNS[game._order.followers[game.turn]]
    is_too_many = game._turns_in_a_row >= rules._max_turns_in_a_row and not game.is_complete
    if is_too_many and len(game._order.seats) > 1:  # A lone survivor keeps nobody waiting.
        return LoseExtraTurn()
    return _NEXT_TURNS[game.turn]


def usual_rest_of_turn(state: State, prompt: str) -> tuple[Task, ...]:
    """The agenda behind `roll`, `parry`, `gift` or `lay` if no plugin had any say in this turn."""
    if state.turn in state._order.out:
        return (CLOSE_TURN,)
    laying = (CLOSE_TURN,) if state.is_complete else (LAYING, CLOSE_TURN)
    if prompt == "roll":
        return (USE_THROW, *laying)
    if prompt == "parry":
        drawing = cached_draw_cards(state.turn, sum(state.dice), "die")
        return (drawing, *laying) if state._pile or state.pile_jokers else laying
    return (LAYING, CLOSE_TURN) if prompt == "gift" else (CLOSE_TURN,)


FIRST_TURN_AFTER_SET_UP = FirstTurn(after_set_up=True)
START_TURN, MISS_TURN, ROLLING, USE_THROW = StartTurn(), MissTurn(), Rolling(), UseThrow()
_RACING_TURN, _BUILDING_TURN = (USE_THROW, CLOSE_TURN), (USE_THROW, LAYING, CLOSE_TURN)
_ONLY_ROLL = (Roll(),)
_TURNS_BEGAN = tuple(TurnBegan(seat=seat) for seat in range(MAX_PLAYERS))
_NEXT_TURNS = tuple(map(NextTurn, range(MAX_PLAYERS)))
