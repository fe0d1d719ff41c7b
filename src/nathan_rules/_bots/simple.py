"""Two simple players. Each gets only its seat's view, and a seed that is new for each decision."""

from __future__ import annotations

from .._core.plugins.display import advice_for
from .._core.rules import Rules
from .._core.values.cards import JOKER
from .._core.values.moves import Bridge, End, Exchange, Give, Keep, Lay, Move, Obey, Parry, Roll
from .._core.values.state import State
from .._core.values.view import View
from .._core.views import view_with

# An exchange comes first, since its joker may pay for a bridge.
_PREFERRED: tuple[type[Move], ...] = (Exchange, Lay, Bridge, End, Keep, Roll)


def random(view: View, seed: int) -> Move:
    """Plays any legal move."""
    return random_pick(view.legal_moves, seed)


def random_pick(moves: tuple[Move, ...], seed: int) -> Move:
    return moves[seed % len(moves)]


def greedy(rules: Rules, view: View, seed: int) -> Move:
    """Bridges, gives away the card that it would hold longest, and parries what hurts."""
    return greedy_move(rules, view, view.legal_moves, seed)


def greedy_move(rules: Rules, table: View | State, moves: tuple[Move, ...], seed: int) -> Move:
    """`greedy`'s choice among the legal moves."""
    return preferred_move(rules, table, moves) or random_pick(moves, seed)


def preferred_move(rules: Rules, table: View | State, moves: tuple[Move, ...]) -> Move | None:
    """The move that `greedy` prefers, or `None` at a plugin's question that has no advice.

    It takes a state too, since a view costs several moves to build. It reads only public facts.
    """
    if len(moves) == 1:
        return moves[0]
    if rules._advise:
        seen = table if isinstance(table, View) else view_with(rules, table, table.seat, moves)
        if advised := advice_for(rules, seen):
            return advised
    prompt = table.prompt
    if prompt == "gift" and (gifts := [m for m in moves if type(m) is Give and m.card != JOKER]):
        highest = max([gift.card for gift in gifts])
        gifts = [gift for gift in gifts if gift.card == highest]
        return max(gifts, key=lambda gift: _threat(table, gift.to))
    preferred = _PREFERRED
    if prompt == "parry":
        card = table.players[table.turn].position if isinstance(table, View) else table.position
        preferred = (Obey,) if rules.deck.card(card).is_welcome else (Parry, Obey)
    kinds = [*map(type, moves)]
    for kind in preferred:
        if kind in kinds:
            return moves[kinds.index(kind)]
    return None


def _threat(table: View | State, seat: int) -> tuple[bool, int, int]:
    """A card delays only a builder: the one nearest to joining, and then the next to play."""
    if isinstance(table, View):
        racing, hand_size = table.players[seat].racing, table.players[seat].hand_size
    else:
        racing, hand_size = (
            table._racing[seat],
            table._hands[seat].bit_count() + table._jokers[seat],
        )
    order = table.order
    turns_away = (order.index(seat) - order.index(table.seat or 0)) % len(order)
    return not racing, -hand_size, -turns_away
