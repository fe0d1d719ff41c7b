"""Single values as people type them: text, whole numbers and ticks."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from .._core.values.naming import NAME
from .report import Problem
from .words import Term

# What may stand before a card's number, once folded.
NUMBER_SIGN = r"(?:n ?°|n[or]?\.?|num\.?|numero|number|#|№)"

_NUMBER_PREFIX = re.compile(rf"(?:(?:card|carte|case) ?)?(?:{NUMBER_SIGN} ?)?(?=\d)")
# "1,000" is one in France and a thousand in England, so it is not read at all.
_DIGITS = re.compile(r"(?!1[.,]000$)([+-]?\d{1,15})(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?e\+?0?\d")
TICKS = {"x", "yes", "y", "oui", "o", "true", "vrai", "1", *"×✓✔✅☑☒🎁"}
BLANKS = {"", "no", "n", "non", "false", "faux", "0", *"-–—☐"}
_LONGEST_RULE = 500
# Accents are among these. Python sorts a run of accents in quadratic time.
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
    """Text without what does not change its meaning: case, accents and stray spaces."""
    if not text.isascii():
        letters = normalized("NFD", text)
        text = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(text.translate(_LOOKALIKES).casefold().split())


def as_text(what: str, value: object) -> str:
    """Text in the one form that a deck keeps, whichever system typed it."""
    return normalized("NFC", as_typed(what, value))


def as_typed(what: str, value: object) -> str:
    """Text with its accents left apart, for notation: one must not join the `n` of `\\n`."""
    if value is None:
        return ""
    if not isinstance(value, str):
        raise Problem("not_a_text", what=Term(what), value=value)
    if re.search("[\ud800-\udfff]", value):
        raise Problem("broken_character", what=Term(what), value=value)
    return unix_lines(value).strip()


def unix_lines(text: str) -> str:
    return re.sub(r"\r\r\n|\r\n?", "\n", text)


def read_number(value: object) -> int | None:
    """The whole number that `5`, `5.0`, `"5,0"`, `"n° 5"` or `"cinq"` stands for, if any."""
    if isinstance(value, int) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if not isinstance(value, str):
        return None
    text = fold(value)
    if prefix := _NUMBER_PREFIX.match(text):
        text = text[prefix.end() :]
    if digits := _DIGITS.fullmatch(text.replace("1 000", "1000")):
        return int(digits[1])
    if _SCIENTIFIC.fullmatch(text):
        return read_number(float(text.replace(",", ".")))
    from .numerals import read_numeral

    return read_numeral(text)


def as_number(what: str, value: object, lowest: int, highest: int) -> int:
    number = read_number(value)
    if number is None or not lowest <= number <= highest:
        raise Problem("not_a_number", what=Term(what), lowest=lowest, highest=highest, value=value)
    return number


def as_tick(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and (word := fold(value)) in TICKS | BLANKS:
        return word in TICKS
    if (number := read_number(value)) in (0, 1):
        return number == 1
    raise Problem("not_a_tick", value=value)


def check_ticks(values: Iterable[object]) -> None:
    """Beside a check mark or a nought, a cross may well mean no."""
    marks = {fold(value) for value in values if isinstance(value, str)}
    if (crosses := marks & set("x×☒")) and (others := marks & set("✓✔✅☑🎁o")):
        raise Problem("mixed_ticks", cross=min(crosses), other=min(others))


def as_yes_or_no(what: str, value: object) -> bool:
    try:
        return as_tick(value)
    except Problem:
        raise Problem("not_yes_or_no", what=Term(what), value=value) from None


def as_house_rule(value: object) -> str:
    """A house rule as `--rule` takes it. Whether it is installed is for a game to find out."""
    if isinstance(value, str) and len(value) <= _LONGEST_RULE and value.isprintable():
        name, _, options = (part.strip() for part in value.partition(":"))
        if NAME.fullmatch(name):
            return f"{name}:{options}" if options else name
    raise Problem("not_a_house_rule", value=value)
