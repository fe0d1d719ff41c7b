"""Figures under rules that change the order, put a seat out, throw more dice or advise the bots."""

import pytest

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.analysis import analyse, simulate
from nathan_rules.analysis._size import surely_exceeds
from tests.analysis.kit import Dice, Path, assert_figures_agree, track
from tests.plugins.kit import rule

ONE_STEP = Dice(faces=1)


def set_up(*effects):
    return rule("Opening", setup=lambda: effects)


SAVINGS = set_up(*(p.Memory("coins.held", 0, per_seat=True).add(2, seat=seat) for seat in (0, 1)))


@pytest.mark.parametrize(
    ("house_rules", "players", "faces"),
    [
        (["reverse"], 3, 3),
        (["knock-out:rounds=1"], 3, 3),
        (["pick-a-die"], 2, 3),
        ([SAVINGS, "coins:price=1"], 2, 3),
        (["reverse", "knock-out:rounds=1", "pick-a-die"], 3, 2),
    ],
)
def test_exact_and_simulated_figures_agree(house_rules, players, faces):
    rules = track(6, {4: "back 2"}, Dice(faces=faces), *house_rules)
    exact = analyse(rules, players)
    played = simulate(rules, players, games=600, race_only=True, workers=1)
    acted = played.rule_uses[-1].acted, exact.rule_uses[-1].acted
    assert exact.rule_uses[-1].acted > 0.5
    assert_figures_agree(played, exact, acted, rounding=0)


def test_both_follow_advice():
    advising = rule(advise=lambda view: Path(3) if view.prompt == "fork" else None)
    rules = track(4, {1: "fork 0 3"}, ONE_STEP, advising)
    assert analyse(rules, 2).win_chances == (1, 0)
    assert simulate(rules, 2, games=20, race_only=True, workers=1).turns.value == 3


def test_two_dice_of_which_one_is_played_are_one_roll():
    rules = track(4, None, ONE_STEP, "pick-a-die")
    assert analyse(rules).expected_rolls == 4
    assert simulate(rules, 1, games=1, race_only=True, workers=1).rolls.value == 4


@pytest.mark.parametrize("leaving", [[1], [1, 2], [0, 1, 2]])
def test_a_seat_that_is_out_is_not_waiting(leaving):
    def after(event: nr.PawnMoved):
        return map(p.Eliminate, leaving) if (event.seat, event.to) == (0, 2) else None

    rules = track(12, None, ONE_STEP, rule(after=after))
    assert simulate(rules, 3, games=1, race_only=True, workers=1).worst_wait == 2


@pytest.mark.parametrize(
    ("house_rule", "players"),
    [
        ("reverse", 4),
        ("knock-out", 4),
        (set_up(p.NextTurn(1)), 3),
        (set_up(p.SetOrder([2, 1, 0])), 3),
    ],
)
def test_a_large_race_is_known_without_a_walk_in_any_order(house_rule, players):
    assert surely_exceeds(nr.make_rules("plain", [house_rule]), players, 200_000)
