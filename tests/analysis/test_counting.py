"""What is counted: shared wins, a set-up, waits, parries and the use of house rules."""

from collections import Counter

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.analysis import analyse, report, simulate
from nathan_rules.plugin import (
    Announce,
    Ask,
    AtRandom,
    EndGame,
    Finish,
    HouseRule,
    MovePawn,
    NextTurn,
    RollDice,
    SetSkips,
    hookimpl,
)
from tests.analysis.kit import Dice, Path, Wave, Waving, track

ONE_STEP = Dice(faces=1)


@frozen
class Partners(HouseRule):
    """Seats 0 and 2 win together."""

    @hookimpl
    def nathan_instead(self, effect: Finish):
        return None if effect.seat == 1 else [EndGame(effect.seat, winners=(0, 2))]


SET_UPS = {
    "throws": [RollDice()],
    "moves": [MovePawn(0, 2)],
    "names": [NextTurn(1)],
    "asks": [Ask(1, "where", {Path(1): [MovePawn(1, 2)]}), Announce("Go")],
    "draws-lots": [AtRandom({Path(1): [MovePawn(1, 2)]})],
    "delays": [SetSkips(0, 1)],
    "ends": [MovePawn(0, 1), EndGame(1)],
    "gives-up": [RollDice(), EndGame(None)],
}


@frozen
class Opens(HouseRule):
    how: str

    @hookimpl
    def nathan_moves(self):
        return [Path(1)]

    @hookimpl
    def nathan_setup(self):
        return SET_UPS[self.how]


@frozen
class NeverParry(HouseRule):
    @hookimpl
    def nathan_forbid(self, move: nr.Parry):
        return "be brave"


@frozen
class Cheers(HouseRule):
    card: int

    @hookimpl
    def nathan_after(self, event: nr.PawnMoved):
        return [Announce("Hurrah")] * (event.to == self.card)


def race(rules, players, **options):
    return simulate(rules, players, **{"games": 2, "race_only": True, "workers": 1, **options})


def values(estimates):
    return [estimate.value for estimate in estimates]


def test_each_of_several_winners_counts_and_the_report_says_so():
    rules = track(3, {}, ONE_STEP, Partners())
    result, odds = race(rules, 3), analyse(rules, 3)
    assert values(result.wins_by_seat) == list(odds.win_chances) == [1, 0, 1]
    assert result.shared_wins.value == odds.shared_chance == 1
    assert dict(result.wins_by_bot)["greedy"].value == 1
    assert all("more than 100%" in report(one) for one in (result, odds))
    assert "more than 100%" not in report(race(track(3), 3))


@pytest.mark.parametrize(
    ("how", "wins", "turns", "rolls", "landings"),
    [
        ("throws", [1, 0], 5, 6, [0, 2, 2, 1]),
        ("moves", [1, 0], 1, 1, [0, 0, 1, 1]),
        ("names", [0, 1], 5, 5, [0, 2, 2, 1]),
        ("asks", [0, 1], 2, 2, [0, 1, 1, 1]),
        ("draws-lots", [0, 1], 2, 2, [0, 1, 1, 1]),
        ("delays", [0, 1], 6, 5, [0, 2, 2, 1]),
        ("ends", [0, 1], 0, 0, [0, 1, 0, 0]),
        ("gives-up", [0, 0], 0, 1, [0, 0, 0, 0]),
    ],
)
def test_a_set_up_is_no_turn_but_its_rolls_and_landings_count(how, wins, turns, rolls, landings):
    rules = track(3, {}, ONE_STEP, Opens(how))
    result, odds = race(rules, 2), analyse(rules, 2)
    assert values(result.wins_by_seat) == list(odds.win_chances) == wins
    assert result.turns.value == odds.expected_turns == turns
    assert result.rolls.value == odds.expected_rolls == rolls
    assert values(result.landings) == list(odds.landings) == landings
    assert result.turn_counts == (0,) * turns + (2,)
    assert (odds.turn_chances, odds.roll_chances) == ((0,) * turns + (1,), (0,) * rolls + (1,))
    assert result.rule_uses[1].acted.value == odds.rule_uses[1].acted == 1
    assert all("Seat 0 starts" not in report(one) for one in (result, odds))


def by_history(rules, view, events, seed):
    return view.legal_moves[(seed + len(events)) % len(view.legal_moves)]


@pytest.mark.parametrize("bot", ["greedy", "random", by_history])
@pytest.mark.parametrize(
    "house_rules",
    [[], ["go-fish", "bump", "two-dice", "forced-gift", "second-chance"], [Opens("throws")]],
)
def test_a_game_is_the_match_of_its_seed(house_rules, bot):
    rules = nr.make_rules("carnival", house_rules)
    match = nr.Match.start(rules, 3, seed=4 * 10**9)
    while not match.state.is_over:
        match = match.autoplay(bot)
    events = match.events()
    kinds = Counter(map(type, events))
    cards = [e for e in events if isinstance(e, nr.Obeyed | nr.Parried)]
    bad = Counter(type(e) for e in cards if not rules.deck.card(e.card).is_welcome)
    landed = Counter(e.to for e in events if isinstance(e, nr.PawnMoved))

    result = simulate(rules, 3, games=1, seed=4, bots=bot, workers=1)
    assert result.wins_by_seat[match.state.winner].total == 1
    assert result.turns.total == kinds[nr.TurnBegan] + (house_rules != [Opens("throws")])
    assert result.rolls.total == kinds[nr.Rolled] // rules.settings.dice
    assert values(result.landings) == [landed[card] for card in range(rules.deck.last + 1)]
    assert (result.bad_cards.total, result.bad_cards_parried.total) == (
        bad.total(),
        bad[nr.Parried],
    )
    for move in (move for use in result.rule_uses for move in use.moves):
        assert move.taken.total == [one["kind"] for one in nr.to_data(match.moves)].count(move.kind)


def test_minutes_are_turns_at_the_stated_pace():
    result = race(track(3, {}, ONE_STEP), 2, seconds_per_turn=36, against=track(4, {}, ONE_STEP))
    assert (result.minutes.value, result.minutes.total) == (3, 6)
    assert result.difference.minutes.value == pytest.approx(-1.2)
    assert "A game lasts about 3 minutes, at 36 seconds a turn." in report(result)


@pytest.mark.parametrize(
    ("players", "effects", "wait"),
    [
        (1, {}, 0),
        (4, {}, 3),
        (1, {1: "skip 2"}, 2),
        (3, {1: "skip 2"}, 8),
        (2, {1: "again", 2: "again", 3: "again"}, 4),  # Seat 1 never plays.
    ],
)
def test_a_wait_lasts_from_one_turn_played_to_the_next(players, effects, wait):
    result = race(track(4, effects, ONE_STEP), players)
    assert (result.longest_wait.value, result.worst_wait) == (wait, wait)


def test_only_bad_cards_are_in_the_share_that_is_parried():
    effects = {1: "again", 2: "skip 1", 3: "skip 1", 4: "skip 1", 5: "skip 1"}
    result = race(track(6, effects, ONE_STEP, jokers=1), 1)
    assert (result.bad_cards.value, result.bad_cards_parried.value) == (4, 1)
    assert (result.parried_share, "parry 25% of the bad cards" in report(result)) == (0.25, True)
    assert race(track(6), 1).parried_share is None


def test_a_rule_acts_by_adding_replacing_or_forbidding_and_settings_always_hold():
    house_rules = ONE_STEP, Cheers(2), Partners(), NeverParry()
    rules = track(3, {1: "skip 1"}, *house_rules, jokers=6)
    result, odds = race(rules, 3), analyse(rules, 3)
    assert [use.acted and use.acted.value for use in result.rule_uses] == [None, 3, 1, 3]
    assert [use.acted for use in odds.rule_uses] == [None, 3, 1, 3]
    page = report(result)
    assert "The rule dice is always in force." in page and "never acted" not in page


def test_a_rule_whose_move_is_never_taken_is_said_never_to_act():
    rules = track(3, {}, ONE_STEP, Waving())
    result, odds = race(rules, 2, against=track(3, {}, ONE_STEP)), analyse(rules, 2)
    (wave,), (exact,) = result.rule_uses[1].moves, odds.rule_uses[1].moves
    assert (wave.kind, wave.offered.value, wave.taken.value) == ("wave", 5, 0)
    assert (exact.offered, exact.taken) == (5, 0)
    for page in map(report, (result, odds)):
        assert "The rule waving never acted" in page
        assert "Its move wave was offered, but never taken." in page


def test_a_rule_acts_when_its_offer_is_played():
    def waves_once(view, events):
        return nr.Roll() if any(isinstance(event, nr.Chose) for event in events) else Wave()

    _, use = race(track(3, {}, ONE_STEP, Waving()), 2, bots=waves_once).rule_uses
    assert (use.acted.value, use.moves[0].offered.value, use.moves[0].taken.value) == (1, 6, 1)


def test_a_rule_acts_when_it_forbids_what_another_offers():
    @frozen
    class Shy(HouseRule):
        @hookimpl
        def nathan_forbid(self, move: Wave):
            return "no waving"

    _, waving, shy = race(track(3, {}, ONE_STEP, Waving(), Shy()), 2).rule_uses
    assert (waving.moves[0].offered.value, shy.acted.value) == (0, 5)


def test_a_move_that_is_never_offered_is_said_to_be():
    assert "Its move path was never offered." in report(race(track(3, {}, Opens("names")), 2))


def test_what_a_bot_imagines_does_not_count():
    def dreamer(rules, view):
        nr.step(rules, nr.apply(rules, nr.new_race(rules, 1), nr.Roll()), nr.Die(1))
        return nr.Roll()

    result = race(track(3, {}, ONE_STEP, Cheers(1), Waving()), 1, bots=dreamer)
    assert result.rule_uses[1].acted.value == 1


def test_chance_that_never_stops_is_an_error():
    @frozen
    class Restless(HouseRule):
        @hookimpl
        def nathan_after(self, event: nr.Rolled):
            return [RollDice()]

    with pytest.raises(nr.PluginError, match="chance played 10,000 moves in a row"):
        race(track(3, {}, Restless()), 1)
