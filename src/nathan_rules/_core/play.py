"""Listing, checking and playing moves."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from .loop import run
from .plugins.offers import menu_of, prompt_for, veto
from .refusals import MAX_ECHO, explain, refusal, with_nearest_verb
from .rules import Rules, check_arguments, check_is_rules
from .values.errors import IllegalMoveError, Refusal
from .values.events import EVENT_KINDS, Event, EventLog
from .values.moves import Move, read_built_in, tidy_notation
from .values.naming import quoted
from .values.state import State, draft_of, freeze
from .values.tasks import Prompt

_SILENT = EventLog(frozenset())  # It never gains an event, so every move can share it.
_EXAMPLES = (
    *("roll", "lay 5", "bridge 9", "exchange 3", "end", "give 12 to 2", "keep"),
    *("obey", "parry", "die 4", "draw 17", "draw joker", "give joker to 2"),
)


def legal_moves(rules: Rules, state: State) -> tuple[Move, ...]:
    """The moves of the seat that must act, or the outcomes of chance, in a stable order.

    ```pycon
    >>> rules = nr.make_rules()
    >>> nr.legal_moves(rules, nr.new_game(rules, 2))
    (Roll(),)

    ```
    """
    try:
        prompt, has_offers_or_vetoes = state._prompt, rules._has_offers_or_vetoes
    except AttributeError:  # Check the types only after a failure, so that a right call is free.
        check_arguments(rules, state)
        raise
    if prompt is None:
        return ()
    if has_offers_or_vetoes is not None and has_offers_or_vetoes[type(prompt)]:
        return menu_of(rules, state, prompt).moves
    return prompt.moves(rules, state)


def chances(rules: Rules, state: State) -> tuple[tuple[Move, Fraction], ...]:
    """Each outcome with its probability where chance acts, and otherwise nothing."""
    check_arguments(rules, state)
    prompt = state._prompt
    if prompt is None or prompt.stream is None:
        return ()
    odds = _odds(prompt.weights(rules, state))
    return tuple(zip(prompt.moves(rules, state), odds))  # noqa: B905


@lru_cache(maxsize=1024)  # Making one `Fraction` takes as long as half a move.
def _odds(weights: tuple[int, ...]) -> tuple[Fraction, ...]:
    total = sum(weights)
    fractions = {weight: Fraction(weight, total) for weight in set(weights)}
    return tuple(map(fractions.__getitem__, weights))


def apply(rules: Rules, state: State, move: Move) -> State:
    """The state after a move. The state that is given stays as it was.

    ```pycon
    >>> rules = nr.make_rules("plain")
    >>> state = nr.apply(rules, nr.new_race(rules, 1), nr.Roll())
    >>> nr.apply(rules, state, nr.Die(4)).position
    4

    ```

    Raises:
        IllegalMoveError: If `legal_moves` does not list it.
    """
    try:
        return play(
            rules, state, move, EventLog(rules._events_heard) if rules._events_heard else _SILENT
        )
    except AttributeError:
        check_arguments(rules, state)
        raise


def step(rules: Rules, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    """As `apply`, with what happened. The events hold secrets: pass them through `seen_by`.

    ```pycon
    >>> rules = nr.make_rules("plain")
    >>> state = nr.apply(rules, nr.new_game(rules, 2), nr.Roll())
    >>> state, events = nr.step(rules, state, nr.Die(4))
    >>> events
    (Rolled(seat=0, face=4, dice=(4,)),)

    ```
    """
    check_arguments(rules, state)
    log = EventLog(EVENT_KINDS)
    return play(rules, state, move, log), tuple(log.events)


def why_not(rules: Rules, state: State, move: Move) -> Refusal | None:
    """The refusal that `apply` would raise, or `None` if the move is legal."""
    check_arguments(rules, state)
    return None if prompt_accepting(rules, state, move) else _refusal(rules, state, move)


def parse_move(rules: Rules, text: str) -> Move:
    """The move that has this notation, whether or not it is legal now.

    Raises:
        IllegalMoveError: If no move is written that way.
    """
    check_is_rules(rules)
    if not isinstance(text, str):
        raise IllegalMoveError(refusal("unreadable", _EXAMPLES, text=quoted(text)))
    move = read_built_in(text) or rules._notations.get(tidy_notation(text))
    if move is not None:
        return move
    examples = with_nearest_verb(text, (*_EXAMPLES, *rules._notations))
    raise IllegalMoveError(refusal("unreadable", examples or _EXAMPLES, text=text[:MAX_ECHO]))


def read_move(rules: Rules, state: State, text: str) -> Move:
    """As `parse_move`, but its refusal suggests only moves that are legal in this state."""
    with suppress(IllegalMoveError):
        return parse_move(rules, text)
    legal = [str(move) for move in legal_moves(rules, state)]
    instead = with_nearest_verb(text, legal) or legal
    raise IllegalMoveError(refusal("unreadable", instead, text=text[:MAX_ECHO]))


def play(rules: Rules, state: State, move: Move, log: EventLog) -> State:
    """Check a move, play it on a draft, and run the agenda up to the next prompt."""
    prompt = prompt_accepting(rules, state, move)
    if prompt is None:
        raise IllegalMoveError(_refusal(rules, state, move))
    game = draft_of(state)
    run(rules, game, log, prompt.play(rules, game, log, move))
    return freeze(game)


def prompt_accepting(rules: Rules, state: State, move: Move) -> Prompt | None:
    """Decide whether a move is legal: the prompt that will play it, or else `None`."""
    prompt = state._prompt
    if prompt is None:
        return None
    if rules._has_offers_or_vetoes is not None and rules._has_offers_or_vetoes[type(prompt)]:
        prompt = prompt_for(rules, state, prompt, move)
        return None if prompt is None or veto(rules, state, move) else prompt
    return prompt if prompt.allows(rules, state, move) else None


def _refusal(rules: Rules, state: State, move: Move) -> Refusal:
    prompt, legal = state._prompt, legal_moves(rules, state)
    if prompt is None:
        return refusal("game_over")
    if not isinstance(move, Move):
        return refusal("not_a_move", legal, text=quoted(move))
    is_listed = prompt.stream is None and prompt_for(rules, state, prompt, move)
    if is_listed and (vetoed := veto(rules, state, move)):
        return refusal("forbidden", legal, text=str(move)[:MAX_ECHO], reason=vetoed[1])
    return explain(state, move, legal)
