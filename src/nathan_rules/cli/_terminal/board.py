"""The table in a terminal: the board, the players, the zones and a hand."""

from __future__ import annotations

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ... import JOKER, CardOrJoker, PlayerView, View
from ..._core.values.order import is_clockwise
from ...render._board import layout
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
    """A line for each seat with its markers, then the order of play, the pile and other markers."""
    narrator, names = teller.narrator, teller.narrator.names
    width = max(map(cell_len, names[: len(view.players)]))
    for seat, player in enumerate(view.players):
        facts = ", ".join(_facts(teller, player, is_viewer=seat == view.viewer))
        if own := [m for m in view.markers if m.seat == seat and m.card is None]:
            facts = " ".join((f"{facts}.", *map(narrator.marker, own)))
        margin = Text.assemble(teller.pawn(seat), f" {set_cell_size(names[seat], width)}  ")
        teller.say(facts, style="dim" if player.is_out else "", margin=margin)
    if not is_clockwise(view.order):
        order = ", ".join(names[seat] for seat in view.order)
        teller.say(teller.words("list", label=narrator.message("board.order"), items=order))
    if not view.is_complete:
        teller.say(narrator.message("board.pile", count=view.pile_size))
    for marker in view.markers:
        if marker.card is not None:
            teller.say(narrator.marker(marker), style="cyan", margin=Text("^ ", style="cyan"))
        elif marker.seat is None:
            teller.say(narrator.marker(marker), style="cyan")


def _facts(teller: Storyteller, player: PlayerView, *, is_viewer: bool) -> list[str]:
    say = teller.narrator.message
    if player.is_out:
        return [say("board.out")]
    facts: list[str] = []
    if player.racing:
        facts += (
            say("board.place", card=player.position),
            say("board.parries", count=player.parries),
        )
    if player.hand_size or not player.racing:
        facts.append(say("board.hand", count=player.hand_size))
    if not is_viewer and (player.cards or player.jokers):
        facts[-1] += f" ({_listed(teller, player.cards or (), player.jokers or 0)})"
    if player.skips:
        facts.append(say("board.skips", count=player.skips))
    return facts


def show_zones(teller: Storyteller, view: View) -> None:
    """Each zone's label and its cards, written as they are on the board."""

    def face(card: CardOrJoker) -> str:
        return "JK" if card == JOKER else f"{card}{teller.picture(view.deck, int(card)).strip()}"

    for name, cards in view.zones:
        label = teller.narrator.zone(name)
        teller.say(teller.words("list", label=label, items=", ".join(map(face, cards))))


def show_hand(teller: Storyteller, view: View) -> None:
    cards = _listed(teller, view.hand, view.hand_jokers)
    teller.say(teller.words("hand", cards=cards) if cards else teller.words("empty-hand"))


def _listed(teller: Storyteller, cards: tuple[int, ...], jokers: int) -> str:
    counted = [teller.narrator.message("board.parries", count=jokers)] if jokers else []
    return ", ".join((*map(str, cards), *counted))
