"""What a plugin is written with. States, moves and events come from `nathan_rules` itself."""

from ._core.plugins.cards import LayCard, MoveCard
from ._core.plugins.display import Announce, Reveal
from ._core.plugins.hookspecs import HouseRule, Settings, hookimpl
from ._core.plugins.memory import Memory
from ._core.plugins.questions import Ask, AtRandom
from ._core.plugins.turns import Eliminate, SetDice, SetOrder
from ._core.preview import Landing, preview, preview_throw
from ._core.rulebook.chance import DrawCards, RollDice
from ._core.rulebook.ending import EndGame, Finish
from ._core.rulebook.instructions import Again, Back, Forward, Goto, Say, Skip
from ._core.rulebook.joining import CloseTurn, JoinRace
from ._core.rulebook.race import Advance, MovePawn, ObeyCard, WalkPawn, walk_path
from ._core.rulebook.story import OfferGift
from ._core.rulebook.turn import MissTurn, NextTurn, PlayAgain, SetSkips, StartTurn, UseThrow
from ._core.values.cards import Zone
from ._core.values.limits import MAX_PLAYERS
from ._core.values.tasks import Effect, Instruction
from ._core.values.view import Marker

__all__ = [
    "MAX_PLAYERS",
    "Advance",
    "Again",
    "Announce",
    "Ask",
    "AtRandom",
    "Back",
    "CloseTurn",
    "DrawCards",
    "Effect",
    "Eliminate",
    "EndGame",
    "Finish",
    "Forward",
    "Goto",
    "HouseRule",
    "Instruction",
    "JoinRace",
    "Landing",
    "LayCard",
    "Marker",
    "Memory",
    "MissTurn",
    "MoveCard",
    "MovePawn",
    "NextTurn",
    "ObeyCard",
    "OfferGift",
    "PlayAgain",
    "Reveal",
    "RollDice",
    "Say",
    "SetDice",
    "SetOrder",
    "SetSkips",
    "Settings",
    "Skip",
    "StartTurn",
    "UseThrow",
    "WalkPawn",
    "Zone",
    "hookimpl",
    "preview",
    "preview_throw",
    "walk_path",
]
