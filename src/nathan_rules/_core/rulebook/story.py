"""Building the story: lay, bridge, exchange and give."""

from __future__ import annotations

from functools import cache, lru_cache

from attrs import field, frozen

from ..rules import Rules
from ..values.cards import JOKER, CardOrJoker, cards_in, is_in
from ..values.events import EventLog, Exchanged, Gave, Kept, Laid, StoryCompleted
from ..values.limits import check_number
from ..values.moves import Bridge, End, Exchange, Give, Keep, Lay, Move
from ..values.state import Draft, State, add_at
from ..values.tasks import WAITING, FollowUps, Primitive, Prompt, check_seat


@frozen
class Laying(Prompt):
    """Waits for cards until the player ends the turn. Only a bridge may be passed up."""

    is_public = True
    _acts_for = "turn"
    name = "lay"
    kinds = (Lay, Bridge, Exchange, End)
    fallback = End()
    optional = (Bridge,)

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        hand, following = state._hands[state.turn], state.laid + 1
        # R3: any held card is exchanged, whenever it was drawn.
        exchanges = _exchanges(covered) if (covered := hand & state._covered) else ()
        ahead = hand >> following  # Bit 0 is now the next card.
        if ahead & 1:
            return _only(Lay, following) + exchanges
        if ahead and (jokers := state._jokers[state.turn]):
            gap = (ahead & -ahead).bit_length() - 1  # The slots before the lowest card.
            if gap <= jokers:
                return _only(Bridge, following + gap) + (exchanges or _ONLY_END)
        return exchanges or _ONLY_END

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        if type(move) is Lay:
            lay(game, log, game.turn, move.card)
        elif type(move) is Bridge:
            bridge(game, log, game.turn, move.card)
        elif type(move) is Exchange:
            exchange(game, log, game.turn, move.card)
        else:
            return ()
        game._card_left_hand = "openly"
        log_if_complete(game, log)
        # R5: the deck says which cards are gifts. Either way, the laying then goes on.
        return (OfferGift(move.card), self) if move.card in rules.settings.gifts else (self,)


def lay(game: Draft, log: EventLog, seat: int, card: int, covered: tuple[int, ...] = ()) -> None:
    game._hands = add_at(game._hands, seat, -(1 << card))
    game.laid = card
    if Laid in log.wants:
        log.add(Laid(seat=seat, card=card, covered=covered))


def bridge(game: Draft, log: EventLog, seat: int, card: int) -> None:
    slots = tuple(range(game.laid + 1, card))
    game._jokers = add_at(game._jokers, seat, -len(slots))
    game._covered += (1 << card) - (1 << slots[0])
    lay(game, log, seat, card, slots)


def exchange(game: Draft, log: EventLog, seat: int, card: int) -> None:
    game._hands = add_at(game._hands, seat, -(1 << card))
    game._covered -= 1 << card
    game._jokers = add_at(game._jokers, seat, 1)
    if Exchanged in log.wants:
        log.add(Exchanged(seat=seat, card=card))


def give(game: Draft, log: EventLog, seat: int, card: CardOrJoker, to: int) -> None:
    if card == JOKER:
        game._jokers = add_at(add_at(game._jokers, seat, -1), to, 1)
    else:
        game._hands = add_at(add_at(game._hands, seat, -(1 << card)), to, 1 << card)
        if seat == game.turn:
            game._card_left_hand = game._card_left_hand or "unseen"
    if Gave in log.wants:
        log.add(Gave(seat=seat, to=to, card=card))


def log_if_complete(game: State, log: EventLog) -> None:
    """Call it when a card has reached the board. R4: a frontend then offers the whole story."""
    if StoryCompleted in log.wants and game.is_complete:
        log.add(StoryCompleted())


@frozen
class OfferGift(Primitive):
    """Let a seat give a card away, for this gift card. By default, the seat whose turn it is.

    Attributes:
        card: The gift card that earned the gift.
        seat: Who may give.
    """

    is_public = True
    card: int
    seat: int | None = field(default=None, kw_only=True)

    def _check(self, rules: Rules, game: State) -> None:
        check_number("card", self.card, 0, rules.deck.last)
        if self.seat is not None:
            check_seat(game, self.seat)

    def _is_for_out_seat(self, game: State) -> bool:
        return (game.turn if self.seat is None else self.seat) in game._order.out

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return (Gifting(game.turn if self.seat is None else self.seat),)


@frozen
class Gifting(Prompt):
    """Waits for a gift. R6: with an empty hand there is no choice, and the gift is lost."""

    is_public = True
    _acts_for = "seat"
    name = "gift"
    kinds = (Give, Keep)
    seat: int

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if len(game._order.seats) == 1 or not (game._hands[self.seat] or game._jokers[self.seat]):
            return ()
        game._prompt = self
        return WAITING

    def actor(self, state: State) -> int:
        return self.seat

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        return _gifts(state, self.seat, state._hands[self.seat])

    def allows(self, rules: Rules, state: State, move: Move) -> bool:
        # A hand has dozens of gifts, so list only those of the card in question.
        card = move.card if type(move) is Give else None
        cards = 1 << card if is_in(card, state._hands[self.seat]) else 0
        return move in _gifts(state, self.seat, cards)

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        if type(move) is Give:
            give(game, log, self.seat, move.card, move.to)
        elif Kept in log.wants:
            log.add(Kept(seat=self.seat))
        return ()


@cache
def _only(kind: type[Lay | Bridge | Exchange], card: int) -> tuple[Move, ...]:
    return (kind(card),)


@lru_cache(maxsize=4096)
def _exchanges(cards: int) -> tuple[Move, ...]:
    return tuple([_only(Exchange, card)[0] for card in cards_in(cards)])


def _gifts(state: State, giver: int, cards: int) -> tuple[Move, ...]:
    seats = state._order.seats
    moves: list[Move] = []
    for card in cards_in(cards):
        moves += _gifts_of(card, giver, seats)
    if state._jokers[giver]:
        moves += _gifts_of(JOKER, giver, seats)
    return (*moves, _KEEP)


@lru_cache(maxsize=8192)
def _gifts_of(card: CardOrJoker, giver: int, seats: tuple[int, ...]) -> tuple[Give, ...]:
    return tuple(Give(card, to) for to in sorted(seats) if to != giver)


LAYING = Laying()
_ONLY_END, _KEEP = (End(),), Keep()
