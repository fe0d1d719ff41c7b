"""The order of play, and seats that are out of it."""

import pytest

import nathan_rules as nr
from nathan_rules import JOKER, Hand, Parries
from nathan_rules import plugin as p
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, Pick, notations, on_go, pawns, play_scene, rule, short_rules
from tests.support import only

RACE = {"pawns": [1, 2, 3, 4]}
TURN = "roll, die 1"


def played(house_rules, moves="go", *, deck=None, **scene):
    return play_scene(short_rules(*house_rules, **deck or {}), moves, **scene or RACE)


def after(*effects, then="", **scene):
    return played([on_go(*effects)], f"go, {then}", **scene)[1]


def turns(events):
    return [event.seat for event in only(nr.TurnBegan, events)]


def on_event(kind, *effects):
    def react(event: kind):
        return effects

    return rule("Reaction", after=react)


def test_turns_rivals_and_views_follow_the_order():
    rules, state, events = played([on_go(p.SetOrder([2, 0, 3, 1]))], "go" + f", {TURN}" * 4)
    assert turns(events) == [3, 1, 2, 0]
    assert only(nr.OrderSet, events) == [nr.OrderSet(order=(2, 0, 3, 1))]
    assert state.order == nr.view(rules, state, None).order == (2, 0, 3, 1)
    assert (state.rivals, state.next_seat(), state.next_seat(1)) == ((3, 1, 2), 3, 2)


def test_builders_join_in_the_order_of_play():
    scene = {"hands": [[20], [], []], "laid": 19, "pile": [], "order": [0, 2, 1]}
    _, _, events = played([], "lay 20, end", **scene)
    assert [event.seat for event in only(nr.Joined, events)] == [0, 2, 1]


def test_an_order_ignores_the_seats_that_are_out():
    for seats in ([3, 2, 1, 0], [3, 2, 0]):
        assert after(p.Eliminate(1), p.SetOrder(seats)).order == (3, 2, 0)


@pytest.mark.parametrize("seats", [[0, 1, 2], [0, 1, 2, 2], [0, 1, 2, 3, 3], [0, 1, 2, 3, 4], []])
def test_an_order_must_name_each_seat_once(seats):
    with pytest.raises(nr.PluginError, match=r"Trial.*(each of the seats|a seat must be)"):
        after(p.SetOrder(seats))


def test_an_order_cannot_be_a_set():
    with pytest.raises(TypeError, match="in order"):
        p.SetOrder({0, 1})


def test_a_seat_that_is_out_keeps_its_last_follower_that_is_still_in():
    state = after(p.Eliminate(1), p.SetOrder([3, 2, 0]))
    assert state.next_seat(1) == 2
    assert after(p.Eliminate(1), p.SetOrder([3, 2, 0]), p.Eliminate(2)).next_seat(1) == 0


@pytest.mark.parametrize(
    ("seats", "following"),
    [([3, 2, 1], [3, 2]), ([1, 3, 2], [3, 2]), ([2, 3, 1], [1, 2]), ([3, 0, 2, 1], [2, 1])],
)
def test_a_new_order_in_the_turn_of_a_seat_that_is_out_goes_on_from_its_place(seats, following):
    _, _, events = played([on_go(p.Eliminate(0), p.SetOrder(seats))], f"go, {TURN}")
    assert turns(events) == following


def test_an_eliminated_seat_gives_up_all_but_its_pawn():
    scene = {
        "laid": 10,
        "hands": [[], [12, 15, JOKER], []],
        "pawns": [1, 5, 5],
        "parries": [0, 1],
        "owed": [0, 1, 1],
        "skips": [0, 2],
    }
    rules, state, events = played([on_go(p.Eliminate(1))], **scene)
    assert events[1:] == (
        *(nr.CardMoved(card=card, source=Hand(1), to="pile") for card in (12, 15, JOKER)),
        nr.CardMoved(card=JOKER, source=Parries(1), to="reserve"),
        nr.Eliminated(seat=1),
    )
    seen = only(nr.CardMoved, nr.seen_by(rules, events, 0))
    assert [event.card for event in seen] == [None, None, None, JOKER]
    assert state.player(1) == nr.Player(racing=True, position=5, is_out=True)
    assert (state.order, state.rivals, state.pawns_on(5)) == ((0, 2), (2,), (2,))
    assert (state.pile, state.reserve, state.player(2).owed) == (tuple(range(11, 21)), 1, 1)


def test_a_seat_that_goes_out_in_its_turn_loses_the_rest_but_the_turn_closes():
    scene = {"pawns": [1, 2, 3], "parries": [1], "owed": [0, 0, 1], "reserve": 0}
    _, state, events = played([on_go(p.PlayAgain(), p.Eliminate(0), p.Advance(3))], **scene)
    assert (pawns(state), turns(events)) == ([1, 2, 3], [1])
    assert only(nr.Paid, events) == [nr.Paid(seat=2, count=1)]


@pytest.mark.parametrize(
    "effect",
    [
        *(p.WalkPawn(1, 2), p.MovePawn(1, 9), p.Finish(1), p.SetSkips(1, 1), p.DrawCards(1, 1)),
        *(p.JoinRace(1), p.OfferGift(0, seat=1), p.LayCard(1, 11), p.Eliminate(1)),
        *(p.MoveCard(12, "pile", Hand(1)), p.MoveCard(11, Hand(1), "pile"), p.Reveal(Hand(1), 0)),
        p.MoveCard(JOKER, "pile", Parries(1)),
    ],
    ids=repr,
)
@pytest.mark.parametrize("pawn", [2, None], ids=["racer", "builder"])
def test_an_effect_for_a_seat_that_is_out_is_dropped(effect, pawn):
    scene = {"laid": 10, "hands": [[], [11], []], "pawns": [1, pawn, 3]}
    expected = played([on_go(p.Eliminate(1))], **scene)[1:]
    assert played([on_go(p.Eliminate(1), effect)], **scene)[1:] == expected


@pytest.mark.parametrize(
    "effect",
    [
        *(p.StartTurn(), p.MissTurn(), p.RollDice(), p.SetDice([1]), p.UseThrow(), p.Advance(1)),
        *(p.ObeyCard(), p.PlayAgain(), p.OfferGift(0), p.Forward(1), p.Skip(1)),
    ],
    ids=repr,
)
def test_a_step_in_the_turn_of_a_seat_that_is_out_is_dropped(effect):
    assert played([on_go(p.Eliminate(0), effect)])[1:] == played([on_go(p.Eliminate(0))])[1:]


def test_a_turn_that_is_passed_to_a_seat_that_is_out_goes_to_its_follower():
    assert after(p.Eliminate(2), p.NextTurn(2)).turn == 3
    with pytest.raises(nr.PluginError, match="a seat must be"):
        after(p.Eliminate(2), p.NextTurn(2.0))


def test_a_seat_that_is_out_can_be_asked_and_can_win():
    asking = p.Ask(1, "pick", {Pick(1): [p.EndGame(1)]})
    assert after(p.Eliminate(1), asking).seat == 1
    assert after(p.Eliminate(1), asking, then="pick 1").winners == (1,)


def test_a_seat_that_goes_out_in_a_question_does_not_go_back_to_its_prompt():
    state = after(p.Ask(2, "pick", {Pick(1): [p.Eliminate(0)]}), then="pick 1")
    assert (state.turn, state.prompt) == (1, "roll")


def test_a_seat_that_goes_out_as_it_draws_draws_no_more():
    _, state, _ = played([on_event(nr.Drew, p.Eliminate(0))], "roll, die 4, draw 7", players=3)
    assert (state.turn, state.prompt, len(state.pile)) == (1, "roll", 20)


def test_a_seat_that_goes_out_between_two_dice_throws_no_more():
    _, state, _ = played([on_go(p.RollDice(2)), on_event(nr.Rolled, p.Eliminate(0))], "go, die 2")
    assert (state.turn, state.prompt) == (1, "roll")


GIFT = {"deck": {"gifts": [1]}, "hands": [[1, 5], [], []]}
TO_THE_GIFT = "roll, die 1, draw 9, lay 1"


def test_a_seat_that_goes_out_at_a_gift_is_offered_none():
    rules, state, _ = played([on_go(p.Eliminate(1))], f"{TO_THE_GIFT}, go", **GIFT)
    assert notations(rules, state) == ["give 5 to 2", "give 9 to 2", "keep", "go"]
    assert nr.why_not(rules, state, nr.Give(5, 1)).code == "bad_recipient"


def test_a_giver_that_goes_out_gives_and_lays_nothing():
    _, state, _ = played([on_go(p.Eliminate(0))], f"{TO_THE_GIFT}, go", **GIFT)
    assert (state.turn, state.prompt) == (1, "roll")


def test_a_lone_survivor_has_nobody_to_give_to_and_plays_on():
    others_out = on_go(p.Eliminate(1), p.Eliminate(2))
    _, state, events = played([others_out], f"{TO_THE_GIFT}, go, end", **GIFT)
    assert (turns(events), state.prompt, state.player(0).cards) == ([0], "roll", (5, 9))


def test_there_is_no_second_story_winner_once_the_first_is_out():
    scene = {"laid": 3, "hands": [[4], [], [9]], "pawns": [None, 2], "story_winner": 1}
    moves = "go, roll, die 1, draw 5, lay 4, lay 5, end"
    _, state, events = played([on_go(p.Eliminate(1))], moves, **scene)
    assert (state.story_winner, only(nr.Joined, events)[0].won_story) == (1, False)


def test_racers_finish_the_story_of_the_last_builder_who_never_joins():
    scene = {"laid": 19, "hands": [[], [20]], "pawns": [2, None], "pile": []}
    _, state, events = played([on_go(p.Eliminate(1))], f"go, {TURN}, draw 20, lay 20, end", **scene)
    assert (state.is_complete, state.player(1).racing, turns(events)) == (True, False, [0])


@pytest.mark.parametrize("start", [nr.new_game, nr.new_race])
@pytest.mark.parametrize(
    ("effects", "first"),
    [
        ([p.Eliminate(0)], 1),
        ([p.NextTurn(2), p.Eliminate(2)], 3),
        ([p.Eliminate(2), p.NextTurn(2)], 3),
        ([p.SetOrder([3, 2, 1, 0]), p.Eliminate(0)], 3),
    ],
)
def test_a_seat_that_goes_out_in_the_set_up_does_not_start(start, effects, first):
    state = start(short_rules(rule(setup=lambda: effects)), 4)
    assert (state.turn, state.prompt) == (first, "roll")


def test_a_seat_that_goes_out_as_its_turn_begins_does_not_play_it():
    def out(event: nr.TurnBegan):
        return [p.Eliminate(1)] * (event.seat == 1)

    _, state, events = played([rule(after=out)], TURN)
    assert (turns(events), state.seat) == ([1, 2], 2)


ALL_OUT = [p.Eliminate(seat) for seat in range(4)]


def test_with_nobody_left_the_game_ends_and_a_rule_may_say_how():
    assert played([on_go(*ALL_OUT)])[2][-1] == nr.NobodyWon(reason="eliminated")
    assert nr.new_game(short_rules(rule(setup=lambda: ALL_OUT)), 4).is_over

    def instead(effect: p.EndGame):
        return [p.EndGame(3)] if effect == p.EndGame(None, reason="eliminated") else None

    assert played([on_go(*ALL_OUT), rule("Last", instead=instead)])[1].winners == (3,)


def test_with_nobody_left_no_turn_begins_whatever_rules_do_to_the_ending():
    def cancel(effect: p.EndGame):
        return []

    def pass_on(state, event: nr.Eliminated):
        return [] if state.order else [p.NextTurn(0)]

    for other in (rule("Other", instead=cancel), rule("Other", after=pass_on)):
        _, _, events = played([on_go(*ALL_OUT), other])
        assert (turns(events), events[-1]) == ([], nr.NobodyWon(reason="eliminated"))
    rules = short_rules(rule(setup=lambda: ALL_OUT, instead=cancel))
    assert nr.new_game(rules, 4).is_over


def always_again():
    def instead(effect: p.UseThrow):
        return [p.PlayAgain()]

    return rule("Again", instead=instead)


def test_a_lone_survivor_is_never_told_that_it_loses_an_extra_turn():
    _, _, events = played([always_again()], f"{TURN}, end, " * 12, players=2, out=[1])
    assert (turns(events), only(nr.ExtraTurnLost, events)) == ([0] * 12, [])


def test_a_lost_extra_turn_skips_a_follower_that_goes_out_just_then():
    house_rules = [always_again(), on_event(nr.ExtraTurnLost, p.Eliminate(1))]
    assert turns(played(house_rules, f"{TURN}, end, " * 10, players=3)[2]) == [0] * 9 + [2]


def test_a_position_has_the_order_and_the_seats_that_effects_would_give():
    rules = short_rules(on_go(p.SetOrder([0, 3, 2, 1]), p.Eliminate(2)))
    state, _ = script(rules, position(rules, **RACE), Go())
    assert state == position(rules, **RACE, order=[0, 3, 2, 1], out=[2])
    assert position(rules, **RACE, order=[0, 3, 1], out=[2]).next_seat(2) == 3
    assert position(rules, **RACE, turn=2, out=[2]).turn == 3


@pytest.mark.parametrize(
    ("scene", "complaint"),
    [
        ({"order": [0, 1]}, "name each seat"),
        ({"order": [0, 1, 1, 2]}, "name each seat"),
        ({"out": [3]}, "a seat in order or out"),
        ({"out": [0, 1, 2]}, "every seat is out"),
        ({"out": [1], "hands": [[], [4]]}, "seat 1 is out, so holds nothing"),
        ({"out": [1], "skips": [0, 1]}, "seat 1 is out, so holds nothing"),
    ],
)
def test_an_impossible_order_is_refused(scene, complaint):
    with pytest.raises(nr.SetupError, match=complaint):
        position(short_rules(), 3, **scene)


def test_a_rule_that_hears_a_turn_passed_to_a_seat_that_is_out_hears_who_will_play():
    heard = []

    def listen(effect: p.NextTurn):
        heard.append(effect.seat)

    played([on_go(p.Eliminate(2), p.NextTurn(2)), rule("Listener", instead=listen)])
    assert heard == [3]


def test_an_extra_turn_is_lost_only_with_its_own_seat():
    assert after(p.PlayAgain(), p.Eliminate(1), then=TURN).turn == 0
    assert after(p.PlayAgain(), p.Eliminate(0)).turn == 1


def test_a_builder_who_may_join_still_does_when_another_goes_out():
    scene = {"laid": 10, "hands": [[15], [11], [16]]}
    state = after(p.LayCard(1, 11), p.Eliminate(2), p.CloseTurn(), **scene)
    assert (state.player(1).racing, state.story_winner) == (True, 1)


def test_the_pile_is_shown_and_a_gift_is_offered_whoever_is_out():
    scene = {"laid": 18, "hands": [[19], [], []], "pile": [20], "out": [1]}
    _, state, events = played([on_go(p.Reveal("pile", 0), p.OfferGift(0))], **scene)
    assert (only(nr.Revealed, events)[0].cards, state.prompt) == ((20,), "gift")


def test_no_gift_is_offered_in_the_turn_of_a_seat_that_is_out():
    heard = []

    def listen(effect: p.OfferGift):
        heard.append(effect)

    played([on_go(p.Eliminate(0), p.OfferGift(0)), rule("Listener", instead=listen)])
    assert heard == []
