"""What a view holds of the rest of the turn: enough for `deal`, and never a secret."""

import pickle

import pytest
from attrs import evolve, frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, Hold, Pick, on_go, rule, short_rules
from tests.saves.stash import Hide
from tests.support import random_match

SIDE = p.Memory("trial.side", "", private=True)
SECRET = {SIDE: {0: "L"}}


def known_to(rules, state, seat):
    view = nr.view(rules, state, seat)
    try:
        dealt = nr.deal(rules, view, seed=1)
    except nr.SetupError as refusal:
        dealt = str(refusal)
    return view, pickle.dumps(view), dealt


def assert_alike(rules, moves, prompt, **scene):
    """Two games that differ only in seat 0's side reach a prompt, and look alike to the others."""
    left, right = (
        script(rules, position(rules, memory={SIDE: {0: side}}, **scene), moves)[0] for side in "LR"
    )
    assert left.prompt == right.prompt == prompt
    for seat in (1, None):
        assert known_to(rules, left, seat) == known_to(rules, right, seat)


def if_left(kind, *effects):
    """A rule that adds effects after a kind of event, if seat 0's side is the left."""

    def after(state, event: kind):
        return effects if SIDE.get(state, 0) == "L" else None

    return rule(after=after)


def test_a_gift_that_a_secret_adds_before_the_rulebooks_own_does_not_show():
    rules = short_rules(if_left(nr.Laid, p.OfferGift(1)), gifts=[1])
    assert_alike(rules, "roll, die 1, draw 9, lay 1", "gift", hands=[[1, 5], []])


def test_a_parry_that_a_secret_adds_before_the_rulebooks_own_does_not_show():
    rules = short_rules(if_left(nr.PawnMoved, p.ObeyCard()), effects={3: "skip 1"})
    assert_alike(rules, "roll, die 3", "parry", pawns=[0, 0], parries=[2])


def test_a_turn_that_a_secret_adds_before_the_rulebooks_own_does_not_show():
    rules = short_rules(if_left(nr.TurnBegan, p.StartTurn()))
    assert_alike(rules, "", "roll")
    assert_alike(rules, "roll, die 1, draw 9", "lay")


def by_side(left, right):
    def instead(state, effect: p.RollDice):
        return [left if SIDE.get(state, 0) == "L" else right]

    return short_rules(rule(instead=instead))


def test_chance_does_not_show_how_many_cards_a_secret_ordered():
    rules = by_side(p.DrawCards(0, 2), p.DrawCards(0, 3))
    for moves in ("roll", "roll, draw 4"):
        assert_alike(rules, moves, "chance")


def test_chance_does_not_show_how_many_dice_a_secret_ordered_or_where_cards_go():
    for moves in ("roll", "roll, die 4"):
        assert_alike(by_side(p.RollDice(2), p.RollDice(3)), moves, "chance")
    assert_alike(by_side(p.Zone("shop").draw(1), p.DrawCards(0, 1)), "roll", "chance")


def test_a_secret_that_changes_nothing_leaves_a_deal_with_the_true_rest_of_the_turn():
    rules = short_rules(effects={2: "back 1", 3: "skip 1", 5: "back 2"}, gifts=[4, 7, 20])
    prompts = set()
    for seed in range(3):
        for match in random_match(nr.Match.start(rules, 2, seed=seed), seed):
            state = match.state
            if not state.is_over:
                prompts.add(state.prompt)
                secret = evolve(state, memory=position(rules, memory=SECRET)._memory)
                assert known_to(rules, secret, 1)[2] == known_to(rules, state, 1)[2]
    assert prompts == {"roll", "lay", "gift", "parry"}


def test_the_usual_rest_of_the_turn_has_no_step_for_a_seat_that_is_out():
    rules = short_rules(on_go(p.Eliminate(0), p.OfferGift(0, seat=1)))
    state, _ = script(rules, position(rules, hands=[[], [5], []], memory=SECRET), "go")
    dealt = nr.deal(rules, nr.view(rules, state, 1), seed=0)
    assert (nr.apply(rules, dealt, nr.Keep()).seat, dealt.prompt) == (1, "gift")


def test_every_parry_under_secret_trap_can_be_dealt():
    rules, parries = nr.make_rules(house_rules=["secret-trap"]), 0
    for seed in range(4):
        for match in random_match(nr.Match.start(rules, 3, seed=seed), seed):
            if match.state.prompt == "parry":
                parries += 1
                view = match.view(match.state.seat)
                dealt = nr.deal(rules, view, match.events(), seed=0)
                assert nr.view(rules, dealt, view.viewer) == view
    assert parries >= 10


@frozen
class Closed(p.Effect):
    held: object

    def expand(self, rules, state):
        return ()


@frozen
class Open(Closed):
    is_public = True


def can_deal_before(effect, **scene):
    rules = short_rules(on_go(p.Ask(0, "pick", {Pick(1): []}), effect))
    state, _ = script(rules, position(rules, hands=[[], [5]], **scene), Go())
    return isinstance(known_to(rules, state, 0)[2], nr.State)


def test_a_pending_effect_with_fields_can_be_dealt_only_if_it_says_that_it_is_public():
    assert (can_deal_before(Closed(3)), can_deal_before(Open(3))) == (False, True)


def test_is_public_does_not_vouch_for_the_effects_that_are_held():
    theft = p.MoveCard(5, nr.Hand(1), "pile")
    assert can_deal_before(Open((p.Advance(1), Open(1))))
    for held in (theft, (1, (theft,)), Closed(3), Hold(theft)):
        assert not can_deal_before(Open(held))


def test_is_public_does_not_help_once_a_secret_exists():
    assert not can_deal_before(Open(3), memory=SECRET)


@pytest.mark.parametrize(("seat", "is_visible"), [(0, True), (1, False), (None, False)])
def test_a_pending_change_to_a_private_count_is_for_its_seat_alone(seat, is_visible):
    assert can_deal_before(p.Memory("trial.count", 0, private=True).add(1, seat=seat)) is is_visible


def test_a_pending_reveal_of_named_cards_is_for_their_holder_alone():
    assert can_deal_before(p.Reveal(nr.Hand(0), 1, cards=[]))
    assert not can_deal_before(p.Reveal(nr.Hand(1), 0, cards=[5]))


def test_with_open_hands_a_pending_question_may_move_any_card():
    theft = {Pick(1): [p.MoveCard(5, nr.Hand(1), "pile")]}
    for question in (p.Ask(0, "steal", theft), p.AtRandom(theft)):
        rules = short_rules(on_go(p.Ask(0, "pick", {Pick(1): []}), question), "open-hands")
        state, _ = script(rules, position(rules, hands=[[], [5]]), Go())
        assert (known_to(rules, state, 0)[2], can_deal_before(question)) == (state, False)


def test_a_secret_move_stops_being_a_secret_with_its_turn():
    rules = short_rules(rule(moves=lambda: [Hide(1)], offer=lambda: {Hide(1): []}))
    start = position(rules, pawns=[0, 0])
    assert script(rules, start, "hide 1, roll, die 1")[0] == script(rules, start, "roll, die 1")[0]


def test_a_held_effect_is_as_visible_as_it_would_be_alone():
    assert can_deal_before(Open(SIDE.set("L", seat=0)))
    assert not can_deal_before(Open(SIDE.set("L", seat=1)))


def test_a_parry_does_not_show_which_card_a_secret_chose():
    def swap(state, effect: p.ObeyCard):
        card = 3 if SIDE.get(state, 0) == "L" else 5
        return [p.MovePawn(0, card), effect]

    def back_to_start(state):
        return {Go(): [p.MovePawn(0, 0)]}

    trial = rule(instead=swap, offer=back_to_start, moves=lambda: [Go()])
    rules = short_rules(trial, effects={3: "skip 1", 5: "skip 2"})
    assert_alike(rules, "roll, die 1, go", "parry", pawns=[0, 0], parries=[2])
