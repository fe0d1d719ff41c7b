"""Rules that share a win, keep secrets and change the table."""

from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import (
    Announce,
    Ask,
    Eliminate,
    EndGame,
    HouseRule,
    Memory,
    MoveCard,
    RollDice,
    SetOrder,
    hookimpl,
)

CODE = Memory("code", "", private=True)


@frozen
class Share(HouseRule):
    """The first throw ends the game."""

    winners: tuple[int, ...] = (0, 2)

    @hookimpl
    def nathan_after(self, event: nr.Rolled):
        yield EndGame(self.winners[-1], winners=self.winners)


@frozen
class Hide(nr.Move):
    secret = True
    side: int


@frozen
class Guess(nr.Move):
    side: int


@frozen
class Riddle(HouseRule):
    """At set-up, seat 0 hides something, and seat 1 has a hint and a guess."""

    hint: int = 0

    @hookimpl
    def nathan_moves(self):
        return [Hide(1), Hide(2), Guess(1), Guess(2)]

    @hookimpl
    def nathan_setup(self):
        def hidden(side):
            yield CODE.set(f"side-{side}", seat=0)
            yield Announce("hidden", values={"side": side}, to=(0,))
            guesses = {Guess(guess): [EndGame(1)] if guess == side else [] for guess in (1, 2)}
            yield Ask(1, "guess", guesses, values={"hint": self.hint})

        yield Announce("Welcome")
        yield Ask(0, "hide", {Hide(side): list(hidden(side)) for side in (1, 2)})


SHELF = nr.Zone("shelf")
SCORE = Memory("score", 0, per_seat=True)


@frozen
class Upset(HouseRule):
    """Seat 1 is out, the order is reversed, two cards lie face up, and two dice are thrown."""

    @hookimpl
    def nathan_setup(self, state):
        yield from (SetOrder(reversed(state.order)), Eliminate(1), SCORE.add(3, seat=2))
        yield SHELF.draw(2)

    @hookimpl
    def nathan_instead(self, effect: RollDice):
        return [RollDice(2)]

    @hookimpl
    def nathan_after(self, state, event: nr.Drew):
        if not state.pile:
            yield from (MoveCard(card, SHELF, nr.Hand(event.seat)) for card in SHELF.cards(state))
