"""Saves on disk."""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path

from ..model.errors import SaveError
from ..model.limits import MAX_SAVE_BYTES


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    try:
        target = Path(os.path.realpath(path))  # Through a link, not over it.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise ValueError("it is not a file that may be written")
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".nathan-", suffix=".tmp")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, name)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except (OSError, TypeError, ValueError) as error:
        raise SaveError(f"cannot write {path}: {_cause(error)}") from error


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_SAVE_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        raise SaveError(f"cannot read {path}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    return (isinstance(error, OSError) and error.strerror) or str(error)
