"""A model of a counter for each seat, earned and spent."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import field, frozen, validators

from nathan_rules import Exchanged, Laid, Move, Rules, State, View
from nathan_rules.plugin import (
    Ask,
    Effect,
    HouseRule,
    Marker,
    Memory,
    RollDice,
    UseThrow,
    hookimpl,
    preview_throw,
)

COINS = Memory[int]("coins.held", 0, per_seat=True)
BOUGHT = Memory[bool]("coins.bought", False, lasts="turn")


@frozen
class KeepCoins(Move):
    """`keep-coins`: play the throw as it fell."""


@frozen
class BuyThrow(Move):
    """`buy-throw`: pay to throw anew, and play that instead."""

    notation: ClassVar[str] = "buy-throw"
    price: int


@frozen
class Coins(HouseRule):
    """Each card laid or exchanged earns a coin. Once a turn, {price} coins buy a new throw."""

    price: int = field(default=5, validator=[validators.ge(1), validators.le(10_000)])

    @hookimpl
    def nathan_moves(self) -> list[Move]:
        return [KeepCoins(), BuyThrow(self.price)]

    @hookimpl
    def nathan_after(self, event: Laid | Exchanged) -> Iterator[Effect]:
        yield COINS.add(1, seat=event.seat)

    @hookimpl
    def nathan_instead(self, state: State, effect: UseThrow) -> list[Effect] | None:
        seat = state.turn
        if BOUGHT.get(state) or COINS.get(state, seat) < self.price:
            return None
        buying = [BOUGHT.set(True), COINS.add(-self.price, seat=seat), RollDice(), effect]
        choices: dict[Move, list[Effect]] = {KeepCoins(): [effect], BuyThrow(self.price): buying}
        # The price is on the move, since a question's values would make the question private.
        return [Ask(seat, "coins", choices)]

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for seat in sorted(view.order):
            if coins := COINS.get(view, seat):
                yield Marker("coins", seat=seat, values={"coins": coins})

    @hookimpl
    def nathan_advise(self, rules: Rules, view: View) -> Move | None:
        """Save the coins for the race, and spend them there on a poor throw."""
        if view.prompt != "coins":
            return None
        is_racing = view.players[view.turn].racing
        return BuyThrow(self.price) if is_racing and _is_poor_throw(rules, view) else KeepCoins()


def _is_poor_throw(rules: Rules, view: View) -> bool:
    """Whether the throw does not finish, and hurts, falls short of its sum, or gains little."""
    landing = preview_throw(rules, view)
    gain = landing.card - view.players[view.turn].position
    is_low = gain < sum(view.dice) or 2 * gain < len(view.dice) * rules.settings.faces
    return not landing.finishes and (landing.hurts or (is_low and landing.card < view.laid))
