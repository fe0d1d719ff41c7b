"""What a plugin tells and shows: words, hidden cards, markers, and advice to bots."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import islice

from attrs import field, frozen

from ..rules import Rules
from ..values.cards import JOKER, CardOrJoker, Hand, Place, is_hidden_from, listed
from ..values.events import EventLog, Revealed, Said
from ..values.limits import MAX_EFFECTS, check_number
from ..values.moves import Move
from ..values.naming import NAME, quoted
from ..values.plain import Values, as_values
from ..values.state import Draft, State
from ..values.tasks import FollowUps, Primitive, as_seats, check_seat, check_text
from ..values.view import Marker, View


def _as_listeners(seats: int | Iterable[int] | None) -> tuple[int, ...] | None:
    return None if seats is None else as_seats(seats)


def _as_cards(cards: Iterable[CardOrJoker] | None) -> tuple[CardOrJoker, ...] | None:
    return None if cards is None else tuple(cards)


@frozen
class Announce(Primitive):
    """Show some words, or the message `announce.TEXT` if there is one.

    Attributes:
        text: The words, or the `TEXT` of that message.
        values: The fields of that message, given as a mapping of plain data.
        to: The only seats that may read it. By default, the whole table.
    """

    text: str
    values: Values = field(default=(), kw_only=True, converter=as_values)
    to: tuple[int, ...] | None = field(default=None, kw_only=True, converter=_as_listeners)

    def _check(self, rules: Rules, game: State) -> None:
        check_text("text", self.text)
        for seat in self.to or ():
            check_seat(game, seat)

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return self.to is None or viewer in self.to

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if Said in log.wants:
            log.add(Said(seat=game.turn, text=self.text, values=self.values, to=self.to))
        return ()


@frozen
class Reveal(Primitive):
    """Show the seats `to` these cards of a `Hand` or of the `"pile"`, or else all that it holds.

    Attributes:
        source: A `Hand`, or `"pile"`.
        to: The seats that are shown the cards.
        cards: The cards to show, which the source must hold. By default, all of them.
    """

    source: Place
    to: tuple[int, ...] = field(converter=as_seats)
    cards: tuple[CardOrJoker, ...] | None = field(default=None, converter=_as_cards)

    def _check(self, rules: Rules, game: State) -> None:
        if type(self.source) is Hand:
            check_seat(game, self.source.seat)
        elif self.source != "pile":
            raise ValueError(f"only a Hand or the 'pile' is hidden, not {quoted(self.source)}")
        for seat in self.to:
            check_seat(game, seat)
        for card in self.cards or ():
            if card != JOKER:
                check_number("a card", card, 1, rules.deck.last)
        if Counter(self.cards) - Counter(self._held(game)):
            raise ValueError("the source holds no such card")

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return open_hands or self.cards is None or not is_hidden_from(viewer, self.source)

    def _is_for_out_seat(self, game: State) -> bool:
        return type(self.source) is Hand and self.source.seat in game._order.out

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if Revealed in log.wants:
            cards = self._held(game) if self.cards is None else self.cards
            is_whole = self.cards is None
            log.add(Revealed(source=self.source, to=self.to, cards=cards, is_whole=is_whole))
        return ()

    def _held(self, game: State) -> tuple[CardOrJoker, ...]:
        if type(self.source) is Hand:
            return listed(game._hands[self.source.seat], game._jokers[self.source.seat])
        return listed(game._pile, game.pile_jokers)


def markers_for(rules: Rules, view: View) -> tuple[Marker, ...]:
    """Call each `nathan_show`, and drop duplicates: two instructions may show the same marker."""
    markers: list[Marker] = []
    for hook in rules._show:
        markers += hook.ask(partial(_as_markers, view), rules, view) or ()
    return tuple(dict.fromkeys(markers))


def _as_markers(view: View, answer: Iterable[object]) -> list[Marker]:
    if isinstance(answer, (set, frozenset)) or not hasattr(answer, "__iter__"):
        raise TypeError(f"answer with a list of markers, or yield them, not {quoted(answer)}")
    markers = []
    for marker in islice(answer, MAX_EFFECTS + 1):
        if type(marker) is not Marker:
            raise TypeError(f"{quoted(marker)} is not a Marker")
        if type(marker.name) is not str or not NAME.fullmatch(marker.name):
            raise ValueError(f"a marker needs a name in kebab case, not {quoted(marker.name)}")
        if marker.card is not None:
            check_number("a marker's card", marker.card, 0, view.deck.last)
        if marker.seat is not None:
            check_number("a marker's seat", marker.seat, 0, len(view.players) - 1)
        markers.append(marker)
    if len(markers) > MAX_EFFECTS:
        raise ValueError(f"it answered with more than {MAX_EFFECTS:,} markers")
    return markers


def advice_for(rules: Rules, view: View) -> Move | None:
    """The first legal move that a `nathan_advise` gives. Another rule may have forbidden one."""
    for hook in rules._advise:
        if (move := hook.ask(as_move, rules, view)) and move in view.legal_moves:
            return move
    return None


def as_move(answer: object) -> Move:
    if not isinstance(answer, Move):
        raise TypeError(f"answer with a move or with None, not {quoted(answer)}")
    return answer
