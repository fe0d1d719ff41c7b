"""The plugin author's kit. Only the strategies need the `testing` extra, which is Hypothesis."""

from .check import check_rules
from .scenes import position, script
from .strategies import decks, games, states

__all__ = ["check_rules", "decks", "games", "position", "script", "states"]
