"""Threads may share our values, and no call changes what the whole process shares."""

import pickle
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import nathan_rules as nr
from nathan_rules.render import Narrator
from tests.table.client import SHORT_DECK, Client
from tests.table.test_table import versioned

THREADS = 4


def at_once(job):
    """Each thread's result. They start together, and take turns as often as Python allows."""
    barrier, interval = Barrier(THREADS), sys.getswitchinterval()

    def run(number):
        barrier.wait()
        return job(number)

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(run, range(THREADS)))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("house_rules", [[], ["bump", "second-chance", "go-fish"]])
def test_threads_that_share_a_match_get_what_each_would_alone(house_rules):
    def start():
        return nr.Match.start(nr.make_rules(SHORT_DECK, house_rules), 3, seed=1).play("roll")

    def play_on(match, number):
        seen = [hash(match), nr.dumps(match), pickle.loads(pickle.dumps(match))]
        while not match.state.is_over:
            moves = match.legal_moves
            match = match.play(str(moves[number % len(moves)])) if number else match.autoplay()
            seen.append(match.view(number % 3))
        told = Narrator(match.rules).events(match.events())
        return seen, told, nr.loads(nr.dumps(match)).state

    shared = start()  # Unused so far, so that the threads race to fill its caches.
    together = at_once(lambda number: play_on(shared, number))
    assert together == [play_on(start(), number) for number in range(THREADS)]
    assert shared == start()


def test_tables_in_threads_each_get_their_warning_and_leave_the_filters_alone():
    client = Client(plugins=versioned("1", dice=1))
    client.start(deck=SHORT_DECK, house_rules=[{"name": "dice"}]).step()
    save = client.call("save")["save"]

    def load(_):
        table = Client(plugins=versioned("2", dice=2))
        return [table.call("load", save=save)["warning"] for _ in range(3)]

    before = list(warnings.filters), warnings.showwarning
    assert all("resumes" in warning for told in at_once(load) for warning in told)
    assert (warnings.filters, warnings.showwarning) == before


def test_threads_may_be_the_first_to_need_what_is_imported_late():
    source = """if True:
    from concurrent.futures import ThreadPoolExecutor
    import nathan_rules as nr

    def save(_):
        match = nr.Match.start(nr.make_rules(None, ["bump:steps=2"]), 2, seed=1).autoplay()
        return nr.dumps(nr.loads(nr.dumps(match)))

    print(len(set(ThreadPoolExecutor(4).map(save, range(4)))))
    """
    assert subprocess.check_output([sys.executable, "-c", source], text=True) == "1\n"
