"""A number for each card, as a colour."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from numbers import Integral
from typing import Any, SupportsFloat, TypeAlias

from .._core.values.errors import SetupError
from .._core.values.naming import quoted
from ._markup import Markup, at, label, tag

HeatValues: TypeAlias = Mapping[int, SupportsFloat] | Sequence[SupportsFloat]

# Each colour is darker than the last, so the scale also works in greyscale.
_COLD, _WARM, _HOT = (255, 252, 232), (255, 196, 84), (226, 64, 48)
_SWATCHES = 20
_LARGEST = 1e300


class Heat:
    def __init__(
        self,
        values: HeatValues,
        last: int,
        others: Iterable[float] = (),
        decimal_mark: str = ".",
    ) -> None:
        """The scale also spans `others`, so that several maps can share it."""
        self._decimal_mark = decimal_mark
        numbers = {card: _number(card, value) for card, value in _by_card(values, last).items()}
        self.values = {card: number for card, number in numbers.items() if number != inf}
        spanned = [*self.values.values(), *others]
        self.low, self.high = min(spanned, default=0.0), max(spanned, default=0.0)

    def colour(self, card: int) -> str:
        if card not in self.values:
            return "#e9ecef"
        return _shade((self.values[card] - self.low) / (self.high - self.low or 1))

    def figure(self, card: int) -> str | None:
        return self._formatted(self.values[card], 4) if card in self.values else None

    def scale(self, x: float, y: float) -> Markup:
        swatches = (
            tag("rect", x=10 * n - 100, y=-10, width=11, height=20, fill=_shade(n / _SWATCHES))
            for n in range(_SWATCHES)
        )
        low = label(self._formatted(self.low, 3), -110, 0, 18, text_anchor="end")
        return at(
            x,
            y,
            *swatches,
            low,
            label(self._formatted(self.high, 3), 110, 0, 18, text_anchor="start"),
        )

    def _formatted(self, value: float, digits: int) -> str:
        return f"{value:.{digits}g}".replace(".", self._decimal_mark)


def _by_card(values: Any, last: int) -> dict[int, object]:
    if hasattr(values, "keys"):
        for card in (by_card := dict(values)):
            if not (isinstance(card, Integral) and 0 <= int(card) <= last):
                raise SetupError(f"heat is for cards 0 to {last}, not {quoted(card)}")
        return {int(card): value for card, value in by_card.items()}
    with suppress(TypeError):
        if len(values) == last + 1:
            return {card: values[card] for card in range(last + 1)}
    raise SetupError(
        f"heat must map cards to numbers, or list a number for each card from 0 to {last},"
        f" not be {quoted(values)}"
    )


def _number(card: int, value: object) -> float:
    with suppress(OverflowError, TypeError, ValueError):
        if isinstance(value, SupportsFloat) and (abs(n := float(value)) < _LARGEST or n == inf):
            return n
    raise SetupError(f"the heat of card {card} must be a number, not {quoted(value)}")


def _shade(share: float) -> str:
    start, end, along = (_COLD, _WARM, 2 * share) if share < 0.5 else (_WARM, _HOT, 2 * share - 1)
    return "#" + "".join(
        f"{round(a + (b - a) * along):02x}" for a, b in zip(start, end, strict=True)
    )
