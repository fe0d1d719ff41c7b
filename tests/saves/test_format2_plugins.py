"""What format 2 stored with the shipped plugins and with a photo, and how those plugins played.

Never regenerate these files: if one fails, so would a user's.
"""

import json
import random
from pathlib import Path

import pytest
from PIL import ImageOps

import nathan_rules as nr
from tests.decks.helpers import opened
from tests.saves import test_format1
from tests.saves.test_format1_hosts import assert_goes_on, entries
from tests.table.client import Client

FOLDER = Path(__file__).with_name("format2-plugins")


def read(name):
    return (FOLDER / name).read_text(encoding="utf-8")


EXPECTED, GAMES = entries(FOLDER / "expected.jsonl"), entries(FOLDER / "games.jsonl")
LATE_SAVES = ["play-on", "together", "secret-trap"]


def course(match):
    """What has happened in a match, and what its rules remember for the table and for each seat."""
    views = [match.view(seat) for seat in (None, *range(len(match.state.players)))]
    public = nr.seen_by(match.rules, match.events(), None)
    facts = {
        "moves": len(match.moves),
        "public_draws": sum(isinstance(one, nr.Drew) and one.card is not None for one in public),
        "winners": match.state.winners,
        "end_reason": views[0].end_reason,
        "memory": dict(views[0].memory),
        "private": [
            [one for one in view.memory if one not in views[0].memory] for view in views[1:]
        ],
    }
    return json.loads(json.dumps(facts))


def random_step(match, luck):
    """Neither the order of the legal moves nor the version of Python changes the choice."""
    moves = sorted(match.legal_moves, key=str)
    return match.play(moves[int(luck.random() * len(moves))])


def played_out(match):
    luck = random.Random(match.seed)
    while not match.state.is_over:
        match = random_step(match, luck)
    return match


def summary(match):
    facts = {"holds": test_format1.summary(match), "so_far": course(match)}
    return facts | {"played_out": course(played_out(match))}


def assert_opens_whole(name, **options):
    match = nr.load(FOLDER / "saves" / f"{name}.json", **options)
    assert summary(match) == EXPECTED[name]["expected"]
    assert nr.loads(nr.dumps(match)) == match
    return match


@pytest.mark.parametrize("name", LATE_SAVES)
def test_a_late_save_opens_whole_and_plays_to_the_same_end(name):
    assert_opens_whole(name)


def test_a_light_save_opens_with_its_deck_of_plugins_instructions():
    assert_opens_whole("light-fair", rules=nr.make_rules(FOLDER / "fair.toml"))


def test_a_light_save_opens_with_a_plugins_installed_deck():
    assert_opens_whole("light-carnival")


def test_a_light_table_goes_on_with_its_deck_of_plugins_instructions():
    client = Client(snapshot=read("table.snapshot"), decks=json.loads(read("table-decks.json")))
    assert_goes_on(client, EXPECTED["table"]["expected"])


@pytest.mark.parametrize("has_rules", [False, True], ids=["alone", "with the sheet's rules"])
def test_a_save_with_a_turned_photo_opens_and_shows_it_upright(has_rules):
    rules = nr.make_rules(FOLDER / "photo.csv") if has_rules else None
    card = assert_opens_whole("photo", rules=rules).rules.deck.card(1)
    stored = opened(card)
    shown = ImageOps.exif_transpose(stored)
    assert shown.size == (32, 48)
    sky, grass = shown.getpixel((16, 4)), shown.getpixel((16, 44))
    assert sky[2] > 200 > sky[1]
    assert grass[1] > 200 > grass[2]


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_of_random_moves_plays_as_it_did(name):
    game = GAMES[name]
    deck = FOLDER / game["deck"] if game["deck"].endswith(".toml") else game["deck"]
    match = nr.Match.start(
        nr.make_rules(deck, game["house_rules"], suggested=False),
        **{"race_only": False} | game["start"],
    )
    assert course(played_out(match)) == game["expected"]


def test_no_game_has_gone_missing():
    house_rules = {rule.partition(":")[0] for one in GAMES.values() for rule in one["house_rules"]}
    assert (len(GAMES), len(house_rules)) == (62, 23)
