"""Results as plain JSON data, for `to_data` and `--json`."""

from __future__ import annotations

from math import isinf

import attrs

from .._core.rules import Rules
from .._registry.options import options_of
from .._to_data import SelfConverting


class Result(SelfConverting):
    """The base of what `simulate` and `analyse` give, and of its parts."""

    __slots__ = ()

    def _to_data(self) -> dict[str, object]:
        fields = attrs.asdict(self, recurse=False)  # type: ignore[arg-type]
        return {name: _converted(name, value) for name, value in fields.items()}


def _converted(name: str, value: object) -> object:
    """Keys are the attributes' names. JSON has no infinity, so that becomes `None`."""
    if isinstance(value, Result):
        return value._to_data()
    if isinstance(value, Rules):
        listed = [{"name": rule.name, "options": options_of(rule)} for rule in value.house_rules]
        return {"deck": value.deck.name, "house_rules": listed}
    if isinstance(value, tuple) and name.endswith("_by_bot"):
        return {bot: wins._to_data() for bot, wins in value}
    if isinstance(value, tuple):
        return [_converted(name, item) for item in value]
    return None if isinstance(value, float) and isinf(value) else value
