"""What the two kinds of workbook share: sheets, and finding the one that holds the cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module

from attrs import Factory, define

from ..._core.values.limits import MAX_CARDS
from ..columns import is_notes
from ..instructions.story import find_instruction
from ..report import WHOLE, Place, Problem, Report
from ..sheets import Pasted, Row, best_header
from ..words import Words

# Empty cells take no room in the file, but take time to read. Excel's last row is within this.
MAX_CELLS = 2_000_000
MAX_DRAWINGS = 2 * MAX_CARDS
# How far down a picture's row is sought.
_LOWEST_ROW = 2 * MAX_CARDS


@define
class Sheet:
    """A visible sheet. Its `remarks` are its comments and text boxes, each with its row."""

    title: str
    rows: list[Row] = Factory(list)
    pictures: list[Pasted] = Factory(list)
    remarks: list[tuple[int, str]] = Factory(list)


def need(library: str, extra: str) -> None:
    try:
        import_module(library)
    except ImportError as error:
        raise Problem("needs_extra", extra=extra) from error


def check_span(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Problem("too_many_cells", limit=MAX_CELLS)


def deck_sheet(sheets: Sequence[Sheet], report: Report) -> Sheet:
    """The one sheet that holds cards. What else the workbook holds gets a warning."""
    headers = [best_header(sheet.rows)[0] for sheet in sheets]
    enough = min(2, max(map(len, headers), default=0))
    likely = [pair for pair in zip(sheets, headers, strict=True) if len(pair[1]) >= enough]
    # One with no numbers is only a list of choices, unless there is no other to complain of.
    decks = [sheet for sheet, keys in likely if "number" in keys] or [s for s, _ in likely[:1]]
    if len(decks) > 1:
        raise Problem("several_decks", titles=[Words("quotation", text=s.title) for s in decks])
    deck = decks[0] if decks else Sheet("")
    for other in sheets:
        if other is not deck and (other.rows or other.pictures) and not is_notes(other.title):
            report.warn(WHOLE, Problem("ignored_sheet", title=other.title, deck=deck.title))
    for row, text in deck.remarks[:MAX_DRAWINGS]:
        if found := find_instruction(text, MAX_CARDS):
            report.warn(Place(row), Problem("instruction_in_remark", words=found.words))
    return deck


def row_under(
    row: int, top: float, height: float, heights: Mapping[int, float], usual: float
) -> int:
    """The row of a picture whose top is this far below that of `row`.

    It is the row in which it starts, unless it only laps over the foot of that row.
    """
    while row < _LOWEST_ROW and top >= heights.get(row, usual):
        top, row = top - heights.get(row, usual), row + 1
    rest = heights.get(row, usual) - top
    return row + 1 if rest < top and rest < height / 2 else row
