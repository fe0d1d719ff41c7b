"""Half an emoji, a lone surrogate, gives a clear error or a save that loads."""

import json

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Announce, HouseRule, Memory, hookimpl
from nathan_rules.table import Table

HIGH, LOW = "\ud83d", "\ude00"


def played(effect, option="", meta=None):
    @frozen
    class Echo(HouseRule):
        word: str

        @hookimpl
        def nathan_after(self, event: nr.TurnBegan):
            return [effect]

    match = nr.Match.start(nr.make_rules(None, [Echo(option)]), 2, seed=1, meta=meta)
    for _ in range(20):
        match = match.play(match.legal_moves[0])
    return match


@pytest.mark.parametrize("text", [HIGH, LOW + HIGH, "😀"])
def test_a_half_comes_back_from_a_save(text):
    for effect in (Memory(text, "").set(text), Announce(text)):
        match = played(effect, option=text, meta={"names": [text, "b"]})
        assert nr.loads(nr.dumps(match), rules=match.rules) == match


@pytest.mark.parametrize(("name", "value"), [("a", (HIGH + LOW,)), (HIGH + LOW, "a")])
def test_two_halves_that_json_would_join_are_not_saved(name, value):
    with pytest.raises(nr.SaveError, match="a character cut in two"):
        nr.dumps(played(Memory(name, "").set(value)))


@pytest.mark.parametrize("suffix", [".csv", ".toml", ".json", ".xlsx", ".ods"])
def test_a_blank_deck_is_not_named_with_a_half(suffix):
    request = {"jsonrpc": "2.0", "id": 1, "method": "export", "params": {"name": HIGH + suffix}}
    error = json.loads(Table().handle(json.dumps(request), caller="host"))["error"]
    assert (error["data"]["kind"], "broken character" in error["message"]) == ("bad_deck", True)
