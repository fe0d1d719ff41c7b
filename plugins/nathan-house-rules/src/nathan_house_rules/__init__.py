"""Twenty-two house rules for nathan-rules."""

import tomllib
from importlib.resources import files

from nathan_rules.plugin import HouseRule, hookimpl

from .dice import Reroll, RollToStart, SecondChance, SixAgain, TwoDice, UseRoll
from .endings import PlayOn, StoryOnly, Teams, Together
from .race import Bump, Chain, Handicap, HeadStart, NoExactRoll, StayPut
from .secrets import Duel, Peek, PeekAt, SecretTrap, SetTrap, Throw
from .story import (
    AskPlayer,
    ForcedGift,
    GoFish,
    HandOver,
    NotHeld,
    OpenHands,
    SpareTheRacers,
    StartingHand,
)

__all__ = [
    "AskPlayer",
    "Bump",
    "Chain",
    "Duel",
    "ForcedGift",
    "GoFish",
    "HandOver",
    "Handicap",
    "HeadStart",
    "NoExactRoll",
    "NotHeld",
    "OpenHands",
    "Peek",
    "PeekAt",
    "PlayOn",
    "Reroll",
    "RollToStart",
    "SecondChance",
    "SecretTrap",
    "SetTrap",
    "SixAgain",
    "SpareTheRacers",
    "StartingHand",
    "StayPut",
    "StoryOnly",
    "Teams",
    "Throw",
    "Together",
    "TwoDice",
    "UseRoll",
]


@hookimpl
def nathan_house_rules() -> list[type[HouseRule]]:
    return [
        *(StayPut, NoExactRoll, Chain, Bump, HeadStart, Handicap),
        *(SixAgain, TwoDice, SecondChance, RollToStart),
        *(ForcedGift, SpareTheRacers, OpenHands, GoFish, StartingHand),
        *(Teams, Together, PlayOn, StoryOnly),
        *(SecretTrap, Peek, Duel),
    ]


@hookimpl
def nathan_messages() -> dict[str, dict[str, object]]:
    return tomllib.loads((files(__name__) / "messages.toml").read_text(encoding="utf-8"))
