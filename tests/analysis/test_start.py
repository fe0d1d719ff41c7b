"""`simulate` and `analyse` from a position."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from attrs import evolve

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.analysis import _walk as walk
from nathan_rules.analysis import analyse, report, simulate
from nathan_rules.analysis._size import surely_exceeds
from nathan_rules.analysis._summary import summarise
from nathan_rules.analysis._words import ReportSentences
from nathan_rules.testing import position, script
from tests.analysis.kit import Dice, assert_figures_agree, track
from tests.plugins.kit import rule
from tests.support import states_of_a_game

COIN = Dice(faces=2)
LIGHTHOUSE = nr.make_rules()


def after(rules, state, *moves):
    return script(rules, state, *moves)[0]


def assert_agree(rules, state, games=400):
    exact = analyse(rules, start=state)
    played = simulate(rules, start=state, games=games, workers=1)
    assert_figures_agree(played, exact)
    return exact, played


@pytest.mark.parametrize(
    ("moves", "chance", "turns", "rolls"),
    [
        # Both pawns are one card from the end, where a 1 wins and a 2 bounces back to that card.
        # So the seat that rolls wins with p = 1/2 + (1 - p)/2 = 2/3, after two rolls on average.
        ([], 2 / 3, 2, 2),
        (["roll"], 2 / 3, 2, 2),
        (["roll", "die 2"], 1 / 3, 2, 2),
        (["roll", "die 1"], 1, 0, 0),
    ],
)
def test_a_case_worked_by_hand(moves, chance, turns, rolls):
    rules = track(5, None, COIN)
    state = after(rules, position(rules, pawns=[4, 4], turn=1), *moves)
    exact, _ = assert_agree(rules, state)
    assert exact.win_chances == pytest.approx((1 - chance, chance))
    assert (exact.expected_turns, exact.expected_rolls) == pytest.approx((turns, rolls))


def test_in_mid_turn_the_turn_counts_and_its_roll_does_not():
    rules = track(4, {3: "back 3"}, Dice(faces=1), jokers=1)
    state = after(rules, position(rules, pawns=[2], parries=[1], players=1), "roll", "die 1")
    assert state.prompt == "parry"
    exact, played = assert_agree(rules, state, games=30)
    assert (exact.turn_chances, exact.roll_chances) == ((0, 0, 1), (0, 1))
    assert exact.best_parries == ((3, 1),) and exact.landings == (0, 0, 0, 0, 1)
    assert played.turn_counts == (0, 0, 30) and played.parried_share == 1


@pytest.mark.parametrize(
    "house_rules", [[], ["reverse", "knock-out:rounds=1"], ["pick-a-die"], ["roll-to-start"]]
)
def test_exact_and_simulated_figures_agree_at_every_kind_of_state(house_rules):
    rules = track(5, {2: "skip 1"}, COIN, *house_rules)
    states = states_of_a_game(rules, nr.new_race(rules, 3 if len(house_rules) > 1 else 2))
    for state in {(one.prompt, len(one.order)): one for one in reversed(states)}.values():
        assert_agree(rules, state, games=60)


@pytest.mark.parametrize("house_rules", [[], ["roll-to-start"]])
def test_the_first_state_gives_the_figures_of_the_whole_game(house_rules):
    rules = track(6, {4: "back 2"}, *house_rules, jokers=2)
    for start, options in (nr.new_game(rules, 3), {}), (nr.new_race(rules, 3), {"race_only": True}):
        whole = simulate(rules, 3, games=10, workers=1, **options)
        rest = simulate(rules, start=start, games=10, workers=1)
        assert evolve(rest, start=None, rule_uses=whole.rule_uses, **options) == whole
    whole, rest = analyse(rules, 2), analyse(rules, 2, start=nr.new_race(rules, 2))
    assert evolve(rest, start=None, rule_uses=whole.rule_uses) == whole


def test_a_question_before_the_first_turn_is_not_in_a_turn():
    def greet(event: nr.Joined):
        return [p.Ask(event.seat, "greet", {nr.Roll(): []})]

    rules = track(3, None, Dice(faces=1), rule(after=greet))
    exact, played = assert_agree(rules, nr.new_race(rules, 2), games=30)
    assert exact.expected_turns == played.turns.value == analyse(rules, 2).expected_turns == 5


def test_a_game_is_the_match_from_that_state_with_its_true_hands():
    states = states_of_a_game(LIGHTHOUSE, nr.new_game(LIGHTHOUSE, 2))
    start = next(state for state in states[40:] if state.prompt == "roll")
    assert not start.is_complete
    match = nr.Match.from_state(LIGHTHOUSE, start, seed=3 * 10**9)
    while not match.state.is_over:
        match = match.autoplay("random")
    result = simulate(LIGHTHOUSE, start=start, games=1, seed=3, bots="random", workers=1)
    assert result.wins_by_seat[match.state.winner].total == 1
    assert result.story_wins_by_seat[match.state.story_winner].total == 1
    assert result.turns.total == 1 + sum(type(event) is nr.TurnBegan for event in match.events())


def test_a_story_that_was_decided_before_is_not_measured():
    start = position(LIGHTHOUSE, pawns=[50, 20], story_winner=1)
    result = simulate(LIGHTHOUSE, start=start, games=3, workers=1)
    assert result.story_wins_by_seat == result.story_wins_by_bot == ()
    assert result.story_winner_wins is None and "wins the story" not in report(result)


def test_a_seat_that_is_out_neither_wins_nor_waits():
    rules = track(9, None, Dice(faces=1))
    start = position(rules, pawns=[0, 8, 0, 0], out=[1], order=[3, 2, 0], turn=2)
    exact, played = assert_agree(rules, start, games=30)
    assert exact.win_chances == (0, 0, 1, 0) and played.worst_wait == 2


def test_a_card_in_a_zone_keeps_the_story_incomplete():
    shelf = p.Zone("shelf")

    def hand_over(state, event: nr.Rolled):
        return [p.MoveCard(card, shelf, nr.Hand(event.seat)) for card in shelf.cards(state)]

    rules = track(4, None, rule(after=hand_over))
    start = position(rules, 2, laid=3, zones={shelf: [4]}, hands=[[], []], pawns=[0, None])
    assert simulate(rules, start=start, games=5, workers=1).unfinished.total == 0
    with pytest.raises(nr.SetupError, match=r"need a complete story.*use simulate"):
        analyse(rules, start=start)


@pytest.mark.parametrize("winners", [(), (0, 1)])
def test_a_finished_game_is_its_own_result_even_with_no_story(winners):
    start = nr.Match.start(LIGHTHOUSE, 3, seed=0).stop(winners=winners).state
    exact, played = assert_agree(LIGHTHOUSE, start, games=30)
    assert exact.win_chances == tuple(seat in winners for seat in range(3))
    assert exact.shared_chance == played.shared_wins.value == bool(winners)
    assert played.turns.total == played.unfinished.total == 0 and exact.traps == ()
    for result in exact, played:
        assert "already over" in report(result) and "Half the games" not in report(result)


def test_a_comparison_is_the_same_in_any_workers():
    rules = nr.make_rules("lighthouse", ["pick-a-die"])
    other = nr.make_rules("lighthouse", ["pick-a-die", "bump"])
    start = after(rules, position(rules, pawns=[50, 52], turn=1), "roll", "die 2", "die 5")
    options = {"start": start, "games": 8, "against": other}
    here = simulate(rules, workers=1, **options)
    assert here.against == simulate(other, start=start, games=8, workers=1)
    assert here == simulate(rules, workers=2, **options)
    with ThreadPoolExecutor(2) as executor:
        assert here == simulate(rules, executor=executor, **options)


def test_a_result_says_where_it_began_and_its_data_shows_no_hand():
    start = position(LIGHTHOUSE, hands=[[7], [9]], turn=1)
    result = simulate(LIGHTHOUSE, start=start, games=1, workers=1)
    assert result.start is start and repr(start) not in repr(result)
    data = json.loads(json.dumps(nr.to_data(result)))["start"]
    assert data["turn"] == 1 and [one["cards"] for one in data["players"]] == [None, None]
    assert nr.to_data(analyse(track(3)))["start"] is None


@pytest.mark.parametrize(
    ("language", "told", "untrue"),
    [
        ("en", "from a position", "A game lasts|in a game|whole game|race alone|starts|even share"),
        ("fr", "d’une position", "Une partie dure|par partie|entier|seule|commence|partage égal"),
    ],
)
def test_the_words_are_about_the_rest_of_the_game(language, told, untrue):
    rules = track(6, {4: "back 2"}, "bump")
    start, options = position(rules, pawns=[3, 1], turn=1), {"games": 30, "workers": 1}
    for result in (
        analyse(rules, start=start),
        simulate(rules, start=start, **options),
        simulate(rules, start=start, against=track(6), **options),
    ):
        page, summary = (
            report(result, language=language),
            summarise(result, ReportSentences(language)),
        )
        for text in page, repr(summary):
            assert told in text and not re.search(untrue, text)
        assert 'stroke-dasharray="5 5"' not in page
    assert re.search(untrue, report(analyse(rules, 2), language=language))


def test_a_report_needs_no_race_alone():
    rules = track(4, None, rule(check=lambda race_only: "no story" if race_only else None))
    assert "Turns left" in report(simulate(rules, start=nr.new_game(rules, 2), games=1, workers=1))
    with pytest.raises(nr.SetupError, match="as a race alone: no story"):
        simulate(rules, start=nr.new_race(track(4), 2))


@pytest.mark.parametrize("measure", [simulate, analyse])
def test_a_state_of_other_rules_is_refused(measure):
    rules, forked = track(6), track(6, {1: "fork 2 3"})
    large_die, costly = track(6, {2: "fork 0 1"}, Dice(faces=10)), track(6, {1: "back 1"}, jokers=1)
    set_ups = track(6, None, "roll-to-start", rule(setup=lambda: ()))
    parrying = after(costly, position(costly, pawns=[0, 0], parries=[1]), "roll", "die 1")
    for played, start, reason in [
        (rules, nr.new_race(track(7), 2), "0 to 6 cards laid"),
        (rules, nr.new_race(track(5), 2), "card 6 is in 0 places"),
        (rules, nr.new_race(track(6, jokers=2), 2), "jokers do not add up"),
        (rules, after(forked, nr.new_race(forked, 2), "roll", "die 1"), "no rule has the move"),
        (rules, nr.new_race(set_ups, 2), "set-up is pending"),
        (track(6, jokers=1), parrying, "card 1 has nothing to obey"),
        (rules, after(large_die, nr.new_race(large_die, 2), "roll", "die 10"), "a die shows"),
    ]:
        with pytest.raises(nr.SetupError, match=f"not a state of `rules`: .*{reason}"):
            measure(played, start=start)
    with pytest.raises(nr.SetupError, match=r"use match\.state"):
        measure(rules, start=nr.Match.start(rules, 2))
    with pytest.raises(nr.SetupError, match="players is 1, but start has 2"):
        measure(rules, 1, start=nr.new_race(rules, 2))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"race_only": True}, "start or race_only, not both"),
        ({"against": track(5)}, "not a state of `against`"),
        ({"start": None}, "needs the number of players"),
    ],
)
def test_simulate_refuses_what_does_not_go_with_start(options, reason):
    with pytest.raises(nr.SetupError, match=reason):
        simulate(track(6), **{"start": nr.new_race(track(6), 2), **options})


@pytest.mark.parametrize(
    ("table", "moves"),
    [
        ({"turn": 1}, []),
        ({"turn": 2, "order": [2, 1, 0]}, ["roll"]),
        ({"turn": 1, "skips": [2, 0, 1]}, []),
        ({"turn": 3, "pawns": [0, 9, 2, 1], "out": [1]}, []),
    ],
)
def test_a_large_race_is_refused_with_no_walk_from_any_turn(monkeypatch, table, moves):
    monkeypatch.setattr(walk, "walk", lambda *_: pytest.fail("it walked"))
    start = position(LIGHTHOUSE, **{"pawns": [3, 20, 5], "parries": [1, 0, 1], **table})
    with pytest.raises(nr.SetupError, match="more than 200,000 states"):
        analyse(LIGHTHOUSE, start=after(LIGHTHOUSE, start, *moves))


def test_a_table_too_large_at_the_start_fits_near_the_end():
    rules = nr.make_rules("plain")
    start = position(rules, pawns=[60, 58, 61], turn=1)
    states = analyse(rules, start=start).states
    assert not surely_exceeds(rules, 3, states, start) and surely_exceeds(rules, 3, states)
