"""A rule that fills each field which format 3 added. Fixtures use it, so it never changes."""

from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Eliminate, HouseRule, Memory, MoveCard, SetOrder, Zone, hookimpl

STALL = Zone("auction.stall")
TURNS = Memory[int]("auction.turns", 0, per_seat=True)
BIDS = Memory[int]("auction.bids", 0, per_seat=True, lasts="turn")


@frozen
class Auction(HouseRule):
    """Each turn takes the stall and refills it. A 1 reverses play, and seat 1 has two turns."""

    @hookimpl
    def nathan_after(self, state: nr.State, event: nr.TurnBegan | nr.Rolled):
        seat = event.seat
        if isinstance(event, nr.TurnBegan):
            yield from (TURNS.add(1, seat=seat), BIDS.add(1, seat=seat))
            yield from (MoveCard(card, STALL, nr.Hand(seat)) for card in STALL.cards(state))
            return
        yield STALL.draw(2)
        if seat == 1 and TURNS.get(state, seat) == 2:
            yield Eliminate(seat)
        if event.face == 1:
            yield SetOrder(state.order[::-1])
