"""Play against two bots in a window. Choose a move with the up and down arrows, then Enter.

Backspace takes your last choice back.

pip install pygame-ce
python examples/pygame_table.py [DECK [HOUSE_RULE ...]]
"""

import sys
from collections import deque
from contextlib import suppress
from pathlib import Path

import pygame
from attrs import evolve

import nathan_rules as nr
from nathan_rules.render import Narrator, layout

PERSON = 0  # Bots have the other seats.
BOARD, PANEL = 720, 480  # Widths in pixels. The board is square.
MENU_ROWS = 6
COLOURS = ["red3", "blue3", "green4", "darkorange3", "purple3", "cyan4"]


class Table:
    """A match, and how much of it the person has been shown."""

    def __init__(self, match: nr.Match) -> None:
        self.narrator = Narrator(match.rules)
        self.font, self.small_font = pygame.font.Font(None, 22), pygame.font.Font(None, 17)
        self.show(match)

    def show(self, match: nr.Match) -> None:
        """Show a match as it stands, with no animation."""
        self.match, self.shown, self.cursor = match, match.view(PERSON), 0
        self.pending: deque[tuple[nr.Event, str | None]] = deque()
        self.log = deque(self.narrator.events(match.news(PERSON)), 20)

    @property
    def moves(self) -> tuple[nr.Move, ...]:
        """What the person may choose now: nothing during an animation."""
        return () if self.pending else self.shown.legal_moves

    @property
    def forced(self) -> nr.Move | None:
        """The move that needs no key. Only bots watch, so it may come from a hidden hand too."""
        is_forced = len(self.moves) == 1 and self.moves != (nr.Roll(),)
        return self.moves[0] if is_forced else self.shown.automatic

    def advance(self, played: nr.Match) -> None:
        """Go on to a later match, and queue its events for `tick` to show."""
        self.pending.extend(self.narrator.told(played.news(PERSON, since=self.match)))
        self.match, self.cursor = played, 0

    def tick(self) -> None:
        """Show one event, or else play a move that needs no key."""
        if self.pending:
            event, sentence = self.pending.popleft()
            # `View.after` does not follow markers, so they stay as they were until `catch_up`.
            self.shown = evolve(self.shown.after(event), markers=self.shown.markers)
            self.log.extend(text for text in (sentence, self.narrator.story(event)) if text)
        elif self.forced is not None:
            self.advance(self.match.play(self.forced, seat=PERSON))
        elif not self.match.is_over and self.shown.seat != PERSON:
            self.advance(self.match.autoplay("greedy", seat=self.shown.seat))
        self.catch_up()

    def press(self, key: int) -> None:
        if self.moves and key == pygame.K_RETURN:
            self.advance(self.match.play(self.moves[self.cursor], seat=PERSON))
            self.catch_up()
        elif self.moves and key in (pygame.K_UP, pygame.K_DOWN):
            self.cursor = (self.cursor + (1 if key == pygame.K_DOWN else -1)) % len(self.moves)
        elif key == pygame.K_BACKSPACE:
            with suppress(nr.IllegalMoveError):  # There is nothing to take back.
                self.show(self.match.take_back(PERSON))

    def catch_up(self) -> None:
        """Once every event is shown, take the real view, which has the moves and the markers."""
        if not self.pending:
            self.shown = self.match.view(PERSON)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill("ivory")
        self.draw_board(screen)
        self.draw_panel(screen)

    def draw_board(self, screen: pygame.Surface) -> None:
        view, places = self.shown, layout(self.shown.deck)
        size = BOARD // (1 + max(map(max, places)))
        for card, (column, row) in enumerate(places):
            box = pygame.Rect(column * size, row * size, size - 3, size - 3)
            face_up = card <= view.laid and card not in view.covered
            screen.fill("khaki" if face_up else "plum" if card in view.covered else "gray88", box)
            if any(marker.card == card for marker in view.markers):
                pygame.draw.rect(screen, "purple4", box, width=3)
            # Words, since pygame's own font lacks the arrows and emoji of `narrator.badge`.
            label = f"{card}\n{self.narrator.instructions(card) if face_up else ''}"
            image = self.small_font.render(label, True, "black", None, box.width - 8)
            screen.blit(image, box.move(4, 4), (0, 0, box.width - 8, box.height - 8))
            for seat, player in enumerate(view.players):
                if player.racing and not player.is_out and player.position == card:
                    centre = (box.left + (seat + 1) * size // 7, box.bottom - size // 6)
                    pygame.draw.circle(screen, COLOURS[seat], centre, size // 8)

    def draw_panel(self, screen: pygame.Surface) -> None:
        view, narrator = self.shown, self.narrator
        lines = [  # The first lines are the seats'.
            (line, COLOURS[index] if index < len(view.players) else "black")
            for index, line in enumerate(narrator.table(view))
        ]
        hand = ", ".join([*map(str, view.hand), *["joker"] * view.hand_jokers]) or "empty"
        lines.append((f"Your hand: {hand}", COLOURS[PERSON]))
        lines.append(("" if self.pending else narrator.prompt(view), "black"))
        first = max(0, self.cursor - MENU_ROWS + 1)
        for index, move in enumerate(self.moves[first : first + MENU_ROWS], first):
            label = f"{index + 1}/{len(self.moves)}  {narrator.move(move)}"
            lines.append((f"> {label}", "black") if index == self.cursor else (label, "gray45"))
        lines += [("", "black"), *((sentence, "gray30") for sentence in reversed(self.log))]
        top = 8
        for text, colour in lines:
            image = self.font.render(text, True, colour, None, PANEL - 20)
            screen.blit(image, (BOARD + 10, top))
            top += max(image.get_height(), self.font.get_linesize()) + 5


def main(deck: str = "lighthouse", *house_rules: str) -> None:
    pygame.font.init()
    screen, clock = pygame.display.set_mode((BOARD + PANEL, BOARD)), pygame.time.Clock()
    rules = nr.make_rules(Path(deck) if Path(deck).suffix else deck, house_rules)
    table = Table(nr.Match.start(rules, 3))
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN:
                table.press(event.key)
        table.tick()
        table.draw(screen)
        pygame.display.flip()
        clock.tick(4)


if __name__ == "__main__":
    main(*sys.argv[1:])
