import copy
import os
import pickle
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

import nathan_rules as nr
from tests.support import only, random_match, rules_with

RULES = nr.make_rules()
START = nr.Match.start(RULES, 4, seed=7)
GAME = list(random_match(START))


def faces(match):
    return [move.face for move in only(nr.Die, match.moves)]


def test_a_player_always_has_the_move_until_someone_wins():
    assert not any(match.state.is_chance for match in GAME)
    assert GAME[-1].state.players[GAME[-1].state.winner].position == 63


def test_moves_and_events_are_those_of_the_core():
    state, events = START.state, ()
    for move in GAME[-1].moves:
        state, more = nr.step(RULES, state, move)
        events += more
    assert (state, events) == (GAME[-1].state, GAME[-1].events())


def test_events_since_counts_events():
    events = GAME[30].events()
    for since in range(len(events) + 3):
        assert GAME[30].events(since=since) == events[since:]


@pytest.mark.parametrize("since", [-1, True, "2", None])
def test_a_wrong_since_is_refused(since):
    with pytest.raises(nr.SetupError):
        START.events(since=since)


def test_notation_and_moves_play_alike():
    assert START.play("roll") == START.play(nr.Roll(), seat=0) != START


@pytest.mark.parametrize("move", ["lay 12", "roll", "nonsense"])
def test_a_wrong_seat_is_refused_before_the_move_is_looked_at(move):
    with pytest.raises(nr.IllegalMoveError, match=r"^seat 2 cannot play: it is for seat 0") as info:
        START.play(move, seat=2)
    assert info.value.code == "not_your_turn"


def test_nothing_is_played_after_the_end():
    for late in (lambda: GAME[-1].play("roll", seat=1), GAME[-1].autoplay):
        with pytest.raises(nr.IllegalMoveError) as caught:
            late()
        assert caught.value.code == "game_over"
    assert GAME[-1].play_forced() == GAME[-1]


def test_play_forced_stops_only_at_a_roll_a_choice_or_a_hidden_hand():
    def is_stop(match):
        view = match.view(match.state.seat)
        return (
            len(view.legal_moves) > 1
            or view.prompt == "roll"
            or view.players[view.seat].hand_size > 0
        )

    for match in GAME[:-1]:
        waiting = match.play_forced()
        assert is_stop(waiting)
        assert (waiting == match) is is_stop(match)


def test_undo_goes_back_one_play_and_the_luck_stays():
    for before, after in pairwise(GAME[:60]):
        assert after.undo() == before
        assert after.undo().play(after.moves[len(before.moves)]) == after


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(nr.IllegalMoveError) as caught:
        START.undo()
    assert caught.value.code == "nothing_to_undo"


def test_by_hand_the_host_plays_and_undoes_chance():
    throwing = nr.Match.by_hand(RULES, 1, race_only=True).play("roll")
    assert throwing.state.is_chance
    assert throwing.play("die 3").state.players[0].position == 3
    assert throwing.play("die 3").undo() == throwing
    with pytest.raises(nr.IllegalMoveError, match="a bot cannot play for chance"):
        throwing.autoplay()


def test_the_dice_do_not_depend_on_what_is_drawn_or_chosen():
    *_, race = random_match(nr.Match.start(rules_with(last=90), 2, seed=7, race_only=True))
    assert faces(race)[:25] == faces(GAME[-1])[:25]


def test_a_bots_thinking_does_not_change_the_next_roll():
    assert START.autoplay("random") == START.autoplay("greedy") == START.play("roll")


def test_seeded_luck_is_even():
    rules = rules_with(last=4, jokers=4)
    openings = [nr.Match.start(rules, 2, seed=seed).play("roll").moves for seed in range(2400)]
    dice, draws = (Counter(str(moves[n]) for moves in openings) for n in (1, 2))
    assert all(340 < dice[f"die {face}"] < 460 for face in range(1, 7))
    assert all(245 < draws[f"draw {card}"] < 355 for card in range(1, 5))
    assert 1120 < draws["draw joker"] < 1280


def test_one_seed_gives_one_game_under_any_hash_order():
    program = (
        "import nathan_rules as nr; m = nr.Match.start(nr.make_rules(), 5, seed=3)\n"
        "while not m.state.is_over: m = m.autoplay('random')\n"
        "print(nr.dumps(m))"
    )
    games = {
        subprocess.check_output(
            [sys.executable, "-O", "-c", program], env=os.environ | {"PYTHONHASHSEED": order}
        )
        for order in "12"
    }
    assert len(games) == 1
    assert nr.loads(games.pop()).state.is_over


def test_with_no_seed_each_match_has_its_own():
    assert nr.Match.start(RULES, 2) != nr.Match.start(RULES, 2)


@pytest.mark.parametrize("seed", [True, "4", 4.0, b"4", 2**2000], ids=lambda s: type(s).__name__)
def test_a_wrong_seed_is_refused(seed):
    with pytest.raises(nr.SetupError, match="seed must be an int"):
        nr.Match.start(RULES, 2, seed=seed)


def test_race_only_must_be_a_bool():
    with pytest.raises(nr.SetupError, match="race_only"):
        nr.Match.start(RULES, 2, race_only="no")


def test_the_seed_is_in_no_repr_and_no_view():
    match = nr.Match.start(RULES, 2, seed=987654321).play("roll")
    assert "987654321" not in f"{match!r} {match.state} {match.view(0)} {match.events()}"


def test_meta_is_copied_both_ways_and_compared_by_value():
    meta = {"names": ["Ana", "Bo"], "table": 3}
    match = nr.Match.start(RULES, 2, seed=1, meta=meta)
    meta["names"].clear()
    match.meta["names"].clear()
    assert match.play("roll").meta == {"names": ["Ana", "Bo"], "table": 3}
    same = nr.Match.start(RULES, 2, seed=1, meta={"table": 3, "names": ("Ana", "Bo")})
    assert (same, hash(same)) == (match, hash(match))
    assert match != nr.Match.start(RULES, 2, seed=1)


def test_meta_that_json_would_change_is_refused():
    endless = []
    endless.append(endless)
    for meta in ({1: "a"}, {"a": {1}}, float("nan"), b"bytes", endless, 10**5000):
        with pytest.raises(nr.SetupError, match="meta must be JSON"):
            nr.Match.start(RULES, 2, meta=meta)


def test_a_match_of_200_000_moves_compares_hashes_prints_copies_and_pickles():
    match = nr.Match.by_hand(rules_with(last=2), 1, race_only=True)
    for _ in range(100_000):
        match = match.play(nr.Roll()).play(nr.Die(4))  # Up to 2, and back to 0.
    twin = pickle.loads(pickle.dumps(match))
    assert (twin, hash(twin), copy.deepcopy(match)) == (match, hash(match), match)
    assert "200000 moves" in repr(match)
    assert nr.loads(nr.dumps(match)) == match
    with pytest.raises(nr.SaveError, match="at most 200,000 moves"):
        nr.dumps(match.play("roll"))


def test_a_move_shares_the_history_and_does_not_copy_it():
    history = list(GAME[-1]._last.backwards())
    assert all(any(match._last is link for link in history) for match in GAME)
