"""Draw the manual's boards. Run it again when tests/test_docs.py finds them out of date.

The first page shows a whole board. Each picture of docs/rules.md shows a few cards before and after
some moves. The engine plays the moves and the renderer draws the cards, so a picture cannot show
what the game does not do.
"""

from collections.abc import Iterator
from pathlib import Path

import nathan_rules as nr
from nathan_rules.render import Narrator, board_svg
from nathan_rules.render._artwork import FONTS, INK, MEADOW
from nathan_rules.render._board import _PITCH, Board
from nathan_rules.render._markup import Markup, at, box, label, tag
from nathan_rules.testing import position, script

IMAGES = Path(__file__).parents[1] / "docs" / "images"
RULES = nr.make_rules("plain")
NARRATOR = Narrator(RULES)

WIDTH, BOARD_HEIGHT, HAND_HEIGHT, CAPTION_HEIGHT = 5 * _PITCH + 20, 136, 88, 68


class Strip(Board):
    """Five cards of the board in a straight line, with some seats' hands below them."""

    def __init__(self, state: nr.State, first: int, hands: int) -> None:
        super().__init__(nr.view(RULES, state, None), NARRATOR, None)
        self.players = state.players[:hands]
        self.cards = range(first, first + 5)
        self.centres = [self.centre_of(card) for card in self.cards]
        self.height = BOARD_HEIGHT + hands * HAND_HEIGHT

    def centre_of(self, card: int) -> tuple[int, int]:
        return WIDTH // 2 + (card - self.cards[2]) * _PITCH, BOARD_HEIGHT // 2

    def parts(self) -> Iterator[Markup]:
        yield tag("rect", width=WIDTH, height=self.height, rx=24, fill=MEADOW)
        yield self._road()
        # The road joins all the centres, whereas cards and pawns look theirs up by number.
        self.centres = [self.centre_of(card) for card in range(RULES.deck.last + 1)]
        yield from (self._card(*slot) for slot in self._slots() if slot[0] in self.cards)
        yield at(-27, 40, *self._pawns())  # Low on the card, to leave its number in sight.
        for seat, player in enumerate(self.players):
            y = BOARD_HEIGHT + seat * HAND_HEIGHT + 36
            yield label(f"Seat {seat} holds", 24, y, 26, text_anchor="start")
            for place, card in enumerate((*player.cards, *[nr.JOKER] * player.jokers)):
                yield self._zone_card(card, 262 + 84 * place, y)


def picture(title: str, before: nr.State, moves: str, *, first: int, hands: int) -> Markup:
    """The cards from `first` on, and so many hands, before and after the moves."""
    after, events = script(RULES, before, moves)
    top, bottom = Strip(before, first, hands), Strip(after, first, hands)
    caption = moves
    for event in events:
        if isinstance(event, nr.PawnMoved):
            caption += ": " + " → ".join(map(str, event.path))
    below = CAPTION_HEIGHT + top.height + CAPTION_HEIGHT
    height = below + bottom.height
    return tag(
        "svg",
        at(WIDTH / 2, 0, box(WIDTH, height, 24, y=height / 2, fill="#e6f7e1")),
        label(title, WIDTH / 2, CAPTION_HEIGHT / 2, 32),
        at(0, CAPTION_HEIGHT, *top.parts()),
        label(f"↓ {caption}", WIDTH / 2, below - CAPTION_HEIGHT / 2, 25),
        at(0, below, *bottom.parts()),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height}",
        width=420,
        height=round(420 * height / WIDTH),
        fill=INK,
        font_family=FONTS,
        font_weight="bold",
        text_anchor="middle",
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def game_under_way() -> str:
    """A game on the default deck, once every pawn is some way along the race."""
    match = nr.Match.start(nr.make_rules(), players=3, seed=7)
    while any(player.position < 10 for player in match.state.players):
        match = match.autoplay("greedy")
    return board_svg(match.view(None))


def pictures() -> dict[str, str]:
    """The text of each picture, by the name of its file."""
    # With an empty pile a builder does not roll. The third seat holds all the other cards.
    bridge = position(RULES, players=3, pile=[], laid=2, hands=[[5, 12, nr.JOKER, nr.JOKER]])
    exchange = position(RULES, players=3, pile=[], laid=5, covered=[3, 4], hands=[[3, 12]])
    gift = position(RULES, players=3, pile=[], laid=6, hands=[[7, 12, 30], [20]])
    bounce = position(RULES, players=1, pawns=[61])
    return {
        "board.svg": game_under_way(),
        "bridge.svg": picture("A bridge", bridge, "bridge 5", first=1, hands=1),
        "exchange.svg": picture("An exchange", exchange, "exchange 3", first=1, hands=1),
        "gift.svg": picture("A gift", gift, "lay 7, give 30 to 1", first=4, hands=2),
        "bounce.svg": picture("The bounce", bounce, "roll, die 5", first=59, hands=0),
    }


if __name__ == "__main__":
    for name, svg in pictures().items():
        (IMAGES / name).write_text(svg, encoding="utf-8")
