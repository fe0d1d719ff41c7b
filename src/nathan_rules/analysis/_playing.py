"""Playing some of a simulation's games, and tallying them.

Each is the game that a `Match` of its seed would play, but as a playout, which is faster. A game
depends on its number alone and a tally holds only integers, so the figures are the same however
the games are divided among workers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from sys import maxsize

from attrs import Factory, define, frozen

from .._core.playout import play_out
from .._core.rules import Rules
from .._core.start import start as start_game
from .._core.values.errors import PluginError
from .._core.values.events import (
    EVENT_KINDS,
    Eliminated,
    Event,
    EventLog,
    Joined,
    NobodyWon,
    Obeyed,
    Parried,
    TurnBegan,
    Won,
)
from .._core.values.limits import MAX_EFFECTS
from .._core.values.moves import Move
from .._core.values.state import State
from .._match.history import HistoryNode, endless
from .._match.luck import Luck
from .._registry.bots import Bot, BotSource, Chronicle, find_bot
from ._counting import MEASURED_EVENTS, TURNS, Measure, RuleUsageCounter, measure_of
from ._start import is_in_a_turn

MAX_GAMES = 10**9
GUESSED = "guessed "  # With a question's name after it, the name of a measure.
UNFINISHED, LONGEST_WAIT = ("unfinished", 0), ("longest_wait", 0)

_COUNTED_EVENTS = MEASURED_EVENTS | {Eliminated, Joined, Obeyed, Parried, Won, NobodyWon}
# The limit on a turn's decisions counts from the next multiple of this. The number is arbitrary,
# but changing it would change the figures for a seed.
_ROUNDING = 50


class GameCounter:
    """The counts of one game. `seating` has the number of each seat's bot."""

    def __init__(self, rules: Rules, seating: Sequence[int], max_turns: int) -> None:
        self._deck, self._seating, self._max_turns = rules.deck, seating, max_turns
        self.turns = self.decisions = 0
        self.decision_limit = MAX_EFFECTS  # At this count, the turn is abandoned as endless.
        self.is_turn_played = True  # Whether this turn's seat has moved. True in the set-up.
        self.is_done = False  # The game has ended, or has run out of turns.
        self._has_ended = False
        self._measures: list[Measure] = []
        self._story_winner: int | None = None
        # For each seat that is still in, the number of its last turn with a move.
        self._last_played = dict.fromkeys(range(len(seating)), 0)
        self._longest_wait = 0

    def resume(self, state: State) -> None:
        """Begin to count at a position, in place of the start of a game."""
        self._last_played = dict.fromkeys(state.order, 0)
        if state.is_over:
            self._record_end(state.winners)
        elif is_in_a_turn(state):
            self.record([TurnBegan(seat=state.turn)])

    def record(self, events: Sequence[Event]) -> None:
        for event in events:
            if type(event) is not TurnBegan:
                if measure := measure_of(event):
                    self._measures.append(measure)
                else:
                    self._record_other(event)
            elif self.turns < self._max_turns:
                self.turns += 1
                self.decision_limit = self.decisions + -self.decisions % _ROUNDING + MAX_EFFECTS
                self.is_turn_played = False
            else:
                self.is_done = True
                return

    def _record_other(self, event: Event) -> None:
        measures = self._measures
        match event:
            case Obeyed() | Parried() if not self._deck.card(event.card).is_welcome:
                measures.append(("bad_cards", 0))
                if type(event) is Parried:
                    measures.append(("bad_cards_parried", 0))
            case Joined(won_story=True, seat=seat):
                self._story_winner = seat
                measures += ("story_wins_by_seat", seat), ("story_wins_by_bot", self._seating[seat])
            case Won(winners=winners):
                self._record_end(winners)
            case Eliminated(seat=seat):
                wait = self.turns - self._last_played.pop(seat)
                self._longest_wait = max(self._longest_wait, wait)
            case NobodyWon():
                self._record_end(())

    def _record_end(self, winners: Sequence[int]) -> None:
        measures = self._measures
        measures += [("wins_by_seat", seat) for seat in winners]
        measures += {("wins_by_bot", self._seating[seat]) for seat in winners}
        measures += [("story_winner_wins", 0)] * (self._story_winner in winners)
        measures += [("shared_wins", 0)] * (len(winners) > 1)
        measures += [("draws", 0)] * (not winners)
        self.is_done = self._has_ended = True

    def count_guess(self, state: State) -> None:
        """Record that `greedy` has answered a question at random."""
        self._measures.append((f"{GUESSED}{state.prompt}", 0))

    def end_wait(self, seat: int) -> None:
        """Record that the seat has a move to make in its own turn."""
        self.is_turn_played = True
        if seat in self._last_played:  # A rule can still ask a seat that is out.
            if (wait := self.turns - self._last_played[seat] - 1) > self._longest_wait:
                self._longest_wait = wait
            self._last_played[seat] = self.turns

    def counts(self) -> Counter[Measure]:
        counts = Counter(self._measures)
        counts[TURNS], counts[UNFINISHED] = self.turns, int(not self._has_ended)
        earliest = min(self._last_played.values(), default=self.turns)
        counts[LONGEST_WAIT] = max(self._longest_wait, self.turns - earliest)
        return counts


def play_game(
    rules: Rules,
    bots: Sequence[Bot],
    luck: Luck,
    counter: GameCounter,
    usage: RuleUsageCounter,
    *,
    race_only: bool,
    start: State | None,
) -> None:
    """Have each seat's bot play until the game ends, runs out of turns, or has an endless turn."""
    keeps_history = any("events" in bot.arguments for bot in bots)
    wants = EVENT_KINDS if keeps_history else _COUNTED_EVENTS | rules._events_heard
    log = EventLog(wants, usage if rules.house_rules else None)
    if start is None:
        state = start_game(rules, len(bots), 0, race_only=race_only, log=log)
    else:
        state = start
        counter.resume(state)
    chronicle = Chronicle()
    if keeps_history:  # As a match's, it lacks the opening `TurnBegan`.
        chronicle.events += HistoryNode.first(rules, state, log, ()).events
    counter.record(log.events)
    log.events.clear()
    move_count, last_decision = -1, -1

    def is_done(game: State, events: Sequence[Event]) -> bool:
        """Count the last move, and say whether to stop before the next."""
        nonlocal move_count, last_decision
        move_count += 1
        if events:
            counter.record(events)
            if keeps_history:
                chronicle.events += events
            if counter.is_done:
                return True
        if (prompt := game._prompt) is None:
            return True
        if not counter.is_turn_played and prompt.actor(game) == game.turn:
            counter.end_wait(game.turn)
        if prompt.stream is None:
            last_decision = move_count
            counter.decisions += 1
            return counter.decisions > counter.decision_limit
        if move_count - last_decision >= MAX_EFFECTS:
            raise endless(rules, "chance played")
        return False

    def choose(game: State, moves: tuple[Move, ...]) -> Move:
        bot, seed = bots[game.seat or 0], luck.number("bots", move_count)
        return bot.choose(rules, game, moves, chronicle.news, seed, counter.count_guess)

    on_decision = usage.count_decision if rules.house_rules else None
    play_out(
        rules, state, luck.picks(), choose, maxsize, log=log, until=is_done, on_decision=on_decision
    )


@define
class Tally:
    """Sums over many games: of each measure, of its square, and of the games of each length."""

    totals: Counter[Measure] = Factory(Counter)
    squares: Counter[Measure] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)
    worst_wait: int = 0

    def add(self, game: Counter[Measure]) -> None:
        for measure, count in game.items():
            self.totals[measure] += count
            self.squares[measure] += count * count
        if not game[UNFINISHED]:
            self.lengths[game[TURNS]] += 1
        self.worst_wait = max(self.worst_wait, game[LONGEST_WAIT])

    def merge(self, other: Tally) -> None:
        self.totals.update(other.totals)
        self.squares.update(other.squares)
        self.lengths.update(other.lengths)
        self.worst_wait = max(self.worst_wait, other.worst_wait)


@frozen(kw_only=True)
class Plan:
    """All that a worker needs. `lineup` has an index into `bots` for each seat of game 0."""

    rules: Rules
    against: Rules | None
    bots: tuple[BotSource, ...]
    lineup: tuple[int, ...]
    seed: int
    race_only: bool
    start: State | None
    max_turns: int

    def __call__(self, numbers: range) -> tuple[Tally, Tally, Tally]:
        """The tallies under `rules`, under `against`, and of the differences game by game."""
        bots = [find_bot(self.rules, bot) for bot in self.bots]
        our_usage = RuleUsageCounter(self.rules)
        their_usage = None if self.against is None else RuleUsageCounter(self.against)
        ours, theirs, differences = Tally(), Tally(), Tally()
        for number in numbers:
            game = self._play(our_usage, bots, number)
            ours.add(game)
            if their_usage is not None:
                paired = self._play(their_usage, bots, number)
                theirs.add(paired)
                game.subtract(paired)
                differences.add(game)
        return ours, theirs, differences

    def _play(self, usage: RuleUsageCounter, bots: Sequence[Bot], number: int) -> Counter[Measure]:
        players, seed = len(self.lineup), self.seed * MAX_GAMES + number
        seating = [self.lineup[(seat + number) % players] for seat in range(players)]
        counter = GameCounter(usage.rules, seating, self.max_turns)
        try:
            seated = [bots[bot] for bot in seating]
            play_game(
                usage.rules,
                seated,
                Luck(seed),
                counter,
                usage,
                race_only=self.race_only,
                start=self.start,
            )
        except PluginError as error:
            raise PluginError(f"{error} (in the match whose seed is {seed})") from error
        counts = counter.counts()
        counts.update(usage.drain())
        return counts
