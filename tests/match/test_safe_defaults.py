"""The first call that a host tries shows no secret, and gives the game that was meant."""

import pickle
import random
from copy import deepcopy
from pathlib import Path

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.render import Narrator
from nathan_rules.testing import position, script
from tests.support import deck_data, only, random_match

RULES = nr.make_rules()
START = nr.Match.start(RULES, 3, seed=7)
DRAWN = START.play("roll")  # Seat 0 has drawn card 27.


# Who plays


@pytest.mark.parametrize("text", ["end", "lay 27", "lay 5", "nonsense"])
def test_a_spectator_is_refused_alike_whatever_the_move(text):
    with pytest.raises(nr.IllegalMoveError) as caught:
        DRAWN.play(text, seat=None)
    assert caught.value.code == "not_your_turn"
    assert str(caught.value) == "a spectator cannot play: it is for seat 0 to act"
    assert Narrator(RULES).refusal(caught.value) == "You are only watching: it’s for Fox to play."
    assert "regarder" in Narrator(RULES, language="fr").refusal(caught.value)


@pytest.mark.parametrize("seat", [None, 1])
def test_a_bot_plays_only_for_the_seat_that_must_act(seat):
    with pytest.raises(nr.IllegalMoveError, match="cannot play: it is for seat 0"):
        START.autoplay(seat=seat)
    assert START.autoplay(seat=0) == START.autoplay() == DRAWN


# Events


def test_news_is_what_a_seat_may_know():
    assert [only(nr.Drew, DRAWN.news(seat))[0].card for seat in (0, 1, None)] == [27, None, None]
    with pytest.raises(nr.SetupError, match="the seat must be"):
        DRAWN.news(3)


def test_news_since_a_count_or_an_earlier_match_even_one_that_was_reloaded():
    later = DRAWN.play("end").play("roll").with_meta({"away": [2]})
    expected = later.news(1)[len(DRAWN.events()) :]
    for since in (len(DRAWN.events()), DRAWN, nr.loads(nr.dumps(DRAWN))):
        assert later.news(1, since) == expected != ()
    assert later.news(1, since=later) == ()


def test_news_since_what_is_not_in_the_past_is_refused():
    later = DRAWN.play("end").play("roll")
    other = nr.Match.start(RULES, 3, seed=8)
    for match, since in [(DRAWN, later), (DRAWN, 99), (later, other), (later, DRAWN.stop())]:
        with pytest.raises(nr.SetupError, match="not in the past of this match"):
            match.news(0, since)


def test_a_number_cannot_be_mistaken_for_a_seat_in_events():
    with pytest.raises(TypeError):
        DRAWN.events(1)


@pytest.mark.parametrize(
    "house_rules", [[], ["peek", "secret-trap", "duel", "go-fish"], ["open-hands"]]
)
def test_the_hosts_events_are_told_as_to_a_spectator_and_their_secrets_are_not_data(house_rules):
    rules = nr.make_rules(house_rules=house_rules)
    *_, match = random_match(nr.Match.start(rules, 3, seed=1))
    narrator, events, public = Narrator(rules), match.events(), match.news(None)
    assert narrator.events([*events]) == narrator.events(public)
    assert list(map(narrator.event, events)) == list(map(narrator.event, public))
    for event, shown in zip(events, public, strict=True):
        if event == shown:
            assert nr.to_data(event) == nr.to_data(shown)
        else:
            with pytest.raises(nr.SetupError, match=r"match\.news"):
                nr.to_data([event])
    own = nr.seen_by(rules, events, 0)
    assert nr.to_data(own) == nr.to_data(match.news(0))
    assert (narrator.events(own) == narrator.events(public)) == rules.settings.open_hands


# Stops


@pytest.mark.parametrize("hand", [[9, 20], [1, 20], [2, nr.JOKER]], ids=["end", "lay", "bridge"])
def test_the_game_stops_for_a_hidden_hand_whatever_it_can_do(hand):
    match = nr.Match.from_state(RULES, position(RULES, hands=[hand, []], pile=[]))
    assert (match.view(0).automatic, match.play_forced()) == (None, match)


def test_an_open_or_empty_hand_has_its_only_move_played():
    rules = nr.make_rules(house_rules=["open-hands"])
    assert nr.view(rules, position(rules, hands=[[9], []], pile=[]), 0).automatic == nr.End()
    assert nr.view(RULES, position(RULES, hands=[[], []], pile=[]), 0).automatic == nr.End()


# Taking back, and resigning


def against_bots(seed):
    """Each match at which seat 0 has just made a real choice, with the one at which it chose."""
    match, luck, chosen = nr.Match.start(RULES, 3, seed=seed), random.Random(seed), None
    while not match.is_over:
        view = match.view(0)
        if view.seat != 0:
            match = match.autoplay()
        else:
            move = luck.choice(view.legal_moves)
            is_welcome = move == nr.Obey() and RULES.deck.card(match.state.position).is_welcome
            if move == nr.Roll() or (len(view.legal_moves) > 1 and not is_welcome):
                chosen = match
            match = match.play(move, seat=0)
        yield match, chosen


def test_take_back_always_goes_to_the_seats_last_real_choice():
    for match, chosen in against_bots(3):
        assert match.take_back(0) == match.take_back() == chosen
    for copy in (nr.loads(nr.dumps(match)), pickle.loads(pickle.dumps(match))):
        assert copy.take_back() == chosen


def test_a_move_that_a_bot_made_for_a_seat_is_no_choice_of_that_seat():
    match = DRAWN.play("end")
    while match.state.turn != 0:
        match = match.autoplay()
    assert match.autoplay().take_back(0) == START
    with pytest.raises(nr.IllegalMoveError) as caught:
        match.take_back(1)
    assert caught.value.code == "nothing_to_undo"


def test_by_hand_the_last_choice_is_the_last_outcome_entered():
    waiting = nr.Match.by_hand(RULES, 2).play("roll").play("die 1")
    assert waiting.play("draw 30").play("end").play("roll").take_back() == waiting


def test_a_save_that_does_not_say_who_played_is_judged_by_who_has_each_seat():
    match = nr.load(Path(__file__).parents[1] / "saves/format1/golden-race-alone.json")
    last = match.take_back().state.seat
    bots = ["greedy" if seat == last else None for seat in range(match.state.player_count)]
    with pytest.raises(nr.IllegalMoveError):
        nr.loads(nr.dumps(match.with_meta({"bots": bots}))).take_back(last)


def test_taking_back_for_anyone_takes_back_a_stop_first():
    assert (DRAWN.stop().take_back(), DRAWN.stop().take_back(0)) == (DRAWN, START)


@pytest.mark.parametrize(
    ("house_rules", "out", "winners"),
    [
        ([], [], (1, 2, 3)),
        ([], [3], (1, 2)),
        (["teams"], [], (1, 3)),
        (["teams"], [3], (1, 3)),
        (["teams", "play-on"], [], (1, 3)),
        (["together"], [], ()),
    ],
)
def test_nobody_wins_with_a_player_who_resigns(house_rules, out, winners):
    rules = nr.make_rules(house_rules=house_rules)
    match = nr.Match.from_state(rules, position(rules, 4, out=out)).resign(0)
    assert (match.is_over, match.state.winners) == (True, winners)


# What a deck suggests


def names(rules):
    return [rule.name for rule in rules.house_rules]


def test_a_deck_is_played_as_it_suggests_unless_that_is_declined():
    assert names(nr.make_rules("goose")) == ["goose"]
    assert names(nr.make_rules("snakes-and-ladders", ["six-again"])) == ["six-again", "stay-put"]
    assert names(nr.make_rules("goose", suggested=False)) == []
    rules = nr.make_rules("goose")
    for begin in (nr.Match.start, nr.Match.by_hand):
        assert begin(rules, 2).state.is_complete
        assert not begin(rules, 2, race_only=False).state.is_complete
    assert not nr.new_game(rules, 2).is_complete


def test_a_rule_that_is_given_takes_the_place_of_a_suggestion():
    deck = deck_data() | {"suggested_rules": ["bump:steps=2", "chain"]}
    rules = nr.make_rules(deck, ["bump:steps=5"])
    assert (names(rules), rules.house_rules[0].steps) == (["bump", "chain"], 5)


def test_a_suggestion_that_clashes_or_is_missing_is_named_with_the_way_out():
    with pytest.raises(
        nr.SetupError, match=r"'snakes-and-ladders' suggests stay-put.*suggested=False"
    ):
        nr.make_rules("snakes-and-ladders", ["no-exact-roll"])
    with pytest.raises(
        nr.SetupError, match=r"'test' suggests flying.*no house rule.*suggested=False"
    ):
        nr.make_rules(deck_data() | {"suggested_rules": ["flying"]})


@pytest.mark.parametrize("deck", [True, False])
def test_a_save_plays_its_own_rules_and_takes_no_suggestion(deck):
    match = nr.Match.start(nr.make_rules("snakes-and-ladders", ["bump"], suggested=False), 2)
    text = nr.dumps(match.play("roll"), deck=deck)
    for rules in (None, nr.make_rules("snakes-and-ladders", ["bump"])):
        assert nr.loads(text, rules=rules) == match.play("roll")
    with pytest.raises(nr.SaveError, match="not the save's house rules"):
        nr.loads(text, rules=nr.make_rules("snakes-and-ladders"))


# Words that could do harm


def test_a_text_is_a_decks_name_and_opens_no_file(tmp_path):
    (path := tmp_path / "story.csv").write_text("number;text\n1;Once.\n2;The end.\n")
    with pytest.raises(nr.SetupError, match="pass a Path or use load_deck"):
        nr.make_rules(str(path))
    assert nr.make_rules(path).deck == nr.load_deck(str(path))


@pytest.mark.parametrize("deck", [True, False])
def test_a_save_given_for_a_path_is_not_quoted(deck):
    text = nr.dumps(nr.Match.start(RULES, 2, seed=987654321), deck=deck)
    slips = (lambda: nr.load(text), lambda: nr.load(text.encode()), lambda: nr.save(START, text))
    for slip in slips:
        with pytest.raises(nr.SaveError, match="this is not a path") as caught:
            slip()
        assert "987654321" not in f"{caught.value} {caught.value.__cause__}"


@pytest.mark.parametrize("language", ["french", "français", "English", ""])
def test_a_language_that_is_no_code_is_refused(language):
    with pytest.raises(nr.SetupError, match="a code such as 'fr'"):
        Narrator(RULES, language=language)


def test_a_playout_on_a_long_deck_goes_to_the_end():
    rules = nr.make_rules(
        deck_data(dict.fromkeys(range(5, 1000, 2), "back 5"), last=1000, jokers=0)
    )
    start = nr.new_race(rules, 6)
    assert not nr.playout(rules, start, seed=1, max_moves=10_000).is_over
    assert nr.playout(rules, start, seed=1).is_over


# Glue


def test_a_moves_notation_is_its_text_and_its_classs_is_the_template():
    @frozen
    class Hop(nr.Move):
        steps: int

    assert (nr.Give(12, 1).notation, Hop(2).notation, nr.Roll().notation) == (
        "give 12 to 1",
        "hop 2",
        "roll",
    )
    assert nr.Give.notation == "give {card} to {to}"


def test_the_narrator_reads_each_card_that_reaches_the_board():
    narrator, text = Narrator(RULES, language="fr"), RULES.deck.card(5).text_in("fr")
    reaching = [
        nr.Laid(seat=0, card=5, covered=()),
        nr.Exchanged(seat=0, card=5),
        nr.CardMoved(card=5, source="pile", to="board"),
    ]
    assert set(map(narrator.story, reaching)) == {text}
    assert narrator.story(nr.Drew(seat=0, card=5)) is None
    assert Narrator(nr.make_rules("plain")).story(reaching[0]) is None


def test_the_narrator_lists_the_whole_table():
    rules = nr.make_rules("plain", ["market", "coins", "together"])
    scene = {
        "hands": [[1, 30], [9, nr.JOKER]],
        "pawns": [None, None, 0],
        "skips": [0, 2],
        "out": [3],
    }
    state = position(rules, 4, order=[0, 2, 1], zones={"market": [5, 6, nr.JOKER]}, **scene)
    state, _ = script(rules, state, "roll, die 1, draw-from-pile, draw 40, lay 1")
    assert Narrator(rules).table(nr.view(rules, state, 0)) == (
        "Fox: 2 cards. Fox has 1 coin.",
        "Owl: 2 cards, misses 2 turns",
        "Rabbit: at the start, no jokers",
        "Bear: out",
        "Order of play: Fox, Rabbit, Owl",
        "Pile: 63 cards",
        "Market: 5, 6, 1 joker",
        "38 turns each are left.",
    )


def test_the_hosts_events_spoil_no_news_that_was_given_out_before():
    match = nr.Match.start(nr.make_rules(), 2, seed=7).play("roll")
    news = match.news(0)
    match.events()
    assert nr.to_data(news)[-1]["card"] == 27


@pytest.mark.parametrize("copied", [deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_of_the_hosts_events_is_as_guarded_as_they_are(copied):
    match = nr.Match.start(nr.make_rules(), 2, seed=7).play("roll")
    events = copied(match.events())
    assert events == match.events()
    with pytest.raises(nr.SetupError, match="holds every secret"):
        nr.to_data(events)
    assert nr.to_data(copied(match.news(0)))[-1]["card"] == 27
