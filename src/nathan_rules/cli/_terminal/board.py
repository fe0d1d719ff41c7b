"""The table in a terminal: the board, the players, what else is on the table, and a hand."""

from __future__ import annotations

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ... import JOKER, CardOrJoker, View
from ...render._board import layout
from ...render._table import listed_cards, seat_facts
from .story import Storyteller

_PAWNS_SHOWN = 3
_STRIP_ROWS = 4  # How many rows of cards are shown when the spiral does not fit.


def show_board(teller: Storyteller, view: View) -> None:
    """The spiral if it fits, or else the cards around the current pawn or the last card laid."""
    last = view.deck.last
    digits = len(str(last))
    width = digits + 4 + _PAWNS_SHOWN
    cards = {(row, column): card for card, (column, row) in enumerate(layout(view.deck))}
    across = max(teller.console.width // width, 1)
    if max(column for _, column in cards) >= across:
        player = view.players[view.turn]
        first = max((player.position if player.racing else view.laid) - across, 0)
        shown = range(first, min(first + across * _STRIP_ROWS, last + 1))
        cards = {divmod(place, across): card for place, card in enumerate(shown)}
    rows, columns = (max(axis) + 1 for axis in zip(*cards, strict=True))
    for row in range(rows):
        line = Text()
        for column in range(columns):
            if (card := cards.get((row, column))) is not None:
                line.append(_cell(teller, view, card, digits))
            line.pad_right((column + 1) * width - line.cell_len)
        line.rstrip()
        teller.console.print(line, soft_wrap=True)
    teller.say(teller.words("legend"), style="dim")


def _cell(teller: Storyteller, view: View, number: int, digits: int) -> Text:
    """One card of the board: its number, its picture, a mark from the legend, and its pawns."""
    card = view.deck.card(number)
    face: Text | str = teller.picture(view.deck, number)
    mark = Text("*" if number in view.gifts and not view.is_complete else " ", style="magenta")
    if number > view.laid:
        return Text.assemble((f"{number:>{digits}}..", "dim"), mark)
    if number in view.covered:
        face = Text("JK", style="bold magenta")
    elif card.effects:
        mark = Text("+", style="green") if card.is_welcome else Text("!", style="red")
    else:
        mark = Text(" ")
    if any(marker.card == number for marker in view.markers):
        mark = Text("^", style="cyan")
    racers = [seat for seat in sorted(view.order) if view.players[seat].racing]
    pawns = [teller.pawn(seat) for seat in racers if view.players[seat].position == number]
    if len(pawns) > _PAWNS_SHOWN:
        pawns[_PAWNS_SHOWN - 1 :] = [Text("&")]
    return Text.assemble(f"{number:>{digits}}", face, mark, *pawns)


def show_players(teller: Storyteller, view: View) -> None:
    """The narrator's line for each seat, after its pawn."""
    names = teller.narrator.names
    width = max(map(cell_len, names[: len(view.players)]))
    for seat, player in enumerate(view.players):
        margin = Text.assemble(teller.pawn(seat), f" {set_cell_size(names[seat], width)}  ")
        facts = seat_facts(teller.narrator, view, seat)
        teller.say(facts, style="dim" if player.is_out else "", margin=margin)


def show_rest(teller: Storyteller, view: View) -> None:
    """The narrator's other lines: the order of play, the pile, the zones and the markers."""
    narrator = teller.narrator
    on_cards = {narrator.marker(marker) for marker in view.markers if marker.card is not None}
    for line in narrator.table(view)[len(view.players) :]:
        teller.say(line, margin=Text("^ " if line in on_cards else "", style="cyan"))


def show_hand(teller: Storyteller, view: View) -> None:
    jokers: list[CardOrJoker] = [JOKER] * view.hand_jokers
    cards = listed_cards(teller.narrator, [*view.hand, *jokers])
    teller.say(teller.words("hand", cards=cards) if cards else teller.words("empty-hand"))
