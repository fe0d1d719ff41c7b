"""A pool outlives a notebook's cell: its workers must not give the figures of an older rule."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from types import ModuleType

import pytest

import nathan_rules as nr
from nathan_rules.analysis import simulate
from tests.analysis.kit import run, script

CELL = """
from functools import cache
from attrs import frozen
import nathan_rules as nr
from nathan_rules.plugin import Advance, Effect, HouseRule, Memory, MovePawn, hookimpl

BONUS = 1
BY_SEAT = {0: 1, 1: 0}
CHARM = Memory("charm", 0)
SEEN, calls, mood = {}, 0, "unset"

def wake():
    global mood
    mood = "awake"

def adding(more):
    return lambda steps: steps + more

closure = adding(0)

@cache
def extra(seat):
    return closure(BONUS) + BY_SEAT[seat] + 0

@frozen
class Hop(Effect):
    steps: int = 1

    def expand(self, rules, state):
        yield MovePawn(state.turn, min(state.position + self.steps, 60))

@frozen
class Quick(HouseRule):
    LIMIT = 40

    @hookimpl
    def nathan_instead(self, state, effect: Advance):
        if state.position < self.LIMIT and str(effect.steps) in {"1", "2", "3"}:
            return [Advance(effect.steps + extra(state.turn) + CHARM.get(state)), Hop()]

def bot(view):
    global calls
    SEEN[view.turn], calls = mood, calls + 1
    return view.legal_moves[0]
"""
PLAY = "simulate(nr.make_rules(None, [Quick()]), 2, games=8, race_only=True, bots=bot, **how)"

forks = pytest.mark.skipif(sys.platform != "linux", reason="a notebook's workers must be forked")


@pytest.fixture
def notebook(monkeypatch):
    """Runs a cell, and then simulates in a pool whose worker is forked at the first call."""
    module = ModuleType("notebook")
    monkeypatch.setitem(sys.modules, "notebook", module)
    exec(CELL, vars(module))
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), module.wake) as pool:

        def play(cell, **how):
            exec(cell, vars(module))
            return eval(
                PLAY, vars(module), {"simulate": simulate, "how": how or {"executor": pool}}
            )

        yield play


@forks
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("effect.steps + extra", "effect.steps * extra"),
        ("LIMIT = 40", "LIMIT = 20"),
        ("[seat] + 0", "[seat] + 1"),
        ("BONUS = 1", "BONUS = 2"),
        ("1: 0}", "1: 2}"),
        ('"charm", 0', '"charm", 1'),
        ("steps: int = 1", "steps: int = 2"),
        ("adding(0)", "adding(1)"),
        ("moves[0]", "moves[-1]"),
    ],
)
def test_a_worker_with_an_old_definition_is_refused(notebook, old, new):
    notebook(CELL)
    with pytest.raises(nr.SetupError, match=r"play other games.*new workers"):
        notebook(CELL.replace(old, new))


@forks
def test_a_cell_that_is_run_again_unchanged_is_no_reason_to_refuse(notebook):
    first = notebook(CELL).turns
    assert notebook("", workers=1).turns == first
    assert notebook(f"# A comment moves every line.\n{CELL}").turns == first


def test_a_spawned_executor_is_refused_once_the_script_sets_a_global(tmp_path):
    ending = f"""
if __name__ == "__main__":
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context
    from nathan_rules.analysis import simulate

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        how = dict(executor=pool)
        print({PLAY}.games)
        BONUS = 2
        extra.cache_clear()
        {PLAY}
"""
    done = run(script(tmp_path, CELL + ending))
    assert done.stdout == "8\n"
    assert "SetupError: the executor's workers play other games" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("in_workers", ["BONUS = 1", "BONUS = None"])
def test_our_own_spawned_pool_gives_way_to_a_global_that_the_script_sets(tmp_path, in_workers):
    ending = f"""
if __name__ == "__main__":
    import multiprocessing
    from nathan_rules.analysis import simulate

    multiprocessing.set_start_method("spawn")
    BONUS, counts = 2, []
    how = dict(workers=2, progress=counts.append)
    pooled = {PLAY}
    how = dict(workers=1)
    print(pooled == {PLAY}, counts, multiprocessing.active_children())
"""
    done = run(script(tmp_path, CELL.replace("BONUS = 1", in_workers) + ending))
    assert (done.stdout, done.stderr) == ("True [1, 2, 3, 4, 5, 6, 7, 8] []\n", "")
