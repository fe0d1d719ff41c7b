"""Turning the rows of a sheet into a deck's data: the header, then one card a row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from attrs import evolve, frozen

from .._core.values.limits import MAX_CARDS
from .._findings import Location, Problem
from .._findings.wording import Message, Term
from .._parsing.folding import fold
from .art.pictures import ImageFile, OptionalName, file_suffix
from .columns import check_extra, is_drawings, is_jokers, is_notes, read_header, read_heading
from .instructions.notation import is_nothing
from .report import Report
from .settings import Settings
from .values import BLANKS, read_number

# An unreadable cell holds its problem, which is reported only if the deck uses that column.
Cell = str | Problem
# A row that is not empty, with its number as a spreadsheet shows it.
Row = tuple[int, Sequence[Cell]]

HEADER_ROWS = 50
MAX_COLUMNS = 200


class Spaced(str):
    """A CSV cell that began with a space, so it may be the rest of a sentence cut at a comma."""

    __slots__ = ()


@frozen
class Pasted:
    """A picture over or in a workbook's cell. Rows count from 1, and columns from 0.

    `is_grouped` marks each picture of a group after the first. Its row is only the group's.
    """

    row: int
    column: int
    image: ImageFile
    is_in_cell: bool = False
    is_grouped: bool = False


def best_header(rows: Iterable[Row]) -> tuple[set[str], int]:
    """The keys and the index of the first row that is most like a header."""
    keys = [
        {key for cell in cells[:MAX_COLUMNS] if (key := read_heading(cell))}
        for _, cells in islice(rows, HEADER_ROWS)
    ] or [set()]
    best = max(keys, key=lambda found: (len(found), "number" in found))
    return best, keys.index(best)


def read_sheet(
    rows: Iterator[Row], report: Report, *, is_delimited: bool, pasted: Sequence[Pasted] = ()
) -> tuple[object, list[int]]:
    """The deck's data, and the row of each card.

    With `is_delimited`, the rows come from a text file, and are checked for cells that a stray
    separator has shifted.
    """
    top = list(islice(rows, HEADER_ROWS))
    keys, start = best_header(top)
    if not keys:
        raise Problem("no_header")
    line, header = top[start]
    location = Location(line)
    if any(header[MAX_COLUMNS:]):
        raise Problem("too_many_columns", limit=MAX_COLUMNS)
    columns = read_header(header[:MAX_COLUMNS], location, report)
    if "number" not in columns:
        report.add(location, Problem("no_number_column"))
        raise report.error()
    settings = Settings(report)
    for above, cells in top[: start + 1]:
        with report.at(Location(above)):
            if not settings.read_row(above, _texts(cells)):
                settings.check_ignored(_texts(cells))
                _check_above_header(cells, columns["number"], line)

    body = []
    for line, cells in chain(top[start + 1 :], rows):
        if is_delimited:
            with report.at_shifted(line):
                _check_headings(cells, header, min(columns.values()))
        # The header may come again, as at the top of each printed page.
        if cells != header and _is_card(cells, columns):
            body.append((line, cells))
        if len(body) > MAX_CARDS + 1:
            raise Problem("too_many_cards", limit=MAX_CARDS)
    drawings = _other_picture_column(header, body, columns)
    known = columns if drawings is None else {**columns, "picture": drawings}
    _check_extra_columns(top[start], body, known, settings, report, is_delimited=is_delimited)
    if is_delimited:
        width = max(len(header), min((len(cells) for _, cells in body), default=0))
        for line, cells in body:
            with report.at_shifted(line):
                _check_shift(cells, header, columns, width)
    cards = {row[0]: _read_card(row, columns, report) for row in body}
    if drawings is not None:
        for line, cells in body:
            cards[line]["picture"] = OptionalName(_text(cells, drawings))
    _place_pictures(pasted, cards, header, columns, report)
    return {**settings.values, "cards": list(cards.values())}, list(cards)


def _cell(cells: Sequence[Cell], index: int) -> Cell:
    return cells[index] if index < len(cells) else ""


def _text(cells: Sequence[Cell], index: int) -> str:
    return cell if isinstance(cell := _cell(cells, index), str) else ""


def _texts(cells: Sequence[Cell]) -> list[str]:
    return [cell for cell in cells[:MAX_COLUMNS] if cell and isinstance(cell, str)]


def _check_above_header(cells: Sequence[Cell], numbers: int, header_line: int) -> None:
    """Refuse a row above the header that has a card's number, since it would be ignored."""
    number = read_number(_cell(cells, numbers))
    if number is not None and 0 <= number <= MAX_CARDS:
        raise Problem("card_above_header", row=header_line)


def _is_card(cells: Sequence[Cell], columns: dict[str, int]) -> bool:
    """Whether a row has any content. Unticked boxes, which go on below the cards, do not count."""
    return any(
        cell and not (key in ("gift", "corner") and fold(str(cell)) in BLANKS)
        for key, cell in ((key, _cell(cells, index)) for key, index in columns.items())
    )


def _other_picture_column(
    header: Sequence[Cell], body: list[Row], columns: dict[str, int]
) -> int | None:
    """If no column is called `picture`, the index of one that holds pictures all the same."""
    for index in range(0 if "picture" in columns else min(len(header), MAX_COLUMNS)):
        filled = [text for _, cells in body if (text := _text(cells, index))]
        if index not in columns.values() and is_drawings(_text(header, index), filled):
            return index
    return None


def _place_pictures(
    pasted: Sequence[Pasted],
    cards: dict[int, dict[str, object]],
    header: Sequence[Cell],
    columns: dict[str, int],
    report: Report,
) -> None:
    """Give each picture to the card in its row. The one in the picture column comes first."""
    for one in sorted(pasted, key=lambda one: (one.column != columns.get("picture"), one.column)):
        is_in_used_cell = one.is_in_cell and one.column in columns.values()
        image = evolve(one.image, is_optional=False) if is_in_used_cell else one.image
        if is_notes(_text(header, one.column)):
            continue
        if one.is_grouped:
            report.warn(Location(one.row), Problem("grouped_picture", name=image.name))
        elif one.row not in cards:
            report.warn(Location(one.row), Problem("picture_without_card", name=image.name))
        elif cards[one.row].setdefault("picture_data", image) != image:
            report.warn(Location(one.row), Problem("second_picture", name=image.name))


def _check_extra_columns(
    header: Row,
    body: list[Row],
    columns: dict[str, int],
    settings: Settings,
    report: Report,
    *,
    is_delimited: bool,
) -> None:
    """Check each column that is not read as part of a card, and list it as ignored."""
    line, headings = header
    width = max(len(cells) for _, cells in (header, *body))
    for index in range(min(width, MAX_COLUMNS)):
        heading = _text(headings, index)
        is_shifted = is_delimited and not heading and index > min(columns.values())
        if index not in columns.values() and not is_shifted:
            filled = [text for _, cells in body if (text := _text(cells, index))]
            with report.at(Location(line)):
                if doubt := check_extra(heading, filled, columns):
                    report.warn(Location(line), doubt)
                if is_jokers(heading):
                    settings.read_jokers([cell for cell in filled if not is_nothing(cell)])
                elif heading or filled:
                    report.ignored.append(heading or Message("at_column", number=index + 1))


def _check_headings(cells: Sequence[Cell], header: Sequence[Cell], margin: int) -> None:
    """Refuse a cell with no heading, unless it is left of `margin`, as pandas' index is."""
    for heading, cell in zip_longest(header[margin : len(cells)], cells[margin:]):
        if cell and not heading:
            raise Problem("no_heading", cell=cell)


def _check_shift(
    cells: Sequence[Cell], header: Sequence[Cell], columns: dict[str, int], width: int
) -> None:
    """Refuse a row in which a separator, in a text that is not quoted, has moved the cells."""
    keys = {index: key for key, index in columns.items()}
    for key, index in columns.items():
        start, rest = _text(cells, index), _text(cells, index + 1)
        is_prose = key.startswith(("text", "effect")) and start and _text(header, index + 1)
        if not (is_prose and re.search(r"[^\W\d]{2}", rest)):
            continue
        into = keys.get(index + 1, "text")
        is_padded = any(isinstance(cell, Spaced) for cell in (*header[1:], *cells[: index + 1]))
        is_spaced = isinstance(rest, Spaced) and not is_padded
        if into == "picture":
            is_out_of_place = not file_suffix(rest)
        else:  # Only a text column accepts any words. The others refuse them by themselves.
            goes_on = is_spaced and rest[0].islower() and not start.endswith(".")
            is_out_of_place = goes_on and into.startswith("text")
        # It takes two signs: one alone may be a stray space, a last separator or an odd picture.
        if is_spaced + is_out_of_place + (len(cells) > width) > 1:
            raise Problem("cut_text", rest=rest, start=start)


def _read_card(row: Row, columns: dict[str, int], report: Report) -> dict[str, object]:
    line, cells = row
    for key, index in columns.items():
        if isinstance(cell := _cell(cells, index), Problem):
            report.add(Location(line), Problem("unreadable_cell", key=Term(key), cause=cell.words))
    return {key: str(_text(cells, index)) for key, index in columns.items()}
