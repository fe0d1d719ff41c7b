"""Starting a game: from the box, at the race, or from any checkpoint between two turns."""

from __future__ import annotations

from attrs import evolve

from .checkpoint import BegunTurn, Checkpoint, broken_invariants, checkpoint_of, draft_at
from .loop import run
from .plugins.effects import PostponedReactions, SetUp
from .rulebook.ending import end_game
from .rulebook.joining import join, pay
from .rulebook.story import LAYING
from .rulebook.turn import FIRST_TURN_AFTER_SET_UP, ROLLING, FirstTurn, usual_rest_of_turn
from .rules import Rules, check_arguments, check_is_rules
from .values.errors import SetupError
from .values.events import EventLog
from .values.limits import MAX_PLAYERS, check_number
from .values.state import Draft, Player, State, freeze
from .values.tasks import Task


def new_game(rules: Rules, players: int, *, first: int = 0) -> State:
    """The first state of a whole game for 2 to 6 players, in which seat `first` starts."""
    return start(rules, players, first, race_only=False)


def new_race(rules: Rules, players: int, *, first: int = 0) -> State:
    """The first state of the race alone, for 1 to 6 players. It has no story winner."""
    return start(rules, players, first, race_only=True)


def starts_at_race(rules: Rules, race_only: bool | None) -> bool:
    """What a host asks for or, for `None`, what the deck suggests."""
    return rules.deck.suggested_race_only if race_only is None else race_only


def start(
    rules: Rules, players: int, first: int, *, race_only: bool, log: EventLog | None = None
) -> State:
    """Lay out the box, let the rules set the game up, and begin the first turn."""
    check_is_rules(rules)
    check_number("players", players, 1 if race_only else 2, MAX_PLAYERS, SetupError)
    check_number("the first seat", first, 0, players - 1, SetupError)
    rules._run_checks(players, race_only)
    deck, seats = rules.deck, (Player(),) * players
    tasks: tuple[Task, ...] = (FirstTurn(),)
    if rules._setup:
        tasks = (SetUp(tuple(range(len(rules._setup)))), FIRST_TURN_AFTER_SET_UP)
    if race_only:
        game = draft_at(Checkpoint(turn=first, players=seats, laid=deck.last, reserve=deck.jokers))
        tasks = (_join_all(rules, game), *tasks)
    else:
        pile = tuple(range(1, deck.last + 1))
        game = draft_at(Checkpoint(turn=first, players=seats, pile=pile, pile_jokers=deck.jokers))
    run(rules, game, log or EventLog(rules._events_heard), tasks)
    return freeze(game)


def _join_all(rules: Rules, game: Draft) -> PostponedReactions:
    """Have everyone join and be paid. Hooks get those events, but a match does not list them."""
    log = EventLog(rules._events_heard)
    for seat in game._order.starting_at(game.turn):
        join(rules, game, log, seat)
    pay(game, log)
    return PostponedReactions(tuple(log.events))


def resume(rules: Rules, checkpoint: Checkpoint, log: EventLog | None = None) -> State:
    """The state in which a checkpoint's turn first waits for a move. There is no set-up."""
    if problems := list(broken_invariants(rules, checkpoint)):
        raise SetupError(f"the position is impossible: {'; '.join(problems[:10])}")
    rules._run_checks(len(checkpoint.players), checkpoint.is_race_only)
    game, log = draft_at(checkpoint), log or EventLog(rules._events_heard)
    if checkpoint.is_over:
        silent = EventLog(frozenset())
        end_game(game, silent, checkpoint.winner, checkpoint.winners, checkpoint.end_reason)
    elif begun := checkpoint.begun:
        game.dice, game._again, game._card_left_hand = begun.dice, begun.again, begun.card_left_hand
        game._prompt = ROLLING if begun.prompt == "roll" else LAYING
        game._agenda = usual_rest_of_turn(game, begun.prompt)
    else:
        run(rules, game, log, (FirstTurn(),))
    return freeze(game)


def checkpoint_leading_to(rules: Rules, state: State) -> Checkpoint:
    """A checkpoint from which `resume` gives this very state, which must be the start of a turn."""
    check_arguments(rules, state)
    if state.is_over:
        raise SetupError("a match cannot start from a game that is over")
    must_roll = state._racing[state.turn] or state._pile or state.pile_jokers
    has_played = state.dice or state._card_left_hand == "openly"
    if state.prompt != "roll" and (state.prompt != "lay" or must_roll or has_played):
        raise SetupError(
            f"a match starts at the start of a turn, and this one is under way: it waits for"
            f" {state.prompt!r}. Play on to the next roll"
        )
    checkpoint = checkpoint_of(state)
    begun = BegunTurn(
        prompt="roll" if state.prompt == "roll" else "lay",
        dice=state.dice,
        again=state._again,
        card_left_hand=state._card_left_hand,
    )
    # A checkpoint holds no pending effect, but beginning the turn again may bring them back.
    for candidate in (evolve(checkpoint, begun=begun, memory=state._memory), checkpoint):
        if resume(rules, candidate) == state:
            return candidate
    raise SetupError(
        "a match cannot start from this state: a plugin has effects pending in this turn, which a"
        " save could not bring back. Play on to the next turn"
    )
