"""Numbers in words, from zero to a thousand, in French and English."""

import re
from collections.abc import Iterator

_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_FRENCH = """zero un deux trois quatre cinq six sept huit neuf dix onze douze treize
    quatorze quinze seize dix-sept dix-huit dix-neuf"""
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FRENCH_TENS = "vingt trente quarante cinquante soixante septante quatre-vingt nonante"
_VARIANTS = {"une": "un", "vingts": "vingt", "cents": "cent", "et": "", "and": ""}


def _spellings(small: str, tens: str, hundred: str) -> Iterator[tuple[str, int]]:
    units = small.split()
    words = [(word, number) for number, word in enumerate(units)][1:]
    for ten, word in enumerate(tens.split(), 2):
        words.append((word, 10 * ten))
        reach = 20 if word in ("soixante", "quatre-vingt") else 10
        words += [(f"{word}-{units[unit]}", 10 * ten + unit) for unit in range(1, reach)]
    yield from words
    hundreds = [(hundred, 100), *((f"{units[n]}-{hundred}", 100 * n) for n in range(1, 10))]
    for head, base in hundreds:
        yield head, base
        yield from ((f"{head}-{word}", base + number) for word, number in words)


_NUMBERS = {
    **dict(_spellings(_ENGLISH, _ENGLISH_TENS, "hundred")),
    **dict(_spellings(_FRENCH, _FRENCH_TENS, "cent")),
    **{"zero": 0, "mille": 1000, "one-thousand": 1000},
}
_WORD = "|".join(
    sorted({word for name in (*_NUMBERS, "une-vingts-cents") for word in name.split("-")})
)
_NUMERAL = re.compile(rf"\b(?:{_WORD})\b(?:[ -](?:(?:et|and)[ -])?(?:{_WORD})\b){{0,5}}")


def read_numeral(folded: str) -> int | None:
    if not _NUMERAL.fullmatch(folded):
        return None
    words = (_VARIANTS.get(word, word) for word in re.split("[ -]", folded))
    return _NUMBERS.get("-".join(filter(None, words)))


def with_digits(folded: str) -> str:
    """The same sentence with its numbers in figures."""

    def figures(words: re.Match[str]) -> str:
        number = read_numeral(words[0])
        return words[0] if number is None else str(number)

    return _NUMERAL.sub(figures, folded)
