"""The narrators of a table's match."""

from __future__ import annotations

from functools import lru_cache, partial

from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._match.match import Match
from .._match.seats import seats_of
from ..render import Narrator
from ._errors import RequestError


def narrator_for(match: Match, language: str) -> Narrator:
    """A narrator that uses the names of this match's players."""
    try:
        return cached_narrator(match.rules, tuple(seat.name for seat in seats_of(match)), language)
    except SetupError as error:  # The names have been checked, so it is the language.
        raise RequestError("invalid_params", str(error)) from error


def cached_narrator(rules: Rules, names: tuple[str | None, ...], language: str) -> Narrator:
    """A cached narrator: making a scene's two anew would add a quarter to the time of a move.

    The cache is on the rules, so that it is freed with them, and is bounded, since a caller can
    make up languages without end.
    """
    if (cached := rules._cache.get(cached_narrator)) is None:
        cached = rules._cache[cached_narrator] = lru_cache(maxsize=16)(partial(Narrator, rules))
    narrator: Narrator = cached(names, language=language)
    return narrator
