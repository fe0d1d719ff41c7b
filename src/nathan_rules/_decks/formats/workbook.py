"""What the two kinds of workbook share: sheets, and finding the one that holds the cards."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module

from attrs import Factory, define

from ..._core.values.limits import MAX_CARDS, MAX_DECK_BYTES
from ..._findings import WHOLE, Location, Problem
from ..._findings.wording import Message
from ..columns import is_notes
from ..instructions.story import find_instruction
from ..report import Report, too_large
from ..sheets import Cell, Pasted, Row, best_header

# Empty cells count too: they take no room in the file, but take time and memory to read.
MAX_CELLS = 2_000_000
MAX_DRAWINGS = 2 * MAX_CARDS
# The search for a picture's row stops here.
LAST_PICTURE_ROW = 2 * MAX_CARDS
# The text of the sheet of cards: a full deck, and as much again in columns that are ignored.
_MAX_SHEET_TEXT = 2 * MAX_DECK_BYTES


@define
class Sheet:
    """A visible sheet. Its `remarks` are its comments and text boxes, each with its row."""

    title: str
    rows: list[Row] = Factory(list)
    pictures: list[Pasted] = Factory(list)
    remarks: list[tuple[int, str]] = Factory(list)


@define
class RowHeights:
    """The heights of a sheet's rows in points, which tell the row that a picture floats over.

    A height is fixed if the author set it. Any other row grows to fit its text, and may be taller
    on the screen than the file says. `rows` has the height, and whether it is fixed, of each row
    that does not take the default.
    """

    default: float
    is_default_fixed: bool = False
    rows: dict[int, tuple[float, bool]] = Factory(dict)

    def height(self, row: int) -> float:
        return self.rows[row][0] if row in self.rows else self.default

    def is_fixed(self, row: int) -> bool:
        return self.rows[row][1] if row in self.rows else self.is_default_fixed

    def picture_row(self, anchor: int | None, top: float, height: float) -> int:
        """The row of a picture that starts `top` points below the top of the row `anchor`.

        With no anchor, `top` is measured from the top of the sheet. A picture belongs to the row
        in which it starts, unless it only overlaps the bottom of a row whose height is fixed.
        """
        row = anchor or 1
        while row < LAST_PICTURE_ROW and top >= self.height(row):
            if anchor and not self.is_fixed(row):
                return row
            top, row = top - self.height(row), row + 1
        overlap = self.height(row) - top
        return row + 1 if self.is_fixed(row) and overlap < min(top, height / 2) else row


def cell_name(row: int, column: int) -> str:
    """A cell's name, such as `B12`, from its row, from 1, and its column, from 0."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row}"


def require_extra(library: str, extra: str, having: str | None = None) -> None:
    """Say which extra to install if the library is missing, or too old to have a name."""
    try:
        module = import_module(library)
    except ImportError as error:
        raise Problem("needs_extra", extra=extra) from error
    if having and not hasattr(module, having):
        raise Problem("needs_extra", extra=extra)


def check_cell_count(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Problem("too_many_cells", limit=MAX_CELLS)


def text_length(cells: Sequence[Cell]) -> int:
    return sum(len(cell) for cell in cells if isinstance(cell, str))


def deck_sheet(sheets: Sequence[Sheet], report: Report) -> Sheet:
    """The one sheet that holds cards. What else the workbook holds gets a warning."""
    headers = [best_header(sheet.rows)[0] for sheet in sheets]
    enough = min(2, max(map(len, headers), default=0))
    likely = [pair for pair in zip(sheets, headers, strict=True) if len(pair[1]) >= enough]
    # A sheet with no number column is only a list of choices. If no sheet has that column,
    # take the first, so that the error says what it lacks.
    decks = [sheet for sheet, keys in likely if "number" in keys] or [s for s, _ in likely[:1]]
    if len(decks) > 1:
        raise Problem("several_decks", titles=[Message("quotation", text=s.title) for s in decks])
    deck = decks[0] if decks else Sheet("")
    if sum(text_length(cells) for _, cells in deck.rows) > _MAX_SHEET_TEXT:
        raise too_large()
    for other in sheets:
        if other is not deck and (other.rows or other.pictures) and not is_notes(other.title):
            report.warn(WHOLE, Problem("ignored_sheet", title=other.title, deck=deck.title))
    for row, text in deck.remarks[:MAX_DRAWINGS]:
        if found := find_instruction(text, MAX_CARDS):
            report.warn(Location(row), Problem("instruction_in_remark", words=found.words))
    return deck
