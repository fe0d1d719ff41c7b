"""The cards that a view hides, and putting cards back in their places to make a state of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .plugins.cards import add_card
from .rules import Rules
from .values.cards import JOKER, CardOrJoker, Hand, Place
from .values.errors import SetupError
from .values.state import State, draft_of, freeze
from .values.view import View


def check_view_fits(rules: Rules, view: View) -> None:
    if view.deck is not rules.deck and view.deck != rules.deck:
        raise SetupError(f"the view is of another deck than these rules' {rules.deck.name!r}")


def hidden_places(view: View) -> dict[Place, int]:
    """The pile and each hand that the viewer cannot see, with their sizes."""
    sizes: dict[Place, int] = {"pile": view.pile_size}
    return sizes | {Hand(s): p.hand_size for s, p in enumerate(view.players) if p.cards is None}


def hidden_cards(view: View) -> list[CardOrJoker]:
    """The picture cards and the jokers that are in those places."""
    face_up = [card for _, cards in view.zones for card in cards]
    shown = {*face_up, *(card for player in view.players for card in player.cards or ())}
    off_board = (*view.covered, *range(view.laid + 1, view.deck.last + 1))
    jokers = view.deck.jokers - len(view.covered) - view.reserve - view.spent - face_up.count(JOKER)
    jokers -= sum(player.parries + (player.jokers or 0) for player in view.players)
    pictures: list[CardOrJoker] = [card for card in off_board if card not in shown]
    return pictures + [JOKER] * jokers


def with_hidden_cards(redacted: State, dealt: Mapping[Place, Iterable[CardOrJoker]]) -> State:
    """A view's redacted state, with these cards in its hidden places."""
    game = draft_of(redacted)
    for place, cards in dealt.items():
        for card in cards:
            add_card(game, place, card, 1)
    return freeze(game)
