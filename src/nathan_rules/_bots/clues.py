"""Where the cards that a seat cannot see may be, from the events that it saw.

Every clue is sure, so the true state always fits. Each card is followed on its own: after a hand
gives one card unseen, any of its cards may have gone.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from .._core.values.cards import JOKER, CardOrJoker, Hand, Place, mask_of
from .._core.values.events import (
    CardMoved,
    Drew,
    Event,
    Exchanged,
    Gave,
    Joined,
    JokersSetAside,
    Laid,
    MissedTurn,
    Revealed,
    Rolled,
    TurnBegan,
)
from .._core.values.view import View

# Stands for any number of jokers. The deck's own count would not do: the dealer would then let
# jokers into only that many slots of a large pile, and deal too many of them to the hands.
_NO_BOUND = 10**9


class Clues:
    """What a seat's events say of each place. They end at the view, and may begin anywhere.

    Attributes:
        cards: The mask of the picture cards that each place may hold.
        fewest_jokers: How many jokers each place is sure to hold.
        most_jokers: How many it can hold at most.
    """

    def __init__(self, view: View, events: Sequence[Event], *, whole_turns: bool) -> None:
        """`whole_turns` says that no plugin can cut a turn short or make a builder join."""
        places: list[Place] = ["pile", *map(Hand, range(len(view.players)))]
        self.cards = defaultdict(int, dict.fromkeys(places, -1))  # -1 has every bit set.
        self.fewest_jokers: defaultdict[Place, int] = defaultdict(int)
        self.most_jokers = defaultdict(int, dict.fromkeys(places, _NO_BOUND))

        lays = (event.card - len(event.covered) - 1 for event in events if type(event) is Laid)
        self._laid = next(lays, view.laid)
        self._racers = {seat for seat, player in enumerate(view.players) if player.racing}
        self._racers -= {event.seat for event in events if type(event) is Joined}
        self._playing: int | None = None
        for event in events:
            self._follow_cards(event)
            if whole_turns:
                self._follow_turns(event)

    def _follow_cards(self, event: Event) -> None:
        match event:
            case Drew():
                self._move(event.card, "pile", Hand(event.seat))
            case Gave():
                self._move(event.card, Hand(event.seat), Hand(event.to))
            case CardMoved():
                self._move(event.card, event.source, event.to)
            case Revealed() if event.source is not None and event.cards is not None:
                self._see(event.source, event.cards, event.is_whole)
            case Exchanged():
                self._add_jokers(Hand(event.seat), 1)
            case Laid() if event.covered:  # A bridge leads to the lowest card in the hand.
                self._add_jokers(Hand(event.seat), -len(event.covered))
                self.cards[Hand(event.seat)] &= ~mask_of(event.covered)
            case JokersSetAside():
                self._clear_jokers("pile" if event.seat is None else Hand(event.seat))

    def _follow_turns(self, event: Event) -> None:
        match event:
            case Rolled():
                self._playing = event.seat
            case Laid():
                self._laid = event.card
            case MissedTurn():
                self._playing = None
            case Joined():
                self._racers.add(event.seat)
                self.cards[Hand(event.seat)] = 0
            case TurnBegan():
                if self._playing is not None:
                    # Laying is compulsory: the hand kept neither the next card nor a covered one.
                    self.cards[Hand(self._playing)] &= -1 << (self._laid + 2)
                    for racer in self._racers:
                        self._clear_jokers(Hand(racer))
                self._playing = event.seat

    def _move(self, card: CardOrJoker | None, source: Place, to: Place) -> None:
        if card is None:
            self.cards[to] |= self.cards[source]
            self.fewest_jokers[source] = max(0, self.fewest_jokers[source] - 1)
            self.most_jokers[to] += self.most_jokers[source] > 0
        elif card == JOKER:
            self._add_jokers(source, -1)
            self._add_jokers(to, 1)
        else:
            for place in self.cards:
                self.cards[place] &= ~(1 << card)
            self.cards[to] |= 1 << card

    def _see(self, place: Place, cards: Sequence[CardOrJoker], is_whole: bool) -> None:
        pictures, jokers = [card for card in cards if card != JOKER], cards.count(JOKER)
        for card in pictures:
            self._move(card, place, place)
        self.fewest_jokers[place] = max(self.fewest_jokers[place], jokers)
        if is_whole:
            self.cards[place], self.most_jokers[place] = mask_of(pictures), jokers

    def _add_jokers(self, place: Place, count: int) -> None:
        self.fewest_jokers[place] = max(0, self.fewest_jokers[place] + count)
        self.most_jokers[place] = max(0, self.most_jokers[place] + count)

    def _clear_jokers(self, place: Place) -> None:
        self.fewest_jokers[place] = self.most_jokers[place] = 0
