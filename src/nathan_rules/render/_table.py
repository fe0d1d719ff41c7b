"""The table in lines of text: the seats, the order of play, the pile, the zones and the markers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .._core.values.cards import JOKER, CardOrJoker
from .._core.values.order import is_clockwise
from .._core.values.view import View

if TYPE_CHECKING:
    from ._narrator import Narrator


def table_lines(narrator: Narrator, view: View) -> Iterator[str]:
    say, names = narrator.message, narrator.names
    for seat in range(len(view.players)):
        yield say("terminal.list", label=names[seat], items=seat_facts(narrator, view, seat))
    if not is_clockwise(view.order):
        order = ", ".join(names[seat] for seat in view.order)
        yield say("terminal.list", label=say("board.order"), items=order)
    if not view.is_complete:
        yield say("board.pile", count=view.pile_size)
    for name, cards in view.zones:
        yield say("terminal.list", label=narrator.zone(name), items=listed_cards(narrator, cards))
    for marker in view.markers:
        if marker.seat is None or marker.card is not None:
            yield narrator.marker(marker)


def seat_facts(narrator: Narrator, view: View, seat: int) -> str:
    """Where a seat stands and what it holds, and then its markers."""
    say, player, facts = narrator.message, view.players[seat], []
    if player.is_out:
        facts.append(say("board.out"))
    elif player.racing:
        facts.append(say("board.place", card=player.position))
        facts.append(say("board.parries", count=player.parries))
    if player.hand_size or not (player.racing or player.is_out):
        facts.append(say("board.hand", count=player.hand_size))
    if seat != view.viewer and (player.cards or player.jokers):
        held: list[CardOrJoker] = [*(player.cards or ())]
        facts[-1] += f" ({listed_cards(narrator, held + [JOKER] * (player.jokers or 0))})"
    if player.skips:
        facts.append(say("board.skips", count=player.skips))
    own = [narrator.marker(one) for one in view.markers if one.seat == seat and one.card is None]
    return " ".join((f"{', '.join(facts)}.", *own)) if own else ", ".join(facts)


def listed_cards(narrator: Narrator, cards: Sequence[CardOrJoker]) -> str:
    """Such as `3, 17, 2 jokers`."""
    jokers = cards.count(JOKER)
    counted = [narrator.message("board.parries", count=jokers)] if jokers else []
    return ", ".join((*(str(card) for card in cards if card != JOKER), *counted))
