"""Saves. Their modules need cattrs, which is slow to import, so they are imported on first use."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable

from .._core.rules import Rules
from .._core.values.errors import SaveError, SaveWarning, SetupError
from .._match.match import Match


def dumps(match: Match, *, deck: bool = True) -> str:
    """A match as ASCII JSON, with its seed and every secret: for the host's eyes only.

    ```pycon
    >>> match = nr.Match.start(nr.make_rules(), players=2).play("roll")
    >>> nr.loads(nr.dumps(match)) == match
    True

    ```

    Args:
        deck: Whether to hold the whole deck. If not, the save is light: it names the deck and holds
            a fingerprint of its play, and opens only with `rules` or with that deck installed.

    Raises:
        SaveError: If `loads` would not bring the same match back.
    """
    from .writing import write

    return write(match, with_deck=deck)


def loads(
    text: str | bytes, *, plugins: Iterable[object] = (), rules: Rules | None = None
) -> Match:
    """The match that `dumps` wrote. Nothing that the text names is imported or opened.

    Args:
        plugins: Those that the match needs and that are not installed, as for `make_rules`.
        rules: The save's own rules, if you have them: they are used, and none are built. A light
            save takes its words and pictures from them. They may add the deck's suggested rules,
            which are then not played.

    Raises:
        SaveError: If the save is damaged, edited, too new, too large or lacks a plugin or its
            deck, or if `rules` are not its own.

    Warns:
        SaveWarning: If its moves no longer lead to where it was saved, since a plugin or the rules
            have changed. The match then resumes from the start of its last turn, and keeps the old
            save among its `earlier_saves`.
    """
    return _warned(*reopen(text, plugins, rules))


def save(match: Match, path: str | os.PathLike[str]) -> None:
    """Write `dumps(match)` to a file. A crash or a full disk leaves the old file whole."""
    from .._files import write_atomically

    _check_is_path(path, "save takes the match, and then a path")
    write_atomically(path, dumps(match))


def load(
    path: str | os.PathLike[str], *, plugins: Iterable[object] = (), rules: Rules | None = None
) -> Match:
    """`loads`, from a file."""
    from .._files import read_file

    _check_is_path(path, "load takes a path, and loads the text of a save")
    return _warned(*reopen(read_file(path), plugins, rules))


def earlier_saves(match: Match) -> tuple[str, ...]:
    """The saves that a match was resumed from with a `SaveWarning`, oldest first.

    Each has the history up to then, and `loads` opens it under the plugins that it was made with.
    One that was light is still light.
    """
    from .earlier import whole_texts

    if not isinstance(match, Match):
        raise SetupError(f"earlier_saves takes a Match, not a {type(match).__name__}")
    return tuple(whole_texts(match))


def reopen(
    text: str | bytes, plugins: Iterable[object] = (), rules: Rules | None = None
) -> tuple[Match, str | None]:
    """As `loads`, but any warning comes back as a value, for a host to show in its own way."""
    from .reading import read

    return read(text, plugins, rules)


def _check_is_path(path: object, advice: str) -> None:
    """Refuse a save's text, since an error about a file would quote its seed and its hands."""
    text = path.decode(errors="replace") if isinstance(path, bytes) else path
    if isinstance(text, str) and ('"seed' in text or len(text) > 4096):
        raise SaveError(f"this is not a path: {advice}", code="file_error")


def _warned(match: Match, warning: str | None) -> Match:
    if warning:
        warnings.warn(SaveWarning(warning), stacklevel=3)
    return match
