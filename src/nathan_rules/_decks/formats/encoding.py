"""From a text file's bytes to its text, however it was saved."""

import codecs
import re

from ..report import WHOLE, Problem, Report
from ..values import unix_lines

# UTF-32 comes first, since its mark starts like that of UTF-16.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8",
}
# Almost any bytes pass for Windows-1252. These would be nonsense in it.
_NOT_WINDOWS = re.compile(
    rb"\xc3[\x80-\xbf]|\xe2\x80"  # UTF-8 with a damaged byte.
    rb"|[a-z][\x82\x8e]|[\x82\x8e\xbd][a-z]| \x88 |[a-z][\x89\x94\x99][a-z]"  # Mac, DOS, Latin-9.
    # A Mac's quotation marks, dashes and dots, which would be capitals out of place.
    rb"|[a-z][\xc8\xca\xcf-\xd5]|[a-z]\xc9(?![A-Za-z])|[A-Z]\xd5[a-z]|[.!?]\xd3|\xc7[ \xca]"
    rb"| [\xd0\xd1] "
)
# These are only unlikely in it: what the accents of DOS and of a Mac become among letters.
_UNLIKELY = re.compile(
    r"[^\W\d][ƒ‡ˆ˜]|[ƒ‡ˆ˜][^\W\d]|[a-z][ŠŒŸ]|[a-z][„†‹“ž][a-z]|\b[Oo]— |\b(?:[Ll]|[Vv]oil)… "
)


def decode(data: bytes, report: Report) -> str:
    """The text, with no byte order mark and with `\\n` for each line end."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Problem("workbook_as_text")
    encoding = _encoding(data)
    try:
        text = unix_lines(data.decode(encoding).lstrip("\ufeff").removesuffix("\x1a"))
    except UnicodeDecodeError as error:
        before = unix_lines(data[: error.start].decode(encoding, errors="replace"))
        raise Problem("unknown_encoding", line=before.count("\n") + 1) from error
    if "\0" in text:
        raise Problem("not_text", line=text.count("\n", 0, text.index("\0")) + 1)
    if encoding == "cp1252" and (odd := _UNLIKELY.search(text)):
        line = text.count("\n", 0, odd.start())
        report.warn(WHOLE, Problem("doubtful_encoding", line=line + 1, text=text.split("\n")[line]))
    return text


def _encoding(data: bytes) -> str:
    for marks, encoding in _MARKS.items():
        if data.startswith(marks):
            return encoding
    if data[:100].count(0) > len(data[:100]) // 4:
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "utf-8" if _NOT_WINDOWS.search(data) else "cp1252"
    return "utf-8"
