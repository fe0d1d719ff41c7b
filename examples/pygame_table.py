"""Play against two bots in a window. Choose a move with the up and down arrows, then Enter.

pip install pygame-ce
python examples/pygame_table.py [DECK [HOUSE_RULE ...]]
"""

import sys
from collections import deque

import pygame

import nathan_rules as nr
from nathan_rules.render import Narrator, layout

PERSON = 0  # Bots have the other seats.
BOARD, PANEL = 720, 480  # Widths in pixels. The board is square.
MENU_ROWS = 6
COLOURS = ["red3", "blue3", "green4", "darkorange3", "purple3", "cyan4"]


class Table:
    """A match, and how much of it the person has been shown."""

    def __init__(self, match: nr.Match) -> None:
        self.match = match
        self.narrator = Narrator(match.rules)
        self.font, self.small_font = pygame.font.Font(None, 22), pygame.font.Font(None, 17)
        self.shown = match.view(PERSON)
        self.markers = self.shown.markers  # Kept apart, since `View.after` does not follow them.
        self.pending: deque[tuple[nr.Event, str | None]] = deque()
        self.log = deque(self.narrator.events(nr.seen_by(match.rules, match.events(), PERSON)), 20)
        self.cursor = 0

    @property
    def moves(self) -> tuple[nr.Move, ...]:
        """What the person may choose now: nothing during an animation."""
        return () if self.pending else self.shown.legal_moves

    def advance(self, played: nr.Match) -> None:
        """Go on to a later match, and queue its events for `tick` to show."""
        events = played.events(since=len(self.match.events()))
        self.pending.extend(self.narrator.told(nr.seen_by(played.rules, events, PERSON)))
        self.match, self.cursor = played, 0

    def tick(self) -> None:
        """Show one event, or else play a move that needs no key."""
        if self.pending:
            event, sentence = self.pending.popleft()
            self.shown = self.shown.after(event)
            if sentence:
                self.log.append(sentence)
            match event:
                case (
                    nr.Laid(card=card)
                    | nr.Exchanged(card=card)
                    | nr.CardMoved(card=int(card), to="board")
                ):
                    self.log.append(self.shown.deck.card(card).text_in(self.narrator.language))
        elif self.shown.automatic is not None:
            self.advance(self.match.play(self.shown.automatic, seat=PERSON))
        elif not self.shown.is_over and self.shown.seat != PERSON:
            self.advance(self.match.autoplay("greedy"))
        self.catch_up()

    def press(self, key: int) -> None:
        if self.moves and key == pygame.K_RETURN:
            self.advance(self.match.play(self.moves[self.cursor], seat=PERSON))
            self.catch_up()
        elif self.moves and key in (pygame.K_UP, pygame.K_DOWN):
            self.cursor = (self.cursor + (1 if key == pygame.K_DOWN else -1)) % len(self.moves)

    def catch_up(self) -> None:
        """Once every event is shown, take the real view, which has the moves and the markers."""
        if not self.pending:
            self.shown = self.match.view(PERSON)
            self.markers = self.shown.markers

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
            if any(marker.card == card for marker in self.markers):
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
        lines = [
            (f"{name}: {player.hand_size} in hand, {player.parries} to parry with", colour)
            for name, player, colour in zip(narrator.names, view.players, COLOURS, strict=False)
        ]
        order = ", ".join(narrator.names[seat] for seat in view.order)
        lines.append((f"Still in, in order of play: {order}", "black"))
        for name, cards in view.zones:
            lines.append((f"{narrator.zone(name)}: {', '.join(map(str, cards))}", "black"))
        hand = ", ".join([*map(str, view.hand), *["joker"] * view.hand_jokers]) or "empty"
        lines.append((f"Pile: {view.pile_size}. Your hand: {hand}", COLOURS[PERSON]))
        lines += [(narrator.marker(marker), "purple4") for marker in self.markers]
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
    rules = nr.make_rules(deck, house_rules)
    table = Table(nr.Match.start(rules, 3, race_only=rules.deck.suggested_race_only))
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
