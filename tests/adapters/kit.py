"""Rules that share a win and keep secrets."""

from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Announce, Ask, EndGame, HouseRule, Memory, hookimpl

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
