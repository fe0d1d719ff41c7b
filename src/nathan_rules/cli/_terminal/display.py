"""The one screen and keyboard that the players share, and who may see what on it.

Public events are printed on the normal screen. When several people share the keyboard, anything
that could reveal a hand is shown on a private screen, and only once its owner has asked to see it.
"""

from __future__ import annotations

import sys
from contextlib import suppress

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType

from ... import Match, Revealed, Said, SetupError, TurnBegan, seen_by
from .board import show_board, show_hand, show_players, show_zones
from .menus import Menu
from .privacy import may_reveal_secret
from .story import Storyteller

_NEWS_LINES, _MENU_LINES, _RECENT_EVENTS = 3, 6, 40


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
        self._erase()

    def close(self) -> None:
        if self.is_open:
            self._erase()  # For a terminal that has only one screen.
            self._console.set_alt_screen(False)
            self.is_open = False

    def _erase(self) -> None:
        # Line by line, since many terminals keep a copy of a screen that is cleared at once.
        if self._console.is_terminal:
            for row in reversed(range(self._console.height)):
                erase = Control((ControlType.ERASE_IN_LINE, 2))
                self._console.control(Control.move_to(0, row), erase)


class Display:
    """Shows a match, and never changes it.

    Attributes:
        people: The seats of the people who hide their cards from each other.
        viewer: The seat of the only one of them, if there is only one.
        private_screen: `None` if nothing has to be hidden from anybody.
        seat_at_keyboard: The seat that has confirmed being alone at the keyboard.
        told: How many events have been printed.
    """

    def __init__(self, match: Match, people: list[int], teller: Storyteller) -> None:
        self._teller, self.people = teller, people
        self.viewer = people[0] if len(people) == 1 else None
        has_secrets = len(people) > 1 and not match.rules.settings.open_hands
        has_hands = not match.state.is_complete or any(m.secret for m in match.rules.plugin_moves)
        self.private_screen = PrivateScreen(teller.console) if has_secrets and has_hands else None
        self.seat_at_keyboard: int | None = None
        self.told = len(match.events())

    def is_private(self, match: Match) -> bool:
        """Whether the pending choice must be made on the private screen."""
        return self.private_screen is not None and may_reveal_secret(match)

    def private_news(self, match: Match, seat: int) -> list[str]:
        """The sentences for what a rule has shown or said to this seat alone, since `told`."""
        events = match.events(since=self.told)
        own, told = (seen_by(match.rules, events, viewer) for viewer in (seat, self.viewer))
        secrets = [e for e, public in zip(own, told, strict=True) if e != public]
        return list(
            self._teller.narrator.events(e for e in secrets if isinstance(e, Said | Revealed))
        )

    def require_private_screen(self) -> None:
        self.private_screen = self.private_screen or PrivateScreen(self._teller.console)

    def tell(self, match: Match) -> None:
        """Print the events since `told`."""
        if events := match.events(since=self.told):
            self.close_private_screen()
            self.told = self._teller.events(match, self.told, seat=self.viewer, reads_story=False)
            # Ask again who is at the keyboard, so that everyone can first read a new card.
            if self._teller.unread_lines or any(isinstance(event, TurnBegan) for event in events):
                self.seat_at_keyboard = None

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
        teller.say()
        if (
            is_requested
            or not unread
            or unread + table.count("\n") + _MENU_LINES < teller.console.height
        ):
            teller.console.file.write(table)
        show_zones(teller, view)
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
        recent = seen_by(match.rules, match.events(since=max(self.told - _RECENT_EVENTS, 0)), seat)
        turns = [at for at, event in enumerate(recent) if isinstance(event, TurnBegan)]
        news = teller.narrator.events(recent[max(turns, default=-1) + 1 :])[-_NEWS_LINES:]
        parts = [
            teller.captured(show_board, teller, view),
            teller.captured(show_players, teller, view),
            teller.captured(teller.say, " ".join(news)),
            teller.captured(show_zones, teller, view),
            teller.captured(show_hand, teller, view),
            teller.captured(self.show_menu, menu, notice),
        ]
        for dropped in (1, 2, 0):  # Drop the players first, then the news, then the board.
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
        self._teller.unread_lines = 0
        return line.strip().lower()
