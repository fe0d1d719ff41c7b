"""Face-up places on the table."""

import pytest

import nathan_rules as nr
from nathan_rules import JOKER, Hand, Parries
from nathan_rules import plugin as p
from nathan_rules.testing import position
from tests.plugins.kit import on_go, play_scene, short_rules
from tests.support import only

SHOP, BIN = p.Zone("shop"), p.Zone("bin")
SCENE = {"laid": 10, "covered": [4], "hands": [[12, JOKER], [13]], "pawns": [None, 3]}


def played(*effects, then="", **changes):
    return play_scene(short_rules(on_go(*effects)), "go", then, **SCENE | changes)


def test_everyone_sees_what_goes_into_a_zone_jokers_last():
    rules, state, events = played(
        p.MoveCard(JOKER, Hand(0), SHOP),
        p.MoveCard(13, Hand(1), SHOP),
        p.MoveCard(4, "pile", SHOP),
        p.MoveCard(20, "pile", BIN),
    )
    view = nr.view(rules, state, None)
    assert SHOP.cards(state) == SHOP.cards(view) == (4, 13, JOKER)
    assert view.zones == (("bin", (20,)), ("shop", (4, 13, JOKER)))
    assert nr.seen_by(rules, events, None) == events


def test_everyone_sees_what_leaves_a_zone_and_an_empty_one_is_not_listed():
    rules, state, events = played(
        p.MoveCard(15, SHOP, Hand(1)),
        p.MoveCard(16, SHOP, BIN),
        p.MoveCard(16, BIN, "pile"),
        p.MoveCard(JOKER, SHOP, Parries(1)),
        zones={SHOP: [JOKER, 16, 15]},
    )
    assert (nr.view(rules, state, 0).zones, SHOP.cards(state)) == ((), ())
    assert state == position(rules, **SCENE | {"hands": [[12, JOKER], [13, 15]], "parries": [0, 1]})
    assert nr.seen_by(rules, events, None) == events


def test_a_card_goes_from_a_zone_to_a_covered_slot_and_the_joker_takes_its_place():
    effects = p.MoveCard(4, SHOP, "board"), p.MoveCard(11, SHOP, "board")
    _, state, _ = played(*effects, zones={"shop": [4, 11]})
    assert (state.laid, state.covered, SHOP.cards(state)) == (11, (), (JOKER,))


def test_only_a_picture_card_in_a_zone_keeps_the_story_incomplete():
    scene = {"laid": 19, "covered": [], "hands": None, "pile": [], "zones": {SHOP: [20, JOKER]}}
    assert not played(**scene)[1].is_complete
    _, state, events = played(p.MoveCard(20, SHOP, "board"), **scene | {"pawns": [1, 3]})
    assert (state.is_complete, SHOP.cards(state)) == (True, (JOKER,))
    assert events[-1] == nr.StoryCompleted()


def test_turning_up_is_a_public_draw_of_as_much_as_remains():
    scene = {"pile": [15, JOKER, JOKER]}
    rules, state, _ = played(SHOP.draw(5), **scene)
    assert {str(move): odds * 3 for move, odds in nr.chances(rules, state)} == {
        "draw 15": 1,
        "draw joker": 2,
    }
    rules, state, events = played(SHOP.draw(5), then="draw joker, draw 15, draw joker", **scene)
    assert (SHOP.cards(state), state.prompt) == ((15, JOKER, JOKER), "roll")
    assert nr.seen_by(rules, events, 1)[2] == nr.CardMoved(card=15, source="pile", to=SHOP)
    assert not only(nr.Drew, events)


def test_turning_up_nothing_asks_nothing():
    assert played(SHOP.draw(0))[1].prompt == "roll"
    assert played(SHOP.draw(2), pile=[], pawns=[1, 3])[1].prompt == "roll"


def test_cards_are_turned_up_in_the_turn_of_a_seat_that_is_out():
    assert SHOP.cards(played(p.Eliminate(0), SHOP.draw(1), then="draw 12")[1]) == (12,)


def test_turning_up_takes_the_cards_that_a_draw_would():
    turned, drawn = (
        nr.Match.start(short_rules(on_go(effect)), 2, seed=5).play("go")
        for effect in (SHOP.draw(3), p.DrawCards(0, 3))
    )
    assert turned.moves == drawn.moves
    assert len(SHOP.cards(turned.state)) == 3


def test_a_deal_leaves_a_zone_alone_and_remembers_who_took_from_it():
    rules, state, events = played(p.MoveCard(15, SHOP, Hand(1)), zones={SHOP: [15, 16, JOKER]})
    for seed in range(10):
        dealt = nr.deal(rules, nr.view(rules, state, 0), events, seed=seed)
        assert SHOP.cards(dealt) == (16, JOKER)
        assert 15 in dealt.player(1).cards
        assert 16 not in (*dealt.pile, *dealt.player(1).cards)


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        (p.MoveCard(16, SHOP, "pile"), "holds no such card"),
        (p.MoveCard(JOKER, SHOP, "pile"), "holds no such card"),
        (p.MoveCard(15, BIN, "pile"), "holds no such card"),
        (p.MoveCard(15, SHOP, "board"), "neither next nor covered"),
        (p.MoveCard(15, "shop", "pile"), "cannot be moved to or from 'shop'"),
        (p.Reveal(SHOP, 0), "only a Hand or the 'pile' is hidden"),
        (SHOP.draw(-1), "count must be"),
        (SHOP.draw(1.0), "count must be"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_wrong_use_of_a_zone_is_refused(effect, complaint):
    with pytest.raises(nr.PluginError, match=rf"Trial\.nathan_offer.*{complaint}"):
        played(effect, zones={SHOP: [15]})


@pytest.mark.parametrize("name", ["", 3, "a\nb"])
def test_a_zone_needs_a_name(name):
    with pytest.raises(ValueError, match="a zone's name"):
        p.Zone(name)


@pytest.mark.parametrize(
    ("zones", "complaint"),
    [
        ({SHOP: [12]}, "card 12 is in 2 places"),
        ({SHOP: [15], BIN: [15]}, "card 15 is in 2 places"),
        ({SHOP: [21]}, "a card in a zone"),
        ({SHOP: [JOKER] * 20}, "uses 22 jokers"),
        ([15], "zones must map"),
    ],
)
def test_a_position_with_an_impossible_zone_is_refused(zones, complaint):
    with pytest.raises(nr.SetupError, match=complaint):
        position(short_rules(), **SCENE, zones=zones)


def test_everyone_knows_that_a_builders_last_card_went_to_a_zone():
    rules, state, _ = played(p.MoveCard(12, Hand(0), SHOP))
    dealt = nr.deal(rules, nr.view(rules, state, 1), seed=0)
    assert dealt._card_left_hand == "openly"
