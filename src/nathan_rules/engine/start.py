"""Starting a game: from the box, at the race, or from any position between two turns."""

from __future__ import annotations

from ..model.errors import SetupError
from ..model.events import EventLog
from ..model.limits import MAX_PLAYERS, check_number
from ..model.state import Player, State, freeze
from .agenda import run
from .position import Position, broken_invariants, draft_at
from .rules.joining import clockwise, join, pay
from .rules.race import end_game
from .rules.turn import FirstTurn
from .ruleset import Rules, check_is_rules


def new_game(rules: Rules, players: int, *, first: int = 0) -> State:
    """The first state of a whole game for 2 to 6 players, in which seat `first` starts."""
    _check_table(rules, players, first, fewest=2)
    pile = tuple(range(1, rules.deck.last + 1))
    seats = (Player(),) * players
    game = draft_at(Position(turn=first, players=seats, pile=pile, pile_jokers=rules.deck.jokers))
    return run(rules, game, EventLog(rules._heard), (FirstTurn(),))


def new_race(rules: Rules, players: int, *, first: int = 0) -> State:
    """The first state of the race alone, for 1 to 6 players. It has no story winner."""
    _check_table(rules, players, first, fewest=1)
    deck, seats = rules.deck, (Player(),) * players
    game = draft_at(Position(turn=first, players=seats, laid=deck.last, reserve=deck.jokers))
    log = EventLog(rules._heard)
    for seat in clockwise(game):
        join(rules, game, log, seat)
    pay(game, log)
    return run(rules, game, log, (FirstTurn(),))


def resume(rules: Rules, position: Position) -> State:
    """The state in which a position's turn first waits for a move."""
    if problems := list(broken_invariants(rules, position)):
        raise SetupError(f"the position is impossible: {'; '.join(problems[:10])}")
    game, log = draft_at(position), EventLog(rules._heard)
    if position.is_over:
        end_game(game, log, position.winner)
        return freeze(game)
    return run(rules, game, log, (FirstTurn(),))


def _check_table(rules: Rules, players: int, first: int, fewest: int) -> None:
    check_is_rules(rules)
    check_number("players", players, fewest, MAX_PLAYERS, SetupError)
    check_number("the first seat", first, 0, players - 1, SetupError)
