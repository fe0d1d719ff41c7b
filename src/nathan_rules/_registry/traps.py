"""Finding the cards of a deck that can keep a game from ever ending."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from .._core.play import apply, legal_moves
from .._core.rules import Rules
from .._core.start import new_race
from .._core.values.errors import DeckError
from .._core.values.state import State, draft_of, freeze
from .._findings import Problem, deck_error, finding, listed_cards


@lru_cache(maxsize=8)  # A host makes the same rules often. An error is not cached.
def refuse_traps(rules: Rules) -> None:
    """Raise `DeckError` if a pawn on some card can never reach the last one.

    Every card is tried, since a parry or an unfinished board can leave a pawn on any.
    """
    deck, start = rules.deck, new_race(rules, 1)
    comes_from = defaultdict(list)
    for card in range(deck.last):
        for destination in _destinations(rules, start, card):
            comes_from[destination].append(card)
    stuck, reached = set(range(deck.last)), [deck.last]
    while reached:
        freed = stuck.intersection(comes_from[reached.pop()])
        stuck -= freed
        reached += freed
    if stuck:
        faces = range(1, rules.settings.faces + 1)
        # Without its instruction, any of these would be a way out.
        culprits = sorted({card + face for card in stuck for face in faces} - stuck)
        raise _trap_error(deck.name, sorted(stuck), culprits)


def _destinations(rules: Rules, start: State, card: int) -> set[int]:
    """Where one throw can leave a lone pawn that has no parry, as the engine plays it."""
    game = draft_of(start)
    game._positions, game._parries, game._debts = (card,), (0,), ()
    return {state.position for state in _throws(rules, freeze(game))}


def _throws(rules: Rules, state: State) -> list[State]:
    state = apply(rules, state, legal_moves(rules, state)[0])
    return [apply(rules, state, face) for face in legal_moves(rules, state)]


def _trap_error(name: str, stuck: list[int], culprits: list[int]) -> DeckError:
    trap = Problem("trap", name=name, stuck=listed_cards(stuck), culprits=listed_cards(culprits))
    return deck_error([finding(trap)])
