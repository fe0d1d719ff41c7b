"""Rules that run without an error and play a wrong game, each beside the way to write it."""

import warnings

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.testing import check_rules, position, script
from tests.plugins.kit import Go, Pick, pawns, rule, short_rules

COUNT = p.Memory[int]("trial.count", 0)
BY_SEAT = p.Memory[int]("trial.by-seat", 0, per_seat=True)
SECRET = p.Memory[int]("trial.secret", 0, private=True)


def warned(*house_rules, games=4, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        check_rules(short_rules(*house_rules), players=[3, 4], games=games, **options)
    return [str(warning.message) for warning in caught]


def picks():
    return [Pick(n) for n in range(7)]


@frozen
class Hold(p.Effect):
    is_public = True
    held: p.Effect

    def expand(self, rules, state):
        yield self.held


@frozen
class CountLater(p.Effect):
    first: tuple = ()
    is_public = True

    def expand(self, rules, state):
        yield from self.first
        yield COUNT.set(COUNT.get(state) + 1)


def counting(plan):
    def after(state, event: nr.PawnMoved):
        return plan(state)

    return rule(after=after)


def one_more(state):
    return COUNT.set(COUNT.get(state) + 1)


@pytest.mark.parametrize(
    ("plan", "counted"),
    [
        (lambda state: [one_more(state)], 1),
        (lambda state: [Hold(one_more(state))], 1),
        (lambda state: [COUNT.add(1)], 2),
        (lambda state: [CountLater()], 2),
    ],
)
def test_a_count_that_bump_makes_wrong_is_warned_of(plan, counted):
    rules = short_rules("bump", counting(plan))
    state, _ = script(rules, position(rules, pawns=[8, 12]), "roll, die 4")
    assert COUNT.get(state) == counted
    found = [text.partition(", which")[0] for text in warned(*rules.house_rules)]
    lost = "tests.plugins.kit.Trial.nathan_after ('trial') loses an update: it read the memory"
    assert found == [f"{lost} 'trial.count'"] * (counted == 1)


@pytest.mark.parametrize(
    ("plan", "is_lost"),
    [
        (lambda state: [one_more(state)], False),
        (lambda state: [one_more(state)] * 2, True),
        (lambda state: [COUNT.add(1), COUNT.set(0)], False),  # It never read the count.
        (lambda state: [one_more(state), COUNT.set(COUNT.get(state))], False),  # It puts it back.
        (lambda state: [CountLater((COUNT.add(5),))], True),
        (lambda state: [BY_SEAT.set(BY_SEAT.get(state, 0) + 1, seat=0)] * 2, True),
        (lambda state: [BY_SEAT.set(BY_SEAT.get(state, n) + 1, seat=n) for n in (0, 1)], False),
        (lambda state: [SECRET.set(SECRET.get(state, 0) + 1, seat=0)] * 2, True),
    ],
)
def test_only_a_set_that_was_planned_from_a_stale_read_is_a_lost_update(plan, is_lost):
    assert ["loses an update" in text for text in warned(counting(plan), games=2)] == [
        True
    ] * is_lost


@pytest.mark.parametrize("hook", ["setup", "offer", "instead"])
def test_an_update_can_be_lost_in_any_hook(hook):
    def twice(state):
        return [one_more(state)] * 2

    def instead(state, effect: p.Advance):
        return [p.Ask(state.turn, "sure", {Go(): [*twice(state), effect]})]

    hooks = {"setup": twice, "offer": lambda state: {Go(): twice(state)}, "instead": instead}
    (text,) = warned(rule(moves=lambda: [Go()], **{hook: hooks[hook]}), games=2)
    assert f"nathan_{hook} ('trial') loses an update" in text


@frozen
class Vote(p.Effect):
    is_public = True
    held: p.Effect | None
    yes: int
    then: tuple = ()

    def expand(self, rules, state):
        passed = [self.held or p.Advance(1), *self.then]
        choices = {
            Pick(n): passed if n == self.yes else [p.WalkPawn(state.turn, 1)] for n in (0, 1)
        }
        yield p.Ask(state.next_seat(), "vote", choices)


def voting(holds=True, **options):
    def instead(effect: p.Advance):
        return [Vote(effect if holds else None, **options)]

    return rule(instead=instead, moves=picks)


@pytest.mark.parametrize(
    ("yes", "then", "which"), [(0, (), "first"), (1, (), "last"), (0, (COUNT.add(1),), "first")]
)
def test_a_vote_that_is_offered_its_own_effect_again_is_warned_of(yes, then, which):
    (text,) = warned(voting(holds=False, yes=yes, then=then), games=2)
    assert f"'vote' can come back for ever: it does if the {which} answer" in text
    assert "hold that step in a field" in text
    assert warned(voting(holds=True, yes=yes, then=then), games=2) == []


@frozen
class PickOne(p.Effect):
    def expand(self, rules, state):
        choices = {Pick(face): [p.SetDice([face])] for face in state.dice}
        yield p.Ask(state.turn, "pick", choices)


def test_a_picked_die_is_the_throw_that_other_rules_see():
    def instead(effect: p.RollDice):
        return [p.RollDice(2), PickOne()]

    picking = rule(instead=instead, moves=picks)
    rules = short_rules(picking, "six-again", ("handicap", {"steps": [2]}))
    state, _ = script(rules, position(rules, pawns=[0, 0]), "roll, die 6, die 1, pick 1")
    assert (pawns(state), state.turn) == ([3, 0], 1)
    assert warned(picking, "second-chance", "six-again", games=2) == []


def test_every_rule_knows_who_is_out():
    def after(state, event: nr.PawnMoved):
        return [p.Eliminate(event.seat)] if event.to == 5 and len(state.order) > 2 else []

    rules = short_rules(rule(after=after), "play-on", "duel")
    state, _ = script(rules, position(rules, pawns=[4, 3, 0]), "roll, die 1, roll, die 2")
    assert (pawns(state), state.order) == ([5, 5, 0], (1, 2))
    assert (state.turn, state.prompt, state.next_seat()) == (2, "roll", 1)  # There was no duel.
    check_rules(rules, players=[3, 4], games=4)


def test_advice_that_is_not_legal_is_warned_of_unless_another_rule_forbids_it():
    def advise(view):
        return Go() if view.prompt == "roll" else None

    def offer(state):
        return {Go(): []} if state.prompt == "roll" else None

    def forbid(move: Go):
        return "no"

    hooks = {"moves": lambda: [Go()], "advise": advise}
    assert warned(rule(**hooks, offer=offer), games=1) == []
    assert warned(rule(**hooks, offer=offer), rule("Strict", forbid=forbid), games=1) == []
    for house_rules in (
        [rule(**hooks)],
        [rule(**hooks), rule("Strict", forbid=forbid)],
        [rule("Strict", forbid=forbid), rule(**hooks, offer=offer, forbid=forbid)],
    ):
        (text,) = warned(*house_rules, games=1)
        assert "Trial.nathan_advise ('trial') advises a move that is not legal, Go" in text


@frozen
class Stride(p.Effect):
    steps: int

    def expand(self, rules, state):
        yield p.WalkPawn(state.turn, self.steps)


@frozen
class PublicStride(Stride):
    is_public = True


def striding(*effects):
    def after(event: nr.PawnMoved):
        if event.cause == "die":
            yield p.Ask(event.seat, "stride", {Pick(0): [], Pick(1): effects})

    return rule(after=after, moves=picks)


@pytest.mark.parametrize("effect", [Stride(1), Hold(Stride(1))])
def test_an_effect_that_makes_deal_refuse_is_named(effect):
    (text,) = warned(striding(effect), games=2)
    assert f"while {__name__}.Stride is pending" in text and "is_public" in text


@pytest.mark.parametrize(
    "house_rules",
    [
        [striding(PublicStride(1))],
        [striding(Stride(1)), "open-hands"],
        [striding(Stride(1), SECRET.set(1))],
    ],
)
def test_is_public_is_not_advised_where_it_would_not_help(house_rules):
    assert warned(*house_rules, games=2) == []
