"""Measuring from a position: checking the state given as `start`, and what is left to count."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from .._core.checkpoint import broken_invariants, checkpoint_of
from .._core.play import legal_moves
from .._core.plugins.effects import PluginEffect, SetUp
from .._core.plugins.questions import Ask, AtRandom, Question
from .._core.rulebook.race import Parrying
from .._core.rulebook.turn import FirstTurn
from .._core.rules import Rules, check_arguments
from .._core.values.errors import SetupError
from .._core.values.moves import read_built_in
from .._core.values.naming import quoted
from .._core.values.state import State


def checked_players(rules: Rules, start: State, players: int | None, name: str = "rules") -> int:
    """The number of seats in `start`, once it is known to fit the rules and `players`.

    Args:
        name: The argument that gave these rules, for an error message.
    """
    check_arguments(rules, start)
    seats = len(start.players)
    if players is not None and (type(players) is not int or players != seats):
        raise SetupError(f"players is {quoted(players)}, but start has {seats}: leave players out")
    if problems := list(islice(_misfits(rules, start), 3)):
        raise SetupError(f"start is not a state of `{name}`: {'; '.join(problems)}")
    rules._run_checks(seats, checkpoint_of(start).is_race_only)
    if not (start.is_over or legal_moves(rules, start)):
        raise SetupError(f"start is not a state of `{name}`: it has no legal move")
    return seats


def _misfits(rules: Rules, state: State) -> Iterator[str]:
    """Each sign that a state was reached under other rules. It does not record which."""
    yield from broken_invariants(rules, checkpoint_of(state))
    if any(face > rules.settings.faces for face in state.dice):
        yield "a die shows a face that it does not have"
    prompt = state._prompt
    if isinstance(prompt, Parrying) and not (
        prompt.card <= rules.deck.last and rules.deck.card(prompt.card).effects
    ):
        yield f"card {prompt.card} has nothing to obey or parry"
    for task in (prompt, *state._agenda):
        pending = task.effect if isinstance(task, PluginEffect) else task
        if isinstance(pending, SetUp) and max(pending.indexes) >= len(rules._setup):
            yield "another rule's set-up is pending"
        elif isinstance(pending, (Question, Ask, AtRandom)):
            for move, _ in pending.choices:
                if move not in rules.plugin_moves and read_built_in(str(move)) != move:
                    yield f"no rule has the move {quoted(str(move))}"


def is_in_a_turn(state: State) -> bool:
    """Whether a turn has begun and the game goes on. That turn is the first to be counted."""
    return not state.is_over and FirstTurn not in map(type, state._agenda)


def is_story_open(state: State) -> bool:
    """Whether a seat can still win the story."""
    has_builder = not all(state.player(seat).racing for seat in state.order)
    return state.story_winner is None and has_builder and not state.is_over
