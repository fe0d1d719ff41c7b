"""A rules engine for a children's board game: rebuild a picture story, then race along it.

Everything that an application needs is here. `nathan_rules.plugin` is for plugin authors.
"""

from ._bots.dealing import deal
from ._bots.search import Hint, SearchBot, hints
from ._catalogue import Catalogue, Offer, Option, catalogue
from ._core import forward_references as _forward_references  # noqa: F401
from ._core.play import apply, chances, legal_moves, parse_move, step, why_not
from ._core.plugins.hookspecs import HouseRule, Settings
from ._core.rules import Rules
from ._core.start import new_game, new_race
from ._core.values.cards import JOKER, CardOrJoker, Hand, Parries, Place, Zone
from ._core.values.deck import Card, Deck
from ._core.values.errors import (
    DeckError,
    DeckFinding,
    DeckWarning,
    IllegalMoveError,
    NathanError,
    PluginError,
    Refusal,
    SaveError,
    SaveWarning,
    SetupError,
)
from ._core.values.events import (
    CardMoved,
    Chose,
    DiceSet,
    Drew,
    Eliminated,
    Event,
    Exchanged,
    ExtraTurnLost,
    Gave,
    Joined,
    JokersSetAside,
    Kept,
    Laid,
    MissedTurn,
    NobodyWon,
    Obeyed,
    OrderSet,
    Paid,
    Parried,
    PawnMoved,
    Remembered,
    Revealed,
    Rolled,
    Said,
    SkipsSet,
    StoryCompleted,
    TurnBegan,
    TurnEarned,
    Won,
)
from ._core.values.moves import (
    Bridge,
    Die,
    Draw,
    End,
    Exchange,
    Give,
    Keep,
    Lay,
    Move,
    Obey,
    Parry,
    Roll,
)
from ._core.values.plain import Plain
from ._core.values.state import Player, State
from ._core.values.tasks import Instruction
from ._core.values.view import Marker, PlayerView, View
from ._core.views import seen_by, view
from ._match.match import Match
from ._match.playouts import playout, random_move
from ._registry.bots import BotSource
from ._registry.factory import DeckSource, load_deck, make_rules
from ._registry.options import HouseRuleSource
from ._saves import dumps, earlier_saves, load, loads, save
from ._to_data import to_data

__version__ = "0.4.0"

__all__ = [  # noqa: RUF022 (the API reference follows this order)
    # Rules
    "make_rules",
    "load_deck",
    "Rules",
    "Deck",
    "Card",
    "Instruction",
    "HouseRule",
    "Settings",
    "DeckSource",
    "HouseRuleSource",
    "catalogue",
    "Catalogue",
    "Offer",
    "Option",
    # Matches
    "Match",
    "dumps",
    "loads",
    "save",
    "load",
    "earlier_saves",
    "to_data",
    # The core
    "new_game",
    "new_race",
    "legal_moves",
    "chances",
    "apply",
    "step",
    "why_not",
    "parse_move",
    "view",
    "seen_by",
    "State",
    "Player",
    "View",
    "PlayerView",
    "Marker",
    "Plain",
    # Bots
    "random_move",
    "playout",
    "hints",
    "Hint",
    "deal",
    "SearchBot",
    "BotSource",
    # Moves
    "Move",
    "Roll",
    "Die",
    "Draw",
    "Lay",
    "Bridge",
    "Exchange",
    "End",
    "Give",
    "Keep",
    "Obey",
    "Parry",
    "JOKER",
    "CardOrJoker",
    # Events
    "Event",
    "TurnBegan",
    "MissedTurn",
    "Rolled",
    "Drew",
    "Laid",
    "Exchanged",
    "Gave",
    "Kept",
    "StoryCompleted",
    "Joined",
    "JokersSetAside",
    "Paid",
    "PawnMoved",
    "Obeyed",
    "Parried",
    "SkipsSet",
    "TurnEarned",
    "ExtraTurnLost",
    "Said",
    "Won",
    "NobodyWon",
    "Chose",
    "Remembered",
    "CardMoved",
    "Revealed",
    "DiceSet",
    "OrderSet",
    "Eliminated",
    "Place",
    "Hand",
    "Parries",
    "Zone",
    # Errors
    "NathanError",
    "IllegalMoveError",
    "Refusal",
    "SetupError",
    "DeckError",
    "DeckWarning",
    "DeckFinding",
    "SaveError",
    "SaveWarning",
    "PluginError",
]
