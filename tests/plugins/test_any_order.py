"""The law: a rule has its say once on each kind of step, wherever it is listed."""

import random
from itertools import permutations

import pytest
from attrs import evolve, frozen
from hypothesis import given
from hypothesis import strategies as st
from nathan_house_rules import Bump, Chain, NoExactRoll, SecondChance, SecretTrap, SixAgain
from nathan_house_rules.secrets import TRAP
from nathan_variants import PickADie, Reverse

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.analysis import simulate
from nathan_rules.testing import check_rules, position, script, trace
from tests.plugins.kit import (
    Hold,
    Pick,
    deck,
    notations,
    on_go,
    pawns,
    play_scene,
    rule,
    short_rules,
)
from tests.support import only

COUNT = p.Memory("trial.count", 0)


def in_any_order(*house_rules):
    return pytest.mark.parametrize(
        "order",
        list(permutations(house_rules)),
        ids=lambda order: "+".join(getattr(one, "name", one) for one in order),
    )


def played(house_rules, moves, source="plain", **scene):
    rules = nr.make_rules(source, house_rules, plugins=[SpeedLimit, Shield, Bonus])
    return play_scene(rules, moves, **{"pawns": [0, 0]} | scene)[1]


def changing(name, change, mark=None):
    def instead(effect: p.Advance):
        return [change(effect)]

    return rule(name, mark, instead=instead, moves=lambda: [Pick(1), Pick(2)])


def adding(steps):
    return changing(f"Plus{steps}", lambda effect: p.Advance(effect.steps + steps))


def limiting(steps):
    def instead(effect: p.Advance):
        return [p.Advance(steps)] if effect.steps > steps else None

    return rule(f"AtMost{steps}", "trylast", instead=instead)


def count_steps(effect: p.Advance):
    return [COUNT.add(effect.steps), effect]


def guard_tenth_cards(state, effect: p.MovePawn):
    here = state.player(effect.seat).position
    return [] if here % 10 == 0 and effect.to < here else None


def count_ones(state, effect: p.UseThrow):
    return [COUNT.add(state.dice.count(1)), effect]


def one_more_card(effect: p.DrawCards):
    return [p.DrawCards(effect.seat, effect.count + 1)]


PLUS_ONE = adding(1)
DOUBLE = changing("Double", lambda effect: p.Advance(effect.steps * 2))
WATCHER = rule("Watcher", "tryfirst", instead=count_steps)
GUARD = rule("Guard", instead=guard_tenth_cards)
RAVEN = rule("Raven", "trylast", instead=count_ones)
ONE_MORE_CARD = rule("OneMoreCard", instead=one_more_card)


# Limits, guards and watchers


@in_any_order("no-exact-roll", DOUBLE)
def test_a_doubled_throw_that_overshoots_wins_with_no_exact_roll(order):
    assert played(order, "roll, die 5", pawns=[57]).winner == 0


@in_any_order("stay-put", DOUBLE)
def test_a_doubled_throw_that_overshoots_stays_put(order):
    assert played(order, "roll, die 5", pawns=[57]).position == 57


@in_any_order("secret-trap", GUARD)
def test_a_guard_stops_a_trap(order):
    assert pawns(played(order, "roll, die 3", pawns=[7, 0], memory={TRAP: {1: 10}})) == [10, 0]


@frozen
class Shield(p.Instruction):
    def expand(self, rules, state):
        return ()

    @p.hookimpl
    def nathan_instead(self, state, effect: p.MovePawn):
        return guard_tenth_cards(state, effect)


def test_a_guard_on_a_card_stops_a_trap():
    scene = {"pawns": [7, 0], "memory": {TRAP: {1: 10}}}
    assert pawns(played(["secret-trap"], "roll, die 3", deck({10: "shield"}), **scene)) == [10, 0]


@in_any_order(WATCHER, PLUS_ONE, limiting(5))
def test_a_watcher_goes_first_and_a_limit_last(order):
    state = played(order, "roll, die 6")
    assert (COUNT.get(state), pawns(state)) == (6, [5, 0])


@in_any_order(RAVEN, "pick-a-die", "second-chance")
def test_the_last_to_hear_a_throw_hears_the_one_that_counts(order):
    moves = "roll, die 1, die 1, play-die 1, reroll, die 1, die 4, play-die {}"
    assert [COUNT.get(played(order, moves.format(face))) for face in (1, 4)] == [1, 0]


def double_a_three(effect: p.Advance):
    return [p.Advance(6)] if effect.steps == 3 else None


@in_any_order("no-exact-roll", rule("DoubleAThree", instead=double_a_three))
def test_a_rule_that_passed_a_step_on_does_not_change_what_a_limit_made_of_it(order):
    assert played(order, "roll, die 5", pawns=[60]).winner == 0


@in_any_order("handicap:steps=[2]", "two-dice", limiting(8))
def test_a_handicap_does_not_add_to_a_limited_move(order):
    assert pawns(played(order, "roll, die 6, die 6", pawns=[52, 0])) == [60, 0]


def test_a_handicap_does_not_shorten_a_walk_back():
    assert played([BACKWARDS, "handicap:steps=[4]"], "roll, die 3", pawns=[11]).position == 8


def test_the_list_settles_a_true_tie():
    assert [
        pawns(played(order, "roll, die 3"))[0] for order in permutations([PLUS_ONE, DOUBLE])
    ] == [8, 7]


def test_two_rules_that_turn_two_steps_into_each_other_each_act_once():
    def walk(state, effect: p.Advance):
        return [p.WalkPawn(state.turn, effect.steps + 1)]

    def advance(effect: p.WalkPawn):
        return [p.Advance(effect.steps + 10)]

    for order in permutations([rule("Walk", instead=walk), rule("Run", instead=advance)]):
        assert pawns(played(order, "roll, die 1")) == [12, 0]


def test_a_rule_is_not_offered_its_own_answer_even_after_another_has_passed_it_on():
    def walk(state, effect: p.Advance | p.WalkPawn):
        return [p.WalkPawn(state.turn, effect.steps + 1)]

    def watch(effect: p.WalkPawn):
        return [COUNT.add(1), effect]

    state = played([rule("Walk", instead=walk), rule("Watch", instead=watch)], "roll, die 1")
    assert (pawns(state), COUNT.get(state)) == ([2, 0], 1)


def test_the_marks_order_every_kind_of_hook():
    def saying(name, mark):
        def after(event: nr.Rolled):
            return [p.Announce(name)]

        return rule(name, mark, after=after, setup=lambda: [p.Announce(name)])

    rules = short_rules(saying("Last", "trylast"), saying("Any", None), saying("First", "tryfirst"))
    events = nr.Match.start(rules, 1, race_only=True).play("roll").events()
    assert [said.text for said in only(nr.Said, events)] == ["First", "Any", "Last"] * 2


def test_a_trace_and_a_simulation_name_an_earlier_rule_that_acts_on_a_later_ones_answer():
    rules = short_rules("no-exact-roll", DOUBLE)
    lines = trace(rules, position(rules, pawns=[15]), "roll, die 3").lines
    replaced = [(line.what, line.replaced_by.split()[-1]) for line in lines if line.replaced_by]
    assert replaced == [(p.Advance(3), "('double')"), (p.Advance(6), "('no-exact-roll')")]
    start = position(rules, pawns=[19])
    uses = simulate(rules, start=start, games=5, workers=1).rule_uses
    assert [(use.name, use.acted.value) for use in uses] == [("no-exact-roll", 1), ("double", 1)]


# Held effects


@frozen
class Vote(p.Effect):
    effect: p.Effect

    def expand(self, rules, state):
        yield p.Ask(1, "vote", {Pick(1): [self.effect], Pick(2): [Hold(self.effect)]})


@frozen
class HoldAll(p.Effect):
    effects: tuple

    def expand(self, rules, state):
        yield from map(evolve, self.effects)


@pytest.mark.parametrize(
    ("holder", "answers"),
    [
        (Hold, ""),
        (lambda effect: Hold(Hold(Hold(effect))), ""),
        (lambda effect: HoldAll((effect,)), ""),
        (Vote, "pick 1"),
        (Vote, "pick 2"),
        (lambda effect: Hold(Vote(Vote(effect))), "pick 2, pick 1"),
        (lambda effect: p.AtRandom({nr.Die(1): [Hold(effect)]}), "die 1"),
    ],
)
def test_a_held_effect_goes_on_from_where_it_was_held(holder, answers):
    state = played([PLUS_ONE, changing("Holder", holder), DOUBLE], f"roll, die 3, {answers}")
    assert (state.player(0).position, state.turn) == (8, 1)


@frozen
class AdvanceAnew(p.Effect):
    held: p.Effect

    def expand(self, rules, state):
        yield from (self.held, p.Advance(1))


def test_anything_else_from_expand_is_new_to_every_rule():
    with pytest.raises(nr.PluginError, match="no end"):
        played([changing("Holder", lambda effect: AdvanceAnew(p.PlayAgain()))], "roll, die 3")


def test_two_rules_that_each_hold_an_effect_each_ask_once():
    house_rules = [changing("First", Vote), PLUS_ONE, changing("Second", Vote), DOUBLE]
    state = played(house_rules, "roll, die 3, pick 1, pick 2")
    assert (state.player(0).position, state.turn) == (8, 1)


@pytest.mark.parametrize("wrap", [lambda holder: holder, Hold], ids=["kept", "held"])
def test_a_rule_that_replaces_the_holder_hides_its_effect_from_nobody(wrap):
    def instead(effect: Vote):
        return [COUNT.add(1), wrap(effect)]

    house_rules = [PLUS_ONE, changing("Holder", Vote), DOUBLE, rule("Clerk", instead=instead)]
    state = played(house_rules, "roll, die 3, pick 1")
    assert (state.player(0).position, COUNT.get(state)) == (8, 1)


def test_outside_a_replacement_a_held_effect_is_offered_to_all():
    assert played([PLUS_ONE, on_go(Hold(p.Advance(1)))], "go").position == 2


def test_a_held_effect_of_another_kind_is_offered_to_all_but_its_author():
    def instead(effect: p.UseThrow | p.Advance):
        return [Hold(p.Advance(3))]

    state = played([PLUS_ONE, rule("Holder", instead=instead), DOUBLE], "roll, die 1")
    assert state.player(0).position == 8


# Instructions of one class

LIMIT = p.Memory("speed-limit.steps", 0)
ROLLS_LEFT = p.Memory("speed-limit.rolls", 0)


@frozen
class SpeedLimit(p.Instruction):
    steps: int

    def expand(self, rules, state):
        return [LIMIT.set(self.steps), ROLLS_LEFT.set(2)]

    @p.hookimpl
    def nathan_instead(self, state, effect: p.Advance):
        if ROLLS_LEFT.get(state):
            return [ROLLS_LEFT.add(-1), p.Advance(min(effect.steps, LIMIT.get(state)))]
        return None


def test_a_card_that_nobody_reaches_does_not_wear_out_another_of_its_class():
    source = deck({1: "speed-limit 2", 19: "speed-limit 3"})
    moves = "roll, die 1, roll, die 6, roll, die 6, roll, die 6"
    assert played([], moves, source, pawns=[0]).position == 1 + 2 + 2 + 6


TOTAL = p.Memory("bonus.total", 0)


@frozen
class Bonus(p.Instruction):
    """Each of its hooks answers alike for 1 and for 2, and otherwise for 10."""

    size: int

    def expand(self, rules, state):
        return ()

    @p.hookimpl
    def nathan_settings(self, settings):
        return evolve(settings, faces=settings.faces + 1 + self.size // 10)

    @p.hookimpl
    def nathan_setup(self, state):
        return [TOTAL.set(TOTAL.get(state) + 1 + self.size // 10)]

    @p.hookimpl
    def nathan_after(self, event: nr.Rolled):
        return [COUNT.add(1 + self.size // 10)]

    @p.hookimpl
    def nathan_instead(self, effect: p.Advance):
        return [p.Advance(effect.steps + 1 + self.size // 10)]


def test_those_that_answer_alike_count_once_in_every_hook():
    rules = nr.make_rules(deck({17: "bonus 1", 18: "bonus 10", 19: "bonus 2"}), plugins=[Bonus])
    state, _ = script(rules, nr.new_race(rules, 1), "roll, die 1")
    assert (rules.settings.faces, TOTAL.get(state), COUNT.get(state), state.position) == (
        9,
        3,
        3,
        4,
    )


def test_two_house_rules_that_answer_alike_both_count():
    def instead(effect: p.Advance):
        return count_steps(effect)

    twins = [rule(name, instead=instead) for name in "AB"]
    assert COUNT.get(played(twins, "roll, die 2")) == 4


# Walking back, the cause of a draw, and the moves on offer

BACKWARDS = changing("Backwards", lambda effect: p.Advance(-effect.steps))


@pytest.mark.parametrize(("start", "end"), [(10, 9), (2, 0), (0, 0), (19, 15)])
def test_a_negative_advance_walks_back_and_obeys_the_card(start, end):
    assert played([BACKWARDS], "roll, die 4", deck({6: "forward 3"}), pawns=[start]).position == end


def test_a_pawn_on_the_last_card_laid_can_walk_back():
    rules = short_rules(BACKWARDS)
    _, events = script(rules, position(rules, laid=5, pawns=[5, None]), "roll, die 2")
    assert only(nr.PawnMoved, events) == [
        nr.PawnMoved(seat=0, start=5, to=3, path=(4, 3), cause="die")
    ]


@pytest.mark.parametrize(("start", "end"), [(0, 0), (13, 1), (25, 21)])
def test_a_goose_carries_a_pawn_that_walks_back(start, end):
    assert (
        played(["goose", BACKWARDS], "roll, die 1, die 3", "goose", pawns=[start]).position == end
    )


def penalty(state, effect: p.UseThrow):
    return [p.DrawCards(state.turn, 2), effect]


@in_any_order("market", rule("Penalty", instead=penalty))
def test_a_penalty_is_no_visit_to_the_market(order):
    scene = {"pawns": [None, None], "zones": {"market": [5, 6, 7]}}
    assert played(order, "roll, die 1", **scene).prompt == "chance"
    assert played(order, "roll, die 1, draw 20, draw 21", **scene).prompt == "market"


@in_any_order("market", ONE_MORE_CARD)
def test_a_draw_that_replaces_the_turns_own_still_visits_the_market(order):
    scene = {"pawns": [None, None], "zones": {"market": [5, 6, 7]}}
    state = played(order, "roll, die 1, take-from-market 5, draw 20, draw 30", **scene)
    assert (state.player(0).cards, state.prompt) == ((5, 20), "lay")


@pytest.mark.parametrize(
    ("answer", "moves", "causes"),
    [
        (lambda draw: [p.DrawCards(0, 0)], "", ["die"]),
        (lambda draw: [p.DrawCards(0, 0, "gift"), p.DrawCards(1, 0)], "", ["gift", "effect"]),
        (lambda draw: [p.DrawCards(0, 0), draw], "", ["effect", "die"]),
        (lambda draw: [p.AtRandom({nr.Die(1): [p.DrawCards(0, 0)]})], "die 1", ["die"]),
    ],
)
def test_only_the_draw_in_its_place_keeps_its_cause(answer, moves, causes):
    def instead(effect: p.DrawCards):
        return answer(effect)

    rules = short_rules(rule(instead=instead))
    lines = trace(rules, position(rules), f"roll, die 1, {moves}").lines
    assert [line.what.cause for line in lines if type(line.what) is p.DrawCards] == ["die", *causes]


def test_a_veto_may_take_the_moves_on_offer():
    seen = []

    def must_bridge(move: nr.End, moves):
        seen.append(tuple(map(str, moves)))
        return "you must bridge" if nr.Bridge in map(type, moves) else None

    rules = short_rules(rule("MustBridge", forbid=must_bridge), "go-fish")
    state = position(rules, hands=[[2, nr.JOKER], [1]], pile=[])
    assert notations(rules, state) == ["bridge 2", "ask 1"]
    assert nr.why_not(rules, state, nr.End()).code == "forbidden"
    assert set(seen) == {("bridge 2", "end", "ask 1")}
    assert notations(rules, position(rules, hands=[[2], [1]], pile=[])) == ["end", "ask 1"]


@frozen
class MustBridge(p.HouseRule):
    @p.hookimpl
    def nathan_forbid(self, move: nr.End, moves):
        return "you must bridge" if nr.Bridge in map(type, moves) else None


def test_such_a_veto_is_checked_and_counted():
    rules = short_rules(MustBridge())
    check_rules(rules, games=2, players=3)
    assert simulate(rules, 3, games=5, workers=1).rule_uses[0].acted.total > 0


# Any mixture

COMMUTING = [
    *(limiting(4), limiting(7), NoExactRoll()),  # They limit.
    *(WATCHER, RAVEN, SixAgain(), Reverse()),  # They watch.
    GUARD,
    *(
        adding(1),
        adding(2),
        ONE_MORE_CARD,
        Bump(),
        Chain(),
        SecretTrap(),
        PickADie(),
        SecondChance(),
    ),
]
BOARD = nr.load_deck(deck({3: "forward 2", 5: "goto 10", 12: "back 4", 14: "goto 2"}, jokers=2))


def whole_game(house_rules, seed):
    rules, luck = nr.make_rules(BOARD, house_rules), random.Random(seed)
    match = nr.Match.start(rules, 3, seed=seed, race_only=seed % 2 == 0)
    for _ in range(150):
        if not match.state.is_over:
            match = match.play(luck.choice(match.legal_moves))
    return match.moves, match.state.players, match.state.winners, match.view(None).memory


@given(
    st.lists(st.sampled_from(COMMUTING), min_size=2, unique=True), st.integers(0, 999), st.data()
)
def test_rules_that_limit_watch_guard_or_add_give_one_game_in_any_order(house_rules, seed, data):
    shuffled = data.draw(st.permutations(house_rules))
    assert whole_game(shuffled, seed) == whole_game(house_rules, seed)
