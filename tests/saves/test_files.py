"""A file is written whole or not at all."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from nathan_rules import SaveError
from nathan_rules import _files as files
from nathan_rules._files import FileTakenError, write_atomically


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture(params=["with links", "without links"])
def file(request, tmp_path, monkeypatch):
    if request.param == "without links":
        monkeypatch.setattr(Path, "hardlink_to", failing(errno.EPERM))
    return tmp_path / "file"


def test_text_is_utf8_and_bytes_are_as_given(file):
    write_atomically(file, "é\n", overwrite=False)
    assert file.read_bytes() == b"\xc3\xa9\n"
    write_atomically(file, b"\xff\r\n")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"\xff\r\n", [file])


def test_a_full_disk_leaves_the_old_file_or_none(file, monkeypatch):
    file.write_text("old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    for path, overwrite in ((file, True), (file.with_name("new"), False)):
        with pytest.raises(SaveError, match="No space left"):
            write_atomically(path, "new", overwrite=overwrite)
    assert (file.read_text(), list(file.parent.iterdir())) == ("old", [file])


def test_a_file_is_not_overwritten_even_if_it_appears_during_the_write(file, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: file.write_text("theirs"))
    for _ in range(2):
        with pytest.raises(FileTakenError, match="already exists"):
            write_atomically(file, "ours", overwrite=False)
        assert (file.read_text(), list(file.parent.iterdir())) == ("theirs", [file])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
@pytest.mark.parametrize(("secret", "mode"), [(True, 0o600), (False, 0o640)])
def test_only_a_secret_is_kept_from_other_users(file, secret, mode):
    before = os.umask(0o027)
    try:
        write_atomically(file, "", overwrite=False, secret=secret)
    finally:
        os.umask(before)
    assert file.stat().st_mode & 0o777 == mode


@pytest.mark.parametrize(
    ("platform", "refusals", "left"),
    [("win32", 3, "new"), ("win32", 99, "old"), ("linux", 1, "old")],
)
def test_windows_is_given_a_moment_to_let_go_of_a_file(
    tmp_path, monkeypatch, platform, refusals, left
):
    (file := tmp_path / "file").write_text("old")
    attempts, pauses = iter([failing(errno.EACCES)] * refusals + [Path.replace]), []
    monkeypatch.setattr(Path, "replace", lambda *paths: next(attempts)(*paths))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=pauses.append))
    if left == "new":
        write_atomically(file, "new")
    else:
        with pytest.raises(SaveError, match="Permission denied"):
            write_atomically(file, "new")
    assert (file.read_text(), list(tmp_path.iterdir())) == (left, [file])
    assert sum(pauses) < 2


def test_a_killed_writers_draft_is_removed_but_not_a_live_ones(tmp_path):
    script = (
        "import os, sys; from nathan_rules._files import write_atomically;"
        "os.fsync = lambda _: os._exit(9); write_atomically(sys.argv[1], 'secret')"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "game"], check=False)
    (abandoned,) = tmp_path.iterdir()
    live, other = tmp_path / f".nathan-{'0' * 16}.tmp", tmp_path / ".nathan-mine.tmp"
    live.touch()
    other.touch()
    for old in (abandoned, other):
        os.utime(old, (time.time() - 130,) * 2)
    write_atomically(tmp_path / "game", "new")
    assert set(tmp_path.iterdir()) == {tmp_path / "game", live, other}
