"""Showing a game to people: sentences in their language, and the board as a picture."""

from .board import board_svg, layout
from .narrator import Narrator

__all__ = ["Narrator", "board_svg", "layout"]
