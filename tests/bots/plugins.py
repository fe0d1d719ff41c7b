"""Plugins that are hard on a dealer and on a bot, and a way to walk through a game."""

from random import Random

from attrs import frozen

import nathan_rules as nr
from nathan_rules import JOKER, Hand, Move, Rolled, State
from nathan_rules.plugin import (
    Advance,
    Ask,
    Effect,
    Eliminate,
    HouseRule,
    MoveCard,
    NextTurn,
    OfferGift,
    SetOrder,
    Zone,
    hookimpl,
)


def walk(rules, players, seed, *, limit=400):
    """Each state of a random game, chance's too, with the events that led to it."""
    luck, state, events = Random(seed), nr.new_game(rules, players), ()
    for _ in range(limit):
        yield state, events
        if state.is_over:
            return
        state, more = nr.step(rules, state, luck.choice(nr.legal_moves(rules, state)))
        events += more


def next_seat(state):
    return (state.turn + 1) % len(state.players)


@frozen
class Draughts(HouseRule):
    """A low roll blows a card to the next hand, the pile or the reserve."""

    @hookimpl
    def nathan_after(self, state: State, event: Rolled):
        own, hand = state.players[state.turn], Hand(state.turn)
        if event.face == 1 and own.cards:
            yield MoveCard(own.cards[-1], hand, Hand(next_seat(state)))
        elif event.face == 2 and own.cards:
            yield MoveCard(own.cards[0], hand, "pile")
        elif event.face == 3 and own.jokers:
            yield MoveCard(JOKER, hand, Hand(next_seat(state)))
        elif event.face == 4 and own.jokers:
            yield MoveCard(JOKER, hand, "reserve")
        elif event.face == 5 and state.laid + 1 in state.pile:
            yield MoveCard(state.laid + 1, "pile", "board")


@frozen
class Curfew(HouseRule):
    """A gift card ends the turn, whatever is left to lay."""

    @hookimpl
    def nathan_instead(self, state: State, effect: OfferGift):
        return [NextTurn(next_seat(state))]


@frozen
class Treadmill(HouseRule):
    """No pawn moves, so the game has no end."""

    @hookimpl
    def nathan_instead(self, effect: Advance):
        return [Ask(0, "wait", {Take(): [], Leave(): []})]

    @hookimpl
    def nathan_moves(self):
        return [Take(), Leave()]


@frozen
class Take(Move):
    pass


@frozen
class Leave(Move):
    pass


@frozen
class TakeLowest(Effect):
    def expand(self, rules, state):
        victim = next_seat(state)
        for card in state.players[victim].cards[:1]:
            yield MoveCard(card, Hand(victim), Hand(state.turn))


@frozen
class Pickpocket(HouseRule):
    """After a roll, take the next seat's lowest card. If `eager`, the question names it."""

    eager: bool = False

    @hookimpl
    def nathan_moves(self):
        return [Take(), Leave()]

    @hookimpl
    def nathan_after(self, rules, state: State, event: Rolled):
        taking = TakeLowest().expand(rules, state) if self.eager else [TakeLowest()]
        yield Ask(state.turn, "pickpocket", {Take(): taking, Leave(): []})


@frozen
class Telltale(HouseRule):
    """Offers a move only while the next seat holds card 5."""

    @hookimpl
    def nathan_moves(self):
        return [Take()]

    @hookimpl
    def nathan_offer(self, state: State):
        return {Take(): []} if 5 in state.players[next_seat(state)].cards else None


@frozen
class Upheaval(HouseRule):
    """A throw may turn up cards, take or discard one, reverse the order, or put seat 1 out."""

    @hookimpl
    def nathan_after(self, state: State, event: Rolled):
        shelf, hand, own = Zone("shelf"), Hand(state.turn), state.player(state.turn)
        yield from (MoveCard(card, shelf, hand) for card in shelf.cards(state)[-1:])
        if event.face == 1:
            yield SetOrder(reversed(state.order))
        elif event.face == 2 and own.cards:
            yield MoveCard(own.cards[-1], hand, shelf)
        elif event.face > 4:
            yield shelf.draw(2)
        if len(state.player(1).cards) > 3:
            yield Eliminate(1)
