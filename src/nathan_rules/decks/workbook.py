"""Excel workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any

from ..model.limits import MAX_UNPACKED_BYTES
from .columns import read_heading
from .report import Problem
from .sheets import Cell, Row, best_header
from .words import Words

# Empty cells take no room in the file, but take time to read. Excel's last row is within this.
MAX_CELLS = 2_000_000
# What a cell cannot hold as it is, which Excel writes as `_x000D_`.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|FFF[EF])_")
_MERGE = re.compile(r'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def workbook_rows(data: bytes) -> Iterator[Row]:
    """The rows of the one visible sheet that holds cards."""
    openpyxl = _import_openpyxl()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Problem("unpacks_too_large", limit=MAX_UNPACKED_BYTES // 10**6)
        with warnings.catch_warnings(action="ignore"):  # About styles and other things we skip.
            sheets = _read_sheets(openpyxl, data)
    except Problem:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise Problem("damaged_workbook", suffix=".xlsx") from error
    headers = {title: best_header(rows)[0] for title, rows in sheets.items()}
    enough = min(2, max(map(len, headers.values()), default=0))
    likely = [title for title, keys in headers.items() if len(keys) >= enough]
    # One with no numbers is only a list of choices, unless there is no other to complain of.
    decks = [title for title in likely if "number" in headers[title]] or likely[:1]
    if len(decks) > 1:
        raise Problem("several_decks", titles=[Words("quotation", text=t) for t in decks])
    return iter(sheets[decks[0]] if decks else ())


def workbook_bytes(rows: Iterable[Sequence[str | int]], header: int) -> bytes:
    """`header` is the number of the header's row."""
    openpyxl = _import_openpyxl()
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.freeze_panes = f"A{header + 1}"
    for row in rows:
        sheet.append([_escape(cell) if isinstance(cell, str) else cell for cell in row])
    for column in sheet.iter_cols(min_row=header):
        heading = column[0]
        key = (read_heading(heading.value) or "").partition(".")[0]
        sheet.column_dimensions[heading.column_letter].width = {"text": 70, "effect": 30}.get(
            key, 10
        )
        for cell in column if key != "number" else ():
            # So that "=", "- Bonjour" or "1/2" stays text, both now and when typed later.
            cell.data_type, cell.number_format = "s", "@"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _escape(text: str) -> str | None:
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text) or None


def _import_openpyxl() -> ModuleType:
    try:
        import openpyxl
    except ImportError as error:
        raise Problem("needs_extra", extra="xlsx") from error
    return openpyxl


def _read_sheets(openpyxl: ModuleType, data: bytes) -> dict[str, list[Row]]:
    # A formula's result and the fact that it is a formula cannot be had from one reading.
    books = [
        openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=results, keep_links=False
        )
        for results in (True, False)
    ]
    sheets: dict[str, list[Row]] = {}
    room = MAX_CELLS
    for results, formulas in zip(*(book.worksheets for book in books), strict=True):
        if results.sheet_state != "visible":
            continue
        rows = sheets[results.title] = []
        for sheet in (results, formulas):
            sheet.reset_dimensions()  # Some programs state a wrong size, which would cut cards off.
        for line, pair in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
            room -= len(pair[0]) or 1
            if room < 0:
                raise Problem("too_many_cells", limit=MAX_CELLS)
            if any(cells := list(map(_read_cell, *pair))):
                rows.append((line, cells))
        _refuse_merged(results, dict(rows))
    return sheets


def _refuse_merged(sheet: Any, rows: dict[int, Any]) -> None:
    """A cell merged over two cards would be read for the first alone."""
    from openpyxl.utils import column_index_from_string

    # openpyxl lists merged cells only when it loads a whole sheet, however large they are.
    with sheet._get_source() as source:
        merges = _MERGE.findall(source.read().decode(errors="replace"))
    for letters, top, bottom in merges:
        cells, column = rows.get(int(top), []), column_index_from_string(letters) - 1
        if int(top) < int(bottom) and int(top) + 1 in rows and any(cells[column : column + 1]):
            cells[column] = Problem("merged_cell", cell=f"{letters}{top}")


def _read_cell(cell: Any, formula: Any) -> Cell:
    value = cell.value
    if value is None:
        if formula.data_type == "f" and cell.data_type != "str":  # That is an empty result.
            return Problem("formula_without_result", cell=formula.coordinate)
        return ""
    if cell.data_type == "e":
        return Problem("error_in_cell", cell=cell.coordinate, error=value)
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value).strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value:.15g}"  # As many digits as a spreadsheet shows.
    return Problem("date_in_cell", cell=cell.coordinate)
