"""What the house rules tell `greedy` to play."""

import pytest
from nathan_house_rules import GoFish, SecondChance, Teams

import nathan_rules as nr
from nathan_rules.testing import position, script

CARDS = [{"number": n, "effect": "back 5" if n == 15 else ""} for n in range(1, 31)]
PITFALL = {"name": "pitfall", "jokers": 2, "cards": CARDS}


def view_after(rules, moves, **table):
    state, _ = script(rules, position(rules, **table), moves)
    return nr.view(rules, state, state.seat)


@pytest.mark.parametrize(
    ("others", "hand", "table", "advice"),
    [
        ([], [9, 30], {}, "give 30 to 1"),
        ([], [9, 30], {"pawns": [None, 0]}, "give 30 to 3"),
        ([], [nr.JOKER], {}, "keep"),
        (["forced-gift"], [nr.JOKER], {}, "give joker to 2"),
        (["spare-the-racers"], [9], {"pawns": [None, 0, None, 0]}, "keep"),
        (["forced-gift"], [9, nr.JOKER], {"out": [1, 3]}, "give joker to 2"),
    ],
)
def test_a_partner_is_given_no_picture_card(others, hand, table, advice):
    rules = nr.make_rules("plain", ["teams", *others])
    view = view_after(rules, "lay 7", players=4, laid=6, hands=[[7, *hand]], pile=[], **table)
    assert str(Teams().nathan_advise(view)) == advice


@pytest.mark.parametrize("others", [[], ["forced-gift"], ["spare-the-racers"]])
def test_greedy_follows_that_advice_for_whole_games(others):
    rules, gaps = nr.make_rules("plain", [*others, "teams"]), set()
    for seed in range(4):
        match = nr.Match.start(rules, 4, seed=seed)
        while not match.state.is_complete and not match.state.is_over:
            match = match.autoplay("greedy")
        gifts = [event for event in match.events() if isinstance(event, nr.Gave)]
        gaps |= {(gift.to - gift.seat) % 4 for gift in gifts if gift.card != nr.JOKER}
    assert gaps == {1, 3}


@pytest.mark.parametrize(
    ("hand", "advice"), [([2, 9], "ask 2"), ([3, 9], "None"), ([1, 2], "None")]
)
def test_go_fish_for_the_card_that_holds_up_ones_own(hand, advice):
    view = view_after(nr.make_rules("plain", ["go-fish"]), "", hands=[hand, [20], []], pile=[])
    assert str(GoFish().nathan_advise(view)) == advice


@pytest.mark.parametrize(
    ("others", "pawn", "parries", "advice"),
    [
        ([], 0, 0, "use-roll"),
        ([], 12, 0, "reroll"),
        ([], 12, 1, "use-roll"),
        ([], 25, 0, "reroll"),
        ([], 27, 0, "use-roll"),
        ([], 29, 0, "reroll"),
        (["no-exact-roll"], 29, 0, "use-roll"),
    ],
)
def test_a_second_chance_is_kept_for_harm_or_for_a_win(others, pawn, parries, advice):
    rules = nr.make_rules(PITFALL, ["second-chance", *others])
    view = view_after(rules, "roll, die 3", pawns=[pawn], parries=[parries])
    assert str(SecondChance().nathan_advise(rules, view)) == advice
