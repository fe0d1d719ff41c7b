"""What release 0.3 stored: saves in format 3, a table, a database and decks; and its seeded games.

Never regenerate these files: if one fails, so would a user's.
"""

import json
import runpy
import shutil
from pathlib import Path

import attrs
import pytest

import nathan_rules as nr
from nathan_rules._core.values.events import EVENT_KINDS
from tests.saves import test_format1
from tests.saves.auction import Auction
from tests.saves.stash import Stash
from tests.saves.test_format1_hosts import assert_goes_on, entries, table_of
from tests.saves.test_format2_plugins import course, played_out
from tests.support import only
from tests.table.client import Client

FOLDER = Path(__file__).with_name("format3")
PLUGINS = [Auction, Stash]
SAVES = sorted(path.stem for path in (FOLDER / "saves").glob("*.json"))
SUFFIXES = ["toml", "json", "csv", "xlsx", "ods"]


def read(name):
    return (FOLDER / name).read_text(encoding="utf-8")


EXPECTED, GAMES = entries(FOLDER / "expected.jsonl"), entries(FOLDER / "games.jsonl")
# `together` counted 34 rounds in this game, in which one seat had had 37 turns before its last.
CORRECTED = {
    "together, reverse, 3 players": {
        "memory": {"together.first": 2, "together.played": [], "together.rounds": 37}
    }
}


def opened(name):
    rules = nr.make_rules(FOLDER / "deck.toml") if name == "light-own-deck" else None
    return nr.load(FOLDER / "saves" / f"{name}.json", plugins=PLUGINS, rules=rules)


def standing(match):
    state, view = match.state, match.view(None)
    return course(match) | {
        "order": list(state.order),
        "followers": [state.next_seat(seat) for seat in range(len(state.players))],
        "out": [seat for seat, player in enumerate(state.players) if player.is_out],
        "zones": {name: list(cards) for name, cards in view.zones},
        "seat_memory": [dict(player.memory) for player in view.players],
        "again": state.again,
    }


def summary(match):
    facts = {"holds": test_format1.summary(match), "so_far": standing(match)}
    return facts if match.is_by_hand else facts | {"played_out": standing(played_out(match))}


@pytest.mark.parametrize("name", SAVES)
def test_a_stored_save_opens_whole_and_plays_to_the_same_end(name):
    assert summary(opened(name)) == EXPECTED[name]["expected"]


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_of_random_moves_plays_as_it_did(name):
    game = GAMES[name]
    match = nr.Match.start(nr.make_rules(game["deck"], game["house_rules"]), **game["start"])
    assert standing(played_out(match)) == game["expected"] | CORRECTED.get(name, {})


def test_the_game_that_together_miscounted_is_won_on_seat_0s_very_last_turn():
    game = GAMES["together, reverse, 3 players"]

    def played(turns):
        rules = nr.make_rules(game["deck"], [f"together:turns={turns}", "reverse"])
        return played_out(nr.Match.start(rules, **game["start"]))

    events = [one for one in played(38).events() if getattr(one, "seat", None) == 0]
    began, earned = (len(only(kind, events)) for kind in (nr.TurnBegan, nr.TurnEarned))
    assert (began, earned, played(37).state.winners) == (39, 1, ())


def test_a_save_that_together_miscounted_opens_whole_if_nobody_had_too_many_turns():
    match = nr.load(FOLDER.with_name("format3-corrected") / "together-reverse.json")
    assert (len(match.moves), dict(match.view(None).memory)["together.rounds"]) == (189, 37)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_stored_deck_opens_whole(suffix):
    assert nr.load_deck(FOLDER / f"deck.{suffix}") == opened("own-deck").rules.deck


def test_a_stored_deck_in_plain_words_has_the_same_instructions():
    cards = nr.load_deck(FOLDER / "words.csv").cards
    assert [list(map(str, card.effects)) for card in cards] == EXPECTED["words"]["expected"]


def test_a_light_table_goes_on_from_its_snapshot_and_its_deck():
    client = Client(snapshot=read("table.snapshot"), decks=json.loads(read("table-decks.json")))
    assert_goes_on(client, EXPECTED["table"]["expected"])


def test_a_game_that_was_left_to_bots_is_still_undone_to_its_last_person():
    client = Client(snapshot=read("left-to-bots.snapshot"))
    assert client.call("view")["view"]["is_over"]
    scene = client.call("undo")
    found = {"bots": [one["bot"] for one in scene["players"]], "laid": scene["view"]["laid"]}
    assert found == EXPECTED["left-to-bots"]["expected"]


def test_the_web_examples_database_keeps_its_table_and_its_people(tmp_path):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/web/store.py"))
    store = example["Store"](shutil.copy(FOLDER / "tables.sqlite", tmp_path / "tables.sqlite"))
    stored = EXPECTED["database"]["expected"]
    number, _ = store.find(stored["host"])
    people = {one.person: [one.key, one.is_with_host] for one in store.links(number) if one.person}
    assert people == stored["people"]
    assert_goes_on(table_of(store, number), stored)
    store.close()


@pytest.mark.parametrize("folder", ["format2-plugins", "format3"])
def test_each_kind_of_event_still_has_the_fields_that_it_was_released_with(folder):
    released = json.loads((FOLDER.with_name(folder) / "fields.json").read_text(encoding="utf-8"))
    today = {kind.kind: {"kind", *attrs.fields_dict(kind)} for kind in EVENT_KINDS}
    events = {kind: set(names) for kind, names in released.items() if "notation" not in names}
    lost = {kind for kind, names in events.items() if not names <= today.get(kind, set())}
    assert len(events) > 20 and lost <= {"hand", "parries", "zone"}  # Those are places.


def test_no_fixture_has_gone_missing():
    assert (len(SAVES), len(GAMES)) == (17, 16)
