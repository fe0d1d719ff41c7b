"""What a seat may know. A hand is its owner's alone, in both phases."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve, fields

from ..model.cards import Hand, Place, cards_in
from ..model.effects import Effect, Instruction, Primitive
from ..model.errors import SetupError
from ..model.events import CardMoved, Chose, Drew, Event, Gave
from ..model.limits import MAX_PLAYERS, check_number
from ..model.state import State, draft_of, freeze
from ..model.view import PlayerView, View
from .core import legal_moves
from .plugins.cards import MoveCard
from .plugins.effects import PluginEffect
from .plugins.questions import Ask, AtRandom, ChanceQuestion, Question
from .ruleset import Rules

_FROM_PLUGINS = frozenset((PluginEffect, Question, ChanceQuestion))


def view(rules: Rules, state: State, seat: int | None) -> View:
    """What a seat may know of a state. `seat=None` is a spectator.

    ```pycon
    >>> rules = nr.make_rules()
    >>> seen = nr.view(rules, nr.new_game(rules, 2), seat=1)
    >>> seen.pile_size, seen.players[0].cards, seen.legal_moves
    (71, None, ())

    ```
    """
    if seat is not None:
        check_number("the seat", seat, 0, len(state._hands) - 1, SetupError)
    players = tuple(
        _player(state, other, is_open=other == seat or rules.settings.open_hands)
        for other in range(len(state._hands))
    )
    must_act = seat == state.seat and not state.is_chance
    return View(
        viewer=seat,
        deck=rules.deck,
        gifts=rules.settings.gifts,
        turn=state.turn,
        seat=state.seat,
        prompt=state.prompt,
        dice=state.dice,
        is_chance=state.is_chance,
        is_over=state.is_over,
        is_complete=state.is_complete,
        winner=state.winner,
        story_winner=state.story_winner,
        pile_size=state._pile.bit_count() + state.pile_jokers,
        laid=state.laid,
        covered=state.covered,
        reserve=state.reserve,
        spent=state.spent,
        again=state._again,
        memory=tuple((entry.name, entry.value) for entry in state._memory),
        players=players,
        hand=() if seat is None else players[seat].cards or (),
        hand_jokers=0 if seat is None else state._jokers[seat],
        legal_moves=legal_moves(rules, state) if must_act else (),
        known=_known(rules, state, seat, must_act),
    )


def _known(rules: Rules, state: State, seat: int | None, must_act: bool) -> State | None:
    """The state with the pile and the hidden hands emptied, or `None` if its tasks may tell more.

    A plugin plans its effects with every hand in sight, so they are only for the seat that it asks.
    """
    tasks, is_open = (state._prompt, *state._agenda), rules.settings.open_hands
    if not (
        _FROM_PLUGINS.isdisjoint(map(type, tasks))
        or (must_act and (is_open or not _may_hold_secret(tasks, seat)))
    ):
        return None
    known = draft_of(state)
    known._pile = known.pile_jokers = 0
    if not is_open:
        known._hands, known._jokers = _only_at(seat, state._hands), _only_at(seat, state._jokers)
    return freeze(known)


def _only_at(seat: int | None, by_seat: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([value if other == seat else 0 for other, value in enumerate(by_seat)])


def _may_hold_secret(task: object, viewer: int | None) -> bool:
    """Whether a task names a card that the viewer cannot see, or is a plugin's with any field."""
    match task:
        case MoveCard():
            return _hides(task.source, viewer)
        case PluginEffect():
            return _may_hold_secret(task.effect, viewer)
        case Question() | Ask() | AtRandom():
            return _may_hold_secret(task.choices, viewer)
        case tuple():
            return any(_may_hold_secret(item, viewer) for item in task)
        case Effect() if not isinstance(task, (Primitive, Instruction)):
            return bool(fields(type(task)))  # type: ignore[arg-type]
    return False


def _player(state: State, seat: int, is_open: bool) -> PlayerView:
    hand, jokers = state._hands[seat], state._jokers[seat]
    return PlayerView(
        hand_size=hand.bit_count() + jokers,
        cards=cards_in(hand) if is_open else None,
        jokers=jokers if is_open else None,
        racing=state._racing[seat],
        position=state._positions[seat],
        parries=state._parries[seat],
        owed=state._debts.count(seat),
        skips=state._skips[seat],
    )


def seen_by(rules: Rules, events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    """The same events, with `None` for each card and secret move that a seat may not know."""
    if seat is not None:
        check_number("the seat", seat, 0, MAX_PLAYERS - 1, SetupError)
    if rules.settings.open_hands:
        return tuple(events)
    return tuple([_redacted(event, seat) for event in events])


def _redacted(event: Event, viewer: int | None) -> Event:
    if type(event) is Drew and viewer != event.seat:
        return Drew(seat=event.seat, card=None)
    if type(event) is Gave and viewer not in (event.seat, event.to):
        return evolve(event, card=None)
    if type(event) is Chose and event.move and event.move.secret:
        # Chance's choice is nobody's: its effects tell those who should know.
        return evolve(event, move=None) if event.by_chance or viewer != event.seat else event
    if type(event) is CardMoved and _hides(event.source, viewer) and _hides(event.to, viewer):
        return evolve(event, card=None)
    return event


def _hides(place: Place, viewer: int | None) -> bool:
    return place.seat != viewer if type(place) is Hand else place == "pile"
