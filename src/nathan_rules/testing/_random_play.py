"""Who sits at the table of a test game, and how they play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._match.luck import Luck

ANY_PLAYERS: Final = (1, 2, 3, 4, 5, 6)
LONGEST_GAME: Final = 20_000


def tables(rules: Rules, players: int | Iterable[int]) -> list[tuple[int, bool]]:
    """Each `(players, race_only)` that these numbers of players allow, and the rules accept."""
    counts = list(players) if isinstance(players, Iterable) else [players]
    if not counts:
        raise SetupError(f"players must list at least one number, not be {quoted(players)}")
    for count in counts:
        check_number("players", count, 1, MAX_PLAYERS, SetupError)
    wanted = [(count, race) for count in counts for race in (False, True) if race or count > 1]
    refusals = {table: error for table in wanted if (error := _refusal(rules, *table))}
    if len(refusals) == len(set(wanted)):
        raise refusals[wanted[0]]
    return [table for table in wanted if table not in refusals]


def _refusal(rules: Rules, players: int, race_only: bool) -> SetupError | None:
    try:
        rules._run_checks(players, race_only)
    except SetupError as error:
        return error
    return None


def any_move(moves: Sequence[Move], luck: Luck, count: int) -> Move:
    """A kind of move, then one of that kind, so that fifty gifts do not drown a plugin's move."""
    kinds = list(dict.fromkeys(map(type, moves)))
    ticket, kind = divmod(luck.number("players", count), len(kinds))
    alike = [move for move in moves if type(move) is kinds[kind]]
    return alike[ticket % len(alike)]
