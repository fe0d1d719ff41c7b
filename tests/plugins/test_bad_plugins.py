"""A faulty plugin is named with its hook, and costs the caller nothing."""

import copy
import itertools
import pickle

import pytest
from attrs import define, evolve, frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules._core import rules as core_rules
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, Pick, deck, on_go, plugin, rule, short_rules

NOTE = p.Memory("trial.note", None)


def raises():
    raise KeyError("oops")


def raises_late():
    yield p.Announce("so far, so good")
    raise KeyError("oops")


@frozen
class Holding(p.Effect):
    held: object


@define(unsafe_hash=True)
class Thawed(p.Effect):
    count: int = 0


class Undecorated(p.Effect):
    pass


@frozen
class Recurs(p.Effect):
    times: int

    def expand(self, rules, state):
        return [self] * self.times


@pytest.mark.parametrize(
    ("answer", "cause", "complaint"),
    [
        (raises, KeyError, "oops"),
        (raises_late, KeyError, "oops"),
        (lambda: itertools.repeat(p.PlayAgain()), ValueError, "more than 10,000"),
        (lambda: p.PlayAgain(), TypeError, "list of effects"),
        (lambda: {p.PlayAgain()}, TypeError, "list of effects"),
        (lambda: False, TypeError, "list of effects"),
        (lambda: [p.PlayAgain], TypeError, "not an effect"),
        (lambda: [nr.Roll()], TypeError, "not an effect"),
        (lambda: [Holding([])], TypeError, "mutable"),
        (lambda: [Thawed()], TypeError, "@frozen"),
        (lambda: [Undecorated()], TypeError, "@frozen"),
        (lambda: [p.MoveCard(5, "pile", nr.Hand(0))] * 2, ValueError, "no such card"),
        (lambda: [p.MoveCard(5, "pile", "spent")], ValueError, "cannot be moved"),
        (lambda: [NOTE.set([1])], TypeError, "something mutable"),
        (lambda: [NOTE.set(object())], ValueError, "cannot remember"),
    ],
)
@pytest.mark.parametrize("hook", ["after", "instead"])
def test_a_bad_answer_names_the_hook_and_leaves_the_match_alone(hook, answer, cause, complaint):
    def after(event: nr.Rolled):
        return answer()

    def instead(effect: p.UseThrow):
        return answer()

    rules = short_rules(rule(**{hook: {"after": after, "instead": instead}[hook]}))
    match = nr.Match.start(rules, 2, seed=1)
    before = copy.deepcopy(match.state)
    with pytest.raises(nr.PluginError, match=rf"kit\.Trial\.nathan_{hook} .*{complaint}") as caught:
        match.play("roll")
    assert isinstance(caught.value.__cause__, cause)
    assert (match.state, match.moves) == (before, ())
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("hook", "body", "complaint"),
    [
        *((hook, raises, "oops") for hook in ("settings", "check", "moves", "offer", "forbid")),
        ("settings", lambda: {"dice": 2}, "evolve"),
        ("settings", lambda settings: evolve(settings, dice=0), "dice must be"),
        ("settings", lambda settings: evolve(settings, gifts=[21]), "gift card must be"),
        ("check", lambda: True, "a reason"),
        ("moves", lambda: ["go"], "answer with moves"),
        ("moves", lambda: {Pick(1), Pick(2)}, "in order"),
        ("moves", lambda: [nr.Roll()], "built-in move"),
        ("offer", lambda: [Go()], "map each move"),
        ("offer", lambda: {Go(): []}, "nathan_moves declares"),
        ("forbid", lambda: True, "a reason"),
        ("forbid", lambda: "", "a reason"),
        ("forbid", lambda state: setattr(state, "laid", 9), "FrozenInstanceError"),
    ],
)
def test_every_other_hook_is_guarded_too(hook, body, complaint):
    with pytest.raises(nr.PluginError, match=rf"Trial\.nathan_{hook} .*{complaint}") as caught:
        rules = short_rules(rule(**{hook: body}))
        nr.legal_moves(rules, position(rules))
    assert caught.value.__cause__ is not None


def test_an_effect_that_fails_to_expand_is_named():
    rules = short_rules(on_go(Holding(1)))
    with pytest.raises(nr.PluginError, match=r"Holding\.expand") as caught:
        script(rules, position(rules), "go")
    assert isinstance(caught.value.__cause__, NotImplementedError)


@pytest.mark.parametrize("times", [1, 2])
def test_an_effect_that_expands_for_ever_is_named(times):
    rules = short_rules(on_go(Recurs(times)))
    with pytest.raises(nr.PluginError, match=r"Recurs\.expand"):
        script(rules, position(rules), "go")


def test_two_rules_that_answer_each_other_for_ever_are_both_named():
    def ping(event: nr.Rolled | nr.SkipsSet):
        return [p.Announce("ping")]

    def pong(event: nr.Said):
        return [p.SetSkips(0, 0)]

    rules = short_rules(rule("Ping", after=ping), rule("Pong", after=pong))
    with pytest.raises(nr.PluginError, match=r"10,000 effects(?=.*Ping)(?=.*Pong)"):
        script(rules, position(rules), "roll, die 1")


def test_chance_that_never_hands_back_is_stopped():
    def after(event: nr.Rolled):
        return [p.RollDice()]

    with pytest.raises(nr.PluginError, match=r"no end.*Trial"):
        nr.Match.start(short_rules(rule(after=after)), 2, seed=1).play("roll")


def test_vetoes_that_leave_no_move_name_every_rule():
    def no_obeying(move: nr.Obey):
        return "never obey"

    def no_parrying(move: nr.Parry):
        return "never parry"

    both = rule("Rebel", forbid=no_obeying), rule("Meek", forbid=no_parrying)
    rules = short_rules(*both, effects={4: "back 2"})
    state, _ = script(rules, position(rules, pawns=[1], parries=[1]), "roll, die 3")
    with pytest.raises(nr.PluginError, match=r"Rebel.*never obey.*Meek.*never parry"):
        nr.legal_moves(rules, state)


def test_two_moves_cannot_share_a_notation():
    twin = frozen(type("Twin", (nr.Move,), {"notation": "GO"}))
    with pytest.raises(nr.PluginError, match=r"Trial.* and .*Other.* both declare .*'go'"):
        short_rules(on_go(), rule("Other", moves=lambda: [twin()]))


def yields(self):
    yield


async def awaits(self):
    pass


def annotated(annotation):
    def after(self, event: annotation):
        pass

    return p.hookimpl(after)


@pytest.mark.parametrize(
    ("name", "method", "complaint"),
    [
        ("nathan_afer", p.hookimpl(lambda self: None), "did you mean 'nathan_after'"),
        ("after", p.hookimpl(lambda self: None), "no such hook"),
        ("nathan_after", lambda self: None, "needs the @hookimpl"),
        ("nathan_after", pytest.hookimpl(lambda self: None), "needs the @hookimpl"),
        ("nathan_after", p.hookimpl(lambda self, evnt: None), "did you mean 'event'"),
        ("nathan_after", p.hookimpl(lambda self, stat=None: None), "did you mean 'state'"),
        ("nathan_after", p.hookimpl(lambda self, *, event: None), "keyword-only"),
        ("nathan_after", p.hookimpl(lambda self, **rest: None), "no argument 'rest'"),
        ("nathan_after", p.hookimpl(tryfirst=True, trylast=True)(lambda self: None), "both"),
        ("nathan_after", p.hookimpl(wrapper=True)(lambda self: (yield)), "wrapper"),
        ("nathan_after", p.hookimpl(hookwrapper=True)(lambda self: (yield)), "wrapper"),
        ("nathan_after", p.hookimpl(awaits), "async"),
        ("nathan_after", annotated(p.Advance), "not a kind of Event"),
        ("nathan_after", annotated("Unimported"), "must name a class"),
        ("nathan_instead", p.hookimpl(yields), "cannot be a generator"),
        ("nathan_decks", p.hookimpl(lambda self: None), "function of the plugin's module"),
    ],
)
def test_a_hook_that_would_be_silently_wrong_is_refused_at_once(name, method, complaint):
    kind = frozen(type("Trial", (p.HouseRule,), {name: method}))
    with pytest.raises(nr.PluginError, match=rf"Trial\.{name} .*{complaint}"):
        short_rules(kind())


def test_a_defaulted_argument_is_still_passed():
    rules = short_rules(rule(settings=lambda settings=None: evolve(settings, dice=2)))
    assert rules.settings.dice == 2


def test_a_rules_properties_are_not_run_to_find_its_hooks():
    kind = frozen(type("Trial", (p.HouseRule,), {"nathan_size": property(lambda self: raises())}))
    assert short_rules(kind()).house_rules == (kind(),)


@frozen
class Measured(p.Instruction):
    metres: float


@pytest.mark.parametrize(
    ("offers", "complaint"),
    [
        ({"deks": {}}, "nathan_deks.*did you mean 'nathan_decks'"),
        ({"after": []}, "nathan_after.*method of a HouseRule"),
        ({}, "offers nothing"),
        ({"decks": ["short"]}, "nathan_decks.*mapping by name"),
        ({"decks": {"Big Deck": deck()}}, "nathan_decks.*lower-case"),
        ({"decks": {"short": "short.toml"}}, "nathan_decks.*Path or a mapping"),
        ({"house_rules": [rule()]}, "nathan_house_rules.*not a subclass"),
        ({"house_rules": [type("Bare", (p.HouseRule,), {})]}, "nathan_house_rules.*@frozen"),
        ({"house_rules": [type(rule()), type(rule())]}, "nathan_house_rules.*two classes"),
        ({"effects": [Measured]}, "nathan_effects.*int or a str"),
        ({"bots": {"peek": lambda state: None}}, "nathan_bots.*no argument 'state'"),
    ],
)
def test_a_bad_offer_names_the_plugin_and_the_hook(offers, complaint):
    with pytest.raises(nr.PluginError, match=rf"plugin '[\w.]+Offers'.*{complaint}"):
        nr.make_rules("plain", plugins=[plugin(**offers)])


def test_a_rule_that_could_change_during_a_game_is_refused():
    @define(unsafe_hash=True)
    class Counting(p.HouseRule):
        calls: int = 0

    with pytest.raises(nr.PluginError, match=r"Counting.*@frozen"):
        short_rules(Counting())


def test_a_memory_whose_default_could_change_is_refused():
    with pytest.raises((nr.PluginError, ValueError), match=r"trial\.seen"):
        p.Memory("trial.seen", [])


def test_a_waiting_effect_cannot_hide_something_mutable_in_the_state():
    rules = short_rules(on_go(p.Ask(0, "sure", {Pick(1): [], Pick(2): [NOTE.set([1])]})))
    with pytest.raises(nr.PluginError, match=r"Trial\.nathan_offer"):
        script(rules, position(rules), "go")


@pytest.mark.parametrize(
    ("hook", "body"),
    [
        ("forbid", lambda rules, state: nr.legal_moves(rules, state) and None),
        ("forbid", lambda rules, state, move: nr.apply(rules, state, move) and None),
        ("offer", lambda rules, state: nr.view(rules, state, state.seat) and None),
        ("show", lambda rules: nr.view(rules, nr.new_game(rules, 2), 0).markers),
    ],
)
def test_a_hook_that_makes_the_engine_call_it_without_end_is_told_so(hook, body):
    bystander = rule("Bystander", forbid=lambda: None, offer=lambda: None, show=lambda: ())
    rules = short_rules(bystander, rule(**{hook: body}))
    with pytest.raises(
        nr.PluginError, match=f"Trial.nathan_{hook}.*calls this hook again"
    ) as caught:
        nr.view(rules, nr.new_game(rules, 2), 0)
    assert caught.value.__cause__ is None and len(caught.traceback) < 20


def test_a_hook_may_look_ahead_and_its_own_recursion_is_not_blamed_on_the_engine():
    def look_ahead(rules, state):
        if state.turn == 0:
            assert nr.legal_moves(rules, position(rules, turn=1)) == (nr.Roll(),)

    rules = short_rules(rule(forbid=look_ahead))
    assert nr.legal_moves(rules, nr.new_game(rules, 2)) == (nr.Roll(),)

    def endless():
        return endless()

    rules = short_rules(rule(forbid=endless))
    with pytest.raises(nr.PluginError, match="RecursionError"):
        nr.legal_moves(rules, nr.new_game(rules, 2))


def test_naming_the_rules_that_clash_inspects_none_of_them_again(monkeypatch):
    inspected, find_hooks = [], core_rules.find_hooks

    def spy(owner, *arguments):
        inspected.append(owner.name)
        return find_hooks(owner, *arguments)

    monkeypatch.setattr(core_rules, "find_hooks", spy)
    two_dice = rule("Two", settings=lambda settings: evolve(settings, dice=2))
    fussy = rule("Fussy", check=lambda rules: "one die" if rules.settings.dice > 1 else None)
    with pytest.raises(nr.SetupError) as caught:
        short_rules(on_go(), two_dice, fussy)
    assert caught.value.house_rules == ("two", "fussy")
    assert inspected == ["trial", "two", "fussy"]
