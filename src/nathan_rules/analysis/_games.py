"""Playing some of a simulation's games, and tallying them.

A game depends on its number alone and a tally holds only integers, so the figures are the same
however the games are shared out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from attrs import Factory, define, frozen

from .._core.rules import Rules
from .._core.values.errors import PluginError
from .._match.luck import Luck
from .._registry.bots import Bot, BotSource, find_bot
from ._measures import TURNS, Measure
from ._playing import LONGEST_WAIT, UNFINISHED, Score, play_game
from ._uses import Uses

MAX_GAMES = 10**9


@define
class Tally:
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
    max_turns: int

    def __call__(self, numbers: range) -> tuple[Tally, Tally, Tally]:
        """The tallies under `rules`, under `against`, and of the differences game by game."""
        bots = [find_bot(self.rules, bot) for bot in self.bots]
        our_uses = Uses(self.rules)
        their_uses = None if self.against is None else Uses(self.against)
        ours, theirs, differences = Tally(), Tally(), Tally()
        for number in numbers:
            game = self._play(our_uses, bots, number)
            ours.add(game)
            if their_uses is not None:
                twin = self._play(their_uses, bots, number)
                theirs.add(twin)
                game.subtract(twin)
                differences.add(game)
        return ours, theirs, differences

    def _play(self, uses: Uses, bots: Sequence[Bot], number: int) -> Counter[Measure]:
        players, seed = len(self.lineup), self.seed * MAX_GAMES + number
        seating = [self.lineup[(seat + number) % players] for seat in range(players)]
        score = Score(uses.rules, seating, self.max_turns)
        try:
            seated = [bots[bot] for bot in seating]
            play_game(uses.rules, seated, Luck(seed), score, uses, race_only=self.race_only)
        except PluginError as error:
            raise PluginError(f"{error} (in the match whose seed is {seed})") from error
        counts = score.counts()
        counts.update(uses.take())
        return counts
