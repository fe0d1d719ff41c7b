"""Writing a deck's rows as a workbook: Excel's through openpyxl, LibreOffice's through odfdo."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from ..._findings.wording import Message
from ..art.images import Image, has_pillow, image_problem
from ..columns import read_heading
from .workbook import require_extra

_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
# In .xlsx, these are written like `_x000B_`, and so is an underscore that seems to start that.
_TO_ESCAPE = re.compile(_UNWRITABLE.pattern + "|_(?=x[0-9A-Fa-f]{4}_)")
_WIDTHS = {"text": 70, "effect": 30, "picture": 16}  # In characters.
_HELP_WIDTHS = (16, 72, 30)
_PICTURE_POINTS = 72


@frozen
class Grid:
    """What a sheet is to hold. `header` is an index of `rows`, and so are the keys of `images`.

    `language` is that of the second sheet, which explains the first.
    """

    rows: Sequence[Sequence[str | int]]
    header: int
    images: Mapping[int, Image]
    language: str

    @property
    def help_title(self) -> str:
        return Message("help_title").text_in(self.language)

    @property
    def help_rows(self) -> list[list[str]]:
        return [line.split("|") for line in Message("help_rows").text_in(self.language).split("\n")]

    @property
    def keys(self) -> list[str]:
        return [(read_heading(name) or "").partition(".")[0] for name in self.rows[self.header]]


def can_paste(image: Image, suffix: str) -> bool:
    """Whether a workbook of this kind can hold the image unchanged.

    openpyxl needs Pillow to place an image, and would convert any but PNG, JPEG and GIF.
    """
    is_for_excel = image.media in ("png", "jpeg", "gif") and has_pillow()
    return not image_problem(image, "") and (suffix == ".ods" or is_for_excel)


def xlsx_bytes(grid: Grid) -> bytes:
    require_extra("openpyxl", "xlsx")
    import openpyxl
    from openpyxl.drawing.image import Image as Drawing
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.freeze_panes = f"A{grid.header + 2}"
    for row in grid.rows:
        sheet.append([_escaped(cell) if isinstance(cell, str) else cell for cell in row])
    wrapped = Alignment(wrap_text=True)
    for index, key in enumerate(grid.keys, 1):
        sheet.column_dimensions[letter := get_column_letter(index)].width = _WIDTHS.get(key, 10)
        for cell in sheet[letter][grid.header :] if key != "number" else ():
            # So that "=", "- Bonjour" or "1/2" stays text, both now and when typed later.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
    for index, image in grid.images.items():
        drawing = Drawing(io.BytesIO(image.data))
        drawing.width, drawing.height = (round(side * 4 / 3) for side in _points(image))  # Pixels.
        sheet.add_image(drawing, f"{get_column_letter(grid.keys.index('picture') + 1)}{index + 1}")
        sheet.row_dimensions[index + 1].height = _PICTURE_POINTS + 4
    notes = book.create_sheet(grid.help_title)
    for line in grid.help_rows:
        notes.append(line)
    for letter, width in zip("ABC", _HELP_WIDTHS, strict=True):
        notes.column_dimensions[letter].width = width
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods_bytes(grid: Grid) -> bytes:
    require_extra("odfdo", "ods")
    import odfdo

    document = odfdo.Document("spreadsheet")
    document.body.clear()

    def style(family: str, name: str, properties: dict[str, str]) -> str:
        made = odfdo.Style(family, name=name)
        made.set_properties(properties)
        return str(document.insert_style(made, automatic=True))

    def new_table(title: str, widths: Iterable[int]) -> odfdo.Table:
        made = odfdo.Table(title)
        for width in widths:
            properties = {"style:column-width": f"{width * 6}pt"}
            made.append_column(odfdo.Column(style=style("table-column", f"w{width}", properties)))
        return made

    table = new_table("Deck", (_WIDTHS.get(key, 10) for key in grid.keys))
    tall = style("table-row", "tall", {"style:row-height": f"{_PICTURE_POINTS + 4}pt"})
    wrapped = style("table-cell", "wrapped", {"fo:wrap-option": "wrap"})
    for index, values in enumerate(grid.rows):
        row = odfdo.Row(style=tall if index in grid.images else None)
        for column, value in enumerate(values):
            cell = odfdo.Cell(value if isinstance(value, int) else None, style=wrapped)
            if value and isinstance(value, str):
                cell.set_attribute("office:value-type", "string")
                for line in _UNWRITABLE.sub(" ", value).split("\n"):
                    cell.append(odfdo.Paragraph(line))
            if (image := grid.images.get(index)) and grid.keys[column] == "picture":
                path = document.add_file(io.BytesIO(image.data))
                size = tuple(f"{side:.1f}pt" for side in _points(image))
                cell.append(odfdo.Frame.image_frame(path, size=size, position=("0pt", "0pt")))
            row.append_cell(cell, clone=False)
        table.append_row(row, clone=False)
    document.body.append(table)
    notes = new_table(grid.help_title, _HELP_WIDTHS)
    for index, texts in enumerate(grid.help_rows):
        notes.set_row_values(index, texts)
    document.body.append(notes)
    document.save(out := io.BytesIO())
    return out.getvalue()


def _points(image: Image) -> list[float]:
    """The width and height at which an image is shown."""
    return [max(1, side * _PICTURE_POINTS / max(image.sides)) for side in image.sides]


def _escaped(text: str) -> str | None:
    """The text with Excel's escapes for what XML cannot hold, or `None` for an empty cell."""
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text) or None
