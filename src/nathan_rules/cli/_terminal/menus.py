"""The pending decision, as a menu."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ... import Die, Draw, Give, Match, Move
from ..._core.plugins.cards import TurningUp
from .._console import plain
from .story import Storyteller

_LONGEST_COLUMN = 6  # A menu with more options is laid out in several columns.


@frozen
class Menu:
    """A question, and labels for its answers: a move, a further menu, or `None` to go back.

    Attributes:
        verb: `die` or `draw`, if a real die's or card's number is typed in place of an option.
    """

    question: str
    options: Sequence[tuple[str, Move | Menu | None]] = ()
    verb: str = ""

    def number_in(self, typed: str) -> int | None:
        """The option that was typed, from 0. Enter alone picks the only one."""
        if not typed and len(self.options) == 1:
            return 0
        numbers = [str(number + 1) for number in range(len(self.options))]
        return numbers.index(typed) if typed in numbers else None

    def notation_in(self, typed: str) -> str:
        """The notation of the move that was typed, such as `die 4` for `4`."""
        if self.verb and typed.isalnum():
            return f"{self.verb} {'joker' if typed == 'j' else typed}"
        return typed

    def show(self, teller: Storyteller) -> None:
        teller.say(self.question, style="bold")
        if len(self.options) == 1:
            teller.say(self.options[0][0], margin=Text(f"  {teller.words('enter')}) "))
            return
        labels = [f"{n:>3}) {plain(label)}" for n, (label, _) in enumerate(self.options, 1)]
        width = max(map(cell_len, labels), default=0) + 1
        across = teller.console.width // width if len(labels) > _LONGEST_COLUMN else 1
        if across > 1:
            for start in range(0, len(labels), across):
                row = (set_cell_size(label, width) for label in labels[start : start + across])
                teller.console.print("".join(row).rstrip())
        else:
            for number, (label, _) in enumerate(self.options, 1):
                teller.say(label, margin=Text(f"{number:>3}) "))


def menu_for(match: Match, teller: Storyteller) -> Menu:
    narrator, moves, view = teller.narrator, match.legal_moves, match.view(match.state.seat)
    player = narrator.names[view.seat or 0]
    if all(isinstance(move, Die) for move in moves):
        return Menu(teller.words("which-face", player=player), verb="die")
    if isinstance(waiting := match.state._prompt, TurningUp):
        zone = narrator.zone(waiting.zone.name)
        return Menu(teller.words("which-turned-up", player=player, zone=zone), verb="draw")
    if all(isinstance(move, Draw) for move in moves):
        return Menu(teller.words("which-draw", player=player), verb="draw")
    gifts = [move for move in moves if isinstance(move, Give)]
    options: list[tuple[str, Move | Menu | None]] = []
    for card in dict.fromkeys(gift.card for gift in gifts):
        recipients = [(narrator.names[gift.to], gift) for gift in gifts if gift.card == card]
        whom = Menu(teller.words("to-whom", card=card), [*recipients, (teller.words("back"), None)])
        options.append((teller.words("give", card=card), whom))
    options += [(narrator.move(move), move) for move in moves if not isinstance(move, Give)]
    return Menu(narrator.prompt(view), options)
