import pickle
import runpy
from pathlib import Path

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules import JOKER, SearchBot
from nathan_rules._bots.simple import greedy
from nathan_rules._core.loop import run
from nathan_rules.plugin import Ask, Effect, EndGame, HouseRule, hookimpl
from nathan_rules.testing import position, script
from tests.bots.plugins import Leave, Pickpocket, Take, Treadmill

PLAIN = nr.make_rules("plain")
QUICK = SearchBot(moves=300)


def board(**effects):
    """Twenty cards, with instructions given as `c5="back 1"`."""
    cards = [{"number": n, "effect": effects.get(f"c{n}", "")} for n in range(1, 21)]
    return nr.make_rules({"name": "board", "cards": cards})


def choices(bot, rules, state, seeds=range(5)):
    own = nr.view(rules, state, state.seat)
    return {str(bot(rules, own, (), seed)) for seed in seeds}


def test_greedy_gives_its_highest_card_to_the_builder_nearest_to_joining():
    hands = [[7, 20, 40, JOKER], [21, 22, 23], [24], []]
    start = position(PLAIN, laid=6, hands=hands, pawns=[None, None, None, 0])
    state, _ = script(PLAIN, start, "roll, die 1, draw 30, lay 7")
    assert greedy(PLAIN, nr.view(PLAIN, state, 0), 0) == nr.Give(40, 2)


@pytest.mark.parametrize(("effect", "move"), [("back 1", nr.Parry()), ("forward 1", nr.Obey())])
def test_greedy_parries_only_what_hurts(effect, move):
    rules = board(c3=effect)
    state, _ = script(rules, position(rules, pawns=[0, 0], parries=[1]), "roll, die 3")
    assert greedy(rules, nr.view(rules, state, 0), 0) == move


def test_search_saves_its_parry_for_the_worse_card_ahead():
    rules = board(c3="back 1", **{f"c{card}": "skip 9" for card in range(9, 15)})
    state, _ = script(rules, position(rules, pawns=[0, 0], parries=[1]), "roll, die 3")
    assert choices(SearchBot(moves=4_000), rules, state) == {"obey"}


def test_search_parries_a_long_fall():
    rules = board(c17="goto 0")
    state, _ = script(rules, position(rules, pawns=[14, 10], parries=[1]), "roll, die 3")
    assert choices(SearchBot(moves=2_000), rules, state) == {"parry"}


def test_search_swaps_with_the_leader():
    cards = [{"number": n, "effect": "swap" if n == 3 else ""} for n in range(1, 31)]
    rules = nr.make_rules({"name": "swaps", "cards": cards})
    state, _ = script(rules, position(rules, pawns=[0, 1, 25, 4]), "roll, die 3")
    assert choices(SearchBot(moves=3_000), rules, state) == {"swap with 2"}


@pytest.mark.parametrize(
    ("deck", "house_rules"),
    [("lighthouse", []), ("carnival", ["go-fish", "second-chance"]), ("goose", ["goose"])],
)
def test_search_finishes_a_game(deck, house_rules):
    match = nr.Match.start(nr.make_rules(deck, house_rules), 3, seed=1)
    for _ in range(3_000):
        if not match.state.is_over:
            match = match.autoplay(QUICK)
    assert match.state.is_over


@pytest.mark.parametrize("budget", [20, 700, 5_000])
def test_search_spends_its_budget_and_no_more_in_a_game_with_no_end(budget, monkeypatch):
    rules = nr.make_rules("plain", [Treadmill()])
    state, _ = script(rules, nr.new_race(rules, 2), "roll, die 1")
    played = []
    for driver in ("play", "playout"):  # Each runs the engine's loop once for a move.
        counted = f"nathan_rules._core.{driver}.run"
        monkeypatch.setattr(counted, lambda *given: played.append(1) or run(*given))
    assert choices(SearchBot(moves=budget), rules, state, seeds=[0]) <= {"take", "leave"}
    assert len(played) == budget


def test_search_plays_as_greedy_where_no_state_can_be_dealt():
    rules = nr.make_rules("plain", [Pickpocket(eager=True)])
    state, _ = script(rules, position(rules, hands=[[9], [20]]), "roll, die 1")
    own = nr.view(rules, state, 0)
    assert [QUICK(rules, own, (), seed) for seed in (0, 1)] == [
        greedy(rules, own, 0),
        greedy(rules, own, 1),
    ]


@frozen
class Fault(Effect):
    def expand(self, rules, state):
        raise KeyError("a bug")


@frozen
class Doors(HouseRule):
    """After a roll, one move wins and the other fails."""

    @hookimpl
    def nathan_moves(self):
        return [Take(), Leave()]

    @hookimpl
    def nathan_after(self, event: nr.Rolled):
        yield Ask(event.seat, "doors", {Take(): [EndGame(event.seat)], Leave(): [Fault()]})


def test_a_plugins_fault_in_an_imagined_game_does_not_stop_the_real_one():
    rules = nr.make_rules("plain", [Doors()])
    state, _ = script(rules, nr.new_race(rules, 2), "roll, die 1")
    assert choices(QUICK, rules, state, seeds=[0]) == {"take"}


def test_search_is_offered_by_name_and_leaves_the_luck_alone():
    match = nr.Match.start(nr.make_rules(), 2, seed=3)
    while match.state.prompt != "gift":
        match = match.autoplay()
    searched = match.autoplay("search")
    assert searched == match.autoplay(pickle.loads(pickle.dumps(SearchBot())))
    assert searched == match.play(searched.moves[len(match.moves)])


@pytest.mark.parametrize("moves", [0, 2.5, True, "9"])
def test_a_budget_is_a_whole_number_of_moves(moves):
    with pytest.raises(nr.SetupError, match="moves must be a whole number"):
        SearchBot(moves=moves)


def test_the_benchmark_gives_equal_bots_an_even_share():
    shares = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "bots.py"))["shares"]
    assert shares(PLAIN, "greedy", "greedy", 4, False, 0) == (0.25, 0.25)


def test_a_bot_may_hold_what_cannot_be_hashed():
    @frozen
    class Book:
        openings: dict

        def __call__(self, view):
            return view.legal_moves[0]

    assert nr.Match.start(PLAIN, 2, seed=1).autoplay(Book({})).moves[0] == nr.Roll()
