"""Noticing a game that may never end, by playing it.

`make_rules` proves that a race can end, but only with no plugin in play. With one, nothing short of
playing tells what a card or a roll does.
"""

from __future__ import annotations

from random import Random

from ..engine.core import apply, legal_moves
from ..engine.ruleset import Rules, has_only_built_ins
from ..engine.start import start
from ..model.errors import DeckFinding, PluginError
from ..model.moves import Parry

_TRIALS = 8


def longest_game(rules: Rules) -> int:
    """How many moves a game on a deck of this size may take: several times what any needs."""
    return 3_000 + 50 * rules.deck.last


def endless_warnings(rules: Rules, players: int, *, race_only: bool) -> tuple[DeckFinding, ...]:
    """A warning if one of a few trial games is still going on at the limit, and else none."""
    if not rules.house_rules and has_only_built_ins(rules.deck):
        return ()
    limit, luck, spent = longest_game(rules), Random(0), 0
    for _ in range(_TRIALS):
        try:
            length = _trial(rules, players, race_only, luck, limit)
        except PluginError:  # The real game will report it, with more to go on.
            return ()
        if length is None:
            from ..decks.report import Problem, finding

            return (finding(Problem("endless", moves=limit)),)
        if (spent := spent + length) > limit:
            break
    return ()


def _trial(rules: Rules, players: int, race_only: bool, luck: Random, limit: int) -> int | None:
    """The length of a random game. Nobody parries, since parries run out and a trap stays."""
    state = start(rules, players, 0, race_only=race_only)
    for length in range(limit):
        moves = legal_moves(rules, state)
        if not moves:
            return length
        if state.is_chance and state._prompt is not None:
            (move,) = luck.choices(moves, state._prompt.weights(rules, state))
        else:
            move = luck.choice([move for move in moves if not isinstance(move, Parry)] or moves)
        state = apply(rules, state, move)
    return None
