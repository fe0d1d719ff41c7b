import pytest
from nathan_house_rules import PeekAt
from nathan_house_rules.secrets import TRAP

import nathan_rules as nr
from nathan_rules.render import Narrator
from nathan_rules.testing import position, script

SLIDE = {"name": "slide", "cards": [{"number": n} for n in range(1, 31)], "jokers": 0}
SLIDE["cards"][8]["effect"] = "forward 10"  # Card 9, where a pawn sent back from 12 ends up.


def cards(state):
    return [player.position for player in state.players]


def trapped(house_rules, moves, pawns, traps):
    rules = nr.make_rules(SLIDE, house_rules)
    return script(rules, position(rules, pawns=pawns, memory={TRAP: traps}), moves)[0]


def test_only_its_owner_learns_where_a_trap_is():
    rules = nr.make_rules("plain", ["secret-trap"])
    games = [script(rules, nr.new_race(rules, 2), f"trap {card}, trap 9") for card in (4, 5)]
    for viewer in (1, None):
        one, other = ((nr.view(rules, s, viewer), nr.seen_by(rules, e, viewer)) for s, e in games)
        assert one == other
    assert [marker.card for marker in nr.view(rules, games[0][0], 0).markers] == [4]


@pytest.mark.parametrize("house_rules", [["secret-trap", "chain"], ["chain", "secret-trap"]])
def test_a_trap_springs_once_and_the_pawn_obeys_nothing(house_rules):
    state = trapped(house_rules, "roll, die 2, roll, die 1, roll, die 1", [10, 0, 11], {1: 12})
    assert (cards(state), TRAP.get(state, 1)) == ([9, 1, 12], None)


def test_a_trap_spares_its_owner_a_partner_and_a_pawn_that_a_card_sends_there():
    assert cards(trapped(["secret-trap"], "roll, die 2", [10, 0], {0: 12}))[0] == 12
    assert cards(trapped(["secret-trap", "teams"], "roll, die 2", [10, 0, 0, 0], {2: 12}))[0] == 12
    assert cards(trapped(["secret-trap", "chain"], "roll, die 1", [8, 0], {1: 19}))[0] == 19


def test_two_traps_on_a_card_spring_together():
    state = trapped(["secret-trap:steps=5"], "roll, die 2", [10, 0, 0], {1: 12, 2: 12})
    assert (cards(state)[0], TRAP.get(state, 1), TRAP.get(state, 2)) == (7, None, None)


def test_a_deck_of_one_card_has_nowhere_for_a_trap():
    rules = nr.make_rules({"name": "one", "cards": [{"number": 1}]}, ["secret-trap"])
    assert nr.new_race(rules, 2).prompt == "roll"


@pytest.mark.parametrize(
    ("ours", "theirs", "pawns"),
    [
        ("rock", "scissors", [12, 9]),
        ("scissors", "paper", [12, 9]),
        ("rock", "paper", [9, 12]),
        ("rock", "rock", [12, 12]),
    ],
)
def test_the_loser_of_a_duel_goes_back_and_obeys_nothing(ours, theirs, pawns):
    rules = nr.make_rules(SLIDE, ["duel"])
    moves = f"roll, die 2, throw {ours}, throw {theirs}"
    state, events = script(rules, position(rules, pawns=[10, 12]), moves)
    assert cards(state) == pawns
    told = Narrator(rules).events(nr.seen_by(rules, events, None))
    assert f"Fox shows {ours}, and Owl shows {theirs}." in told


def test_the_second_in_a_duel_cannot_tell_what_the_first_chose():
    rules = nr.make_rules("plain", ["duel"])
    state, _ = script(rules, position(rules, pawns=[10, 12]), "roll, die 2")
    views = {nr.view(rules, nr.apply(rules, state, m), 1) for m in nr.legal_moves(rules, state)}
    assert len(views) == 1


def test_a_player_peeks_once_at_a_hand_that_is_not_empty():
    rules = nr.make_rules("plain", ["peek"])
    state, _ = script(rules, position(rules, hands=[[], [8, 9], []]), "roll, die 1, draw 20")
    assert nr.legal_moves(rules, state) == (nr.End(), PeekAt(1))
    state, events = script(rules, state, "peek at 1")
    assert nr.legal_moves(rules, state) == (nr.End(),)
    told = [" ".join(Narrator(rules).events(nr.seen_by(rules, events, s))) for s in (0, 2)]
    assert ["8" in sentences for sentences in told] == [True, False]
