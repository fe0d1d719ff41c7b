"""`analyse`: the exact odds of the race."""

from __future__ import annotations

from itertools import compress
from math import inf
from typing import Literal

from attrs import field, frozen

from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._core.values.limits import check_number
from .._core.values.moves import Parry
from .._core.values.naming import quoted
from .._core.values.state import State
from ._counting import ROLLS, TURNS, RuleUsageCounter, RuleUse
from ._results import Result
from ._size import surely_exceeds, too_many_states
from ._start import checked_players

DEFAULT_MAX_STATES = 200_000

# For each value of `fewest`, what to minimise first, and what then breaks ties.
_AIMS = {"rolls": (ROLLS, TURNS), "turns": (TURNS, ROLLS)}


@frozen(kw_only=True)
class Analysis(Result):
    """The odds of the race alone, or of the rest of a game from `start`, exact to about 1e-9.

    A notebook shows it as its `report`.

    Attributes:
        rules: The rules that were analysed.
        players: How many pawns race.
        states: How many states were walked.
        policy: The play that the figures assume: `fewest-rolls` or `fewest-turns` for a lone
            pawn, and otherwise `greedy`, the bot.
        win_chances: Each seat's chance to win, alone or with others. Seat 0 starts, unless a
            rule's set-up names another.
        draw_chance: The chance that a house rule ends the game with no winner.
        endless_chance: The chance that the game never ends.
        expected_rolls: Everyone's throws until the game ends; infinite if it may never end.
        expected_turns: Likewise, everyone's turns: the missed and the earned ones included.
        roll_chances: The chance that it ends in 0, 1, 2, ... rolls, until less than 1e-12 is
            left or up to 10,000.
        turn_chances: Likewise, in turns.
        landings: For each card from 0, how often a pawn is expected to end a move there.
            Infinite for the cards of an endless loop.
        traps: The cards on which a pawn can stand, in its turn, once nobody can win any more.
        best_parries: For a lone pawn, each `(card, parries held)` at which it is best to parry.
        shared_chance: The chance that several seats win together.
        rule_uses: How often each house rule is expected to act, and its moves to be offered and
            taken.
        start: The position at which the race was taken up, if one was given. Counts run from
            there, and `traps` and `best_parries` have only what can still be reached.
    """

    rules: Rules
    players: int
    states: int
    policy: str
    win_chances: tuple[float, ...]
    draw_chance: float
    endless_chance: float
    expected_rolls: float
    expected_turns: float
    roll_chances: tuple[float, ...] = field(repr=False)
    turn_chances: tuple[float, ...] = field(repr=False)
    landings: tuple[float, ...] = field(repr=False)
    traps: tuple[int, ...]
    best_parries: tuple[tuple[int, int], ...]
    shared_chance: float = 0.0
    rule_uses: tuple[RuleUse[float], ...] = ()
    start: State | None = field(default=None, repr=False)  # It may hold secrets.

    def _repr_html_(self) -> str:
        from ._report import report_element  # It imports this module.

        return report_element(self)


def analyse(
    rules: Rules,
    players: int | None = None,
    *,
    start: State | None = None,
    fewest: Literal["rolls", "turns"] = "rolls",
    max_states: int = DEFAULT_MAX_STATES,
) -> Analysis:
    """Work out the odds of the race alone, by walking every state. It needs the analysis extra.

    Args:
        players: A lone pawn makes each choice for the best. Two or more play as the greedy bot.
            By default 1, or as many as `start` has.
        start: Any state of these rules in which the story is complete, or the game over. Counts
            run from there, and a turn that is under way is the first.
        fewest: What a lone pawn saves, once its chance of winning is as high as it can be.
        max_states: The walk is given up past this many states, which take about 1 kB each.

    Raises:
        SetupError: For a wrong argument, or if the race has too many states, or lasts about a
            billion rolls or more.
    """
    check_number("max_states", max_states, 1, 10**9, SetupError)
    if fewest not in tuple(_AIMS):
        raise SetupError(f"fewest must be 'rolls' or 'turns', not {quoted(fewest)}")
    if start is None:
        players = 1 if players is None else players
    else:
        players = checked_players(rules, start, players)
        if not (start.is_complete or start.is_over):
            raise SetupError(
                "exact odds need a complete story, and start has picture cards that are not on the"
                " board yet: use simulate"
            )
    if surely_exceeds(rules, players, max_states, start):  # Before scipy, which is slow to import.
        raise too_many_states(max_states)
    try:
        # The analysis extra.
        import numpy as np

        from ._best_play import best_options
        from ._chain import Chain
        from ._walk import walk
    except ModuleNotFoundError as error:
        raise SetupError(
            f"exact odds need {error.name}. Install the package again with its analysis extra,"
            ' such as from a checkout: pip install ".[analysis]"'
        ) from error

    race = walk(rules, players, max_states, start)
    weight, parrying = race.weight, []
    if players == 1:
        chosen = best_options(race, _AIMS[fewest])
        weight = np.bincount(chosen, minlength=len(race.moves)).astype(np.float64)
        parrying = [race.states[race.owner[o]] for o in chosen if isinstance(race.moves[o], Parry)]
    chain = Chain(race, weight)
    expected = chain.expectations()
    may_never_end = chain.is_endless.any()
    wins = np.array([[seat in state.winners for seat in range(players)] for state in race.states])
    unwinnable = compress(race.states, np.isinf(race.distance(race.is_won)))
    # Leave out states between the dice of one throw: the card itself may still have a way out.
    traps = {state.position for state in unwinnable if state.is_over or not state.dice}
    return Analysis(
        rules=rules,
        players=players,
        states=len(race.states),
        policy=f"fewest-{fewest}" if players == 1 else "greedy",
        win_chances=tuple(map(chain.chance_of, wins.T)),
        draw_chance=chain.chance_of(race.is_over & ~race.is_won),
        endless_chance=chain.chance_of(chain.is_endless),
        expected_rolls=inf if may_never_end else expected[ROLLS],
        expected_turns=inf if may_never_end else expected[TURNS],
        roll_chances=chain.distribution(ROLLS),
        turn_chances=chain.distribution(TURNS),
        landings=tuple(expected["landings", card] for card in range(rules.deck.last + 1)),
        traps=() if start is not None and start.is_over else tuple(sorted(traps)),
        best_parries=tuple(sorted({(s.position, s.players[0].parries) for s in parrying})),
        shared_chance=chain.chance_of(wins.sum(axis=1) > 1),
        rule_uses=RuleUsageCounter(rules).rule_uses(lambda name, place: expected[name, place]),
        start=start,
    )
