"""House rules that change how the story is built."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, field, frozen, validators

from nathan_rules import End, Give, Hand, Keep, Move, Rules, State, View
from nathan_rules.plugin import (
    MAX_PLAYERS,
    Ask,
    DrawCards,
    Effect,
    HouseRule,
    Memory,
    MoveCard,
    Settings,
    hookimpl,
)


@frozen
class ForcedGift(HouseRule):
    """A gift may not be passed up."""

    @hookimpl
    def nathan_forbid(self, move: Keep) -> str:
        return "a gift may not be passed up"


@frozen
class SpareTheRacers(HouseRule):
    """No gift may go to a racer."""

    @hookimpl
    def nathan_forbid(self, state: State, move: Give) -> str | None:
        return "no gift may go to a racer" if state.player(move.to).racing else None

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if ForcedGift() in rules.house_rules:
            return "with forced-gift and spare-the-racers, the last builder would have no move"
        return None


@frozen
class OpenHands(HouseRule):
    """Every hand, draw and gift is public."""

    @hookimpl
    def nathan_settings(self, settings: Settings) -> Settings:
        return evolve(settings, open_hands=True)


@frozen
class StartingHand(HouseRule):
    """Everyone starts with {cards} cards, or with an equal share of a pile that is too small."""

    cards: int = field(default=5, validator=validators.ge(1))

    @hookimpl
    def nathan_setup(self, state: State) -> Iterator[Effect]:
        share = (len(state.pile) + state.pile_jokers) // len(state.order)
        for seat in state.order:
            yield DrawCards(seat, min(self.cards, share))


@frozen
class AskPlayer(Move):
    """`ask 2`: ask that seat for the next card."""

    notation: ClassVar[str] = "ask {seat}"
    seat: int


@frozen
class HandOver(Move):
    """`hand-over`: give up the card that was asked for."""


@frozen
class NotHeld(Move):
    """`go-fish`: say that the card is not in the hand."""

    notation: ClassVar[str] = "go-fish"


ASKED = Memory[bool]("go-fish.asked", False, lasts="turn")


@frozen
class GoFish(HouseRule):
    """Once a turn, while laying, ask another player for the next card."""

    @hookimpl
    def nathan_moves(self) -> list[Move]:
        return [*map(AskPlayer, range(MAX_PLAYERS)), HandOver(), NotHeld()]

    @hookimpl
    def nathan_offer(self, rules: Rules, state: State) -> dict[Move, list[Effect]] | None:
        if state.prompt != "lay" or state.laid == rules.deck.last or ASKED.get(state):
            return None
        others = (seat for seat in sorted(state.order) if seat != state.turn)
        return {AskPlayer(seat): [ASKED.set(True), Answer(seat)] for seat in others}

    @hookimpl
    def nathan_advise(self, view: View) -> Move | None:
        """With nothing to lay, ask the largest hand if the next card would let one's own follow."""
        if End() not in view.legal_moves or view.laid + 2 not in view.hand:
            return None
        asks = [move for move in view.legal_moves if isinstance(move, AskPlayer)]
        sizes = {ask: view.players[ask.seat].hand_size for ask in asks}
        return max(asks, key=lambda ask: sizes[ask]) if any(sizes.values()) else None


@frozen
class Answer(Effect):
    """The seat is asked whether or not it holds the card, and may only tell the truth."""

    is_public = True
    seat: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        card = state.laid + 1
        if card in state.player(self.seat).cards:
            handing = MoveCard(card, Hand(self.seat), Hand(state.turn))
            yield Ask(self.seat, "go-fish", {HandOver(): [handing]})
        else:
            yield Ask(self.seat, "go-fish", {NotHeld(): []})
