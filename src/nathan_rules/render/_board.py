"""The board as SVG. It has no id, style sheet or script, so several can share a page."""

from __future__ import annotations

import math
import string
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from .._core.rulebook.spiral import spiral
from .._core.rules import Rules
from .._core.values.cards import CardOrJoker
from .._core.values.deck import Card, Deck
from .._core.values.errors import SetupError
from .._core.values.naming import base_language, quoted
from .._core.values.order import is_clockwise
from .._core.values.view import Marker, PlayerView, View
from .._registry.factory import make_rules
from . import _artwork as art
from ._cache import Parts, shared_parts
from ._heat import Heat, HeatValues
from ._markup import Markup, at, box, joined, label, shortened, start_tag, tag
from ._narrator import Narrator

_PITCH, _MARGIN, _HEADER = 116, 18, 70
_PLAYER_WIDTH, _PLAYER_HEIGHT, _MARKER_ROW = 232, 60, 33
_ZONE_SCALE, _ZONE_PITCH, _ZONE_HEADER = 0.8, 84, 36
# Where 1 to 6 pawns stand on a card.
_PAWN_OFFSETS = (
    ((27, 4),),
    ((-25, 4), (25, 4)),
    ((-33, 8), (0, 8), (33, 8)),
    ((-18, -6), (18, -6), (-18, 29), (18, 29)),
    ((-34, -6), (0, -6), (34, -6), (-18, 29), (18, 29)),
    ((-34, -6), (0, -6), (34, -6), (-34, 29), (0, 29), (34, 29)),
)


def board_svg(
    view: View, *, narrator: Narrator | None = None, heat: HeatValues | None = None
) -> str:
    """The table as an `<svg>` element, safe to embed.

    It shows no hand, whoever the viewer is. It does show the view's markers, and a rule may show
    some to one seat alone: for a screen that others can see, draw a spectator's view.

    Args:
        narrator: Gives the names and the language. By default, animals and English, with the
            messages of the view's rules. A view that has been pickled has lost those.
        heat: A number for each card, shown as its colour, in place of the pawns and players: a
            mapping, or a sequence from card 0 such as a result's `landings`. A card with no
            number, or an infinite one, is grey.
    """
    if not isinstance(view, View):
        raise SetupError(f"draw a view, such as match.view(None), not {quoted(view)}")
    if not isinstance(narrator, Narrator | None):
        raise SetupError(f"narrator must be a Narrator, not {quoted(narrator)}")
    link = view._rules_link
    narrator = narrator or Narrator(link.rules if link else _plain_rules())
    board = Board(view, narrator, None if heat is None else Heat(heat, view.deck.last))
    return "".join(board.pieces())


def layout(deck: Deck) -> tuple[tuple[int, int], ...]:
    """Each card's `(column, row)` on the spiral, from the title card at the top left."""
    if not isinstance(deck, Deck):
        raise SetupError(f"layout takes a deck, such as rules.deck, not {quoted(deck)}")
    return tuple((column, row) for row, column in spiral(deck.last))


def text_language(card: Card, asked: str) -> str:
    """The language of `card.text_in(asked)`, or `""` if the deck does not name it."""
    text = card.text_in(asked)
    languages = [language for language, words in card.texts if words == text]
    # Several languages may share one text, such as "Bravo": prefer the nearest to the one asked.
    related = [one for one in languages if base_language(one) == base_language(asked)]
    return asked if asked in languages else next(iter(related or languages), "")


def initials(names: Iterable[str]) -> list[str]:
    """A different letter for each name: its first that is still free."""
    letters: list[str] = []
    for name in names:
        spelt = unicodedata.normalize("NFD", name.upper()) + string.ascii_uppercase
        letters.append(next(c for c in spelt if c in string.ascii_uppercase and c not in letters))
    return letters


class Board:
    """Draws one view. With `heat`, the cards are coloured and nothing is drawn on them.

    Drawings of one deck in the same words share their parts, whoever the viewer is. So a part's key
    must hold all that it shows of the view. A marker may be a secret, and is never in such a part.
    """

    def __init__(self, view: View, narrator: Narrator, heat: Heat | None) -> None:
        self.view, self.narrator, self.heat = view, narrator, heat
        self.say = narrator.message
        self.language = narrator._messages["board.card"].language
        self.width, self.bottom, self.centres = _geometry(view.deck.last)
        # A heat map has colours of its own, and a subclass of `Narrator` may have words of its own.
        if heat or type(narrator) is not Narrator:
            self._parts = Parts()
        else:
            self._parts = shared_parts((view.deck, narrator._rules), narrator._wording)

    def svg(self) -> Markup:
        return Markup("".join(self.pieces()))

    def pieces(self) -> list[str]:
        """The text of the `<svg>`. With pictures it is megabytes long, so join it only once."""
        width = self.width
        across = (width - 2 * _MARGIN) // _PLAYER_WIDTH
        if self.heat:
            rows, above = 1, [self.heat.scale(width / 2, self.bottom + 20)]
        else:
            rows = math.ceil(len(self.view.players) / across)
            above = [*self._card_markers(), *self._pawns(), *self._players(across)]
        height = self.bottom + rows * (_PLAYER_HEIGHT + self._headroom) + 8
        if not self.heat:
            for panel, panel_height in (*self._order(), *self._zones()):
                above.append(at(width / 2, height, panel))
                height += panel_height + 12
        for marker in self._markers(card=None, seat=None):
            told = shortened(self.narrator.marker(marker), width // 13)
            left = width / 2 - 5 * len(told)
            above.append(self._marker(marker, left - 8, height + 12, anchor=1))
            above.append(
                label(told, left, height + 12, 18, text_anchor="start", aria_hidden="true")
            )
            height += 40
        return [
            self._parts.get(("top", height), self._top, height),
            self._parts.get("road", self._road),
            *self._parts.each(self._slots(), self._card),
            *above,
            "</svg>",
        ]

    def _top(self, height: int) -> Markup:
        """The start tag, the meadow and the title."""
        deck, width = self.view.deck, self.width
        title = deck.card(0).text_in(self.narrator.language) or deck.name
        language = self._language_of(deck.card(0))
        start = start_tag(
            "svg",
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=min(width, 720),
            style="max-width:100%;height:auto",
            role="group",
            lang=self.language,
            fill=art.INK,
            font_family=art.FONTS,
            font_weight="bold",
            text_anchor="middle",
            stroke_linejoin="round",
            stroke_linecap="round",
        )
        return joined(
            start,
            tag("title", title, lang=language),
            tag("rect", width=width, height=height, rx=28, fill=art.MEADOW),
            label(
                shortened(title, width // 22), width / 2, 40, 32, aria_hidden="true", lang=language
            ),
        )

    def _road(self) -> Markup:
        arrow = art.arrow("#a8651a")
        stretch = box(_PITCH + art.CARD + 8, art.CARD + 8, 20, fill=art.ROAD)
        steps = [
            ((x + x2) / 2, (y + y2) / 2, f" rotate({math.degrees(math.atan2(y2 - y, x2 - x)):g})")
            for (x, y), (x2, y2) in pairwise(self.centres)
        ]
        parts = (at(x, y, part, then=turn) for part in (stretch, arrow) for x, y, turn in steps)
        return tag("g", *parts, aria_hidden="true")

    def _slots(self) -> Iterator[tuple[int, str, bool]]:
        """Each slot's number, its state, and whether it is a gift."""
        view = self.view
        laid, covered, gifts = view.laid, set(view.covered), set(view.gifts)
        for number in range(view.deck.last + 1):
            state = "empty" if number > laid else "covered" if number in covered else "laid"
            yield number, state, number in gifts

    def _card(self, number: int, state: str, is_gift: bool) -> Markup:
        view, card = self.view, self.view.deck.card(number)
        words = [self.say(f"board.{'card' if state == 'laid' else state}", card=number)]
        end = {0: self.say("board.start"), view.deck.last: self.say("board.finish")}.get(number)
        fill = self.heat.colour(number) if self.heat else None
        if state == "empty":
            parts = art.empty_slot(number, fill)
        elif state == "covered":
            parts = art.covered_slot(number, fill)
        else:
            tint = art.GOLD if end else art.TINTS[number % len(art.TINTS)]
            parts = [art.face(fill or tint), *art.picture(card), *self._badge(card)]
            words.append(card.text_in(self.narrator.language))
            words += map(self.narrator.instruction, card.effects)
        if end:
            parts += art.pill(end, art.INK)
        if is_gift:
            words.append(self.say("board.gift"))
            parts.append(art.gift())
        # A <title> has one language. If the card's text is in another, mark it unknown: lang="".
        language = "" if state == "laid" and self._language_of(card) is not None else None
        figure = self.heat.figure(number) if self.heat else None
        return at(
            *self.centres[number],
            tag("title", " ".join(filter(None, (*words, figure and f"({figure})"))), lang=language),
            *parts,
            role="img",
            data_card=number,
            data_state=state,
            data_gift="" if is_gift else None,
            data_heat=figure,
        )

    def _language_of(self, card: Card) -> str | None:
        """The `lang` attribute of a card's text, or `None` if it is the board's own language."""
        language = text_language(card, self.narrator.language)
        is_same = not card.texts or base_language(language) == base_language(self.language)
        return None if is_same else language

    def _markers(self, *, card: int | None, seat: int | None) -> list[Marker]:
        """The markers on a card, of any seat. With no card, a seat's; with neither, the table's."""
        markers = () if self.heat else self.view.markers
        return [m for m in markers if m.card == card and (card is not None or m.seat == seat)]

    def _marker(self, marker: Marker, x: float, y: float, anchor: int) -> Markup:
        """A sign in a white tab, which starts at `x`, or ends there if `anchor` is 1."""
        sign, width = self._sign(marker), self._marker_width(marker)
        ring = art.INK if marker.seat is None else art.PAWN_COLOURS[marker.seat]
        return at(
            x + (0.5 - anchor) * width,
            y,
            tag("title", self.narrator.marker(marker)),
            box(width, 30, 15, fill="#fff", stroke=ring, stroke_width=3),
            label(sign, 0, 0, 16),
            role="img",
            data_marker=marker.name,
        )

    def _sign(self, marker: Marker) -> str:
        return shortened(self.narrator.badge(marker), 7)

    def _marker_width(self, marker: Marker) -> int:
        return max(30, art.pill_width(self._sign(marker)))

    def _card_markers(self) -> Iterator[Markup]:
        for card in sorted({m.card for m in self.view.markers if m.card is not None}):
            markers, (x, y) = self._markers(card=card, seat=None), self.centres[card]
            for place, marker in enumerate(markers):
                yield self._marker(marker, x - 56, y - 6 + place * min(28, 56 / len(markers)), 0)

    @cached_property
    def _headroom(self) -> int:
        """The space above each player that markers need, so as never to hide a name."""
        seats = range(len(self.view.players))
        rows = [row for seat in seats for _, row, _ in self._seat_marker_places(seat)]
        return 20 + _MARKER_ROW * max(rows) if rows else 0

    def _seat_marker_places(self, seat: int) -> Iterator[tuple[Marker, int, float]]:
        """Each of a seat's markers, with its row and its right edge. Rows fill from the right."""
        edge = _PLAYER_WIDTH / 2 - 4
        row, right = 0, edge
        for marker in self._markers(card=None, seat=seat):
            width = self._marker_width(marker)
            if right - width < -edge:
                row, right = row + 1, edge
            yield marker, row, right
            right -= width + 2

    def _seat_markers(self, seat: int) -> Iterator[Markup]:
        for marker, row, right in self._seat_marker_places(seat):
            yield self._marker(marker, right, -34 - row * _MARKER_ROW, anchor=1)

    def _badge(self, card: Card) -> list[Markup]:
        if not card.effects:
            return []
        signs = shortened(" ".join(map(self.narrator.badge, card.effects)), 7)
        return art.pill(signs, "#2b8a3e" if card.is_welcome else "#c92a2a")

    def _pawns(self) -> Iterator[Markup]:
        players = self.view.players
        racers = [seat for seat, one in enumerate(players) if one.racing and not one.is_out]
        for seat in racers:
            card = players[seat].position
            crowd = [other for other in racers if players[other].position == card]
            (x, y), (right, down) = (
                self.centres[card],
                _PAWN_OFFSETS[len(crowd) - 1][crowd.index(seat)],
            )
            title = self.say("board.pawn", player=self.narrator.names[seat], card=card)
            yield at(
                x + right,
                y + down,
                tag("title", title),
                self._pawn(seat),
                then=" scale(.8)" if len(crowd) > 2 else "",
                role="img",
                data_pawn=seat,
                data_position=card,
            )

    def _pawn(self, seat: int) -> Markup:
        return self._parts.get(("pawn", seat), self._lettered_pawn, seat)

    def _lettered_pawn(self, seat: int) -> Markup:
        return art.pawn(seat, initials(self.narrator.names)[seat])

    def _players(self, across: int) -> Iterator[Markup]:
        view = self.view
        for seat, player in enumerate(view.players):
            row, column = divmod(seat, across)
            in_row = min(across, len(view.players) - row * across)
            has_ring = seat in (view.winners if view.is_over else (view.turn,))
            shown = seat, self._counts(player), player.is_out, seat in view.winners, has_ring
            yield at(
                self.width / 2 + (column - (in_row - 1) / 2) * _PLAYER_WIDTH,
                self.bottom + row * _PLAYER_HEIGHT + (row + 1) * self._headroom + 24,
                self._parts.get(("player", *shown), self._player, *shown),
                *self._seat_markers(seat),
                data_player=seat,
                data_out="" if player.is_out else None,
            )

    def _counts(self, player: PlayerView) -> str:
        counts = []
        if player.is_out:
            counts.append(self.say("board.out"))
        elif player.hand_size or not player.racing:
            counts.append(self.say("board.hand", count=player.hand_size))
        if player.racing and not player.is_out:
            counts.append(self.say("board.parries", count=player.parries))
        return ", ".join(counts)

    def _player(
        self, seat: int, counts: str, is_out: bool, has_won: bool, has_ring: bool
    ) -> Markup:
        name = shortened(self.narrator.names[seat], 12) + " 🏆" * has_won
        fill, pawn, ring = "#fff", self._pawn(seat), art.INK if has_ring else None
        if is_out:
            cross = tag("path", d="M-19-19L19 19M19-19L-19 19", stroke=art.INK, stroke_width=5)
            fill, pawn = "#ced4da", joined(tag("g", pawn, opacity=0.35), cross)
        return joined(
            box(_PLAYER_WIDTH - 8, 52, 26, fill=fill, stroke=ring, stroke_width=3),
            at(-84, 0, pawn, then=" scale(.8)"),
            label(name, -58, -10, 17, text_anchor="start"),
            label(counts, -58, 11, 13, text_anchor="start", font_weight="normal"),
        )

    def _order(self) -> Iterator[tuple[Markup, int]]:
        """A panel of the pawns in their order of play, and its height, unless that is clockwise."""
        order = self.view.order
        if is_clockwise(order):
            return
        heading = self.say("board.order")
        parts = []
        for place, seat in enumerate(order):
            x = (place - (len(order) - 1) / 2) * 68
            parts.append(at(x, 56, self._pawn(seat), then=" scale(.8)"))
            if place:
                parts.append(at(x - 34, 56, art.arrow(art.INK)))
        names = " → ".join(self.narrator.names[seat] for seat in order)
        panel = tag(
            "g",
            tag("title", f"{heading} ({names})"),
            *self._panel(heading, len(order) * 68, 84),
            *parts,
            role="img",
            data_order=" ".join(map(str, order)),
        )
        yield panel, 84

    def _zones(self) -> Iterator[tuple[Markup, int]]:
        """A panel for each zone, and its height. Its cards wrap into rows."""
        across = (self.width - 2 * _MARGIN - 16) // _ZONE_PITCH
        for name, cards in self.view.zones:
            heading, columns = self.narrator.zone(name), min(across, len(cards))
            height = _ZONE_HEADER + math.ceil(len(cards) / across) * _ZONE_PITCH + 8
            faces = (
                self._zone_card(
                    card,
                    (place % across - (columns - 1) / 2) * _ZONE_PITCH,
                    _ZONE_HEADER + (place // across + 0.5) * _ZONE_PITCH,
                )
                for place, card in enumerate(cards)
            )
            panel = self._panel(heading, columns * _ZONE_PITCH, height)
            yield tag("g", *panel, *faces, role="group", aria_label=heading, data_zone=name), height

    def _panel(self, heading: str, inner_width: int, height: int) -> list[Markup]:
        """A pale box that hangs from (0, 0), wide enough for its heading and its content."""
        heading = shortened(heading, (self.width - 2 * _MARGIN - 34) // 12)
        width = min(max(inner_width, art.pill_width(heading) * 1.1) + 16, self.width - 2 * _MARGIN)
        return [box(width, height, 20, y=height / 2, fill="#e6f7e1"), label(heading, 0, 20, 18)]

    def _zone_card(self, number: CardOrJoker, x: float, y: float) -> Markup:
        face = self._parts.get(("face", number), self._zone_face, number)
        return at(x, y, face, then=f" scale({_ZONE_SCALE})", role="img", data_face=number)

    def _zone_face(self, number: CardOrJoker) -> Markup:
        if isinstance(number, int):
            card = self.view.deck.card(number)
            parts = [
                art.face(art.TINTS[number % len(art.TINTS)]),
                *art.picture(card),
                *self._badge(card),
            ]
            title = self.say("board.card", card=number)
        else:
            parts, title = art.joker(art.PURPLE), self.say("word.joker")
        return joined(tag("title", title), *parts)


@lru_cache(maxsize=8)
def _geometry(last: int) -> tuple[int, int, tuple[tuple[int, int], ...]]:
    """The board's width, the bottom of its spiral, and each card's centre."""
    places = spiral(last)
    rows, columns = (max(axis) + 1 for axis in zip(*places, strict=True))
    width = max(columns, 4) * _PITCH + 2 * _MARGIN
    left, top = (width - (columns - 1) * _PITCH) // 2, _HEADER + _PITCH // 2
    centres = tuple((left + column * _PITCH, top + row * _PITCH) for row, column in places)
    return width, _HEADER + rows * _PITCH + _MARGIN, centres


@cache
def _plain_rules() -> Rules:
    return make_rules("plain")
