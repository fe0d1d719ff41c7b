"""Choosing the font size for a card or for the rules, with no browser to measure it.

The reader's fonts are unknown, so letters are taken to be as wide as in DejaVu Sans, the widest
that `style.css` is likely to get. In a narrower font, the picture takes the room that is left.
"""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from attrs import frozen

# In millimetres, as in `style.css`: the inside of a card's frame, and an instruction's padding.
_WIDTH, _HEIGHT, _BAND_SIDES, _BAND_ENDS = 50.5, 51, 3, 3
_POINT, _LINE_HEIGHT, _BOLD = 25.4 / 72, 1.2, 1.16
# Sizes to try in turn: points, and the millimetres that are then kept above the text.
_WITH_PICTURE = ((12, 26), (11, 24), (10, 20), (9, 17), (8, 14), (7, 11), (6, 10))
_WITHOUT_PICTURE = tuple((points, 10) for points in (16, 14, 12, 11, 10, 9, 8, 7, 6))
_TITLE = ((20, 26), (17, 24), (14, 24), *_WITH_PICTURE)
# The page of rules, in millimetres: its lists' width, its height, and the room for title and map.
_PAGE_WIDTH, _PAGE_HEIGHT, _BELOW_TITLE, _BELOW_MAP, _MAP_WIDTH = 183, 256, 22, 112, 67
_PAGE_POINTS = (12, 11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5)
# No card holds this many characters, however narrow, so a longer text is not measured.
_MAX_LENGTH = 2_000
# Upper bounds on the widths of letters, in ems.
_EMS = {
    letter: ems
    for letters, ems in (
        (" \u00a0\u202fijlIJ.,'’‘", 0.32),
        ("ftr:;!()-/", 0.42),
        ('cszL?"“”', 0.56),
        ("abdeghknopquvxy0123456789«»EFPSTY", 0.64),
        ("wABCDGHKNOQRUVXZ", 0.82),
        ("mMW…—œæ", 1.03),
        ("ǄǅǆǱǲǳ‱", 1.8),
        ("⸺⸻﷽𒐫𒈙꧅", 12),
    )
    for letter in letters
}


@frozen
class Fit:
    """What a card prints, and in how many points. `is_cut` says that some words did not fit."""

    text: str
    instructions: str
    points: int
    is_cut: bool = False


def fit(text: str, instructions: str, *, has_picture: bool, is_title: bool) -> Fit:
    """The largest font that fits. If none does, cut the story first, then the instructions."""
    sizes = _TITLE if is_title else _WITH_PICTURE if has_picture else _WITHOUT_PICTURE

    def fits(story: str, directions: str, points: int, above: int) -> bool:
        if len(story) + len(directions) > _MAX_LENGTH:
            return False
        em = points * _POINT
        lines = _lines(story, _WIDTH / em / (_BOLD if is_title else 1))
        lines += _lines(directions, (_WIDTH - _BAND_SIDES) / em / _BOLD)
        return above + lines * em * _LINE_HEIGHT + _BAND_ENDS * bool(directions) <= _HEIGHT

    for points, above in sizes:
        if fits(text, instructions, points, above):
            return Fit(text, instructions, points)
    lengths, smallest = range(1, _MAX_LENGTH), sizes[-1]
    kept = bisect_left(
        lengths, True, key=lambda n: not fits(_cut(text, 1), _cut(instructions, n), *smallest)
    )
    directions = _cut(instructions, kept)
    kept = bisect_left(lengths, True, key=lambda n: not fits(_cut(text, n), directions, *smallest))
    return Fit(_cut(text, kept), directions, smallest[0], is_cut=True)


def points_for_rules(sections: Sequence[Sequence[str]]) -> float:
    """The largest font at which these lists and their headings fit one page, else the least."""

    def height(em: float) -> float:
        bottom: float = _BELOW_TITLE
        for sentences in sections:
            bottom += 2.6 * em
            for sentence in sentences:
                width = _PAGE_WIDTH - _MAP_WIDTH * (bottom < _BELOW_MAP)
                bottom += (1.3 * _lines(sentence, width / em) + 0.25) * em
        return bottom

    fitting = (points for points in _PAGE_POINTS if height(points * _POINT) <= _PAGE_HEIGHT)
    return next(fitting, _PAGE_POINTS[-1])


def width_of(text: str) -> float:
    """At most how wide a text is, in ems."""
    return sum(map(_letter_width, text))


def _lines(text: str, width: float) -> int:
    """How many lines a text takes. It wraps at spaces, and inside a word wider than a line."""
    count, space = 0, width_of(" ")
    for line in text.splitlines():
        used = width
        # A browser keeps "word !" and "« word" together, even with an ordinary space.
        for word in re.split(r"(?<![(«]) +(?![!?:;,.)»/])", line):
            used += space + width_of(word)
            if used <= width:
                continue
            count, used = count + 1, 0
            for ems in map(_letter_width, word):
                if used and used + ems > width:
                    count, used = count + 1, 0
                used += ems
    return count


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if ems := _EMS.get(unicodedata.normalize("NFD", letter)[0]):
        return ems
    if letter < "\u0530":  # The rest of Latin, Greek and Cyrillic.
        return 0.8 if letter.islower() else 1.1
    return 1.05 if unicodedata.category(letter) == "Lo" else 1.35


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"
