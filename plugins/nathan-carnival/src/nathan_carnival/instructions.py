"""Four instructions, which any deck may use."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from nathan_rules import JOKER, Move, Parries, Rules, State, View
from nathan_rules.plugin import (
    MAX_PLAYERS,
    Advance,
    Announce,
    Ask,
    Effect,
    Instruction,
    Marker,
    Memory,
    MoveCard,
    MovePawn,
    WalkPawn,
    hookimpl,
)

SEATS = range(MAX_PLAYERS)


@frozen
class SwapWith(Move):
    """`swap with 2`: change places with that seat's pawn."""

    notation: ClassVar[str] = "swap with {seat}"
    seat: int


LEAVING = Memory[int | None]("swap.leaving", None, lasts="turn")


@frozen
class Swap(Instruction):
    """Swap places with a pawn of your choice."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        finished = state.pawns_on(rules.deck.last)  # Some house rules play on past a finish.
        if rivals := [seat for seat in state.rivals if seat not in finished]:
            yield Ask(state.turn, "swap", {SwapWith(s): _swap(state, s) for s in rivals})

    @hookimpl
    def nathan_moves(self) -> Iterator[Move]:
        return map(SwapWith, SEATS)

    @hookimpl
    def nathan_instead(self, state: State, effect: MovePawn | WalkPawn) -> list[Effect] | None:
        # The pawns move one after the other, but the first must not bump the second.
        return [] if effect.seat == LEAVING.get(state) else None


def _swap(state: State, rival: int) -> Iterator[Effect]:
    yield LEAVING.set(rival)
    yield MovePawn(state.turn, state.player(rival).position, cause="swap")
    yield LEAVING.set(None)
    yield MovePawn(rival, state.position, cause="swap")


STUCK = Memory[tuple[int, ...]]("stuck.seats", ())


@frozen
class Stuck(Instruction):
    """You are stuck until you roll a 6."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield STUCK.set(tuple(sorted({*STUCK.get(state), state.turn})))

    @hookimpl
    def nathan_instead(self, rules: Rules, state: State, effect: Advance) -> list[Effect] | None:
        stuck = STUCK.get(state)
        if state.turn not in stuck:
            return None
        if min(6, rules.settings.faces) not in state.dice:
            return [Announce("The pawn is still stuck.")]
        # Freed only after the move, or a 6 that leads back to this card would trap it for good.
        freeing = STUCK.set(tuple(seat for seat in stuck if seat != state.turn))
        return [Announce("The pawn is free!"), effect, freeing]

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for seat in STUCK.get(view):
            if seat in view.order and view.players[seat].position < view.deck.last:
                yield Marker("stuck", seat=seat)


@frozen
class OthersBack(Instruction):
    """Everyone else goes back {steps}."""

    steps: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        players = state.players
        # The hindmost first, so that none lands on a pawn that is about to leave.
        for seat in sorted(state.rivals, key=lambda rival: players[rival].position):
            yield WalkPawn(seat, -self.steps, cause="others-back")

    def is_welcome(self, card: int) -> bool:
        return True

    def check(self, card: int, last: int) -> str | None:
        return None if 1 <= self.steps <= last else f"the distance must be from 1 to {last}"


@frozen
class StealFrom(Move):
    """`steal from 2`: take one of that seat's parries."""

    notation: ClassVar[str] = "steal from {seat}"
    seat: int


@frozen
class StealParry(Instruction):
    """Take a parry from a racer of your choice."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        thefts = {
            StealFrom(seat): [MoveCard(JOKER, Parries(seat), Parries(state.turn))]
            for seat in state.rivals
            if state.player(seat).parries
        }
        if thefts:
            yield Ask(state.turn, "steal-parry", thefts)

    def is_welcome(self, card: int) -> bool:
        return True

    @hookimpl
    def nathan_moves(self) -> Iterator[Move]:
        return map(StealFrom, SEATS)
