import json
import re
import signal
import tempfile
from itertools import repeat
from pathlib import Path

import pytest
from rich.cells import cell_len

import nathan_rules as nr
from nathan_rules.plugin import Announce
from tests.plugins.kit import rule
from tests.support import deck_data

RULES = nr.make_rules()
TWO = ("play", "Ann", "Bob", "--seed", 3)
PRIVATE_SCREEN = re.compile(r"\x1b\[\?1049h(.*?)\x1b\[\?1049l", re.DOTALL)


def kept():
    return nr.load("nathan-1.json")


def saved_at(prompt, bots=(None, "greedy", "greedy")):
    """A game in which Ann has a real choice, and most of the others' cards are still in hand."""
    match = nr.Match.start(RULES, 3, seed=2, meta={"names": ["Ann", "Bob", "Cy"], "bots": bots})
    while (
        (match.state.seat, match.state.prompt) != (0, prompt)
        or len(match.legal_moves) < 2
        or match.view(0).automatic
    ):
        match = match.autoplay()
    nr.save(match, "game.json")
    return match


def resumed(nathan, *typed, **options):
    return nathan("play", "--resume", "game.json", typed=typed, **options), nr.load("game.json")


@pytest.mark.parametrize(("lang", "won"), [("en", "wins the race"), ("fr", "gagne la course")])
def test_a_person_plays_a_bot_to_the_end_within_80_columns(nathan, lang, won):
    told = nathan("play", "--seed=1", f"--lang={lang}", typed=repeat("1", 500))
    assert won in told.splitlines()[-1]
    assert max(map(cell_len, told.splitlines())) <= 80
    assert not list(Path().iterdir())


def test_a_person_sees_their_own_draws_and_not_a_bots(nathan):
    told = nathan("play", "Ann", "--seed=3", typed=[""])
    assert "Ann rolls 4 and draws 4 cards: " in told and "Owl rolls 1 and draws a card." in told
    assert f"Your cards: {', '.join(map(str, kept().view(0).hand))}" in told
    assert kept().meta == {"names": ["Ann", "Owl"], "bots": [None, "greedy"]}


def test_a_gift_is_picked_in_two_steps_with_a_way_back(nathan):
    before = saved_at("gift")
    card = before.view(0).hand[1]
    told, after = resumed(nathan, "1", "3", "2", "2")
    assert f"Who gets card {card}?" in told
    assert after.moves[len(before.moves)] == nr.Give(card, to=2)


def test_a_hint_and_wrong_answers_change_nothing(nathan):
    before = saved_at("parry")
    told, after = resumed(nathan, "h", "", "0", "3", "²", "9" * 5000, "lay 5", "b", "r", "c", "s")
    assert "Here’s an idea: " in told and "You can’t do that just now." in told
    assert told.count("Type 1 or 2,") == 5
    assert after == before


def test_undo_goes_back_past_bots_and_forced_moves(nathan):
    before = saved_at("parry")
    told, after = resumed(nathan, "2", "u")
    assert "Bob rolls" in told and after == before


def test_undo_at_the_start_is_refused_kindly(nathan):
    assert "There is nothing to take back." in nathan("play", typed=["u"])


def test_every_move_asks_for_forced_moves_too(nathan):
    assert "Enter) End my turn" in nathan("play", "--seed=3", "--every-move", typed=[""])


def test_no_hand_shows_outside_the_private_screen_or_before_its_owner_asks(nathan, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    keys = ["1", "h", "1", "c", "1", "1", "u", "1", "b", "1", "1"] * 25
    told = nathan(*TWO, typed=keys, is_terminal=True)
    public, private = PRIVATE_SCREEN.sub("", told), PRIVATE_SCREEN.findall(told)
    assert sum("Your cards" in screen for screen in private) > 10
    assert not re.search(r"Your cards|draws (card|a joker|\d cards:)|\) (Give|Fill|Lay)", public)
    assert not re.search(r"\x1b\[(\d+;)*[349]\d(;\d+)*m", told)
    holder = None
    for place, part in enumerate(PRIVATE_SCREEN.split(told)):
        if place % 2:
            assert set(re.findall(r"(Ann|Bob), (?:can|you|roll)", part)) <= {holder}
            assert all(screen.count("\n") < 24 for screen in part.split("\x1b[2K"))
        else:
            holder = [holder, *re.findall(r"Pass the keyboard to (\w+)", part)][-1]


def test_enter_alone_or_undo_never_opens_a_hand(nathan):
    saved_at("gift", bots=(None, None, None))
    told, _ = resumed(nathan, "", "", "h", "u", "", is_terminal=True)
    assert "Pass the keyboard to Ann" in told and "Your cards" not in told and "idea" not in told


def test_a_terminal_that_cannot_erase_is_refused_for_secret_hands_only(nathan, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    assert "cannot erase" in nathan(*TWO, is_terminal=True, code=1)
    assert "roll the die" in nathan(*TWO, "--race-only", is_terminal=True)


@pytest.mark.parametrize(
    ("leaving", "code"),
    [("q", 0), (None, 0), (KeyboardInterrupt(), 130), (lambda: signal.raise_signal(15), 130)],
)
def test_leaving_hides_the_hand_and_keeps_the_game(nathan, leaving, code):
    told = nathan(*TWO, typed=["", "1", "", "c", "1", leaving], code=code, is_terminal=True)
    assert "nathan play --resume nathan-1.json" in told.rpartition("\x1b[?1049l")[2]
    assert kept().state == nr.Match.start(RULES, 2, seed=3).play("roll").play("end").state


def test_a_plugins_error_does_not_cost_the_game(nathan):
    assert "nathan: oops" in nathan(*TWO, typed=["", "1", "", nr.PluginError("oops")], code=1)
    assert kept().state.turn == 1


def test_a_plugins_question_is_answered_out_of_turn_on_the_private_screen(nathan):
    keys = ["", "1", "2", "1", ""]
    told = nathan(*TWO, "--rule=go-fish", "--every-move", typed=keys, is_terminal=True)
    ann, bob = PRIVATE_SCREEN.findall(told)
    assert "Ask Bob for the next card" in ann and "Bob, do you have card 1?" in bob
    assert "You have no cards." in bob and "draws 4 cards." in bob


def test_no_other_file_is_replaced(nathan):
    Path("nathan-1.json").write_text("mine")
    assert "nathan-2.json" in nathan("play")
    assert "already exists" in nathan("play", "--save=nathan-1.json", code=1)
    assert Path("nathan-1.json").read_text() == "mine"


def test_a_game_whose_folder_has_gone_is_saved_elsewhere(nathan, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    Path("gone").mkdir()
    told = nathan("play", "--save=gone/game.json", typed=[Path("gone").rmdir])
    assert "could not be saved" in told and kept().moves == ()


def test_a_race_on_the_real_box_is_refereed(nathan):
    keys = ["7", "3", "u", "4", "2"]
    told = nathan("play", "Ann", "Bob", "--race-only", "--by-hand", typed=keys)
    assert "There is no 7 on the die." in told and "The card says: Move forward 2" in told
    assert [player.position for player in kept().state.players] == [6, 2]


def test_a_whole_game_by_hand_asks_for_each_card_drawn(nathan):
    told = nathan("play", "Ann", "--by-hand", "--bot=random", typed=["2", "9", "9", "j"])
    assert "Card 9 isn’t in the pile." in told
    assert (kept().view(0).hand, kept().view(0).hand_jokers) == ((9,), 1)


def test_a_long_deck_shows_the_cards_around_the_pawn(nathan):
    cards = [{"number": number} for number in range(1, 301)]
    Path("long.json").write_text(json.dumps({"name": "long", "cards": cards}))
    told = nathan("play", "--deck=long.json", "--race-only")
    assert re.search(r"0 +FO +1 +2", told) and max(map(cell_len, told.splitlines())) <= 80


def test_a_save_that_names_an_unknown_bot_is_refused_and_left_alone(nathan):
    before = saved_at("lay", bots=(None, "os.system", "greedy"))
    told, after = resumed(nathan, "1", code=1)
    assert "there is no bot named" in told and after == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("Ann Ann", "two players are called"),
        ("A B C D E F G", "up to 6"),
        ("A B C --players=2", "from 3 to 6"),
        ("--bot=greedi", "'greedy'"),
        ("--by-hand --seed=1", "leave out --seed"),
        ("--resume=game.json --seed=0", "--resume goes with"),
        ("--save=nowhere/game.json", "no folder"),
    ],
)
def test_a_wrong_table_is_refused_before_play(nathan, arguments, cause):
    assert cause in nathan("play", *arguments.split(), code=1)
    assert not list(Path().iterdir())


def test_the_command_to_resume_keeps_what_a_save_does_not_hold(nathan):
    assert "--resume nathan-1.json\n" in nathan("play")
    told = nathan("play", "--lang=fr", "--every-move")
    assert "--resume nathan-2.json --lang fr --every-move\n" in told


def test_french_has_its_own_punctuation_and_commands(nathan):
    told = nathan("play", "--lang=fr", "--rule=bump", typed=["i", "sauvegarder"])
    assert "bump\xa0: Quand" in told and "choisis «\xa0Lancer le dé\xa0»." in told
    assert told.count("La partie est sauvegardée") == 2


def test_a_wrong_answer_is_told_what_to_type(nathan):
    assert "Type 1, or" in nathan("play", typed=["x"])
    assert "a number from 1 to 6" in nathan("play", "--race-only", "--by-hand", typed=["six"])
    saved_at("gift", bots=(None, None, None))
    assert resumed(nathan, "", "ok")[0].count("Ann, type 1 to see your cards.") == 2


def test_a_person_leaves_a_seat_to_a_bot_and_takes_it_back(nathan):
    nathan("play", "Al", "Bo", "--race-only", "--seed", 1, "--save", "g.json", typed=["l", "1"])
    left = nr.load("g.json")
    assert (left.meta["bots"], left.state.seat) == (["greedy", None], 1)
    assert "Let a person play for Al" in nathan("play", "--resume", "g.json", typed=["l", "1"])
    assert nr.load("g.json") == left.with_meta({"names": ["Al", "Bo"], "bots": [None, None]})


def test_the_last_person_is_asked_before_the_bots_finish_the_game(nathan):
    play = ("play", "Al", "--race-only", "--seed", 1, "--save")
    assert "Are you sure?" in nathan(*play, "no.json", typed=["l", "1", "1"])
    assert "A bot now plays for Al." in nathan(*play, "yes.json", typed=["l", "1", "2"])
    assert [nr.load(f"{name}.json").state.is_over for name in ("no", "yes")] == [False, True]


@pytest.mark.parametrize(
    ("typed", "told"),
    [("2 2", "Bo wins."), ("9 3 2", "nobody wins."), ("4", None), ("1 1", None), ("1 q", None)],
)
def test_the_table_can_stop_the_game(nathan, typed, told):
    shown = nathan(
        "play", "Al", "Bo", "--race-only", "--save", "g.json", typed=["f", *typed.split()]
    )
    assert (
        nr.load("g.json").state.is_over
        == (f"The game is stopped, and {told}" in shown)
        == bool(told)
    )


def test_a_rules_private_words_are_shown_on_the_private_screen(nathan, monkeypatch):
    def after(event: nr.Rolled):
        yield Announce("Psst", to=1)

    rules = nr.make_rules("plain", [rule(after=after)])
    monkeypatch.setattr("nathan_rules.cli._play.rules_from", lambda *_, **__: rules)
    shown = nathan("play", "Al", "Bo", "--race-only", typed=["", "1", ""], is_terminal=True)
    before, _, rest = shown.partition("\x1b[?1049h")
    hidden, _, later = rest.partition("\x1b[?1049l")
    assert "Pass the keyboard to Bo" in before
    assert ("Psst" in before, "Psst" in hidden, "Psst" in later) == (False, True, False)


def test_a_race_that_may_never_end_is_warned_of(nathan):
    Path("wall.json").write_text(json.dumps(deck_data(dict.fromkeys(range(5, 11), "goto 0"))))
    assert "may never end" in nathan("play", "--deck", "wall.json", "--rule", "open-hands")
    shown = nathan("deck", "check", "wall.json", "--rule", "open-hands")
    assert "may never end" in shown and "is ready to play" not in shown
