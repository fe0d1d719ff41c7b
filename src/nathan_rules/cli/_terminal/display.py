"""The one screen and keyboard that the players share, and who may see what on it.

Public events are printed on the normal screen. When several people share the keyboard, anything
that could reveal a hand is shown on a private screen, and only once its owner has asked to see it.
That player then keeps the keyboard for the rest of the turn.
"""

from __future__ import annotations

import sys
from contextlib import suppress

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType

from ... import Match, Revealed, Said, SetupError, TurnBegan
from ..._match.seats import seats_of
from ..._match.stand_ins import stand_in_seats
from .board import show_board, show_hand, show_players, show_rest
from .menus import Menu
from .privacy import may_reveal_secret
from .story import Storyteller

_NEWS_LINES, _MENU_LINES = 3, 6


class PrivateScreen:
    """The terminal's alternate screen, which has no scrollback for a hand to stay in."""

    def __init__(self, console: Console) -> None:
        can_erase = console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)
        if sys.stdout.isatty() and not can_erase:
            raise SetupError(
                "this terminal cannot erase a hand once it is shown:"
                " use another one, or play alone against bots"
            )
        self._console = console
        self.is_open = False

    def open(self) -> None:
        """Switch to the private screen, and blank it."""
        if not self.is_open:
            self.is_open = True
            self._console.set_alt_screen(True)
        self.erase()

    def close(self) -> None:
        if self.is_open:
            self.erase()  # For a terminal that has only one screen.
            self._console.set_alt_screen(False)
            self.is_open = False

    def erase(self) -> None:
        # Line by line, since many terminals keep a copy of a screen that is cleared at once.
        if self._console.is_terminal:
            for row in reversed(range(self._console.height)):
                erase = Control((ControlType.ERASE_IN_LINE, 2))
                self._console.control(Control.move_to(0, row), erase)


class Display:
    """Shows a match, and never changes it.

    Attributes:
        viewer: The seat of the only person, or `None` if there are or have been several.
        private_screen: `None` if nothing has to be hidden from anybody.
        seat_at_keyboard: The seat that has confirmed being alone at the keyboard.
        told: The match whose events have all been printed.
    """

    def __init__(self, match: Match, teller: Storyteller) -> None:
        self._teller = teller
        # Someone who is out, or has left a seat to a bot, may still be looking.
        left = stand_in_seats(match)
        people = [n for n, seat in enumerate(seats_of(match)) if seat.bot is None or n in left]
        self.viewer = people[0] if len(people) == 1 else None
        has_secrets = len(people) > 1 and not match.rules.settings.open_hands
        has_hands = not match.state.is_complete or any(m.secret for m in match.rules.plugin_moves)
        self.private_screen = PrivateScreen(teller.console) if has_secrets and has_hands else None
        self.seat_at_keyboard: int | None = None
        self.told = match

    def is_private(self, match: Match) -> bool:
        """Whether the pending choice must be made on the private screen."""
        if self.private_screen is None:
            return False
        return self.seat_at_keyboard == match.state.seat or may_reveal_secret(match)

    def private_news(self, match: Match, seat: int) -> list[str]:
        """The sentences for what a rule has shown or said to this seat alone, since `told`."""
        own, told = (match.news(viewer, self.told) for viewer in (seat, self.viewer))
        secrets = [e for e, public in zip(own, told, strict=True) if e != public]
        return list(
            self._teller.narrator.events(e for e in secrets if isinstance(e, Said | Revealed))
        )

    def require_private_screen(self) -> None:
        self.private_screen = self.private_screen or PrivateScreen(self._teller.console)

    def tell(self, match: Match) -> None:
        """Print the events since `told`."""
        if events := match.news(self.viewer, self.told):
            self.close_private_screen()
            self._teller.events(match, self.told, seat=self.viewer, reads_story=False)
            if any(isinstance(event, TurnBegan) for event in events):
                self.seat_at_keyboard = None
        self.told = match

    def open_to_all(self) -> None:
        """Leave the private screen, and assume that anyone may be looking."""
        self.close_private_screen()
        self.seat_at_keyboard = None

    def show_table(self, match: Match, *, is_requested: bool) -> None:
        """Show the board and the players, unless that would push an unread card off the screen."""
        teller, view = self._teller, match.view(self.viewer)
        unread = teller.unread_lines
        shows = (show_board, show_players)
        table = "".join(teller.captured(show, teller, view) for show in shows)
        lines = (table + teller.captured(show_rest, teller, view)).count("\n") + _MENU_LINES
        teller.say()
        if is_requested or not unread or unread + lines < teller.console.height:
            teller.console.file.write(table)
        show_rest(teller, view)
        if self.viewer is not None and not view.is_complete:
            show_hand(self._teller, view)

    def show_menu(self, menu: Menu, notice: str | None) -> None:
        if notice:
            self._teller.say(notice, style="yellow")
        menu.show(self._teller)
        if notice is not None:
            self._teller.say(self._teller.words("commands"), style="dim")

    def show_privately(self, match: Match, seat: int, menu: Menu, notice: str | None) -> None:
        """Show a seat's hand and menu on the private screen, with as much of the table as fits."""
        teller, console, view = self._teller, self._teller.console, match.view(seat)
        events = match.news(seat)
        turns = [at for at, event in enumerate(events) if isinstance(event, TurnBegan)]
        this_turn = events[max(turns, default=-1) + 1 :]
        news = teller.narrator.events(this_turn)[-_NEWS_LINES:]
        last_laid = [event for event in this_turn if teller.narrator.story(event)][-1:]
        parts = [
            teller.captured(show_board, teller, view),
            teller.captured(show_players, teller, view),
            teller.captured(show_rest, teller, view),
            teller.captured(teller.say, " ".join(news)),
            "".join(teller.captured(teller.card_text, match, event) for event in last_laid),
            teller.captured(show_hand, teller, view),
            teller.captured(self.show_menu, menu, notice),
        ]
        for dropped in (1, 3, 0, 4):  # The players, the news, the board, and then the card's text.
            if "".join(parts).count("\n") >= console.height - 1:
                parts[dropped] = ""
        if self.private_screen is not None:
            self.private_screen.open()
        console.file.write("".join(parts))

    def close_private_screen(self) -> None:
        if self.private_screen is not None:
            self.private_screen.close()

    def read(self) -> str:
        """Prompt for a line, and return it stripped and in lower case."""
        console, line = self._teller.console, ""
        try:
            console.print("> ", end="")
            line = sys.stdin.readline() if sys.stdin else ""
        finally:
            if not (line and sys.stdin.isatty()):  # Nothing was echoed to end the line.
                with suppress(OSError):
                    console.print()
        if not line:
            raise EOFError
        if not (self.private_screen and self.private_screen.is_open):
            self._teller.unread_lines = 0
        return line.strip().lower()
