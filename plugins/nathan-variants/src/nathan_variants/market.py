"""A model of face-up cards."""

from collections.abc import Iterator

from attrs import field, frozen, validators

from nathan_rules import JOKER, CardOrJoker, Hand, Move, Rules, State, TurnBegan, View, Zone
from nathan_rules.plugin import (
    Ask,
    CloseTurn,
    DrawCards,
    Effect,
    HouseRule,
    Memory,
    MoveCard,
    StartTurn,
    hookimpl,
)

MARKET = Zone("market")
TAKEN = Memory[bool]("market.taken", False, lasts="turn")


@frozen
class TakeFromMarket(Move):
    """`take-from-market 12`: take that face-up card, or a joker."""

    card: CardOrJoker


@frozen
class DrawFromPile(Move):
    """`draw-from-pile`: leave the market alone, and draw as usual."""


@frozen
class Market(HouseRule):
    """{cards} cards lie face up. Once a turn, one card of the draw may come from there."""

    cards: int = field(default=3, validator=[validators.ge(1), validators.le(1000)])

    @hookimpl
    def nathan_moves(self, rules: Rules) -> list[Move]:
        pictures = map(TakeFromMarket, range(1, rules.deck.last + 1))
        return [*pictures, TakeFromMarket(JOKER), DrawFromPile()]

    @hookimpl
    def nathan_after(self, state: State, event: TurnBegan) -> Iterator[Effect]:
        # The market opens with the first turn, so it takes no part in another rule's set-up.
        missing = self.cards - len(MARKET.cards(state))
        if missing > 0 and _has_pile(state):
            yield MARKET.draw(missing)

    @hookimpl(trylast=True)
    def nathan_instead(
        self, state: State, effect: DrawCards | StartTurn | CloseTurn
    ) -> list[Effect] | None:
        seat, cards = state.turn, MARKET.cards(state)
        if not cards:
            return None
        if state.is_complete:  # Only jokers are left, which racers may be owed.
            return [*(MoveCard(card, MARKET, "reserve") for card in cards), effect]
        match effect:
            case DrawCards(count=count, cause="die") if count and not TAKEN.get(state):
                takes = _takes(state, DrawCards(seat, count - 1), MARKET.draw(1))
                return [Ask(seat, "market", {**takes, DrawFromPile(): [effect]})]
            # With no pile there is no draw, and the story still needs the market's cards.
            case StartTurn() if not (_has_pile(state) or state.player(seat).skips):
                return [Ask(seat, "market-closing", _takes(state)), effect]
            case _:
                return None

    @hookimpl
    def nathan_advise(self, view: View) -> Move | None:
        """Take a card that can be played at once, or else a joker, or else the lowest."""
        if view.prompt not in ("market", "market-closing"):
            return None
        cards = MARKET.cards(view)
        for card in cards:
            if card == view.laid + 1 or card in view.covered:
                return TakeFromMarket(card)
        return TakeFromMarket(JOKER if JOKER in cards else cards[0])


def _has_pile(state: State) -> bool:
    return bool(state.pile_jokers or state.pile)


def _takes(state: State, *then: Effect) -> dict[Move, list[Effect]]:
    """A move for each card of the market, which takes it and goes on with these effects."""
    return {
        TakeFromMarket(card): [TAKEN.set(True), MoveCard(card, MARKET, Hand(state.turn)), *then]
        for card in MARKET.cards(state)
    }
