"""A plugin's ways to move a card. Each takes it from where it is, so none is lost or forged."""

from __future__ import annotations

from attrs import evolve, frozen

from ..rulebook.chance import Drawing
from ..rulebook.story import OfferGift, exchange, lay, log_if_complete
from ..rules import Rules
from ..values.cards import (
    JOKER,
    CardOrJoker,
    Hand,
    Parries,
    Place,
    TurnUp,
    Zone,
    is_hidden_from,
    with_card,
)
from ..values.events import CardMoved, EventLog
from ..values.limits import MAX_EFFECTS, check_number
from ..values.moves import Draw
from ..values.naming import quoted
from ..values.state import Draft, State, add_at
from ..values.tasks import FollowUps, Primitive, as_seats, check_racer, check_seat


@frozen
class MoveCard(Primitive):
    """Move a picture card, or a `JOKER`, between two places.

    A joker goes between `"pile"`, `"reserve"`, `"spent"`, `Hand(seat)`, `Parries(seat)` and a
    `Zone`. A picture card goes between `"pile"`, `Hand(seat)` and a `Zone`, or to `"board"` if it
    is next or its slot is covered, when the joker goes where the card came from. Nothing else
    leaves the board.

    Attributes:
        card: A card's number, or `JOKER`.
        source: The place that holds it.
        to: The place to put it in.
    """

    card: CardOrJoker
    source: Place
    to: Place

    def _check(self, rules: Rules, game: State) -> None:
        card = self.card
        if card != JOKER:
            check_number("a card", card, 1, rules.deck.last)
        _check_place(game, card, self.source)
        if card == JOKER or self.to != "board":
            _check_place(game, card, self.to)
        elif card != game.laid + 1 and card not in game.covered:
            raise ValueError(f"card {card} is neither next nor covered")
        if not _holds(game, self.source, card):
            raise ValueError("the source holds no such card")

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return open_hands or not is_hidden_from(viewer, self.source)

    def _is_for_out_seat(self, game: State) -> bool:
        places = (self.source, self.to)
        return any(isinstance(p, (Hand, Parries)) and p.seat in game._order.out for p in places)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        card, source = self.card, self.source
        if source == self.to:
            return ()
        if card != JOKER and source == Hand(game.turn):
            is_seen = self.to == "board" or type(self.to) is Zone
            game._card_left_hand = "openly" if is_seen else game._card_left_hand or "unseen"
        move_card(game, log, card, source, self.to)
        if card != JOKER and self.to == "board":
            if card > game.laid:
                game.laid = card
            else:
                game._covered -= 1 << card
                move_card(game, log, JOKER, "board", source)
            log_if_complete(game, log)
        return ()


@frozen
class LayCard(Primitive):
    """Lay or exchange a card from any seat's hand, as that seat's own move would.

    The gift is that seat's. If this empties a builder's hand, it joins the race when a turn next
    closes, whoever's that is.

    Attributes:
        seat: Who holds the card.
        card: The number of the next card, or of one whose slot is covered.
    """

    _acts_for = "seat"
    seat: int
    card: int

    def _check(self, rules: Rules, game: State) -> None:
        check_number("a card", self.card, 1, rules.deck.last)
        MoveCard(self.card, Hand(self.seat), "board")._check(rules, game)

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return open_hands or viewer == self.seat

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        seat, card = self.seat, self.card
        (lay if card > game.laid else exchange)(game, log, seat, card)
        if not game._racing[seat]:
            game._may_join = as_seats((*game._may_join, seat))
        log_if_complete(game, log)
        return (OfferGift(card, seat=seat),) if card in rules.settings.gifts else ()


def turn_up(game: State, effect: TurnUp) -> FollowUps:
    """Run `Zone.draw`."""
    check_number("count", effect.count, 0, MAX_EFFECTS)
    return (TurningUp(game.turn, effect.count, effect.zone),) if effect.count else ()


@frozen
class TurningUp(Drawing):
    """Waits for the first of the cards that are yet to be turned up from the pile into a zone."""

    _acts_for = None
    zone: Zone

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Draw) -> FollowUps:
        move_card(game, log, move.card, "pile", self.zone)
        return (evolve(self, count=self.count - 1),) if self.count > 1 else ()


def _check_place(game: State, card: CardOrJoker, place: Place) -> None:
    if type(place) is Zone:
        return
    if type(place) is Hand:
        check_seat(game, place.seat)
    elif type(place) is Parries and card == JOKER:
        check_racer(game, place.seat)
    elif place not in (("pile", "reserve", "spent") if card == JOKER else ("pile",)):
        kind = "a joker" if card == JOKER else "a picture card"
        advice = f"; a seat's hand is Hand({place})" if isinstance(place, int) else ""
        raise ValueError(f"{kind} cannot be moved to or from {quoted(place)}{advice}")


def _holds(game: State, place: Place, card: CardOrJoker) -> bool:
    if isinstance(place, Zone):
        return card in place.cards(game)
    if card != JOKER:
        return bool((game._hands[place.seat] if type(place) is Hand else game._pile) >> card & 1)
    if isinstance(place, (Hand, Parries)):
        return (game._jokers if type(place) is Hand else game._parries)[place.seat] > 0
    return {"pile": game.pile_jokers, "reserve": game.reserve, "spent": game.spent}[place] > 0


def move_card(game: Draft, log: EventLog, card: CardOrJoker, source: Place, to: Place) -> None:
    """Move a card from one place to another. The caller keeps the board's slots up to date."""
    add_card(game, source, card, -1)
    add_card(game, to, card, 1)
    if CardMoved in log.wants:
        log.add(CardMoved(card=card, source=source, to=to))


def add_card(game: Draft, place: Place, card: CardOrJoker, count: int) -> None:
    """Put a card in a place, or take it from there if `count` is -1. It ignores the board."""
    match place:
        case Hand(seat) if card != JOKER:
            game._hands = add_at(game._hands, seat, count << card)
        case "pile" if card != JOKER:
            game._pile += count << card
        case Hand(seat):
            game._jokers = add_at(game._jokers, seat, count)
        case Parries(seat):
            game._parries = add_at(game._parries, seat, count)
        case Zone():
            game._zones = with_card(game._zones, place, card, count)
        case "pile":
            game.pile_jokers += count
        case "reserve":
            game.reserve += count
        case "spent":
            game.spent += count
