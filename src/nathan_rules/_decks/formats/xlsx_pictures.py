"""What an Excel workbook keeps outside its cells: pictures, text boxes and comments."""

from __future__ import annotations

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from ..art.pictures import Crop, ImageFile
from ..sheets import Pasted
from .archive import Archive, reference
from .workbook import MAX_DRAWINGS, RowHeights, Sheet

_UNITS_PER_POINT = 12_700


def add_drawings(sheet: Sheet, archive: Archive, path: str, heights: RowHeights) -> None:
    """Add the pictures, text boxes and comments of the sheet at `path`."""
    parts = dict(archive.relations(path).values())
    if "comments" in parts:
        for comment in archive.tree(parts["comments"]).iterfind(".//{*}comment"):
            row = int(comment.get("ref", "").lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            sheet.remarks.append((row, "".join(comment.itertext())))
    if "drawing" not in parts:
        return
    files = archive.relations(parts["drawing"])
    anchors = [one for one in archive.tree(parts["drawing"]).iter() if one.tag.endswith("Anchor")]
    if len(anchors) > MAX_DRAWINGS:
        raise ValueError("too many drawings")
    for anchor in anchors:
        row, column = _row(anchor, heights), int(anchor.findtext("{*}from/{*}col", "0"))
        is_group = anchor.find(".//{*}grpSp") is not None
        for index, fill in enumerate(anchor.iterfind(".//{*}blip/..")):
            blip = next(fill.iterfind("{*}blip"))  # It names the image.
            _, file = files.get(reference(blip, "embed") or reference(blip, "link"), ("", ""))
            image = archive.image(file, _crop(fill))
            sheet.pictures.append(Pasted(row, column, image, is_grouped=is_group and index > 0))
        if lines := ["".join(line.itertext()) for line in anchor.iterfind(".//{*}p")]:
            sheet.remarks.append((row, "\n".join(lines)))


def cell_images(archive: Archive, parts: Mapping[str, str]) -> dict[int, ImageFile]:
    """The pictures placed in cells, by the number in a cell's `vm`.

    That number leads to a block of metadata, then to a rich value, then to a file.
    """
    if "richValueRel" not in parts:
        return {}
    metadata = archive.tree(parts["sheetMetadata"])
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
    values = archive.tree(parts["rdRichValue"]).findall("{*}rv")
    structures = archive.tree(parts["rdRichValueStructure"]).findall("{*}s")
    targets = archive.relations(parts["richValueRel"])
    files = [targets[reference(one, "id")][1] for one in archive.tree(parts["richValueRel"])]
    images = {}
    for number, record in enumerate(
        metadata.findall("{*}valueMetadata/{*}bk/{*}rc")[:MAX_DRAWINGS], 1
    ):
        value = values[int(blocks[int(record.get("v", ""))].get("i", ""))]
        for key, field in zip(
            structures[int(value.get("s", ""))], value.iterfind("{*}v"), strict=False
        ):
            if key.get("n") == "_rvRel:LocalImageIdentifier":
                images[number] = archive.image(files[int(field.text or "")])
    return images


def _crop(fill: Element) -> Crop | None:
    """What is cut off each side of a picture: in thousandths of a percent, or as `"50%"`."""
    found = fill.find("{*}srcRect")
    written = ["0" if found is None else found.get(side, "0") for side in "ltrb"]
    return Crop.of([float(s[:-1]) / 100 if s.endswith("%") else int(s) / 100_000 for s in written])


def _row(anchor: Element, heights: RowHeights) -> int:
    """The row of a drawing, which is anchored to one cell, to two cells or to the sheet."""

    def points(path: str, attribute: str = "") -> float:
        found = anchor.find(path)
        written = None if found is None else found.get(attribute) if attribute else found.text
        return int(written or 0) / _UNITS_PER_POINT

    row = int(anchor.findtext("{*}from/{*}row", "0")) + 1
    top = points("{*}from/{*}rowOff") + points("{*}pos", "y")
    height = points("{*}ext", "cy")
    if (last := int(anchor.findtext("{*}to/{*}row", "-1")) + 1) >= row:
        above = sum(heights.height(n) for n in range(row, min(last, row + 2)))
        height = above + points("{*}to/{*}rowOff") - top
    return heights.picture_row(None if anchor.find("{*}from") is None else row, top, height)
