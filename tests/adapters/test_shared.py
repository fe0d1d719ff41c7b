import copy
import importlib
import pickle
import sys

import numpy as np
import pytest

import nathan_rules as nr
from nathan_rules import JOKER
from nathan_rules._core.values.limits import MAX_PLAYERS
from nathan_rules.adapters import observe
from nathan_rules.adapters._actions import Actions, player_actions, rewards
from nathan_rules.adapters._observations import Encoder
from nathan_rules.testing import position, script
from tests.analysis.kit import track

PLAIN = nr.make_rules("plain")


def encoded(rules, state, seat):
    encoder = Encoder(rules, len(state.players))
    encoder.write(nr.view(rules, state, seat))
    return encoder


def ones(part):
    return np.argwhere(part == 1).squeeze().tolist()


def test_a_plugins_moves_renumber_nothing():
    rules = nr.make_rules("plain", ["go-fish"])
    ours, theirs = player_actions(PLAIN, 4).moves, player_actions(rules, 4).moves
    assert len(set(ours)) == 5 + 3 * 63 + 64 * 4
    assert theirs == ours + rules.plugin_moves


def test_an_observation_shows_the_table_and_the_viewers_own_hand():
    hands = [[9, JOKER], [20, 30]]
    state = position(PLAIN, laid=4, covered=[2], hands=hands, pawns=[3], parries=[2])
    parts = encoded(PLAIN, script(PLAIN, state, "roll, die 5")[0], 1).parts
    assert ones(parts["hands"]) == [[1, 20], [1, 30]]
    assert (ones(parts["laid"]), ones(parts["covered"])) == ([0, 1, 2, 3, 4], 2)
    assert (ones(parts["pawns"]), ones(parts["dice"])) == ([0, 4], [0, 4])
    assert parts["players"][0] == pytest.approx([2 / 71, 0, 2 / 8, 0, 0])


def test_an_observation_shows_a_plugins_memory():
    rules = nr.make_rules("plain", ["second-chance"])
    kept, rerolled = (
        script(rules, nr.new_race(rules, 2), "roll, die 1", moves)[0]
        for moves in ("use-roll", "reroll, die 1")
    )
    assert not np.array_equal(encoded(rules, kept, 1).tensor, encoded(rules, rerolled, 1).tensor)


def test_an_observation_stays_in_bounds_with_no_joker_and_many_turns_to_miss():
    rules = nr.make_rules({"name": "bare", "jokers": 0, "cards": [{"number": 1}, {"number": 2}]})
    tensor = encoded(rules, position(rules, pawns=[0, 1], owed=[2], skips=[0, 50]), 0).tensor
    assert (tensor.min(), tensor.max()) == (0, 1)


@pytest.mark.parametrize(
    ("adapter", "library"),
    [("pettingzoo", "gymnasium"), ("pettingzoo", "numpy"), ("openspiel", "pyspiel")],
)
def test_an_adapter_without_its_extra_says_how_to_get_it(adapter, library, monkeypatch):
    name = f"nathan_rules.adapters.{adapter}"
    monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=rf'(?s)needs {library}.*pip install "\.\[rl\]"'):
        importlib.import_module(name)


@pytest.mark.parametrize("players", range(2, 7))
def test_rewards_sum_to_zero_within_a_lone_winners_bounds_if_anyone_loses(players):
    for count in range(1, players):
        given = rewards(range(count), players)
        assert sum(given) == pytest.approx(0)
        assert -1 / (players - 1) <= given[-1] <= 0 <= given[0] <= 1


def test_two_markets_give_two_observations():
    rules, seen = nr.make_rules("plain", ["market"]), []
    for lowest in (10, 20):
        match = nr.Match.by_hand(rules, 2)
        while match.state.is_chance:
            match = match.play(nr.Draw(lowest + len(match.moves)))
        seen.append(observe(rules, match.view(0))["observation"])
    assert not np.array_equal(*seen)


def test_a_plugins_instruction_extends_an_observation_as_a_house_rule_does():
    def size(rules, **options):
        view = nr.view(rules, nr.new_game(rules, 2), 0)
        return observe(rules, view, **options)["observation"].size

    plain, with_plugin = track(5), track(5, {2: "quit"})
    assert size(plain) == size(with_plugin, extended=False)
    assert size(with_plugin) == size(plain, extended=True) > size(plain)


def test_observe_refuses_a_state_and_another_games_view():
    match = nr.Match.start(nr.make_rules(), 2)
    for rules, view in ((match.rules, match.state), (PLAIN, match.view(0)), (match, match.view(0))):
        with pytest.raises(nr.SetupError):
            observe(rules, view)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_move_has_its_number_whichever_objects_came_before(clone):
    table = Actions(map(nr.Lay, range(50)))
    for _ in range(2):
        for card in [*range(50)] * 9:  # Each move is freed at once, so the next may get its `id`.
            assert table.numbers([nr.Lay(card)]) == [card]
            assert table.numbers([table.moves[card], nr.Lay(49 - card)]) == [card, 49 - card]
        assert len(table._numbers_by_id) <= 50 * MAX_PLAYERS
        table = clone(table)
        assert not table._numbers_by_id
