"""Numbers in words, from zero to a thousand, in French and English."""

import re
from collections.abc import Iterator
from functools import cache

_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_FRENCH = """zero un deux trois quatre cinq six sept huit neuf dix onze douze treize
    quatorze quinze seize dix-sept dix-huit dix-neuf"""
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FRENCH_TENS = "vingt trente quarante cinquante soixante septante quatre-vingt nonante"
_VARIANTS = {"une": "un", "vingts": "vingt", "cents": "cent", "et": "", "and": ""}


def _spellings(small: str, tens: str, hundred: str) -> Iterator[tuple[str, int]]:
    """The numbers from 1 to 999 in one language, with their words joined by hyphens."""
    units = small.split()
    words = [(word, number) for number, word in enumerate(units)][1:]
    for ten, word in enumerate(tens.split(), 2):
        words.append((word, 10 * ten))
        span = 20 if word in ("soixante", "quatre-vingt") else 10
        words += [(f"{word}-{units[unit]}", 10 * ten + unit) for unit in range(1, span)]
    yield from words
    hundreds = [(hundred, 100), *((f"{units[n]}-{hundred}", 100 * n) for n in range(1, 10))]
    for head, base in hundreds:
        yield head, base
        yield from ((f"{head}-{word}", base + number) for word, number in words)


@cache  # Built on first use, like the pattern: they are slow to make, and most decks need neither.
def _numbers() -> dict[str, int]:
    return {
        **dict(_spellings(_ENGLISH, _ENGLISH_TENS, "hundred")),
        **dict(_spellings(_FRENCH, _FRENCH_TENS, "cent")),
        **{"zero": 0, "mille": 1000, "one-thousand": 1000},
    }


@cache
def _numeral_pattern() -> re.Pattern[str]:
    words = {word for name in _numbers() for word in name.split("-")} | {"une", "vingts", "cents"}
    word = "|".join(sorted(words))
    return re.compile(rf"\b(?:{word})\b(?:[ -](?:(?:et|and)[ -])?(?:{word})\b){{0,5}}")


def read_numeral(folded: str) -> int | None:
    """The number that a text spells out, if any. The text has been through `fold`."""
    if not _numeral_pattern().fullmatch(folded):
        return None
    words = (_VARIANTS.get(word, word) for word in re.split("[ -]", folded))
    return _numbers().get("-".join(filter(None, words)))


def with_digits(folded: str) -> str:
    """The same sentence with its numbers in digits."""

    def digits(words: re.Match[str]) -> str:
        number = read_numeral(words[0])
        return words[0] if number is None else str(number)

    return _numeral_pattern().sub(digits, folded)
