"""Five house rules for nathan-rules, each a short model of one mechanism."""

import tomllib
from importlib.resources import files

from nathan_rules.plugin import HouseRule, hookimpl

from .coins import BuyThrow, Coins, KeepCoins
from .knock_out import KnockOut
from .market import DrawFromPile, Market, TakeFromMarket
from .pick_a_die import PickADie, PlayDie
from .reverse import Reverse

__all__ = [
    "BuyThrow",
    "Coins",
    "DrawFromPile",
    "KeepCoins",
    "KnockOut",
    "Market",
    "PickADie",
    "PlayDie",
    "Reverse",
    "TakeFromMarket",
]


@hookimpl
def nathan_house_rules() -> list[type[HouseRule]]:
    return [Reverse, KnockOut, PickADie, Market, Coins]


@hookimpl
def nathan_messages() -> dict[str, dict[str, object]]:
    return tomllib.loads((files(__name__) / "messages.toml").read_text(encoding="utf-8"))
