"""The instructions that any deck can use."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from ..plugins.display import Announce
from ..rules import Rules
from ..values.events import EventLog
from ..values.limits import MAX_SKIP, MAX_TURNS_TO_MISS
from ..values.state import Draft, State
from ..values.tasks import Effect, FollowUps, Instruction
from .race import MovePawn, WalkPawn
from .turn import PlayAgain, SetSkips


class BuiltIn(Instruction):
    """The base of our instructions. They skip the checks on plugins: `load_deck` checked them."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._is_built_in = cls.__module__ == __name__  # A plugin's subclass is checked.

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return tuple(self.expand(rules, game))


@frozen
class Forward(BuiltIn):
    """Move forward {steps}.

    Attributes:
        steps: How many cards to move forward.
    """

    steps: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield WalkPawn(state.turn, self.steps)

    def is_welcome(self, card: int) -> bool:
        return True

    def check(self, card: int, last: int) -> str | None:
        return _distance_problem(self.steps, last)


@frozen
class Back(BuiltIn):
    """Go back {steps}.

    Attributes:
        steps: How many cards to move back.
    """

    steps: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield WalkPawn(state.turn, -self.steps)

    def check(self, card: int, last: int) -> str | None:
        return _distance_problem(self.steps, last)


@frozen
class Goto(BuiltIn):
    """Go to card {card}.

    Attributes:
        card: The number of the card to go to.
    """

    card: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield MovePawn(state.turn, min(self.card, state.laid))

    def is_welcome(self, card: int) -> bool:
        return self.card >= card

    def check(self, card: int, last: int) -> str | None:
        if 0 <= self.card <= last:
            return None
        return f"card {self.card} is off the board, which goes from 0 to {last}"


@frozen
class Skip(BuiltIn):
    """Miss {turns} of your turns.

    Attributes:
        turns: How many turns to miss.
    """

    turns: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        skips = state.player(state.turn).skips + self.turns
        yield SetSkips(state.turn, min(skips, MAX_TURNS_TO_MISS))

    def check(self, card: int, last: int) -> str | None:
        return None if 1 <= self.turns <= MAX_SKIP else f"it can miss 1 to {MAX_SKIP} turns"


@frozen
class Again(BuiltIn):
    """Take another turn."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield PlayAgain()

    def is_welcome(self, card: int) -> bool:
        return True


@frozen
class Say(BuiltIn):
    """Show the table some words to act on: {text}

    Attributes:
        text: The words to show.
    """

    _acts_for = None
    text: str

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield Announce(self.text)

    def is_welcome(self, card: int) -> bool:
        return True

    def check(self, card: int, last: int) -> str | None:
        return None if self.text.strip() else "there is nothing to say"


def _distance_problem(steps: int, last: int) -> str | None:
    return None if 1 <= steps <= last else f"the distance must be from 1 to {last}"
