"""Playing games in chunks: in this process, in our own process pool, or in a given executor.

Pickle sends a rule or a bot by its name, so a worker may play another game than its caller would:
it has not run the code under `if __name__ == "__main__":`, or is older than a notebook's cell.
So the caller plays the first games again, and compares.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from functools import lru_cache, partial
from itertools import chain, islice
from math import ceil
from multiprocessing import connection
from typing import Any, TypeVar

from .._core.values.errors import PluginError, SetupError

T = TypeVar("T")

MAX_WORKERS = 10_000
_LARGEST_CHUNK = 100
_MOST_CHECKED = 100  # Games. That usually finds a rule that acts in 2% of them.
_ASSUMED_WORKERS = 32  # An executor does not say how many it has.
_ADVICE = (
    "Define rules and bots at the top level of a module or a script (not in a function, a lambda"
    " or a notebook), call simulate under `if __name__ == '__main__':`, or else use one worker"
)
_DISAGREEMENT = (
    "the executor's workers play other games than this process does. Start new workers after"
    " changing a rule or a bot, set no global under `if __name__ == '__main__':`, and have bots"
    " take their randomness from `seed`; or else leave out executor"
)


def run_in_chunks(
    play: Callable[[range], T],
    games: int,
    collect: Callable[[int, T], None],
    workers: int | None,
    executor: Executor | None,
) -> None:
    """Call `collect` with the size and the result of each chunk, in any order."""
    checked = min(_MOST_CHECKED, ceil(games / (workers or _cores())))
    workers = min(games, workers or (_cores() if executor is None else _ASSUMED_WORKERS))
    # Many small chunks let the workers finish together. A given executor may be a cluster, where
    # each task costs more, so it gets fewer.
    chunks_each = 32 if executor is None else 4
    size = max(1, min(_LARGEST_CHUNK, games // (chunks_each * workers)))
    first = 0
    if executor is not None or workers > 1:
        chunks = chain(_chunks(0, checked, size), _chunks(checked, games, size))
        in_flight = workers * (1 + ceil(checked / size))  # Enough to last through the check.
        try:
            _run_in_workers(
                play, chunks, collect, checked, in_flight, workers if executor is None else executor
            )
        except _DisagreementError as error:
            if executor is not None:
                raise SetupError(_DISAGREEMENT) from error.__cause__
            first = error.first_game
        else:
            return
    for chunk in _chunks(first, games, size):
        collect(len(chunk), play(chunk))


class _DisagreementError(Exception):
    """A worker's result is not ours. The games before `first_game` agreed, and were collected."""

    def __init__(self, first_game: int) -> None:
        self.first_game = first_game


def _chunks(start: int, stop: int, size: int) -> Iterator[range]:
    return (range(first, min(first + size, stop)) for first in range(start, stop, size))


def _run_in_workers(
    play: Callable[[range], T],
    chunks: Iterator[range],
    collect: Callable[[int, T], None],
    checked: int,
    in_flight: int,
    workers: Executor | int,
) -> None:
    """Collect the first `checked` games in order, playing each again, then the rest as they end."""
    is_pickled = isinstance(workers, (int, ProcessPoolExecutor))
    task = partial(_play_packed, _pack(play)) if is_pickled else play
    pending: dict[Future[T], range] = {}
    try:
        with _own_pool(workers) if isinstance(workers, int) else nullcontext(workers) as pool:
            while True:
                for chunk in islice(chunks, in_flight - len(pending)):
                    pending[_submit(pool, task, chunk)] = chunk
                if not pending:
                    return
                oldest = next(iter(pending))
                must_check = pending[oldest].start < checked
                done = _first_done([oldest] if must_check else pending)
                chunk = pending.pop(done)
                if must_check:
                    _check(play, chunk, done)
                collect(len(chunk), done.result())
    except BrokenProcessPool as error:
        raise SetupError(f"a worker process was killed, or could not start. {_ADVICE}") from error
    finally:
        for future in pending:  # One by one, since the executor is not ours to shut down.
            future.cancel()


def _check(play: Callable[[range], T], chunk: range, done: Future[T]) -> None:
    try:
        theirs = done.result()
    except PluginError as error:
        play(chunk)  # If the rule or the bot is at fault, it fails here too.
        raise _DisagreementError(chunk.start) from error
    if theirs != play(chunk):
        raise _DisagreementError(chunk.start)


def _submit(pool: Executor, play: Callable[[range], T], chunk: range) -> Future[T]:
    try:
        return pool.submit(play, chunk)
    except RuntimeError as error:
        if "shutdown" not in str(error):  # That error has no exception class of its own.
            raise
        raise SetupError(f"the executor takes no more games: {error}") from error


def _first_done(futures: Collection[Future[T]]) -> Future[T]:
    while (done := next((future for future in futures if future.done()), None)) is None:
        # With no timeout, `wait` misses a task that a shutdown cancels, and Ctrl-C on Windows.
        wait(futures, timeout=0.2, return_when=FIRST_COMPLETED)
    if done.cancelled():
        raise SetupError("the executor cancelled some games: was it shut down?")
    return done


def _cores() -> int:
    if multiprocessing.current_process().daemon:  # A daemon may not start processes.
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _own_pool(workers: int) -> Iterator[Executor]:
    """A pool whose workers stop at once on an error or Ctrl-C, even in the middle of a game."""
    if sys.platform == "win32":
        workers = min(workers, 61)  # The most that a pool takes there.
    stop_reader, stop_writer = multiprocessing.Pipe(duplex=False)
    with (
        stop_reader,
        stop_writer,
        ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(stop_reader,)) as pool,
    ):
        try:
            yield pool
        except BaseException:
            stop_writer.send("stop")
            raise


def _start_worker(stop_reader: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    parent = multiprocessing.parent_process()

    def stop_when_told_or_orphaned() -> None:
        connection.wait([stop_reader] if parent is None else [stop_reader, parent.sentinel])
        os._exit(1)

    threading.Thread(target=stop_when_told_or_orphaned, daemon=True).start()


def _pack(play: object) -> bytes:
    """Pickle it here: inside the pool, a failure would break the pool and give no reason."""
    try:
        return pickle.dumps(play)
    except Exception as error:
        raise SetupError(f"cannot send the game to a worker: {error}. {_ADVICE}") from error


@lru_cache(maxsize=1)
def _unpack(packed: bytes) -> Any:
    try:
        return pickle.loads(packed)
    except Exception as error:
        raise SetupError(f"a worker cannot load the game: {error}. {_ADVICE}") from error


def _play_packed(packed: bytes, chunk: range) -> Any:
    return _unpack(packed)(chunk)
