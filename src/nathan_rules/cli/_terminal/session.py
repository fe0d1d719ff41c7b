"""One session of `nathan play`: whom to ask, and what to do with what they type."""

from __future__ import annotations

import io
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ... import Die, IllegalMoveError, Match, Move, Roll, SetupError
from ..._core.values.limits import MAX_MOVES
from ..._core.values.view import automatic_move
from ..._match.hosting import automatic_for, bot_move
from ..._match.seats import seats_of
from ..._match.stand_ins import hand_seat_over, last_undo
from ..._registry.lookup import built_in
from ...render._messages import plugins_used_by
from .board import show_hand
from .display import Display
from .help import show_help
from .menus import Menu, menu_for
from .saving import Saver
from .story import Storyteller

# The English and the French letters, which both always work.
_COMMANDS = {
    **dict.fromkeys(("?", "help", "rules", "aide", "règle", "règles", "regle", "regles"), "help"),
    **dict.fromkeys(("c", "cards", "cartes"), "cards"),
    **dict.fromkeys(("b", "board", "p", "plateau"), "board"),
    **dict.fromkeys(("r", "read", "relire"), "read"),
    **dict.fromkeys(("h", "hint", "i", "indice"), "hint"),
    **dict.fromkeys(("u", "undo", "a", "annuler"), "undo"),
    **dict.fromkeys(("s", "save", "sauvegarder"), "save"),
    **dict.fromkeys(("l", "leave", "laisser"), "leave"),
    **dict.fromkeys(("f", "finish", "finir"), "finish"),
    **dict.fromkeys(("q", "quit", "quitter"), "quit"),
}
_INTERRUPTED = 130  # The exit code after Ctrl-C.
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # The last is Ctrl-Break, on Windows.


class _AskAgainError(Exception):
    """A command changed the game or the screen, so the question must be asked afresh."""


class Session:
    def __init__(self, match: Match, teller: Storyteller, saver: Saver, every_move: bool) -> None:
        self.match, self._teller = match, teller
        self._every_move = every_move
        self._saver = saver
        self._use_seats_of(match)

    def _use_seats_of(self, match: Match) -> None:
        """Take this match, and work out from its seats which people share the screen."""
        bots = [seat.bot for seat in seats_of(match)]
        self._people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._display = Display(match, self._teller)
        self.match, self._bots = match, bots

    def run(self, *, has_changed: bool) -> int:
        """Play until the game ends or is left, saving it all along. Returns the exit code.

        Args:
            has_changed: Whether the game was saved under rules that have changed since.
        """
        code = 0
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        with _on_signals(signal.default_int_handler):
            try:
                self._open(has_changed)
                self._play()
            except EOFError:
                pass
            except KeyboardInterrupt:
                code = _INTERRUPTED
            finally:
                with _on_signals(signal.SIG_IGN):
                    with suppress(OSError):  # Save even if the terminal has closed.
                        self._display.close_private_screen()
                    if not self._saver.finish(self.match):
                        code = 1
        return code

    def _open(self, has_changed: bool) -> None:
        teller, rules = self._teller, self.match.rules
        teller.opening(self.match)
        if has_changed:
            plugins = ", ".join(plugin.name for plugin in plugins_used_by(rules) or [built_in()])
            teller.unread_lines = 1  # So that the board does not push it off the screen.
            teller.say(teller.words("changed", plugins=plugins), style="yellow")

    def _play(self) -> None:
        before = self.match
        for _ in range(MAX_MOVES):
            match = self.match
            notices = [] if match is before else self._autosave()
            before = match
            secrets = {seat: self._display.private_news(match, seat) for seat in self._people}
            self._display.tell(match)
            for notice in notices:
                self._display.close_private_screen()
                self._teller.say(notice, style="dim")
            with suppress(_AskAgainError):
                self._show_secrets(secrets)
            if self.match is not match:  # A command was typed meanwhile.
                continue
            if (seat := match.state.seat) is None:
                self._teller.ending(match)
                return
            if (bot := self._bots[seat]) is not None and not match.state.is_chance:
                self.match = bot_move(match, bot)
            elif (move := self._unasked_move(match)) is not None:
                self.match = match.play(move)
            else:
                with suppress(_AskAgainError):
                    self.match = self._decide(seat)
        raise SetupError(f"nobody has won after {MAX_MOVES:,} moves, under {self.match.rules!r}")

    def _autosave(self) -> list[str]:
        """Save a move before it is shown. A game of bots alone is not saved as it goes."""
        if not self._people:
            return []
        with _uninterrupted():
            return self._saver.autosave(self.match)

    def _unasked_move(self, match: Match) -> Move | None:
        """The move that plays itself for a person. Whether there is one tells nothing of a hand."""
        moves = match.legal_moves
        if match.state.is_chance:  # By hand. That a draw is certain would tell which card it is.
            return None if self._display.is_private(match) else automatic_move(moves)
        if match.is_by_hand and moves == (Roll(),):  # It is the die's face that is asked.
            return moves[0]
        move = automatic_for(match, match.view(match.state.seat))
        is_secret = move is not None and move.secret and self._display.viewer is None
        return None if self._every_move or is_secret else move

    def _decide(self, seat: int) -> Match:
        """Ask a person for a move, and return the match after it."""
        is_private = self._display.is_private(self.match)
        first = menu = menu_for(self.match, self._teller)
        if is_private:
            self._hand_over(seat)
        else:
            self._display.open_to_all()
            self._display.show_table(self.match, is_requested=False)
        notice = ""
        while True:
            if is_private:
                self._display.show_privately(self.match, seat, menu, notice)
            else:
                self._display.show_menu(menu, notice)
            typed, notice = self._display.read(), ""
            if (number := menu.number_in(typed)) is not None:
                choice = menu.options[number][1]
                if isinstance(choice, Move):
                    return self.match.play(choice)
                menu = choice or first
                continue
            try:
                is_move = typed in map(str, self.match.legal_moves)  # It may spell a command too.
                if not is_move and (command := _COMMANDS.get(typed)):
                    notice = self._run_command(command, seat)
                else:
                    return self.match.play(menu.notation_in(typed))
            except IllegalMoveError as error:
                notice = self._teller.narrator.refusal(error)
                count = _highest_face(self.match) if menu.verb == "die" else len(menu.options)
                if error.code == "unreadable" and count:
                    notice = self._teller.words("choices", count=count, others=count - 1)

    def _hand_over(self, seat: int) -> None:
        """Wait until a player confirms being alone, with 1: Enter is too easily pressed twice."""
        teller, player = self._teller, self._teller.narrator.names[seat]
        while self._display.seat_at_keyboard != seat:
            self._display.close_private_screen()
            teller.say()
            teller.say(teller.words("pass", player=player), style="bold")
            teller.verbatim(f"  1) {teller.words('ready')}")
            typed = self._display.read()
            if typed == "1" or _COMMANDS.get(typed) == "cards":
                self._display.seat_at_keyboard = seat
            elif (command := _COMMANDS.get(typed, "hint")) != "hint":
                teller.say(self._run_command(command, seat))
            else:
                teller.say(teller.words("not-ready", player=player), style="yellow")

    def _run_command(self, command: str, seat: int) -> str:
        """Run a command. Returns a notice for the same question, or raises `_AskAgainError`."""
        match, teller = self.match, self._teller
        if command == "quit":
            raise EOFError
        try:
            if command == "hint":
                move = match.autoplay().moves[len(match.moves)]
                return teller.words("hint", move=teller.narrator.move(move))
            if command == "undo":
                self._undo()
                raise _AskAgainError
            if command in ("leave", "finish"):
                (self._change_seat if command == "leave" else self._stop)()
                raise _AskAgainError
        except IllegalMoveError as error:
            return teller.narrator.refusal(error)
        screen = self._display.private_screen
        was_private = screen is not None and screen.is_open
        if command == "cards" and was_private:
            return ""
        self._display.open_to_all()
        if command == "cards":
            self._show_cards(seat)
        elif command == "board":
            self._display.show_table(self.match, is_requested=True)
        elif command == "help":
            show_help(teller, match)
        elif command == "read":
            state = match.state
            teller.story(match, sorted(set(range(1, state.laid + 1)) - set(state.covered)))
        else:
            self._saver.save(match)
        if was_private:
            raise _AskAgainError
        return ""

    def _show_secrets(self, secrets: dict[int, list[str]]) -> None:
        """Show each person what a rule has told to that seat alone."""
        for seat, sentences in secrets.items():
            if sentences:
                self._display.require_private_screen()
                self._hand_over(seat)
                self._show_alone(seat, " ".join(sentences), goes_on=seat == self.match.state.seat)

    def _change_seat(self) -> None:
        """Give a person's seat to a bot, or a bot's to a person."""
        words, names = self._teller.words, self._teller.narrator.names
        labels = [
            words("to-person" if bot else "to-bot", player=name)
            for name, bot in zip(names, self._bots, strict=False)
        ]
        if (seat := self._pick(words("which-seat"), labels)) is None:
            return
        if self._people == [seat] and not self._confirm(words("only-bots")):
            return
        bot = None if self._bots[seat] else "greedy"
        was_alone = self._display.viewer is not None
        self._use_seats_of(hand_seat_over(self.match, seat, bot))
        if was_alone and self._display.private_screen is not None:
            self._display.private_screen.erase()  # The lone person's hand was shown in the open.
        self._teller.say(words("now-bot" if bot else "now-person", player=names[seat]))

    def _stop(self) -> None:
        """End the game for good, with the winner that the players name, or none."""
        words, names = self._teller.words, self._teller.narrator.names[: len(self._bots)]
        labels = [*(words("wins", player=name) for name in names), words("nobody-wins")]
        seat = self._pick(words("which-ending"), labels)
        if seat is not None and self._confirm(words("for-good", ending=labels[seat])):
            self.match = self.match.stop(seat if seat < len(names) else None)

    def _confirm(self, question: str) -> bool:
        """Ask to confirm. Yes is option 2, so that a 1 typed twice does not confirm."""
        return self._pick(question, [self._teller.words("yes")], back_first=True) is not None

    def _pick(self, question: str, labels: list[str], *, back_first: bool = False) -> int | None:
        """The index of the label that the players pick, or `None` to go back."""
        choices: list[int | None] = list(range(len(labels)))
        choices.insert(0 if back_first else len(labels), None)
        shown = [self._teller.words("back") if n is None else labels[n] for n in choices]
        menu = Menu(question, [(label, None) for label in shown])
        self._display.open_to_all()
        while True:
            self._display.show_menu(menu, None)
            if (command := _COMMANDS.get(typed := self._display.read())) == "quit":
                raise EOFError
            if command == "help":
                show_help(self._teller, self.match)
            if (number := menu.number_in(typed)) is not None:
                return choices[number]

    def _undo(self) -> None:
        undo, teller = last_undo(self.match), self._teller
        self._display.open_to_all()
        self._use_seats_of(undo.match)
        teller.say(teller.words("undone"))
        if undo.is_hand_over:
            teller.say(teller.words("now-person", player=teller.narrator.names[undo.seat or 0]))

    def _show_cards(self, seat: int) -> None:
        if self._display.private_screen is None:
            viewer = self._display.viewer
            show_hand(self._teller, self.match.view(seat if viewer is None else viewer))
            return
        self._hand_over(seat)
        self._show_alone(seat, "", goes_on=False)

    def _show_alone(self, seat: int, text: str, *, goes_on: bool) -> None:
        """Show a seat its hand and a text until Enter. If it `goes_on`, it keeps the keyboard."""
        menu = Menu(text, [(self._teller.words("go-on" if goes_on else "hide"), None)])
        self._display.show_privately(self.match, seat, menu, None)
        self._display.read()
        if not goes_on:
            self._display.open_to_all()


def _highest_face(match: Match) -> int:
    """The die's highest face, or 0 if a rule's own die lacks a lower one."""
    moves = match.legal_moves
    return len(moves) if set(moves) == {Die(n + 1) for n in range(len(moves))} else 0


@contextmanager
def _on_signals(handler: Callable[..., object] | int) -> Iterator[None]:
    """Use one handler for Ctrl-C, a request to terminate and a closed window."""
    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Defer an interruption, so that the saver always knows which file it has written."""
    received = []
    with _on_signals(lambda number, _: received.append(number)):
        yield
    if received:
        raise KeyboardInterrupt
