"""CSV and TSV: finding the separator, and keeping text from being taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ..._core.values.naming import base_language
from ..._findings import Problem
from ..sheets import HEADER_ROWS, Cell, Row, Spaced, best_header

_SEPARATORS = ",;\t|"
# Where a spreadsheet could find a formula: at the start of a text, or after any separator in it,
# since a program that expects another separator ignores our quotation marks.
_CELL_START = r"(?:^|(?<=[,;\t\n]))"
_FORMULA = r"""(?=['"]*+[=+\-@]|['" ]*+=)"""
_ERROR = re.compile(r"#(?:(?:NAME|NOM) ?\?|(?:REF|VALUE|VALEUR|DIV/0|NUM|NOMBRE|ERROR) ?!|N/A)")


def delimited_rows(text: str) -> Iterator[Row]:
    """The rows that are not empty, split at the separator that gives the best header."""
    separators = _SEPARATORS
    if hint := re.match(r'"?sep=(.)"?[,;\t ]*\n', text, re.IGNORECASE):
        text = text[hint.end() :]  # Excel does not count this line as a row.
        separators = hint[1] if hint[1] in separators else separators + hint[1].strip('" ')
    separator = max(separators, key=lambda separator: _count_headings(text, separator))
    return _rows(_tidy_quotes(text, separator), separator, strict=True)


def delimited_bytes(rows: Iterable[Sequence[str | int]], suffix: str, language: str) -> bytes:
    """A file that Excel opens with the right accents, and with no text run as a formula."""
    out = io.StringIO()
    separator = "\t" if suffix != ".csv" else ";" if base_language(language) == "fr" else ","
    csv.writer(out, delimiter=separator).writerows(
        [re.sub(_CELL_START + _FORMULA, "'", str(cell)) for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-16" if suffix == ".txt" else "utf-8-sig")


def _count_headings(text: str, separator: str) -> int:
    """How many known headings the text has when it is split at this separator."""
    top: list[Row] = []
    with suppress(Problem):  # It is reported later, if this is the separator.
        top.extend(islice(_rows(text, separator, strict=False), HEADER_ROWS))
    return len(best_header(top)[0])


def _tidy_quotes(text: str, separator: str) -> str:
    """Mend two things that `csv` refuses, though they have only one reading.

    They are spaces around a quoted cell, and a cell that merely starts with a quotation, such as
    `"Hello," she said`, which Google Sheets writes in a TSV file.
    """
    end = re.escape(separator) + r"\n"
    space = rf"[^\S{end}]*"
    cell = re.compile(
        rf'{space}(?:(?P<whole>"[^"]*(?:""[^"]*)*"){space}(?![^{end}])'
        rf'|(?P<speech>"[^"{end}]*"[^{end}]*)|[^{end}]*)'
    )

    def mend(found: re.Match[str]) -> str:
        if found["speech"] and found["speech"].count('"') % 2 == 0:
            return '"' + found["speech"].replace('"', '""') + '"'
        if found["whole"]:
            return '"' + found["whole"][1:].lstrip()
        return found[0].lstrip() if found[0].lstrip().startswith('"') else found[0]

    return cell.sub(mend, text) if '"' in text else text


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=not strict, strict=strict
    )
    line = 0
    try:
        for line, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield line, [_read_cell(cell, separator) for cell in cells]
    except csv.Error as error:
        raise Problem("open_quotation", row=line + 1, cause=str(error)) from error


def _read_cell(written: str, separator: str) -> Cell:
    cell = written.strip()
    if _ERROR.fullmatch(cell):
        return Problem("error_in_text", error=cell)
    if "'" in cell:
        cell = re.sub(f"{_CELL_START}'{_FORMULA}", "", cell)
    return Spaced(cell) if written.startswith(" ") and separator in ",;" else cell
