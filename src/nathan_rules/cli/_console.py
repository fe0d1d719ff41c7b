"""Writing to a terminal, without letting a deck's or a player's text act as control codes."""

from __future__ import annotations

import codecs
import io
import re
import shlex
import sys
import unicodedata

from rich.console import Console

# Control characters and the overrides of writing direction, but not the line feed.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SIMPLIFY = "nathan_rules.simplify"
_SIMPLER = dict(zip("’‘“”«»–—−œŒ", (*'\'\'""""---', "oe", "OE"), strict=True))


def plain(text: object) -> str:
    """The text, with each control character replaced by a space."""
    return _CONTROLS.sub(" ", str(text))


def shell_word(word: str) -> str:
    """Quote a file's name for this system's shell. cmd.exe does not know single quotes."""
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
    return shlex.quote(word)


def console(*, stderr: bool = False) -> Console:
    """A console that prints text as it is, without interpreting markup or emoji codes."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=_SIMPLIFY)  # Not every terminal speaks UTF-8.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def warn(warning: object) -> None:
    """Print a warning or an error as one line on stderr, if there is one."""
    if warning:
        console(stderr=True).print(f"nathan: {plain(warning)}", soft_wrap=True)


def _simplify(error: UnicodeError) -> tuple[str, int]:
    """Replace a character that the encoding lacks by a plainer one, and drop an emoji."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start]
    bare = unicodedata.normalize("NFKD", lacking).encode("ascii", "ignore").decode()
    return _SIMPLER.get(lacking) or bare or "?" * lacking.isalnum(), error.start + 1


codecs.register_error(_SIMPLIFY, _simplify)
