"""Reading an Excel workbook.

`SheetScan` finds each sheet's cells, and what python-calamine leaves out: errors, row heights and
the like. calamine then decodes the cells' values: shared strings, escapes and dates.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from html import escape
from typing import BinaryIO
from xml.parsers import expat

from ..._findings import WHOLE, Problem
from ..art.pictures import ImageFile
from ..report import Report
from ..sheets import Cell, Pasted, Row
from .archive import MAX_ELEMENTS, Archive, reference, reported_as_damage
from .workbook import Sheet, cell_name, check_cell_count, require_extra
from .xlsx_pictures import add_drawings, cell_images
from .xlsx_scan import SheetScan, StoredCell

_CELL_TAGS = (b"<c ", b"<c>", b"<c/", b":c ", b":c/")
_TEXT_TAG = re.compile(rb"<((?:[\w.-]{1,50}:)?t)\s{0,50}>")
_SCHEMA = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_RELATION = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'
# The least that calamine takes for a workbook of one sheet.
_SKELETON = {
    "_rels/.rels": _RELATION.format(_SCHEMA, "officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": f'<workbook xmlns:r="{_SCHEMA}"><sheet name="a" r:id="a"/></workbook>',
    "xl/_rels/workbook.xml.rels": _RELATION.format(_SCHEMA, "worksheet", "worksheets/a.xml"),
}


def xlsx_sheets(stream: BinaryIO, report: Report) -> list[Sheet]:
    """The visible sheets."""
    # That name came with `load_merged_cells`, which `_decoded` passes.
    require_extra("python_calamine", "xlsx", having="MergedCellsNotLoaded")
    with reported_as_damage(".xlsx"):
        archive = Archive(stream)
        book = dict(archive.relations("").values()).get("officeDocument", "xl/workbook.xml")
        parts = {"sharedStrings": "xl/sharedStrings.xml", "styles": "xl/styles.xml"}
        parts |= dict(archive.relations(book).values())
        visible = _visible_sheets(archive, book)
        scans = list(_scans(archive, [path for _, path in visible]))
        values = _decoded([cell for scan in scans for cell in scan.cells], archive, parts)
        images = cache(lambda: cell_images(archive, parts))
        sheets = []
        for (title, path), scan in zip(visible, scans, strict=True):
            sheets.append(sheet := Sheet(title))
            try:
                with reported_as_damage(".xlsx"):
                    add_drawings(sheet, archive, path, scan.heights)
                    _add_cell_images(sheet, scan, images)
            except Problem:
                report.warn(WHOLE, Problem("unreadable_drawings", title=title))
            sheet.rows = _rows(scan, values)
        return sheets


def _visible_sheets(archive: Archive, book: str) -> list[tuple[str, str]]:
    """The title and the path of each visible sheet of cells."""
    relations, found = archive.relations(book), []
    for entry in archive.tree(book).iterfind("{*}sheets/{*}sheet"):
        kind, path = relations.get(reference(entry, "id"), ("", ""))
        if entry.get("state", "visible") == "visible" and kind == "worksheet" and path in archive:
            found.append((entry.get("name", ""), path))
    return found


def _scans(archive: Archive, paths: Iterable[str]) -> Iterator[SheetScan]:
    """Scan each of these sheets, and count it against the limits."""
    cell_count = 0
    for path in paths:
        content = archive.xml(path)
        check_cell_count(sum(map(content.count, _CELL_TAGS)))  # Much quicker than the scan.
        archive.count_elements(path, content, MAX_ELEMENTS)
        scan = SheetScan(content)
        check_cell_count(cell_count := cell_count + scan.cell_count)
        yield scan


def _decoded(
    cells: Sequence[StoredCell], archive: Archive, parts: Mapping[str, str]
) -> Iterator[object]:
    """The value of each cell, from calamine. It may leave out the last ones if they are empty.

    calamine gets a workbook with these cells in one row. Given the user's file, it would copy all
    the photos into memory, and build a dense grid out to a stray value in the millionth row.
    """
    from python_calamine import CalamineWorkbook  # From the extra.

    strings, styles = (
        archive.xml(parts[kind]) if parts[kind] in archive else b""
        for kind in ("sharedStrings", "styles")
    )
    archive.count_elements(parts["sharedStrings"], strings, MAX_ELEMENTS)
    lengths = _string_lengths(strings)  # calamine copies a shared string into each of its cells.
    archive.count_bytes(sum(lengths[int(cell.value)] for cell in cells if cell.kind == "s"))

    # calamine panics at a date too far off. Any number tells whether its style is a date's, so it
    # is given a harmless one.
    numbers = [_number_in(cell) for cell in cells]
    row = "".join(
        f'<c t="{escape(cell.kind)}" s="{cell.style}">'
        f"<v>{escape(cell.value, quote=False) if number is None else 1}</v></c>"
        for cell, number in zip(cells, numbers, strict=True)
    )
    contents: dict[str, str | bytes] = {
        **_SKELETON,
        "xl/worksheets/a.xml": f"<worksheet><sheetData><row>{row}</row></sheetData></worksheet>",
        # Without this mark, calamine drops the space between two words in different fonts.
        "xl/sharedStrings.xml": _TEXT_TAG.sub(rb'<\1 xml:space="preserve">', strings),
        "xl/styles.xml": styles,
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for path, content in contents.items():
            if content:
                package.writestr(path, content)
    file.seek(0)
    sheet = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0, load_merged_cells=False)
    values = (value for values in sheet.to_python(skip_empty_area=False) for value in values)
    return (
        number if number is not None and type(value) in (int, float) else value
        for value, number in zip(values, numbers, strict=False)
    )


def _number_in(cell: StoredCell) -> float | None:
    with suppress(ValueError):
        return float(cell.value) if cell.kind == "n" else None
    return None


def _string_lengths(content: bytes) -> list[int]:
    """The length of each text in the table of shared strings, to which cells refer by index."""
    lengths = [0]

    def end(name: str) -> None:
        if name.rpartition(":")[2] == "si":
            lengths.append(0)

    def characters(text: str) -> None:
        lengths[-1] += len(text)

    parser = expat.ParserCreate()
    parser.EndElementHandler, parser.CharacterDataHandler = end, characters
    parser.Parse(content, bool(content))
    return lengths


def _add_cell_images(
    sheet: Sheet, scan: SheetScan, images: Callable[[], Mapping[int, ImageFile]]
) -> None:
    """Add the pictures that are placed in cells. Excel saves each such cell as an error."""
    for (row, column), number in scan.rich_values.items():
        if image := images().get(number):
            sheet.pictures.append(Pasted(row, column, image, is_in_cell=True))
            del scan.problems[row, column]


def _rows(scan: SheetScan, values: Iterator[object]) -> list[Row]:
    """The rows that are not empty. It takes one of `values` for each of the scan's cells."""
    rows: dict[int, list[Cell]] = {}

    def put(row: int, column: int, cell: Cell) -> None:
        cells = rows.setdefault(row, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = cell

    for stored in scan.cells:
        if cell := _cell(next(values, ""), stored.row, stored.column):
            put(stored.row, stored.column, cell)
    for row, column in scan.rich_values:  # A row that holds only a picture is not empty.
        put(row, column, "")
    for (row, column), problem in scan.problems.items():
        put(row, column, problem)
    for row, column in scan.merged:
        # A cell merged over two cards would be read for the first alone.
        if row + 1 in rows and any(rows.get(row, [])[column : column + 1]):
            put(row, column, Problem("merged_cell", cell=cell_name(row, column)))
    return sorted(rows.items())


def _cell(value: object, row: int, column: int) -> Cell:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return f"{value:.15g}"  # As many digits as a spreadsheet shows.
    return Problem("date_in_cell", cell=cell_name(row, column))
