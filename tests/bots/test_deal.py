import os
import pickle
import subprocess
import sys
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules import JOKER
from nathan_rules._bots.clues import Clues
from nathan_rules._bots.dealing import _has_whole_turns, hidden_places
from nathan_rules._core.checkpoint import broken_invariants, checkpoint_of
from nathan_rules.plugin import Eliminate, Memory, MoveCard
from nathan_rules.testing import decks, position, script
from tests.bots.plugins import Curfew, Draughts, Pickpocket, Telltale, Upheaval, walk
from tests.plugins.kit import on_go, rule, short_rules

PLAIN = nr.make_rules("plain")
TABLES = {
    "book": nr.make_rules(),
    "open-hands": nr.make_rules("plain", ["open-hands"]),
    "go-fish": nr.make_rules("carnival", ["go-fish", "second-chance"]),
    "draughts": nr.make_rules("plain", [Draughts()]),
    "curfew": nr.make_rules("plain", [Curfew()]),
    "pickpocket": nr.make_rules("plain", [Pickpocket()]),
}


def deals(rules, state, events, seat, count=60):
    own, seen = nr.view(rules, state, seat), nr.seen_by(rules, events, seat)
    return [nr.deal(rules, own, seen, seed=seed) for seed in range(count)]


def holders(states, card):
    """Where a card was dealt: seats, and "pile"."""
    return {
        next((seat for seat, p in enumerate(state.players) if card in p.cards), "pile")
        for state in states
    }


def check_deal(rules, state, events, seat):
    own, seen = nr.view(rules, state, seat), nr.seen_by(rules, events, seat)
    dealt = nr.deal(rules, own, seen, seed=len(events))
    assert nr.view(rules, dealt, seat) == own
    assert list(broken_invariants(rules, checkpoint_of(dealt))) == []
    for move in nr.legal_moves(rules, dealt)[:3]:
        assert list(broken_invariants(rules, checkpoint_of(nr.apply(rules, dealt, move)))) == []

    # A wrong clue would still give valid deals, but never the true one.
    clues = Clues(own, seen, whole_turns=_has_whole_turns(rules))
    for place in hidden_places(own):
        player = None if place == "pile" else state.players[place.seat]
        cards, jokers = (player.cards, player.jokers) if player else (state.pile, state.pile_jokers)
        assert all(clues.cards[place] >> card & 1 for card in cards)
        assert clues.fewest_jokers[place] <= jokers <= clues.most_jokers[place]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("table", TABLES)
def test_a_deal_for_the_acting_seat_fits_all_through_a_game(table, players):
    rules = TABLES[table]
    for state, events in islice(walk(rules, players, seed=players), 0, None, 3):
        if not state.is_chance:
            check_deal(rules, state, events, state.seat)


@settings(max_examples=25)
@given(decks(), st.integers(2, 6), st.integers(0, 999), st.integers(0, 40))
def test_a_deal_fits_any_viewer_of_any_deck_from_any_first_event(deck, players, seed, first):
    rules = nr.make_rules(deck)
    viewers = [None, *range(players)]
    for count, (state, events) in enumerate(walk(rules, players, seed, limit=120)):
        if count % 2:
            check_deal(rules, state, events[first:], viewers[count // 2 % len(viewers)])


def test_with_nothing_hidden_the_deal_is_the_state():
    rules = TABLES["open-hands"]
    for state, _ in islice(walk(rules, 4, seed=1, limit=600), 0, None, 3):
        assert nr.deal(rules, nr.view(rules, state, None), seed=0) == state


def test_racers_are_paid_in_the_order_in_which_they_joined():
    start = position(PLAIN, turn=1, hands=[[2], [1], [9]])
    state, _ = script(PLAIN, start, "roll, die 1, draw joker, lay 1, end")
    state, _ = script(PLAIN, state, "roll, die 1, draw 20, end, roll, die 1, draw 3")
    state, _ = script(PLAIN, state, "lay 2, lay 3, end")
    assert [player.owed for player in state.players] == [2, 1, 0]
    (dealt,) = deals(PLAIN, state, (), 2, count=1)
    assert checkpoint_of(dealt).owed_order == (1, 0)


@given(st.permutations(range(10, 64)), st.permutations(range(10, 64)), st.integers())
def test_states_that_a_seat_cannot_tell_apart_give_equal_views_and_deals(one, other, seed):
    def played(cards, gift, *jokers):
        hands = [[8, 9], [7, *cards[:3], *jokers], [*cards[3 : 7 - len(jokers)], JOKER]]
        hands[1] += cards[7 : 8 - len(jokers)]
        hands[2] += cards[8 : 8 + len(jokers)]
        start = position(PLAIN, turn=1, laid=6, hands=hands)
        return script(PLAIN, start, f"roll, die 1, draw {cards[9]}, lay 7, give {gift} to 2")

    (first, events), (second, others) = played(one, one[0]), played(other, JOKER, JOKER)
    assert first != second
    own, same = nr.view(PLAIN, first, 0), nr.view(PLAIN, second, 0)
    assert (own, hash(own)) == (same, hash(same))
    dealt = nr.deal(PLAIN, own, events, seed=seed)  # The host's own events, secrets and all.
    assert dealt == nr.deal(PLAIN, same, nr.seen_by(PLAIN, others, 0), seed=seed)
    assert dealt not in (first, second)


def test_hidden_cards_and_jokers_are_spread_evenly():
    rules = nr.make_rules(
        {"name": "six", "jokers": 2, "cards": [{"number": n} for n in range(1, 7)]}
    )
    states = deals(rules, position(rules, hands=[[1], [2], [3, JOKER]]), (), 0, count=2100)
    sixes = Counter(holders([state], 6).pop() for state in states)
    assert sixes == pytest.approx({1: 300, 2: 600, "pile": 1200}, abs=70)
    assert sum(state.players[2].jokers for state in states) == pytest.approx(1200, abs=90)


def after_a_gift(gift, *more):
    hands = [[7, 40, JOKER], [8, 9, 10, 11, 12, 13, 14, 50], [51], [52]]
    start = position(PLAIN, laid=6, hands=hands)
    return script(PLAIN, start, f"roll, die 1, draw 41, lay 7, give {gift} to 1, end", *more)


def test_a_card_given_away_is_in_the_receivers_hand():
    state, events = after_a_gift(40)
    assert holders(deals(PLAIN, state, events, 0), 40) == {1}
    assert len(holders(deals(PLAIN, state, (), 0), 40)) > 1


def test_a_joker_given_away_is_in_the_receivers_hand():
    assert all(dealt.players[1].jokers for dealt in deals(PLAIN, *after_a_gift(JOKER), 0))


def test_a_card_that_may_have_been_passed_on_is_in_either_hand():
    laying = ", ".join(f"lay {card}" for card in range(8, 15))
    state, events = after_a_gift(40, "roll, die 1, draw 60", laying, "give 50 to 3")
    assert holders(deals(PLAIN, state, events, 0), 40) == {1, 3}


def test_clues_that_leave_one_arrangement_give_that_one():
    state = position(PLAIN, laid=60, hands=[[], [61], [62], [63]], pile=[])
    own = nr.view(PLAIN, state, 0)
    # 61 may be with seat 1 or 2, and 62 with seat 2 or 3; seat 1 can have been given nothing else.
    events = [
        *(nr.Gave(seat=0, to=card - 60, card=card) for card in (61, 62, 63)),
        *(nr.Gave(seat=seat, to=to, card=None) for seat, to in [(2, 3), (1, 2)]),
    ]
    assert {nr.deal(PLAIN, own, events, seed=seed) for seed in range(20)} == {state}


def test_a_card_that_a_plugin_took_is_where_it_went():
    rules = TABLES["draughts"]
    start = position(rules, hands=[[20, 40], [50, 51], [52, 53]])
    assert holders(deals(rules, *script(rules, start, "roll, die 1, draw 9"), 0), 40) == {1}
    returned = script(rules, start, "roll, die 2, draw 9, draw 10")
    assert holders(deals(rules, *returned, 0), 20) == {"pile"}


def test_a_seat_that_ended_its_turn_holds_neither_the_next_card_nor_a_covered_one():
    start = position(PLAIN, laid=5, covered=[3], hands=[range(20, 50), [60], range(50, 60)])
    states = deals(PLAIN, *script(PLAIN, start, "roll, die 1, draw 9, end"), 1)
    assert holders(states, 3) == holders(states, 6) == {2, "pile"}
    assert holders(states, 7) == {0, 2, "pile"}


def test_a_seat_that_missed_its_turn_may_hold_the_next_card():
    start = position(PLAIN, hands=[[60], range(20, 50), [61]], skips=[0, 1])
    assert 1 in holders(deals(PLAIN, *script(PLAIN, start, "roll, die 1, draw 9, end"), 0), 1)


def test_a_seat_that_bridged_holds_none_of_the_covered_cards():
    start = position(PLAIN, hands=[[JOKER, 2, *range(20, 50)], [60], range(50, 60)])
    states = deals(PLAIN, *script(PLAIN, start, "roll, die 1, draw 9, bridge 2"), 1)
    assert holders(states, 1) == {2, "pile"}


def test_a_seat_that_joined_the_race_has_passed_on_what_it_was_given():
    start = position(PLAIN, laid=6, hands=[[7, 40], range(8, 14), [50]])
    laying = ", ".join(f"lay {card}" for card in range(8, 15))
    state, events = script(
        PLAIN,
        start,
        "roll, die 1, draw 41, lay 7, give 40 to 1, end",
        f"roll, die 1, draw 14, {laying}, give 40 to 2, end",
        "roll, die 1, draw 51, end, roll, die 1, draw 42, end, roll, die 1, draw 60",
    )
    assert holders(deals(PLAIN, state, events, 0), 40) == {2}


def test_a_racer_holds_no_joker_once_a_turn_has_closed():
    start = position(PLAIN, laid=5, hands=[[60], range(20, 50)], pawns=[None, 2])
    states = deals(PLAIN, *script(PLAIN, start, "roll, die 1, draw 9, end"), 0)
    assert {state.players[1].jokers for state in states} == {0}


def test_a_deal_obeys_legal_moves_that_depend_on_hidden_cards():
    rules = nr.make_rules("plain", [Telltale()])
    state = position(rules, hands=[[9], [5, *range(20, 40)]])
    assert holders(deals(rules, state, (), 0, count=20), 5) == {1}


def test_only_the_seat_that_a_plugin_asks_can_be_dealt_for():
    rules = TABLES["pickpocket"]
    state, events = script(rules, position(rules, hands=[[9], [20]]), "roll, die 1")
    assert {dealt.prompt for dealt in deals(rules, state, events, 0)} == {"pickpocket"}
    for viewer in (1, None):
        with pytest.raises(nr.SetupError, match="'pickpocket' prompt: a plugin has effects"):
            deals(rules, state, events, viewer)


def test_a_question_that_names_a_hidden_card_stays_out_of_the_view():
    rules = nr.make_rules("plain", [Pickpocket(eager=True)])
    starts = (position(rules, hands=[[9], [card]]) for card in (20, 30))
    one, other = (nr.view(rules, script(rules, start, "roll, die 1")[0], 0) for start in starts)
    assert pickle.dumps(one) == pickle.dumps(other)
    with pytest.raises(nr.SetupError, match="hidden cards"):
        nr.deal(rules, one, seed=0)


def test_what_is_pending_is_neither_shown_nor_sent():
    own = nr.view(PLAIN, nr.new_game(PLAIN, 2), 0)
    assert "pending" not in repr(own) + str(nr.to_data(own))


def test_wrong_arguments_are_refused():
    state, events = after_a_gift(40)
    own = nr.view(PLAIN, state, 0)
    stray = [nr.Gave(seat=0, to=2, card=card) for card in (30, 31)]
    for arguments, seed, message in [
        ((PLAIN, own), "1", "seed must be an int"),
        ((PLAIN, state), 1, "need a View, not a State"),
        (("plain", own), 1, "make_rules"),
        ((TABLES["book"], own), 1, "another deck"),
        ((TABLES["open-hands"], own), 1, "other rules"),
        ((PLAIN, own, 3), 1, "list of events"),
        ((PLAIN, own, [*events, *stray]), 1, "do not fit"),
        ((PLAIN, own, [nr.Gave(seat=0, to=2, card=JOKER)] * 2), 1, "do not fit"),
    ]:
        with pytest.raises(nr.SetupError, match=message):
            nr.deal(*arguments, seed=seed)


def test_a_seed_and_its_opposite_give_different_deals():
    own = nr.view(PLAIN, after_a_gift(40)[0], 0)
    assert nr.deal(PLAIN, own, seed=1) != nr.deal(PLAIN, own, seed=-1)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_deal_is_the_same_in_every_process(hash_seed):
    program = """
import nathan_rules as nr
match = nr.Match.start(nr.make_rules("plain"), 3, seed=1)
for _ in range(14):
    match = match.play(match.legal_moves[0])
state = nr.deal(match.rules, match.view(0), match.events(), seed=7)
print([(player.cards, player.jokers) for player in state.players[1:]])
"""
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert output.strip() == "[((4, 12, 18, 21, 22, 30, 41), 0), ((7, 15, 23, 24), 0)]"


@pytest.mark.parametrize("seed", range(3))
def test_a_deal_fits_with_a_zone_a_seat_that_is_out_and_another_order(seed):
    rules = short_rules(Upheaval(), jokers=8, gifts=[2, 4, 6, 8, 10], cards=30)
    kinds = set()
    for state, events in walk(rules, 4, seed, limit=200):
        kinds.update((type(event), type(getattr(event, "source", None))) for event in events[-9:])
        if not state.is_chance and not state.is_over:
            for seat in (state.seat, None, 1):
                check_deal(rules, state, events[seed * 10 :], seat)
    assert {(nr.CardMoved, nr.Zone), (nr.CardMoved, nr.Hand)} <= kinds
    assert state.player(1).is_out and len(state.order) == 3


def test_the_hand_of_a_seat_that_is_out_is_known_to_be_in_the_pile():
    rules = nr.make_rules("plain", [on_go(Eliminate(1))])
    start = position(rules, laid=6, hands=[[7, 40], [50], range(20, 39)])
    state, events = script(rules, start, "roll, die 1, draw 41, lay 7, give 40 to 1, go")
    assert holders(deals(rules, state, events, 0), 40) == {"pile"}
    assert holders(deals(rules, state, events, 1), 50) == {"pile"}
    assert holders(deals(rules, state, events, 0), 50) == {"pile", 2}


def test_a_card_taken_from_a_zone_is_known_to_all():
    shelf = nr.Zone("shelf")
    rules = nr.make_rules("plain", [on_go(MoveCard(40, shelf, nr.Hand(0)))])
    start = position(rules, hands=[[9], [20]], zones={shelf: [40, 41, JOKER]})
    states = deals(rules, *script(rules, start, "go"), 1)
    assert (holders(states, 40), {shelf.cards(state) for state in states}) == ({0}, {(41, JOKER)})


def test_a_deal_fits_at_each_prompt_of_the_rulebook_while_there_is_a_secret():
    secret = Memory("trial.secret", 0, private=True)

    def after(event: nr.Rolled):
        yield secret.set(event.face, seat=1)

    effects = dict.fromkeys(range(3, 18, 2), "back 1")
    rules, prompts = short_rules(rule(after=after), effects=effects, gifts=[2, 5, 8]), set()
    for state, events in walk(rules, 3, seed=1):
        if not state.is_chance and not state.is_over:
            prompts.add(state.prompt)
            for seat in (None, 0, 1, 2):
                check_deal(rules, state, events, seat)
    assert prompts == {"roll", "lay", "gift", "parry"}
