"""What a seat may know.

There is one law. If two games differ only in what a seat cannot know, that seat gets equal views
and equal events. It cannot know another's hand, the pile, a secret move, another's private memory,
or which pending effect any of them selected.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve

from .play import legal_moves
from .plugins.display import markers_for
from .plugins.effects import PluginEffect, PostponedReactions
from .plugins.questions import ChanceQuestion, Question
from .plugins.secrets import Veil, has_secret
from .rules import Rules, check_arguments, check_is_rules
from .values.cards import cards_in, is_hidden_from
from .values.errors import SetupError
from .values.events import CardMoved, Chose, Drew, Event, Gave, Remembered, Revealed, Said
from .values.limits import MAX_PLAYERS, check_number
from .values.naming import quoted
from .values.plain import Values
from .values.state import State, draft_of, freeze
from .values.tasks import are_visible_to
from .values.view import PlayerView, View

_FROM_PLUGINS = frozenset((PluginEffect, Question, ChanceQuestion, PostponedReactions, Veil))
# What other seats get for a private event. Hide the recipient too: chance may have picked it.
_SOMETHING_SHOWN = Revealed(source=None, to=(), cards=None, is_whole=False)
_SOMETHING_SET = Remembered(name="", value=None, is_default=False, for_turn=False, is_private=True)


def view(rules: Rules, state: State, seat: int | None) -> View:
    """What a seat may know of a state. `seat=None` is a spectator.

    ```pycon
    >>> rules = nr.make_rules()
    >>> seen = nr.view(rules, nr.new_game(rules, 2), seat=1)
    >>> seen.pile_size, seen.players[0].cards, seen.legal_moves
    (71, None, ())

    ```
    """
    check_arguments(rules, state)
    if seat is not None:
        check_number("the seat", seat, 0, len(state._hands) - 1, SetupError)
    players, prompt = _players(state, seat, rules.settings.open_hands), state._prompt
    acting, is_chance = state.seat, state.is_chance
    must_act = seat == acting and not is_chance
    memory, memory_for_turn = _memory(state, seat) if state._memory else ((), ())
    seen = View(
        viewer=seat,
        deck=rules.deck,
        gifts=rules.settings.gifts,
        turn=state.turn,
        seat=acting,
        prompt=state.prompt,
        dice=state.dice,
        is_chance=is_chance,
        is_over=prompt is None,
        is_complete=state.is_complete,
        winner=state.winner,
        winners=state.winners,
        end_reason=state._ending.reason,
        story_winner=state.story_winner,
        pile_size=state._pile.bit_count() + state.pile_jokers,
        laid=state.laid,
        covered=state.covered,
        reserve=state.reserve,
        spent=state.spent,
        again=state._again,
        memory=memory,
        memory_for_turn=memory_for_turn,
        players=players,
        hand=() if seat is None else players[seat].cards or (),
        hand_jokers=0 if seat is None else state._jokers[seat],
        legal_moves=legal_moves(rules, state) if must_act else (),
        question_values=prompt.values if must_act and isinstance(prompt, Question) else (),
        known=_known(rules, state, seat) if _may_see_tasks(rules, state, seat, must_act) else None,
    )
    return evolve(seen, markers=markers_for(rules, seen)) if rules._show else seen


def _memory(state: State, seat: int | None) -> tuple[Values, tuple[str, ...]]:
    """The names and values that a seat may see, and the names of those that last a turn."""
    seen = sorted((e for e in state._memory if e.is_seen_by(seat)), key=lambda e: e.name)
    return tuple([(e.name, e.value) for e in seen]), tuple([e.name for e in seen if e.for_turn])


def _known(rules: Rules, state: State, seat: int | None) -> State:
    """The state without its secrets: the pile and the hidden hands are empty."""
    known = draft_of(state)
    known._pile = known.pile_jokers = 0
    if state._memory:
        known._memory = tuple([entry for entry in state._memory if entry.is_seen_by(seat)])
    if not rules.settings.open_hands:
        known._hands, known._jokers = _only_at(seat, state._hands), _only_at(seat, state._jokers)
        if state._card_left_hand == "unseen" and seat != state.turn:
            known._card_left_hand = ""
    return freeze(known)


def _only_at(seat: int | None, by_seat: tuple[int, ...]) -> tuple[int, ...]:
    kept = [0] * len(by_seat)
    if seat is not None:
        kept[seat] = by_seat[seat]
    return tuple(kept)


def _may_see_tasks(rules: Rules, state: State, seat: int | None, must_act: bool) -> bool:
    """Whether the pending tasks tell a seat no secret.

    A plugin plans its effects with every hand in sight, so they are only for the seat that it asks.
    Once it has a secret of its own they are for nobody: see `plugins/secrets.py`.
    """
    tasks = (state._prompt, *state._agenda)
    if _FROM_PLUGINS.isdisjoint(map(type, tasks)):
        return True
    if has_secret(state) or not must_act:
        return False
    return are_visible_to(tasks, seat, rules.settings.open_hands)


def _players(state: State, viewer: int | None, open_hands: bool) -> tuple[PlayerView, ...]:
    players = []
    for seat, hand in enumerate(state._hands):
        jokers, is_open = state._jokers[seat], open_hands or seat == viewer
        player = _player(
            hand.bit_count() + jokers,
            hand if is_open else None,
            jokers if is_open else None,
            state._racing[seat],
            state._positions[seat],
            state._parries[seat],
            state._debts.count(seat),
            state._skips[seat],
        )
        players.append(player)
    return tuple(players)


# Cached, since most players are as they were in the last view. Pass it no hidden value: a pickled
# view shows which of its players are the same object.
@lru_cache(maxsize=4096)
def _player(
    hand_size: int,
    hand: int | None,
    jokers: int | None,
    racing: bool,
    position: int,
    parries: int,
    owed: int,
    skips: int,
) -> PlayerView:
    return PlayerView(
        hand_size=hand_size,
        cards=None if hand is None else cards_in(hand),
        jokers=jokers,
        racing=racing,
        position=position,
        parries=parries,
        owed=owed,
        skips=skips,
    )


def seen_by(rules: Rules, events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    """The same events, one for one, without the cards, moves and words that a seat may not know."""
    check_is_rules(rules)
    if not hasattr(events, "__iter__") and not hasattr(events, "__getitem__"):
        raise SetupError(f"seen_by needs events, such as match.events(), not {quoted(events)}")
    if seat is not None:
        check_number("the seat", seat, 0, MAX_PLAYERS - 1, SetupError)
    events = [_without_private_words(event, seat) for event in events]
    if rules.settings.open_hands:
        return tuple(events)
    return tuple([_without_hidden_cards(event, seat) for event in events])


def _without_private_words(event: Event, viewer: int | None) -> Event:
    if type(event) is Remembered and event.is_private and (viewer is None or viewer != event.seat):
        return _SOMETHING_SET
    if type(event) is Said and event.to is not None and viewer not in event.to:
        return evolve(event, text="", values=(), to=())
    return event


def _without_hidden_cards(event: Event, viewer: int | None) -> Event:
    if type(event) is Drew and viewer != event.seat:
        return Drew(seat=event.seat, card=None)
    if type(event) is Gave and viewer not in (event.seat, event.to):
        return evolve(event, card=None)
    if type(event) is Chose and event.move and event.move.secret:
        # No seat sees a secret move of chance. Its effects tell those who should know.
        return evolve(event, move=None) if event.by_chance or viewer != event.seat else event
    if type(event) is CardMoved and is_hidden_from(viewer, event.source):
        return evolve(event, card=None) if is_hidden_from(viewer, event.to) else event
    if type(event) is Revealed and viewer not in event.to:
        return _SOMETHING_SHOWN
    return event
