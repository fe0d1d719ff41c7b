"""Single values as people type them: text, whole numbers and ticks."""

import re
from collections.abc import Iterable

from .._core.values.naming import NAME
from .._findings import Problem
from .._findings.wording import Term
from .._parsing.folding import fold, normalized
from .numerals import read_numeral

# What may stand before a card's number, once folded.
NUMBER_SIGN = r"(?:n ?°|n[or]?\.?|num\.?|numero|number|#|№)"

_NUMBER_PREFIX = re.compile(rf"(?:(?:card|carte|case) ?)?(?:{NUMBER_SIGN} ?)?(?=\d)")
# "1,000" is one in France and a thousand in England, so it is not read at all.
_DIGITS = re.compile(r"(?!1[.,]000$)([+-]?\d{1,15})(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?e\+?0?\d")
# What a cell may hold for "yes", and for "no", once folded.
TICKS = {"x", "yes", "y", "oui", "o", "true", "vrai", "1", *"×✓✔✅☑☒🎁"}
BLANKS = {"", "no", "n", "non", "false", "faux", "0", *"-–—☐"}
_LONGEST_RULE = 500


def as_text(what: str, value: object) -> str:
    """Text as a deck stores it: stripped, in NFC and with Unix line ends. `what` is for errors."""
    return normalized("NFC", as_typed(what, value))


def as_typed(what: str, value: object) -> str:
    """`as_text` without NFC, for notation, where an accent must not join the `n` of `\\n`."""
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
    """Refuse a column that mixes crosses with check marks or noughts: a cross may then mean no."""
    marks = {fold(value) for value in values if isinstance(value, str)}
    if (crosses := marks & set("x×☒")) and (others := marks & set("✓✔✅☑🎁o")):
        raise Problem("mixed_ticks", cross=min(crosses), other=min(others))


def as_yes_or_no(what: str, value: object) -> bool:
    try:
        return as_tick(value)
    except Problem:
        raise Problem("not_yes_or_no", what=Term(what), value=value) from None


def as_house_rule(value: object) -> str:
    """A house rule as `--rule` takes it. It need not be installed."""
    if isinstance(value, str) and len(value) <= _LONGEST_RULE and value.isprintable():
        name, _, options = (part.strip() for part in value.partition(":"))
        if NAME.fullmatch(name):
            return f"{name}:{options}" if options else name
    raise Problem("not_a_house_rule", value=value)
