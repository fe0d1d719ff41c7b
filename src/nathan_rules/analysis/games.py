"""Playing some of a simulation's games, and tallying them.

A game depends on its number alone and a tally holds only integers, so the figures are the same
however the games are shared out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import Factory, define, frozen

from ..engine.ruleset import Rules
from ..hosting.automatic import bot_move
from ..match.match import Match
from ..model.errors import PluginError
from ..model.events import Event, Joined, NobodyWon, Won
from ..model.limits import MAX_EFFECTS
from ..registry.bots import BotSource, find_bot
from .measures import FIRST_TURN, TURNS, Measure, measure_of

MAX_GAMES = 10**9
UNFINISHED = ("unfinished", 0)
_MOVES_AT_A_TIME = 50  # Asking a match for its events after each move would cost a tenth more.


@define
class Tally:
    totals: Counter[Measure] = Factory(Counter)
    squares: Counter[Measure] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)

    def add(self, game: Counter[Measure]) -> None:
        for measure, count in game.items():
            self.totals[measure] += count
            self.squares[measure] += count * count
        if not game[UNFINISHED]:
            self.lengths[game[TURNS]] += 1

    def merge(self, other: Tally) -> None:
        self.totals.update(other.totals)
        self.squares.update(other.squares)
        self.lengths.update(other.lengths)


@frozen(kw_only=True)
class Plan:
    """All that a worker needs. `lineup` has an index into `bots` for each seat of game 0."""

    rules: Rules
    against: Rules | None
    bots: tuple[BotSource, ...]
    lineup: tuple[int, ...]
    seed: int
    race_only: bool
    max_turns: int

    def __call__(self, numbers: range) -> tuple[Tally, Tally, Tally]:
        """The tallies under `rules`, under `against`, and of the differences game by game."""
        bots = [find_bot(self.rules, bot).function for bot in self.bots]
        ours, theirs, differences = Tally(), Tally(), Tally()
        for number in numbers:
            game = self._play(self.rules, bots, number)
            ours.add(game)
            if self.against is not None:
                twin = self._play(self.against, bots, number)
                theirs.add(twin)
                game.subtract(twin)
                differences.add(game)
        return ours, theirs, differences

    def _play(self, rules: Rules, bots: Sequence[BotSource], number: int) -> Counter[Measure]:
        players, seed = len(self.lineup), self.seed * MAX_GAMES + number
        seating = [self.lineup[(seat + number) % players] for seat in range(players)]
        try:
            match = Match.start(rules, players, seed=seed, race_only=self.race_only)
            return self._count(match, [bots[bot] for bot in seating], seating)
        except PluginError as error:
            raise PluginError(f"{error} (in the match whose seed is {seed})") from error

    def _count(
        self, match: Match, bots: Sequence[BotSource], seating: Sequence[int]
    ) -> Counter[Measure]:
        game = Counter({TURNS: FIRST_TURN})
        story_winner = None
        for event in _events(match, bots):
            if measure := measure_of(event):
                if measure == TURNS and game[TURNS] == self.max_turns:
                    break
                game[measure] += 1
            elif type(event) is Joined and event.won_story:
                story_winner = event.seat
                game["story_wins_by_seat", event.seat] = 1
                game["story_wins_by_bot", seating[event.seat]] = 1
            elif type(event) is Won:
                for seat in event.winners:
                    game["wins_by_seat", seat] = game["wins_by_bot", seating[seat]] = 1
                game["story_winner_wins", 0] = int(story_winner in event.winners)
                return game
            elif type(event) is NobodyWon:
                game["draws", 0] = 1
                return game
        game[UNFINISHED] = 1
        return game


def _events(match: Match, bots: Sequence[BotSource]) -> Iterator[Event]:
    """The events of a match as the bots play it, to its end or until one turn never ends."""
    if match.state.is_over:  # A house rule ended it before the first move, so it has no event.
        winner = match.state.winner
        yield NobodyWon() if winner is None else Won(seat=winner)
    told = moves_in_turn = 0
    while not match.state.is_over and moves_in_turn < MAX_EFFECTS:
        for _ in range(_MOVES_AT_A_TIME):
            if (seat := match.state.seat) is None:
                break
            match = bot_move(match, bots[seat])
        events = match.events(told)
        told += len(events)
        moves_in_turn = 0 if TURNS in map(measure_of, events) else moves_in_turn + _MOVES_AT_A_TIME
        yield from events
