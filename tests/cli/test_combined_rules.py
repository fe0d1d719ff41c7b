"""The terminal shows zones, the order of play and who is out, under rules that it has never met."""

import pytest

import nathan_rules as nr
from nathan_rules.plugin import Ask, Eliminate, JoinRace, Marker, MoveCard, SetOrder
from tests.plugins.kit import Pick, rule

SHOP = nr.Zone("shop")
PASS = "Pass the keyboard"
PICKS = dict.fromkeys((Pick(1), Pick(2)), ())


@pytest.fixture
def play(nathan, monkeypatch):
    """Run `nathan play` under a rule whose set-up is these effects."""

    def run(effects, *arguments, typed=(), **hooks):
        trial = rule(setup=lambda: effects, moves=lambda: list(PICKS), **hooks)
        rules = nr.make_rules(None, [trial, "bump:steps=2"])
        monkeypatch.setattr("nathan_rules.cli._play.rules_from", lambda *_, **__: rules)
        return nathan("play", *arguments, typed=typed)

    return run


def test_the_table_shows_zones_the_order_who_is_out_and_each_seats_markers(play):
    effects = [MoveCard(card, "pile", SHOP) for card in (nr.JOKER, 12)]
    effects += [SetOrder([0, 3, 2, 1]), Eliminate(2)]
    stars = [Marker("stars", seat=1, values={"count": 4})]
    lines = play(effects, "Al", "Bo", "Cy", "Di", show=lambda: stars).splitlines()
    assert "shop: 12, 1 joker" in lines
    assert "Order of play: Al, Di, Bo" in lines
    assert "C Cy  out" in lines
    assert "B Bo  no cards. Stars, count 4 (Bo)" in lines


def test_the_usual_order_is_not_shown_wherever_it_starts(play):
    shown = play([SetOrder([2, 3, 0, 1]), Eliminate(1)], "Al", "Bo", "Cy", "Di")
    assert "B Bo  out" in shown and "Order of play:" not in shown


def test_a_pawn_that_is_out_leaves_the_board(play):
    shown = play([Eliminate(1)], "Xa", "Yo", "Zu", "--race-only")
    assert "XZ" in shown and "XYZ" not in shown


def test_by_hand_a_card_for_a_zone_is_asked_for_in_the_open(play):
    shown = play([SHOP.draw(2)], "Al", "Bo", "--by-hand", typed=["12", "j"])
    assert shown.count("shop: Al, turn up a card from the pile.") == 2
    assert "We add a joker to “shop”." in shown and PASS not in shown


@pytest.mark.parametrize(
    ("before", "question", "is_passed"),
    [
        ([], Ask(0, "pick", PICKS), True),
        ([JoinRace(0)], Ask(0, "pick", PICKS), False),
        ([JoinRace(0)], Ask(0, "pick", PICKS, values={"card": 3}), True),
        ([JoinRace(0)], Ask(0, "pick", PICKS, values={"steps": 2}), True),
        ([JoinRace(0)], Ask(0, "pick", {**PICKS, Pick(1): [MoveCard(1, "pile", SHOP)]}), True),
        ([Eliminate(1)], Ask(0, "pick", PICKS), True),
    ],
    ids=["builder", "racer", "private values", "like an option", "hidden card", "last person"],
)
def test_the_keyboard_is_passed_only_if_there_is_something_to_hide(
    play, before, question, is_passed
):
    shown = play([*before, question], "Al", "Bo")
    assert (PASS in shown, "Al, it’s your choice." in shown) == (is_passed, not is_passed)
