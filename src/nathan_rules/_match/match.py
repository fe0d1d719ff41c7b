"""A match: a frozen game that throws its own dice and remembers its moves."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import islice, takewhile
from typing import Any, TypeAlias

from attrs import evolve, frozen

from .._core.play import legal_moves, read_move
from .._core.preview import side_of
from .._core.refusals import not_your_turn, refusal
from .._core.rules import Rules
from .._core.start import checkpoint_leading_to
from .._core.values.errors import IllegalMoveError, SetupError
from .._core.values.events import Event
from .._core.values.limits import MAX_EFFECTS, check_number
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.state import State
from .._core.values.tasks import STREAMS
from .._core.values.view import View, automatic_move
from .._core.views import seen_by, view, with_secrets_marked
from .._parsing.strict_json import canonical, freeze_meta
from .._registry.bots import BotSource, find_bot
from .history import HistoryNode, PlayedBy, endless
from .luck import Luck
from .origins import Opening, Resumption, opening_of
from .seats import seats_of


class _LeftOut(Enum):
    """The default of a `seat`, since `None` is a spectator."""

    SEAT = "left out"

    def __repr__(self) -> str:
        return "..."


# The text of a save whose moves no longer replayed, as `_saves/earlier.py` keeps it.
EarlierSave: TypeAlias = str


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
    _earlier_saves: tuple[EarlierSave, ...] = ()

    @classmethod
    def start(
        cls,
        rules: Rules,
        players: int,
        *,
        seed: int | None = None,
        first: int = 0,
        race_only: bool | None = None,
        meta: Any = None,
    ) -> Match:
        """A new match, in which chance plays itself.

        Args:
            seed: The same seed, rules and moves give the same game, everywhere and for good.
                By default, 128 secret bits. Players can guess a small one, and so every card.
            first: The seat that starts.
            race_only: Start at the race, which also allows a lone player. By default, as the
                deck suggests.
            meta: The host's own JSON data, such as names, which saves keep.
        """
        return replay(
            rules, opening_of(rules, players, first, race_only), _luck(seed), freeze_meta(meta)
        )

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
        race_only: bool | None = None,
        meta: Any = None,
    ) -> Match:
        """A new match for the real box, in which the host plays the moves of chance too."""
        return replay(rules, opening_of(rules, players, first, race_only), None, freeze_meta(meta))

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

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.state.is_over

    def view(self, seat: int | None) -> View:
        """What a seat may know. `seat=None` is a spectator."""
        return view(self.rules, self.state, seat)

    def news(self, seat: int | None, since: int | Match = 0) -> tuple[Event, ...]:
        """The events that a seat may know. `seat=None` is a spectator.

        Args:
            since: Leave out what had happened by an earlier match, or this many events.

        Raises:
            SetupError: If `since` is not in this match's past, as after an undo.
        """
        if seat is not None:
            self._check_seat(seat)
        count = since._last.event_count if isinstance(since, Match) else since
        events = self._events_after(count)
        if count > self._last.event_count or (
            isinstance(since, Match) and not self._follows(since)
        ):
            raise SetupError(
                f"since={quoted(since)} is not in the past of this match. After an undo, show its"
                " view afresh"
            )
        return seen_by(self.rules, events, seat)

    def events(self, *, since: int = 0) -> tuple[Event, ...]:
        """What has happened after the first `since` events, with every secret: for the host.

        Until they pass through `seen_by`, a narrator tells them as to a spectator, and `to_data`
        refuses those that hold a secret. A player gets `news`.
        """
        return with_secrets_marked(self.rules, self._events_after(since))

    def play(self, move: Move | str, *, seat: int | _LeftOut | None = _LeftOut.SEAT) -> Match:
        """The match after a move or its notation, and after chance, until a player must act.

        Args:
            seat: Who claims to play. A wrong seat, or `None` for a spectator, is refused before
                the move is read, so no refusal describes another's hand. If it is left out, the
                host plays for whoever must act.
        """
        self._check_turn(seat)
        if isinstance(move, str):
            move = read_move(self.rules, self.state, move)
        return self._after(move, "person")

    def play_forced(self) -> Match:
        """The match after each move that is the only legal one, up to a `roll` or a choice.

        It also stops for a player who holds hidden cards, so that its stops tell nothing of a hand.
        """
        match = self
        for _ in range(MAX_EFFECTS):
            view = match.view(match.state.seat)
            move = automatic_move(match.legal_moves)
            if move is None or not (view.is_chance or view.automatic):
                return match
            match = match.play(move)
        raise endless(self.rules, "the players were forced to play")

    def autoplay(
        self, bot: BotSource = "greedy", *, seat: int | _LeftOut | None = _LeftOut.SEAT
    ) -> Match:
        """The match after a bot, given by name or as a function, made the pending decision.

        Args:
            seat: For whom the bot claims to play, as for `play`.
        """
        self._check_turn(seat)
        player = find_bot(self.rules, bot)
        if self.state.is_chance:
            raise IllegalMoveError(refusal("chance_to_play"))
        seed = (self._luck or Luck(0)).number("bots", self._last.move_count)
        move = player.choose(self.rules, self.state, self.legal_moves, self._last.news, seed)
        return self._after(move, "bot")

    def take_back(self, seat: int | _LeftOut = _LeftOut.SEAT) -> Match:
        """The match at a seat's last real choice, so that the player can choose again.

        A `roll` counts as one. A move that a bot made does not, nor any other that was the only
        legal one, nor obeying a card that nobody would parry.

        Args:
            seat: If it is left out, take back anyone's last choice, or else a `stop`.

        Raises:
            IllegalMoveError: If there is none.
        """
        if seat is not _LeftOut.SEAT:
            self._check_seat(seat)
        elif self._last.is_stop:
            return self.undo()
        bots = [one.bot for one in seats_of(self)]
        for node in self._last.backwards():
            if node.previous is None or node.move is None or node.played_by in ("bot", "luck"):
                continue
            before = self._at(node.previous)
            acting = before._acting()
            # If the save did not say who played, a seat that a bot has now is taken for a bot's.
            is_persons = (
                node.played_by == "person" or bots[acting] is None or before.state.is_chance
            )
            if is_persons and seat in (acting, _LeftOut.SEAT) and before._is_choice(node.move):
                return before
        raise IllegalMoveError(refusal("nothing_to_undo"))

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

    def resign(self, seat: int) -> Match:
        """The match stopped, and won by all who are still in and would not share a win with a seat.

        A partner who is out wins with them. Where all win together, nobody does.
        """
        self._check_seat(seat)
        self._acting()
        state = self.state
        losers = side_of(self.rules, state, seat)
        sides = (side_of(self.rules, state, other) for other in state.order if other not in losers)
        return self.stop(winners={winner for side in sides for winner in side} - losers)

    def with_meta(self, meta: Any) -> Match:
        """The same match with other host's data, such as a seat that a bot has taken."""
        return evolve(self, meta=freeze_meta(meta))

    def _after(self, move: Move, played_by: PlayedBy) -> Match:
        node = self._last.then(self.rules, move, played_by)
        return self._at(node.after_chance(self.rules, self._luck))

    def _events_after(self, count: int = 0) -> tuple[Event, ...]:
        if type(count) is not int or count < 0:
            raise SetupError(f"since must be a count of events, from 0 up, not {quoted(count)}")
        nodes = list(takewhile(lambda node: node.event_count > count, self._last.backwards()))
        events = [event for node in reversed(nodes) for event in node.events]
        return tuple(events[len(events) - (self._last.event_count - count) :])

    def _follows(self, earlier: Match) -> bool:
        """Whether another match is this one at some point, whatever its `meta`."""
        count = earlier._last.move_count
        nodes = takewhile(lambda node: node.move_count >= count, self._last.backwards())
        return any(
            node is earlier._last or evolve(self, last=node, meta=earlier._meta) == earlier
            for node in nodes
            if node.move_count == count
        )

    def _is_choice(self, move: Move) -> bool:
        """Whether a person who plays this move now has chosen it. By hand, they enter the die."""
        card = self.rules.deck.card(self.state.position)
        return move != automatic_move(self.legal_moves, roll=self.is_by_hand, card=card)

    def _resting_nodes(self) -> Iterator[HistoryNode]:
        """The nodes at which a match waits, last first. A seeded one never waits for chance."""
        nodes = self._last.backwards()
        return nodes if self._luck is None else (one for one in nodes if not one.state.is_chance)

    def _check_seat(self, seat: object) -> None:
        check_number("the seat", seat, 0, self.state.player_count - 1, SetupError)

    def _check_turn(self, seat: int | _LeftOut | None) -> None:
        if seat is not None and seat is not _LeftOut.SEAT:
            self._check_seat(seat)
        acting = self._acting()
        if seat is not _LeftOut.SEAT and seat != acting:
            raise IllegalMoveError(not_your_turn(seat, acting))

    def _acting(self) -> int:
        if (seat := self.state.seat) is None:
            raise IllegalMoveError(refusal("game_over"))
        return seat

    def _at(self, node: HistoryNode) -> Match:
        return Match(self.rules, self._origin, self._luck, self._meta, node, self._earlier_saves)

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
        moves = [(n.rules, n.move, n.played_by) for n in self._last.backwards() if n.move][::-1]
        return replay, (
            self.rules,
            self._origin,
            self._luck,
            self._meta,
            moves,
            self._earlier_saves,
        )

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
    moves: Iterable[tuple[Rules, Move, PlayedBy]] = (),
    earlier_saves: tuple[EarlierSave, ...] = (),
) -> Match:
    """A match from its moves, chance's included, each with its rules and who played it."""
    node = origin.first_node(rules)
    for played in moves:
        node = node.then(*played)
    return Match(rules, origin, luck, meta, node.after_chance(rules, luck), earlier_saves)


def _luck(seed: int | None) -> Luck:
    return Luck(int.from_bytes(os.urandom(16)) if seed is None else seed)


def _stop(match: Match, winner: int | None, winners: tuple[int, ...]) -> Match:
    return match.stop(winner, winners=winners)
