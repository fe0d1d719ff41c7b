"""Two simple players. Each gets only its seat's view, and a seed that is new for each decision."""

from __future__ import annotations

from .._core.plugins.display import advice_for
from .._core.rules import Rules
from .._core.values.moves import Bridge, End, Exchange, Give, Keep, Lay, Move, Obey, Parry, Roll
from .._core.values.view import View


def random(view: View, seed: int) -> Move:
    """Plays any legal move."""
    return view.legal_moves[seed % len(view.legal_moves)]


def greedy(rules: Rules, view: View, seed: int) -> Move:
    """Bridges, gives away the card that it would hold longest, and parries what hurts."""
    moves = view.legal_moves
    if len(moves) == 1:
        return moves[0]
    if rules._advise and (advised := advice_for(rules, view)):
        return advised
    if gifts := [move for move in moves if isinstance(move, Give) and move.card in view.hand]:
        highest = max([gift.card for gift in gifts])
        gifts = [gift for gift in gifts if gift.card == highest]
        return max(gifts, key=lambda gift: _threat(view, gift.to))
    # An exchange comes first, since its joker may pay for a bridge.
    preferred: tuple[type[Move], ...] = (Exchange, Lay, Bridge, End, Keep, Roll, Obey)
    if view.prompt == "parry" and not view.deck.card(view.players[view.turn].position).is_welcome:
        preferred = (Parry, Obey)
    for kind in preferred:
        for move in moves:
            if isinstance(move, kind):
                return move
    return random(view, seed)  # A plugin's question.


def _threat(view: View, seat: int) -> tuple[bool, int, int]:
    """A card delays only a builder: the one nearest to joining, and then the next to play."""
    player = view.players[seat]
    order = view.order
    turns_away = (order.index(seat) - order.index(view.seat or 0)) % len(order)
    return not player.racing, -player.hand_size, -turns_away
