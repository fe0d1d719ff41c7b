"""What a plugin is written with. States, moves and events come from `nathan_rules` itself."""

from .builtin.instructions import Again, Back, Forward, Goto, Say, Skip
from .engine.plugins.cards import LayCard, MoveCard
from .engine.plugins.display import Announce, Reveal
from .engine.plugins.memory import Memory
from .engine.plugins.questions import Ask, AtRandom
from .engine.rules.chance import DrawCards, RollDice
from .engine.rules.ending import EndGame, Finish
from .engine.rules.joining import CloseTurn, JoinRace
from .engine.rules.race import Advance, MovePawn, ObeyCard, WalkPawn, walk_path
from .engine.rules.story import OfferGift
from .engine.rules.turn import MissTurn, NextTurn, PlayAgain, SetSkips, StartTurn, UseThrow
from .model.effects import Effect, Instruction
from .model.hookspecs import HouseRule, Settings, hookimpl
from .model.limits import MAX_PLAYERS
from .model.view import Marker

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
    "EndGame",
    "Finish",
    "Forward",
    "Goto",
    "HouseRule",
    "Instruction",
    "JoinRace",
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
    "SetSkips",
    "Settings",
    "Skip",
    "StartTurn",
    "UseThrow",
    "WalkPawn",
    "hookimpl",
    "walk_path",
]
