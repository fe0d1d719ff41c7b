"""Whether a printed sentence is true under some house rules. Each answer comes from the engine."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from ..._core.play import legal_moves, step
from ..._core.preview import preview
from ..._core.rulebook.race import Advance
from ..._core.rules import Rules
from ..._core.start import start
from ..._core.values.errors import PluginError, SetupError
from ..._core.values.events import Event, Obeyed, OrderSet, PawnMoved, Rolled
from ..._core.values.limits import MAX_PLAYERS
from ..._core.values.state import State, draft_of, freeze

_TRIAL_MOVES, _TRIAL_STARTS = 200, 8


def player_counts(rules: Rules, race_only: bool) -> range:
    """From the fewest to the most players that the house rules allow."""
    counts, allowed = range(1 if race_only else 2, MAX_PLAYERS + 1), []
    for count in counts:
        with suppress(SetupError):
            rules._run_checks(count, race_only)
            allowed.append(count)
    return range(allowed[0], allowed[-1] + 1) if allowed else counts


def bounces(rules: Rules) -> bool:
    """Whether a roll that is too high is counted backwards, as it is without house rules."""
    last = rules.deck.last
    if (tried := _walk(rules, last - 1, 2)) is None:
        return True
    return any(isinstance(event, PawnMoved) and last in event.path[:-1] for event in tried[1])


def first_home_wins(rules: Rules) -> bool:
    """Whether the first pawn on the last card wins at once, and alone."""
    tried = _walk(rules, rules.deck.last - 1, 1)
    return tried is None or tried[0].winners == (0,)


def shares_cards(rules: Rules) -> bool:
    """Whether landing on another pawn is the same as landing on a free card."""
    plain = next((card.number for card in rules.deck.cards[:-1] if not card.effects), 1)
    alone, beside = (_walk(rules, plain - 1, 1, others=card) for card in (0, plain))
    return alone is None or beside is None or alone[1] == beside[1]


def obeys_one_card(rules: Rules) -> bool:
    """Whether a pawn that a card sends to another is seen to be spared that one's instructions."""
    for card in rules.deck.cards:
        if not card.effects:
            continue
        if (tried := _walk(rules, card.number - 1, 1)) is None:
            return True
        state, events = tried
        end = state.player(0).position
        obeyed = {event.card for event in events if isinstance(event, Obeyed)}
        if obeyed and end not in obeyed and rules.deck.card(end).effects:
            return True
    return False


def _walk(
    rules: Rules, card: int, steps: int, *, others: int = 0
) -> tuple[State, tuple[Event, ...]] | None:
    """Seat 0's pawn walks from a card, while the others are on `others`.

    It is `None` if there is nothing to try: no house rule, or rules that allow no race alone.
    """
    if not rules.house_rules:
        return None
    try:
        game = draft_of(start(rules, player_counts(rules, True)[-1], 0, race_only=True))
    except SetupError:
        return None
    game._positions = tuple(card if seat == 0 else others for seat in range(game.player_count))
    return preview(rules, freeze(game), [Advance(steps)])


def trial_race(rules: Rules) -> Sequence[Event]:
    """The first events of a seeded race of random moves. With no house rule, there are none."""
    events: list[Event] = []
    if not rules.house_rules:
        return events
    with suppress(SetupError, PluginError):  # A real game will report it, with more to go on.
        state, luck = start(rules, player_counts(rules, True)[-1], 0, race_only=True), Random(0)
        for _ in range(_TRIAL_MOVES):
            if state.is_over:
                break
            state, more = step(rules, state, luck.choice(legal_moves(rules, state)))
            events += more
    return events


def goes_clockwise(trial: Sequence[Event]) -> bool:
    """Whether the order of play was never set, as by a rule that turns it round."""
    return not any(isinstance(event, OrderSet) for event in trial)


def first_seat_starts(rules: Rules, race_only: bool) -> bool:
    """Whether seat 0 has the first turn, whatever the luck."""
    count, luck = player_counts(rules, race_only)[-1], Random(0)
    with suppress(SetupError, PluginError):
        for _ in range(_TRIAL_STARTS if rules.house_rules else 0):
            state = start(rules, count, 0, race_only=race_only)
            for _ in range(_TRIAL_MOVES):
                if state.is_chance:
                    state, _events = step(rules, state, luck.choice(legal_moves(rules, state)))
            if state.turn != 0:
                return False
    return True


def dice_needed(rules: Rules, trial: Sequence[Event]) -> int:
    throws = (len(event.dice) for event in trial if isinstance(event, Rolled))
    return max([rules.settings.dice, *throws])


def moves_by_the_dice(rules: Rules, trial: Sequence[Event]) -> bool:
    """Whether each pawn walked the sum of the usual dice, unless the last card stopped it."""
    dice: tuple[int, ...] = ()
    for event in trial:
        if isinstance(event, Rolled):
            dice = event.dice
        elif isinstance(event, PawnMoved) and event.cause == "die" and event.to != rules.deck.last:
            is_usual_throw = len(dice) == rules.settings.dice
            if not is_usual_throw or sum(dice) != len(event.path):
                return False
    return True
