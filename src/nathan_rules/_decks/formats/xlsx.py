"""Reading an Excel workbook.

python-calamine reads the values of the cells. Before it does, `_SheetScan` goes over each sheet
for what it leaves out, and to measure the sheet: calamine builds a dense grid, with a copy of the
text in each cell, so a small file could otherwise fill the memory. It is not shown the cells'
addresses, so that its grid has no gaps, and a stray value in the millionth row costs little.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import BinaryIO
from xml.parsers import expat

from ..art.pictures import ImageFile
from ..report import WHOLE, Problem, Report
from ..sheets import Cell, Pasted, Row
from .archive import MAX_ELEMENTS, Archive, reference, reported_as_damage
from .workbook import RowHeights, Sheet, cell_name, check_cell_count, require_extra
from .xlsx_pictures import add_drawings, cell_images

# A cell's row, from 1, and its column, from 0.
_Position = tuple[int, int]

_CELL_NAME = re.compile(r"([A-Za-z]{1,3})([0-9]+)")
_RANGE = re.compile(r"([A-Z]{1,3}[0-9]+):([A-Z]{1,3}[0-9]+)")
# The attribute `r`, which is the address of a row or a cell.
_ADDRESS = re.compile(rb"""(?<=\s)r(?=\s*=\s*["'][A-Za-z]{0,3}[0-9]+["'][^<>]{0,999}>)""")
_CELL_TAGS = (b"<c ", b"<c>", b"<c/", b":c ", b":c/")
_DEFAULT_ROW_HEIGHT = 15
_TRUE = ("1", "true")
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx_sheets(stream: BinaryIO, report: Report) -> list[Sheet]:
    """The visible sheets."""
    require_extra("python_calamine", "xlsx")
    from python_calamine import CalamineWorkbook  # From the extra.

    with reported_as_damage(".xlsx"):
        archive = Archive(stream)
        book = dict(archive.relations("").values()).get("officeDocument", "xl/workbook.xml")
        parts = {"sharedStrings": "xl/sharedStrings.xml", "styles": "xl/styles.xml"}
        parts |= dict(archive.relations(book).values())
        strings, styles = (
            archive.xml(parts[kind]) if parts[kind] in archive else b""
            for kind in ("sharedStrings", "styles")
        )
        archive.count_elements(parts["sharedStrings"], strings, MAX_ELEMENTS)
        lengths = _string_lengths(strings)
        visible = _visible_sheets(archive, book)
        scans, cell_count = [], 0
        for _, path in visible:
            content = archive.xml(path)
            check_cell_count(sum(map(content.count, _CELL_TAGS)))
            archive.count_elements(path, content, MAX_ELEMENTS)
            scans.append(scan := _SheetScan(content, lengths))
            check_cell_count(cell_count := cell_count + scan.cell_count)
            archive.count_bytes(scan.shared_text_length)

        values = CalamineWorkbook.from_filelike(_repacked(strings, styles, scans))
        images = cache(lambda: cell_images(archive, parts))
        sheets = []
        for index, ((title, path), scan) in enumerate(zip(visible, scans, strict=True)):
            grid = values.get_sheet_by_index(index).to_python(skip_empty_area=False)
            sheets.append(sheet := Sheet(title))
            try:
                with reported_as_damage(".xlsx"):
                    add_drawings(sheet, archive, path, scan.heights)
                    _add_cell_images(sheet, scan, images)
            except Problem:
                report.warn(WHOLE, Problem("unreadable_drawings", title=title))
            sheet.rows = _rows(grid, scan)
        return sheets


def _visible_sheets(archive: Archive, book: str) -> list[tuple[str, str]]:
    """The title and the path of each visible sheet of cells."""
    relations, found = archive.relations(book), []
    for entry in archive.tree(book).iterfind("{*}sheets/{*}sheet"):
        kind, path = relations.get(reference(entry, "id"), ("", ""))
        if entry.get("state", "visible") == "visible" and kind == "worksheet" and path in archive:
            found.append((entry.get("name", ""), path))
    return found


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


class _SheetScan:
    """One pass over a sheet's XML, for all but the values of its cells.

    Attributes:
        content: The XML for calamine, in which each address is renamed from `r` to `at`.
        addresses: For each row of calamine's grid, its number and the column of each of its cells.
        shared_text_length: The shared strings' total length, each counted as often as it is used.
        problems: The cells with an error, a date written as text, or a formula with no result.
        merged: The first cell of each range that is merged over several rows.
        rich_values: The cells that may hold a picture, each with its number for `cell_images`.
    """

    def __init__(self, content: bytes, string_lengths: Sequence[int]) -> None:
        self.content = _ADDRESS.sub(b"at", content)
        self.addresses: list[tuple[int, list[int]]] = []
        self.shared_text_length = 0
        self.problems: dict[_Position, Problem] = {}
        self.merged: list[_Position] = []
        self.rich_values: dict[_Position, int] = {}
        self.heights = RowHeights(_DEFAULT_ROW_HEIGHT)
        self._string_lengths = string_lengths
        self._grid_height = self._grid_width = 0
        self._widths: dict[int, int] = {}  # By row, its cells up to the last that has a value.
        self._row = 0
        self._position = (0, -1)
        self._cell: dict[str, str] = {}  # The attributes of the cell being read.
        self._value: str | None = None  # Its value as it is written, if it has one.
        self._has_formula = False
        self._text: list[str] = []
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.Parse(self.content, True)

    @property
    def cell_count(self) -> int:
        """The cells of each row up to its last value, or those of calamine's grid if more."""
        empty_rows = max(0, max(self._widths, default=0) - len(self._widths))
        return max(sum(self._widths.values()) + empty_rows, self._grid_height * self._grid_width)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._text.clear()
        if tag in ("c", "row") and "r" in attributes:
            raise ValueError(f"{attributes['r']} is not an address")
        if tag == "c":
            named = attributes.get("at")
            self._position = (self._row, _position(named)[1] if named else self._position[1] + 1)
            self._cell, self._value, self._has_formula = attributes, None, False
            self.addresses[-1][1].append(self._position[1])
        elif tag == "f":
            self._has_formula = True
        elif tag == "row":
            self._row = int(attributes.get("at", self._row + 1))
            self.addresses.append((self._row, []))
            self._position = (self._row, -1)
            if "ht" in attributes:
                is_fixed = attributes.get("customHeight") in _TRUE
                self.heights.rows[self._row] = (float(attributes["ht"]), is_fixed)
        elif tag == "sheetFormatPr":
            self.heights.default = float(attributes.get("defaultRowHeight", _DEFAULT_ROW_HEIGHT))
            self.heights.is_default_fixed = attributes.get("customHeight") in _TRUE
        elif tag == "mergeCell" and (ends := _RANGE.fullmatch(attributes.get("ref", ""))):
            first, last = map(_position, ends.groups())
            if first[0] < last[0]:
                self.merged.append(first)

    def _end(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag in ("v", "is"):
            self._value = "".join(self._text)
        elif tag == "c" and (self._value is not None or self._has_formula):
            self._note_cell(*self._position, self._cell.get("t"), self._value or "")

    def _note_cell(self, row: int, column: int, kind: str | None, value: str) -> None:
        self._grid_height = len(self.addresses)
        self._grid_width = max(self._grid_width, len(self.addresses[-1][1]))
        self._widths[row] = max(self._widths.get(row, 0), column + 1)
        if not value:
            if self._has_formula and kind not in ("str", "inlineStr"):  # A text may be empty.
                self._add_problem("formula_without_result")
        elif kind == "s":
            self.shared_text_length += self._string_lengths[int(value)]
        elif kind == "d":
            self._add_problem("date_in_cell")
        elif kind == "e":
            self._add_problem("error_in_cell", error=value)
            if self._cell.get("vm", "").isdecimal():
                self.rich_values[row, column] = int(self._cell["vm"])

    def _add_problem(self, code: str, **values: str) -> None:
        self.problems[self._position] = Problem(code, cell=cell_name(*self._position), **values)


def _position(name: str) -> _Position:
    """The position of a cell named like `B12`."""
    if not (found := _CELL_NAME.fullmatch(name)):
        raise ValueError(f"{name} is not a cell's name")
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1


def _repacked(strings: bytes, styles: bytes, scans: Sequence[_SheetScan]) -> BinaryIO:
    """A workbook of these parts alone, for calamine.

    Given the user's file, it would copy all the photos into memory, and could find parts in it
    that were not measured.
    """

    def relations(kind: str, targets: Sequence[str]) -> str:
        entries = (
            f'<Relationship Id="r{n}" Type="{_RELATIONSHIPS}/{kind}" Target="{target}"/>'
            for n, target in enumerate(targets)
        )
        return f"<Relationships>{''.join(entries)}</Relationships>"

    def with_spaces(content: bytes) -> bytes:
        """Keep the space between two formatted words, which openpyxl writes without this mark."""
        return content.replace(b"<t>", b'<t xml:space="preserve">')

    paths = [f"worksheets/{n}.xml" for n in range(len(scans))]
    sheets = "".join(f'<sheet name="{n}" r:id="r{n}"/>' for n in range(len(scans)))
    parts: dict[str, str | bytes] = {
        "_rels/.rels": relations("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook xmlns:r="{_RELATIONSHIPS}">{sheets}</workbook>',
        "xl/_rels/workbook.xml.rels": relations("worksheet", paths),
        "xl/sharedStrings.xml": with_spaces(strings),
        "xl/styles.xml": styles,
        **{
            f"xl/{path}": with_spaces(scan.content) for path, scan in zip(paths, scans, strict=True)
        },
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for path, content in parts.items():
            if content:
                package.writestr(path, content)
    file.seek(0)
    return file


def _add_cell_images(
    sheet: Sheet, scan: _SheetScan, images: Callable[[], Mapping[int, ImageFile]]
) -> None:
    """Add the pictures that are placed in cells. Excel saves each such cell as an error."""
    for (row, column), number in scan.rich_values.items():
        if image := images().get(number):
            sheet.pictures.append(Pasted(row, column, image, is_in_cell=True))
            del scan.problems[row, column]


def _rows(grid: Sequence[Sequence[object]], scan: _SheetScan) -> list[Row]:
    """The rows that are not empty, from calamine's values and what the scan found."""
    rows: dict[int, list[Cell]] = {}

    def put(row: int, column: int, cell: Cell) -> None:
        cells = rows.setdefault(row, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = cell

    for (row, columns), values in zip(scan.addresses, grid, strict=False):
        for column, value in zip(columns, values, strict=False):
            if value != "" and (cell := _cell(value, row, column)):
                put(row, column, cell)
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
