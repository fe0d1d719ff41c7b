"""The plugin author's kit. Only the strategies need the `testing` extra, which is Hypothesis."""

from .check import check_rules
from .scenes import position, script, trace
from .strategies import decks, games, states
from .tracing import Trace, TraceLine

__all__ = [
    "Trace",
    "TraceLine",
    "check_rules",
    "decks",
    "games",
    "position",
    "script",
    "states",
    "trace",
]
