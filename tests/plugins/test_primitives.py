"""Each primitive does what it says, and none can break the game."""

import pickle
from collections.abc import Hashable

import pytest
from attrs import frozen
from hypothesis import example, given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules import JOKER, Hand, Parries
from nathan_rules import plugin as p
from nathan_rules._core.checkpoint import broken_invariants, checkpoint_of
from nathan_rules.testing import position, script, trace
from tests import shipped
from tests.plugins.kit import Go, Hold, Pick, deck, on_go, pawns, rule, short_rules

NOTE = p.Memory("trial.note", None)
COINS = p.Memory("trial.coins", 0, per_seat=True)
SHOP = p.Zone("shop")
DECK = nr.load_deck(deck({3: "back 1", 7: "skip 1, again"}, cards=14, gifts=[4, 11]))
SCENE = {
    "laid": 10,
    "covered": [4],
    "hands": [[4, 11, JOKER], [12], [14]],
    "pawns": [3, 5, None],
    "parries": [0, 1],
    "pile": [13, JOKER],
    "spent": 1,
}


def after(*effects, then="", **changes):
    rules = nr.make_rules(DECK, [on_go(*effects)])
    return script(rules, position(rules, **SCENE | changes), "go", then)[0]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (p.MovePawn(1, 10), [3, 10, 0]),
        (p.WalkPawn(1, 2), [3, 7, 0]),
        (p.WalkPawn(1, 9), [3, 10, 0]),
        (p.WalkPawn(1, -9), [3, 0, 0]),
        (p.Advance(2), [5, 5, 0]),
        (p.ObeyCard(), [2, 5, 0]),
        (p.Goto(9), [9, 5, 0]),
    ],
    ids=repr,
)
def test_pawns_move(effect, expected):
    assert pawns(after(effect)) == expected


def test_only_advancing_obeys_the_card():
    assert after(p.Advance(4)).players[0].skips == 1
    assert after(p.WalkPawn(0, 4)).players[0].skips == after(p.MovePawn(0, 7)).players[0].skips == 0


@pytest.mark.parametrize("effect", [p.MovePawn(1, 14), p.WalkPawn(1, 9)], ids=repr)
def test_a_pawn_put_on_the_last_card_wins(effect):
    assert after(effect, laid=14, covered=[], hands=None, pile=None).winner == 1


def test_picture_cards_move_between_hands_the_pile_and_the_board():
    state = after(
        p.MoveCard(12, Hand(1), "pile"),
        p.MoveCard(13, "pile", Hand(2)),
        p.MoveCard(11, Hand(0), "board"),
        p.MoveCard(4, Hand(0), Hand(1)),
        p.MoveCard(4, Hand(1), "board"),
    )
    assert (state.laid, state.covered, state.pile) == (11, (), (12,))
    hands = [(player.cards, player.jokers) for player in state.players]
    assert hands == [((), 1), ((), 1), ((13, 14), 0)]


JOKER_PLACES = ["pile", "reserve", "spent", Hand(0), Parries(1)]


@pytest.mark.parametrize("source", JOKER_PLACES, ids=str)
@pytest.mark.parametrize("to", JOKER_PLACES, ids=str)
def test_a_joker_moves_between_any_two_places(source, to):
    def counts(state):
        first, second, _ = state.players
        return [state.pile_jokers, state.reserve, state.spent, first.jokers, second.parries]

    expected = counts(after())
    expected[JOKER_PLACES.index(source)] -= 1
    expected[JOKER_PLACES.index(to)] += 1
    assert counts(after(p.MoveCard(JOKER, source, to))) == expected


def test_any_seat_draws_as_much_as_remains():
    assert after(p.DrawCards(2, 5)).seat == 2
    state = after(p.DrawCards(2, 5), then="draw joker, draw 13")
    assert (state.players[2], state.prompt) == (nr.Player(cards=(13, 14), jokers=1), "roll")


def test_a_plugins_throw_moves_nothing_until_it_is_used():
    state = after(p.RollDice(), then="die 2")
    assert (state.dice, state.position, state.prompt) == ((2,), 3, "roll")
    assert after(p.RollDice(), p.UseThrow(), then="die 2").position == 5


def test_turns_are_missed_earned_and_passed():
    assert after(p.SetSkips(1, 2), p.MissTurn()).players[1].skips == 2
    assert after(p.SetSkips(0, 2), p.MissTurn()).players[0].skips == 1
    assert after(p.NextTurn(2), p.EndGame(0)).seat == 2
    turn = "roll, die 1, draw 13, lay 11, keep, exchange 4, keep, end"
    assert (after(then=turn).turn, after(p.PlayAgain(), then=turn).turn) == (1, 0)


def test_a_builder_joins_and_is_paid_when_the_turn_closes():
    assert after(p.JoinRace(2)).players[2].owed == 2
    assert after(p.JoinRace(2), p.JoinRace(2), p.CloseTurn()).players[2].parries == 2


def test_a_gift_is_offered():
    assert after(p.OfferGift(0), then="give 11 to 2").players[2].cards == (11, 14)


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        (p.MoveCard(12, Hand(0), Hand(2)), "holds no such card"),
        (p.MoveCard(12, "pile", Hand(2)), "holds no such card"),
        (p.MoveCard(JOKER, Parries(0), "spent"), "holds no such card"),
        (p.MoveCard(JOKER, Hand(1), "spent"), "holds no such card"),
        (p.MoveCard(15, "pile", Hand(0)), "a card must be"),
        (p.MoveCard(13.0, "pile", Hand(0)), "a card must be"),
        (p.MoveCard(13, "pile", "spent"), "picture card cannot be moved"),
        (p.MoveCard(13, "pile", Parries(0)), "picture card cannot be moved"),
        (p.MoveCard(13, "pile", "board"), "neither next nor covered"),
        (p.MoveCard(10, "board", Hand(0)), "picture card cannot be moved"),
        (p.MoveCard(JOKER, "board", Hand(0)), "joker cannot be moved"),
        (p.MoveCard(JOKER, "pile", "board"), "joker cannot be moved"),
        (p.MoveCard(JOKER, "pile", Parries(2)), "has not joined"),
        (p.MoveCard(13, "pile", Hand(-1)), "a seat must be"),
        (p.MovePawn(0, 11), "to must be a whole number from 0 to 10"),
        (p.MovePawn(0, -1), "to must be"),
        (p.MovePawn(2, 1), "has not joined"),
        (p.MovePawn(True, 1), "a seat must be"),
        (p.MovePawn(0, 1, ""), "cause must be"),
        (p.WalkPawn(2, 1), "has not joined"),
        (p.WalkPawn(0, 1.5), "steps must be"),
        (p.WalkPawn(0, 1, None), "cause must be"),
        (p.Advance(-10_001), "steps must be"),
        (p.DrawCards(3, 1), "a seat must be"),
        (p.DrawCards(0, -1), "count must be"),
        (p.SetSkips(3, 1), "a seat must be"),
        (p.SetSkips(0, -1), "skips must be"),
        (p.NextTurn(3), "a seat must be"),
        (p.JoinRace(3), "a seat must be"),
        (p.EndGame(3), "a seat must be"),
        (p.OfferGift(15), "card must be"),
        (p.Announce(3), "text must be"),
        (p.Ask(3, "which", {Go(): []}), "a seat must be"),
        (p.Ask(0, "roll", {Go(): []}), "name of its own"),
        (p.Ask(0, "Which?", {Go(): []}), "name of its own"),
        (p.Ask(0, "which", {}), "at least one choice"),
        (p.Ask(0, "which", {Pick(3): []}), "nathan_moves declares"),
        (p.Ask(0, "which", {nr.Keep(): []}), "nathan_moves declares"),
        (p.Ask(0, "which", {Go(): [3]}), "not an effect"),
        (p.AtRandom({Pick(3): []}), "nathan_moves declares"),
        (p.AtRandom({Go(): []}, [1, 2]), "2 weights"),
        (p.AtRandom({Go(): []}, [0]), "a weight must be"),
        *((NOTE.set(value), "something mutable") for value in ([], ({},))),
        *((NOTE.set(value), "cannot remember") for value in (0.5, 2**53, b"", Go())),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_an_effect_that_would_break_the_game_is_refused(effect, complaint):
    with pytest.raises(nr.PluginError, match=rf"Trial\.nathan_offer.*{complaint}") as caught:
        after(effect)
    assert isinstance(caught.value.__cause__, (ValueError, TypeError))


@pytest.mark.parametrize("effect", [p.Advance(1), p.ObeyCard()], ids=repr)
def test_a_builder_cannot_race(effect):
    with pytest.raises(nr.PluginError, match="seat 2 has not joined"):
        after(effect, turn=2)


def test_an_effect_is_checked_when_its_time_comes():
    take = p.MoveCard(13, "pile", Hand(0))
    with pytest.raises(nr.PluginError, match="holds no such card"):
        after(take, take)


def test_the_pile_emptied_during_a_draw_ends_the_draw():
    def take_the_rest(state, event: nr.Drew):
        return [p.MoveCard(card, "pile", Hand(1)) for card in state.pile]

    rules = short_rules(rule(after=take_the_rest), jokers=0)
    assert script(rules, position(rules), "roll, die 6, draw 9")[0].prompt == "lay"


def primitives(seats, numbers, places):
    """A strategy for each primitive, by its name."""
    cards, listeners = (
        numbers | st.just(JOKER),
        st.lists(seats.filter(lambda seat: isinstance(seat, Hashable)), max_size=1),
    )
    bare = (p.UseThrow, p.ObeyCard, p.PlayAgain, p.StartTurn, p.MissTurn, p.CloseTurn)
    arguments = {
        **dict.fromkeys(bare, ()),
        **dict.fromkeys((p.JoinRace, p.NextTurn, p.EndGame, p.Finish, p.Eliminate), (seats,)),
        p.RollDice: (st.none() | numbers,),
        p.SetDice: (st.lists(numbers, max_size=2),),
        p.SetOrder: (st.permutations(range(3)) | st.lists(seats, max_size=3),),
        **dict.fromkeys((p.Advance, p.OfferGift), (numbers,)),
        **dict.fromkeys((p.MovePawn, p.WalkPawn, p.DrawCards), (seats, numbers)),
        **dict.fromkeys((p.SetSkips, p.LayCard), (seats, numbers)),
        p.MoveCard: (cards, places, places),
        p.Reveal: (places, listeners, st.none() | st.lists(cards, max_size=2)),
    }
    return {kind.__name__: st.builds(kind, *drawn) for kind, drawn in arguments.items()} | {
        "Announce": st.builds(p.Announce, st.just("Hello"), to=st.none() | listeners),
        "SetMemory": st.builds(NOTE.set, numbers),
        "AddToMemory": st.builds(COINS.add, numbers, seat=seats.filter(lambda s: s is not None)),
        "TurnUp": st.builds(SHOP.draw, numbers),
    }


SEATS, NUMBERS = st.integers(0, 2), st.integers(0, 14)
PLACES = st.sampled_from([*JOKER_PLACES, "board", Hand(1), Hand(2), Parries(0), Parries(2), SHOP])
JUNK = st.sampled_from([-1, 3, 99, 10**30, True, 1.0, "1", None, (), [], {}])
SOUND_BY_NAME = primitives(SEATS, NUMBERS, PLACES)
WILD_BY_NAME = primitives(SEATS | JUNK, NUMBERS | JUNK, PLACES | JUNK | st.builds(Hand, JUNK))
HELD = ((4, 0), (11, 0), (12, 1))
SOUND = st.one_of(*SOUND_BY_NAME.values()) | st.sampled_from(
    [p.MoveCard(card, Hand(seat), "board") for card, seat in HELD]
    + [p.MoveCard(card, Hand(seat), SHOP) for card, seat in HELD]
    + [p.MoveCard(card, SHOP, "board") for card, _ in HELD]
    + [p.LayCard(seat, card) for card, seat in HELD]
    + [p.MoveCard(JOKER, source, to) for source in JOKER_PLACES for to in JOKER_PLACES]
)
WILD = st.one_of(*WILD_BY_NAME.values())
BATCHES = st.lists(SOUND, min_size=1, max_size=3) | st.lists(WILD, min_size=1, max_size=2)
HELD = BATCHES.map(lambda batch: [Hold(effect) for effect in batch])
QUESTIONS = st.builds(lambda seat, then: [p.Ask(seat, "sure", {Go(): then})], SEATS, BATCHES)


@frozen
class Later(p.Effect):
    batch: int


PICKS = st.lists(st.integers(0, 30), min_size=20, max_size=20)
SCENES = st.sampled_from(
    [
        SCENE,
        {"players": 3},
        {"pawns": [12, 2, 6], "parries": [1, 1]},
        SCENE | {"hands": [[JOKER], [12]], "zones": {SHOP: [4, 11, 14]}, "out": [2]},
    ]
)
# One of each primitive that can run in `SCENE`, so that none depends on luck to be reached.
RUNNABLE = [
    *(p.RollDice(), p.UseThrow(), p.ObeyCard(), p.PlayAgain(), p.StartTurn(), p.MissTurn()),
    *(p.CloseTurn(), p.JoinRace(2), p.NextTurn(1), p.EndGame(0), p.Finish(1), p.Advance(2)),
    *(p.OfferGift(4), p.MovePawn(1, 9), p.WalkPawn(1, 2), p.DrawCards(2, 1), p.SetSkips(1, 1)),
    *(p.LayCard(0, 11), p.MoveCard(12, Hand(1), "pile"), p.Reveal(Hand(1), [0])),
    *(p.Announce("Hello"), NOTE.set(1), COINS.add(1, seat=0), SHOP.draw(1)),
    *(p.SetOrder([2, 1, 0]), p.Eliminate(1), p.SetDice([3])),
]


def play_batches(batches, picks, scene):
    """Play each pick, a move or an index into the legal ones, and check the game after it.

    Each batch of effects is on offer as a move. Returns the names of the plugin's effects that ran.
    """
    offers = {Pick(number): [Later(number)] for number in range(len(batches))}

    def instead(effect: Later):
        return batches[effect.batch]

    rules = nr.make_rules(
        DECK, [rule(moves=lambda: [Go(), *offers], offer=lambda: offers, instead=instead)]
    )
    state, ran = position(rules, **scene), set()
    for pick in picks:
        moves = nr.legal_moves(rules, state)
        assert bool(moves) != state.is_over
        if state.is_over:
            break
        before = pickle.dumps(state)
        move = pick if isinstance(pick, nr.Move) else moves[pick % len(moves)]
        try:
            following = nr.apply(rules, state, move)
        except nr.PluginError:
            following = state
        else:
            ran |= {type(line.what) for line in trace(rules, state, move).lines if line.asked_by}
        assert pickle.loads(before) == state
        state = following
        assert list(broken_invariants(rules, checkpoint_of(state))) == []
        assert state.seat in state.order or state.prompt not in ("roll", "lay", "gift", "parry")
    return {kind.__name__ for kind in ran}


@settings(max_examples=settings().max_examples * 10 // 3)
@given(st.lists(BATCHES | QUESTIONS | HELD, min_size=1, max_size=5), PICKS, SCENES)
def test_arbitrary_primitives_raise_plugin_error_or_leave_the_game_whole(batches, picks, scene):
    play_batches(batches, picks, scene)


@pytest.mark.parametrize("name", shipped.PRIMITIVES)
def test_arbitrary_primitives_reach_each_kind(name):
    runnable = {type(effect).__name__: effect for effect in RUNNABLE}
    assert name in SOUND_BY_NAME.keys() & runnable, f"add {name} to `primitives` and `RUNNABLE`"
    ran = set()

    @settings(max_examples=settings().max_examples // 6)
    @given(SOUND_BY_NAME[name] | WILD_BY_NAME[name], BATCHES, PICKS, SCENES)
    @example(runnable[name], [], range(20), SCENE)
    def play(effect, others, picks, scene):
        ran.update(play_batches([[effect], [*others, effect]], [Pick(0), *picks], scene))

    play()
    assert name in ran
