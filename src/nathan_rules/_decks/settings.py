"""What a sheet says of the whole deck: its number of jokers, and how it is meant to be played."""

import re
from collections.abc import Sequence

from .._findings import Location, Problem
from .._parsing.folding import fold
from .building import BOX_JOKERS
from .keys import DECK_KEYS, read_key
from .numerals import with_digits
from .report import Report
from .values import as_house_rule, as_yes_or_no, read_number

_SETS_JOKERS = re.compile(
    r"(?:(?:nombre|nb\.?) de |number of )?jokers?[ :;=]+\d+(?:[.,]0)?|\d+ jokers?"
)
_NAMES_JOKERS = re.compile(r"(?:\bjokers|^joker)\W+(\d+)|\b(\d+) jokers")
_GIFTS = re.compile(r"(?:gifts|cadeaux|corners|angles)\W+\d")


class Settings:
    """The settings of one sheet so far. `values` has them under the keys of a deck."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self.values: dict[str, object] = {}

    def read_row(self, line: int, cells: Sequence[str]) -> bool:
        """Read the setting in a row above the header. Returns whether it was `jokers`."""
        if _SETS_JOKERS.fullmatch(words := _words(cells)):
            if jokers := _NAMES_JOKERS.search(words):
                self.read_jokers([jokers[1] or jokers[2]])
                return True
            self._report.warn(
                Location(line), Problem("unclear_jokers")
            )  # "Un joker" may be a title.
        key = read_key(cells[0], DECK_KEYS) if cells else None
        try:
            if key == "suggested_rules":
                self.values[key] = [as_house_rule(cell) for cell in cells[1:]]
            elif key == "suggested_race_only":
                self.values[key] = as_yes_or_no("suggested race only", " ".join(cells[1:]))
        except Problem as problem:  # Only a warning, since such a row may be a mere remark.
            self._report.warn(Location(line), problem)
        return False

    def read_jokers(self, cells: Sequence[str]) -> None:
        """Read the number of jokers from cells, which must all agree."""
        for number in map(read_number, cells):
            if number is None or self.values.setdefault("jokers", number) != number:
                raise Problem("unclear_jokers")

    def check_ignored(self, cells: Sequence[str]) -> None:
        """Refuse a row above the header that seems to hold a setting in some other form."""
        words = _words(cells)
        jokers = _NAMES_JOKERS.search(words)
        if jokers and int(jokers[1] or jokers[2]) != self.values.get("jokers", BOX_JOKERS):
            raise Problem("unclear_jokers")
        if _GIFTS.match(words):
            raise Problem("gifts_listed")


def _words(cells: Sequence[str]) -> str:
    return with_digits(fold(" ; ".join(cells)[:1000]))
