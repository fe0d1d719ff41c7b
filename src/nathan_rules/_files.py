"""Reading and writing files. Every file that the library writes is written atomically, here."""

from __future__ import annotations

import os
import shutil
import sys
import time
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from ._core.values.errors import SaveError
from ._core.values.limits import MAX_SAVE_BYTES

# On Windows, a virus scanner or an indexer holds a file for a moment, and it cannot be replaced.
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


class FileTakenError(SaveError):
    """The file exists and may not be replaced, or another process is using it."""


def write_atomically(
    path: str | os.PathLike[str],
    content: str | bytes,
    *,
    overwrite: bool = True,
    secret: bool = True,
) -> None:
    """Write a file, so that a crash or a full disk leaves what was there before.

    Args:
        content: Text is written as UTF-8, with its line ends as they are.
        overwrite: Whether a file that exists may be replaced. It keeps its permissions.
        secret: Whether a new file is for its owner alone. If not, the umask decides.

    Raises:
        FileTakenError: If something has that name, and `overwrite` is false.
        SaveError: If it cannot be written.
    """
    try:
        data = content.encode() if isinstance(content, str) else content
        if not overwrite and os.path.lexists(path):
            raise FileExistsError
        target = Path(os.path.realpath(path))  # Replace a symlink's target, not the link.
        exists = target.exists()
        if exists and not (target.is_file() and os.access(target, os.W_OK)):
            raise ValueError("it is not a file that may be written")
        draft = target.with_name(f".nathan-{os.urandom(8).hex()}.tmp")
        opener = partial(os.open, mode=0o600 if secret or exists else 0o666)
        try:
            with open(draft, "xb", opener=opener) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if exists:
                with suppress(OSError):  # A memory stick may have no permissions to set.
                    shutil.copymode(target, draft)
            (rename if overwrite else _rename_if_free)(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
        _sync_folder(target.parent)
        with suppress(OSError):  # The file gives the time, since a network drive has its own clock.
            _remove_abandoned_drafts(target.parent, target.stat().st_mtime // 60)
    except FileExistsError as error:
        raise FileTakenError(
            f"cannot write {path}: it already exists", code="file_error"
        ) from error
    except (OSError, TypeError, ValueError) as error:
        raise SaveError(f"cannot write {path}: {_cause(error)}", code="file_error") from error


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A save's bytes, up to one past the size limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_SAVE_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        raise SaveError(f"cannot read {path}: {_cause(error)}", code="file_error") from error


def rename(draft: Path, target: Path) -> None:
    """`os.replace`, tried again for about a second on Windows."""
    for pause in _RETRY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _rename_if_free(draft: Path, target: Path) -> None:
    """Rename without replacing. Of two processes that try at once, one gets `FileExistsError`."""
    try:
        target.hardlink_to(draft)
    except FileExistsError:
        raise
    except (OSError, NotImplementedError):  # FAT has no links: reserve the name, then fill it.
        target.touch(exist_ok=False)
        try:
            rename(draft, target)
        except OSError:
            target.unlink()
            raise


@lru_cache(maxsize=16)
def _remove_abandoned_drafts(folder: Path, minute: float) -> None:
    """Remove the drafts of killed processes, which may hold a game's secrets.

    One under a minute old may be a live process's. The cache lists a folder only once a minute.
    """
    for draft in folder.glob(f".nathan-{'[0-9a-f]' * 16}.tmp"):
        with suppress(OSError):
            if draft.stat().st_mtime / 60 < minute - 1:
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Flush a folder, so that a rename survives a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _cause(error: Exception) -> str:
    return (isinstance(error, OSError) and error.strerror) or str(error)
