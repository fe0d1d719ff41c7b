import copy
import pickle
from itertools import product
from random import Random

import pytest

pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for Python 3.15")

import numpy as np
import pyspiel
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

import nathan_rules as nr
import nathan_rules.adapters.openspiel
from nathan_rules.adapters import observe
from tests.adapters.fingerprint import fingerprint
from tests.adapters.kit import Riddle, Share, Upset
from tests.adapters.tables import TABLES

DRAWS = ("draw 9", "draw 20")


def load(deck="plain", house_rules=(), players=3, **more):
    parameters = {"deck": str(deck), "house_rules": "+".join(house_rules), "players": players}
    return pyspiel.load_game("nathan", parameters | more)


def played(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


def at_random(state, luck):
    if state.is_chance_node():
        return luck.choices(*zip(*state.chance_outcomes(), strict=True))[0]
    return luck.choice(state.legal_actions())


@pytest.mark.parametrize(("deck", "house_rules", "players"), TABLES)
def test_it_passes_openspiels_random_simulation(deck, house_rules, players):
    game = load(deck, house_rules, players)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert game.rules == nr.make_rules(deck, house_rules)


@pytest.mark.parametrize("house_rules", [[], ["go-fish", "second-chance"]])
def test_ismcts_plays_a_whole_game(house_rules, tmp_path):
    rows = (f"{n},{'swap' if n % 5 == 3 else ''},{'x' * (n % 4 == 0)}" for n in range(1, 13))
    deck = tmp_path / "short.csv"
    deck.write_text("\n".join(("number,effect,gift", *rows)))
    game, luck, numbers = load(deck, house_rules), Random(1), np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, numbers)
    bot = ismcts.ISMCTSBot(game, rollouts, 1.0, max_simulations=8, random_state=numbers)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, luck.random))
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(at_random(state, luck) if state.is_chance_node() else bot.step(state))
    assert sorted(state.returns()) == [-0.5, -0.5, 1]


def test_a_resampled_state_looks_the_same_to_its_seat_and_keeps_no_secret():
    game = load()
    one, other = (
        played(game, "roll", "die 1", "draw 9", "end", "roll", "die 1", f"draw {card}")
        for card in (20, 30)
    )
    assert one.information_state_string(0) == other.information_state_string(0)
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(1) != other.information_state_string(1)
    assert one.observation_tensor(1) != other.observation_tensor(1)
    first, second = (
        state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(5, 0.0, 1.0))
        for state in (one, other)
    )
    assert first.information_state_string(0) == one.information_state_string(0)
    assert first.information_state_string(1) == second.information_state_string(1)
    assert str(first) == str(second) not in (str(one), str(other))


def test_an_information_state_recalls_what_an_observation_forgets():
    game = load()
    one, other = (played(game, "roll", "die 2", *draws) for draws in (DRAWS, DRAWS[::-1]))
    assert one.observation_string(0) == other.observation_string(0)
    assert one.information_state_string(0) != other.information_state_string(0)


def test_a_public_observer_sees_no_hand_and_none_sees_them_all():
    def observer(private_info):
        kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=private_info)
        return make_observation(game, kind)

    game = load()
    public = observer(pyspiel.PrivateInfoType.NONE)
    public.set_from(played(game, "roll", "die 2", *DRAWS), 0)
    assert public.dict["players"][0].any()
    assert not public.dict["hands"].any()
    with pytest.raises(nr.SetupError, match="a seat or a spectator"):
        observer(pyspiel.PrivateInfoType.ALL_PLAYERS)


def test_the_draw_weighs_the_jokers():
    state = played(load(), "roll", "die 1")
    odds = {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}
    assert (len(odds), odds["draw joker"], odds["draw 1"]) == (64, 8 / 71, 1 / 71)


def test_a_game_past_its_limit_is_a_draw():
    state = played(load(max_moves=2), "roll", "die 1")
    assert (state.is_terminal(), state.returns(), state.legal_actions()) == (True, [0, 0, 0], [])


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = played(load())
    before = state.serialize()
    with pytest.raises(nr.IllegalMoveError):
        state.apply_action(1)
    assert state.serialize() == before


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))])
def test_a_copy_plays_on_under_the_same_options(clone):
    state = played(load("plain", ["bump:steps:5", "six-again"]), "roll", "die 1")
    twin = clone(state)
    assert twin.get_game().rules == nr.make_rules("plain", ["bump:steps=5", "six-again"])
    twin.apply_action(twin.string_to_action("draw 9"))
    assert twin.history()[:-1] == state.history()
    assert "cards [9]" in twin.observation_string(0)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"house_rules": "bump:steps=5"}, "bump:steps:5"),
        ({"house_rules": "bump,chain"}, "bump:steps:5"),
        ({"house_rules": "bmup"}, "no house rule named"),
        ({"deck": "a,b.toml"}, "deck's path"),
        ({"players": 1}, "players must be"),
        ({"players": 1, "race_only": True}, "players must be"),
        ({"max_moves": 0}, "max_moves must be"),
    ],
)
def test_a_wrong_parameter_is_refused(parameters, message):
    with pytest.raises(nr.SetupError, match=message):
        pyspiel.load_game("nathan", parameters)


def test_an_option_may_be_a_list():
    written = nathan_rules.adapters.openspiel._house_rules("traps:cards:[1;2]:depth:3 + chain")
    assert written == ["traps:cards=[1,2],depth=3", "chain:"]


def test_a_quoted_option_is_not_split():
    written = nathan_rules.adapters.openspiel._house_rules('motto:text:"a; b:c+d":times:2+chain')
    assert written == ['motto:text="a, b:c+d",times=2', "chain:"]


@pytest.fixture
def load_with(monkeypatch):
    """Loads a game under a rule that is not installed."""

    def load_with(rule, players=3, **more):
        rules = nr.make_rules("plain", [rule])
        monkeypatch.setattr(nathan_rules.adapters.openspiel, "make_rules", lambda *_, **__: rules)
        return load(players=players, **more)

    return load_with


def observer_of(game, *, public=True, recall=False, seated=True):
    private = pyspiel.PrivateInfoType.SINGLE_PLAYER if seated else pyspiel.PrivateInfoType.NONE
    kind = pyspiel.IIGObservationType(
        public_info=public, perfect_recall=recall, private_info=private
    )
    return make_observation(game, kind)


def all_shown(state, seat):
    shown = []
    for public, recall, seated in product([True, False], repeat=3):
        observer = observer_of(state.get_game(), public=public, recall=recall, seated=seated)
        observer.set_from(state, seat)
        shown += [observer.string_from(state, seat), recall or observer.tensor.tolist()]
    return shown


# Recorded on release 0.1.0. Policies are trained on these, so never record them again.
RELEASED = ["adba00110af7278a", "16d6ca91f28635fe", "a9f4c7142946dbc9", "1f19230443b83bec"]


@pytest.mark.parametrize(("table", "released"), list(zip(TABLES, RELEASED, strict=True)))
def test_a_learner_is_shown_what_it_was_at_the_first_release(table, released):
    assert fingerprint(*table) == released


def test_openspiel_can_write_a_playthrough():
    text = generate_playthrough.playthrough("nathan(players=2,max_moves=12)", None, seed=1)
    assert 'PrivateObservationString(1) = "seat 1 (you): cards [], jokers 0"' in text


def test_a_private_observer_sees_its_own_hand_and_nothing_public():
    state = played(load(), "roll", "die 2", *DRAWS)
    private = observer_of(state.get_game(), public=False)
    private.set_from(state, 0)
    assert [name for name, part in private.dict.items() if part.any()] == ["viewer", "hands"]
    assert np.argwhere(private.dict["hands"]).tolist() == [[0, 9], [0, 20]]
    assert observer_of(state.get_game(), public=False, recall=True).string_from(state, 0) == (
        "Drew(seat=0, card=9)\nDrew(seat=0, card=20)\nseat 0 (you): cards [9, 20], jokers 0"
    )


def test_states_that_differ_print_differently():
    game, luck, printed = load("carnival", ["go-fish", "second-chance"]), Random(1), {}
    state = game.new_initial_state()
    while not state.is_terminal():
        assert printed.setdefault(str(state), state.progress.state) == state.progress.state
        state.apply_action(at_random(state, luck))
    cut, going = (played(load(max_moves=limit), "roll") for limit in (1, 2))
    assert str(cut) != str(going)


@pytest.mark.parametrize(
    ("winners", "thirds"),
    [((1,), [-1, 3, -1, -1]), ((0, 2), [1, -1, 1, -1]), ((0, 1, 2, 3), [3, 3, 3, 3])],
)
def test_winners_share_what_the_losers_pay_and_are_all_marked(load_with, winners, thirds):
    game = load_with(Share(winners), players=4)
    state = played(game, "roll", "die 1")
    assert state.returns() == pytest.approx([third / 3 for third in thirds])
    assert game.min_utility() <= min(state.returns()) <= max(state.returns()) <= game.max_utility()
    observer = observer_of(game)
    observer.set_from(state, 3)
    assert tuple(np.flatnonzero(observer.dict["winner"])) == winners
    assert (f"winners {list(winners)}" in state.observation_string(3)) == (len(winners) > 1)


def test_a_secret_move_a_private_memory_and_private_words_show_to_their_seat_alone(load_with):
    game = load_with(Riddle())
    one, other = (played(game, f"hide {side}") for side in (1, 2))
    assert "memory code = 'side-1'" in one.observation_string(0)
    assert one.observation_tensor(0) != other.observation_tensor(0)
    for seat in (1, 2):
        assert all_shown(one, seat) == all_shown(other, seat)
        assert "side-1" not in str(all_shown(one, seat))


def test_a_questions_values_show_to_the_seat_asked_alone(load_with):
    one, other = (played(load_with(Riddle(hint)), "hide 1") for hint in (1, 2))
    assert "asked hint = 1" in one.information_state_string(1)
    assert one.observation_tensor(1) != other.observation_tensor(1)
    assert all_shown(one, 2) == all_shown(other, 2)


def test_an_information_state_recalls_the_set_up(load_with):
    assert "Said(seat=0, text='Welcome')" in played(load_with(Riddle())).information_state_string(2)


def test_observe_gives_the_same_tensor():
    state = played(load(), "roll", "die 2", *DRAWS)
    rules = state.get_game().rules
    seen = observe(rules, nr.view(rules, state.progress.state, 0))
    assert seen["observation"].tolist() == state.observation_tensor(0)
    assert seen["action_mask"].tolist() == state.legal_actions_mask()


def test_turning_up_a_card_is_a_chance_node_with_the_piles_odds(load_with):
    state = played(load_with(Upset()), "draw 9")
    odds = {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}
    expected = {f"draw {card}": 1 / 70 for card in range(1, 64) if card != 9}
    assert odds == pytest.approx({**expected, "draw joker": 8 / 70})


def test_the_order_who_is_out_and_the_zones_are_told_and_encoded_unless_declined(load_with):
    short, extended = load_with(Upset(), players=4, extended=False), load_with(Upset(), players=4)
    moves = ("draw 9", "draw joker", "roll", "die 2", "die 5")
    state, observation = played(extended, *moves), make_observation(extended)
    told = state.observation_string(0)
    for words in ("0, out", "order [3, 2, 0]", "zone shelf = [9, 'joker']", "score[2] = 3"):
        assert words in told
    observation.set_from(state, 0)
    parts = observation.dict
    assert np.argwhere(parts["order"]).tolist() == [[0, 3], [2, 0], [3, 2]]
    assert parts["out"].tolist() == [0, 1, 0, 0]
    assert parts["zones"].sum(axis=0).tolist() == [1 / 8, *(card == 9 for card in range(1, 64))]
    shorter = played(short, *moves).observation_tensor(0)
    assert shorter == observation.tensor[: len(shorter)].tolist()
    assert shorter != played(short, *moves[:-1], "die 6").observation_tensor(0)


def test_it_passes_openspiels_random_simulation_with_a_seat_out():
    game = load("plain", ["knock-out:rounds:1", "reverse", "market"], 4)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert "zones" in make_observation(pickle.loads(pickle.dumps(game))).dict


def reloaded(game):
    return game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("house_rules", [[], ["market"]])
@pytest.mark.parametrize("given", [{}, {"extended": False}, {"extended": True}])
def test_a_plugin_extends_the_tensor_unless_a_shape_is_asked_for(house_rules, given):
    for game in reloaded(load("plain", house_rules, **given)):
        assert ("zones" in make_observation(game).dict) == given.get("extended", bool(house_rules))


@pytest.mark.parametrize("deck", ["plain", "goose"])
@pytest.mark.parametrize("given", [{}, {"race_only": False}, {"race_only": True}])
def test_the_race_alone_is_played_as_asked_or_else_as_the_deck_suggests(deck, given):
    for game in reloaded(load(deck, **given)):
        assert played(game).progress.state.is_complete == given.get("race_only", deck == "goose")


def test_a_decks_suggested_rules_are_played_unless_declined():
    for given, names in (({}, ["goose"]), ({"suggested": False}, [])):
        for game in reloaded(load("goose", **given)):
            assert [rule.name for rule in game.rules.house_rules] == names


def test_the_default_game_keeps_its_string_and_is_zero_sum():
    game = pyspiel.load_game("nathan")
    assert str(game) == "nathan(deck=lighthouse,house_rules=,max_moves=20000,players=4)"
    assert (game.get_type().utility, game.utility_sum()) == (pyspiel.GameType.Utility.ZERO_SUM, 0)


@pytest.mark.parametrize(("turns", "reward"), [(1, 0), (1_000, 1)])
def test_a_table_that_wins_together_is_paid_and_is_not_zero_sum(turns, reward):
    game, luck = load("plain", [f"together:turns:{turns}"], race_only=True), Random(1)
    assert game.get_type().utility == pyspiel.GameType.Utility.GENERAL_SUM
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(at_random(state, luck))
    assert state.returns() == [reward] * 3


def test_no_observer_tells_which_card_another_seat_drew():
    one, other = (played(load(), "roll", "die 1", draw) for draw in DRAWS)
    assert all_shown(one, 1) == all_shown(other, 1)
    assert all_shown(one, 0) != all_shown(other, 0)


@pytest.mark.parametrize(("deck", "house_rules", "players"), TABLES)
def test_a_state_answers_as_openspiels_own_methods_and_the_engine_do(deck, house_rules, players):
    game, luck = load(deck, house_rules, players, max_moves=300), Random(0)
    state = game.new_initial_state()
    while True:
        assert state.is_chance_node() is pyspiel.State.is_chance_node(state)
        assert state.legal_actions() == pyspiel.State.legal_actions(state)
        assert state.legal_actions(1) == pyspiel.State.legal_actions(state, 1)
        if state.is_terminal():
            break
        odds = nr.chances(game.rules, state.progress.state)
        outcomes = {game.outcomes.moves[action]: p for action, p in state.chance_outcomes()}
        assert outcomes == {move: float(chance) for move, chance in odds}
        state.apply_action(at_random(state, luck))


@pytest.mark.parametrize("house_rules", [[], ["go-fish", "market"]])
def test_events_are_the_same_whenever_they_are_first_read(house_rules):
    game, luck = load(house_rules=house_rules), Random(0)
    state, events, clones = game.new_initial_state(), [*game.start.events()], []
    while not state.is_terminal():
        action = at_random(state, luck)
        move = (game.outcomes if state.is_chance_node() else game.actions).moves[action]
        events += nr.step(game.rules, state.progress.state, move)[1]
        state.apply_action(action)
        clones.append((state.clone(), len(events)))
    for clone, count in luck.sample(clones, len(clones)):
        assert clone.progress.events() == events[:count]


def test_a_long_game_whose_events_were_never_read_can_be_saved(tmp_path):
    deck = tmp_path / "long.csv"
    deck.write_text("\n".join(["number,text", *(f"{n},Step {n}" for n in range(1, 601))]))
    state, luck = load(deck).new_initial_state(), Random(0)
    for _ in range(2_000):
        state.apply_action(at_random(state, luck))
    restored = pickle.loads(pickle.dumps(state))
    assert restored.information_state_string(0) == state.information_state_string(0)
