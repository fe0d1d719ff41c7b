"""Showing a game to people: sentences in their language, and the board as a picture."""

from ._board import board_svg, layout
from ._narrator import Narrator

__all__ = ["Narrator", "board_svg", "layout"]
