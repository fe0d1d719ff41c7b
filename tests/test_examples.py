"""The pygame table plays and draws, with no display."""

import runpy
from pathlib import Path

import pygame

import nathan_rules as nr

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_the_pygame_table_shows_each_event_and_plays_the_chosen_move():
    example = runpy.run_path(str(EXAMPLES / "pygame_table.py"))
    pygame.font.init()
    table = example["Table"](nr.Match.start(nr.make_rules(), 3, seed=5))
    screen = pygame.Surface((1200, 720))
    table.draw(screen)
    opening = pygame.image.tobytes(screen, "RGB")

    for _ in range(500):
        if table.moves and table.shown.prompt == "gift":
            break
        table.press(pygame.K_RETURN)
        table.tick()
    assert table.shown == table.match.view(0)
    table.draw(screen)
    assert pygame.image.tobytes(screen, "RGB") != opening

    gift, before = table.moves[1], table.match
    table.press(pygame.K_DOWN)
    table.press(pygame.K_RETURN)
    assert table.match == before.play(gift)
    assert (table.shown, table.moves) == (before.view(0), ())  # The gift is yet to be shown.
    table.tick()
    assert table.shown.hand == tuple(card for card in before.view(0).hand if card != gift.card)
    assert f"card {gift.card} " in table.log[-1]
