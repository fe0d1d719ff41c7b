"""`check_rules`: seeded games, with every state examined."""

from __future__ import annotations

import pickle
import warnings
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from typing import Any, TypeVar

from attrs import asdict, field, frozen

from .. import dumps, loads
from .._core.checkpoint import broken_invariants, checkpoint_of
from .._core.play import legal_moves, play
from .._core.plugins.hooks import Hook
from .._core.rules import Rules, check_is_rules, instructions_in
from .._core.start import start
from .._core.values.errors import NathanError, PluginError, SetupError
from .._core.values.events import EVENT_KINDS, EventLog
from .._core.values.limits import MAX_MOVES, check_number
from .._core.values.moves import Move
from .._core.values.state import State
from .._core.views import view
from .._match.luck import Luck
from .._match.match import Match
from ._messages import MessageCheck
from ._random_play import ANY_PLAYERS, LONGEST_GAME, any_move, tables
from ._replays import Replay
from ._updates import UpdateCheck
from ._warnings import DecisionCheck, LeakCheck, unheard_hooks

T = TypeVar("T")

_SHOWN_OF_AN_ENDLESS_TURN = 20


def check_rules(
    rules: Rules,
    *,
    games: int = 11,
    seed: int = 0,
    players: int | Iterable[int] = ANY_PLAYERS,
    max_moves: int = LONGEST_GAME,
) -> None:
    """Play random games, and fail at the first thing that a plugin breaks.

    Args:
        games: They go round the tables: for each number of players, the whole game and then the
            race alone. By default, each table plays once.
        seed: The same seed plays the same games.
        players: One number or several. A lone player only races. A table that a
            `nathan_check` refuses is skipped.
        max_moves: A game that takes more, chance's included, is called endless.

    Raises:
        PluginError: For a plugin that fails, a lost card, a dead end, an endless game, two answers
            for one state, a state that does not pickle, a save that does not load back,
            or a faulty message. If a game found it, the error ends with Python that replays it.

    Warns:
        UserWarning: Of a hook that can never be asked, a secret that shows, a lost update, a
            question that can come back for ever, advice that is not legal, and an effect that makes
            `deal` refuse for want of `is_public`.
    """
    check_is_rules(rules)
    check_number("games", games, 1, 10**9, SetupError)
    check_number("max_moves", max_moves, 1, MAX_MOVES, SetupError)
    seeds, seatings = Luck(seed), tables(rules, players)
    checker = _GameChecker(rules, max_moves)
    for game, (count, race_only) in enumerate(islice(cycle(seatings), games)):
        luck = Luck(seeds.number("games", game))
        replay = Replay(rules, count, luck.number("first", 0) % count, race_only)
        try:
            checker.play(replay, luck)
        except PluginError as error:
            where = f"Found in game {game + 1} of seed {seed}. To replay it:"
            raise PluginError(f"{error}\n{where}\n{replay.as_python()}") from error.__cause__
    for warning in (*unheard_hooks(rules), *checker.warnings()):
        warnings.warn(warning, stacklevel=2)


@frozen(eq=False)
class _TwiceAskedHook(Hook):
    updates: UpdateCheck

    def ask(self, check_answer: Callable[[Any], T], *arguments: object) -> T | None:
        answer = super().ask(check_answer, *arguments)
        if super().ask(check_answer, *arguments) != answer:
            raise PluginError(f"{self.author}: it gave two answers for one state. {_BE_PURE}")
        match arguments:
            case (rules, State() as state, *rest) if answer:
                ask = super().ask
                self.updates.note_call(
                    self.author, state, lambda other: ask(check_answer, rules, other, *rest)
                )
        return answer


@frozen(eq=False, repr=False)
class _AskedTwice(Rules):
    """The same rules, which can name the hook that changes its mind or loses an update."""

    _updates: UpdateCheck = field(kw_only=True)

    def _hooks(self) -> dict[str, list[Hook]]:
        return {
            name: [
                _TwiceAskedHook(**asdict(h, recurse=False), updates=self._updates) for h in hooks
            ]
            for name, hooks in super()._hooks().items()
        }


class _GameChecker:
    def __init__(self, rules: Rules, max_moves: int) -> None:
        self.rules, self.max_moves = rules, max_moves
        self.updates = UpdateCheck(rules)
        self.asked_twice = _AskedTwice(rules.deck, rules.house_rules, updates=self.updates)
        self.messages, self.leaks = MessageCheck(rules), LeakCheck(rules)
        self.decisions = DecisionCheck(rules, self.asked_twice._advise)
        # Pickling and saving are slow, so each is done only once for each kind of state.
        self.pickled: set[object] = set()
        self.saved: set[str | None] = set()

    def warnings(self) -> tuple[str, ...]:
        return (*self.leaks.found, *self.updates.found, *self.decisions.found)

    def play(self, replay: Replay, luck: Luck) -> None:
        match = Match.by_hand(
            self.rules, replay.players, first=replay.first, race_only=replay.race_only
        )
        # The watched game needs a set-up of its own, whose updates may be lost too.
        self.updates.begin_game()
        log = EventLog(EVENT_KINDS, self.updates)
        start(self.asked_twice, replay.players, replay.first, race_only=replay.race_only, log=log)
        events = match.events()
        told = len(events)
        while True:
            state = match.state
            replay.states.append(state)
            moves = legal_moves(self.asked_twice, state)
            self.check(match)
            self.messages.tell(match, events)
            if state.is_over:
                return
            if len(replay.moves) == self.max_moves:
                replay.shown = _SHOWN_OF_AN_ENDLESS_TURN
                raise PluginError(
                    f"the game has no end after {self.max_moves:,} moves under {self.rules!r}."
                    " If it is only long, raise max_moves."
                )
            move = self.choose(state, moves, luck, len(replay.moves))
            replay.moves.append(move)
            log = EventLog(EVENT_KINDS, self.updates)
            expected, events = play(self.asked_twice, state, move, log), tuple(log.events)
            match = match.play(move)
            if (match.state, match.events(since=told)) != (expected, events):
                raise PluginError(
                    f"a hook or an expand gave two answers for one state. {_BE_PURE}"
                    f"\nFirst: {events}\nThen: {match.events(since=told)}"
                )
            told += len(events)
            self.leaks.check(state, move, match.state)

    def choose(self, state: State, moves: tuple[Move, ...], luck: Luck, count: int) -> Move:
        if state.is_chance and state._prompt is not None:
            return luck.outcome(self.rules, state, state._prompt, count)
        if not moves:
            raise PluginError(f"seat {state.seat} is left with no move under {self.rules!r}")
        return any_move(moves, luck, count)

    def check(self, match: Match) -> None:
        state = match.state
        if problems := list(broken_invariants(self.rules, checkpoint_of(state))):
            raise PluginError(f"the game is broken under {self.rules!r}: {'; '.join(problems[:5])}")
        if self.rules._show:
            for seat in (None, state.turn):  # A view is what asks nathan_show.
                self.messages.tell_markers(view(self.asked_twice, state, seat))
        if (pending := (state._prompt, state._agenda)) not in self.pickled:
            _check_pickle(state)
            self.pickled.add(pending)
        if state.is_over or state.prompt not in self.saved:
            _check_save(match)
            self.saved.add(state.prompt)
        self.decisions.check(state)


def _check_pickle(state: State) -> None:
    advice = "Define effects and moves at the top of a module, with plain data in their fields."
    try:
        is_equal = pickle.loads(pickle.dumps(state)) == state
    except Exception as error:
        raise PluginError(f"the state does not pickle: {error}. {advice}") from error
    if not is_equal:
        raise PluginError(f"the state does not pickle to an equal one. {advice}")


def _check_save(match: Match) -> None:
    rules = match.rules
    classes = map(type, (*rules.house_rules, *instructions_in(rules.deck)))
    try:
        loaded = loads(dumps(match), plugins=[*rules._plugins, *classes])
    except NathanError as error:
        raise PluginError(f"a save under {rules!r} does not load back: {error}") from error
    if loaded != match:
        what = "match" if loaded.rules == rules else "deck or other options"
        raise PluginError(f"a save under {rules!r} does not load back: it gives another {what}")


_BE_PURE = "Keep what changes in a Memory, and take luck from AtRandom."
