"""The packages under plugins/, as installed, and all together."""

import ast
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from itertools import permutations
from pathlib import Path

import attrs
import pytest
from nathan_variants.coins import COINS
from nathan_variants.market import MARKET

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.analysis import report, simulate
from nathan_rules.render import Narrator
from nathan_rules.testing import check_rules, position, script
from tests.plugins.kit import Pick, rule
from tests.shipped import INSTRUCTIONS, notation
from tests.support import deck_data

FOLDER = Path(__file__).parent.parent / "plugins"
PACKAGES = ["nathan_carnival", "nathan_classics", "nathan_house_rules", "nathan_variants"]
HOUSE_RULES = [
    *("stay-put", "no-exact-roll", "chain", "bump", "six-again", "two-dice", "head-start"),
    *("forced-gift", "spare-the-racers", "open-hands", "second-chance", "go-fish"),
    *("teams", "together", "play-on", "story-only", "secret-trap", "peek", "duel"),
    *("starting-hand", "roll-to-start", "handicap"),
]
VARIANTS = ["reverse", "knock-out", "pick-a-die", "market", "coins"]
OPTIONS = {
    "handicap": "handicap:steps=[2,0,7]",
    "knock-out": "knock-out:rounds=2",
    "coins": "coins:price=2",
}
REFUSED = [
    {"stay-put", "no-exact-roll"},
    {"stay-put", "two-dice"},
    {"forced-gift", "spare-the-racers"},
    *({"goose", name} for name in ("stay-put", "no-exact-roll", "bump")),
    *({"goose", name} for name in ("duel", "secret-trap", "handicap")),
    *({"story-only", name} for name in ("play-on", "together", "secret-trap")),
    *({"together", name} for name in ("teams", "play-on")),
    *({"open-hands", name} for name in ("peek", "duel", "secret-trap")),
    {"bump", "duel"},
    *({"pick-a-die", name} for name in ("two-dice", "goose")),
    {"knock-out", "together"},
]
TIES = [{"coins", "second-chance"}]  # Both ask about a throw, in the order of the list.
ASKING = [
    "pick-a-die",
    "second-chance",
    "coins",
    "market",
    "go-fish",
    "peek",
    "duel",
    "secret-trap",
]
DECKS = ["lighthouse", "carnival", "snakes-and-ladders", "goose"]


def exactly(deck, house_rules):
    return nr.make_rules(deck, house_rules, suggested=False)


def sources(package):
    return FOLDER / package.replace("_", "-") / "src" / package


@cache
def house_rule(name):
    """Made once, since `make_rules` searches every installed package each time it gets a name."""
    return exactly("goose", [OPTIONS.get(name, name)]).house_rules[0]


def mixture(seed, choices=HOUSE_RULES):
    """A deck, and a random set of house rules that go together, in a random order."""
    luck = random.Random(seed)
    deck = DECKS[seed % len(DECKS)]
    names = ["goose"] if deck == "goose" else []
    for name in luck.sample(choices, luck.randint(4, len(choices))):
        if not any(pair <= {name, *names} for pair in REFUSED):
            names.append(name)
    luck.shuffle(names)
    return deck, [OPTIONS.get(name, name) for name in names]


def players_for(rules, seed):
    has_teams = any(one.name == "teams" for one in rules.house_rules)
    return 4 + seed % 2 * 2 if has_teams else 2 + seed % 5


def played(rules, seed):
    match = nr.Match.start(rules, players=players_for(rules, seed), seed=seed, race_only=False)
    while not match.state.is_over:
        match = match.autoplay("random")
    return match


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_is_found_by_its_entry_point(package):
    assert package in [point.module for point in entry_points(group="nathan_rules")]


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_uses_only_public_names(package):
    files = list(sources(package).glob("*.py"))
    assert files
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        match node:
            case ast.ImportFrom(module="nathan_rules" | "nathan_rules.plugin" as module):
                assert {alias.name for alias in node.names} <= set(import_module(module).__all__)
            case ast.ImportFrom(module=str(module)) | ast.alias(name=module):
                assert not module.startswith("nathan_")
            case ast.Attribute(attr=name):
                assert not name.startswith("_")


def test_a_game_that_names_no_plugin_is_the_same_with_none_installed():
    program = f"""
import importlib.metadata, sys
importlib.metadata.entry_points = lambda **_: ()
sys.modules.update(dict.fromkeys({PACKAGES}))
import nathan_rules as nr
match = nr.Match.start(nr.make_rules(), players=4, seed=7)
while not match.state.is_over:
    match = match.autoplay("random")
print(*match.moves, sep="\\n")
"""
    without = subprocess.check_output([sys.executable, "-c", program], text=True)
    nr.make_rules("carnival", ["bump"])  # Every installed plugin has now been loaded.
    assert [str(move) for move in played(nr.make_rules(), 7).moves] == without.splitlines()


@pytest.mark.parametrize("name", HOUSE_RULES + VARIANTS)
def test_a_house_rule_passes_check_rules_alone(name):
    rules = nr.make_rules(house_rules=[OPTIONS.get(name, name)])
    check_rules(rules, games=4, players=[4, 6] if name == "teams" else [2, 5])


@pytest.mark.parametrize("seed", range(24))
def test_a_random_mixture_passes_check_rules(seed):
    rules = exactly(*mixture(seed))
    check_rules(rules, games=2, seed=seed, players=players_for(rules, seed))


@pytest.mark.parametrize("seed", range(3))
def test_a_random_mixture_with_the_variants_passes_check_rules(seed):
    rules = exactly(*mixture(seed, HOUSE_RULES + VARIANTS))
    check_rules(rules, games=1, seed=seed, players=players_for(rules, seed))


def outline(rules, seed):
    """The table at the start of each turn of a game, and its end.

    The order of the rules may change the order of a menu or of the set-up, and nothing else. So
    moves are picked from sorted lists, with separate luck for each kind of question.
    """
    begin = nr.new_race if seed % 3 == 0 else nr.new_game
    state, lucks, turns = begin(rules, players_for(rules, seed)), {}, []
    while not state.is_over:
        moves = sorted(nr.legal_moves(rules, state), key=str)
        kind = (state.prompt, type(moves[0]).__name__)
        if kind not in lucks:
            lucks[kind] = random.Random(f"{seed} {kind}")
        state = nr.apply(rules, state, lucks[kind].choice(moves))
        if state.prompt == "roll":
            turns.append((state.turn, state.players))
    return turns, state.players, state.winners, nr.view(rules, state, None).end_reason


@cache
def deck_of_every_instruction():
    effects = {3: "forward 2", 6: "skip 1", 8: "again", 11: "back 4", 13: "goto 2"}
    added = [
        name for name in INSTRUCTIONS if name not in ("forward", "skip", "again", "back", "goto")
    ]
    effects |= {15 + n: notation(name, 2) for n, name in enumerate(added)}
    cards = [{"number": n, "effect": effects.get(n, "")} for n in range(1, 31)]
    return nr.load_deck({"name": "short", "jokers": 3, "gifts": [4, 9], "cards": cards})


@pytest.mark.parametrize("name", [*HOUSE_RULES, *VARIANTS])
def test_each_pair_of_rules_plays_the_same_both_ways_but_for_the_true_ties(name):
    everything = ["goose", *HOUSE_RULES, *VARIANTS]
    for number, other in enumerate(everything[: everything.index(name)]):
        if {name, other} not in REFUSED:
            deck = nr.load_deck("goose") if other == "goose" else deck_of_every_instruction()
            pair = [house_rule(name), house_rule(other)]
            # A race alone has no market or coins.
            seed = 6 * number + 1 + number % 2 if name in VARIANTS else number
            one, two = (outline(exactly(deck, order), seed) for order in (pair, pair[::-1]))
            assert one == two or {name, other} in TIES, other


@pytest.mark.parametrize("seed", range(12))
def test_a_mixture_of_any_rules_plays_the_same_in_reverse(seed):
    deck, names = mixture(seed)
    one, other = (outline(exactly(deck, order), seed) for order in (names, names[::-1]))
    assert one == other


@pytest.mark.parametrize("names", [*map(sorted, REFUSED), ["goose"], ["teams"]], ids="+".join)
def test_a_refusal_is_told_in_each_language(names):
    deck = "goose" if len(names) == 2 else "plain"
    with pytest.raises(nr.SetupError) as caught:
        nr.new_game(exactly(deck, names), players=3)
    assert sorted(caught.value.house_rules) == names
    told = {Narrator(nr.make_rules(), language=x).refusal(caught.value) for x in ("en", "fr")}
    assert len(told - {str(caught.value)}) == 2


@pytest.mark.parametrize("package", ["nathan_classics", "nathan_house_rules", "nathan_variants"])
def test_every_rule_has_a_group_and_every_option_a_label(package):
    plugin = import_module(package)
    kinds, english = plugin.nathan_house_rules(), plugin.nathan_messages()["en"]
    assert set(english["group"]) == set(english["rule"]) == {kind.name for kind in kinds}
    labelled = {(name, key) for name, keys in english.get("option", {}).items() for key in keys}
    assert labelled == {(kind.name, field.name) for kind in kinds for field in attrs.fields(kind)}


def test_only_the_pairs_that_cannot_work_are_refused_in_either_order():
    deck, refused = nr.load_deck("goose"), []
    for pair in permutations([*HOUSE_RULES, *VARIANTS, "goose"], 2):
        try:
            exactly(deck, [house_rule(name) for name in pair])
        except nr.SetupError:
            refused.append(sorted(pair))
    assert sorted(refused) == sorted(map(sorted, REFUSED * 2))


class TestPlayingOnPastAFinish:
    @pytest.mark.parametrize("ending", ["play-on", "together"])
    def test_nobody_swaps_with_a_finished_pawn(self, ending):
        rules = nr.make_rules("carnival", [ending])
        state, _ = script(rules, position(rules, pawns=[62, 16, 30]), "roll, die 1, roll, die 1")
        assert list(map(str, nr.legal_moves(rules, state))) == ["swap with 2"]

    @pytest.mark.parametrize("order", [["goose", "play-on"], ["play-on", "goose"]])
    def test_under_goose_the_last_card_has_room_and_a_deadlock_keeps_the_winner(self, order):
        rules = nr.make_rules("goose", order)
        state = position(rules, pawns=[61, 60, 31, 52])
        state, _ = script(rules, state, "roll, die 1, die 1, roll, die 1, die 2")
        assert (state.pawns_on(63), state.winners) == ((0, 1), (0,))

    def test_a_pawn_does_not_wait_for_one_that_has_finished(self):
        cards = [{"number": n, "effect": "wait" if n == 2 else ""} for n in range(1, 10)]
        rules = nr.make_rules({"name": "short", "cards": cards}, ["together"])
        state = position(rules, pawns=[0, 8])
        state, _ = script(rules, state, "roll, die 2, roll, die 1, roll, die 3")
        assert state.player(0).position == 5


class TestCarnivalWithHouseRules:
    def moved(self, house_rules, moves, pawns):
        rules = nr.make_rules("carnival", house_rules)
        _, events = script(rules, position(rules, pawns=pawns), moves)
        return [(e.seat, e.to, e.cause) for e in events if isinstance(e, nr.PawnMoved)]

    def test_a_swap_bumps_a_third_pawn_but_not_the_two_that_swap(self):
        moved = self.moved(["bump"], "roll, die 1, swap with 1", [16, 40, 40])
        assert moved[1:] == [(0, 40, "swap"), (2, 37, "bump"), (1, 17, "swap")]

    def test_pawns_that_go_back_together_do_not_bump_each_other(self):
        moved = self.moved(["bump"], "roll, die 1", [8, 42, 40])
        assert moved[1:] == [(2, 38, "others-back"), (1, 40, "others-back")]

    def test_a_chain_goes_on_from_a_swap_for_the_player_alone(self):
        moved = self.moved(["chain"], "roll, die 1, swap with 1", [16, 30])
        assert moved[1:] == [(0, 30, "swap"), (1, 17, "swap"), (0, 33, "effect")]

    @pytest.mark.parametrize(("first", "second", "card"), [(1, 6, 32), (6, 1, 32), (3, 3, 25)])
    def test_with_two_dice_either_may_free_a_stuck_pawn(self, first, second, card):
        moves = f"roll, die 1, die 1, roll, die {first}, die {second}"
        assert self.moved(["two-dice"], moves, [23])[-1] == (0, card, "die")

    def test_a_second_chance_can_free_a_stuck_pawn(self):
        moves = "roll, die 1, use-roll, roll, die 2, reroll, die 6"
        assert self.moved(["second-chance"], moves, [24])[-1] == (0, 31, "die")


def either_order(*names):
    return pytest.mark.parametrize("order", list(permutations(names)), ids="+".join)


def scene(house_rules, moves, deck="plain", **table):
    """The state after some moves from a position, and the seats whose turns began on the way."""
    rules = nr.make_rules(deck, house_rules)
    state, events = script(rules, position(rules, **table), moves)
    return state, [event.seat for event in events if isinstance(event, nr.TurnBegan)]


def rolls(*faces):
    return ", ".join(f"roll, die {face}" for face in faces)


class TestVariantsWithOtherRules:
    @either_order("pick-a-die", "second-chance")
    def test_a_second_chance_is_two_dice_too(self, order):
        moves = "roll, die 1, die 2, play-die 2, reroll, die 3, die 5, play-die 3"
        assert scene(order, moves, pawns=[10])[0].position == 13

    @either_order("pick-a-die", "coins")
    def test_a_bought_throw_is_two_dice_too(self, order):
        moves = "roll, die 1, die 2, play-die 2, buy-throw, die 3, die 5, play-die 3"
        assert scene(order, moves, pawns=[10], memory={COINS: {0: 10}})[0].position == 13

    @either_order("coins", "second-chance")
    def test_a_racer_may_throw_anew_by_coins_and_by_a_second_chance(self, order):
        first, second = ({"coins": "buy-throw", "second-chance": "reroll"}[name] for name in order)
        moves = f"roll, die 1, {first}, die 2, {second}, die 3"
        state, turns = scene(order, moves, pawns=[10, 0], memory={COINS: {0: 10}})
        assert (state.player(0).position, COINS.get(state, 0), turns) == (13, 5, [1])

    @either_order("pick-a-die", "six-again", "reverse")
    @pytest.mark.parametrize(("face", "turn", "seats"), [(6, 0, (0, 1, 2)), (1, 2, (2, 1, 0))])
    def test_only_the_die_that_is_played_counts(self, order, face, turn, seats):
        state, _ = scene(order, f"roll, die 6, die 1, play-die {face}", pawns=[0] * 3)
        assert (state.turn, state.order) == (turn, seats)

    @either_order("pick-a-die", "handicap:steps=[2]")
    def test_a_handicap_is_added_to_the_die_that_is_played(self, order):
        assert scene(order, "roll, die 6, die 1, play-die 1", pawns=[10])[0].position == 13

    @pytest.mark.parametrize(("name", "dice"), [("pick-a-die", "die 2, die 5"), ("coins", "die 5")])
    def test_greedy_plays_a_throw_that_wins_by_overshooting(self, name, dice):
        rules = nr.make_rules("plain", [name, "no-exact-roll"])
        start = position(rules, pawns=[60, 0], memory={COINS: {0: 5}})
        state, _ = script(rules, start, f"roll, {dice}")
        assert nr.playout(rules, state, seed=0, bot="greedy", max_moves=1).winner == 0

    @either_order("reverse", "second-chance")
    def test_a_1_that_is_thrown_anew_reverses_nothing(self, order):
        assert scene(order, "roll, die 1, reroll, die 2", pawns=[0] * 3)[0].turn == 1

    @either_order("reverse", "two-dice")
    def test_two_1s_reverse_once(self, order):
        assert scene(order, "roll, die 1, die 1", pawns=[0] * 3)[0].turn == 2

    @either_order("market", "starting-hand:cards=40")
    def test_the_market_takes_no_part_in_dealing_hands(self, order):
        state = nr.Match.start(nr.make_rules("plain", order), 2, seed=1).state
        assert [len(player.cards) + player.jokers for player in state.players] == [35, 35]
        assert (len(MARKET.cards(state)), state.prompt) == (1, "market-closing")

    @either_order("market", "knock-out:rounds=1")
    def test_the_hand_of_a_player_who_is_out_refills_the_market(self, order):
        table = {"laid": 61, "hands": [[63], [], [62]], "pile": [], "pawns": [0, 9, 9]}
        moves = "roll, die 2, end, roll, die 2, end, roll, die 2, lay 62, end, draw 63"
        state, _ = scene(order, moves, **table)
        assert (state.order, MARKET.cards(state), state.prompt) == ((1, 2), (63,), "market-closing")

    @either_order("knock-out:rounds=1", "six-again")
    def test_an_extra_turn_is_played_before_the_knock_out(self, order):
        assert scene(order, rolls(2, 2, 6, 5), pawns=[7, 20, 0])[0].order == (1, 2)

    @either_order("knock-out:rounds=1", "reverse")
    def test_nobody_is_knocked_out_before_all_have_played(self, order):
        assert scene(order, rolls(2, 1, 2), pawns=[9, 9, 0, 9])[0].order == (3, 2, 1, 0)
        assert scene(order, rolls(2, 1, 2, 2, 2), pawns=[9, 9, 0, 9])[0].order == (3, 1, 0)

    @either_order("knock-out:rounds=1", "roll-to-start")
    def test_rolling_to_start_is_no_turn(self, order):
        rules = nr.make_rules("plain", order)
        state, _ = script(rules, nr.new_race(rules, 3), f"die 1, die 2, die 1, {rolls(2, 3)}")
        assert state.order == (0, 1, 2)
        assert script(rules, state, rolls(4))[0].order == (0, 2)

    @either_order("knock-out:rounds=1", "play-on")
    def test_a_knock_out_passes_the_turn_to_a_pawn_that_has_not_finished(self, order):
        state, turns = scene(order, rolls(2, 2, 2, 2), pawns=[0, 61, 9, 9])
        assert (state.order, turns) == ((1, 2, 3), [1, 2, 3, 2])

    @either_order("knock-out:rounds=1", "play-on")
    def test_a_knock_out_may_settle_the_last_place(self, order):
        assert scene(order, rolls(2, 2, 2), pawns=[0, 61, 9])[0].winners == (1,)

    @either_order("knock-out:rounds=1", "teams")
    def test_a_player_who_is_out_wins_with_their_partner(self, order):
        state, _ = scene(order, rolls(2, 2, 2, 2, 1), pawns=[60, 9, 0, 9])
        assert (state.order, state.winners) == ((0, 1, 3), (0, 2))


def putting_out(kind, seat):
    def after(state, event):
        return [p.Eliminate(seat)] if type(event) is kind and state.turn == seat else None

    return rule("Trapdoor", after=after)


class TestAPlayerWhoIsPutOutInTheirOwnTurn:
    @pytest.mark.parametrize("kind", [nr.Rolled, nr.PawnMoved])
    @pytest.mark.parametrize(("players", "order"), [(4, (3, 2, 0)), (3, (2, 0))])
    def test_passes_the_turn_the_new_way_round(self, kind, players, order):
        for house_rules in permutations(["reverse", putting_out(kind, 1)]):
            state, _ = scene(house_rules, rolls(1), pawns=[0] * players, turn=1)
            assert (state.order, state.turn) == (order, 0)

    def test_is_followed_as_a_new_order_that_names_them_says(self):
        def instead(effect: p.Advance):
            return [p.Eliminate(1), p.SetOrder([2, 1, 3, 0])]

        assert scene([rule(instead=instead)], rolls(2), pawns=[0] * 4, turn=1)[0].turn == 3

    @pytest.mark.parametrize(
        "kind",
        [
            nr.TurnBegan,
            nr.Rolled,
            nr.PawnMoved,
            nr.Obeyed,
            nr.Drew,
            nr.Laid,
            nr.Joined,
            nr.Chose,
            nr.Said,
        ],
    )
    def test_is_asked_nothing_by_any_rule_or_instruction(self, kind):
        house_rules = [*map(house_rule, ASKING), putting_out(kind, 1)]
        rules = nr.make_rules(deck_of_every_instruction(), house_rules)
        for seed in range(6):
            match = nr.Match.start(rules, 3, seed=seed, race_only=seed > 1)
            while not match.state.is_over:
                assert match.state.seat in match.state.order, match.state.prompt
                match = match.autoplay("random")


@either_order("together:turns=12", "reverse", "six-again")
def test_together_gives_each_seat_its_turns_and_no_more_though_the_order_is_reversed(order):
    rules = nr.make_rules("plain", order)
    for seed in range(5):
        match = nr.Match.start(rules, 4, seed=seed, race_only=True)
        while not match.state.is_over:
            match = match.autoplay()
        events = match.events()
        turns = Counter([0, *(one.seat for one in events if isinstance(one, nr.TurnBegan))])
        turns.subtract(one.seat for one in events if isinstance(one, nr.TurnEarned))
        unfinished = {seat for seat in range(4) if match.state.player(seat).position < 63}
        assert max(turns.values()) == 12
        assert {turns[seat] for seat in unfinished} <= {11, 12}  # A last 6 may earn no turn.


def test_a_seat_that_is_ahead_of_the_clock_is_shown_its_own_turns():
    rules = nr.make_rules("plain", ["together:turns=5", "reverse"])
    state, _ = script(rules, position(rules, pawns=[0] * 3), rolls(2, 1, 1))
    shown = [(one.seat, dict(one.values)["turns"]) for one in nr.view(rules, state, 0).markers]
    assert shown == [(0, 3), (1, 4), (2, 5)]


class TestASwapWithAProtectedPawn:
    def swapped(self, guard, answer="", pawns=(16, 40)):
        house_rules = [rule("Guard", instead=guard, moves=lambda: [Pick(1), Pick(2)]), "bump"]
        state, _ = scene(
            house_rules, f"roll, die 1, swap with 1, {answer}", "carnival", pawns=pawns
        )
        return [player.position for player in state.players]

    @pytest.mark.parametrize("seat", [0, 1])
    def test_moves_neither_and_bumps_nobody(self, seat):
        def guard(effect: p.MovePawn):
            return [] if effect.seat == seat else None

        assert self.swapped(guard, pawns=[16, 40, 40]) == [17, 40, 40]

    def test_moves_neither_if_one_would_stop_short(self):
        def guard(state, effect: p.MovePawn):
            lowest = state.player(effect.seat).position - 3
            return [p.MovePawn(effect.seat, lowest)] if effect.to < lowest else None

        assert self.swapped(guard) == [17, 40]

    @pytest.mark.parametrize("seat", [0, 1])
    @pytest.mark.parametrize(("answer", "pawns"), [("pick 1", [17, 40]), ("pick 2", [40, 17])])
    def test_moves_both_or_neither_if_the_guard_asks(self, seat, answer, pawns):
        def guard(effect: p.MovePawn):
            if effect.seat == seat:
                return [p.Ask(seat, "shield", {Pick(1): [], Pick(2): [effect]})]
            return None

        assert self.swapped(guard, answer) == pawns


class TestGreedy:
    def choice(self, house_rules, moves, deck="plain", **table):
        rules = nr.make_rules(deck, house_rules)
        state, _ = script(rules, position(rules, **table), moves)
        return str(nr.hints(rules, nr.view(rules, state, state.seat), moves=1)[0].move)

    @pytest.mark.parametrize(
        ("name", "dice", "move"),
        [
            ("second-chance", "die 1", "use-roll"),
            ("coins", "die 1", "keep-coins"),
            ("pick-a-die", "die 1, die 6", "play-die 1"),
        ],
    )
    def test_plays_a_throw_that_wins_by_a_handicap(self, name, dice, move):
        table = {"pawns": [60, 0], "memory": {COINS: {0: 5}}}
        assert self.choice([name, "handicap:steps=[2]"], f"roll, {dice}", **table) == move

    @pytest.mark.parametrize(
        ("effect", "pawns", "parries", "move"),
        [
            ("swap", [4, 2, 15], [1], "obey"),
            ("swap", [4, 2, 3], [1], "parry"),
            ("swap", [4, 2, 15, 9], [], "swap with 2"),
            ("steal-parry", [4, 2, 15, 9], [0, 1, 0, 1], "steal from 3"),
            ("everyone-forward 3", [4, 9], [1], "obey"),
            ("everyone-forward 3", [4, 17], [1], "parry"),
            ("everyone-back 3", [4, 9], [1], "obey"),
            ("everyone-back 3", [4, 1], [1], "parry"),
            ("everyone-back 3", [4], [1], "parry"),
            ('challenge "Sing" 2 1', [4, 9], [1], "obey"),
            ('challenge "Sing" 1 3', [4, 9], [1], "parry"),
        ],
    )
    def test_is_advised_on_the_instructions(self, effect, pawns, parries, move):
        deck = deck_data({5: effect})
        assert self.choice([], "roll, die 1", deck, pawns=pawns, parries=parries) == move

    def test_answers_at_random_only_where_nothing_is_better_and_a_simulation_says_so(self):
        rules = nr.make_rules(deck_of_every_instruction(), map(house_rule, ASKING))
        result = simulate(rules, 4, games=12, workers=1)
        assert [question for question, _ in result.random_answers] == ["challenge", "duel"]
        assert nr.to_data(result)["random_answers"]["duel"]["total"] > 0
        assert "answered the question duel at random" in report(result)


def keys_in(table):
    return {key: isinstance(value, dict) and keys_in(value) for key, value in table.items()}


@pytest.mark.parametrize("package", PACKAGES)
def test_english_and_french_have_the_same_messages(package):
    books = import_module(package).nathan_messages()
    assert keys_in(books["en"]) == keys_in(books["fr"])


@pytest.mark.parametrize("package", PACKAGES)
def test_a_message_that_is_keyed_by_a_text_still_has_that_text_in_the_code(package):
    code = "".join(file.read_text(encoding="utf-8") for file in sources(package).glob("*.py"))
    english = import_module(package).nathan_messages()["en"]
    for text in (
        text for table in ("announce", "veto", "cause") for text in english.get(table, ())
    ):
        assert f'"{text}"' in code


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_left_in_english_in_a_french_game(seed):
    rules = exactly(*mixture(seed, HOUSE_RULES + VARIANTS))
    events = played(rules, seed).events()

    def sentences(language):
        narrator = Narrator(rules, list("ABCDEF"), language=language)
        told = {*narrator.events(events), *map(narrator.move, rules.plugin_moves)}
        return told | set(map(narrator.rule, rules.house_rules))

    sung = {say.text for card in rules.deck.cards for say in card.effects if say.name == "say"}
    assert sentences("en") & sentences("fr") <= sung
