import pytest

import nathan_rules as nr
from nathan_rules.render import Narrator
from nathan_rules.testing import position, script


def play(house_rules, moves, **table):
    rules = nr.make_rules("plain", house_rules)
    state, events = script(rules, position(rules, **table), moves)
    narrator = Narrator(rules)
    markers = [narrator.marker(marker) for marker in nr.view(rules, state, None).markers]
    return state, list(narrator.events(events)), markers


def both_orders(*names):
    return pytest.mark.parametrize("house_rules", [names, names[::-1]])


@pytest.mark.parametrize(("players", "team"), [(4, (1, 3)), (6, (1, 4))])
def test_partners_sit_opposite_and_win_together(players, team):
    pawns = [0, 60, *[0] * (players - 2)]
    state, told, _ = play(["teams"], "roll, die 3", pawns=pawns, turn=1)
    assert (state.winner, state.winners) == (1, team)
    assert told[-1].endswith("win as a team!")


@pytest.mark.parametrize("players", [1, 2, 3, 5])
def test_teams_refuses_other_numbers(players):
    with pytest.raises(nr.SetupError, match="4 or 6"):
        nr.new_race(nr.make_rules("plain", ["teams"]), players)


def test_the_story_winner_wins_and_is_told_so():
    state, told, _ = play(["story-only"], "roll, die 1, draw 1, lay 1, end")
    assert (state.winners, state.story_winner) == ((0,), 0)
    assert told[-1] == "The story alone decides, so Fox wins the game!"


@both_orders("story-only", "teams")
def test_the_story_winners_partner_wins_too(house_rules):
    state, told, _ = play(house_rules, "roll, die 1, draw 1, lay 1, end", players=4)
    assert state.winners == (0, 2)
    assert told[-1] == "The story alone decides, so Fox and Rabbit win the game!"


def test_the_others_play_on_for_places():
    state, _, markers = play(["play-on"], "roll, die 3, roll, die 1", pawns=[60, 5, 61])
    assert (state.is_over, markers) == (False, ["Fox is first."])
    state, _, markers = play(
        ["play-on"], "roll, die 3, roll, die 1, roll, die 2", pawns=[60, 5, 61]
    )
    assert state.winners == (0,)
    assert markers == ["Fox is first.", "Rabbit is in place 2.", "Owl is in place 3."]


@both_orders("play-on", "teams")
def test_teams_play_on_and_the_first_to_finish_wins_for_both(house_rules):
    state, *_ = play(house_rules, ", ".join(["roll, die 1"] * 3), pawns=[62] * 4, turn=1)
    assert (state.winner, state.winners) == (1, (1, 3))


@pytest.mark.parametrize("ending", ["play-on", "together"])
@pytest.mark.parametrize("other", ["bump", "duel", "six-again"])
def test_a_finished_pawn_stays_and_has_no_turn(ending, other):
    moves = "roll, die 6, roll, die 6, roll, die 1, roll, die 1"
    for house_rules in ([ending, other], [other, ending]):
        state, told, _ = play(house_rules, moves, pawns=[57, 57, 10, 20])
        assert ([player.position for player in state.players], state.turn) == ([63, 63, 11, 21], 2)
        assert not any("again" in sentence for sentence in told)


@pytest.mark.parametrize("ending", ["play-on", "together"])
def test_a_finished_racer_still_lays_a_card_that_the_story_needs(ending):
    table = {"laid": 63, "covered": [5, 6], "hands": [[], [6, 5]], "pile": [], "pawns": [60, 1, 1]}
    rules = nr.make_rules("plain", [ending])
    state, _ = script(rules, position(rules, **table), "roll, die 3, end")
    assert (state.turn, state.player(0).position) == (1, 63)
    table |= {"covered": [6, 7], "hands": [[], [6, 7]]}
    moves = "roll, die 3, end, roll, die 1, exchange 7, give 6 to 0, end, roll, die 1, end"
    state, _ = script(rules, position(rules, **table), f"{moves}, roll, die 2, exchange 6, end")
    assert (state.is_complete, state.player(0).position) == (True, 63)


def test_all_win_if_the_last_pawn_finishes_on_the_last_turn():
    moves = "roll, die 1, roll, die 1, roll, die 1"
    state, _, markers = play(["together:turns=2"], moves, pawns=[62, 61])
    assert (state.winners, markers) == ((0, 1), ["This is everyone’s last turn!"])


@pytest.mark.parametrize(("pawns", "turn", "rolls"), [([0], 0, 3), ([0, 0], 1, 6), ([62, 0], 0, 4)])
def test_nobody_wins_once_everyone_has_had_their_turns(pawns, turn, rolls):
    moves = ", ".join(["roll, die 1"] * rolls)
    state, told, markers = play(["together:turns=3"], moves, pawns=pawns, turn=turn)
    assert (state.is_over, state.winners, markers) == (True, (), ["Time is up."])
    assert told[-1].startswith("Time is up")


def test_an_extra_turn_costs_no_time():
    state, *_ = play(["together:turns=1", "six-again"], "roll, die 6, roll, die 6", pawns=[0])
    assert not state.is_over


@both_orders("together:turns=1", "roll-to-start")
def test_rolling_to_start_costs_no_time(house_rules):
    rules = nr.make_rules("plain", house_rules)
    state, _ = script(rules, nr.new_race(rules, 2), "die 1, die 2, roll, die 1")
    assert (state.is_over, state.turn) == (False, 0)
    assert script(rules, state, "roll, die 1")[0].is_over
