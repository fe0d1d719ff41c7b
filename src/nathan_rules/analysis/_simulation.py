"""`simulate`: have bots play many games, and measure them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from math import inf
from numbers import Real
from typing import Any

from attrs import field, frozen

from .._core.rules import Rules, check_is_rules
from .._core.values.errors import SetupError
from .._core.values.limits import check_number
from .._core.values.naming import quoted
from .._core.values.state import State
from .._match.luck import Luck
from .._match.match import Match
from .._registry.bots import Bot, BotSource, find_bot
from ._counting import RuleUsageCounter, RuleUse
from ._playing import GUESSED, MAX_GAMES, Plan, Tally
from ._results import Estimate, Result, mean, scaled, share, share_difference
from ._start import checked_players, is_story_open

DEFAULT_GAMES = 10_000
DEFAULT_MAX_TURNS = 5_000
DEFAULT_SECONDS_PER_TURN = 15

_LONGEST_TURN = 3_600


@frozen(kw_only=True)
class Figures(Result):
    """What a simulation measures. Each is over all its games, drawn and unfinished ones too.

    Attributes:
        wins_by_seat: The share of the games that each seat won, alone or with others. Seat 0
            starts, unless a rule's set-up names another.
        wins_by_bot: `(name, share)` pairs. A bot that has two seats wins with either.
        story_wins_by_seat: As `wins_by_seat`, for the story. Empty for the race alone, and from a
            position at which the story can no longer be won.
        story_wins_by_bot: As `wins_by_bot`, for the story. Empty in the same cases.
        story_winner_wins: The share that the story winner won. `None` in the same cases.
        draws: The share that a house rule ended with no winner.
        unfinished: The share that was stopped at `max_turns`, and counts as far as it went.
        turns: The turns in a game: everyone's, the missed and the earned ones included.
        rolls: The throws in a game, of however many dice.
        landings: For each card from 0, how often in a game a pawn ends a move there.
        shared_wins: The share that several seats won together.
        minutes: The `turns`, each taking `seconds_per_turn`.
        longest_wait: In a game, the most turns in a row that one player sits through with no turn
            of their own to play. A missed turn is part of the wait.
        bad_cards: How often in a game a card that is not welcome is obeyed or parried.
        bad_cards_parried: How many of those are parried.
    """

    wins_by_seat: tuple[Estimate, ...]
    wins_by_bot: tuple[tuple[str, Estimate], ...]
    story_wins_by_seat: tuple[Estimate, ...]
    story_wins_by_bot: tuple[tuple[str, Estimate], ...]
    story_winner_wins: Estimate | None
    draws: Estimate
    unfinished: Estimate
    turns: Estimate
    rolls: Estimate
    landings: tuple[Estimate, ...] = field(repr=False)
    shared_wins: Estimate
    minutes: Estimate
    longest_wait: Estimate
    bad_cards: Estimate
    bad_cards_parried: Estimate


@frozen(kw_only=True)
class Simulation(Figures):
    """The `Figures` of a simulation, with the arguments that gave them.

    A notebook shows it as its `report`.

    Attributes:
        rules: The rules that were played.
        players: How many seats each game had.
        games: How many games were played.
        seed: The seed that gives the same games again.
        bots: The name of each seat's bot in game 0.
        race_only: Whether the games started at the race.
        max_turns: The turns after which a game was left unfinished.
        turn_counts: How many games ended in 0, 1, 2, ... turns.
        against: The same games under the other rules, if any were given.
        difference: These figures less those of `against`, with intervals from the paired games.
        seconds_per_turn: The length of a turn, from which `minutes` is worked out.
        worst_wait: The longest wait, in turns, in any of the games.
        parried_share: The share of all the bad cards that were parried; `None` if there were none.
        rule_uses: How often each house rule acted, and its moves were offered and taken.
        random_answers: `(question, count)` pairs: how often in a game `greedy` had no advice for a
            plugin's question, and answered at random.
        start: The position at which every game began, if one was given. Counts run from there.
    """

    rules: Rules
    players: int
    games: int
    seed: int
    bots: tuple[str, ...]
    race_only: bool
    max_turns: int
    turn_counts: tuple[int, ...] = field(repr=False)
    against: Simulation | None = None
    difference: Figures | None = None
    seconds_per_turn: float
    worst_wait: int
    parried_share: float | None
    rule_uses: tuple[RuleUse[Estimate], ...]
    random_answers: tuple[tuple[str, Estimate], ...]
    start: State | None = field(repr=False)  # It holds every hand.

    def _repr_html_(self) -> str:
        from ._report import report_element  # It imports this module.

        return report_element(self)


# For `get_type_hints`: attrs gave `__init__` a copy of this module's names from before the class.
Simulation.__init__.__globals__["Simulation"] = Simulation


def simulate(
    rules: Rules,
    players: int | None = None,
    *,
    start: State | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    bots: BotSource | Sequence[BotSource] = "greedy",
    race_only: bool | None = None,
    against: Rules | None = None,
    max_turns: int = DEFAULT_MAX_TURNS,
    seconds_per_turn: float = DEFAULT_SECONDS_PER_TURN,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Have bots play many games. The figures do not depend on the workers or the executor.

    Args:
        players: With `start` it can be left out.
        start: Any state of these rules, to play every game on from, with its true hands. Counts
            run from there, and a turn that is under way is the first.
        seed: Game `n`, from 0, is the `Match` whose seed is `seed * 10**9 + n`.
        bots: Names or functions, repeated to fill the table. In game `n`, seat `s` has the bot
            that seat `(s + n) % players` has in game 0. None is asked for a forced move.
        race_only: Start at the race, which also allows a lone player. By default, as the deck of
            `rules` suggests, under `against` too.
        against: Other rules, under which each game is played again on the same luck.
        max_turns: A game that needs more turns is stopped, and counted as unfinished.
        seconds_per_turn: How long your players take over a turn. It only gives the `minutes`.
        workers: How many processes to use; by default, one for each core. With 1, the games
            are played in this process. With `executor`, how many of its workers to keep busy.
        executor: Where to play the games instead. It is left running. Up to 100 of the workers'
            games are played again here. If they differ, an executor is refused; without one, all
            the games are played here.
        progress: Called with the number of games played so far.

    Raises:
        SetupError: For a wrong argument, rules or bots that cannot reach another process, or
            an executor whose workers play other games than this process.
        PluginError: If a rule or a bot fails. It gives the seed of that match.
    """
    from ._workers import MAX_WORKERS, run_in_chunks  # Start-up cost: multiprocessing.

    check_number("games", games, 1, MAX_GAMES, SetupError)
    check_number("max_turns", max_turns, 1, 10**6, SetupError)
    is_number = isinstance(seconds_per_turn, Real) and type(seconds_per_turn) is not bool
    if not (is_number and 0 < seconds_per_turn <= _LONGEST_TURN):
        raise SetupError(
            f"seconds_per_turn must be a number above 0 and up to {_LONGEST_TURN},"
            f" not {quoted(seconds_per_turn)}"
        )
    if workers is not None:
        check_number("workers", workers, 1, MAX_WORKERS, SetupError)
    if not (executor is None or isinstance(executor, Executor)):
        raise SetupError(f"executor must be a concurrent.futures.Executor, not {quoted(executor)}")
    if not (progress is None or callable(progress)):
        raise SetupError(f"progress must be a function, not {quoted(progress)}")
    check_is_rules(rules)
    if race_only is None:
        race_only = start is None and rules.deck.suggested_race_only
    players = _check_table(rules, against, players, start, race_only, Luck(seed).seed)
    sources, lineup = _line_up(bots, players)
    found = [find_bot(rules, source) for source in sources]
    plan = Plan(
        rules=rules,
        against=against,
        # A worker can find an installed bot by name, but not a bot from `plugins=`.
        bots=tuple(bot.function for bot in found) if rules._plugins else sources,
        lineup=lineup,
        seed=seed,
        race_only=race_only,
        start=start,
        max_turns=max_turns,
    )
    tallies, done = (Tally(), Tally(), Tally()), 0

    def collect(size: int, parts: tuple[Tally, ...]) -> None:
        nonlocal done
        done += size
        for tally, part in zip(tallies, parts, strict=True):
            tally.merge(part)
        if progress is not None:
            progress(done)

    run_in_chunks(plan, games, collect, workers, executor)
    return _ResultBuilder(plan, games, _names(found), float(seconds_per_turn)).result(*tallies)


def _check_table(
    rules: Rules,
    against: Rules | None,
    players: int | None,
    start: State | None,
    race_only: bool,
    seed: int,
) -> int:
    """Refuse a game that cannot begin, before any worker starts. Return the number of seats."""
    if start is not None:
        if race_only:
            raise SetupError("give start or race_only, not both: start says how far the game is")
        players = checked_players(rules, start, players)
        return players if against is None else checked_players(against, start, players, "against")
    if players is None:
        raise SetupError("simulate needs the number of players, or a state as start")
    for played in (rules,) if against is None else (rules, against):
        Match.start(played, players, seed=seed, race_only=race_only)
    return players


def _line_up(
    bots: BotSource | Sequence[BotSource], players: int
) -> tuple[tuple[BotSource, ...], tuple[int, ...]]:
    """The distinct bots, and the index among them of each seat's bot in game 0."""
    listed = [bots] if isinstance(bots, str) or not isinstance(bots, Sequence) else list(bots)
    if not 1 <= len(listed) <= players:
        raise SetupError(f"name from 1 to {players} bots for this table, not {len(listed)}")
    different = tuple(bot for place, bot in enumerate(listed) if bot not in listed[:place])
    return different, tuple(different.index(listed[seat % len(listed)]) for seat in range(players))


def _names(bots: Sequence[Bot]) -> tuple[str, ...]:
    """The bots' names, numbered where two are the same, as lambdas' are."""
    names = [bot.name for bot in bots]
    return tuple(
        f"{name} ({place + 1})" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    )


@frozen
class _ResultBuilder:
    """Turns tallies into results."""

    plan: Plan
    games: int
    names: tuple[str, ...]
    seconds_per_turn: float

    def result(self, ours: Tally, theirs: Tally, differences: Tally) -> Simulation:
        rules, against = self.plan.rules, self.plan.against
        if against is None:
            return self._simulation(rules, ours)
        last = max(rules.deck.last, against.deck.last)
        return self._simulation(
            rules,
            ours,
            against=self._simulation(against, theirs),
            difference=Figures(**self._figures(differences, last, paired=True)),
        )

    def _simulation(self, rules: Rules, tally: Tally, **comparison: Any) -> Simulation:
        plan, lengths = self.plan, tally.lengths
        bad, parried = tally.totals["bad_cards", 0], tally.totals["bad_cards_parried", 0]
        return Simulation(
            rules=rules,
            players=len(plan.lineup),
            games=self.games,
            seed=plan.seed,
            bots=tuple(self.names[bot] for bot in plan.lineup),
            race_only=plan.race_only,
            start=plan.start,
            max_turns=plan.max_turns,
            turn_counts=tuple(lengths[turns] for turns in range(max(lengths, default=0) + 1)),
            seconds_per_turn=self.seconds_per_turn,
            worst_wait=tally.worst_wait,
            parried_share=parried / bad if bad else None,
            rule_uses=RuleUsageCounter(rules).rule_uses(partial(self._mean, tally, 0.0)),
            random_answers=tuple(
                (name.removeprefix(GUESSED), self._mean(tally, 0.0, name))
                for name, _ in sorted(tally.totals)
                if name.startswith(GUESSED)
            ),
            **self._figures(tally, rules.deck.last, paired=False),
            **comparison,
        )

    def _mean(self, tally: Tally, lowest: float, name: str, index: int = 0) -> Estimate:
        total, squares = tally.totals[name, index], tally.squares[name, index]
        return mean(total, squares, self.games, lowest=lowest)

    def _figures(self, tally: Tally, last: int, *, paired: bool) -> dict[str, Any]:
        def share_of(name: str, index: int = 0) -> Estimate:
            total, squares = tally.totals[name, index], tally.squares[name, index]
            if paired:
                return share_difference(total, squares, self.games)
            return share(total, self.games)

        def by_seat(name: str) -> tuple[Estimate, ...]:
            return tuple(share_of(name, seat) for seat in range(len(self.plan.lineup)))

        def by_bot(name: str) -> tuple[tuple[str, Estimate], ...]:
            return tuple((bot, share_of(name, index)) for index, bot in enumerate(self.names))

        mean_of = partial(self._mean, tally, -inf if paired else 0.0)
        start = self.plan.start
        has_story = not self.plan.race_only if start is None else is_story_open(start)
        return {
            "wins_by_seat": by_seat("wins_by_seat"),
            "wins_by_bot": by_bot("wins_by_bot"),
            "story_wins_by_seat": by_seat("story_wins_by_seat") if has_story else (),
            "story_wins_by_bot": by_bot("story_wins_by_bot") if has_story else (),
            "story_winner_wins": share_of("story_winner_wins") if has_story else None,
            "draws": share_of("draws"),
            "unfinished": share_of("unfinished"),
            "turns": mean_of("turns"),
            "rolls": mean_of("rolls"),
            "landings": tuple(mean_of("landings", card) for card in range(last + 1)),
            "shared_wins": share_of("shared_wins"),
            "minutes": scaled(mean_of("turns"), self.seconds_per_turn / 60),
            "longest_wait": mean_of("longest_wait"),
            "bad_cards": mean_of("bad_cards"),
            "bad_cards_parried": mean_of("bad_cards_parried"),
        }
