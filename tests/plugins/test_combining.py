"""What lets two rules share a count, a throw, an effect, a bot or a table."""

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, Pick, deck, on_go, play_scene, rule, short_rules
from tests.support import assert_events_rebuild_views, only

COUNT = p.Memory("trial.count", 0)
COINS = p.Memory("trial.coins", 1, per_seat=True)
TRIES = p.Memory("trial.tries", 0, per_seat=True, lasts="turn")
HIDDEN = p.Memory("trial.hidden", 0, private=True)


def played(house_rules, moves, **scene):
    return play_scene(short_rules(*house_rules), moves, pawns=[0, 0], **scene)


# Counts


def test_two_rules_that_add_after_one_event_both_count():
    def count(event: nr.Rolled):
        return [COUNT.add(event.face), COINS.add(-2, seat=1)]

    _, state, _ = played([rule("A", after=count), rule("B", after=count)], "roll, die 3")
    assert (COUNT.get(state), COINS.get(state, 0), COINS.get(state, 1)) == (6, 1, -3)


def test_a_count_that_is_back_at_its_default_leaves_no_trace():
    effects = COUNT.add(2), COINS.add(1, seat=0), COUNT.add(-2), COINS.set(1, seat=0)
    rules, state, _ = played([on_go(*effects)], "go")
    assert state == position(rules, pawns=[0, 0])


def test_each_seats_value_is_in_every_view_and_every_deal():
    rules, state, events = played([on_go(COINS.set(7, seat=1))], "go")
    assert state == position(rules, pawns=[0, 0], memory={COINS: {0: 1, 1: 7}})
    for viewer in (0, 1, None):
        view = nr.view(rules, state, viewer)
        for seen in (view, nr.deal(rules, view, seed=0)):
            assert [COINS.get(seen, seat) for seat in (0, 1)] == [1, 7]
        assert nr.seen_by(rules, events, viewer) == events


def test_a_seats_value_for_the_turn_ends_with_it_in_an_animated_view_too():
    trial = on_go(TRIES.add(1, seat=1), COINS.add(1, seat=1))
    rules, state, _ = played([trial], "go, go")
    later, events = script(rules, state, "roll, die 1")
    assert [(TRIES.get(one, 1), COINS.get(one, 1)) for one in (state, later)] == [(2, 3), (0, 3)]
    assert_events_rebuild_views(rules, state, events, later, [0, 1, None])


def test_adding_to_a_private_memory_tells_only_its_seat():
    games = [played([on_go(HIDDEN.add(n, seat=0), HIDDEN.add(1, seat=0))], "go") for n in (-1, 4)]
    assert [HIDDEN.get(nr.view(rules, state, 0)) for rules, state, _ in games] == [0, 5]
    left, right = ((nr.view(r, s, 1), nr.seen_by(r, e, 1)) for r, s, e in games)
    assert left == right


@pytest.mark.parametrize(
    ("use", "complaint"),
    [
        (lambda: p.Memory("a", 0, private=True, per_seat=True), "for each seat already"),
        (lambda: COINS.set(1), "say which"),
        (lambda: COINS.add(1), "say which"),
        (lambda: COUNT.add(1, seat=0), "one value for all seats"),
        (lambda: COINS.get(position(short_rules())), "say which"),
        (lambda: COINS.get(position(short_rules()), 2), "a seat must be"),
    ],
)
def test_a_memory_refuses_a_seat_that_it_cannot_have(use, complaint):
    with pytest.raises(ValueError, match=complaint):
        use()


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        (COUNT.add(0.5), "amount must be a whole number"),
        (COUNT.add(2**53), "cannot remember"),
        (COINS.add(1, seat=2), "a seat must be"),
        (p.Memory("trial.word", "").add(1), "not a whole number"),
        (p.RollDice(0), "count must be"),
        (p.RollDice(11), "count must be"),
        (p.SetDice([]), "number of faces"),
        (p.SetDice([1] * 11), "number of faces"),
        (p.SetDice([7]), "a face must be"),
        (p.SetDice([0]), "a face must be"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_wrong_count_or_throw_is_refused(effect, complaint):
    with pytest.raises(nr.PluginError, match=rf"Trial\.nathan_offer.*{complaint}"):
        played([on_go(effect)], "go")


# Dice


def three_dice():
    def instead(effect: p.RollDice):
        return [p.RollDice(3)]

    return rule("ThreeDice", instead=instead)


def test_so_many_dice_are_thrown_in_place_of_the_usual_number():
    _, state, events = played([three_dice()], "roll, die 1, die 5, die 2")
    assert (only(nr.Rolled, events)[-1].dice, state.player(0).position) == ((1, 5, 2), 8)


def test_a_later_rule_and_the_pawn_go_by_the_dice_that_were_set():
    def lowest(state, effect: p.UseThrow):
        return [p.SetDice([min(state.dice)]), effect]

    def note(state, effect: p.UseThrow):
        return [COUNT.set(sum(state.dice)), effect]

    house_rules = [three_dice(), rule("Lowest", instead=lowest), rule("Note", instead=note)]
    _, state, events = played(house_rules, "roll, die 6, die 2, die 5")
    assert only(nr.DiceSet, events) == [nr.DiceSet(seat=0, dice=(2,))]
    assert (state.player(0).position, COUNT.get(state)) == (2, 2)


def test_an_animated_view_shows_the_dice_that_were_set():
    assert played([on_go(p.SetDice([4, 4]))], "go")[1].dice == (4, 4)


# Advice


def adviser(name, move):
    return rule(name, advise=lambda view: move)


def greedy_move(*house_rules):
    match = nr.Match.start(short_rules(on_go(p.EndGame(0)), *house_rules), 2, seed=0)
    return match.autoplay("greedy").moves[0]


def test_greedy_plays_the_first_advice_that_is_legal():
    silent, wrong = adviser("Silent", None), adviser("Wrong", Pick(1))
    go, roll = adviser("Going", Go()), adviser("Rolling", nr.Roll())
    assert greedy_move(silent, wrong) == greedy_move(roll, go) == nr.Roll()
    assert greedy_move(silent, wrong, go, roll) == Go()


def test_advice_that_another_rule_forbids_is_passed_over():
    def forbid(move: Go):
        return "not now"

    assert greedy_move(adviser("Going", Go()), rule("Strict", forbid=forbid)) == nr.Roll()


def test_an_adviser_is_given_the_view_of_the_seat_that_acts():
    given = []
    greedy_move(rule("Spy", advise=lambda view: given.append(view)))
    assert (type(given[0]), given[0].viewer, given[0].players[1].cards) == (nr.View, 0, None)


def test_advice_that_is_no_move_names_its_hook():
    with pytest.raises(nr.PluginError, match=r"Words\.nathan_advise.*a move or with None"):
        greedy_move(adviser("Words", "roll"))


# The race alone


def test_a_rule_may_refuse_the_race_alone_when_a_game_starts():
    rules = short_rules(rule(check=lambda race_only: "it needs cards" if race_only else None))
    nr.new_game(rules, 2)
    position(rules, pawns=[1, 2], story_winner=1)
    position(rules, pawns=[0, None])
    for start in (lambda: nr.new_race(rules, 2), lambda: position(rules, pawns=[1, 2])):
        with pytest.raises(nr.SetupError, match="as a race alone: it needs cards") as refusal:
            start()
        assert refusal.value.house_rules == ("trial",)


def test_a_check_may_take_both_the_players_and_the_kind_of_game():
    def check(players, race_only):
        return "too slow" if players > 3 and not race_only else None

    rules = short_rules(rule(check=check))
    nr.new_race(rules, 4)
    nr.new_game(rules, 3)
    with pytest.raises(nr.SetupError, match="by 4 as a whole game: too slow"):
        nr.new_game(rules, 4)


def test_only_the_rules_that_make_a_table_refused_are_named():
    def check(rules, players, race_only):
        is_refused = (players, race_only, rules.settings.dice) == (3, True, 2)
        return "too quick" if is_refused and len(rules.house_rules) > 1 else None

    def anything_goes(rules):
        return None

    house_rules = rule("Lenient", check=anything_goes), "two-dice", rule(check=check), "bump"
    rules = short_rules(*house_rules, effects={3: "back 1", 5: "skip 1"})
    with pytest.raises(nr.SetupError, match="by 3 as a race alone: too quick") as refusal:
        nr.new_race(rules, 3)
    assert refusal.value.house_rules == ("two-dice", "trial")


@frozen
class Tally(p.Instruction):
    amount: int

    def expand(self, rules, state):
        return ()

    @p.hookimpl
    def nathan_after(self, event: nr.Rolled):
        yield COUNT.add(self.amount)

    @p.hookimpl
    def nathan_check(self, players):
        return "too many" if players > 2 else None


def test_each_different_instruction_has_hooks_of_its_own_and_is_no_house_rule():
    data = deck({5: "tally 1", 6: "tally 10", 7: "tally 1"})
    rules = nr.make_rules(data, ["bump"], plugins=[Tally])
    assert COUNT.get(script(rules, position(rules), "roll, die 1")[0]) == 11
    with pytest.raises(nr.SetupError, match="played by 3: too many") as refusal:
        nr.new_game(rules, 3)
    assert refusal.value.house_rules == ()


def test_one_die_may_be_thrown_in_place_of_two():
    def instead(effect: p.RollDice):
        return [p.RollDice(1)]

    assert played(["two-dice", rule(instead=instead)], "roll, die 4")[1].player(0).position == 4


def test_an_adviser_is_given_the_rules():
    assert greedy_move(rule("Wise", advise=lambda rules: rules.plugin_moves[0])) == Go()


@pytest.mark.parametrize(
    ("effect", "shown"),
    [
        (COUNT.add(2), "Memory('trial.count').add(2)"),
        (COINS.add(2, seat=0), "Memory('trial.coins').add(2, seat=0)"),
        (COINS.set(2, seat=0), "Memory('trial.coins').set(2, seat=0)"),
        (HIDDEN.set(2), "Memory('trial.hidden').set(2, seat=None)"),
        (p.RollDice(2), "RollDice(count=2)"),
    ],
)
def test_an_effect_is_shown_as_it_was_written(effect, shown):
    assert repr(effect) == shown
