from collections import Counter
from math import inf, nan

import pytest
from attrs import evolve
from scipy import stats

import nathan_rules as nr
from nathan_rules.analysis import simulate
from nathan_rules.analysis._results import mean, share, share_difference
from tests.analysis.kit import Dice, Wave, Waving, track

RULES = nr.make_rules()
ONE_STEP = Dice(faces=1)


def totals(estimates):
    return [estimate.total for estimate in estimates]


def test_each_game_is_an_ordinary_match_and_the_bots_take_the_seats_in_turn():
    bots, games = ["greedy", "random", "random"], 9
    seen = Counter()
    for number in range(games):
        seating = [bots[(seat + number) % 3] for seat in range(3)]
        match = nr.Match.start(RULES, 3, seed=5 * 10**9 + number)
        while not match.state.is_over:
            match = match.autoplay(seating[match.state.seat])
        winner, story = match.state.winner, match.state.story_winner
        seen.update([winner, seating[winner], ("story", story), ("story", seating[story])])
        seen["both"] += winner == story
        seen["rolls"] += match.moves.count(nr.Roll())
        seen.update(("card", e.to) for e in match.events() if isinstance(e, nr.PawnMoved))

    result = simulate(RULES, 3, games=games, seed=5, bots=bots, workers=1)
    assert totals(result.wins_by_seat) == [seen[seat] for seat in range(3)]
    assert totals(result.story_wins_by_seat) == [seen["story", seat] for seat in range(3)]
    for bot in bots:
        assert dict(result.wins_by_bot)[bot].total == seen[bot]
        assert dict(result.story_wins_by_bot)[bot].total == seen["story", bot]
    assert (result.story_winner_wins.total, result.rolls.total) == (seen["both"], seen["rolls"])
    assert totals(result.landings) == [seen["card", card] for card in range(64)]


def test_rotation_shares_a_seats_edge_among_bots_even_of_one_name():
    bots = [lambda view: view.legal_moves[0], lambda view: view.legal_moves[-1]]
    result = simulate(track(3, {}, ONE_STEP), 2, games=10, bots=bots, race_only=True, workers=1)
    assert totals(result.wins_by_seat) == [10, 0]
    assert [(name, wins.total) for name, wins in result.wins_by_bot] == [
        ("<lambda> (1)", 5),
        ("<lambda> (2)", 5),
    ]
    assert (result.story_winner_wins, result.story_wins_by_seat) == (None, ())


@pytest.mark.parametrize(("max_turns", "unfinished"), [(3, 2), (4, 0)])
def test_a_game_is_unfinished_only_past_the_turn_limit(max_turns, unfinished):
    rules = track(4, {}, ONE_STEP)
    result = simulate(rules, 1, games=2, race_only=True, max_turns=max_turns, workers=1)
    assert (result.unfinished.total, result.wins_by_seat[0].total) == (unfinished, 2 - unfinished)
    assert result.turns.value == result.rolls.value == max_turns
    assert sum(result.turn_counts) == 2 - unfinished


def test_a_turn_that_never_ends_is_unfinished_too():
    result = simulate(track(9, {}, Waving()), 2, games=1, bots=lambda: Wave())
    assert (result.unfinished.total, result.turns.total) == (1, 1)


def test_a_draw_is_nobodys_win():
    result = simulate(track(4, {2: "quit"}, ONE_STEP), 2, games=3, workers=1)
    assert (result.draws.total, result.story_winner_wins.total) == (3, 0)
    assert totals(result.wins_by_seat) == [0, 0]


def test_a_comparison_plays_both_rules_on_the_same_luck():
    ours, theirs = nr.make_rules("plain", ["no-exact-roll"]), nr.make_rules("plain")
    options = {"games": 100, "race_only": True, "workers": 1}
    result = simulate(ours, 2, against=theirs, **options)
    assert result.against == simulate(theirs, 2, **options)
    assert evolve(result, against=None, difference=None) == simulate(ours, 2, **options)
    gap = result.difference
    assert gap.turns.total == result.turns.total - result.against.turns.total
    assert gap.turns.high < 0
    # The rules differ only at the finish, which unpaired games could not show so sharply.
    assert (gap.landings[5].low, gap.landings[5].high) == (0, 0)
    assert result.landings[5].low < result.landings[5].high


def test_decks_of_different_lengths_can_be_compared():
    short, long = track(2, {}, ONE_STEP), track(4, {}, ONE_STEP)
    result = simulate(short, 1, against=long, games=1, race_only=True)
    assert totals(result.difference.landings) == [0, 0, 0, -1, -1]


def test_progress_rises_to_the_number_of_games():
    told = []
    simulate(track(5), 2, games=130, race_only=True, workers=1, progress=told.append)
    assert told == sorted(set(told))
    assert (told[0] < 10, told[-1]) == (True, 130)


def test_a_failing_bot_is_reported_with_the_seed_of_its_match():
    with pytest.raises(nr.PluginError, match=r"ZeroDivisionError.*seed is 7000000000\)"):
        simulate(RULES, 2, seed=7, bots=lambda: 1 / 0, workers=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "plain"}, "make_rules"),
        ({"against": "plain"}, "make_rules"),
        ({"players": 1}, "players"),
        ({"games": 0}, "games"),
        ({"seed": None}, "seed"),
        ({"seed": True}, "seed"),
        ({"bots": []}, "from 1 to 2 bots"),
        ({"bots": ["greedy"] * 3}, "from 1 to 2 bots"),
        ({"bots": "gredy"}, "did you mean 'greedy'"),
        ({"bots": 3}, "neither a bot's name nor a bot"),
        ({"max_turns": 0}, "max_turns"),
        *(({"seconds_per_turn": pace}, "seconds_per_turn") for pace in (0, True, "9", inf, nan)),
        ({"workers": 0}, "workers"),
        ({"executor": 4}, "Executor"),
        ({"progress": True}, "progress"),
    ],
)
def test_a_wrong_argument_is_refused(arguments, message):
    with pytest.raises(nr.SetupError, match=message):
        simulate(**{"rules": RULES, "players": 2, **arguments})


@pytest.mark.parametrize(("total", "games"), [(0, 1), (0, 50), (7, 20), (50, 50), (2_512, 10_000)])
def test_a_share_has_wilsons_interval(total, games):
    expected = stats.binomtest(total, games).proportion_ci(method="wilson")
    found = share(total, games)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-12)


def test_a_mean_has_students_interval_from_thirty_games():
    values = [number * number % 17 for number in range(30)]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    found = mean(sum(values), sum(value**2 for value in values), 30, lowest=0)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.005)
    assert mean(29, 29, 29, lowest=0).high == inf


@pytest.mark.parametrize(("gain", "loss"), [(0.01, 0.0), (0.1, 0.05), (0.4, 0.4)])
def test_the_interval_of_a_paired_difference_covers_the_truth(gain, loss):
    games, outcomes = 60, []
    for gains in range(games + 1):
        for losses in range(games + 1 - gains):
            found = share_difference(gains - losses, gains + losses, games)
            if found.low <= gain - loss <= found.high:
                outcomes.append((gains, losses, games - gains - losses))
    assert stats.multinomial(games, (gain, loss, 1 - gain - loss)).pmf(outcomes).sum() > 0.94


def test_the_race_alone_is_played_if_the_deck_suggests_it_unless_told_otherwise():
    rules, few = track(6, suggested_race_only=True), {"games": 3, "workers": 1}
    assert simulate(rules, 2, **few) == simulate(rules, 2, race_only=True, **few)
    assert simulate(rules, 2, race_only=False, **few).story_wins_by_seat
    assert simulate(rules, start=nr.new_game(rules, 2), **few).story_wins_by_seat
    assert not simulate(track(6), 2, **few).race_only
