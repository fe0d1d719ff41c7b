"""Saves in format 2, a light table, and a deck with each key of that release.

Never regenerate these files: if one fails, so would a user's.
"""

import json
import runpy
import shutil
from pathlib import Path

import pytest

import nathan_rules as nr
from tests.saves import test_format1, toll
from tests.saves.stash import GUESS, Stash
from tests.saves.test_format1_hosts import assert_goes_on, entries, table_of
from tests.table.client import Client

FOLDER = Path(__file__).with_name("format2")
PLUGINS = [*toll.PLUGINS, Stash]
SAVES = sorted(path.stem for path in (FOLDER / "saves").glob("*.json"))


def expected(name):
    return entries(FOLDER / "expected.jsonl")[name]["expected"]


def opened(name):
    path = FOLDER / "saves" / f"{name}.json"
    if name == "light-own-deck":
        return nr.load(path, rules=nr.make_rules(FOLDER / "deck.toml", [Stash()]))
    return nr.load(path, plugins=PLUGINS)


def summary(match):
    state, deck = match.state, match.rules.deck
    return test_format1.summary(match) | {
        "winners": list(state.winners),
        "end_reason": match.view(None).end_reason,
        "secrets": [GUESS.get(state, seat) for seat in (None, *range(len(state.players)))],
        "suggested": [*deck.suggested_rules, deck.suggested_race_only],
        "moves": len(match.moves),
        "extra_turns_lost": sum(isinstance(one, nr.ExtraTurnLost) for one in match.events()),
    }


@pytest.mark.parametrize("name", SAVES)
def test_a_stored_save_opens_whole_and_can_be_saved_again(name):
    match = opened(name)
    assert summary(match) == expected(name)
    assert nr.loads(nr.dumps(match), plugins=PLUGINS) == match


def test_a_light_table_goes_on_from_its_snapshot_and_its_deck():
    decks = json.loads((FOLDER / "table-decks.json").read_text(encoding="utf-8"))
    client = Client(snapshot=(FOLDER / "table.snapshot").read_bytes(), decks=decks)
    assert_goes_on(client, expected("table"))


@pytest.mark.parametrize("suffix", ["toml", "json", "csv", "xlsx"])
def test_a_stored_deck_opens_whole(suffix):
    assert nr.load_deck(FOLDER / f"deck.{suffix}") == opened("shared-win").rules.deck


def test_no_fixture_has_gone_missing():
    assert len(SAVES) == 12


def test_the_web_examples_database_keeps_its_people_and_its_last_undo(tmp_path):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/web/store.py"))
    store = example["Store"](shutil.copy(FOLDER / "tables.sqlite", tmp_path / "tables.sqlite"))
    stored = expected("database")
    number, _ = store.find(stored["host"])
    links = store.seat(number, [("Basile", "Basile"), ("Alice", "Alice")])
    people = {link.person: [link.key, link.is_with_host] for link in links if link.person}
    assert people == stored["people"]
    assert_goes_on(table_of(store, number), stored)
    store.close()
