"""What a seat may know.

There is one law. If two games differ only in what a seat cannot know, that seat gets equal views
and equal events. It cannot know another's hand, the pile, a secret move, another's private memory,
or which pending effect any of them selected.

A view also holds the pending tasks, so that `deal` can make a state from it. `_pending` decides
which of them a seat may know.
"""

from __future__ import annotations

from collections.abc import Iterable
from operator import itemgetter

from attrs import evolve

from .play import legal_moves
from .plugins.display import markers_for
from .plugins.effects import PluginEffect, PostponedReactions
from .plugins.memory import has_secret
from .plugins.questions import ChanceQuestion, Question
from .rulebook.race import Parrying
from .rulebook.turn import usual_rest_of_turn
from .rules import Rules, check_arguments, check_is_rules
from .values.cards import cards_in, is_hidden_from
from .values.errors import SetupError
from .values.events import (
    CardMoved,
    Chose,
    Drew,
    Event,
    Gave,
    Remembered,
    Revealed,
    Said,
    marked,
    safe_to_show,
)
from .values.generated import quick_constructor
from .values.limits import MAX_PLAYERS, check_number
from .values.moves import Move
from .values.naming import quoted
from .values.plain import Values
from .values.state import State, draft_of, freeze
from .values.tasks import Prompt, Task, are_visible_to
from .values.view import PlayerView, RulesLink, View

_make_view, _make_player = quick_constructor(View), quick_constructor(PlayerView)
_FROM_PLUGINS = frozenset((PluginEffect, Question, ChanceQuestion, PostponedReactions))
_MAY_BE_SECRET = frozenset((CardMoved, Chose, Drew, Gave, Remembered, Revealed, Said))
# What other seats get for a private event. Hide the recipient too: chance may have picked it.
_SOMETHING_SHOWN = Revealed(source=None, to=(), cards=None, is_whole=False)
_DREW_UNSEEN = {seat: Drew(seat=seat, card=None) for seat in range(MAX_PLAYERS)}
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
        check_number("the seat", seat, 0, state.player_count - 1, SetupError)
    must_act = seat == state.seat and not state.is_chance
    return view_with(rules, state, seat, legal_moves(rules, state) if must_act else ())


def view_with(rules: Rules, state: State, seat: int | None, moves: tuple[Move, ...]) -> View:
    """As `view`, for a caller who has the seat's legal moves already. It keeps no draft."""
    players, prompt = _players(state, seat, rules.settings.open_hands), state._prompt
    must_act, ending = bool(moves), state._ending
    memory, memory_for_turn = _memory(state, seat) if state._memory else ((), ())
    pending = _pending(rules, state, seat, must_act)
    seen = _make_view(
        viewer=seat,
        deck=rules.deck,
        gifts=rules.settings.gifts,
        turn=state.turn,
        seat=None if prompt is None else prompt.actor(state),
        prompt=None if prompt is None else prompt.name,
        dice=state.dice,
        is_chance=prompt is not None and prompt.stream is not None,
        is_over=prompt is None,
        is_complete=state.is_complete,
        winner=ending.winner,
        winners=ending.winners,
        end_reason=ending.reason,
        story_winner=state.story_winner,
        pile_size=state._pile.bit_count() + state.pile_jokers,
        laid=state.laid,
        covered=cards_in(state._covered),
        reserve=state.reserve,
        spent=state.spent,
        again=state._again,
        memory=memory,
        memory_for_turn=memory_for_turn,
        players=players,
        hand=() if seat is None else players[seat].cards or (),
        hand_jokers=0 if seat is None else state._jokers[seat],
        legal_moves=moves,
        markers=(),
        question_values=prompt.values if must_act and isinstance(prompt, Question) else (),
        order=state._order.seats,
        zones=state._zones,
        redacted_state=_redacted(rules, state, seat, *pending),
        rules_link=RulesLink(rules),
    )
    if rules._show and (markers := markers_for(rules, seen)):
        object.__setattr__(seen, "markers", markers)  # Only the hooks have had it so far.
    return seen


def _memory(state: State, seat: int | None) -> tuple[Values, tuple[tuple[str, int | None], ...]]:
    """`View.memory` for a seat, and `View._memory_for_turn`. Per-seat values go to the players."""
    values, for_turn = [], []
    for entry in state._memory:
        if entry.is_seen_by(seat):
            player = None if entry.is_private else entry.seat
            if player is None:
                values.append((entry.name, entry.value))
            if entry.for_turn:
                for_turn.append((entry.name, player))
    return tuple(sorted(values, key=itemgetter(0))), tuple(sorted(for_turn, key=str))


def _redacted(
    rules: Rules, state: State, seat: int | None, prompt: Prompt | None, agenda: tuple[Task, ...]
) -> State:
    """The state without its secrets: the pile and the hidden hands are empty."""
    known = draft_of(state)
    known._prompt, known._agenda = prompt, agenda
    known._pile = known.pile_jokers = 0
    if has_secret(state):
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


def _pending(
    rules: Rules, state: State, seat: int | None, must_act: bool
) -> tuple[Prompt | None, tuple[Task, ...]]:
    """The prompt and the agenda that a seat may know: neither, if they would tell it a secret."""
    prompt = state._prompt
    if prompt is not None and has_secret(state):
        # Any task may now depend on the secret, and so may the absence of one. So give the usual
        # rest of the turn, from public facts. After chance or a plugin's question, the remaining
        # steps cannot be inferred, so hide them.
        if prompt.stream is not None or isinstance(prompt, Question):
            return None, ()
        shown = Parrying(state.position) if type(prompt) is Parrying else prompt
        return shown, usual_rest_of_turn(state, prompt.name)
    tasks = (prompt, *state._agenda)
    if _FROM_PLUGINS.isdisjoint(map(type, tasks)):
        return prompt, state._agenda
    # A plugin plans its effects with every hand in sight, so they are only for the seat that acts.
    is_visible = must_act and are_visible_to(tasks, seat, rules.settings.open_hands)
    return (prompt, state._agenda) if is_visible else (None, ())


def _players(state: State, viewer: int | None, open_hands: bool) -> tuple[PlayerView, ...]:
    memories: dict[int, Values] = {}
    for entry in state._memory:
        if entry.seat is not None and not entry.is_private:
            memories[entry.seat] = (*memories.get(entry.seat, ()), (entry.name, entry.value))
    players = []
    for seat, hand in enumerate(state._hands):
        jokers, is_open = state._jokers[seat], open_hands or seat == viewer
        player = _make_player(
            hand_size=hand.bit_count() + jokers,
            cards=cards_in(hand) if is_open else None,
            jokers=jokers if is_open else None,
            racing=state._racing[seat],
            position=state._positions[seat],
            parries=state._parries[seat],
            owed=state._debts.count(seat),
            skips=state._skips[seat],
            is_out=seat in state._order.out,
            memory=memories.get(seat, ()),
        )
        players.append(player)
    return tuple(players)


def seen_by(rules: Rules, events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    """The same events, one for one, without the cards, moves and words that a seat may not know."""
    check_is_rules(rules)
    if not hasattr(events, "__iter__") and not hasattr(events, "__getitem__"):
        raise SetupError(f"seen_by needs events, such as match.events(), not {quoted(events)}")
    if seat is not None:
        check_number("the seat", seat, 0, MAX_PLAYERS - 1, SetupError)
    return tuple([_for_seat(rules, e, seat) if type(e) in _MAY_BE_SECRET else e for e in events])


def with_secrets_marked(rules: Rules, events: Iterable[Event]) -> tuple[Event, ...]:
    """The events, with a mark on each secret one, so that none is shown before `seen_by`."""
    return tuple([_marked(rules, e) if type(e) in _MAY_BE_SECRET else e for e in events])


def _marked(rules: Rules, event: Event) -> Event:
    public = _without_secrets(rules, event, None)
    return event if public is event else marked(event, public)


def _for_seat(rules: Rules, event: Event, viewer: int | None) -> Event:
    seen = _without_secrets(rules, event, viewer)
    # A seat may be shown its own secret, so it gets a copy that lacks the host's mark.
    return seen if safe_to_show(seen) is seen else evolve(seen)  # type: ignore[misc]


def _without_secrets(rules: Rules, event: Event, viewer: int | None) -> Event:
    event = _without_private_words(event, viewer)
    return event if rules.settings.open_hands else _without_hidden_cards(event, viewer)


def _without_private_words(event: Event, viewer: int | None) -> Event:
    if type(event) is Remembered and event.is_private and (viewer is None or viewer != event.seat):
        return _SOMETHING_SET
    if type(event) is Said and event.to is not None and viewer not in event.to:
        return evolve(event, text="", values=(), to=())
    return event


def _without_hidden_cards(event: Event, viewer: int | None) -> Event:
    if type(event) is Drew and viewer != event.seat:
        return _DREW_UNSEEN[event.seat]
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
