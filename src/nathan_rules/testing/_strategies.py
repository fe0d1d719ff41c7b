"""Hypothesis strategies. Hypothesis is imported when one is asked for, and not before."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial, reduce
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .._core.play import apply
from .._core.rulebook.instructions import Again, Back, Forward, Goto, Say, Skip
from .._core.rules import Rules, check_is_rules
from .._core.start import new_game, new_race
from .._core.values.deck import Deck
from .._core.values.errors import DeckError, PluginError, SetupError
from .._core.values.limits import MAX_CARDS, check_number
from .._core.values.state import State
from .._core.values.tasks import Instruction
from .._match.luck import Luck
from .._match.match import Match
from .._registry.factory import load_deck, make_rules
from ._random_play import ANY_PLAYERS, LONGEST_GAME, any_move, tables

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy
else:

    class SearchStrategy:
        """Stands for Hypothesis's class, and imports it when an annotation is evaluated."""

        def __class_getitem__(cls, item: object) -> object:
            _need_hypothesis()
            from hypothesis import strategies

            return strategies.SearchStrategy[item]


def decks(
    *, max_cards: int = 20, instructions: SearchStrategy[Instruction] | None = None
) -> SearchStrategy[Deck]:
    """Decks that `make_rules` accepts, with any jokers, gift cards and built-in instructions.

    Args:
        instructions: Your own, to mix in, such as `builds(OthersBack, integers(1, 3))`.
    """
    _need_hypothesis()
    from hypothesis import reject
    from hypothesis import strategies as st

    check_number("max_cards", max_cards, 1, MAX_CARDS, SetupError)

    @st.composite
    def deck(draw: DrawFn) -> Deck:
        last = draw(st.integers(1, max_cards))
        built_in: SearchStrategy[Instruction] = st.one_of(
            st.builds(Forward, st.integers(1, last)),
            st.builds(Back, st.integers(1, last)),
            st.builds(Goto, st.integers(0, last)),
            st.builds(Skip, st.integers(1, 3)),
            st.sampled_from([Again(), Say("Sing a song")]),
        )
        sources = [built_in] if instructions is None else [built_in, instructions]
        effects = st.lists(st.sampled_from(sources).flatmap(lambda s: s), min_size=1, max_size=2)
        printed = draw(st.dictionaries(st.integers(1, last), effects, max_size=last // 2))
        printed.pop(last, None)
        data: dict[str, Any] = {
            "name": "generated",
            "title": "A generated deck",
            "jokers": draw(st.integers(0, 8)),
            "gifts": sorted(draw(st.sets(st.integers(1, last)))),
            "cards": [{"number": n, "effect": printed.get(n, [])} for n in range(1, last + 1)],
        }
        try:
            rules = make_rules(load_deck(data))
        except DeckError:  # A pawn could get stuck, or an instruction does not fit its card.
            reject()
        return rules.deck

    return deck()


def games(rules: Rules, *, players: int | Iterable[int] = ANY_PLAYERS) -> SearchStrategy[Match]:
    """Finished matches, of the whole game or of the race alone, played at random."""
    return _seatings(rules, players).map(lambda seating: _played(rules, *seating))


def states(rules: Rules, *, players: int | Iterable[int] = ANY_PLAYERS) -> SearchStrategy[State]:
    """States that real games pass through: the first, the last, and those where chance acts too."""
    seatings = _seatings(rules, players)
    from hypothesis import strategies as st

    @st.composite
    def state(draw: DrawFn) -> State:
        count, first, race_only, seed = draw(seatings)
        moves = _played(rules, count, first, race_only, seed).moves
        start = (new_race if race_only else new_game)(rules, count, first=first)
        return reduce(partial(apply, rules), moves[: draw(st.integers(0, len(moves)))], start)

    return state()


def _seatings(
    rules: Rules, players: int | Iterable[int]
) -> SearchStrategy[tuple[int, int, bool, int]]:
    _need_hypothesis()
    from hypothesis import strategies as st

    check_is_rules(rules)
    return st.sampled_from(tables(rules, players)).flatmap(
        lambda table: st.tuples(
            st.just(table[0]),
            st.integers(0, table[0] - 1),
            st.just(table[1]),
            st.integers(0, 2**32),
        )
    )


def _played(rules: Rules, players: int, first: int, race_only: bool, seed: int) -> Match:
    match = Match.start(rules, players, seed=seed, first=first, race_only=race_only)
    luck = Luck(seed)
    for count in range(LONGEST_GAME):
        if match.state.is_over:
            return match
        match = match.play(any_move(match.legal_moves, luck, count))
    raise PluginError(f"the game has no end after {LONGEST_GAME:,} decisions under {rules!r}")


def _need_hypothesis() -> None:
    if find_spec("hypothesis") is None:
        raise SetupError(
            "strategies need the testing extra. Install the package again with it:"
            ' pip install "nathan-rules[testing]" (from a checkout: pip install ".[testing]")'
        )
