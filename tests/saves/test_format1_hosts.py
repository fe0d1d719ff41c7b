"""What hosts stored with format 1: a table's snapshot, the web example's database, odd saves.

Never regenerate these files: if one fails, so would a user's.
"""

import json
import runpy
import shutil
from functools import partial
from pathlib import Path

import pytest

import nathan_rules as nr
from tests.saves.census import Census
from tests.saves.test_format1 import summary
from tests.table.client import Client

FOLDER = Path(__file__).with_name("format1-hosts")
NARRATION = ("events", "sentence", "label", "sign", "zone_labels")


def entries(file):
    """The lines of a file of what to expect, by name. Events and sentences are free to change."""

    def without_narration(data):
        free = (*NARRATION, "prompt") if "view" in data else NARRATION  # A scene's is a sentence.
        return {key: value for key, value in data.items() if key not in free}

    lines = file.read_text(encoding="utf-8").splitlines()
    return {
        one["name"]: one for one in (json.loads(x, object_hook=without_narration) for x in lines)
    }


EXPECTED = {name: one["expected"] for name, one in entries(FOLDER / "expected.jsonl").items()}


def as_released(data, released):
    """The data with only the keys that are expected of it."""
    if isinstance(data, dict) and isinstance(released, dict):
        return {key: as_released(data[key], released[key]) for key in data if key in released}
    if isinstance(data, list) and isinstance(released, list) and len(data) == len(released):
        return list(map(as_released, data, released))
    return data


def assert_goes_on(client, expected):
    assert client.table.revision == expected["revision"]
    for seat, scene in enumerate(expected["scenes"]):
        # Those releases played a forced move unasked between people, which told of the hand.
        is_shared = sum(player["bot"] is None for player in scene["players"]) > 1
        is_asked = is_shared and (scene["view"]["hand"] or scene["view"]["hand_jokers"])
        wanted = scene | {"automatic": None} if is_asked else scene
        assert as_released(client.call("view", seat=seat, since=0), wanted) == wanted
    if expected["scenes"]:
        assert client.step()["revision"] == expected["revision"] + 1


@pytest.mark.parametrize("name", ["stalled", "counted"])
def test_a_save_opens_with_its_whole_history_and_can_be_saved_again(name):
    match = nr.load(FOLDER / f"{name}.json", plugins=[Census])
    found = {"holds": summary(match), "moves": len(match.moves)}
    assert found == EXPECTED[name]
    assert nr.loads(nr.dumps(match), plugins=[Census]) == match


def test_a_table_goes_on_from_its_snapshot():
    assert_goes_on(Client(snapshot=(FOLDER / "table.snapshot").read_bytes()), EXPECTED["table"])


def test_the_web_examples_database_keeps_its_tables_and_its_links(tmp_path):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/web/store.py"))
    store = example["Store"](shutil.copy(FOLDER / "tables.sqlite", tmp_path / "tables.sqlite"))
    scenes = {}
    for expected in EXPECTED["database"]:
        number, _ = store.find(expected["keys"]["host"])
        for caller, key in expected["keys"].items():
            assert store.find(key) == (number, int(caller) if caller.isdigit() else caller)
        assert_goes_on(client := table_of(store, number), expected)
        scenes[number] = client.send("view", seat=0, since=0)
    store.decks["unused"] = "{}"
    store.close()

    store = example["Store"](tmp_path / "tables.sqlite")  # Its tables are now light.
    assert {n: table_of(store, n).send("view", seat=0, since=0) for n in scenes} == scenes
    assert len(store.decks) == 2
    assert max(len(store.snapshot(number) or "") for number in scenes) < 3000
    store.close()


def table_of(store, number):
    keep = partial(store.keep, number)
    return Client(snapshot=store.snapshot(number), store=keep, decks=store.decks)
