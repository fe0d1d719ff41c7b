"""The base class of results, and `Estimate`: a measured figure with its 95% interval."""

from __future__ import annotations

from math import inf, isinf, sqrt

import attrs
from attrs import frozen

from .._core.rules import Rules
from .._core.views import view
from .._registry.options import options_of
from .._to_data import SelfConverting, view_as_data

_Z = 1.959963984540054  # The 97.5% quantile of the normal distribution.
# Game lengths are skewed, so the mean of fewer games is too far from normal to have an interval.
_FEWEST_FOR_A_MEAN = 30


class Result(SelfConverting):
    """The base of what `simulate` and `analyse` give, and of its parts."""

    __slots__ = ()

    def _to_data(self) -> dict[str, object]:
        fields = attrs.asdict(self, recurse=False)  # type: ignore[arg-type]
        if (start := fields.get("start")) is not None:  # As a spectator sees it, with no hand.
            fields["start"] = view_as_data(view(fields["rules"], start, None), omit=("deck",))
        return {name: _converted(name, value) for name, value in fields.items()}


def _converted(name: str, value: object) -> object:
    """An attribute's value as JSON data. JSON has no infinity, so that becomes `None`."""
    if isinstance(value, Result):
        return value._to_data()
    if isinstance(value, Rules):
        listed = [{"name": rule.name, "options": options_of(rule)} for rule in value.house_rules]
        return {"deck": value.deck.name, "house_rules": listed}
    if isinstance(value, tuple) and name.endswith(("_by_bot", "_answers")):
        return {key: estimate._to_data() for key, estimate in value}
    if isinstance(value, tuple):
        return [_converted(name, item) for item in value]
    return None if isinstance(value, float) and isinf(value) else value


@frozen(kw_only=True)
class Estimate(Result):
    """A share of the games, or a mean for each game.

    `float(estimate)` and a format, as in `f"{estimate:.1%}"`, give its `value`.

    Attributes:
        total: The count over all the games.
        value: That count, divided by the number of games.
        low: The lower end of the 95% interval.
        high: Its upper end. A mean of fewer than 30 games has none, so it is infinite.
    """

    total: int
    value: float
    low: float
    high: float

    def __float__(self) -> float:
        return self.value

    def __format__(self, style: str) -> str:
        return format(self.value, style) if style else str(self)


def share(total: int, games: int) -> Estimate:
    """Wilson's interval, which stays accurate for a share near 0 or 1."""
    middle = (total + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(total * (games - total) / games + _Z**2 / 4) / (games + _Z**2)
    return _estimate(total, games, max(0.0, middle - margin), min(1.0, middle + margin))


def share_difference(total: int, disagreements: int, games: int) -> Estimate:
    """Bonett and Price's interval for paired games: it adds one disagreement each way."""
    pairs = games + 2
    middle = total / pairs
    margin = _Z * sqrt(((disagreements + 2) / pairs - middle**2) / pairs)
    return _estimate(total, games, max(-1.0, middle - margin), min(1.0, middle + margin))


def mean(total: int, squares: int, games: int, *, lowest: float) -> Estimate:
    """Student's interval, from the sum of the values and the sum of their squares."""
    if games < _FEWEST_FOR_A_MEAN:
        return _estimate(total, games, lowest, inf)
    t = _Z + (_Z**3 + _Z) / (4 * (games - 1))  # Within 0.2% of the true quantile, from 30 up.
    margin = t * sqrt((games * squares - total**2) / (games - 1)) / games
    return _estimate(total, games, max(lowest, total / games - margin), total / games + margin)


def scaled(estimate: Estimate, factor: float) -> Estimate:
    """The same figure in another unit, with its total rounded to a whole number."""
    value, low, high = (factor * one for one in (estimate.value, estimate.low, estimate.high))
    return Estimate(total=round(factor * estimate.total), value=value, low=low, high=high)


def _estimate(total: int, games: int, low: float, high: float) -> Estimate:
    value = total / games  # Rounding must not leave it outside its own interval.
    return Estimate(total=total, value=value, low=min(low, value), high=max(high, value))
