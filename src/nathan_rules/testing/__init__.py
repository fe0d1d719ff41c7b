"""The plugin author's kit. Only the strategies need the `testing` extra, which is Hypothesis."""

from ._check import check_rules
from ._scenes import position, script, trace
from ._strategies import decks, games, states
from ._tracing import Trace, TraceLine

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
