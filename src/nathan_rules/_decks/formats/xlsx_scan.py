"""One pass over a sheet of an Excel workbook, for all but the decoding of its values."""

from __future__ import annotations

import re
from typing import NamedTuple
from xml.parsers import expat

from ..._findings import Problem
from .workbook import RowHeights, cell_name

# A cell's row, from 1, and its column, from 0.
_Position = tuple[int, int]

_CELL_NAME = re.compile(r"([A-Za-z]{1,3})([0-9]+)")
_RANGE = re.compile(r"([A-Z]{1,3}[0-9]+):([A-Z]{1,3}[0-9]+)")
_DEFAULT_ROW_HEIGHT = 15
_TRUE = ("1", "true")


class StoredCell(NamedTuple):
    """A cell as the file stores it.

    Attributes:
        kind: `n` for a number, `b` for a boolean, `str` for a text, or `s` for the index of a
            shared string.
        style: The index of its style, which tells a date from a number.
    """

    row: int
    column: int
    kind: str
    style: int
    value: str


class SheetScan:
    """What the XML of one sheet holds.

    Attributes:
        cells: Those that have a value and no problem.
        problems: The cells with an error, a date written as text, or a formula with no result.
        merged: The first cell of each range that is merged over several rows.
        rich_values: The cells that may hold a picture, each with its number for `cell_images`.
    """

    def __init__(self, content: bytes) -> None:
        self.cells: list[StoredCell] = []
        self.problems: dict[_Position, Problem] = {}
        self.merged: list[_Position] = []
        self.rich_values: dict[_Position, int] = {}
        self.heights = RowHeights(_DEFAULT_ROW_HEIGHT)
        self._widths: dict[int, int] = {}  # By row, its cells up to the last that has a value.
        self._row, self._column = 0, -1
        self._cell: dict[str, str] = {}  # The attributes of the cell being read.
        self._pieces: list[str] = []  # Its value. A text has one piece for each change of font.
        self._has_formula = False
        self._text: list[str] = []  # The characters since the last opening tag.
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.Parse(content, True)

    @property
    def cell_count(self) -> int:
        """The cells of each row up to its last value. An empty row counts as one."""
        empty_rows = max(0, max(self._widths, default=0) - len(self._widths))
        return sum(self._widths.values()) + empty_rows

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._text.clear()
        if tag == "c":
            self._column = _position(attributes["r"])[1] if "r" in attributes else self._column + 1
            self._cell, self._pieces, self._has_formula = attributes, [], False
        elif tag == "f":
            self._has_formula = True
        elif tag == "is":  # A text in the cell itself, which overrides any other value.
            self._cell["t"], self._pieces = "str", []
        elif tag == "row":
            self._row, self._column = int(float(attributes.get("r", self._row + 1))), -1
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
        if tag in ("v", "t"):
            self._pieces.append("".join(self._text))
        elif tag == "rPh":  # The last piece only said how to pronounce the text.
            self._pieces.pop()
        elif tag == "c" and (self._pieces or self._has_formula):
            self._add_cell("".join(self._pieces).strip())

    def _add_cell(self, value: str) -> None:
        row, column = self._row, self._column
        kind = self._cell.get("t", "n").replace("inlineStr", "str")
        self._widths[row] = max(self._widths.get(row, 0), column + 1)
        if not value:
            if self._has_formula and kind != "str":  # A text may be empty.
                self._add_problem("formula_without_result")
        elif kind == "d":
            self._add_problem("date_in_cell")
        elif kind == "e":
            self._add_problem("error_in_cell", error=value)
            if self._cell.get("vm", "").isdecimal():
                self.rich_values[row, column] = int(self._cell["vm"])
        else:
            self.cells.append(StoredCell(row, column, kind, int(self._cell.get("s") or 0), value))

    def _add_problem(self, code: str, **values: str) -> None:
        position = self._row, self._column
        self.problems[position] = Problem(code, cell=cell_name(*position), **values)


def _position(name: str) -> _Position:
    """The position of a cell named like `B12`."""
    if not (found := _CELL_NAME.fullmatch(name)):
        raise ValueError(f"{name} is not a cell's name")
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1
