"""From a file, its bytes or a mapping to a `Deck`. Each format is imported when it is needed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from ..model.deck import Deck
from ..model.errors import DeckFinding
from ..model.limits import MAX_DECK_BYTES
from .building import Builder
from .documents import parse_json, parse_toml
from .encoding import decode
from .notation import Instructions
from .pictures import read_capped
from .report import Problem, Report, in_order, too_large
from .words import Term, Words

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from .printed import Messages

SUFFIXES = (".toml", ".json", ".csv", ".tsv", ".txt", ".xlsx")


@frozen
class DeckFile:
    """A file's bytes. `name` gives its format and the deck's name, `folder` its images."""

    name: str
    data: bytes = field(repr=False)
    folder: Traversable | None = None


@frozen
class Reading:
    """A deck that loads, and what its author should still hear of."""

    deck: Deck
    warnings: tuple[DeckFinding, ...] = ()
    ignored_columns: tuple[str | Words, ...] = ()


def review_deck(
    source: Traversable | DeckFile | Mapping[str, Any],
    instructions: Instructions,
    messages: Callable[[], Messages] = tuple,
    *,
    quick: bool = False,
) -> Reading:
    """The deck and its warnings, or else a `DeckError` that lists every problem.

    `messages` gives the plugins' messages, if they are needed to read an instruction.
    With `quick`, the story is not searched for instructions.
    """
    name = (
        ""
        if isinstance(source, Mapping)
        else str(source)
        if isinstance(source, Path)
        else source.name
    )
    report = Report(name.encode(errors="replace").decode())
    with report.at():
        if isinstance(source, Mapping):
            deck = Builder(report, instructions, None, messages, quick).build(source, "custom")
        else:
            file = source if isinstance(source, DeckFile) else _opened(source)
            path = PureWindowsPath(report.source)  # It knows both kinds of slash.
            content, rows = _parse(file.data, check_suffix(path.suffix), report)
            builder = Builder(report, instructions, file.folder, messages, quick)
            deck = builder.build(content, path.stem.strip() or "custom", rows)
        return Reading(deck, in_order(report.warnings), tuple(report.ignored))
    raise report.error()


def read_deck(source: Traversable | Mapping[str, Any], instructions: Instructions) -> Deck:
    """The deck in a file or a mapping, for a caller that has no use for its warnings."""
    return review_deck(source, instructions, quick=True).deck


def read_deck_bytes(
    data: bytes, filename: str, instructions: Instructions, *, folder: Traversable | None = None
) -> Deck:
    """The same for a file's bytes."""
    return review_deck(DeckFile(filename, data, folder), instructions, quick=True).deck


def check_suffix(suffix: str) -> str:
    if suffix.lower() not in SUFFIXES:
        raise Problem("unknown_suffix", suffixes=list(SUFFIXES))
    return suffix.lower()


def _opened(file: Traversable) -> DeckFile:
    try:
        return DeckFile(file.name, read_capped(file), getattr(file, "parent", None))
    except OSError as error:
        raise Problem("unreadable_file", cause=Term(error.strerror)) from error


def _parse(data: bytes, suffix: str, report: Report) -> tuple[object, Sequence[int]]:
    """The deck's data and, for a sheet, the row of each card."""
    if len(data) > MAX_DECK_BYTES:
        raise too_large()
    if suffix == ".toml":
        return parse_toml(decode(data, report)), ()
    if suffix == ".json":
        return parse_json(decode(data, report)), ()
    from .sheets import read_sheet

    if suffix == ".xlsx":
        from .workbook import workbook_rows

        return read_sheet(workbook_rows(data), report, can_shift=False)
    from .delimited import delimited_rows

    return read_sheet(delimited_rows(decode(data, report)), report, can_shift=True)
