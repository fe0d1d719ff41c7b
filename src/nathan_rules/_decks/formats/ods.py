"""Reading a LibreOffice workbook, through odfdo."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, BinaryIO

from attrs import evolve

from ..._core.values.limits import MAX_CARDS, MAX_DECK_BYTES
from ..._findings import Problem
from ..art.pictures import Crop
from ..report import too_large
from ..sheets import Cell, Pasted
from .archive import MAX_TREE_ELEMENTS, Archive, reported_as_damage
from .workbook import (
    LAST_PICTURE_ROW,
    MAX_DRAWINGS,
    RowHeights,
    Sheet,
    cell_name,
    check_cell_count,
    require_extra,
    text_length,
)

if TYPE_CHECKING:
    from odfdo import Element

_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "px": 0.75}
_DEFAULT_ROW_HEIGHT = 12.8
_MAX_ROW_COPIES = 2 * MAX_CARDS  # Of a repeated row: enough to be refused if they are cards.
_SPACES = re.compile(rb""":c\s*=\s*["']([^"']*)""")


def ods_sheets(stream: BinaryIO) -> list[Sheet]:
    """The visible sheets."""
    require_extra("odfdo", "ods")
    from odfdo import Element

    with reported_as_damage(".ods"):
        archive = Archive(stream)
        content = archive.xml("content.xml")
        archive.count_elements("content.xml", content, MAX_TREE_ELEMENTS // 2)
        # One element can stand for any number of spaces.
        if sum(abs(int(count)) for count in _SPACES.findall(content)) > MAX_DECK_BYTES:
            raise too_large()
        document = Element.from_tag(re.sub(r"^<\?xml.*?\?>", "", content.decode("utf-8-sig")))
        book = _Book(archive, document)
        tables = document.get_elements("office:body/office:spreadsheet/table:table")
        if not tables:
            raise ValueError("it is some other kind of document")
        return [book.sheet(table) for table in tables if book.is_visible(table)]


class _Book:
    """Reads the sheets of one document, and counts their cells and drawings together."""

    def __init__(self, archive: Archive, document: Element) -> None:
        self._archive = archive
        self._cell_count = self._drawings = 0
        self._styles = {
            _get(style, "style:name"): properties
            for style in document.get_elements("office:automatic-styles/style:style")
            for properties in style.get_elements(
                "style:table-properties|style:table-row-properties|style:graphic-properties"
            )
        }

    def is_visible(self, table: Element) -> bool:
        return self._style(table, "table:display") != "false"

    def sheet(self, table: Element) -> Sheet:
        sheet = Sheet(_get(table, "table:name"))
        heights = RowHeights(_DEFAULT_ROW_HEIGHT)
        # Each drawing, after the row and column of its anchor. These are anchored to the sheet.
        frames: list[tuple[int | None, int, Element]] = [
            (None, 0, frame) for frame in table.get_elements("table:shapes/*")
        ]
        merged: list[tuple[int, int, list[Cell]]] = []
        line = 1
        for row in table.get_elements(".//table:table-row"):
            cells: list[Cell] = []
            column = 0
            for cell in row.children:
                count = _repeats(cell, "table:number-columns-repeated")
                if value := _value(cell, column, line):
                    check_cell_count(self._cell_count + column + count)
                    cells += [""] * (column - len(cells)) + [value] * count
                    if _repeats(cell, "table:number-rows-spanned") > 1:
                        merged.append((line, column, cells))
                for child in cell.children:
                    if child.tag == "office:annotation":
                        sheet.remarks.append((line, _text(child)))
                    elif child.tag.startswith("draw:"):
                        frames.append((line, column, child))
                column += count
            count = _repeats(row, "table:number-rows-repeated")
            if cells:  # Empty rows cost nothing, however many they are.
                self._cell_count += len(cells) * count
                check_cell_count(self._cell_count + count)
                self._archive.count_bytes(text_length(cells) * count)
                sheet.rows += [(line + n, cells) for n in range(min(count, _MAX_ROW_COPIES))]
            if height := _points(self._style(row, "style:row-height")):
                is_fixed = self._style(row, "style:use-optimal-row-height") != "true"
                lines = range(line, min(line + count, LAST_PICTURE_ROW))
                heights.rows |= dict.fromkeys(lines, (height, is_fixed))
            line += count
        filled = {line for line, _ in sheet.rows}
        for line, column, cells in merged:
            if line + 1 in filled:  # Merged over two cards, it would be read for the first alone.
                cells[column] = Problem("merged_cell", cell=cell_name(line, column))
        for anchor, column, frame in frames:
            self._add_drawing(sheet, anchor, column, frame, heights)
        return sheet

    def _add_drawing(
        self, sheet: Sheet, anchor: int | None, column: int, frame: Element, heights: RowHeights
    ) -> None:
        self._drawings += 1
        if self._drawings > MAX_DRAWINGS:
            raise Problem("too_many_drawings", limit=MAX_DRAWINGS)
        top, height = (_points(_get(frame, name)) for name in ("svg:y", "svg:height"))
        row = heights.picture_row(anchor, top, height)
        # A group holds several frames. In each, the images after the first are its fallbacks.
        images = frame.get_elements("descendant-or-self::draw:frame/draw:image[1]")
        for index, image in enumerate(images):
            path = _get(image, "xlink:href").removeprefix("./")
            source = evolve(self._archive.image(path, self._crop(image.parent)), is_optional=False)
            sheet.pictures.append(Pasted(row, column, source, is_grouped=index > 0))
        sheet.remarks.append((row, _text(frame, ".//text:p")))

    def _crop(self, frame: Element | None) -> Crop | None:
        """What is cut off each side of a frame's picture, from `rect(top, right, bottom, left)`."""
        clip = "" if frame is None else self._style(frame, "fo:clip", "draw:style-name")
        if len(lengths := re.findall(r"[^\s,()]+", clip)[1:]) != 4:
            return None
        top, right, bottom, left = map(_points, lengths)
        return Crop.of([left, top, right, bottom], in_points=True)

    def _style(self, element: Element, name: str, reference: str = "table:style-name") -> str:
        properties = self._styles.get(_get(element, reference))
        return "" if properties is None else _get(properties, name)


def _value(cell: Element, column: int, line: int) -> Cell:
    kind = _get(cell, "office:value-type")
    if cell.tag != "table:table-cell":  # It is covered by a merged one.
        return ""
    if _get(cell, "calcext:value-type") == "error":
        return Problem("error_in_cell", cell=cell_name(line, column), error=_text(cell))
    if kind in ("date", "time"):
        return Problem("date_in_cell", cell=cell_name(line, column))
    if kind == "boolean":
        return _get(cell, "office:boolean-value").upper()
    if kind in ("float", "percentage", "currency"):
        return f"{float(_get(cell, 'office:value')):.15g}"
    if not kind and _get(cell, "table:formula") and not cell.children:
        return Problem("formula_without_result", cell=cell_name(line, column))
    return (_text(cell) or _get(cell, "office:string-value")).strip()


def _text(element: Element, lines: str = "text:p|text:h") -> str:
    return "\n".join(map(_line, element.get_elements(lines))) if element.children else ""


def _line(element: Element) -> str:
    """The text of a paragraph or of a part of one, with no address added to a link."""
    if element.tag in ("text:s", "text:tab", "text:line-break"):
        return str(element)
    return (element.text or "") + "".join(_line(c) + (c.tail or "") for c in element.children)


def _get(element: Element, attribute: str) -> str:
    return element.get_attribute_string(attribute) or ""


def _repeats(element: Element, attribute: str) -> int:
    return max(1, int(_get(element, attribute) or 1))


def _points(length: str) -> float:
    return float(length[:-2]) * _POINTS[length[-2:]] if length[-2:] in _POINTS else 0
