"""Every released save opens with its whole history and no warning, and can be saved again."""

import json
from pathlib import Path

import pytest

import nathan_rules as nr
from tests.saves import toll
from tests.saves.auction import Auction
from tests.saves.boost import NewBoost
from tests.saves.census import Census
from tests.saves.stash import Stash
from tests.saves.test_round_trip import validator

HERE = Path(__file__).parent
PLUGINS = [*toll.PLUGINS, Auction, Census, NewBoost, Stash]
SAVES = sorted([*HERE.glob("format1*/*.json"), *HERE.glob("format[2-9]*/saves/*.json")])
OWN_RULES = {
    "format2/saves/light-own-deck.json": (HERE / "format2" / "deck.toml", [Stash()]),
    "format2-plugins/saves/light-fair.json": (HERE / "format2-plugins" / "fair.toml", []),
    "format3/saves/light-own-deck.json": (HERE / "format3" / "deck.toml", []),
}


def name_of(path):
    return path.relative_to(HERE).as_posix()


@pytest.mark.parametrize("path", SAVES, ids=name_of)
def test_a_released_save_keeps_every_move_and_is_saved_again_whole_or_light(path):
    stored = json.loads(path.read_text(encoding="utf-8"))
    rules = nr.make_rules(*OWN_RULES[name_of(path)]) if name_of(path) in OWN_RULES else None
    match = nr.load(path, plugins=PLUGINS, rules=rules)  # A warning fails any test.
    again = json.loads(nr.dumps(match))
    assert (again["format"], again["moves"]) == (4, stored["moves"])
    validator("save").validate(again)
    assert nr.loads(json.dumps(again), plugins=PLUGINS) == match
    assert nr.loads(nr.dumps(match, deck=False), rules=match.rules) == match


def test_no_released_save_is_left_out():
    assert len(SAVES) == 58
