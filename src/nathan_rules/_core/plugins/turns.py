"""A plugin's ways to change the turn: the order of play, who is in, and the throw."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import field, frozen

from ..rulebook.ending import EndGame
from ..rules import Rules
from ..values.cards import JOKER, Hand, Parries, listed
from ..values.events import DiceSet, Eliminated, EventLog, OrderSet
from ..values.limits import MAX_DICE, check_number
from ..values.state import Draft, State, add_at
from ..values.tasks import FollowUps, Primitive, check_seat
from .cards import move_card


def _in_order(numbers: Iterable[int]) -> tuple[int, ...]:
    if isinstance(numbers, (set, frozenset)):
        raise TypeError("give the numbers in order, not as a set")
    return tuple(numbers)


@frozen
class SetOrder(Primitive):
    """Set the order of play. It names every seat that is still in, once, and may name others.

    If the seat whose turn it is has been put out, the turn passes from the place that it had.

    Attributes:
        seats: The seats, in their new order of play.
    """

    is_public = True
    seats: tuple[int, ...] = field(converter=_in_order)

    def _check(self, rules: Rules, game: State) -> None:
        for seat in self.seats:
            check_seat(game, seat)
        if sorted(s for s in self.seats if s not in game._order.out) != sorted(game.order):
            raise ValueError(f"it must name each of the seats {sorted(game.order)} once")

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game._order = game._order.changed_in_turn(game.turn, self.seats)
        if OrderSet in log.wants:
            log.add(OrderSet(order=game.order))
        return ()


@frozen
class Eliminate(Primitive):
    """Put a seat out for good: its hand goes to the pile, and its parries to the reserve.

    Any step or effect for it is then dropped. With nobody left, the game ends with no winner.

    Attributes:
        seat: Who is put out.
    """

    is_public = True
    _acts_for = "seat"
    seat: int

    def _check(self, rules: Rules, game: State) -> None:
        check_seat(game, self.seat)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat = self.seat
        for card in listed(game._hands[seat], game._jokers[seat]):
            move_card(game, log, card, Hand(seat), "pile")
        for _ in range(game._parries[seat]):
            move_card(game, log, JOKER, Parries(seat), "reserve")
        game._debts = tuple(other for other in game._debts if other != seat)
        game._may_join = tuple(other for other in game._may_join if other != seat)
        game._skips = add_at(game._skips, seat, -game._skips[seat])
        game._again &= seat != game.turn
        game._order = game._order.without(seat)
        # These are the rulebook's own steps. The loop drops a plugin's when their time comes.
        game._agenda = tuple(task for task in game._agenda if not task._is_for_out_seat(game))
        if Eliminated in log.wants:
            log.add(Eliminated(seat=seat))
        return () if game.order else (EndGame(None, reason="eliminated"),)


@frozen
class SetDice(Primitive):
    """Replace `state.dice` by 1 to 10 faces, so that `UseThrow` and other rules see that throw.

    Attributes:
        faces: The new throw, with one face for each die.
    """

    is_public = True
    _acts_for = "turn"
    faces: tuple[int, ...] = field(converter=_in_order)

    def _check(self, rules: Rules, game: State) -> None:
        check_number("the number of faces", len(self.faces), 1, MAX_DICE)
        for face in self.faces:
            check_number("a face", face, 1, rules.settings.faces)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game.dice = self.faces
        if DiceSet in log.wants:
            log.add(DiceSet(seat=game.turn, dice=self.faces))
        return ()
