"""The board's colours and pieces. Each is drawn around (0, 0)."""

from __future__ import annotations

from functools import lru_cache

from .._core.values.deck import Card
from ._markup import Markup, at, box, joined, label, tag

CARD = 94  # Its side.
INK, MEADOW, ROAD, GOLD, PURPLE = "#3b2f4a", "#8fd482", "#f5d58a", "#ffd43b", "#7950f2"
TINTS = ("#fff4e6", "#e7f5ff", "#fff0f6", "#fffbe0", "#f3f0ff")
FONTS = "ui-rounded, 'Arial Rounded MT Bold', Nunito, 'Trebuchet MS', sans-serif"
_EMOJI_FONTS = "'Apple Color Emoji', 'Segoe UI Emoji', 'Noto Color Emoji', sans-serif"
_STAR = "M0-30L8-10 29-9 13 5 18 25 0 14-18 25-13 5-29-9-8-10z"

# A colour, a shape and an initial tell the pawns apart.
PAWN_COLOURS = ("#d9480f", "#1864ab", "#2b8a3e", "#862e9c", "#c2255c", "#343a40")

# Outlines around (0, 0), about 40 across: disc, square, triangle, diamond, hexagon, heart.
_PAWN_SHAPES = (
    "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0z",
    "M-17-17h34v34h-34z",
    "M0-25L22 15H-22z",
    "M0-23L22 0 0 23-22 0z",
    "M-21 0L-11-18H11L21 0 11 18H-11z",
    "M0 22C-34-2-16-28 0-15 16-28 34-2 0 22z",
)


def pawn(seat: int, letter: str) -> Markup:
    shape = _PAWN_SHAPES[seat]
    return joined(
        tag("path", d=shape, stroke=INK, stroke_width=7),
        tag("path", d=shape, fill=PAWN_COLOURS[seat], stroke="#fff", stroke_width=3),
        label(letter, 0, 0, 21, fill="#fff"),
    )


def empty_slot(number: int, fill: str | None) -> list[Markup]:
    outline = box(
        CARD - 8,
        CARD - 8,
        14,
        fill=fill or "#fcebc0",
        stroke="#d9ad5b",
        stroke_width=2,
        stroke_dasharray="6 7",
    )
    return [outline, label(str(number), 0, 0, 28, fill=INK if fill else "#96691e")]


def covered_slot(number: int, fill: str | None) -> list[Markup]:
    corner = label(str(number), -40, -33, 16, text_anchor="start", fill=INK if fill else "#fff")
    return [*joker(fill or PURPLE), corner]


def gift() -> Markup:
    ring = box(32, 32, 16, fill="#fff", stroke="#e64980", stroke_width=3)
    return at(35, -35, ring, _emoji("🎁", 0, 18))


def arrow(colour: str) -> Markup:
    return tag("path", d="M-3-9L4 0-3 9", fill="none", stroke=colour, stroke_width=5)


@lru_cache(maxsize=16)  # Every card has one, in a few colours.
def face(fill: str) -> Markup:
    shadow = box(CARD - 2, CARD - 2, 16, y=4, fill="#7a5210", opacity=0.35)
    return joined(shadow, box(CARD - 4, CARD - 4, 14, fill=fill, stroke="#fff", stroke_width=3))


def joker(fill: str) -> list[Markup]:
    star = tag("path", d=_STAR, fill=GOLD, stroke="#fff", stroke_width=3)
    return [face(fill), at(0, 4, star), label("J", 0, 5, 20)]


def picture(card: Card) -> list[Markup]:
    number = label(str(card.number or ""), -40, -33, 16, text_anchor="start")
    if card.picture_data.startswith("data:image/"):
        return [tag("image", href=card.picture_data, x=-32, y=-25, width=64, height=64), number]
    if card.picture:
        return [_emoji(card.picture, 0, min(46, 200 // len(card.picture))), number]
    return [label(str(card.number), 0, 0, 34) if card.number else _emoji("🚩", 0, 46)]


def _emoji(text: str, y: int, size: int) -> Markup:
    return label(text, 0, y, size, font_family=_EMOJI_FONTS, font_weight="normal")


def pill_width(text: str) -> int:
    return 18 + sum(10 if sign < "\u2190" else 16 for sign in text)


def pill(text: str, fill: str) -> list[Markup]:
    shape = box(pill_width(text), 24, 12, y=39, fill=fill, stroke="#fff", stroke_width=2)
    return [shape, label(text, 0, 39, 15, fill="#fff")]
