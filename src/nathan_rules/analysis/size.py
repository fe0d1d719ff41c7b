"""Proving that a race has too many states to walk, in a fraction of the time that walking takes.

Under the rulebook, no pawn affects another. So if one pawn can be in 100 places after five turns,
three can be in a million. A plugin may tie pawns together: then only the walk can tell.
"""

from __future__ import annotations

from functools import cache
from math import prod

from attrs import evolve

from ..engine.position import position_of
from ..engine.ruleset import Rules, has_only_built_ins
from ..engine.start import new_race, resume
from ..model.errors import SetupError
from ..model.state import Player, State
from .branches import options, outcomes


def too_many_states(max_states: int) -> SetupError:
    return SetupError(
        f"this race has more than {max_states:,} states, too many for exact odds:"
        " use simulate, or fewer players, or raise the limit on states"
    )


def surely_exceeds(rules: Rules, players: int, max_states: int) -> bool:
    """Whether a part of the race's states, which is quick to count, is already too many."""
    start = new_race(rules, players)
    if players == 1 or rules.house_rules or not has_only_built_ins(rules.deck):
        return False
    after_turn = cache(lambda seat, player: _after_turn(rules, start, seat, player))
    places = [{player} for player in start.players]
    for _ in range(rules.deck.last):
        states = 0  # Those of one round in which a seat is about to roll.
        for seat in range(players):
            states += prod(map(len, places))
            if states > max_states:
                return True
            places[seat] = set().union(*(after_turn(seat, player) for player in places[seat]))
    return False


def _after_turn(rules: Rules, start: State, seat: int, player: Player) -> set[Player]:
    """What one turn can make of a player, if it leaves no turn to miss or to play again."""
    table = list(start.players)
    spent, table[seat] = table[seat].parries - player.parries, player
    position = evolve(position_of(start), turn=seat, players=tuple(table), spent=spent)
    found, waiting = set(), [resume(rules, position)]
    while waiting:
        state = waiting.pop()
        for move, _ in options(rules, state, every_move=False):
            for _, after, _ in outcomes(rules, state, move):
                if after.prompt == "parry":
                    waiting.append(after)
                elif not after.is_over and after.turn != seat and not after.player(seat).skips:
                    found.add(after.player(seat))
    return found
