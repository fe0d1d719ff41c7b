"""A model of changing the order of play."""

from attrs import frozen

from nathan_rules import State
from nathan_rules.plugin import CloseTurn, Effect, HouseRule, SetOrder, hookimpl


@frozen
class Reverse(HouseRule):
    """A 1 reverses the order of play."""

    @hookimpl(tryfirst=True)
    def nathan_instead(self, state: State, effect: CloseTurn) -> list[Effect] | None:
        # Wait for the close of the turn: until then, another rule may change the throw.
        return [effect, SetOrder(reversed(state.order))] if 1 in state.dice else None
