"""What a plugin's effects accept, to the exact bound, and what they tell the table."""

from contextlib import nullcontext
from itertools import repeat

import pytest
from attrs import evolve, frozen

import nathan_rules as nr
from nathan_rules import JOKER, Hand
from nathan_rules import plugin as p
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, Pick, deck, on_go, rule, short_rules

DECK = nr.load_deck(deck({3: "back 1"}, cards=14))
SCENE = {"turn": 1, "laid": 12, "covered": [4], "hands": [[13], [4, 14]], "pawns": [5, 3]}
NOTE, MARK = p.Memory("trial.note", 0), p.Memory("trial.mark", 0, lasts="turn")
OFFER = "tests.plugins.kit.Trial.nathan_offer ('trial')"


def played(*effects, then="", others=(), **changes):
    rules = nr.make_rules(DECK, [on_go(*effects), *others])
    return script(rules, position(rules, **SCENE | changes), "go", then)


def told(*effects, **options):
    """The events after the choice of `go`."""
    return list(played(*effects, **options)[1][1:])


def complaint(*effects, **options):
    with pytest.raises(nr.PluginError) as caught:
        played(*effects, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("make", "what", "lowest", "highest"),
    [
        (p.Advance, "steps", -10_000, 10_000),
        (lambda n: p.WalkPawn(0, n), "steps", -10_000, 10_000),
        (lambda n: p.MovePawn(0, n), "to", 0, 12),
        (lambda n: p.DrawCards(0, n), "count", 0, 10_000),
        (lambda n: p.SetSkips(0, n), "skips", 0, 10_000),
        (p.OfferGift, "card", 0, 14),
        (p.NextTurn, "a seat", 0, 1),
        (lambda n: p.MoveCard(n, "pile", Hand(0)), "a card", 1, 14),
        (lambda n: p.AtRandom({Go(): []}, [n]), "a weight", 1, 10**9),
    ],
)
def test_a_number_is_taken_up_to_its_bounds_and_no_further(make, what, lowest, highest):
    scene = {"covered": [1], "hands": None}
    for number in (lowest, highest):
        played(make(number), **scene)
    for number in (lowest - 1, highest + 1):
        assert complaint(make(number), **scene).endswith(
            f": {what} must be a whole number from {lowest} to {highest}, not {number}"
        )


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (p.Announce(""), "text must be some text, not ''"),
        (p.WalkPawn(0, 1, 3), "cause must be some text, not 3"),
        (p.MovePawn(0, 1, 3), "cause must be some text, not 3"),
        (p.MoveCard(14, "pile", Hand(0)), "the source holds no such card"),
        (p.MoveCard(JOKER, "spent", Hand(0)), "the source holds no such card"),
        (p.MoveCard(JOKER, "pile", "board"), "a joker cannot be moved to or from 'board'"),
        (p.MoveCard(13, Hand(0), "spent"), "a picture card cannot be moved to or from 'spent'"),
    ],
    ids=repr,
)
def test_a_refused_effect_is_shown_with_its_author_and_the_cause(effect, cause):
    assert complaint(effect) == f"{OFFER}: {effect!r} cannot run: {cause}"


NO_CHOICE = "a question needs at least one choice, and each move only once"


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (p.Ask(0, "lay", {Go(): []}), "a question needs a kebab-case name of its own, not 'lay'"),
        (p.Ask(0, 3, {Go(): []}), "a question needs a kebab-case name of its own, not 3"),
        (p.Ask(0, "which", {}), NO_CHOICE),
        (p.Ask(0, "which", ((Go(), []), (Go(), []))), NO_CHOICE),
        (p.Ask(0, "which", {Pick(3): []}), f"{Pick(3)!r} is not a move that nathan_moves declares"),
        (p.Ask(0, "which", {Go(): [3]}), "3 is not an effect"),
        (p.AtRandom({nr.Keep(): []}), "Keep() is not a move that nathan_moves declares"),
        (p.AtRandom({nr.Die("x"): []}), "Die(face='x') is not a move that nathan_moves declares"),
    ],
)
def test_a_refused_question_says_what_is_wrong_with_it(effect, cause):
    assert complaint(effect).endswith(f"Error: {cause}")


def test_a_seat_in_place_of_a_hand_gets_advice():
    assert complaint(p.MoveCard(13, 0, "pile")).endswith("a seat's hand is Hand(0)")


def test_a_wrong_value_is_quoted():
    with pytest.raises(TypeError, match=r"its effects, not be \[3\]$"):
        p.Ask(0, "which", [3])
    with pytest.raises(ValueError, match=r"^a memory's name must be some text, not ''$"):
        p.Memory("", 0)
    assert complaint(NOTE.set(0.5)).endswith(
        ": 'trial.note' cannot remember 0.5: a memory holds"
        " only None, bool, str, int below 2**53, and tuples of them"
    )
    assert complaint(Miscounts()).endswith("a list of effects, or yield them, not 14")


@frozen
class Miscounts(p.Effect):
    def expand(self, rules, state):
        return rules.deck.last


def test_a_choice_holds_ten_thousand_effects_and_more_are_refused_not_cut_short():
    def asking(effects):
        return p.Ask(0, "which", ((Go(), effects),))

    assert played(asking(repeat(p.PlayAgain(), 10_000)))[0].prompt == "which"
    assert complaint(asking(repeat(p.PlayAgain()))).endswith("with more than 10,000 effects")


def test_a_move_with_no_end_names_each_rule_that_may_be_at_fault():
    def again(event: nr.SkipsSet):
        return [p.ObeyCard()]

    def idle(effect: p.EndGame):
        return None

    house_rules = [rule("Again", after=again), rule("Idle", instead=idle)]
    rules = short_rules(*house_rules, effects={1: "skip 1"})
    with pytest.raises(nr.PluginError, match=r"Look at tests.*\('again'\), tests.*\('idle'\)$"):
        script(rules, position(rules, pawns=[0]), "roll, die 1")


def test_every_hook_and_every_expand_is_given_the_rules():
    given = set()

    def instead(rules, effect):
        given.add(rules)

    def offer(rules):
        given.add(rules)

    told(p.Announce("Hi"), then="roll", others=[rule("Spy", instead=instead, offer=offer)])
    assert [rules.deck for rules in given] == [DECK]


def test_apply_tells_the_rules_of_events_as_step_does():
    def after(event: nr.Rolled):
        return [NOTE.set(event.face)]

    rules = short_rules(rule(after=after))
    throwing, _ = script(rules, position(rules), "roll")
    views = [nr.view(rules, s, None) for s in (throwing, nr.apply(rules, throwing, nr.Die(4)))]
    assert [NOTE.get(view) for view in views] == [0, 4]


def moved(seat, start, *path, cause="effect"):
    return nr.PawnMoved(seat=seat, start=start, to=path[-1], path=path, cause=cause)


def carried(card, source, to):
    return nr.CardMoved(card=card, source=source, to=to)


def remembered(memory, value):
    flags = {"is_default": value == 0, "for_turn": memory is MARK}
    return nr.Remembered(name=memory.name, value=value, **flags)


@pytest.mark.parametrize(
    ("effects", "events"),
    [
        ([p.Announce("Hello")], [nr.Said(seat=1, text="Hello")]),
        ([p.MovePawn(0, 9, "wind")], [moved(0, 5, 9, cause="wind")]),
        ([p.WalkPawn(0, -2, "wind")], [moved(0, 5, 4, 3, cause="wind")]),
        ([p.Advance(1)], [moved(1, 3, 4, cause="die")]),
        ([p.MovePawn(0, 5), p.WalkPawn(0, 0), p.Advance(0)], []),
        *(([p.PlayAgain()] * count, [nr.TurnEarned(seat=1)]) for count in (1, 2)),
        ([p.SetSkips(0, 3), p.SetSkips(0, 1)], [nr.SkipsSet(seat=0, skips=n) for n in (3, 1)]),
        ([NOTE.set(2), MARK.set(0)], [remembered(NOTE, 2), remembered(MARK, 0)]),
        ([p.EndGame(None), p.Announce("Too late")], [nr.NobodyWon()]),
        ([p.MoveCard(13, Hand(0), Hand(0))], []),
        (
            [p.MoveCard(4, Hand(1), "board")],
            [carried(4, Hand(1), "board"), carried(JOKER, "board", Hand(1))],
        ),
    ],
)
def test_effects_tell_exactly_what_they_did(effects, events):
    assert told(*effects) == events


def test_a_draw_of_no_card_waits_for_nothing():
    assert [played(p.DrawCards(0, count))[0].prompt for count in (0, 1)] == ["roll", "chance"]


def test_skips_are_set_and_not_added():
    assert played(p.SetSkips(0, 3), p.SetSkips(0, 1))[0].players[0].skips == 1


def test_the_story_is_completed_once_by_the_last_card_to_reach_the_board():
    cards = [p.MoveCard(card, Hand(seat), "board") for card, seat in ((13, 0), (14, 1), (4, 1))]
    events = told(*cards, p.MoveCard(JOKER, Hand(1), "spent"))
    assert [n for n, event in enumerate(events) if event == nr.StoryCompleted()] == [4]


def test_a_choice_says_who_made_it():
    asked = p.Ask(0, "which", {Pick(1): [p.AtRandom({Pick(2): []})]})
    assert played(asked, then="pick 1, pick 2")[1] == (
        nr.Chose(seat=1, move=Go(), by_chance=False),
        nr.Chose(seat=0, move=Pick(1), by_chance=False),
        nr.Chose(seat=1, move=Pick(2), by_chance=True),
    )


def test_chance_is_asked_under_its_own_name():
    assert played(p.AtRandom({Go(): []}))[0].prompt == "chance"


@pytest.mark.parametrize(
    ("source", "card", "joins"), [(1, 14, True), (0, 13, False), (1, JOKER, False)]
)
def test_only_ones_own_picture_card_taken_by_a_plugin_earns_the_race(source, card, joins):
    hands = [[13], [card]] if source else [[13], []]
    taking = p.MoveCard(card, Hand(source), "pile")
    state, _ = played(taking, p.CloseTurn(), hands=hands, pawns=None)
    assert state.players[1].racing == joins


def test_a_rule_does_not_hear_its_own_answer_even_through_a_question():
    def louder(effect: p.Announce):
        return [p.Ask(1, "sure", {Pick(1): [p.Announce(effect.text + "!")]})]

    events = told(p.Announce("Hi"), others=[rule("Louder", instead=louder)], then="pick 1")
    assert events[-1] == nr.Said(seat=1, text="Hi!")


@frozen
class Greets(p.Effect):
    def expand(self, rules, state):
        return [p.Announce("Hi")]


@pytest.mark.parametrize("effect", [p.Announce("Hi"), Greets(), p.SetSkips(0, 1)], ids=repr)
def test_the_first_rule_hears_what_is_offered_expanded_or_added_by_any_other(effect):
    def louder(effect: p.Announce):
        return [p.Announce(effect.text + "!")]

    def greet(rules, event: nr.SkipsSet):
        return [p.Announce("Hi")] if rules.deck.last == 20 else None

    house_rules = [rule("Louder", instead=louder), rule("Polite", after=greet), on_go(effect)]
    rules = short_rules(*house_rules)
    assert script(rules, position(rules), "go")[1][-1] == nr.Said(seat=0, text="Hi!")


def test_a_throw_has_each_die_once_and_replaces_the_last_throw():
    dice = rule("Three", settings=lambda settings: evolve(settings, dice=3))
    faces = "die 6, die 6, die 6, die 1, die 5, die 2"
    state, events = played(p.RollDice(), p.RollDice(), others=[dice], then=faces)
    assert (state.dice, state.prompt) == ((1, 5, 2), "roll")
    assert events[-1] == nr.Rolled(seat=1, face=2, dice=(1, 5, 2))


@pytest.mark.parametrize(("move", "kind"), [("obey", nr.Obeyed), ("parry", nr.Parried)])
def test_a_card_obeyed_or_parried_is_told_with_its_instructions(move, kind):
    events = told(p.ObeyCard(), then=move, parries=[0, 1])
    assert events[0] == kind(seat=1, card=3, effects=(p.Back(1),))


@pytest.mark.parametrize(("source", "can_deal"), [(Hand(1), True), (Hand(0), False)])
def test_a_question_may_name_the_cards_of_the_seat_that_it_asks(source, can_deal):
    taking = p.MoveCard(13 + source.seat, source, "pile")
    rules = nr.make_rules(DECK, [on_go(p.Ask(1, "sure", {Pick(1): [taking]}))])
    view = nr.view(rules, script(rules, position(rules, **SCENE), "go")[0], 1)
    with nullcontext() if can_deal else pytest.raises(nr.SetupError, match="hidden cards"):
        assert nr.deal(rules, view, seed=0).prompt == "sure"


@pytest.mark.parametrize(
    ("start", "steps", "path"),
    [(3, 2, (4, 5)), (3, 0, ()), (2, -5, (1, 0)), (12, 4, (13, 14, 13, 12))],
)
def test_a_walk_can_be_foreseen(start, steps, path):
    rules = nr.make_rules(DECK)
    assert p.walk_path(rules, nr.new_race(rules, 1), start, steps) == path


def test_cards_put_back_in_the_pile_do_not_lengthen_a_draw():
    def put_back(event: nr.Drew):
        return [p.MoveCard(event.card, Hand(event.seat), "pile")]

    rules = short_rules(rule(after=put_back))
    state, _ = script(rules, position(rules, pile=[5, 6]), "roll, die 6, draw 5, draw 5")
    assert state.prompt == "lay"


@frozen
class Loop(p.Instruction):
    """Obey this card anew."""

    def expand(self, rules, state):
        return [p.ObeyCard()]


def test_instructions_that_never_end_are_blamed_on_the_deck_too():
    rules = nr.make_rules(deck({1: "loop, loop"}), plugins=[Loop])
    with pytest.raises(nr.PluginError, match=r"Look at (.*, )?the deck(,|$)"):
        script(rules, position(rules, pawns=[0]), "roll, die 1")


def test_the_effects_of_a_choice_are_blamed_on_the_rule_that_asked():
    asking = p.Ask(0, "sure", {Pick(1): [p.Announce("")]})
    assert complaint(asking, then="pick 1").startswith(f"{OFFER}: Announce")


def test_no_weights_are_weights_of_one_so_that_a_seed_plays_both_alike():
    choices = {Pick(1): [], Pick(2): []}
    assert played(p.AtRandom(choices))[0] == played(p.AtRandom(choices, [1, 1]))[0]


@pytest.mark.parametrize(("pile", "draws"), [([13], 1), ([], 0)])
def test_a_rule_hears_of_no_draw_from_an_empty_pile(pile, draws):
    def instead(effect: p.DrawCards):
        return [p.Announce("No draw")]

    scene = {"hands": [[], [4, 14]], "pile": pile, "others": [rule("Dry", instead=instead)]}
    assert told(then="roll, die 2", **scene).count(nr.Said(seat=1, text="No draw")) == draws
