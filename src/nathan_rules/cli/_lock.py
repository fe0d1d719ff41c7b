"""Keeping a second process away from a file that holds a game in play."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .._files import FileTakenError


@contextmanager
def locked(file: Path) -> Iterator[str]:
    """Be the only process that keeps a game in `file`.

    The lock is on a hidden file beside it, since `file` itself is replaced at each write. The
    system releases it when the process dies, so a hidden file left by a crash stops nobody.

    Yields:
        `""`, or a warning to show if no lock could be taken. The game then goes on without one.

    Raises:
        FileTakenError: If another process holds the lock.
    """
    from filelock import FileLock, Timeout  # It would add 4% to the start-up of every command.

    real = Path(os.path.realpath(file))
    lock_file = real.parent / f".{real.name}.lock"
    lock = FileLock(lock_file, blocking=False, fallback_to_soft=False)
    warning = ""
    try:
        real.parent.stat()  # filelock would create a folder that is missing.
        lock.acquire()
    except Timeout:
        raise FileTakenError(
            f"{file} is in use by another nathan: stop that one first, or name another file"
        ) from None
    except OSError as error:
        warning = (
            f"cannot lock {file} ({lock_file.name}: {error.strerror}):"
            " make sure that no other nathan uses it"
        )
    try:
        yield warning
    finally:
        if lock.is_locked:
            # Remove the file while we hold it, so that it is never the next holder's. Windows
            # refuses, and there filelock removes it on release.
            with suppress(OSError):
                lock_file.unlink()
            lock.release()
