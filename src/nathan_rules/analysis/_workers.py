"""Playing games in chunks: in this process, in our own process pool, or in a given executor."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from itertools import islice
from multiprocessing import connection
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from .._core.values.errors import SetupError
from ._definitions import definitions_in

T = TypeVar("T")

MAX_WORKERS = 10_000
_LARGEST_CHUNK = 100
_ASSUMED_WORKERS = 32  # An executor does not say how many it has.
_ADVICE = (
    "Define rules and bots at the top level of a module or a script (not in a function, a lambda"
    " or a notebook), call simulate under `if __name__ == '__main__':`, or else use one worker"
)


def run_in_chunks(
    play: Callable[[range], T],
    games: int,
    collect: Callable[[int, T], None],
    workers: int | None,
    executor: Executor | None,
) -> None:
    """Call `collect` with the size and the result of each chunk, in any order."""
    workers = min(games, workers or (_cores() if executor is None else _ASSUMED_WORKERS))
    # Many small chunks let the workers finish together. A given executor may be a cluster, where
    # each task costs more, so it gets fewer.
    chunks_each = 32 if executor is None else 4
    size = max(1, min(_LARGEST_CHUNK, games // (chunks_each * workers)))
    chunks = (range(start, min(start + size, games)) for start in range(0, games, size))
    if executor is None and workers == 1:
        for chunk in chunks:
            collect(len(chunk), play(chunk))
        return
    if executor is None:
        play = partial(_play_packed, _pack(play), b"")
    elif isinstance(executor, ProcessPoolExecutor):  # Its workers may be older than the rules.
        packed = _pack(play)
        ours = definitions_in(play, initializer=getattr(executor, "_initializer", None))
        play = partial(_play_packed, packed, pickle.dumps(ours))
    pending: dict[Future[T], int] = {}
    # `futures.wait` never returns for a task that a shutdown has cancelled, but a callback runs.
    finished: SimpleQueue[Future[T]] = SimpleQueue()
    try:
        with ExitStack() as stack:
            pool = stack.enter_context(_own_pool(workers)) if executor is None else executor
            while True:
                for chunk in islice(chunks, 2 * workers - len(pending)):
                    future = _submit(pool, play, chunk)
                    pending[future] = len(chunk)
                    future.add_done_callback(finished.put)
                if not pending:
                    return
                done = _next_in(finished)
                if done.cancelled():
                    raise SetupError("the executor cancelled some games: was it shut down?")
                collect(pending.pop(done), done.result())
    except BrokenProcessPool as error:
        raise SetupError(f"a worker process was killed, or could not start. {_ADVICE}") from error
    finally:
        for future in pending:  # One by one, since the executor is not ours to shut down.
            future.cancel()


def _submit(pool: Executor, play: Callable[[range], T], chunk: range) -> Future[T]:
    try:
        return pool.submit(play, chunk)
    except RuntimeError as error:
        if "shutdown" not in str(error):  # That error has no exception class of its own.
            raise
        raise SetupError(f"the executor takes no more games: {error}") from error


def _next_in(queue: SimpleQueue[T]) -> T:
    while True:
        with suppress(Empty):
            return queue.get(timeout=0.2)  # On Windows, Ctrl-C cannot interrupt a wait.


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
def _unpack(packed: bytes, definitions: bytes) -> Any:
    try:
        play = pickle.loads(packed)
    except Exception as error:
        raise SetupError(f"a worker cannot load the game: {error}. {_ADVICE}") from error
    if definitions:
        theirs, ours = pickle.loads(definitions), definitions_in(play)
        if stale := [key for key, text in theirs.items() if ours.get(key, text) != text]:
            raise SetupError(
                f"a worker has another definition of {'.'.join(stale[-1])} than this process:"
                " start a new pool after changing a rule or a bot, or leave out executor"
            )
    return play


def _play_packed(packed: bytes, definitions: bytes, chunk: range) -> Any:
    return _unpack(packed, definitions)(chunk)
