import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nathan_rules.cli._serve import _lines
from nathan_rules.table import MAX_MESSAGE_BYTES
from tests.table.client import request

NATHAN = shutil.which("nathan", path=Path(sys.executable).parent)
NEW = request("new", revision=0, players=[{"name": "Zoé"}, {}])


def serve(*lines, options=(), **environment):
    encoded = (
        n if isinstance(n, bytes) else json.dumps(n, ensure_ascii=False).encode() for n in lines
    )
    done = subprocess.run(
        [NATHAN, "serve", "--stdio", *options],
        input=b"\n".join(encoded),
        capture_output=True,
        env={**os.environ, **environment},
    )
    return [json.loads(line) for line in done.stdout.splitlines()], done


def test_the_server_outlives_bad_lines_and_reads_utf8_in_any_locale():
    huge = b'"' + b"x" * (MAX_MESSAGE_BYTES + 10**5) + b'"'
    lines = b"{", b"\xff", b"\r", huge, b"x" * 1_000_001, NEW
    (*errors, last), done = serve(*lines, LC_ALL="C", PYTHONIOENCODING="latin-1", PYTHONUTF8="0")
    assert [e["error"]["data"]["kind"] for e in errors] == ["parse_error"] * 2 + ["too_large"] * 2
    assert last["result"]["players"][0]["name"] == "Zoé"
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("filler", [b"x", b" "])
def test_an_oversized_line_is_not_held_whole(filler):
    stream = io.BytesIO(b"1234\n" + filler * 10**6 + b"x\n\nlast")
    assert list(_lines(stream, 4)) == [b"1234", filler * 5, b"last"]


def test_a_kept_table_goes_on_after_a_restart(tmp_path):
    options = "--keep", tmp_path / "table.json"
    roll = request("play", revision=1, seat=0, move="roll")
    (_, before), _ = serve(NEW, roll, options=options)
    (again, after), _ = serve(roll, request("view", seat=0, since=0), options=options)
    assert again["error"]["data"] == {"kind": "stale", "revision": 2}
    assert after == before


def test_a_second_server_on_one_file_is_refused_until_the_first_has_died(tmp_path):
    options = "--keep", tmp_path / "table.json"
    roll = request("play", revision=1, seat=0, move="roll")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([NATHAN, "serve", "--stdio", *options], **pipes) as first:
        print(json.dumps(NEW), file=first.stdin, flush=True)
        assert json.loads(first.stdout.readline())["result"]["revision"] == 1
        replies, second = serve(roll, options=options)
        first.kill()
    assert (replies, second.returncode) == ([], 1)
    assert b"table.json is in use by another nathan" in second.stderr
    (reply,), _ = serve(roll, options=options)
    assert reply["result"]["revision"] == 2
    assert [file.name for file in tmp_path.iterdir()] == ["table.json"]


def test_a_file_that_is_not_a_kept_table_is_left_alone(tmp_path):
    (file := tmp_path / "letter.txt").write_text("Dear Alice")
    _, done = serve(NEW, options=("--keep", file))
    assert (done.returncode, file.read_text()) == (1, "Dear Alice")
    assert b"not a table's snapshot" in done.stderr


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_the_node_client_plays_a_whole_game():
    script = Path(__file__).parents[2] / "examples/node/play.mjs"
    output = subprocess.check_output(
        ["node", script, "fr", "3"], env={**os.environ, "NATHAN": NATHAN}, encoding="utf-8"
    )
    assert "Biscotte" in output
    assert "gagne la course" in output.splitlines()[-1]
