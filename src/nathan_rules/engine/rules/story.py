"""Building the story: lay, bridge, exchange and give."""

from __future__ import annotations

from functools import cache, lru_cache

from attrs import frozen

from ...model.cards import JOKER, CardOrJoker, cards_in, is_in
from ...model.effects import WAITING, FollowUps, Primitive, Prompt
from ...model.events import EventLog, Exchanged, Gave, Kept, Laid, StoryCompleted
from ...model.limits import check_number
from ...model.moves import Bridge, End, Exchange, Give, Keep, Lay, Move
from ...model.state import Draft, State, add_at
from ..ruleset import Rules


@frozen
class Laying(Prompt):
    """Waits for cards until the player ends the turn. Only a bridge may be passed up."""

    name = "lay"
    kinds = (Lay, Bridge, Exchange, End)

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
            lay(game, log, move.card)
        elif type(move) is Bridge:
            bridge(game, log, move.card)
        elif type(move) is Exchange:
            exchange(game, log, move.card)
        else:
            return ()
        if StoryCompleted in log.wants and game.is_complete:
            log.add(StoryCompleted())
        # R5: the deck says which cards are gifts. Either way, the laying then goes on.
        return (_offer_gift(move.card), self) if move.card in rules.settings.gifts else (self,)


def lay(game: Draft, log: EventLog, card: int, covered: tuple[int, ...] = ()) -> None:
    _shed(game, card)
    game.laid = card
    if Laid in log.wants:
        log.add(Laid(seat=game.turn, card=card, covered=covered))


def bridge(game: Draft, log: EventLog, card: int) -> None:
    slots = tuple(range(game.laid + 1, card))
    game._jokers = add_at(game._jokers, game.turn, -len(slots))
    game._covered += (1 << card) - (1 << slots[0])
    lay(game, log, card, slots)


def exchange(game: Draft, log: EventLog, card: int) -> None:
    _shed(game, card)
    game._covered -= 1 << card
    game._jokers = add_at(game._jokers, game.turn, 1)
    if Exchanged in log.wants:
        log.add(Exchanged(seat=game.turn, card=card))


def give(game: Draft, log: EventLog, card: CardOrJoker, to: int) -> None:
    if card == JOKER:
        game._jokers = add_at(add_at(game._jokers, game.turn, -1), to, 1)
    else:
        _shed(game, card)
        game._hands = add_at(game._hands, to, 1 << card)
    if Gave in log.wants:
        log.add(Gave(seat=game.turn, to=to, card=card))


def _shed(game: Draft, card: int) -> None:
    game._hands = add_at(game._hands, game.turn, -(1 << card))
    game._shed = True


@frozen
class OfferGift(Primitive):
    """Let the seat whose turn it is give a card away, for this gift card."""

    card: int

    def _check(self, rules: Rules, game: State) -> None:
        check_number("card", self.card, 0, rules.deck.last)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return GIFTING._run(rules, game, log)


@frozen
class Gifting(Prompt):
    """Waits for a gift. R6: with an empty hand there is no choice, and the gift is lost."""

    name = "gift"
    kinds = (Give, Keep)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if len(game._hands) == 1 or not (game._hands[game.turn] or game._jokers[game.turn]):
            return ()
        game._prompt = self
        return WAITING

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        return _gifts(state, state._hands[state.turn])

    def allows(self, rules: Rules, state: State, move: Move) -> bool:
        # A hand has dozens of gifts, so list only those of the card in question.
        hand = state._hands[state.turn]
        card = move.card if type(move) is Give else None
        return move in _gifts(state, 1 << card if is_in(card, hand) else 0)

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        if type(move) is Give:
            give(game, log, move.card, move.to)
        elif Kept in log.wants:
            log.add(Kept(seat=game.turn))
        return ()


@cache
def _only(kind: type[Lay | Bridge | Exchange], card: int) -> tuple[Move, ...]:
    return (kind(card),)


@lru_cache(maxsize=4096)
def _exchanges(cards: int) -> tuple[Move, ...]:
    return tuple([_only(Exchange, card)[0] for card in cards_in(cards)])


def _gifts(state: State, cards: int) -> tuple[Move, ...]:
    giver, players = state.turn, len(state._hands)
    moves: list[Move] = []
    for card in cards_in(cards):
        moves += _gifts_of(card, giver, players)
    if state._jokers[giver]:
        moves += _gifts_of(JOKER, giver, players)
    return (*moves, _KEEP)


@cache
def _gifts_of(card: CardOrJoker, giver: int, players: int) -> tuple[Give, ...]:
    return tuple(Give(card, to) for to in range(players) if to != giver)


LAYING, GIFTING = Laying(), Gifting()
_ONLY_END, _KEEP = (End(),), Keep()
_offer_gift = cache(OfferGift)
