"""A host tells a save's faults apart by their codes."""

import re
from pathlib import Path

import pytest

import nathan_rules as nr
from tests.saves.samples import GAME, RULES
from tests.saves.test_damage import TEXT, edited
from tests.saves.toll import PLUGINS

HERE = Path(__file__).parent
LIGHT = nr.dumps(GAME[0], deck=False)
FAULTS = {
    "not_a_save": [lambda: nr.loads("[]"), lambda: nr.loads(TEXT[:99]), lambda: nr.loads(None)],
    "damaged": [
        lambda: nr.loads(edited(("meta", 1)), plugins=PLUGINS),
        lambda: nr.loads(edited(("moves", 0, "lay 9")), plugins=PLUGINS),
        lambda: nr.loads(edited(("seed", 5)), plugins=PLUGINS),
    ],
    "too_new": [lambda: nr.loads('{"format": 5}')],
    "too_large": [
        lambda: nr.loads(" " * 20_000_001),
        lambda: nr.loads(edited(("moves", ["roll"] * 200_001))),
    ],
    "needs_plugin": [lambda: nr.loads(TEXT)],
    "needs_deck": [lambda: nr.loads(LIGHT, plugins=PLUGINS)],
    "wrong_rules": [
        lambda: nr.loads(TEXT, rules=nr.make_rules(RULES.deck)),
        lambda: nr.loads(LIGHT, rules=nr.make_rules("plain", RULES.house_rules)),
    ],
    "cannot_save": [lambda: nr.dumps(GAME[0].state), lambda: nr.dumps(GAME[0], deck="no")],
    "file_error": [lambda: nr.load(HERE), lambda: nr.save(GAME[0], HERE / "nowhere" / "a.json")],
}


@pytest.mark.parametrize("code", FAULTS)
def test_each_fault_has_its_code(code):
    for fault in FAULTS[code]:
        with pytest.raises(nr.SaveError) as refusal:
            fault()
        assert refusal.value.code == code


def test_these_are_the_codes_that_the_manual_lists():
    manual = (HERE.parents[1] / "docs" / "saves.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE) == ["code", *FAULTS]
