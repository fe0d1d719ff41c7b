"""What is on the disk while `nathan` runs, and when it is stopped at the worst moment."""

import errno
import os
import signal
import sys
import tempfile
from itertools import chain, repeat
from pathlib import Path
from types import SimpleNamespace

import pytest
from attrs import evolve
from nathan_house_rules import TwoDice

import nathan_rules as nr
from nathan_rules._files import FileTakenError
from nathan_rules._saves.rules import _cached_rules
from nathan_rules.cli import _console as console
from nathan_rules.cli._lock import locked
from nathan_rules.plugin import hookimpl

RACE = ("play", "--race-only", "--seed=1")


def files():
    return sorted(file.name for file in Path().iterdir())


def no_space(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_the_file_is_up_to_date_at_every_question_even_after_an_undo(nathan):
    seen = []

    def looking(key):
        return lambda: seen.append(nr.load("nathan-1.json")) or key

    told = nathan(*RACE, typed=["", looking(""), looking("u"), looking("q")])
    first, second, undone = seen
    assert 0 < len(first.moves) < len(second.moves)
    assert first == undone == nr.load("nathan-1.json")
    assert told.count("Each move is kept in nathan-1.json.") == 1
    assert files() == ["nathan-1.json"]


@pytest.mark.parametrize(
    ("options", "first", "left"),
    [((), "1", []), ((), "s", ["nathan-1.json"]), (("--save=ours.json",), "1", ["ours.json"])],
)
def test_a_finished_game_keeps_only_a_file_that_was_asked_for(nathan, options, first, left):
    assert "wins the race" in nathan(*RACE, *options, typed=chain([first], repeat("1", 200)))
    assert files() == left
    assert all(nr.load(file).state.is_over for file in left)


def test_a_full_disk_is_told_once_and_the_game_goes_on(nathan, monkeypatch):
    sync = os.fsync

    def syncing(function):
        return lambda: monkeypatch.setattr(os, "fsync", function) or "1"

    told = nathan(*RACE, typed=["1", syncing(no_space), "1", "1", syncing(sync)])
    assert told.count("could not be saved") == 1
    assert files() == ["nathan-1.json"]
    nathan(*RACE, typed=["1"] * 5)
    assert nr.load("nathan-1.json") == nr.load("nathan-2.json")


def test_leaving_on_a_full_disk_says_so_even_with_no_temporary_folder(nathan, monkeypatch):
    def no_folder():
        raise FileNotFoundError(errno.ENOENT, "No usable temporary directory found")

    monkeypatch.setattr(os, "fsync", no_space)
    monkeypatch.setattr(tempfile, "gettempdir", no_folder)
    assert "No space left" in " ".join(nathan(*RACE, code=1).split())


def test_ctrl_c_during_the_first_save_leaves_one_file(nathan, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGINT))
    assert "--resume nathan-1.json" in nathan(*RACE, typed=["1"], code=130)
    assert files() == ["nathan-1.json"]


def test_a_file_that_appears_before_the_first_save_is_not_replaced(nathan):
    def theirs():
        Path("game.json").write_text("theirs")
        return "1"

    assert "--resume nathan-1.json" in nathan(*RACE, "--save=game.json", typed=[theirs])
    assert Path("game.json").read_text() == "theirs"


def test_a_game_in_play_cannot_be_resumed_in_another_terminal(nathan):
    def is_locked():
        with pytest.raises(FileTakenError), locked(Path("nathan-1.json")):
            pass
        return "q"

    nathan(*RACE, typed=["1", is_locked])
    nathan("play", "--resume=nathan-1.json", typed=[is_locked])
    with locked(Path("nathan-1.json").absolute()):
        assert "in use by another nathan" in nathan("play", "--resume=nathan-1.json", code=1)
    assert files() == ["nathan-1.json"]


def test_a_lock_file_that_cannot_be_written_gives_one_warning_and_stops_no_game(nathan):
    Path(".game.json.lock").mkdir()
    new = nathan(*RACE, "--save=game.json", typed=["1", "1", "1"])
    resumed = nathan("play", "--resume=game.json", typed=["1", "1"])
    for told in (new, resumed):
        assert told.count("cannot lock game.json") == 1
        assert "--resume game.json" in told


def test_a_lock_file_left_by_a_crash_stops_nobody_and_is_removed(nathan):
    nathan(*RACE)
    Path(".nathan-1.json.lock").touch()
    assert "cannot lock" not in nathan("play", "--resume=nathan-1.json")
    assert files() == ["nathan-1.json"]


def test_a_mistyped_folder_is_not_created(nathan):
    assert "cannot read" in nathan("play", "--resume=gmaes/game.json", code=1)
    assert files() == []


@pytest.mark.parametrize(
    ("platform", "name", "word"),
    [
        ("linux", "Zoé's game.json", """'Zoé'"'"'s game.json'"""),
        ("win32", "Zoé's game.json", '''"Zoé's game.json"'''),
        ("win32", "Ann&Bob.json", '"Ann&Bob.json"'),
        ("win32", "Zoé-1.json", "Zoé-1.json"),
    ],
)
def test_the_command_to_resume_suits_the_shell(nathan, monkeypatch, platform, name, word):
    monkeypatch.setattr(console, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    assert f"--resume {word}" in nathan("play", "--save", name)


def test_a_full_disk_leaves_an_old_report_whole(nathan, monkeypatch):
    Path("odds.html").write_text("old")
    monkeypatch.setattr(os, "fsync", no_space)
    told = nathan("simulate", "--games=2", "--workers=1", "--report=odds.html", code=1)
    assert "cannot write odds.html: No space left" in told
    assert (files(), Path("odds.html").read_text()) == (["odds.html"], "old")


def test_an_interrupted_plugin_is_not_left_half_written(nathan, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_text", interrupt)
    nathan("plugin", "new", "flying-start", code=130)
    assert files() == []


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "The rules have changed"), ("fr", "Les règles ont changé")]
)
def test_a_changed_plugin_costs_no_history_and_shows_no_secret(nathan, monkeypatch, lang, words):
    match = nr.Match.start(nr.make_rules(None, ["two-dice"]), 2, seed=1)
    for _ in range(8):
        match = match.autoplay()
    nr.save(match, "game.json")
    with monkeypatch.context() as patch:
        changed = evolve(match.rules.settings, dice=3)
        patch.setattr(TwoDice, "nathan_settings", hookimpl(lambda self: changed))
        _cached_rules.cache_clear()
        told = nathan("play", "--resume=game.json", "--lang", lang, typed=["q"])
        assert words in told and "nathan-house-rules" in told and "draw " not in told
        assert nr.earlier_saves(nr.load("game.json"))
        assert "earlier moves are still" in nathan("replay", "game.json")
    _cached_rules.cache_clear()
    assert nr.load("game.json") == match
