"""What `simulate`, house rules and bots cost, as ratios within one run: interleaved, in CPU time.

Four players play on the default deck, unless a row says otherwise. Each turn has new seeds.
"""

import time
from collections.abc import Callable

import nathan_rules as nr
from nathan_rules.analysis import analyse, simulate

TURNS, GAMES, PLAYERS = 12, 20, 4
HOUSE_RULES = ("go-fish", "coins", "market", "together", "peek", "pick-a-die", "second-chance")

Task = Callable[[int], object]  # Plays `GAMES` games, from a seed.


def by_view(view: nr.View, seed: int) -> nr.Move:
    return view.legal_moves[seed % len(view.legal_moves)]


def by_view_and_events(view: nr.View, events: tuple[nr.Event, ...], seed: int) -> nr.Move:
    return view.legal_moves[seed % len(view.legal_moves)]


def playouts(rules: nr.Rules, bot: nr.BotSource) -> Task:
    start = nr.new_game(rules, PLAYERS)
    return lambda turn: [
        nr.playout(rules, start, seed=turn * GAMES + game, bot=bot) for game in range(GAMES)
    ]


def simulations(rules: nr.Rules) -> Task:
    return lambda turn: simulate(rules, PLAYERS, games=GAMES, seed=turn, workers=1)


def plain_rules(cards: int) -> nr.Rules:
    return nr.make_rules({"cards": [{"number": n} for n in range(1, cards + 1)]})


def milliseconds(tasks: dict[str, Task], turns: int) -> dict[str, float]:
    """The mean time of a game, after one turn that is not counted."""
    spent = dict.fromkeys(tasks, 0.0)
    for turn in range(turns + 1):
        for name, task in tasks.items():
            began = time.process_time()
            task(turn)
            spent[name] += (time.process_time() - began) * (turn > 0)
    return {name: 1000 * seconds / turns / GAMES for name, seconds in spent.items()}


def main() -> None:
    rules = nr.make_rules()
    tasks = {
        "a greedy playout": playouts(rules, "greedy"),
        "simulate": simulations(rules),
        "a bot that takes a view": playouts(rules, by_view),
        "a bot that takes events too": playouts(rules, by_view_and_events),
        **{name: simulations(nr.make_rules(None, [name])) for name in HOUSE_RULES},
    }
    pairs = [
        ("simulate", "a greedy playout"),
        ("a bot that takes a view", "a greedy playout"),
        ("a bot that takes events too", "a bot that takes a view"),
        *((name, "simulate") for name in HOUSE_RULES),
    ]
    times = milliseconds(tasks, TURNS)
    for cards in (12, 1000):
        sized, on = plain_rules(cards), f" on {cards} cards"
        tasks = {f"simulate{on}": simulations(sized), f"a playout{on}": playouts(sized, "greedy")}
        times |= milliseconds(tasks, TURNS if cards < 100 else 1)
        pairs.append((f"simulate{on}", f"a playout{on}"))
    for one, other in pairs:
        print(f"{one}: {times[one]:.2f} ms a game, {times[one] / times[other]:.2f}x {other}")

    analyse(rules, 1)  # It imports scipy.
    for players in (1, 2):
        began = time.process_time()
        analyse(rules, players)
        print(f"analyse for {players}: {time.process_time() - began:.2f} s")


if __name__ == "__main__":
    main()
