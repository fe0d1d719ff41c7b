"""Opening a saved game, and saving the one in play, which replaces no file but its own."""

from __future__ import annotations

import os
import shlex
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ... import Match, SaveError, save
from ...saves import reopen
from ...saves.files import read_file
from ..console import console, plain
from .story import Storyteller


class Saver:
    def __init__(self, teller: Storyteller, file: Path | None, options: list[str]) -> None:
        """`options` are those of this session that a save does not hold."""
        self._teller, self._options = teller, options
        self.file = file

    def save(self, match: Match) -> bool:
        """Save in the first place that works, and only then say so: the terminal may be gone."""
        failures = []
        for file in self._places():
            try:
                save(match, file)
            except SaveError as error:
                failures.append(self._teller.words("not-saved", reason=str(error)))
                continue
            self.file = file
            for failure in failures:
                self._teller.say(failure)
            self._teller.say(self._teller.words("saved"))
            self._teller.verbatim(
                f"  nathan play --resume {shlex.join([str(file), *self._options])}"
            )
            return True
        self._teller.say(failures[0])
        return False

    def _places(self) -> Iterator[Path]:
        if self.file:
            yield self.file
        yield _unused(Path())
        yield _unused(Path(tempfile.gettempdir()))


def _unused(folder: Path) -> Path:
    files = (folder / f"nathan-{number}.json" for number in count(1))
    return next(file for file in files if not os.path.lexists(file))


def open_save(file: Path) -> Match:
    """The saved match. A warning about it is told as one line, not as Python would."""
    match, warning = reopen(read_file(file))
    if warning:
        console(stderr=True).print(f"nathan: {plain(warning)}", soft_wrap=True)
    return match
