"""Decoding a text file, in whichever encoding chardet finds."""

from attrs import frozen

from ..._findings import Problem
from ..values import unix_lines

# The codecs that chardet may choose from, and the names under which people know them.
# Given more, such as cp1251, it misreads short French texts.
_ENCODINGS = {
    "ascii": "ASCII",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    **dict.fromkeys(("utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    **dict.fromkeys(("utf-32", "utf-32-le", "utf-32-be"), "UTF-32"),
}
_CTRL_Z = "\x1a"  # DOS programs end a file with it.
_ASCII = frozenset(map(chr, range(128)))
_SAMPLE_LENGTH = 70

# A lone `é` or `£` in an English text fits several about as well. Windows-1252, by far the most
# common, wins if it is this near in confidence.
_TIE = 0.002


@frozen
class Encoding:
    """How a text file was decoded, so that its author can see whether the accents are right.

    Attributes:
        name: The encoding's usual name, such as `Windows-1252`.
        sample: A line with accents, cut if it is long. Empty if the file has none.
    """

    name: str
    sample: str


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text, with no byte order mark and with `\\n` for each line end, and its encoding."""
    import chardet  # Slow to start, and a game with the bundled deck does not need it.

    guesses = chardet.detect_all(
        data.removesuffix(_CTRL_Z.encode()),  # That would make a short file look binary.
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    best = max(guesses, key=lambda one: one["confidence"] + _TIE * (one["encoding"] == "cp1252"))
    if (codec := best["encoding"]) is None:
        raise Problem("binary_file")
    try:
        text = unix_lines(data.decode(codec).lstrip("\ufeff").removesuffix(_CTRL_Z))
    except UnicodeDecodeError as error:
        before = unix_lines(data[: error.start].decode(codec, errors="replace"))
        raise Problem("unknown_encoding", line=before.count("\n") + 1) from error
    if "\0" in text:
        raise Problem("not_text", line=text.count("\n", 0, text.index("\0")) + 1)
    return text, Encoding(_ENCODINGS[codec], _accented_line(text))


def _accented_line(text: str) -> str:
    """The line with the most different characters outside ASCII, cut around the first of them."""
    lines = (line for line in text.split("\n") if not line.isascii())
    line = max(lines, key=lambda line: len(set(line) - _ASCII), default="")
    first = next((index for index, sign in enumerate(line) if sign not in _ASCII), 0)
    start = max(0, first - _SAMPLE_LENGTH // 2)
    return line[start : start + _SAMPLE_LENGTH].strip()
