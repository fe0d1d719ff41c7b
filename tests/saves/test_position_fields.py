"""What format 3 added to a position: order, who is out, zones, memories by seat, a begun turn."""

import json

import pytest
from attrs import evolve, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules._core.checkpoint import BegunTurn, checkpoint_of
from nathan_rules._core.values.state import MemoryEntry
from nathan_rules._match.luck import Luck
from nathan_rules._match.match import replay
from nathan_rules._match.origins import Resumption
from nathan_rules.plugin import HouseRule
from nathan_rules.testing import position, script
from tests.saves.auction import BIDS, STALL, TURNS, Auction
from tests.saves.test_damage import ANY_JSON, GONE, POSITION, edited, paths_in
from tests.saves.test_round_trip import validator
from tests.support import deck_data, random_match

RULES = nr.make_rules(deck_data({3: "skip 1", 6: "back 2"}, last=30, gifts=[2, 9]), [Auction()])


def saved_position(match):
    return (json.loads(nr.dumps(match))["checkpoint"] or {}).get("position", {})


def has_every_new_field(match):
    saved = saved_position(match)
    is_rearranged = saved.get("order") not in (None, [0, 2, 3])
    return is_rearranged and all(saved[key] for key in ("out", "zones", "seat_memory"))


GAMES = (list(random_match(nr.Match.start(RULES, 4, seed=seed))) for seed in range(50))
GAME = next(game for game in GAMES if any(map(has_every_new_field, game[:60])))
MATCH = next(filter(has_every_new_field, GAME))
TEXT = nr.dumps(MATCH)


def loads(text):
    return nr.loads(text, rules=RULES)


def test_a_match_reloads_equal_at_every_step_and_fits_the_schema():
    for match in GAME:
        loaded = loads(nr.dumps(match))
        assert (loaded, loaded.state, loaded.events()) == (match, match.state, match.events())
    for match in (MATCH, GAME[-1]):
        assert nr.loads(nr.dumps(match), plugins=[Auction]) == match
        validator("save").validate(json.loads(nr.dumps(match)))


def test_a_match_by_hand_reloads_while_cards_are_turned_up():
    match = nr.Match.by_hand(RULES, 3).play("roll").play("die 1").play("draw joker")
    assert loads(nr.dumps(match)).play("draw 7").view(None).zones == ((STALL.name, (7, "joker")),)


def test_a_game_that_everyone_is_out_of_reloads():
    *_, match = random_match(resumed(begun_at(position(RULES, 2, out=[0]))))
    assert (match.state.order, match.view(None).end_reason) == ((), "eliminated")
    assert loads(nr.dumps(match)) == match


def test_every_checkpoint_resumes_where_its_turn_began_and_plays_on_alike():
    began = GAME[0]
    for match, before in zip(GAME[1:-1], GAME, strict=False):
        if any(type(event) is nr.TurnBegan for event in match.events()[len(before.events()) :]):
            began = match
        text = edited(("plugins", 0, "version", "0"), ("moves", 0, "lay 9"), text=nr.dumps(match))
        with pytest.warns(nr.SaveWarning, match="which has changed"):
            again = loads(text)
        assert again.state == began.state
        move = began.legal_moves[0]
        assert again.play(move).state == began.play(move).state
        assert loads(nr.dumps(again)) == again


def test_a_plugin_that_now_does_nothing_still_gets_the_whole_position_back():
    @frozen
    class Auction(HouseRule):
        __version__ = "2"

    with pytest.warns(nr.SaveWarning, match="which has changed"):
        again = nr.loads(TEXT, plugins=[Auction])
    saved, state = saved_position(MATCH), again.state
    assert (list(state.order), state.player(1).is_out) == (saved["order"], True)
    assert [[1, state.next_seat(1)]] == saved["out"]
    assert [[STALL.name, list(STALL.cards(state))]] == saved["zones"]
    assert TURNS.get(state, 1) == 2


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("order", [0, 2], "must list each seat that is still in"),
        ("order", [0, 2, 2, 3], "must list each seat that is still in"),
        ("order", [0, 2, 3, 9], "must list each seat that is still in"),
        ("order", None, "must list each seat that is still in"),
        ("order", "023", "at checkpoint.position.order"),
        ("out", [], "must list each seat that is still in"),
        ("out", [[1, 0], [-1, 0]], "must list each seat that is still in"),
        ("out", [[1, 1]], "followed by one that is in"),
        ("out", [[1, 9]], "followed by one that is in"),
        ("out", [1], r"at checkpoint.position.out\[0\]"),
        ("zones", [["a", [99]]], "no card 99"),
        ("zones", [["a", ["joker"] * 9]], "jokers do not add up"),
        ("zones", [["a", ["ace"]]], r"at checkpoint.position.zones\[0\]"),
        ("zones", [["a", [True]]], r"at checkpoint.position.zones\[0\]"),
        ("zones", [*saved_position(MATCH)["zones"], ["z", []]], "each zone must be listed once"),
        ("seat_memory", [["a", 4, 1]], "a seat that is not at the table"),
        ("seat_memory", [["a", None, 1]], r"at checkpoint.position.seat_memory\[0\]"),
        ("seat_memory", [["a", 0, 1], ["a", 0, 2]], "each memory must be listed once"),
        ("seat_memory", [["a", 0, 0.5]], "plain data"),
        ("seat_memory", [], "do not lead to the position"),
        ("begun", {"prompt": "gift"}, "at checkpoint.position.begun"),
    ],
)
def test_a_damaged_new_field_is_refused_with_its_cause(key, value, cause):
    with pytest.raises(nr.SaveError, match=cause) as refusal:
        loads(edited((*POSITION, key, value), text=TEXT))
    assert refusal.value.code == "damaged"


def test_a_seat_that_is_out_and_misses_a_turn_is_refused():
    with pytest.raises(nr.SaveError, match="seat 1 is out, so holds nothing"):
        loads(edited((*POSITION, "players", 1, "skips", 1), text=TEXT))


def test_an_older_format_cannot_hold_the_new_fields():
    with pytest.raises(nr.SaveError, match=r"damaged.*order"):
        loads(edited(("format", 2), text=TEXT))


def resumed(start):
    return replay(RULES, Resumption(start, (0, 0, 0)), Luck(3), "null")


def begun_at(state, **turn):
    """The position of a state at the start of its turn, with all that rules did as it began."""
    begun = BegunTurn(prompt=state.prompt, **turn)
    return evolve(checkpoint_of(state), memory=state._memory, begun=begun)


SCENES = {
    "roll": position(RULES, 3, turn=2, zones={STALL: [5]}, order=[2, 1, 0]),
    "lay": position(RULES, hands=[[1], []], pile=[]),
}


@pytest.mark.parametrize("prompt", SCENES)
def test_a_turn_that_has_begun_does_not_begin_again(prompt):
    state = SCENES[prompt]
    match = resumed(begun_at(state))
    assert (match.state, match.state.prompt, match.events()) == (state, prompt, ())
    assert (TURNS.get(state, state.turn), BIDS.get(state, state.turn)) == (1, 1)
    for later in list(random_match(match))[:25]:
        assert loads(nr.dumps(later)) == later
        assert later.state == script(RULES, state, *later.moves)[0]
    validator("save").validate(json.loads(nr.dumps(match)))


SECRET = MemoryEntry("auction.secret", ("a", (1,)), for_turn=True, is_private=True, seat=0)
START = begun_at(SCENES["roll"], dice=(2, 6), again=True, card_left_hand="unseen")
BEGUN = resumed(evolve(START, memory=(*START.memory, SECRET)))
BEGUN_TEXT = nr.dumps(BEGUN)


def test_a_turn_that_has_begun_keeps_its_dice_its_extra_turn_and_its_memories():
    state = loads(BEGUN_TEXT).state
    assert (state, state.dice, state.again) == (BEGUN.state, (2, 6), True)
    assert (state._card_left_hand, state._memory[-1]) == ("unseen", SECRET)


def test_a_turn_that_has_begun_resumes_under_another_version():
    text = nr.dumps(BEGUN.play("roll"))
    with pytest.warns(nr.SaveWarning):
        again = loads(edited(("plugins", 0, "version", "0"), ("moves", 0, "lay 9"), text=text))
    assert again.state == BEGUN.state


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({("begun", "dice"): [7]}, "a face that it does not have"),
        ({("begun", "memory"): [["a", False, 9, 1]]}, "not at the table"),
        ({("begun", "memory"): [[TURNS.name, False, 2, 1]]}, "each memory must be listed once"),
        ({("order",): [1, 0], ("out",): [[2, 1]]}, "cannot have begun a turn"),
        ({("begun",): None}, "checksum"),
    ],
)
def test_a_damaged_begun_turn_is_refused_with_its_cause(changes, cause):
    edits = [("resumed_from", "position", *path, value) for path, value in changes.items()]
    with pytest.raises(nr.SaveError, match=cause):
        loads(edited(*edits, text=BEGUN_TEXT))


def new_values(text, checkpoint):
    saved = json.loads(text)[checkpoint]["position"]
    new = {key: saved[key] for key in ("order", "out", "zones", "seat_memory", "begun")}
    return [(text, (checkpoint, "position", *path)) for path in paths_in(new)]


@settings(max_examples=120)
@given(
    st.sampled_from(new_values(TEXT, "checkpoint") + new_values(BEGUN_TEXT, "resumed_from")),
    st.just(GONE) | ANY_JSON,
)
def test_any_edit_of_a_new_value_gives_the_same_match_or_a_save_error(place, value):
    text, path = place
    try:
        assert loads(edited((*path, value), text=text)) == loads(text)
    except nr.SaveError as error:
        assert error.code in ("damaged", "not_a_save")
