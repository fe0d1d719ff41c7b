"""`nathan serve`: the table protocol on standard input and output."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stdout
from functools import partial
from pathlib import Path
from typing import IO, Annotated

import typer

from .._core.values.errors import SaveError, SetupError
from .._files import write_atomically
from ._console import warn
from ._lock import locked


def serve(
    stdio: Annotated[bool, typer.Option("--stdio", help="Use standard input and output.")] = False,
    keep: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Store each change in FILE, and go on from it."),
    ] = None,
) -> None:
    """Host a table for another program: JSON-RPC 2.0, one message a line."""
    if not stdio:
        raise SetupError("add --stdio, which is the only transport built in")
    # It would add 13% to the start-up of every command.
    from ..table import MAX_MESSAGE_BYTES, Table

    replies = sys.stdout.buffer  # Bytes, so that the locale's encoding is not used.
    # What a plugin prints goes to stderr, so that it is not taken for a reply.
    with redirect_stdout(sys.stderr), locked(keep) if keep else nullcontext("") as lock_warning:
        warn(lock_warning)
        table = Table(
            snapshot=_read_snapshot(keep) if keep else None,
            store=partial(write_atomically, keep) if keep else None,
        )
        for line in _lines(sys.stdin.buffer, MAX_MESSAGE_BYTES):
            if len(line) > MAX_MESSAGE_BYTES:
                line += b"..."  # Make sure that the truncated line is not valid JSON.
            if reply := table.handle(line, caller="host"):
                replies.write(reply.encode() + b"\n")
                replies.flush()


def _read_snapshot(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SaveError(f"{file}: cannot read it: {error.strerror}") from error


def _lines(stream: IO[bytes], limit: int) -> Iterator[bytes]:
    """Each line that is not blank. One that is over the limit is cut just past it."""
    while line := stream.readline(limit + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(2**16)
        line = line.removesuffix(b"\n")
        if line.strip() or len(line) > limit:
            yield line
