"""Telling a game in a terminal, turn by turn, with each card read as it reaches the board."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable

from rich.cells import set_cell_size
from rich.text import Text

from ... import Deck, Event, Match, NobodyWon, StoryCompleted, TurnBegan, Won
from ..._match.seats import seats_of
from ...render import Narrator
from ...render._board import initials
from .._console import console, plain

LONGEST_NAME = 24

# Each seat's colour. These are the terminal's named colours, which suit its background.
_COLOURS = ("red", "blue", "green", "magenta", "yellow", "cyan")
_STORY_STYLE = "italic"
_MAX_WIDTH = 100
_CARDS_IN_A_PARAGRAPH = 7


def tidy_name(name: str) -> str:
    return " ".join(plain(name).split())


def names_of(match: Match) -> list[str | None]:
    """The players' names, cut to fit a line. A save may hold anything there."""
    seats = seats_of(match, longest=None)
    return [seat.name and tidy_name(seat.name)[:LONGEST_NAME] for seat in seats]


class Storyteller:
    """Writes the narrator's sentences and the cards' text to the terminal."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self.console = console()
        self._letters = initials(narrator.names)
        self._has_emoji = self.console.encoding.startswith("utf")
        self._turn_is_new = True
        # Lines printed from the first story text on, since the players last typed in the open.
        # It is reset by `Display.read`.
        self.unread_lines = 0

    def say(self, text: str = "", *, style: str = "", margin: Text | None = None) -> None:
        """Print a paragraph. We wrap it, since Rich would break at French's no-break spaces."""
        margin = margin or Text()
        width = max(min(self.console.width, _MAX_WIDTH) - margin.cell_len, 10)
        for line in textwrap.wrap(plain(text), width, break_on_hyphens=False) or [""]:
            self.console.print(Text.assemble(margin, (line, style)), soft_wrap=True)
            margin = Text(" " * margin.cell_len)
            self.unread_lines += bool(self.unread_lines or style == _STORY_STYLE)

    def captured(self, show: Callable[..., None], *arguments: object) -> str:
        """What a function would print, so that it can be measured first."""
        unread = self.unread_lines
        with self.console.capture() as capture:
            show(*arguments)
        self.unread_lines = unread
        return capture.get()

    def verbatim(self, line: str) -> None:
        """Print one line, unwrapped so that it can be copied."""
        self.console.print(plain(line), soft_wrap=True)

    def words(self, key: str, /, **values: object) -> str:
        return self.narrator.message(f"terminal.{key}", **values)

    def pawn(self, seat: int) -> Text:
        return Text(self._letters[seat], style=f"bold reverse {_COLOURS[seat]}")

    def picture(self, deck: Deck, number: int) -> str:
        """A card's emoji, two columns wide, or two spaces if it cannot be shown."""
        card = deck.card(number)
        if card.picture_data or not self._has_emoji:
            return "  "
        return set_cell_size(" ".join(plain(card.picture).split()), 2)

    def opening(self, match: Match) -> None:
        self._title(match)
        names = self.narrator.names[: match.state.player_count]
        self.say(self.words("players", names=", ".join(names)))
        if bots := [name for name, seat in zip(names, seats_of(match), strict=True) if seat.bot]:
            self.say(self.words("bots", count=len(bots), names=", ".join(bots)))
        self.house_rules(match)
        self.say()

    def house_rules(self, match: Match) -> None:
        for rule in match.rules.house_rules:
            name = Text(plain(self.words("rule", name=rule.name)) + " ", style="bold")
            self.say(self.narrator.rule(rule), margin=name)

    def events(
        self,
        match: Match,
        since: Match | int = 0,
        *,
        seat: int | None = None,
        reads_story: bool = True,
    ) -> None:
        """Tell what a seat may know of the events after `since`."""
        pending: list[Event] = []
        for event in match.news(seat, since):
            if not isinstance(event, TurnBegan | StoryCompleted | Won | NobodyWon):
                pending.append(event)
                if not self.narrator.story(event):
                    continue
            self._sentences(pending)
            pending = []
            self.card_text(match, event)
            if isinstance(event, TurnBegan):
                self._turn_is_new = True
            elif isinstance(event, StoryCompleted):
                self._completed(match, event, reads_story)
        self._sentences(pending)

    def card_text(self, match: Match, event: Event) -> None:
        """Print the text of the card that an event put on the board, if any."""
        if text := self.narrator.story(event):
            picture = self.picture(match.rules.deck, getattr(event, "card", 0))
            self.say(text, style=_STORY_STYLE, margin=Text(f"    {picture} "))

    def story(self, match: Match, cards: Iterable[int]) -> None:
        deck, language = match.rules.deck, self.narrator.language
        texts = [text for card in cards if (text := deck.card(card).text_in(language))]
        if not texts:
            self.say(self.words("no-story"))
            return
        self.say()
        self._title(match)
        for start in range(0, len(texts), _CARDS_IN_A_PARAGRAPH):
            paragraph = " ".join(texts[start : start + _CARDS_IN_A_PARAGRAPH])
            self.say(paragraph, style=_STORY_STYLE, margin=Text("  "))
            self.say()

    def ending(self, match: Match) -> None:
        state, names = match.state, self.narrator.names
        self.say()
        if state.story_winner is not None:
            self.say(self.words("story-winner", player=names[state.story_winner]))
        if state.seat is None:
            self.say(self.narrator.prompt(match.view(None)), style="bold")
        else:
            self.say(self.words("unfinished", player=names[state.seat]), style="bold")

    def _title(self, match: Match) -> None:
        deck = match.rules.deck
        picture = self.picture(deck, 0).strip()
        title = deck.card(0).text_in(self.narrator.language) or deck.name
        self.say(title, style="bold", margin=Text(picture and f"{picture} "))
        self.say()

    def _sentences(self, events: list[Event]) -> None:
        """Print the events. A turn's first sentence gets a dot of its player's colour."""
        seats = (getattr(event, "seat", None) for event in events)
        seat = next((seat for seat in seats if seat is not None), None)
        for sentence in self.narrator.events(events):
            margin = Text("  ")
            if self._turn_is_new and seat is not None:
                margin = Text.assemble(("●" if self._has_emoji else "*", _COLOURS[seat]), " ")
            self.say(sentence, margin=margin)
            self._turn_is_new = False

    def _completed(self, match: Match, event: Event, reads_story: bool) -> None:
        deck = match.rules.deck
        self.say()
        self.say(self.narrator.event(event) or "", style="bold")
        if any(card.text for card in deck.cards):
            self.say(self.words("story" if reads_story else "story-offer"))
            if reads_story:
                self.story(match, range(1, deck.last + 1))
                return
        self.say()
