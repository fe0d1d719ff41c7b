"""Opening a saved game, and saving the game in play without ever replacing another file."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from ... import Match, SaveError, dumps
from ..._files import read_file, write_atomically
from ..._saves import reopen
from .._console import shell_word
from .._lock import locked
from .story import Storyteller


class Saver:
    """Keeps a game in a file: the one asked for, or else the first place that works.

    Args:
        file: The file that the players named, if any.
        options: The command-line options to repeat on resuming, since a save does not hold them.
        locks: Holds the lock on each file written, until the session ends.
        is_resumed: Whether `file` holds this game already, and is locked.
    """

    def __init__(
        self,
        teller: Storyteller,
        file: Path | None,
        options: list[str],
        locks: ExitStack,
        *,
        is_resumed: bool,
    ) -> None:
        self._teller, self._options, self._locks = teller, options, locks
        self._file, self._owns_file = file, is_resumed
        self._is_requested = file is not None  # Whether a person asked for a save.
        self._last_failure = ""

    def autosave(self, match: Match) -> list[str]:
        """Save after a move. Returns the notices to show: a new file, or a new failure."""
        before = self._file if self._owns_file else None
        try:
            notices = self._write(match)
        except SaveError as error:
            is_new, self._last_failure = str(error) != self._last_failure, str(error)
            return [self._not_saved(error)] if is_new else []
        self._last_failure = ""
        if self._file != before:
            notices.append(self._teller.words("autosaved", file=str(self._file)))
        return notices

    def save(self, match: Match) -> bool:
        """Save, then say how to resume. It writes first, since the terminal may have closed."""
        self._is_requested = True
        try:
            notices = self._write(match)
        except SaveError as error:
            self._teller.say(self._not_saved(error))
            return False
        for notice in (*notices, self._teller.words("saved")):
            self._teller.say(notice)
        words = map(shell_word, (str(self._file), *self._options))
        self._teller.verbatim(f"  nathan play --resume {' '.join(words)}")
        return True

    def finish(self, match: Match) -> bool:
        """Save as the session ends. A finished game keeps only a file that a person asked for."""
        if self._is_requested or not match.state.is_over:
            return self.save(match)
        if self._file:
            with suppress(OSError):
                self._file.unlink()
        return True

    def _write(self, match: Match) -> list[str]:
        """Write in the first place that works. Returns the failures and warnings to show."""
        text = dumps(match)
        failures: list[SaveError] = []
        for file in self._places():
            try:
                if file == self._file and self._owns_file:
                    write_atomically(file, text)
                    warnings = []
                else:
                    warnings = self._create(file, text)
                return [*map(self._not_saved, failures), *warnings]
            except SaveError as error:
                failures.append(error)
        raise failures[0]

    def _places(self) -> Iterator[Path]:
        """The files to try: this game's, then a new one here, then a new temporary one."""
        if self._file:
            yield self._file
        yield _free_name(Path())
        with suppress(FileNotFoundError):  # On a full disk, Python finds no temporary folder.
            yield _free_name(Path(tempfile.gettempdir()))

    def _create(self, file: Path, text: str) -> list[str]:
        """Write a new file and keep it locked. Returns the lock's warning, if any."""
        with ExitStack() as lock:
            warning = lock.enter_context(locked(file))
            write_atomically(file, text, overwrite=False)
            self._locks.push(lock.pop_all())
        self._file, self._owns_file = file, True
        return [warning] if warning else []

    def _not_saved(self, error: SaveError) -> str:
        return self._teller.words("not-saved", reason=str(error))


def _free_name(folder: Path) -> Path:
    files = (folder / f"nathan-{number}.json" for number in count(1))
    return next(file for file in files if not os.path.lexists(file))


def open_save(file: Path) -> tuple[Match, bool]:
    """The saved match, and whether it went back to the start of a turn, as its rules have changed.

    The terminal says so itself, in the players' language.
    """
    match, warning = reopen(read_file(file))
    return match, warning is not None
