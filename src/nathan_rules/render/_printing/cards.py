"""The cards to cut out, and the sheets that they are printed on."""

from __future__ import annotations

import re

from ..._core.rules import Rules
from ..._core.values.deck import Card
from .._board import layout, text_language
from .._markup import Markup, label, tag
from .._narrator import Narrator
from .fitting import Fit, fit, width_of

# Twelve squares of 60 mm and their cut marks fit inside the margins of both A4 and Letter.
CARD_MM, COLUMNS, ROWS = 60, 3, 4
_MARK_MM = 4
_SIDES = {(1, 0): "right", (0, 1): "below", (-1, 0): "left", (0, -1): "above"}
_COLOURS = 5
# The parts of an emoji that add nothing to its width: joined signs, variants and skin tones.
_JOINED = re.compile("\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")


class CardFaces:
    """The faces of a deck's cards, in the narrator's language."""

    def __init__(self, rules: Rules, narrator: Narrator) -> None:
        self.rules, self.narrator = rules, narrator
        self.places = layout(rules.deck)

    def fitted(self, card: Card) -> Fit:
        return fit(
            card.text_in(self.narrator.language) or ("" if card.number else self.rules.deck.name),
            self.narrator.instructions(card.number),
            has_picture=bool(card.picture or card.picture_data),
            is_title=not card.number,
        )

    def card(self, card: Card, fitted: Fit) -> Markup:
        number, say = card.number, self.narrator.message
        end = {0: say("board.start"), self.rules.deck.last: say("board.finish")}.get(number)
        picture = _picture(card, has_text=bool(fitted.text))
        parts = [
            _div("number", str(number)),
            _div("picture" if picture else "no-picture", *picture),
        ]
        if fitted.text:
            lines = (tag("p", line, dir="auto") for line in fitted.text.splitlines())
            parts.append(_div("text", *lines, lang=text_language(card, self.narrator.language)))
        if fitted.instructions:
            kind = "welcome" if card.is_welcome else "unwelcome"
            parts.append(_div(f"instruction {kind}", fitted.instructions))
        if number in self.rules.settings.gifts:
            parts.append(_gift_corner(say("board.gift")))
        colour = "end" if end else f"colour-{number % _COLOURS}"
        return _div(
            f"card {colour}" + " title" * (not number),
            _div("frame", *parts, style=f"font-size:{fitted.points}pt"),
            *([_div("end-name", end)] if end else []),
            *self._arrow(number),
            data_card=number,
        )

    def joker(self) -> Markup:
        name = self.narrator.message("word.joker")
        hat = "M22 68Q24 44 7 48Q18 22 40 46Q38 24 50 11Q62 24 60 46Q82 22 93 48Q76 44 78 68z"
        drawing = tag(
            "svg",
            tag("path", d=hat, fill="#9775fa"),
            tag("path", d="M40 46Q38 24 50 11Q62 24 60 46L56 68H44z", fill="#ff8fab"),
            tag("rect", x=19, y=66, width=62, height=11, rx=5, fill="#ffd43b"),
            *(
                tag("circle", cx=x, cy=y, r=5, fill="#ffd43b")
                for x, y in ((7, 52), (50, 9), (93, 52))
            ),
            viewBox="-6 -4 112 88",
            stroke="#3b2f4a",
            stroke_width=1.5,
            stroke_linejoin="round",
            aria_hidden="true",
        )
        return _div("card joker", _div("frame", _div("picture", drawing), _div("text", name)))

    def _arrow(self, number: int) -> list[Markup]:
        """An arrow to where the next card goes, so that players need no map of the spiral."""
        if number == self.rules.deck.last:
            return []
        (x, y), (next_x, next_y) = self.places[number : number + 2]
        point = tag("path", d="M2 1L9 5 2 9z")
        side = _SIDES[next_x - x, next_y - y]
        return [tag("svg", point, viewBox="0 0 10 10", aria_hidden="true", class_=f"arrow {side}")]


def sheet(slots: list[Markup], footer: str) -> Markup:
    """Up to twelve cards, edge to edge, so that one cut serves two."""
    return tag(
        "section",
        _cut_marks(rows=-(-len(slots) // COLUMNS), columns=min(len(slots), COLUMNS)),
        _div("cards", *slots),
        tag("footer", footer),
        class_="sheet",
    )


def _cut_marks(rows: int, columns: int) -> Markup:
    """Lines that run through the grid and out of it, to lay a ruler on."""
    width, height = (count * CARD_MM + 2 * _MARK_MM for count in (columns, rows))
    down = (f"M{_MARK_MM + column * CARD_MM} 0v{height}" for column in range(columns + 1))
    across = (f"M0 {_MARK_MM + row * CARD_MM}h{width}" for row in range(rows + 1))
    return tag(
        "svg",
        tag("path", d="".join((*down, *across))),
        viewBox=f"0 0 {width} {height}",
        width=f"{width}mm",
        height=f"{height}mm",
        aria_hidden="true",
        class_="cut-marks",
    )


def _picture(card: Card, *, has_text: bool) -> list[Markup]:
    """The picture as SVG, to fill the room that the text leaves. A blank card gets its number."""
    if card.picture_data.startswith("data:image/"):
        return [tag("svg", tag("image", href=card.picture_data, width="100%", height="100%"))]
    if not card.picture and has_text:
        return []
    signs, size, kind = card.picture or str(card.number), 7, "lettering"
    if not any(sign.isalnum() for sign in _JOINED.sub("", signs)):
        signs, size, kind = signs.replace(" ", ""), 10, "emoji"
    width = max(14.0, 10 * width_of(_JOINED.sub("", signs)))
    sign = label(signs, width / 2, 6.5, size, text_anchor="middle", class_=kind)
    return [tag("svg", sign, viewBox=f"0 0 {width:g} 13")]


def _gift_corner(name: str) -> Markup:
    return tag(
        "svg",
        tag("title", name),
        tag("path", d="M0 0H23Q30 0 30 7V30z", fill="#e64980"),
        tag("path", d="M16.5 10h10v6h-10zM15.5 7h12v2.4h-12z", fill="#fff"),
        tag("path", d="M21.5 7v9", stroke="#e64980"),
        tag("path", d="M21.5 7c-7-1-2-7 0 0c2-7 7-1 0 0", fill="none", stroke="#fff"),
        viewBox="0 0 30 30",
        role="img",
        class_="gift",
    )


def _div(kind: str, /, *children: str, **attributes: object) -> Markup:
    return tag("div", *children, class_=kind, **attributes)
