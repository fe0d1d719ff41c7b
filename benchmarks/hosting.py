"""What a host pays around a move, as ratios within one run: interleaved, in CPU time.

The unit is a bare replay: a four-player game played again through `apply`. Each request is on
another game's save, so that remembering one gains nothing.
"""

import base64
import gc
import json
import time
from collections.abc import Callable
from functools import partial, reduce
from itertools import count

import nathan_rules as nr
from nathan_rules.analysis import simulate
from nathan_rules.render import Narrator
from nathan_rules.table import Table

ROUNDS, GAMES, SLICE, SIMULATED, PLAYERS = 3, 40, 4, 20, 4
LATE = 10  # How many decisions before its end a game is taken up.

# Prepares a round, outside the timing, and returns the work for each game.
Task = Callable[[], list[Callable[[], object]]]


def played(rules: nr.Rules, games: int = GAMES) -> list[nr.Match]:
    matches = []
    for seed in range(games):
        match = nr.Match.start(rules, PLAYERS, seed=seed)
        while not match.state.is_over:
            match = match.autoplay()
        matches.append(match)
    return matches


def bare_replays(matches: list[nr.Match]) -> Task:
    def replay(rules: nr.Rules, moves: tuple[nr.Move, ...]) -> object:
        return reduce(partial(nr.apply, rules), moves, nr.new_game(rules, PLAYERS))

    return lambda: [partial(replay, match.rules, match.moves) for match in matches]


def requests(matches: list[nr.Match], *, light: bool) -> Task:
    def request(text: str, rules: nr.Rules | None) -> object:
        match = nr.loads(text, rules=rules)
        return nr.dumps(match.play(match.legal_moves[0]), deck=not light)

    saves = [nr.dumps(match.history()[-LATE], deck=not light) for match in matches]
    return lambda: [partial(request, text, matches[0].rules if light else None) for text in saves]


def table_moves(matches: list[nr.Match], **storage: object) -> Task:
    def send(table: Table, method: str, **params: object) -> None:
        params["revision"] = table.revision
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        if '"error"' in (reply := table.handle(json.dumps(request), caller="host") or "")[:40]:
            raise RuntimeError(reply)

    def prepare(match: nr.Match) -> Callable[[], object]:
        before, after = match.history()[-LATE:][:2]
        table = Table(**storage)
        send(table, "load", save=nr.dumps(before))
        move = str(after.moves[len(before.moves)])
        return partial(send, table, "play", seat=before.state.seat, move=move)

    return lambda: list(map(prepare, matches))


def repeated(work: Callable[[], object]) -> Task:
    return lambda: [work] * GAMES


def milliseconds(tasks: dict[str, Task]) -> dict[str, float]:
    """The mean of each. The best would favour short tasks, which fit into a quiet spell."""
    spent: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(ROUNDS):
        works = {name: task() for name, task in tasks.items()}
        gc.collect()
        gc.freeze()  # The collector would charge each task for all the games held here.
        for turn in range(0, GAMES, SLICE):  # Short turns, so that a noisy spell falls on all.
            for name in tasks:
                for work in works[name][turn : turn + SLICE]:
                    began = time.process_time()
                    work()
                    spent[name].append(time.process_time() - began)
        gc.unfreeze()
    return {name: 1000 * sum(times) / len(times) for name, times in spent.items()}


def plain_rules(cards: int, picture_bytes: int = 0) -> nr.Rules:
    image = base64.b64encode(b"<svg>" + b" " * picture_bytes + b"</svg>").decode()
    picture = {"picture": "a.svg", "picture_data": f"data:image/svg+xml;base64,{image}"}
    face = picture if picture_bytes else {}
    return nr.make_rules({"cards": [{"number": n, **face} for n in range(1, cards + 1)]})


def main() -> None:
    rules, carnival = nr.make_rules(), nr.make_rules("carnival", ["go-fish", "bump"])
    games, carnivals = played(rules), played(carnival)
    sized = {
        "63 cards": played(plain_rules(63), 5),
        "630 cards": played(plain_rules(630), 5),
        "63 pictures of 50 kB": played(plain_rules(63, 50_000), 5),
    }
    # New games in each round, since the parts of a view are kept.
    simulated, seeds = partial(simulate, rules, PLAYERS, games=SIMULATED, workers=1), count()
    tasks = {
        "a bare replay": bare_replays(games),
        "a late request": requests(games, light=False),
        "the same, light and with rules=": requests(games, light=True),
        "the same, whole, on carnival with go-fish and bump": requests(carnivals, light=False),
        "games in simulate": lambda: [partial(simulated, seed=next(seeds)) for _ in range(GAMES)],
        "a late move at a table": table_moves(games),
        "the same with store": table_moves(games, store=len),
        **{f"a light table on {k}": table_moves(v, store=len, decks={}) for k, v in sized.items()},
        "make_rules()": repeated(nr.make_rules),
        "make_rules with plugins": repeated(partial(nr.make_rules, "carnival", ["bump"])),
        "catalogue": repeated(nr.catalogue),
        "a Narrator": repeated(partial(Narrator, rules)),
        "a Narrator with plugins": repeated(partial(Narrator, carnival)),
    }
    times = milliseconds(tasks)
    times["games in simulate"] /= SIMULATED
    for name, spent in times.items():
        print(f"{name:52} {spent:8.3f} ms {spent / times['a bare replay']:6.2f} bare replays")
    stored = times["the same with store"] / times["a late move at a table"]
    print(f"a late move at a table with store, against one without: {stored:.2f}x")
    for name, matches in sized.items():
        size = sum(len(nr.dumps(match, deck=False)) for match in matches) / len(matches)
        print(f"a light save on {name}: {size:,.0f} bytes")


if __name__ == "__main__":
    main()
