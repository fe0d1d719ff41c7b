"""Snakes and ladders, and the Game of the Goose: two races, and their kind of instruction."""

import tomllib
from importlib.resources import files

from nathan_rules.plugin import HouseRule, Instruction, hookimpl

from .boards import GOOSE, SNAKES_AND_LADDERS
from .goose import Goose
from .instructions import (
    BackByRoll,
    Challenge,
    ChallengeMet,
    ChallengeMissed,
    EveryoneBack,
    EveryoneForward,
    ForwardByRoll,
    GainParry,
    Wait,
)

__all__ = [
    "BackByRoll",
    "Challenge",
    "ChallengeMet",
    "ChallengeMissed",
    "EveryoneBack",
    "EveryoneForward",
    "ForwardByRoll",
    "GainParry",
    "Goose",
    "Wait",
]


@hookimpl
def nathan_decks() -> dict[str, dict[str, object]]:
    return {"snakes-and-ladders": SNAKES_AND_LADDERS, "goose": GOOSE}


@hookimpl
def nathan_house_rules() -> list[type[HouseRule]]:
    return [Goose]


@hookimpl
def nathan_effects() -> list[type[Instruction]]:
    return [ForwardByRoll, BackByRoll, Wait, EveryoneForward, EveryoneBack, GainParry, Challenge]


@hookimpl
def nathan_messages() -> dict[str, dict[str, object]]:
    return tomllib.loads((files(__name__) / "messages.toml").read_text(encoding="utf-8"))
