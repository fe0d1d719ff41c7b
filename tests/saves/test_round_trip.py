import json
import os
import sys
from importlib.resources import files

import jsonschema
import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import HouseRule, PlayAgain, hookimpl
from tests.saves.samples import GAME, RULES
from tests.saves.toll import PLUGINS
from tests.support import only, random_match

SCHEMAS = files("nathan_rules") / "schemas"


def validator(name):
    schema = json.loads((SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8"))
    return jsonschema.Draft202012Validator(schema)


def test_a_match_reloads_equal_at_every_step_and_goes_on_with_the_same_luck():
    assert {"roll", "lay", "gift", "parry", "toll"} <= {match.state.prompt for match in GAME}
    assert any(event.by_chance for event in only(nr.Chose, GAME[-1].events()))
    for match, following in zip(GAME, [*GAME[1:], None], strict=True):
        loaded = nr.loads(nr.dumps(match), plugins=PLUGINS)
        assert (loaded, loaded.events(), loaded.meta) == (match, match.events(), match.meta)
        if following:
            assert loaded.play(following.moves[len(match.moves)]) == following


def test_a_match_by_hand_reloads_in_the_middle_of_chance():
    for match in random_match(nr.Match.by_hand(RULES, 2, race_only=True)):
        assert nr.loads(nr.dumps(match), plugins=PLUGINS) == match


def test_real_saves_fit_the_schemas():
    for match in [*GAME[::7], GAME[-1], nr.Match.by_hand(nr.make_rules(), 2)]:
        data = json.loads(nr.dumps(match))
        validator("save").validate(data)
        validator("deck").validate(data["deck"])
    assert not validator("save").is_valid(data | {"seed": 7})


def test_a_save_opens_without_its_decks_file(tmp_path):
    deck = tmp_path / "short.csv"
    deck.write_text("number,text\n1,Début\n2,Fin\n", encoding="utf-8")
    match = nr.Match.start(nr.make_rules(deck), 2).play("roll")
    text = nr.dumps(match)
    deck.unlink()
    assert nr.loads(text) == match


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_a_save_opens_after_an_editor_or_a_json_tool_has_rewritten_it(tmp_path, encoding):
    text = json.dumps(json.loads(nr.dumps(GAME[20])), indent=2, sort_keys=True)
    (tmp_path / "save.json").write_text(text, encoding=encoding, newline="\r\n")
    assert nr.load(tmp_path / "save.json", plugins=PLUGINS) == GAME[20]
    assert nr.loads("\ufeff" + text.replace("1.0", "1"), plugins=PLUGINS) == GAME[20]


def test_dumps_refuses_a_save_that_is_too_large_to_load():
    with pytest.raises(nr.SaveError, match="at most 20 MB") as refusal:
        nr.dumps(nr.Match.start(RULES, 2, meta="x" * 20_000_000))
    assert refusal.value.code == "too_large"


def test_the_deepest_meta_that_a_match_takes_can_be_saved():
    meta = json.loads("[" * 49 + "]" * 49)
    assert nr.loads(nr.dumps(nr.Match.start(RULES, 2, meta=meta)), plugins=PLUGINS).meta == meta
    with pytest.raises(nr.SetupError, match="nested"):
        nr.Match.start(RULES, 2, meta=[meta])


def test_dumps_refuses_a_match_that_would_not_replay():
    bonuses = [PlayAgain()]

    @frozen
    class Fickle(HouseRule):
        @hookimpl
        def nathan_after(self, event: nr.Rolled):
            return [bonuses.pop()] if bonuses else None

    match = nr.Match.start(nr.make_rules("plain", [Fickle()]), 2, race_only=True).play("roll")
    with pytest.raises(nr.SaveError, match="cannot be saved"):
        nr.dumps(match)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_save_whole(tmp_path, monkeypatch, failure):
    path = tmp_path / "save.json"
    nr.save(GAME[3], path)

    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(nr.SaveError if isinstance(failure, OSError) else KeyboardInterrupt):
        nr.save(GAME[9], path)
    assert nr.load(path, plugins=PLUGINS) == GAME[3]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_saving_again_keeps_a_link_and_the_files_permissions(tmp_path):
    path, link = tmp_path / "save.json", tmp_path / "link.json"
    nr.save(GAME[3], path)
    path.chmod(0o640)
    link.symlink_to(path)
    nr.save(GAME[9], link)
    assert (nr.load(path, plugins=PLUGINS), path.stat().st_mode & 0o777) == (GAME[9], 0o640)


def test_a_path_that_cannot_be_used_is_named(tmp_path):
    for path in (None, tmp_path, tmp_path / "nowhere" / "save.json"):
        with pytest.raises(nr.SaveError, match=f"cannot write {path}"):
            nr.save(GAME[0], path)
        with pytest.raises(nr.SaveError, match=f"cannot read {path}"):
            nr.load(path)
