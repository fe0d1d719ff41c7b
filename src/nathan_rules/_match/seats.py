"""Who sits where. A match's `meta` keeps it: `names`, `characters`, `bots` and `person_ids`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._core.values.limits import check_number
from .._core.values.naming import quoted
from .._registry.bots import find_bot

if TYPE_CHECKING:
    from .match import Match

MAX_NAME = 100
MAX_PERSON = 250  # It may be made of a name, a character and a number.

_META_KEYS = {"name": "names", "character": "characters", "bot": "bots", "person": "person_ids"}


@frozen(kw_only=True)
class Seat:
    """Who has a seat.

    Attributes:
        name: `None` leaves it to the narrator, who calls the seat after an animal.
        character: A frontend's own word for the pawn.
        bot: The name of the bot that plays, or `None` for a person.
        person: A frontend's own identifier of whoever has the seat, whatever their name.
    """

    name: str | None = None
    character: str | None = None
    bot: str | None = None
    person: str | None = None


def seats_of(match: Match, *, longest: int | None = MAX_NAME) -> tuple[Seat, ...]:
    """Read the seats. Any program may have written `meta`, so what does not fit is left out."""
    meta, count = match.meta, match.state.player_count
    seats: list[dict[str, str]] = [{} for _ in range(count)]
    limits = {"name": longest, "character": longest, "bot": None, "person": MAX_PERSON}
    for part, key in _META_KEYS.items():
        listed = meta.get(key) if isinstance(meta, dict) else None
        for seat, text in zip(seats, listed if isinstance(listed, list) else (), strict=False):
            if isinstance(text, str) and ((limit := limits[part]) is None or len(text) <= limit):
                seat[part] = text
    return tuple(Seat(**seat) for seat in seats)


def as_meta(seats: Sequence[Seat], parts: Iterable[str]) -> dict[str, list[str | None]]:
    """The lists that `seats_of` reads, for these attributes of a seat."""
    return {_META_KEYS[part]: [getattr(seat, part) for seat in seats] for part in parts}


def with_seat(match: Match, seat: int, **changes: str | None) -> Match:
    """The match with some attributes of one seat changed, and all else in its `meta` kept."""
    meta, count = {} if match.meta is None else match.meta, match.state.player_count
    check_number("the seat", seat, 0, count - 1, SetupError)
    for part, text in changes.items():
        listed = (meta.get(_META_KEYS[part]) or []) if isinstance(meta, dict) else None
        if not isinstance(listed, list):
            raise SetupError(
                f"this match's meta is another program's: it cannot keep a seat's {part}"
            )
        listed += [None] * (count - len(listed))
        listed[seat] = text
        meta[_META_KEYS[part]] = listed
    check_bots(match.rules, [changes.get("bot")])
    return match.with_meta(meta)


def check_names(names: Sequence[str], *, longest: int) -> None:
    """Refuse an empty, long or doubled name, for a host that shows nothing else of a player."""
    for name in names:
        if not 0 < len(name) <= longest:
            raise SetupError(f"a name has 1 to {longest} characters, not {quoted(name)}")
        if names.count(name) > 1:
            raise SetupError(f"two players are called {quoted(name)}: give each their own name")


def check_bots(rules: Rules, bots: Iterable[str | None]) -> None:
    """Refuse an unknown bot now. At its first turn, it would block someone else's move."""
    for bot in dict.fromkeys(bots):
        if bot is not None:
            find_bot(rules, bot)
