"""Dealing the hidden cards at random, where a seat's clues allow them.

Of `random`, only `Random(int).random()` is used: Python promises its sequence in every version.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeAlias

from attrs import frozen

from .._core.hidden_cards import check_view_fits, hidden_cards, hidden_places, with_hidden_cards
from .._core.playout import Picks
from .._core.rules import Rules, check_is_rules, has_only_built_ins
from .._core.values.cards import JOKER, CardOrJoker, Place
from .._core.values.errors import SetupError
from .._core.values.events import Event
from .._core.values.limits import MAX_PLAYERS
from .._core.values.moves import Exchange, Lay
from .._core.values.naming import quoted
from .._core.values.state import State
from .._core.values.tasks import STREAMS
from .._core.values.view import View
from .._core.views import seen_by
from .._core.views import view as view_of
from .clues import Clues

Uniform: TypeAlias = Callable[[], float]

# A plugin's offers and vetoes may depend on hidden cards, and then only some deals fit.
_ATTEMPTS = 200


def deal(rules: Rules, view: View, events: Iterable[Event] = (), *, seed: int) -> State:
    """A full state that fits what a seat has seen, with the hidden cards dealt at random.

    It gives that seat the same view, and depends on nothing but its arguments. A private memory
    that the seat cannot see is at its default, and while a plugin has a secret, the rest of the
    turn is the usual one.

    Args:
        events: What the seat saw up to the view, from `seen_by`. They may begin at any point.
        seed: Each seed gives its own deal.

    Raises:
        SetupError: If the rules or the events are not the view's, or if a plugin has effects
            pending that the seat may not know.
    """
    check_seed(seed)
    return Dealer(rules, view, events).deal(uniform_from(seed))


def check_seed(seed: object) -> None:
    if type(seed) is not int:
        raise SetupError(f"the seed must be an int, not {quoted(seed)}")


def uniform_from(seed: int) -> Uniform:
    return Random(2 * abs(seed) + (seed < 0)).random  # Random alone takes -1 for 1.


def picks_from_one_generator(uniform: Uniform) -> Picks:
    """The luck of a playout in which every stream and every seat draw on the same numbers."""
    return dict.fromkeys(STREAMS, (lambda total: int(uniform() * total),) * MAX_PLAYERS)


def _weighted_index(weights: Sequence[int], uniform: Uniform) -> int:
    """An index, as likely as its weight."""
    bounds = list(accumulate(weights))
    return bisect_right(bounds, int(uniform() * bounds[-1]))


@frozen
class SlotGroup:
    """Some slots of a hidden place that all take the same cards: a mask, and maybe jokers."""

    place: Place
    size: int
    cards: int
    jokers: bool

    def takes(self, card: CardOrJoker) -> bool:
        return self.jokers if card == JOKER else bool(self.cards >> card & 1)


class Dealer:
    """Reads a seat's clues once, to deal many times."""

    def __init__(self, rules: Rules, view: View, events: Iterable[Event]) -> None:
        seen = checked_events(rules, view, events)
        redacted = view._redacted_state
        if redacted is None or redacted.is_over != view.is_over:
            raise SetupError(
                f"no state can be dealt at this {view.prompt!r} prompt: a plugin has effects"
                " pending that may tell the viewer of hidden cards or a secret, or the view came"
                " from View.after. Deal from a real view, once they have run"
            )
        self._rules, self._view, self._redacted = rules, view, redacted
        self._groups = _groups(view, Clues(view, seen, whole_turns=_has_whole_turns(rules)))
        self._cards = hidden_cards(view)
        self._groups_for = {
            card: [index for index, group in enumerate(self._groups) if group.takes(card)]
            for card in self._cards
        }

    def deal(self, uniform: Uniform) -> State:
        for _ in range(_ATTEMPTS):
            state = with_hidden_cards(self._redacted, self._spread(uniform))
            if view_of(self._rules, state, self._view.viewer) == self._view:
                return state
        raise SetupError(
            f"none of {_ATTEMPTS} deals gives this view: either it comes from other rules, or a"
            " plugin makes its legal moves depend on hidden cards"
        )

    def _spread(self, uniform: Uniform) -> dict[Place, list[CardOrJoker]]:
        """Place the most constrained card first, in any free slot that takes it, all alike."""
        groups, allowed = self._groups, self._groups_for
        held: list[list[CardOrJoker]] = [[] for _ in groups]
        for card in sorted(self._cards, key=lambda card: (len(allowed[card]), uniform())):
            room = [groups[index].size - len(held[index]) for index in allowed[card]]
            if any(room):
                held[allowed[card][_weighted_index(room, uniform)]].append(card)
            elif not self._make_room(card, held, set()):
                raise _mismatch_error()
        dealt: dict[Place, list[CardOrJoker]] = {place: [] for place in hidden_places(self._view)}
        for group, cards in zip(groups, held, strict=True):
            dealt[group.place] += cards
        return dealt

    def _make_room(self, card: CardOrJoker, held: list[list[CardOrJoker]], tried: set[int]) -> bool:
        """Place a card by moving others along: an augmenting path, as in bipartite matching."""
        for index in self._groups_for[card]:
            if index in tried:
                continue
            tried.add(index)
            if len(held[index]) < self._groups[index].size:
                held[index].append(card)
                return True
            for slot, other in enumerate(held[index]):
                if self._make_room(other, held, tried):
                    held[index][slot] = card
                    return True
        return False


def _groups(view: View, clues: Clues) -> list[SlotGroup]:
    groups = []
    for place, size in hidden_places(view).items():
        fewest, most = clues.fewest_jokers[place], min(size, clues.most_jokers[place])
        if fewest > most:
            raise _mismatch_error()
        groups += [
            SlotGroup(place, fewest, cards=0, jokers=True),
            SlotGroup(place, most - fewest, clues.cards[place], jokers=True),
            SlotGroup(place, size - most, clues.cards[place], jokers=False),
        ]
    return [group for group in groups if group.size]


def _has_whole_turns(rules: Rules) -> bool:
    """Whether no plugin can end a turn before its cards are laid, by an effect or by a veto."""
    has_hooks = rules._instead is not None or rules._after.hooks or rules._offer or rules._setup
    forbids_laying = rules._forbid[Lay] or rules._forbid[Exchange]
    return not (has_hooks or forbids_laying) and has_only_built_ins(rules.deck)


def checked_events(rules: Rules, view: View, events: Iterable[Event]) -> tuple[Event, ...]:
    check_is_rules(rules)
    if not isinstance(view, View):
        raise SetupError(f"deal and hints need a View, not a {type(view).__name__}")
    check_view_fits(rules, view)
    given = tuple(events) if isinstance(events, Iterable) else (events,)
    if not all(isinstance(event, Event) for event in given):
        raise SetupError("events must be a list of events, as seen_by gives them")
    return seen_by(rules, given, view.viewer)  # Again, so that a host's own events tell no secret.


def _mismatch_error() -> SetupError:
    return SetupError("the events do not fit the view: they must be of its game, and end at it")
