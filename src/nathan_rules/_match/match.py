"""A match: a frozen game that throws its own dice and remembers its moves."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from attrs import frozen

from .._core.checkpoint import Checkpoint
from .._core.play import legal_moves, read_move
from .._core.refusals import refusal
from .._core.rules import Rules
from .._core.start import checkpoint_leading_to, resume, start
from .._core.values.errors import IllegalMoveError, SetupError
from .._core.values.events import EVENT_KINDS, Event, EventLog
from .._core.values.limits import MAX_EFFECTS, check_number
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.state import State
from .._core.values.tasks import STREAMS
from .._core.values.view import View, automatic_move
from .._core.views import view
from .._parsing.strict_json import canonical, freeze_meta
from .._registry.bots import BotSource, find_bot
from .history import HistoryNode, endless
from .luck import Luck
from .seats import seats_of


@frozen
class Opening:
    """A match that began at the beginning."""

    players: int
    first: int
    race_only: bool

    def first_node(self, rules: Rules) -> HistoryNode:
        if type(self.race_only) is not bool:
            raise SetupError(f"race_only must be True or False, not {quoted(self.race_only)}")
        log = EventLog(EVENT_KINDS)
        state = start(rules, self.players, self.first, race_only=self.race_only, log=log)
        return HistoryNode.first(rules, state, log, (0,) * len(STREAMS))


@frozen
class Resumption:
    """A match that began at a checkpoint: a save's, or that of a state that the host gave."""

    checkpoint: Checkpoint
    luck_used: tuple[int, ...]

    def first_node(self, rules: Rules) -> HistoryNode:
        log = EventLog(EVENT_KINDS)
        return HistoryNode.first(rules, resume(rules, self.checkpoint, log), log, self.luck_used)


@frozen(eq=False, repr=False, match_args=False)
class Match:
    """A game with its luck and its history, from `start`, `by_hand`, `from_state` or `loads`.

    It knows every secret, so it stays with the host. Each method returns a new match.

    ```pycon
    >>> match = nr.Match.start(nr.make_rules(), players=2, seed=7)
    >>> match.play("roll").state.dice, match.state.dice
    ((1,), ())

    ```

    Attributes:
        rules: The rules that it is played under.
    """

    rules: Rules
    _origin: Opening | Resumption
    _luck: Luck | None
    _meta: str
    _last: HistoryNode

    @classmethod
    def start(
        cls,
        rules: Rules,
        players: int,
        *,
        seed: int | None = None,
        first: int = 0,
        race_only: bool = False,
        meta: Any = None,
    ) -> Match:
        """A new match, in which chance plays itself.

        Args:
            seed: The same seed, rules and moves give the same game, everywhere and for good.
                By default, 128 secret bits.
            first: The seat that starts.
            race_only: Start at the race, which also allows a lone player.
            meta: The host's own JSON data, such as names, which saves keep.
        """
        return replay(rules, Opening(players, first, race_only), _luck(seed), freeze_meta(meta))

    @classmethod
    def from_state(
        cls, rules: Rules, state: State, *, seed: int | None = None, meta: Any = None
    ) -> Match:
        """A new match whose `state` is this one, with no past and fresh luck.

        Args:
            state: The start of a turn: it waits for `roll`, or for `lay` from a builder who faces
                an empty pile. Nothing that rules did as the turn began is done again.
            seed: As for `start`.
            meta: As for `start`.

        Raises:
            SetupError: For a finished game, a turn under way, an impossible position, or a
                plugin's pending effects that a save could not bring back.
        """
        origin = Resumption(checkpoint_leading_to(rules, state), (0,) * len(STREAMS))
        return replay(rules, origin, _luck(seed), freeze_meta(meta))

    @classmethod
    def by_hand(
        cls,
        rules: Rules,
        players: int,
        *,
        first: int = 0,
        race_only: bool = False,
        meta: Any = None,
    ) -> Match:
        """A new match for the real box, in which the host plays the moves of chance too."""
        return replay(rules, Opening(players, first, race_only), None, freeze_meta(meta))

    @property
    def state(self) -> State:
        """The game as it stands."""
        return self._last.state

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat that must act."""
        return legal_moves(self.rules, self.state)

    @property
    def moves(self) -> tuple[Move, ...]:
        """All the moves so far, chance's included."""
        return tuple([node.move for node in self._last.backwards() if node.move is not None][::-1])

    @property
    def meta(self) -> Any:
        """A fresh copy of the host's data."""
        return json.loads(self._meta)

    @property
    def seed(self) -> int | None:
        """The seed, which gives the whole game away: for the host alone. `None` by hand."""
        return None if self._luck is None else self._luck.seed

    @property
    def is_by_hand(self) -> bool:
        """Whether the host plays the moves of chance."""
        return self._luck is None

    def events(self, since: int = 0) -> tuple[Event, ...]:
        """What has happened so far, after the first `since` events. They hold secrets."""
        if type(since) is not int or since < 0:
            raise SetupError(f"since must be a count of events, from 0 up, not {quoted(since)}")
        nodes = list(takewhile(lambda node: node.event_count > since, self._last.backwards()))
        events = [event for node in reversed(nodes) for event in node.events]
        return tuple(events[len(events) - (self._last.event_count - since) :])

    def view(self, seat: int | None) -> View:
        """What a seat may know. `seat=None` is a spectator."""
        return view(self.rules, self.state, seat)

    def play(self, move: Move | str, *, seat: int | None = None) -> Match:
        """The match after a move or its notation, and after chance, until a player must act.

        Args:
            seat: Who claims to play. A wrong seat is refused before the move is looked at, so
                that a refusal never describes another's hand.
        """
        if seat is not None:
            check_number("the seat", seat, 0, self.state.player_count - 1, SetupError)
        acting = self._acting()
        if seat not in (None, acting):
            raise IllegalMoveError(refusal("not_your_turn", seat=seat or 0, acting=acting))
        if isinstance(move, str):
            move = read_move(self.rules, self.state, move)
        return self._at(self._last.then(self.rules, move).after_chance(self.rules, self._luck))

    def play_forced(self) -> Match:
        """The match after every move that is the only legal one, up to a `roll` or a choice."""
        match = self
        for _ in range(MAX_EFFECTS):
            if (move := automatic_move(match.legal_moves)) is None:
                return match
            match = match.play(move)
        raise endless(self.rules, "the players were forced to play")

    def autoplay(self, bot: BotSource = "greedy") -> Match:
        """The match after a bot, given by name or as a function, made the pending decision."""
        player = find_bot(self.rules, bot)
        self._acting()
        if self.state.is_chance:
            raise IllegalMoveError(refusal("chance_to_play"))
        seed = (self._luck or Luck(0)).number("bots", self._last.move_count)
        return self.play(player.choose(self.rules, self.state, self.legal_moves, self.events, seed))

    def undo(self) -> Match:
        """The match before the last `play` or `stop`. The same move then brings the same luck."""
        for node in islice(self._resting_nodes(), 1, 2):
            return self._at(node)
        raise IllegalMoveError(refusal("nothing_to_undo"))

    def history(self) -> Sequence[Match]:
        """The matches from the start to this one: one more for each `play`, and for a `stop`."""
        return tuple(map(self._at, self._resting_nodes()))[::-1]

    def stop(self, winner: int | None = None, *, winners: Iterable[int] = ()) -> Match:
        """The match ended by its host, at any moment: a resignation, a time-out, bedtime.

        It is not one of `moves`, and no hook hears it. Its last event's `reason` is `"stopped"`.

        Args:
            winner: By default the first of `winners`, or nobody.
            winners: All the seats that win, if there are several.

        Raises:
            SetupError: For a seat that is not at the table.
            IllegalMoveError: If the game is already over.
        """
        self._acting()
        return self._at(self._last.stopped(self.rules, winner, winners))

    def with_meta(self, meta: Any) -> Match:
        """The same match with other host's data, such as a seat that a bot has taken."""
        return Match(self.rules, self._origin, self._luck, freeze_meta(meta), self._last)

    def _resting_nodes(self) -> Iterator[HistoryNode]:
        """The nodes at which a match waits, last first. A seeded one never waits for chance."""
        nodes = self._last.backwards()
        return nodes if self._luck is None else (one for one in nodes if not one.state.is_chance)

    def _acting(self) -> int:
        if (seat := self.state.seat) is None:
            raise IllegalMoveError(refusal("game_over"))
        return seat

    def _at(self, node: HistoryNode) -> Match:
        return Match(self.rules, self._origin, self._luck, self._meta, node)

    def _summary(self) -> tuple[object, ...]:
        meta = canonical(self._meta)
        return self._last.move_count, self.state, self.rules, self._origin, self._luck, meta

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self._summary() == other._summary() and self.moves == other.moves

    def __hash__(self) -> int:
        return hash(self._summary())

    def __reduce__(self) -> tuple[Any, ...]:
        if self._last.is_stop:
            return _stop, (self.undo(), self.state.winner, self.state.winners)
        played = [(node.rules, node.move) for node in self._last.backwards() if node.move]
        return replay, (self.rules, self._origin, self._luck, self._meta, played[::-1])

    def __copy__(self) -> Match:
        return self

    def __deepcopy__(self, memo: object) -> Match:
        return self

    def _repr_svg_(self) -> str:
        """The spectator's board, with the `names` in `meta`, which is how Jupyter shows a match."""
        from ..render import Narrator, board_svg  # Slow to import.

        names = [seat.name for seat in seats_of(self)]
        return board_svg(self.view(None), narrator=Narrator(self.rules, names))

    def __repr__(self) -> str:
        state = self.state
        waiting = f"seat {state.seat}: {state.prompt}"
        if state.is_over:
            waiting = f"won by {', '.join(map(str, state.winners))}" if state.winners else "drawn"
            waiting = f"stopped, {waiting}" if self._last.is_stop else waiting
        return (
            f"<Match of {self.rules.deck.name!r}: {state.player_count} players,"
            f" {self._last.move_count} moves, {waiting}>"
        )


def replay(
    rules: Rules,
    origin: Opening | Resumption,
    luck: Luck | None,
    meta: str,
    moves: Iterable[tuple[Rules, Move]] = (),
) -> Match:
    """A match from its moves, chance's included, each with the rules that it was played under."""
    node = origin.first_node(rules)
    for played_under, move in moves:
        node = node.then(played_under, move)
    return Match(rules, origin, luck, meta, node.after_chance(rules, luck))


def _luck(seed: int | None) -> Luck:
    return Luck(int.from_bytes(os.urandom(16)) if seed is None else seed)


def _stop(match: Match, winner: int | None, winners: tuple[int, ...]) -> Match:
    return match.stop(winner, winners=winners)
