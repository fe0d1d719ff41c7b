"""Bytes for each state, the time to start, a hook's call, and `simulate` on a second core."""

import random
import resource
import subprocess
import sys
import time
import timeit
import tracemalloc

import pluggy

import nathan_rules as nr
from nathan_rules._core.plugins.hooks import find_hooks
from nathan_rules._core.plugins.hookspecs import PROJECT, RuleHooks
from nathan_rules.plugin import hookimpl

STARTS = {
    "import chess": ["import chess"],
    "import attrs and pluggy": ["import attrs, pluggy"],
    "import nathan_rules": ["import nathan_rules"],
    "make_rules()": ["import nathan_rules; nathan_rules.make_rules()"],
    "nathan --help": ["from nathan_rules.cli import main; main()", "--help"],
}


def bytes_per_state(games: int = 200) -> float:
    """All that stays allocated when every state of many games is kept, less the list itself."""
    rules, choose, kept = nr.make_rules(), random.Random(0).choice, []
    for is_measured in (False, True):  # The first pass fills the tables of shared moves.
        kept.clear()
        if is_measured:
            tracemalloc.start()
        for _ in range(games):
            state = nr.new_game(rules, 4)
            while moves := nr.legal_moves(rules, state):
                state = nr.apply(rules, state, choose(moves))
                kept.append(state)
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (allocated - sys.getsizeof(kept)) / len(kept)


def start_seconds(*arguments: str) -> float:
    """The CPU time of a new Python process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    # -E ignores PYTHONDONTWRITEBYTECODE: an installed package has its bytecode.
    subprocess.run([sys.executable, "-E", "-c", *arguments], stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def hook_seconds() -> tuple[float, float]:
    """One call of a hook that does nothing: through pluggy, and as the engine makes it."""

    class Idle:
        @hookimpl
        def nathan_after(self, state: nr.State, event: nr.Event) -> None:
            return None

    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(RuleHooks)
    manager.register(Idle())
    theirs, ours = manager.hook.nathan_after, find_hooks(Idle(), RuleHooks, str)["nathan_after"]
    calls = lambda: theirs(rules=0, state=0, event=0), lambda: ours.ask(list, 0, 0, 0)
    rounds = [[timeit.timeit(call, number=10_000) / 10_000 for call in calls] for _ in range(20)]
    slow, fast = map(min, zip(*rounds, strict=True))
    return slow, fast


def simulate_seconds(workers: int, games: int = 2000) -> float:
    from nathan_rules.analysis import simulate

    began = time.perf_counter()
    simulate(nr.make_rules(), 4, games=games, seed=0, workers=workers)
    return time.perf_counter() - began


def main() -> None:
    print(f"bytes for each state kept: {bytes_per_state():.0f}")
    rounds = [[start_seconds(*program) for program in STARTS.values()] for _ in range(15)]
    best = dict(zip(STARTS, map(min, zip(*rounds, strict=True)), strict=True))
    for name, seconds in best.items():
        print(
            f"{name}: {seconds * 1000:.0f} ms, {seconds / best['import chess']:.2f}x import chess"
        )
    slow, fast = hook_seconds()
    print(f"a hook's call through pluggy: {slow * 1e6:.1f} µs, {slow / fast:.1f}x ours")
    rounds = [(simulate_seconds(1), simulate_seconds(2)) for _ in range(5)]
    one, two = map(min, zip(*rounds, strict=True))
    print(f"simulate: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f}x")


if __name__ == "__main__":
    main()
