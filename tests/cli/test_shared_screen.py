"""Where the game stops, and when the keyboard is passed, tell the others nothing of a hand."""

import re
from itertools import repeat

import pytest

import nathan_rules as nr
from nathan_rules.testing import position
from tests.cli.test_play import PRIVATE_SCREEN, RULES, TWO, kept, resumed

PASS = "Pass the keyboard"


def public_part(told):
    return PRIVATE_SCREEN.sub("", told)


def test_a_joker_changes_nothing_on_the_public_screen(nathan):
    shown = []
    for held, end in ((nr.JOKER, "2"), (40, "1")):
        rest = [card for card in range(1, 64) if card not in (2, held)]
        jokers = [nr.JOKER] * (RULES.deck.jokers - (held == nr.JOKER))
        state = position(RULES, hands=[[2, held], rest + jokers])
        nr.save(nr.Match.from_state(RULES, state), "game.json")
        told, after = resumed(nathan, "1", end, is_terminal=True)
        assert after.moves == (nr.End(),)
        shown.append(public_part(told))
    assert shown[0] == shown[1]


@pytest.mark.parametrize("options", [(), ("--rule=coins:price=1",), ("--rule=peek",)])
def test_the_keyboard_is_passed_at_most_once_in_a_turn(nathan, options):
    told = nathan(*TWO, *options, typed=repeat("1", 150), is_terminal=True)
    turns = public_part(told).split("●")
    assert max(turn.count("lays card") for turn in turns) > 1
    # A turn that has no roll starts with a pass, before its first sentence.
    assert max(turn.count(f"{PASS} to {name}") for turn in turns for name in ("Ann", "Bob")) == 1


def test_a_card_is_shown_to_whoever_lays_it_and_then_to_all(nathan):
    told = nathan(*TWO, typed=repeat("1", 150), is_terminal=True)
    words = "A giant wave comes down the chimney"
    assert words in "".join(PRIVATE_SCREEN.findall(told)) and words in public_part(told)


def test_a_lone_person_is_asked_only_to_roll_or_to_choose(nathan):
    told = nathan("play", "--seed=1", typed=repeat("1", 500))
    assert set(re.findall(r"Enter\) (.*)", told)) == {"Roll the die"}


def test_a_screen_that_was_shared_opens_no_hand_unasked_even_once_resumed(nathan):
    first = nathan(*TWO, "--save=game.json", typed=["l", "2", *"1" * 20], is_terminal=True)
    later, match = resumed(nathan, *"1" * 20, is_terminal=True)
    assert match.meta["bots"] == [None, "greedy"]
    for told in (first, later):
        assert "Your cards" in told and PASS in told
        assert not re.search(r"Your cards|draws (card|a joker|\d cards:)", public_part(told))


def test_by_hand_a_certain_draw_is_asked_for_like_any_other(nathan):
    deck = {"name": "tiny", "jokers": 0, "cards": [{"number": 1}, {"number": 2}]}
    nr.save(nr.Match.by_hand(nr.make_rules(deck), 2), "game.json")
    told, match = resumed(nathan, "2", "1", "2", is_terminal=True)
    assert told.count("which card did you draw?") == 2 and match.state.is_chance


def test_undo_gives_a_seat_back_and_passes_over_the_bots_moves(nathan):
    race = ("play", "Al", "Bo", "--race-only", "--deck=plain", "--seed=1")
    told = nathan(*race, typed=["", "l", "2", "u"])
    assert "A person now plays for Bo." in told
    assert (kept().meta, len(kept().moves)) == ({"names": ["Al", "Bo"], "bots": [None, None]}, 2)

    nathan(*race, "--save=game.json", typed=["", "l", "2", "l", "2"])
    assert resumed(nathan, "u")[1].moves == ()
