"""`random_move` and `playout`: true odds, the same game as `apply`, and no draft for a plugin."""

import random
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

import nathan_rules as nr
from nathan_rules._bots import simple
from nathan_rules._core.playout import play_out
from nathan_rules._core.values.events import EVENT_KINDS, EventLog
from nathan_rules.plugin import AtRandom, EndGame
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, on_go, rule, short_rules
from tests.support import states_of_a_game

RULES = nr.make_rules()
START = nr.new_game(RULES, 3)
MIXES = [
    ("lighthouse", []),
    ("carnival", ["go-fish", "second-chance", "forced-gift", "bump"]),
    ("lighthouse", ["secret-trap", "duel", "roll-to-start", "market", "coins", "reverse"]),
]


@pytest.mark.parametrize(("deck", "house_rules"), MIXES)
def test_a_prompts_own_sampler_gives_each_outcome_as_often_as_its_odds_say(deck, house_rules):
    rules = nr.make_rules(deck, house_rules)
    states = states_of_a_game(rules, nr.new_game(rules, 3), 1)
    for state in filter(lambda state: state.is_chance, states):
        total = sum(state._prompt.weights(rules, state))
        drawn = Counter(state._prompt.outcome(rules, state, n.__mod__) for n in range(total))
        odds = [(move, Fraction(count, total)) for move, count in drawn.items()]
        assert odds == list(nr.chances(rules, state))


def test_a_random_move_of_chance_has_the_odds_of_a_joker():
    rules = short_rules()
    state, _ = script(rules, position(rules, pile=[1, 2, *[nr.JOKER] * 6]), "roll, die 1")
    rng = random.Random(0)
    drawn = Counter(str(nr.random_move(rules, state, rng)) for _ in range(2_000))
    assert drawn.keys() == {"draw 1", "draw 2", "draw joker"}
    assert drawn["draw joker"] / 2_000 == pytest.approx(0.75, abs=0.03)


def test_a_playout_follows_a_plugins_odds():
    rules = short_rules(on_go(AtRandom({nr.Die(1): [EndGame(0)], nr.Die(2): [EndGame(1)]}, [1, 9])))
    state, _ = script(rules, position(rules), Go())
    wins = sum(nr.playout(rules, state, seed=seed).winner for seed in range(1_000))
    assert wins == pytest.approx(900, abs=30)


@pytest.mark.parametrize(("deck", "house_rules"), MIXES)
def test_a_playout_is_the_game_that_apply_would_play(deck, house_rules):
    rules, rng = nr.make_rules(deck, house_rules), random.Random(5)
    start = state = nr.new_game(rules, 3)
    history = []
    end, length = play_out(
        rules,
        start,
        defaultdict(lambda: [rng.randrange] * 3),
        lambda game, moves: rng.choice(moves),
        10_000,
        log=EventLog(EVENT_KINDS),
        until=lambda game, events: history.extend(events),
    )
    rng, events = random.Random(5), []
    for _ in range(length):
        moves = nr.legal_moves(rules, state)
        if state.is_chance:
            move = state._prompt.outcome(rules, state, rng.randrange)
        else:
            move = rng.choice(moves) if len(moves) > 1 else moves[0]
        state, more = nr.step(rules, state, move)
        events += more
    assert end.is_over and (end, history) == (state, events)
    assert start == nr.new_game(rules, 3)


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_seed_gives_one_game_and_max_moves_cuts_it(bot):
    ends = [nr.playout(RULES, START, seed=seed, bot=bot) for seed in (1, 1, -1)]
    assert ends[0] == ends[1] != ends[2] and ends[0].is_over
    assert nr.playout(RULES, START, seed=1, bot=bot, max_moves=0) == START
    assert nr.playout(RULES, START, seed=1, bot=bot, max_moves=1) == script(RULES, START, "roll")[0]
    assert nr.playout(RULES, ends[0], seed=2) == ends[0]


@pytest.mark.parametrize("name", ["random", "greedy"])
@pytest.mark.parametrize("house_rules", [[], ["teams", "go-fish", "reverse"]])
def test_our_bots_choose_from_a_state_as_they_do_from_a_view(name, house_rules):
    def with_a_view(rules, view, seed):
        return simple.greedy(rules, view, seed) if name == "greedy" else simple.random(view, seed)

    rules = nr.make_rules(None, house_rules)
    for seed in range(5):
        ends = [
            nr.playout(rules, nr.new_game(rules, 4), seed=seed, bot=b) for b in (name, with_a_view)
        ]
        assert ends[0] == ends[1]


def test_a_users_bot_gets_real_views_of_real_choices_and_events_from_the_start():
    asked = []

    def bot(view, events):
        asked.append((view, events))
        return view.legal_moves[0]

    start = nr.playout(RULES, START, seed=1, max_moves=1)
    nr.playout(RULES, start, seed=1, bot=bot)
    view, events = asked[0]
    assert all(len(view.legal_moves) > 1 for view, _ in asked)
    assert type(events[0]) is nr.Rolled
    assert nr.view(RULES, nr.deal(RULES, view, events, seed=0), view.viewer) == view
    assert all(e.card is None for e in events if type(e) is nr.Drew and e.seat != view.viewer)


def test_no_hook_sees_a_state_that_later_changes():
    seen = []

    def note(state):
        seen.append((state, repr(state)))

    rules = short_rules(rule(instead=note, after=note, offer=note, forbid=note))
    nr.playout(rules, nr.new_game(rules, 2), seed=1, max_moves=40)
    assert len(seen) > 50
    assert all(type(state) is nr.State and repr(state) == then for state, then in seen)


def test_slips_are_named():
    over = nr.playout(RULES, START, seed=0)
    with pytest.raises(nr.IllegalMoveError, match="the game is over"):
        nr.random_move(RULES, over, random.Random(0))
    with pytest.raises(nr.SetupError, match=r"random\.Random"):
        nr.random_move(RULES, START, 7)
    for wrong, cause in [
        ({"seed": None}, "the seed must be an int"),
        ({"seed": 0, "max_moves": -1}, "max_moves must be"),
        ({"seed": 0, "bot": "gredy"}, "did you mean 'greedy'"),
    ]:
        with pytest.raises(nr.SetupError, match=cause):
            nr.playout(RULES, START, **wrong)
    with pytest.raises(nr.SetupError, match="deal one from the view"):
        nr.playout(RULES, nr.view(RULES, START, 0), seed=0)
    with pytest.raises(nr.PluginError, match=r"not among view\.legal_moves"):
        nr.playout(RULES, START, seed=0, bot=lambda: nr.Roll())


def test_a_playout_stops_where_its_caller_says():
    def is_race(game, events):
        return game.prompt == "roll" and game.is_complete

    picks = defaultdict(lambda: [random.Random(0).randrange] * 3)
    end, length = play_out(RULES, START, picks, lambda _, moves: moves[0], 999, until=is_race)
    assert (end.is_complete, end.prompt, 100 < length < 999) == (True, "roll", True)


@pytest.mark.parametrize("cards", [63, 64, 65, 128, 300])
def test_each_number_draws_the_card_in_that_place_of_a_pile_of_any_length(cards):
    rules = nr.make_rules({"cards": [{"number": n} for n in range(1, cards + 1)]})
    state = nr.new_game(rules, 2)
    for move in ("roll", "die 6", f"draw {cards - 1}", "draw 2"):
        state = nr.apply(rules, state, nr.parse_move(rules, move))
    places = range(len(state.pile) + state.pile_jokers)
    drawn = [state._prompt.outcome(rules, state, lambda _, at=at: at).card for at in places]
    assert drawn == [*state.pile, *[nr.JOKER] * state.pile_jokers]


def test_a_bot_in_a_match_gets_its_seats_news_on_every_branch():
    given = []

    def bot(view, events, seed):
        given.append(events)
        return view.legal_moves[seed % len(view.legal_moves)]

    rng = random.Random(0)
    matches = [nr.Match.start(nr.make_rules(None, ["peek"]), 3, seed=1)]
    for _ in range(200):
        match = rng.choice(matches[-3:]) if rng.random() < 0.3 else matches[-1]
        matches.append(match.autoplay(bot))
        assert given.pop() == match.news(match.state.seat)
    assert len(matches[-1].moves) > 100
