"""The order of play, and who is out of it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple


class TurnOrder(NamedTuple):
    """Who plays after whom.

    Attributes:
        seats: Those that are still in, in their order of play.
        followers: For each seat, the next to play. A seat that is out keeps its last follower.
        out: The other seats, ascending.
    """

    seats: tuple[int, ...]
    followers: tuple[int, ...]
    out: tuple[int, ...] = ()

    def rearranged(self, seats: Iterable[int]) -> TurnOrder:
        """Another order of the same seats. Any that are out are ignored."""
        order = tuple(seat for seat in seats if seat not in self.out)
        following = dict(zip(order, order[1:] + order[:1], strict=True))
        followers = tuple(following.get(seat, old) for seat, old in enumerate(self.followers))
        return TurnOrder(order, followers, self.out)

    def changed_in_turn(self, turn: int, seats: tuple[int, ...]) -> TurnOrder:
        """As `rearranged`, but if the seat whose turn it is has gone out, find who now follows it.

        That is the next of `seats` if they name it. If they reverse the order, it is the seat that
        used to come before it. Otherwise it keeps its follower.
        """
        order = self.rearranged(seats)
        if turn not in self.out or not order.seats:
            return order
        follower = self.followers[turn]
        if turn in seats:
            after = seats[seats.index(turn) :] + seats
            follower = next(seat for seat in after if seat in order.seats)
        elif order.seats != self.seats and all(
            order.followers[self.followers[seat]] == seat for seat in self.seats
        ):
            follower = order.followers[follower]
        followers = (*order.followers[:turn], follower, *order.followers[turn + 1 :])
        return order._replace(followers=followers)

    def without(self, seat: int) -> TurnOrder:
        """The order once one more seat is out."""
        heir = self.followers[seat]
        return TurnOrder(
            tuple(other for other in self.seats if other != seat),
            tuple(heir if follower == seat else follower for follower in self.followers),
            tuple(sorted((*self.out, seat))),
        )

    def seat_or_follower(self, seat: int) -> int:
        """The seat itself, unless it is out."""
        return self.followers[seat] if seat in self.out else seat

    def starting_at(self, seat: int) -> tuple[int, ...]:
        """The seats that are in, from this one or its follower on."""
        start = self.seats.index(self.seat_or_follower(seat)) if self.seats else 0
        return self.seats[start:] + self.seats[:start]


@cache  # So that the states of every game share it.
def clockwise(players: int) -> TurnOrder:
    """The order in which a game starts."""
    return TurnOrder(tuple(range(players)), (*range(1, players), 0))


def is_clockwise(order: tuple[int, ...]) -> bool:
    """Whether play goes from each seat to the next higher one, wherever it starts."""
    return sum(seat > after for seat, after in pairwise((*order, *order[:1]))) <= 1
