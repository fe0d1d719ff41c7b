"""Reading an Excel workbook.

openpyxl builds a whole row and every style before they can be counted, reads no picture in a
cell, and reports through Python's warnings, which no thread can catch for itself alone. So the
parts that we need are streamed here, and it only tells us which formats are dates.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import BinaryIO
from xml.parsers import expat

from ..art.pictures import Source
from ..report import WHOLE, Problem, Report
from ..sheets import Cell, Pasted
from .archive import MAX_ELEMENTS, Archive, blamed_on_damage, reference
from .workbook import Sheet, check_span, need
from .xlsx_pictures import Layout, add_drawings, cell_images

# What a cell cannot hold as it is, which Excel writes as `_x000D_`.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|FFF[EF])_")
_MERGE = re.compile(r"([A-Z]{1,3})(\d+):[A-Z]+(\d+)")
_MOST_STYLE_ELEMENTS = 300_000
_CELL_TAGS = (b"<c ", b"<c>", b"<c/", b":c ", b":c/")


def xlsx_sheets(stream: BinaryIO, report: Report) -> list[Sheet]:
    """The visible sheets."""
    need("openpyxl", "xlsx")
    with blamed_on_damage(".xlsx"):
        archive = Archive(stream)
        path = dict(archive.relations("").values()).get("officeDocument", "xl/workbook.xml")
        relations = archive.relations(path)
        parts = {"sharedStrings": "xl/sharedStrings.xml", "styles": "xl/styles.xml"}
        parts |= dict(relations.values())
        strings, styles = _Strings(), _Styles()
        if parts["sharedStrings"] in archive:
            strings.read(archive, parts["sharedStrings"])
        if parts["styles"] in archive:
            try:
                styles.read(archive, parts["styles"], _MOST_STYLE_ELEMENTS)
            except Problem:  # They only tell a date from a number, so the cards can do without.
                report.warn(WHOLE, Problem("too_many_styles"))
        images = cache(lambda: cell_images(archive, parts))
        sheets, span = [], 0
        for entry in archive.tree(path).iterfind("{*}sheets/{*}sheet"):
            kind, part = relations.get(reference(entry, "id"), ("", ""))
            if (
                entry.get("state", "visible") == "visible"
                and kind == "worksheet"
                and part in archive
            ):
                cells = _Cells(strings.texts, cache(styles.is_date), span)
                cells.read(archive, part)
                sheets.append(sheet := Sheet(entry.get("name", "")))
                span = cells.span
                try:
                    with blamed_on_damage(".xlsx"):
                        add_drawings(sheet, archive, part, cells.layout)
                        cells.add_images(sheet, images)
                except Problem:
                    report.warn(WHOLE, Problem("unreadable_drawings", title=sheet.title))
                sheet.rows = sorted(cells.rows.items())
        return sheets


class _Part:
    """Reads one part as it is parsed. `text` gathers what is inside its `v` and `t` elements."""

    def __init__(self) -> None:
        self.text: list[str] = []
        self._is_in_text = self._is_phonetic = False

    def read(self, archive: Archive, path: str, most: int = MAX_ELEMENTS) -> None:
        content = archive.xml(path)
        check_span(sum(map(content.count, _CELL_TAGS)))
        archive.count(path, content, most)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._gather
        parser.Parse(content, True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        pass

    def end(self, tag: str) -> None:
        pass

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._is_in_text = tag in ("v", "t") and not self._is_phonetic
        self._is_phonetic |= tag == "rPh"
        self.start(tag, attributes)

    def _end(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        self._is_in_text = False
        self._is_phonetic &= tag != "rPh"
        self.end(tag)

    def _gather(self, text: str) -> None:
        if self._is_in_text:
            self.text.append(text)


class _Strings(_Part):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def end(self, tag: str) -> None:
        if tag == "si":
            self.texts.append(_unescaped("".join(self.text).replace("x005F_", "")))
            self.text.clear()


class _Styles(_Part):
    """The number format of each style, and nothing else of it."""

    def __init__(self) -> None:
        super().__init__()
        self._codes: dict[int, str] = {}
        self._formats: list[int] = []
        self._list = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            self._list = tag
        elif (self._list, tag) == ("cellXfs", "xf"):
            self._formats.append(int(attributes.get("numFmtId", 0)))
        elif (self._list, tag) == ("numFmts", "numFmt"):
            self._codes[int(attributes["numFmtId"])] = attributes["formatCode"][:255]

    def is_date(self, style: int) -> bool:
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        number = self._formats[style] if style < len(self._formats) else 0
        return is_date_format(self._codes.get(number) or BUILTIN_FORMATS.get(number, ""))


class _Cells(_Part):
    """A sheet's rows that are not empty. `span` counts the workbook's cells, empty ones too."""

    def __init__(self, strings: list[str], is_date: Callable[[int], bool], span: int) -> None:
        super().__init__()
        self.rows: dict[int, list[Cell]] = {}
        self.layout = Layout()
        self.span = span
        self._strings = strings
        self._is_date = is_date
        self._row = self._column = self._width = 0
        self._cell: dict[str, str] = {}
        self._rich: list[tuple[int, int, int]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            name = attributes.get("r")
            self._column = _column(name.rstrip("0123456789")) if name else self._column + 1
            self._cell = attributes
            self.text.clear()
            if self._column > self._width:
                self.span, self._width = self.span + self._column - self._width, self._column
                check_span(self.span)
        elif tag == "f":
            self._cell["f"] = ""
        elif tag == "row":
            row = int(float(attributes.get("r", self._row + 1)))
            self.span += max(1, row - self._row)
            check_span(self.span)
            self._row, self._column, self._width = row, 0, 1
            if "ht" in attributes:
                self.layout.heights[row] = float(attributes["ht"])
        elif tag == "sheetFormatPr":
            self.layout.usual = float(attributes.get("defaultRowHeight", self.layout.usual))
        elif tag == "mergeCell" and (merge := _MERGE.fullmatch(attributes.get("ref", ""))):
            self._refuse_merged(merge[1], int(merge[2]), int(merge[3]))

    def end(self, tag: str) -> None:
        if tag == "c" and (self.text or self._cell) and (value := self._value("".join(self.text))):
            cells = self.rows.setdefault(self._row, [])
            cells += [""] * (self._column - len(cells))
            cells[self._column - 1] = value

    def add_images(self, sheet: Sheet, images: Callable[[], Mapping[int, Source]]) -> None:
        """A picture in a cell is saved as an error, with the number of a value kept elsewhere."""
        for row, column, value in self._rich:
            if image := images().get(value):
                sheet.pictures.append(Pasted(row, column, image, is_in_cell=True))
                self.rows[row][column] = ""

    def _value(self, text: str) -> Cell:
        kind, name = self._cell.get("t", "n"), self._cell.get("r", "")
        if not text:
            is_missing = "f" in self._cell and kind != "str"  # That is an empty result.
            return Problem("formula_without_result", cell=name) if is_missing else ""
        if kind == "s":
            return self._strings[int(text)]
        if kind == "b":
            return "TRUE" if int(text) else "FALSE"
        if kind == "e":
            if self._cell.get("vm", "").isdecimal():
                self._rich.append((self._row, self._column - 1, int(self._cell["vm"])))
            return Problem("error_in_cell", cell=name, error=text)
        if kind == "d" or (kind == "n" and self._is_date(int(self._cell.get("s") or 0))):
            return Problem("date_in_cell", cell=name)
        # As many digits as a spreadsheet shows.
        return f"{float(text):.15g}" if kind == "n" else _unescaped(text)

    def _refuse_merged(self, letters: str, top: int, bottom: int) -> None:
        """A cell merged over two cards would be read for the first alone."""
        cells, column = self.rows.get(top, []), _column(letters) - 1
        if top < bottom and top + 1 in self.rows and any(cells[column : column + 1]):
            cells[column] = Problem("merged_cell", cell=f"{letters}{top}")


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    from openpyxl.utils import column_index_from_string

    return column_index_from_string(letters)


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text).strip()
