"""Steps a second, beside other engines: interleaved in one process, best of five, in CPU time.

A step lists the legal moves or the outcomes of chance, picks one at random, and applies it. In a
playout, chance has its true odds and the old state is not kept. Games differ in the work that a
step takes, so this compares engines only roughly.
"""

import random
import time
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from itertools import cycle

import nathan_rules as nr

ROUNDS = 5
# In a round the engines take short turns, so that a noisy spell of the machine falls on them all.
SLICES, SLICE_SECONDS = 15, 0.05

Choose = Callable[[object], object]
Game = Callable[[Choose], int]  # Plays one game, and returns its steps.


def nathan(rules: nr.Rules, begin: Callable[..., nr.State], choose: Choose) -> int:
    state, steps = begin(rules, 4), 0
    legal_moves, apply = nr.legal_moves, nr.apply
    while moves := legal_moves(rules, state):
        state = apply(rules, state, choose(moves))
        steps += 1
    return steps


def open_spiel() -> Game:
    import pyspiel

    game = pyspiel.load_game("crazy_eights")

    def play(choose: Choose) -> int:
        state, steps = game.new_initial_state(), 0
        while actions := state.legal_actions():
            state = state.child(choose(actions))  # Like ours, it keeps the old state.
            steps += 1
        return steps

    return play


def playouts(rules: nr.Rules, bot: str) -> Game:
    """`playout` does not say how many moves it played, so each seed's game is measured first."""
    start = nr.new_game(rules, 4)

    def length(seed: int) -> int:
        def is_over(moves: int) -> bool:
            return nr.playout(rules, start, seed=seed, bot=bot, max_moves=moves).is_over

        return bisect_left(range(2_048), True, key=is_over)

    games = cycle([(seed, length(seed)) for seed in range(100)])

    def play(choose: Choose) -> int:
        seed, steps = next(games)
        nr.playout(rules, start, seed=seed, bot=bot)
        return steps

    return play


def open_spiel_playouts() -> Game:
    import pyspiel

    game, choices = pyspiel.load_game("crazy_eights"), random.Random(0).choices

    def play(choose: Choose) -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(choose(state.legal_actions()))
            steps += 1
        return steps

    return play


def with_chances(rules: nr.Rules, choose: Choose) -> int:
    """As `nathan`, but with chance's outcomes listed by `chances`, to show what that costs."""
    state, steps = nr.new_game(rules, 4), 0
    while not state.is_over:
        moves = nr.chances(rules, state)
        move = choose(moves)[0] if moves else choose(nr.legal_moves(rules, state))
        state, steps = nr.apply(rules, state, move), steps + 1
    return steps


def rlcard_uno() -> Game:
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()
    game.np_random.seed(0)

    def play(choose: Choose) -> int:
        game.init_game()
        steps = 0
        while not game.is_over():
            game.step(choose(game.get_legal_actions()))
            steps += 1
        return steps

    return play


def python_chess() -> Game:
    import chess

    def play(choose: Choose) -> int:
        board, steps = chess.Board(), 0
        while steps < 200 and (moves := list(board.legal_moves)):
            board = board.copy(stack=False)
            board.push(choose(moves))
            steps += 1
        return steps

    return play


def plain_race(cards: int) -> Game:
    rules = nr.make_rules({"cards": [{"number": n} for n in range(1, cards + 1)]})
    start = nr.new_race(rules, 4)  # Made once, or the short deck would pay for more starts.
    return partial(nathan, rules, lambda *_: start)


def best_rates(games: dict[str, Game]) -> dict[str, float]:
    best = dict.fromkeys(games, 0.0)
    for _ in range(ROUNDS):
        choose = random.Random(0).choice
        steps, seconds = dict.fromkeys(games, 0), dict.fromkeys(games, 0.0)
        for name, play in list(games.items()) * SLICES:
            began = time.process_time()
            while (spent := time.process_time() - began) < SLICE_SECONDS:
                steps[name] += play(choose)
            seconds[name] += spent
        best = {name: max(best[name], steps[name] / seconds[name]) for name in games}
    return best


def main() -> None:
    rules, changed = nr.make_rules(), nr.make_rules(None, ["bump", "six-again", "forced-gift"])
    rates = best_rates(
        {
            "nathan-rules": partial(nathan, rules, nr.new_game),
            "with house rules": partial(nathan, changed, nr.new_game),
            "with chances": partial(with_chances, rules),
            "playout": playouts(rules, "random"),
            "playout, greedy": playouts(rules, "greedy"),
            "playout, house rules": playouts(changed, "random"),
            "OpenSpiel playout": open_spiel_playouts(),
            "race on 63 cards": plain_race(63),
            "race on 630 cards": plain_race(630),
            "OpenSpiel crazy_eights": open_spiel(),
            "RLCard UNO": rlcard_uno(),
            "python-chess": python_chess(),
        }
    )
    for name, rate in rates.items():
        print(f"{name:24} {rate:>10,.0f} steps a second")
    for one, other in (
        ("playout", "OpenSpiel playout"),
        ("playout, greedy", "OpenSpiel playout"),
        ("playout, house rules", "OpenSpiel playout"),
        ("with chances", "nathan-rules"),
        ("nathan-rules", "OpenSpiel crazy_eights"),
        ("nathan-rules", "RLCard UNO"),
        ("nathan-rules", "python-chess"),
        ("with house rules", "nathan-rules"),
        ("race on 63 cards", "race on 630 cards"),
    ):
        print(f"{one} against {other}: {rates[one] / rates[other]:.2f}x")


if __name__ == "__main__":
    main()
