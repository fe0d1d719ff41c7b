"""Keeping a second process away from a file that holds a game in play."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .._files import FileTakenError


@contextmanager
def locked(file: Path) -> Iterator[None]:
    """Be the only process that keeps a game in `file`.

    The lock is on a hidden file beside it, since `file` itself is replaced at each write. The
    system lets go when the process dies, so a hidden file that a crash leaves stops nobody.

    Where no lock can be had, as in a read-only folder, it goes on without one: the game can still
    be read, and a write that fails says why.

    Raises:
        FileTakenError: If another process holds the lock.
    """
    real = Path(os.path.realpath(file))
    beside = real.parent / f".{real.name}.lock"
    try:
        handle = _take(beside)
    except BlockingIOError:
        raise FileTakenError(
            f"{file} is in use by another nathan: stop that one first, or name another file"
        ) from None
    except OSError:
        handle = None
    try:
        yield
    finally:
        if handle is not None:
            _release(beside, handle)


def _take(path: Path) -> int:
    """Open a file and lock it, or raise `BlockingIOError`."""
    while True:
        handle = os.open(path, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
        try:
            _lock(handle)
            # Its last holder may have deleted it since we opened it.
            if os.path.samestat(os.fstat(handle), path.stat()):
                return handle
        except FileNotFoundError:
            pass
        except OSError:
            os.close(handle)
            raise
        os.close(handle)


if sys.platform == "win32":
    import msvcrt

    def _lock(handle: int) -> None:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError as error:
            raise BlockingIOError from error

    def _release(path: Path, handle: int) -> None:
        os.close(handle)
        with suppress(OSError):  # Windows deletes no file that the next holder has opened.
            path.unlink()

else:
    import fcntl

    def _lock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(path: Path, handle: int) -> None:
        with suppress(OSError):  # While we hold it, so that it is never the next holder's.
            path.unlink()
        os.close(handle)
