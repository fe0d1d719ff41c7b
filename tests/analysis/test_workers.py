import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import nathan_rules as nr
from nathan_rules.analysis import simulate
from nathan_rules.plugin import hookimpl
from tests.analysis.kit import run, script, track
from tests.plugins.kit import rule

RULES = nr.make_rules()
EXAMPLE = Path(__file__).parents[2] / "examples" / "dask_cluster.py"


def test_the_figures_are_the_same_however_the_games_are_shared_out():
    options = {"games": 31, "bots": ["greedy", "random"], "against": track(20)}
    alone = simulate(RULES, 3, workers=1, **options)
    assert simulate(RULES, 3, workers=3, **options) == alone
    assert multiprocessing.active_children() == []
    for kind in (ThreadPoolExecutor, ProcessPoolExecutor):
        with kind(2) as executor:
            assert simulate(RULES, 3, executor=executor, **options) == alone
            assert executor.submit(abs, -1).result() == 1


def test_few_chunks_are_in_flight_and_an_error_cancels_them():
    submitted = []

    class Watched(ThreadPoolExecutor):
        def submit(self, *arguments):
            submitted.append(super().submit(*arguments))
            return submitted[-1]

    def interrupt(done):
        raise KeyboardInterrupt

    with Watched(1) as executor, pytest.raises(KeyboardInterrupt):
        simulate(track(20), 2, games=10**9, executor=executor, workers=8, progress=interrupt)
    assert len(submitted) == 16
    assert submitted[-1].cancelled()


@pytest.mark.parametrize("cancel", [True, False])
def test_an_executor_that_is_shut_down_midway_is_an_error_and_no_hang(cancel):
    class Closing(ThreadPoolExecutor):
        tasks = 0

        def submit(self, *arguments):
            future, self.tasks = super().submit(*arguments), self.tasks + 1
            if self.tasks == 8:  # Every game there is, if the futures are cancelled.
                self.shutdown(wait=False, cancel_futures=cancel)
            return future

    with Closing(1) as executor, pytest.raises(nr.SetupError, match=r"shut ?down"):
        simulate(RULES, 2, games=8 if cancel else 9, executor=executor)


@pytest.mark.parametrize(("games", "again"), [(9, 5), (1_000, 100)])
def test_one_workers_share_is_played_again_here_up_to_100_games(games, again):
    threads = []

    def note():
        threads.append(threading.current_thread())

    rules = track(2, None, rule(setup=note))
    with ThreadPoolExecutor(2) as executor:
        simulate(rules, 1, games=games, race_only=True, executor=executor, workers=2)
    here = threads.count(threading.current_thread())
    assert (here - 1, len(threads) - here) == (again, games)  # One set-up only checks the table.


def first_move(view):
    return view.legal_moves[0]


class Bots:
    @hookimpl
    def nathan_bots(self):
        return {"first": first_move}


def test_the_bot_of_a_plugin_that_is_not_installed_reaches_the_workers():
    rules = nr.make_rules(plugins=[Bots()])
    result = simulate(rules, 2, games=4, bots="first", workers=2)
    assert result == simulate(rules, 2, games=4, bots="first", workers=1)
    assert result.bots == ("first", "first")


def test_a_bot_that_cannot_be_pickled_is_refused_with_the_way_out():
    with pytest.raises(nr.SetupError, match=r"cannot send.*lambda.*one worker"):
        simulate(RULES, 2, bots=lambda view: view.legal_moves[0], workers=2)


SPAWNING = """
    import multiprocessing
    from attrs import evolve, frozen
    import nathan_rules as nr
    from nathan_rules.analysis import simulate
    from nathan_rules.plugin import HouseRule, hookimpl

    multiprocessing.set_start_method("spawn", force=True)

    @frozen
    class BigDie(HouseRule):
        @hookimpl
        def nathan_settings(self, settings):
            return evolve(settings, faces=8)

    def last(view):
        return view.legal_moves[-1]

    def play(bot, workers):
        return simulate(nr.make_rules("plain", [BigDie()]), 2, games=6, bots=bot, workers=workers)
"""


def test_a_scripts_own_rule_and_bot_work_when_workers_are_spawned(tmp_path):
    ending = """
    if __name__ == "__main__":
        print(play(last, 2) == play(last, 1))

        def unseen_by_workers(view):
            return view.legal_moves[0]

        play(unseen_by_workers, 2)
    """
    done = run(script(tmp_path, SPAWNING + ending))
    assert done.stdout == "True\n"
    assert "SetupError: a worker cannot load the game" in done.stderr.splitlines()[-1]


def test_a_script_with_no_main_guard_is_told_to_add_one(tmp_path):
    done = run(script(tmp_path, SPAWNING + "    play(last, 2)"))
    assert "SetupError: a worker process was killed, or could not start" in done.stderr
    assert "call simulate under `if __name__" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("by_ctrl_c", [True, False])
def test_no_worker_outlives_an_interrupted_or_killed_parent(tmp_path, by_ctrl_c):
    source = """
    import os, signal, time
    import nathan_rules as nr
    from nathan_rules.analysis import simulate

    def pondering():
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(600)

    if __name__ == "__main__":
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            simulate(nr.make_rules(), 2, bots=pondering, workers=2)
        except KeyboardInterrupt:
            print("stopped")
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(script(tmp_path, source), start_new_session=True, **pipes) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        try:
            if by_ctrl_c:
                os.killpg(parent.pid, signal.SIGINT)
            else:
                parent.kill()
            out, errors = parent.communicate(timeout=120)  # The workers hold the pipes open too.
        except BaseException:
            for process in (parent, *workers):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            raise
    if by_ctrl_c:
        assert (out, errors) == ("stopped\n", "")
        assert not any(worker.is_running() for worker in workers)


def test_a_dask_cluster_gives_the_same_figures_though_a_worker_is_killed(tmp_path):
    source = f"""
    import os, runpy
    import psutil
    from distributed import Client
    from nathan_rules.analysis import simulate

    if __name__ == "__main__":
        example = runpy.run_path({str(EXAMPLE)!r})
        example["study"].__globals__["GAMES"] = 40  # Still eight tasks, some in flight halfway.
        with example["local_cluster"]() as cluster, Client(cluster) as client:
            victims = [psutil.Process(min(client.run(os.getpid).values()))]

            def kill_halfway(done):
                if victims and done >= 20:
                    victims.pop().kill()

            result = example["study"](client, kill_halfway)
        print(victims, result == simulate(result.rules, 4, games=result.games, workers=1))
    """
    done = run(script(tmp_path, source))
    assert done.stdout == "[] True\n", done.stderr
