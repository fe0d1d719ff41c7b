from collections import Counter
from functools import cache
from itertools import product
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules.analysis import analyse, simulate
from tests.analysis.kit import Dice, Waving, assert_figures_agree, track

ONE_STEP, COIN = Dice(faces=1), Dice(faces=2)


def close(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-9)


def mean_of(chances):
    return sum(count * chance for count, chance in enumerate(chances))


def by_value_iteration(last, effects, parries, dice, missed_turn_costs):
    """The lowest expected cost, from the rules of the race and not from the engine."""

    @cache
    def walked(card, steps):
        return max(0, min(card + steps, 2 * last - card - steps))

    @cache
    def obeying(card):
        word, _, number = effects.get(card, "again").partition(" ")
        n = int(number or 0)
        to = {"forward": walked(card, n), "back": walked(card, -n), "goto": n}.get(word, card)
        return to, n * missed_turn_costs if word == "skip" else 0

    def after(card, held):
        to, penalty = obeying(card)
        obeyed = cost[to, held] + penalty
        return min(obeyed, cost[card, held - 1]) if held and card in effects else obeyed

    throws = Counter(map(sum, product(range(1, 7), repeat=dice)))
    cost = dict.fromkeys(product(range(last + 1), range(parries + 1)), 0.0)
    while True:
        before = dict(cost)
        landing = {place: after(*place) for place in cost}
        for card, held in product(range(last), range(parries + 1)):
            total = sum(ways * landing[walked(card, n), held] for n, ways in throws.items())
            cost[card, held] = 1 + total / 6**dice
        if all(cost[place] - before[place] < 1e-13 for place in cost):
            return cost[0, parries]


@settings(max_examples=12)
@given(
    effects=st.dictionaries(
        st.integers(1, 13),
        st.sampled_from(
            ["forward 2", "forward 9", "back 4", "goto 0", "goto 14", "skip 2", "again"]
        ),
        max_size=5,
    ),
    jokers=st.integers(0, 2),
    dice=st.integers(1, 2),
)
def test_best_play_agrees_with_a_separate_solver(effects, jokers, dice):
    rules = track(14, effects, Dice(dice=dice), jokers=jokers)
    by_rolls, by_turns = analyse(rules), analyse(rules, fewest="turns")
    assert by_rolls.expected_rolls == close(by_value_iteration(14, effects, jokers, dice, 0))
    assert by_turns.expected_turns == close(by_value_iteration(14, effects, jokers, dice, 1))
    assert mean_of(by_rolls.roll_chances) == close(by_rolls.expected_rolls)
    assert mean_of(by_turns.turn_chances) == close(by_turns.expected_turns)


def test_missed_and_earned_turns_are_turns_and_two_dice_are_one_roll():
    odds = analyse(track(8, {2: "skip 2", 4: "again, forward 2"}, Dice(dice=2, faces=1)))
    assert odds.roll_chances == (0, 0, 0, 1)
    assert odds.turn_chances == (0, 0, 0, 0, 0, 1)
    assert odds.landings == (0, 0, 1, 0, 1, 0, 1, 0, 1)


def test_a_parry_is_kept_for_the_worse_card():
    odds = analyse(track(6, {1: "skip 1", 2: "skip 3", 3: 'say "Hi"'}, ONE_STEP, jokers=1))
    assert odds.best_parries == ((2, 1),)
    assert (odds.expected_rolls, odds.expected_turns) == (6, 7)


def test_an_earned_turn_comes_before_the_next_seats():
    # Seat 0 wins at once with a 2, or else with a 1 on its earned turn: a 2 bounces it back.
    assert analyse(track(2, {1: "again"}, COIN), 2).win_chances == close((1, 0))
    assert analyse(track(2, {}, COIN), 2).win_chances == close((2 / 3, 1 / 3))


def test_a_trap_makes_the_race_infinite_and_only_its_own_landings():
    odds = analyse(track(7, {1: "goto 7", 4: "goto 3", 5: "goto 3"}, COIN))
    assert (odds.expected_rolls, odds.expected_turns) == (inf, inf)
    assert (odds.win_chances, odds.endless_chance) == (close((0.5,)), close(0.5))
    assert odds.traps == (2, 3)
    assert odds.landings == (0, 0.5, 0.5, inf, inf, inf, 0, 0.5)
    assert odds.roll_chances == (0, 0.5)


def test_a_race_that_can_never_end_is_reported_as_such():
    odds = analyse(track(3, {1: "goto 0"}, ONE_STEP))
    assert (odds.win_chances, odds.endless_chance, odds.expected_rolls) == ((0,), 1, inf)
    assert (odds.roll_chances, odds.traps) == ((), (0,))


def test_the_least_chance_of_a_trap_is_infinite_and_worth_any_detour():
    # Two gambles in a row lead to card 6, a trap, once in 10**18 games.
    effects = {3: "gamble 999999999 15 4", 5: "gamble 999999999 15 6", 7: "goto 6"}
    doomed = analyse(track(16, effects, ONE_STEP))
    assert (doomed.expected_rolls, doomed.traps) == (inf, (6,))
    careful = analyse(track(16, {1: "fork 2 8", **effects}, ONE_STEP))
    assert (careful.endless_chance, careful.expected_rolls) == (0, 9)


def test_a_lone_pawn_wins_rather_than_end_the_game_early():
    odds = analyse(track(5, {1: "quit"}, ONE_STEP, jokers=1))
    assert (odds.win_chances, odds.expected_rolls, odds.traps) == ((1,), 5, (1,))
    assert analyse(track(5, {1: "quit"}, ONE_STEP)).draw_chance == 1


def test_a_card_that_draws_the_game_is_a_trap_and_the_rivals_card_is_not():
    assert analyse(track(9, {4: "quit"}), 2).traps == (4,)


def test_a_plugins_choice_is_made_for_the_best_alone_and_at_random_in_company():
    rules = track(6, {1: "fork 2 5"}, ONE_STEP)
    assert analyse(rules).expected_rolls == 2
    assert analyse(rules, 2).win_chances == close((0.75, 0.25))


def test_a_free_move_that_leads_nowhere_is_not_played_for_ever():
    effects = {3: "back 2", 7: "skip 1"}
    odds = analyse(track(9, effects, Waving(), jokers=2))
    assert odds.expected_rolls == close(analyse(track(9, effects, jokers=2)).expected_rolls)


def gauntlet(sixes):
    return track(6 * sixes, {card: "goto 0" for card in range(6 * sixes) if card % 6 and card})


def test_a_race_of_millions_of_rolls_is_still_exact():
    odds = analyse(gauntlet(8))
    assert odds.expected_rolls == close(sum(6**run for run in range(1, 9)))
    assert odds.win_chances == close((1,))
    assert len(odds.roll_chances) == 10_001


@pytest.mark.parametrize("sixes", [16, 22, 30])
def test_a_race_too_long_for_floating_point_is_refused(sixes):
    with pytest.raises(nr.SetupError, match="lasts too long"):
        analyse(gauntlet(sixes))


def test_too_many_states_are_refused_with_a_pointer_to_simulate():
    with pytest.raises(nr.SetupError, match=r"more than 1,000 states.*simulate"):
        analyse(nr.make_rules(), 6, max_states=1_000)


@pytest.mark.parametrize(
    "arguments", [{"players": 0}, {"players": True}, {"fewest": []}, {"max_states": 0}]
)
def test_a_wrong_argument_is_refused(arguments):
    with pytest.raises(nr.SetupError, match="must be"):
        analyse(nr.make_rules(), **arguments)


@pytest.mark.parametrize("deck", ["lighthouse", "carnival"])
def test_our_stories_have_no_trap(deck):
    odds = analyse(nr.make_rules(deck))
    assert (odds.traps, odds.win_chances) == ((), close((1,)))


def assert_agrees(measured, exact):
    assert_figures_agree(measured, exact, *zip(measured.landings, exact.landings, strict=True))
    for turns, count in enumerate(measured.turn_counts):
        assert count / measured.games == pytest.approx(exact.turn_chances[turns], abs=0.03)


def test_simulate_agrees_with_analyse_for_two_greedy_bots():
    effects = {2: "fork 1 5", 3: "again", 4: "skip 1", 6: "gamble 2 8 0", 7: "back 3", 9: "quit"}
    rules = track(11, effects, "bump", "second-chance", jokers=1)
    assert_agrees(simulate(rules, 2, games=2_000, race_only=True, workers=1), analyse(rules, 2))


def test_a_bot_that_follows_the_advice_gets_the_figures():
    rules = nr.make_rules()
    exact = analyse(rules)

    def advised(view):
        pawn = view.players[0]
        return nr.Parry() if (pawn.position, pawn.parries) in exact.best_parries else nr.Obey()

    assert_agrees(simulate(rules, 1, games=1_500, race_only=True, bots=advised, workers=1), exact)
