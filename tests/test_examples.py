"""The pygame table plays and draws, with no display."""

import runpy
from pathlib import Path

import pygame

import nathan_rules as nr

EXAMPLES = Path(__file__).parents[1] / "examples"


def pygame_table():
    example = runpy.run_path(str(EXAMPLES / "pygame_table.py"))
    pygame.font.init()
    return example["Table"](nr.Match.start(nr.make_rules(), 3, seed=5))


def test_the_pygame_table_tells_the_story_and_asks_only_for_rolls_and_choices():
    table, asked, told = pygame_table(), [], set()
    while not table.shown.is_complete:
        table.tick()
        told.update(table.log)
        if table.moves and table.forced is None:
            asked.append(table.moves)
            table.press(pygame.K_RETURN)
    assert {moves for moves in asked if len(moves) == 1} == {(nr.Roll(),)}
    assert any(event.kind == "laid" and event.seat == 0 for event in table.match.news(0))
    assert table.match.rules.deck.card(1).text in told


def test_the_pygame_table_takes_back_the_persons_roll_and_what_followed():
    table = pygame_table()
    start, log = table.match, list(table.log)
    table.press(pygame.K_RETURN)
    while table.shown.seat != 2:
        table.tick()
    for _ in range(2):  # The second time, there is nothing to take back.
        table.press(pygame.K_BACKSPACE)
        assert (table.match, table.moves, list(table.log)) == (start, (nr.Roll(),), log)


def test_the_pygame_table_shows_each_event_and_plays_the_chosen_move():
    table = pygame_table()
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
