"""Unicode text in a form that can be compared, however it was typed."""

import re
import unicodedata
from itertools import groupby
from typing import Literal

# A long run of non-ASCII signs, which may be accents: Python sorts those in quadratic time.
_LONG_RUN = re.compile(r"[^\w\s\x00-\x7f]{32,}")
_LOOKALIKES = str.maketrans("’‘´`ʼº‐‑−", "'''''°---")
_LOOKALIKES |= {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # Full-width forms.


def normalized(form: Literal["NFC", "NFD"], text: str) -> str:
    """The same as `unicodedata.normalize`, but quick however many accents a letter has."""

    def with_sorted_accents(run: re.Match[str]) -> str:
        apart = run[0].translate({ord(c): unicodedata.normalize("NFD", c) for c in set(run[0])})
        groups = groupby(apart, key=lambda sign: unicodedata.combining(sign) > 0)
        return "".join("".join(sorted(group, key=unicodedata.combining)) for _, group in groups)

    if text.isascii():
        return text
    return unicodedata.normalize(form, _LONG_RUN.sub(with_sorted_accents, text))


def fold(text: str) -> str:
    """Text for comparing: in lower case, with no accents and no stray spaces."""
    if not text.isascii():
        letters = normalized("NFD", text)
        text = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(text.translate(_LOOKALIKES).casefold().split())
