"""Reading a `Deck` from a file, a file's bytes or a mapping."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, BinaryIO

from attrs import field, frozen

from .._core.values.deck import Deck
from .._core.values.errors import DeckFinding
from .._core.values.limits import MAX_DECK_BYTES, MAX_DOCUMENT_BYTES, MAX_WORKBOOK_BYTES
from .._findings import Problem, finding
from .._findings.wording import Message, Term
from .art.pictures import open_file
from .building import Builder
from .formats.documents import parse_json, parse_toml
from .formats.encoding import Encoding, decode
from .instructions.notation import Instructions
from .report import MEGABYTE, Report, in_order, too_large

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from .instructions.printed import Messages

SUFFIXES = (".toml", ".json", ".csv", ".tsv", ".txt", ".xlsx", ".ods")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls.
_MIN_BLANK_TAIL = 5
_BUNDLED_DECKS = Path(__file__).parents[1] / "builtin" / "decks"
# An image or a long text in TOML or JSON. Base64 and escapes make it larger in the file than in
# the deck, so it is left out of the file's size, and counted once it is read.
_LONG_STRING = re.compile(rb'"[^"\n]{200,}')


@frozen
class DeckFile:
    """A file's bytes. `name` gives its format and the deck's name, `folder` its images."""

    name: str
    data: bytes = field(repr=False)
    folder: Traversable | None = None


@frozen
class Reading:
    """A deck that loaded, with what to tell its author about how it was read.

    `encoding` is that of a text file, and `None` for a workbook, a mapping or the bundled deck.
    """

    deck: Deck
    warnings: tuple[DeckFinding, ...] = ()
    ignored_columns: tuple[str | Message, ...] = ()
    encoding: Encoding | None = None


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
    report = Report(_file_name(source))
    encoding = None
    with report.at(), ExitStack() as stack:
        if isinstance(source, Mapping):
            deck = Builder(report, instructions, None, messages, quick).build(source, "custom")
        else:
            path = PureWindowsPath(report.source)  # Splits at both `/` and `\`.
            try:
                if isinstance(source, DeckFile):
                    stream: BinaryIO = io.BytesIO(source.data)
                    folder = source.folder
                else:  # The file stays open, since a workbook's images are read last.
                    stream = stack.enter_context(open_file(source))
                    folder = getattr(source, "parent", None)
                content, rows, encoding = _read_file(
                    stream, check_suffix(path.suffix), report, is_bundled=folder == _BUNDLED_DECKS
                )
            except OSError as error:
                raise Problem("unreadable_file", cause=Term(error.strerror)) from error
            builder = Builder(report, instructions, folder, messages, quick)
            deck = builder.build(content, path.stem.strip() or "custom", rows)
        warnings = (*in_order(report.warnings), *_blank_tail_warning(deck, report.source))
        return Reading(deck, warnings, tuple(report.ignored), encoding)
    raise report.error()


def read_deck_bytes(
    data: bytes, filename: str, instructions: Instructions, *, folder: Traversable | None = None
) -> Deck:
    """The deck in a file's bytes, for a caller that has no use for its warnings."""
    return review_deck(DeckFile(filename, data, folder), instructions, quick=True).deck


def check_suffix(suffix: str) -> str:
    """The suffix in lower case, if it is that of a deck file."""
    if suffix.lower() not in SUFFIXES:
        raise Problem("unknown_suffix", suffixes=list(SUFFIXES))
    return suffix.lower()


def _blank_tail_warning(deck: Deck, source: str) -> Iterator[DeckFinding]:
    """Warn of the spare rows that a short story leaves in a blank sheet, with their gift ticks."""
    if any(card.texts for card in deck.cards):
        end = max(
            c.number for c in deck.cards if c.texts or c.picture or c.picture_data or c.effects
        )
        if deck.last - end >= _MIN_BLANK_TAIL:
            yield finding(Problem("blank_cards", first=end + 1, last=deck.last), source)


def _file_name(source: Traversable | DeckFile | Mapping[str, Any]) -> str:
    """The name that messages give the source, with `?` for each character that is not Unicode."""
    if isinstance(source, Mapping):
        return ""
    name = str(source) if isinstance(source, Path) else source.name
    return name.encode(errors="replace").decode()


def _read_file(
    stream: BinaryIO, suffix: str, report: Report, *, is_bundled: bool
) -> tuple[object, Sequence[int], Encoding | None]:
    """The deck's data, the row of each card in a sheet, and the encoding of a text file."""
    if is_bundled:  # We wrote it, in UTF-8. Starting chardet would slow down most programs.
        return parse_toml(stream.read().decode()), (), None
    if suffix in (".xlsx", ".ods"):
        return *_read_workbook(stream, suffix, report), None
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    is_document = suffix in (".toml", ".json")
    may_be_larger = is_document and MAX_DECK_BYTES < len(data) <= MAX_DOCUMENT_BYTES
    if len(_LONG_STRING.sub(b"", data) if may_be_larger else data) > MAX_DECK_BYTES:
        raise too_large()
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise Problem("workbook_as_text")
    text, encoding = decode(data)
    if is_document:
        return (parse_toml if suffix == ".toml" else parse_json)(text), (), encoding
    # Imported here for a quicker start: the bundled deck is not a sheet.
    from .formats.delimited import delimited_rows
    from .sheets import read_sheet

    return *read_sheet(delimited_rows(text), report, is_delimited=True), encoding


def _read_workbook(stream: BinaryIO, suffix: str, report: Report) -> tuple[object, Sequence[int]]:
    # Imported here for a quicker start, as above.
    from .formats.ods import ods_sheets
    from .formats.workbook import deck_sheet
    from .formats.xlsx import xlsx_sheets
    from .sheets import read_sheet

    if stream.seek(0, io.SEEK_END) > MAX_WORKBOOK_BYTES:
        raise Problem("workbook_too_large", limit=MAX_WORKBOOK_BYTES // MEGABYTE)
    sheets = ods_sheets(stream) if suffix == ".ods" else xlsx_sheets(stream, report)
    sheet = deck_sheet(sheets, report)
    return read_sheet(iter(sheet.rows), report, is_delimited=False, pasted=sheet.pictures)
