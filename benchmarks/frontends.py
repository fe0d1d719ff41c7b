"""What a frontend or a learner calls, beside its peer: interleaved in one process, in CPU time.

Each figure is how many times as long ours takes, with four players, as the median of five rounds.
Both sides go through the same loop, with their library's usual wrappers, and play random games.

With `--all`, it also times other decks and house rules.
"""

import base64
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import chess
import chess.svg
import open_spiel.python.games.block_dominoes  # noqa: F401
import pyspiel
from pettingzoo.classic.connect_four import connect_four

import nathan_rules as nr
import nathan_rules.adapters.openspiel
from nathan_rules.adapters.pettingzoo import env
from nathan_rules.render import Narrator, board_svg

PLAYERS, ROUNDS = 4, 5
# In a round the two sides take short turns, so that a noisy spell of the machine falls on both.
SLICES, SLICE_SECONDS = 4, 0.025
POSITIONS = 5_000  # Made beforehand, so that only drawing is timed. It is about 25 of our games.

Steps = Iterator[object]  # Endless. Each item is one step's work.


def views(rules: nr.Rules) -> Iterator[nr.View]:
    """A spectator's view after each move, in one game after another."""
    choose = random.Random(0).choice
    for seed in count():
        match = nr.Match.start(rules, PLAYERS, seed=seed)
        while not match.is_over:
            match = match.play(choose(match.legal_moves))
            yield match.view(None)


def chess_boards() -> Iterator[chess.Board]:
    choose = random.Random(0).choice
    while True:
        board = chess.Board()
        while board.ply() < 200 and (moves := list(board.legal_moves)):
            board = board.copy(stack=False)
            board.push(choose(moves))
            yield board


def drawings(draw: Callable[[Any], str], positions: Iterator[Any]) -> Steps:
    return map(draw, cycle(list(islice(positions, POSITIONS))))


def first_drawings(rules: nr.Rules) -> Steps:
    """Each has new names, so that no part of an earlier drawing can serve."""
    names = (f"Player {number}" for number in count())
    return drawings(lambda v: board_svg(v, narrator=Narrator(rules, [next(names)])), views(rules))


def pettingzoo_steps(game: Any) -> Steps:
    choose = random.Random(0).choice
    for seed in count():
        game.reset(seed=seed)
        for _ in game.agent_iter():
            seen, _, is_over, is_cut, _ = game.last()
            game.step(None if is_over or is_cut else choose(seen["action_mask"].nonzero()[0]))
            yield


def open_spiel_steps(game: Any) -> Steps:
    """Rollouts in which chance has its true odds."""
    luck = random.Random(0)
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(luck.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(luck.choice(state.legal_actions()))
            yield


def seconds_a_step(sides: tuple[Steps, ...]) -> list[float]:
    """One round."""
    steps, seconds = [0] * len(sides), [0.0] * len(sides)
    for side in [*range(len(sides))] * SLICES:
        began = time.process_time()
        while (spent := time.process_time() - began) < SLICE_SECONDS:
            deque(islice(sides[side], 20), maxlen=0)
            steps[side] += 20
        seconds[side] += spent
    return [spent / done for spent, done in zip(seconds, steps, strict=True)]


def compare(name: str, ours: Steps, theirs: Steps) -> None:
    rounds = [seconds_a_step((ours, theirs)) for _ in range(ROUNDS)]
    one, other = (median(side) * 1e6 for side in zip(*rounds, strict=True))
    ratio = median(one / other for one, other in rounds)
    print(f"  {name:48} {ratio:6.2f}x  {one:8,.1f} µs against {other:,.1f}")


def report(title: str, boards: Steps, deck: str = "lighthouse", house_rules: str = "") -> None:
    print(title)
    game = pyspiel.load_game("nathan", {"deck": deck, "house_rules": house_rules})
    rules = game.rules
    named = partial(board_svg, narrator=Narrator(rules, ["Ann", "Bo", "Cy", "Di"]))
    compare("board_svg against chess.svg.board", drawings(named, views(rules)), boards)
    compare("The same with no narrator, as in Jupyter", drawings(board_svg, views(rules)), boards)
    compare(
        "A PettingZoo step against connect_four_v3",
        pettingzoo_steps(env(rules, PLAYERS)),
        pettingzoo_steps(connect_four.env()),
    )
    compare(
        "An OpenSpiel step against python_block_dominoes",
        open_spiel_steps(game),
        open_spiel_steps(pyspiel.load_game("python_block_dominoes")),
    )


def deck_file(folder: Path, cards: int, picture_bytes: int = 0) -> str:
    """A deck with a text on each card, and an instruction on every seventh."""
    rows = ["number,text,picture,effects"]
    for number in range(1, cards + 1):
        picture = f"{number}.svg" if picture_bytes else "🐈"
        if picture_bytes:
            noise = base64.b64encode(random.Random(number).randbytes(picture_bytes * 3 // 4))
            drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><desc>%s</desc></svg>' % noise
            (folder / picture).write_bytes(drawing)
        effect = "back 2" if number % 7 == 0 and number < cards else ""
        rows.append(f"{number},The cat climbs step {number}.,{picture},{effect}")
    path = folder / f"{cards}.csv"
    path.write_text("\n".join(rows), encoding="utf-8")
    return str(path)


def main() -> None:
    boards = drawings(chess.svg.board, chess_boards())
    report("The default deck", boards)
    compare("board_svg for a table never drawn before", first_drawings(nr.make_rules()), boards)
    if "--all" not in sys.argv:
        return
    with TemporaryDirectory() as folder:
        report("12 cards", boards, deck_file(Path(folder), 12))
        report("1,000 cards", boards, deck_file(Path(folder), 1_000))
        report("63 pictures of 40 kB", boards, deck_file(Path(folder), 63, 40_000))
    report("carnival", boards, "carnival")
    for rule in ("coins", "market"):
        report(rule, boards, house_rules=rule)


if __name__ == "__main__":
    main()
