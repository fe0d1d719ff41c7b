"""Four instructions, which any deck may use."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from nathan_rules import JOKER, Chose, Move, Obey, Parries, Parry, PawnMoved, Rules, State, View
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
    preview,
)

SEATS = range(MAX_PLAYERS)


@frozen
class SwapWith(Move):
    """`swap with 2`: change places with that seat's pawn."""

    notation: ClassVar[str] = "swap with {seat}"
    seat: int


LEAVING = Memory[int | None]("swap.leaving", None, lasts="turn")
CALLED_OFF = Announce("The swap is called off.")


@frozen
class Swap(Instruction):
    """Swap places with a pawn of your choice."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        finished = state.pawns_on(rules.deck.last)  # Some house rules play on past a finish.
        if rivals := [seat for seat in state.rivals if seat not in finished]:
            yield Ask(state.turn, "swap", {SwapWith(seat): [SwapPawns(seat)] for seat in rivals})

    @hookimpl
    def nathan_moves(self) -> Iterator[Move]:
        return map(SwapWith, SEATS)

    @hookimpl
    def nathan_instead(self, state: State, effect: MovePawn | WalkPawn) -> list[Effect] | None:
        # The pawns move one after the other, but the first must not bump the second.
        return [] if effect.seat == LEAVING.get(state) else None

    @hookimpl
    def nathan_advise(self, view: View) -> Move | None:
        """Swap with the furthest pawn, and parry only if none is ahead."""
        here = view.players[view.turn].position
        if view.prompt == "parry" and view.deck.card(here).effects == (self,):
            rivals = (view.players[seat] for seat in view.order if seat != view.turn)
            cards = [one.position for one in rivals if one.racing and one.position < view.deck.last]
            return Obey() if max(cards, default=here) >= here else Parry()
        seats = [move.seat for move in view.legal_moves if isinstance(move, SwapWith)]
        return SwapWith(_furthest(view, seats)) if seats else None


def _furthest(view: View, seats: list[int]) -> int:
    return max(seats, key=lambda seat: view.players[seat].position)


@frozen
class SwapPawns(Effect):
    """Move both pawns, or neither if another rule would keep one of them from its new card."""

    is_public = True
    rival: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        ours = MovePawn(state.turn, state.player(self.rival).position, cause="swap")
        theirs = MovePawn(self.rival, state.position, cause="swap")
        if ours.to == theirs.to:
            return
        first = [LEAVING.set(self.rival), ours, LEAVING.set(None)]
        after, events = preview(rules, state, [*first, theirs])
        moved = {(event.seat, event.to) for event in events if isinstance(event, PawnMoved)}
        if any(isinstance(event, Chose) for event in events):  # Only the answer will tell.
            yield from (*first, FinishSwap(ours, theirs))
        elif after.is_over or {(ours.seat, ours.to), (theirs.seat, theirs.to)} <= moved:
            yield from (*first, theirs)
        else:
            yield CALLED_OFF


@frozen
class FinishSwap(Effect):
    """Move the second pawn if the first has moved, and put the first back if the second stays."""

    is_public = True
    ours: MovePawn
    theirs: MovePawn
    has_tried: bool = False

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        ours, theirs = self.ours, self.theirs
        if not self.has_tried:
            has_left = state.position != theirs.to
            yield from (theirs, FinishSwap(ours, theirs, True)) if has_left else [CALLED_OFF]
        elif state.player(theirs.seat).position == ours.to:
            yield from (CALLED_OFF, MovePawn(ours.seat, theirs.to, cause="swap"))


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

    @hookimpl
    def nathan_advise(self, view: View) -> Move | None:
        """Take it from the furthest pawn."""
        seats = [move.seat for move in view.legal_moves if isinstance(move, StealFrom)]
        return StealFrom(_furthest(view, seats)) if seats else None
