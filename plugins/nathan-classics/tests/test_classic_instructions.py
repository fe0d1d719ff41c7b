import pytest

import nathan_rules as nr
from nathan_rules.render import Narrator
from nathan_rules.testing import check_rules, position, script

ALL = [
    *("forward-by-roll", "back-by-roll", "wait", "everyone-forward 2", "everyone-back 2"),
    *("gain-parry", 'challenge "Count to twenty!" 3 2'),
]


def rules_with(effects, jokers=0):
    cards = [{"number": n, "effect": effects.get(n, "")} for n in range(1, 21)]
    return nr.make_rules({"name": "short", "jokers": jokers, "gifts": [], "cards": cards})


def after(effect, moves, jokers=0, **table):
    rules = rules_with({10: effect}, jokers)
    return script(rules, position(rules, **table), moves)[0]


def pawns(state):
    return [player.position for player in state.players]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("forward-by-roll", [14, 1, 0]),
        ("back-by-roll", [6, 1, 0]),
        ("everyone-forward 2", [12, 3, 0]),
        ("everyone-back 2", [8, 0, 0]),
    ],
)
def test_pawns_move_as_the_card_says(effect, expected):
    table = {"laid": 19, "hands": [[], [], [20]], "pawns": [6, 1, None]}
    assert pawns(after(effect, "roll, die 4", **table)) == expected


def test_a_rival_may_win_when_everyone_moves():
    assert after("everyone-forward 2", "roll, die 4", pawns=[6, 18]).winner == 1


def test_a_pawn_waits_until_another_arrives_and_takes_its_place():
    rules = rules_with({10: "wait"})
    state, _ = script(rules, position(rules, pawns=[9, 7]), "roll, die 1, roll, die 1")
    assert (state.turn, [m.seat for m in nr.view(rules, state, None).markers]) == (1, [0])
    state, _ = script(rules, state, "roll, die 2, roll, die 3")
    assert (pawns(state), [m.seat for m in nr.view(rules, state, None).markers]) == ([13, 10], [1])


def test_a_pawn_that_is_carried_off_waits_no_more():
    rules = rules_with({10: "wait", 3: "everyone-back 1"})
    state, _ = script(rules, position(rules, pawns=[9, 2]), "roll, die 1, roll, die 1, roll, die 4")
    assert pawns(state) == [13, 2]


@pytest.mark.parametrize("start", [[9], [9, 11]])
def test_a_pawn_sets_off_again_when_nobody_can_come(start):
    rules = rules_with({10: "wait", 12: "wait"})
    moves = ["roll, die 1"] * len(start) + ["roll, die 5"]
    assert pawns(script(rules, position(rules, pawns=start), *moves)[0])[0] == 15


def test_a_waiting_racer_still_draws_and_lays():
    moves = "roll, die 1, draw 16, end, roll, die 1, draw 15, lay 15, end, roll, die 1, draw 18"
    state = after("wait", f"{moves}, lay 16", laid=14, hands=[[], [20]], pawns=[9, None])
    assert (state.laid, state.position) == (16, 10)


@pytest.mark.parametrize(("jokers", "spent", "parries"), [(2, 0, 1), (1, 1, 1), (0, 0, 0)])
def test_a_parry_comes_from_the_reserve_or_else_from_those_spent(jokers, spent, parries):
    state = after("gain-parry", "roll, die 1", jokers, pawns=[9, 0], spent=spent)
    assert (state.player(0).parries, state.spent) == (parries, 0)


@pytest.mark.parametrize(("verdict", "card"), [("challenge-met", 13), ("challenge-missed", 8)])
def test_the_next_seat_judges_a_challenge_for_the_table(verdict, card):
    rules = rules_with({10: ALL[-1]})
    state, _ = script(rules, position(rules, pawns=[9, 0]), "roll, die 1")
    assert "did Fox meet the challenge “Count" in Narrator(rules).prompt(nr.view(rules, state, 1))
    assert pawns(script(rules, state, verdict)[0]) == [card, 0]


@pytest.mark.parametrize(
    "effect", ["everyone-forward 0", "everyone-back 21", 'challenge " "', 'challenge "Hop" 1 21']
)
def test_a_senseless_card_is_refused(effect):
    with pytest.raises(nr.DeckError, match=r"distance|nothing to do"):
        rules_with({10: effect})


def test_all_together_pass_check_rules():
    check_rules(rules_with(dict(zip(range(2, 20, 2), [*ALL, "wait", "wait"], strict=True)), 4))


def test_a_pawn_does_not_wait_for_one_that_is_out():
    state = after("wait", "roll, die 2, roll, die 3", pawns=[8, 0], out=[1])
    assert state.player(0).position == 13


@pytest.mark.parametrize("table", [{"out": [1]}, {"order": [2, 1, 0]}])
def test_the_next_to_play_judges_a_challenge(table):
    state = after('challenge "Sing"', "roll, die 2", pawns=[8, 0, 0], **table)
    assert (state.prompt, state.seat) == ("challenge", 2)


def test_everyone_is_those_who_are_in():
    state = after("everyone-forward 2", "roll, die 2", pawns=[8, 1, 1], out=[1])
    assert [player.position for player in state.players] == [12, 1, 3]
