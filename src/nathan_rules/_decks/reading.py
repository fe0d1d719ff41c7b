"""From a file, its bytes or a mapping to a `Deck`. Each format is imported when it is needed."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, BinaryIO

from attrs import field, frozen

from .._core.values.deck import Deck
from .._core.values.errors import DeckFinding
from .._core.values.limits import MAX_DECK_BYTES, MAX_DOCUMENT_BYTES, MAX_WORKBOOK_BYTES
from .art.pictures import open_file
from .building import Builder
from .formats.documents import parse_json, parse_toml
from .formats.encoding import decode
from .instructions.notation import Instructions
from .report import MEGABYTE, Problem, Report, in_order, too_large
from .words import Term, Words

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from .instructions.printed import Messages

SUFFIXES = (".toml", ".json", ".csv", ".tsv", ".txt", ".xlsx", ".ods")
# An image or a long text, which a document may write in more bytes than the deck counts for it.
_LONG_STRING = re.compile(rb'"[^"\n]{200,}')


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
    with report.at(), ExitStack() as stack:
        if isinstance(source, Mapping):
            deck = Builder(report, instructions, None, messages, quick).build(source, "custom")
        else:
            path = PureWindowsPath(report.source)  # It knows both kinds of slash.
            try:
                if isinstance(source, DeckFile):
                    stream: BinaryIO = io.BytesIO(source.data)
                    folder = source.folder
                else:  # It stays open, since a workbook's images are read last.
                    stream = stack.enter_context(open_file(source))
                    folder = getattr(source, "parent", None)
                content, rows = _parse(stream, check_suffix(path.suffix), report)
            except OSError as error:
                raise Problem("unreadable_file", cause=Term(error.strerror)) from error
            builder = Builder(report, instructions, folder, messages, quick)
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


def _parse(stream: BinaryIO, suffix: str, report: Report) -> tuple[object, Sequence[int]]:
    """The deck's data and, for a sheet, the row of each card."""
    if suffix in (".xlsx", ".ods"):
        return _parse_workbook(stream, suffix, report)
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    is_document = suffix in (".toml", ".json")
    is_padded = is_document and MAX_DECK_BYTES < len(data) <= MAX_DOCUMENT_BYTES
    if len(_LONG_STRING.sub(b"", data) if is_padded else data) > MAX_DECK_BYTES:
        raise too_large()
    text = decode(data, report)
    if is_document:
        return (parse_toml if suffix == ".toml" else parse_json)(text), ()
    from .formats.delimited import delimited_rows
    from .sheets import read_sheet

    return read_sheet(delimited_rows(text), report, can_shift=True)


def _parse_workbook(stream: BinaryIO, suffix: str, report: Report) -> tuple[object, Sequence[int]]:
    from .formats.ods import ods_sheets
    from .formats.workbook import deck_sheet
    from .formats.xlsx import xlsx_sheets
    from .sheets import read_sheet

    if stream.seek(0, io.SEEK_END) > MAX_WORKBOOK_BYTES:
        raise Problem("workbook_too_large", limit=MAX_WORKBOOK_BYTES // MEGABYTE)
    sheet = deck_sheet(
        ods_sheets(stream) if suffix == ".ods" else xlsx_sheets(stream, report), report
    )
    return read_sheet(iter(sheet.rows), report, can_shift=False, pasted=sheet.pictures)
