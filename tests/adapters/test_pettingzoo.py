import copy
import pickle
import warnings

import pytest

pytest.importorskip("pettingzoo", reason="PettingZoo needs a Python below 3.15")

import numpy as np
from attrs import frozen

import nathan_rules as nr
from nathan_rules.adapters import action_moves, observe
from nathan_rules.adapters.pettingzoo import env
from nathan_rules.plugin import EndGame, HouseRule, hookimpl
from tests.adapters.kit import Share, Upset
from tests.adapters.tables import TABLES

# Where pygame is installed, this imports one of PettingZoo's own games in a way that it deprecates.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from pettingzoo.test import api_test, render_test, seed_test

RULES = nr.make_rules()


def started(*arguments, seed=1, **options):
    game = env(*arguments, **options)
    game.reset(seed=seed)
    return game


def play_out(game):
    """Play the first legal action to the end: each agent's last reward, terminated, truncated."""
    ends = {}
    for agent in game.agent_iter():
        observation, *end, _ = game.last()
        if any(end[1:]):
            ends[agent] = tuple(end)
        game.step(None if agent in ends else observation["action_mask"].argmax())
    return ends


@pytest.mark.parametrize(("deck", "house_rules", "players"), TABLES)
def test_it_passes_pettingzoos_own_tests(deck, house_rules, players):
    rules = nr.make_rules(deck, house_rules)
    api_test(env(rules, players), num_cycles=1_000)
    seed_test(lambda: env(rules, players), num_cycles=100)


def test_it_renders_what_a_spectator_sees(capsys):
    render_test(lambda render_mode: env(RULES, render_mode=render_mode))
    assert "seat 3: holds 0" in capsys.readouterr().out
    game = started(render_mode="ansi")
    game.step(0)
    assert "cards" not in game.render()


def test_the_mask_holds_the_legal_moves_of_the_acting_agent_alone():
    game = started(nr.make_rules("carnival", ["go-fish"]), 3)
    for _ in range(200):
        for agent in game.agents:
            allowed = {game.moves[n] for n in np.flatnonzero(game.observe(agent)["action_mask"])}
            assert allowed == set(game.match.legal_moves if agent == game.agent_selection else ())
        game.step(game.moves.index(game.match.legal_moves[-1]))


def test_the_story_winner_stays_live_and_only_the_race_is_rewarded():
    game = started(RULES, 3)
    while game.match.state.story_winner is None:
        game.step(game.moves.index(game.match.legal_moves[0]))
    assert not any((*game.terminations.values(), *game.rewards.values()))
    ends = play_out(game)
    assert ends.pop(f"player_{game.match.state.winner}") == (1, True, False)
    assert list(ends.values()) == [(-0.5, True, False)] * 2


def test_a_game_past_its_limit_is_truncated():
    assert list(play_out(started(RULES, 2, max_moves=5)).values()) == [(0, False, True)] * 2


@pytest.mark.parametrize("kind", [nr.TurnBegan, nr.Rolled])
def test_a_draw_rewards_no_one_even_before_the_first_move(kind):
    @frozen
    class Blackout(HouseRule):
        @hookimpl
        def nathan_after(self, event):
            return [EndGame(None)] if isinstance(event, kind) else None

    game = started(nr.make_rules("plain", [Blackout()]), 2)
    assert list(play_out(game).values()) == [(0, True, False)] * 2


@pytest.mark.parametrize("action", [1, -1, 10**6, None, True, 0.0, "roll", np.array([0, 0])])
def test_a_wrong_action_is_refused_and_changes_nothing(action):
    game = started(RULES, 2, max_moves=1)
    before = game.match
    with pytest.raises(nr.IllegalMoveError):
        game.step(action)
    assert game.match == before
    game.step(np.array(0))
    assert all(game.truncations.values())


def test_a_seed_gives_the_matchs_game_and_fixes_the_next_ones():
    one, other = started(RULES, seed=7), started(RULES, seed=np.int64(7))
    assert one.match == nr.Match.start(RULES, 4, seed=7)
    one.reset()
    other.reset()
    assert one.match == other.match != nr.Match.start(RULES, 4, seed=7)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_observes_as_its_original(clone):
    game = started(RULES)
    twin = clone(game)
    game.step(0)
    twin.step(0)
    assert np.array_equal(twin.last()[0]["observation"], game.last()[0]["observation"])


@pytest.mark.parametrize(
    "options", [{"players": 7}, {"rules": "plain"}, {"max_moves": 0}, {"render_mode": "rgb"}]
)
def test_a_wrong_table_is_refused_at_once(options):
    with pytest.raises(nr.SetupError):
        env(**options)


@pytest.mark.parametrize("resets", [0, 1])
def test_copies_share_their_next_games_only_once_a_seed_is_given(resets):
    def next_games(game):
        twins = pickle.loads(pickle.dumps(game)), copy.deepcopy(game), game
        return len({twin.reset() or twin.match for twin in twins})

    assert next_games(started(RULES, seed=None) if resets else env(RULES)) == 3
    assert next_games(started(RULES, seed=0)) == 1


@pytest.mark.parametrize(
    ("winners", "rewards"), [((0, 2), [0.25, -0.5, 0.25]), ((0, 1, 2), [1, 1, 1])]
)
def test_each_winner_is_rewarded(winners, rewards):
    ends = play_out(started(nr.make_rules("plain", [Share(winners)]), 3))
    assert [reward for _, (reward, *_) in sorted(ends.items())] == rewards


@pytest.mark.parametrize(("turns", "reward"), [(1, 0), (1_000, 1)])
def test_a_table_that_plays_together_is_paid_only_if_it_wins(turns, reward):
    game = started(nr.make_rules("plain", [f"together:turns={turns}"]), 2, race_only=True)
    assert list(play_out(game).values()) == [(reward, True, False)] * 2


def test_a_lone_pawn_is_paid_for_finishing():
    assert play_out(started(RULES, 1, race_only=True)) == {"player_0": (1, True, False)}


@pytest.mark.parametrize("deck", ["plain", "goose"])
@pytest.mark.parametrize("race_only", [None, False, True])
def test_the_race_alone_is_played_as_asked_and_reset_overrides_it_once(deck, race_only):
    usual = deck == "goose" if race_only is None else race_only
    game = started(nr.make_rules(deck), 2, race_only=race_only)
    assert game.match.state.is_complete == usual
    game.reset(options={"race_only": not usual})
    assert game.match.state.is_complete != usual
    game.reset()
    assert game.match.state.is_complete == usual


@pytest.mark.parametrize("options", [{"race-only": True}, {"players": 3}, {"race_only": "no"}])
def test_reset_refuses_an_option_that_it_cannot_honour(options):
    with pytest.raises(nr.SetupError, match="race_only"):
        env().reset(options=options)


def test_a_policy_sees_at_a_table_what_it_saw_in_training_and_a_critic_sees_it_all():
    rules = nr.make_rules("carnival", ["go-fish"])
    game = started(rules, 3)
    assert action_moves(rules, 3) == game.moves
    for _ in range(30):
        assert game.state_space.contains(game.state())
        for seat, share in enumerate(np.split(game.state(), 3)):
            seen = observe(rules, game.match.view(seat))
            np.testing.assert_equal(seen, game.observe(f"player_{seat}"))
            np.testing.assert_equal(share, seen["observation"])
        game.step(game.moves.index(game.match.legal_moves[-1]))


@pytest.mark.parametrize("extended", [False, True])
def test_it_passes_pettingzoos_own_test_with_a_seat_out_a_zone_and_more_dice(extended):
    api_test(env(nr.make_rules("plain", [Upset()]), 3, extended=extended), num_cycles=1_000)


def test_an_agent_that_is_out_stays_live_since_it_may_still_win():
    rules = nr.make_rules("plain", [Upset(), Share((1, 2))])
    game = started(rules, 3)
    assert game.match.state.player(1).is_out and "player_1" in game.agents
    assert not any(game.terminations.values())
    seen = observe(rules, game.match.view(1))["observation"]
    assert np.array_equal(game.observe("player_1")["observation"], seen)
    assert play_out(game)["player_1"] == (0.25, True, False)


@pytest.mark.parametrize(
    "name", ["agents", "agent_selection", "rewards", "terminations", "truncations", "infos"]
)
def test_the_wrapper_forwards_attributes_once_it_is_reset(name):
    game = env(RULES)
    with pytest.raises(AttributeError, match=f"{name} cannot be accessed before reset"):
        getattr(game, name)
    game.reset(seed=1)
    game.step(0)
    assert getattr(game, name) is getattr(game.unwrapped, name)
    setattr(game, name, "changed")
    assert getattr(game, name) == "changed"
    assert str(game) == "nathan_v0"


def test_an_observation_never_changes_once_it_is_given():
    game = started()
    seen = game.last()[0]
    kept = copy.deepcopy(seen)
    play_out(game)
    assert all(np.array_equal(seen[name], kept[name]) for name in kept)


def test_the_options_of_reset_are_a_dict_in_which_none_changes_nothing():
    game = env(RULES, 2, race_only=True)
    game.reset(seed=1, options={"race_only": None})
    assert game.unwrapped.match.state.is_complete
    with pytest.raises(nr.SetupError, match="are a dict"):
        game.reset(options=["race_only"])
