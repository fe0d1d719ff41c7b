"""A rule with secrets and a shared win. Fixtures were made with it, so it never changes."""

from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Ask, AtRandom, EndGame, Finish, HouseRule, Memory, hookimpl

GUESS = Memory[int]("stash.guess", 0, private=True)


@frozen
class Hide(nr.Move):
    secret = True
    box: int


@frozen
class Stash(HouseRule):
    """Whoever has guessed the box that chance chose shares the win."""

    @hookimpl
    def nathan_moves(self):
        return [Hide(1), Hide(2)]

    @hookimpl
    def nathan_setup(self, state: nr.State):
        yield AtRandom({Hide(box): [GUESS.set(box)] for box in (1, 2)})
        for seat in range(len(state.players)):
            yield Ask(seat, "stash", {Hide(box): [GUESS.set(box, seat=seat)] for box in (1, 2)})

    @hookimpl
    def nathan_instead(self, state: nr.State, effect: Finish):
        seats = range(len(state.players))
        winners = [s for s in seats if s == effect.seat or GUESS.get(state, s) == GUESS.get(state)]
        return [EndGame(effect.seat, winners=winners, reason="stash")]
