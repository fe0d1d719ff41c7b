"""What release 0.4 stored: saves in format 4 and a table's snapshots; and its seeded games.

Never regenerate these files: if one fails, so would a user's.
"""

import json
from pathlib import Path

import pytest

import nathan_rules as nr
from tests.saves import test_format3
from tests.saves.boost import NewBoost, OldBoost
from tests.saves.test_format1_hosts import entries
from tests.saves.test_format2_plugins import played_out
from tests.table.client import Client

FOLDER = Path(__file__).with_name("format4")
SAVES = sorted(path.stem for path in (FOLDER / "saves").glob("*.json"))
SNAPSHOTS = sorted(path.stem for path in FOLDER.glob("*.snapshot"))


def read(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def opened(name, boost=NewBoost):
    return nr.loads(read(f"saves/{name}.json"), plugins=[boost])


def moves_at_last_choice(match, seat):
    try:
        return len(match.take_back(seat).moves)
    except nr.IllegalMoveError:
        return None


def summary(match):
    """What format 3 held, then who played what, and the history that earlier saves keep."""
    earlier = (nr.loads(text, plugins=[OldBoost]) for text in nr.earlier_saves(match))
    seats = range(match.state.player_count)
    return test_format3.summary(match) | {
        "last_choices": [moves_at_last_choice(match, seat) for seat in seats],
        "earlier": [[str(move) for move in one.moves] for one in earlier],
    }


def table_summary(name):
    decks = json.loads(read("table-decks.json"))
    client = Client(snapshot=read(f"{name}.snapshot"), decks=decks, plugins=[NewBoost])
    scene = client.call("view", include=["undo"])
    known = ("name", "bot", "person", "has_stand_in")
    return {
        "revision": scene["revision"],
        "game": scene["game"],
        "players": [[player[key] for key in known] for player in scene["players"]],
        "positions": [player["position"] for player in scene["view"]["players"]],
        "undo": [scene["undo"]["seat"], scene["undo"].get("is_hand_over", False)],
    }


def game_summary(game):
    match = nr.Match.start(nr.make_rules(game["deck"], game["house_rules"]), **game["start"])
    return test_format3.standing(played_out(match))


EXPECTED, GAMES = entries(FOLDER / "expected.jsonl"), entries(FOLDER / "games.jsonl")


@pytest.mark.parametrize("name", SAVES)
def test_a_stored_save_opens_whole_and_plays_to_the_same_end(name):
    assert summary(opened(name)) == EXPECTED[name]["expected"]


def test_a_stored_save_that_nobody_has_played_since_it_resumed_gets_its_history_back():
    (moves,) = EXPECTED["just-resumed"]["expected"]["earlier"]
    assert [str(move) for move in opened("just-resumed", OldBoost).moves] == moves


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_a_table_goes_on_from_its_snapshot(name):
    assert table_summary(name) == EXPECTED[name]["expected"]


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_of_random_moves_plays_as_it_did(name):
    assert game_summary(GAMES[name]) == GAMES[name]["expected"]


def test_no_fixture_has_gone_missing():
    assert (len(SAVES), len(SNAPSHOTS), len(GAMES)) == (10, 2, 10)
