"""What tells pawns apart: a colour, a shape and a letter."""

from __future__ import annotations

import string
import unicodedata
from collections.abc import Iterable

COLOURS = ("#d9480f", "#1864ab", "#2b8a3e", "#862e9c", "#c2255c", "#343a40")

# Outlines around (0, 0), about 40 across: disc, square, triangle, diamond, hexagon, heart.
SHAPES = (
    "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0z",
    "M-17-17h34v34h-34z",
    "M0-25L22 15H-22z",
    "M0-23L22 0 0 23-22 0z",
    "M-21 0L-11-18H11L21 0 11 18H-11z",
    "M0 22C-34-2-16-28 0-15 16-28 34-2 0 22z",
)


def initials(names: Iterable[str]) -> list[str]:
    """A different letter for each name: its first that is still free."""
    letters: list[str] = []
    for name in names:
        spelt = unicodedata.normalize("NFD", name.upper()) + string.ascii_uppercase
        letters.append(next(c for c in spelt if c in string.ascii_uppercase and c not in letters))
    return letters
