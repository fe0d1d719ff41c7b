"""The server, spoken to without a browser."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import nathan_rules as nr
from tests.saves.test_format1_hosts import EXPECTED, FOLDER
from tests.table.client import request
from tests.web.screen import PATIENCE, match_where
from tests.web.server import EXAMPLE

STORED = Path(__file__).with_name("stored")


def post(server, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", "/tables", headers=headers)
    with connection.getresponse() as response:
        answer = response.status, json.load(response)
    connection.close()
    return answer


def add_table(server):
    return post(server, Origin=server.origin)[1]["key"]


def sit(server, key, origin="ours"):
    origin = server.origin if origin == "ours" else origin
    url = f"ws://127.0.0.1:{server.port}/tables/{key}"
    return connect(url, origin=origin, proxy=None, open_timeout=PATIENCE)


def hear(socket):
    return json.loads(socket.recv(PATIENCE))


def call(socket, method, **params):
    socket.send(json.dumps(request(method, **params)))
    while "id" not in (reply := hear(socket)):
        pass
    return reply.get("result") or reply["error"]["data"]


def test_every_acknowledged_move_of_every_table_survives_kill_9(server):
    keys, seen = [add_table(server) for _ in range(3)], {}
    for key in keys:
        with sit(server, key) as host:
            call(host, "new", revision=0, players=[{}, {"bot": "greedy"}])
    for _ in range(3):
        for key in keys:
            with sit(server, key) as host:
                scene = call(host, "view", seat=0, since=0)
                assert scene == seen.get(key, scene)
                move = {"revision": scene["revision"], "move": scene["moves"][0]["notation"]}
                seen[key] = call(host, "play", seat=0, since=0, **move)
                if key == keys[-1]:
                    server.kill()
        server.start()
    with sit(server, keys[-1]) as host:
        assert call(host, "play", seat=0, **move) == {"kind": "stale", "revision": 4}


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_its_tables_in_one_file(own_server, tmp_path, name):
    own_server.start()
    with sit(own_server, add_table(own_server)) as host:
        call(host, "new", revision=0, players=[{}, {}])
        own_server.process.send_signal(getattr(signal, name))
        assert own_server.process.wait(PATIENCE) == 0
    with closing(sqlite3.connect(shutil.copy(own_server.db, tmp_path / "copy.sqlite"))) as copy:
        assert copy.execute("SELECT count(snapshot) FROM tables").fetchone() == (1,)


def test_a_link_is_one_seat_and_only_the_host_learns_the_others(server):
    with sit(server, add_table(server)) as host:
        keys = hear(host)["params"]["keys"]
        assert len({key for key in keys.values() if len(key) >= 22}) == 8
        with sit(server, keys["1"]) as seat:
            assert hear(seat)["params"] == {"caller": 1, "keys": None}
            call(host, "new", revision=0, players=[{}, {}])
            assert hear(seat) == {"jsonrpc": "2.0", "method": "changed", "params": {"revision": 1}}
            assert call(seat, "view", seat=0)["kind"] == call(seat, "save")["kind"] == "forbidden"
            seat.send(b"\xff")
            assert hear(seat)["error"]["code"] == -32700
            assert call(seat, "view", seat=1)["view"]["viewer"] == 1


def test_an_unknown_key_opens_nothing(server):
    with sit(server, "guess") as socket, pytest.raises(ConnectionClosed, match="4404"):
        hear(socket)


def test_another_sites_page_is_refused(server):
    key = add_table(server)
    for origin in (None, "null", "http://other.example", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"), sit(server, key, origin):
            pass
    assert post(server, Origin="http://other.example")[0] == 403
    assert post(server, Origin="http://other.example", Host="other.example")[0] == 403


def test_it_listens_on_loopback_and_keeps_its_file_to_itself(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert server.db.stat().st_mode & 0o077 == 0
    command = [sys.executable, EXAMPLE / "server.py", "--port=0", "--db", server.db]
    second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert "database is locked" in second.stderr


SLOW_BOT = """
from pathlib import Path

from nathan_rules.plugin import hookimpl


def slow(view):
    Path(__file__).with_name("thinking").read_text()  # A pipe, which waits for the test.
    return view.legal_moves[0]


@hookimpl
def nathan_bots():
    return {"slow": slow}
"""


def once_read(pipe):
    """The pipe's writing end, as soon as something waits at the other."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError):
            return os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "w")
        time.sleep(0.05)
    raise AssertionError("the bot never thought")


def test_a_bot_that_thinks_holds_up_no_other_table(own_server, tmp_path):
    os.mkfifo(tmp_path / "thinking")
    own_server.start_with_plugin(SLOW_BOT)
    game = {"revision": 0, "deck": "plain", "race_only": True}
    with sit(own_server, add_table(own_server)) as slow:
        slow.send(json.dumps(request("new", players=[{"bot": "slow"}, {}], **game)))
        with once_read(tmp_path / "thinking"), sit(own_server, add_table(own_server)) as other:
            assert call(other, "new", players=[{}, {}], **game)["revision"] == 1
        assert call(slow, "view")["view"]["seat"] == 1


def test_a_guest_gains_no_right_of_the_host(own_server):
    own_server.start()
    with sit(own_server, add_table(own_server)) as host:
        call(host, "new", revision=0, players=[{}, {}, {}])
        keys = call(host, "room")["keys"]
    # The host left a moment ago, as on a reload.
    with sit(own_server, keys["1"]) as guest:
        room = call(guest, "room")
        assert (room["keys"], room["away"], room["host_is_gone"]) == (None, [0, 2], False)
        assert call(guest, "ask_for_bots")["kind"] == "forbidden"
        assert call(guest, "play_with_host", seat=1, is_with_host=True)["kind"] == "forbidden"
        assert call(guest, "remove_link", person="Fox")["kind"] == "forbidden"
        assert room["onlookers"] is None
    own_server.restart("--patience=0")
    with sit(own_server, keys["spectator"]) as spectator, sit(own_server, keys["1"]) as guest:
        assert call(spectator, "ask_for_bots")["kind"] == "forbidden"
        assert call(guest, "ask_for_bots")["away"] == []
        assert [one["bot"] for one in call(guest, "view")["players"]] == ["greedy", None, "greedy"]
        assert call(guest, "hand_over", revision=3, player=0, bot=None)["kind"] == "forbidden"
        for socket in (spectator, guest):
            assert call(socket, "take_seat_back")["kind"] == "forbidden"
        with sit(own_server, keys["2"]) as replaced, sit(own_server, keys["host"]) as host:
            call(host, "room")
            assert call(replaced, "take_seat_back")["kind"] == "forbidden"


def test_a_player_who_is_out_need_not_ask_for_bots(own_server):
    own_server.start()
    rules, names = ["knock-out:rounds=1"], ["Alice", "Basile", "Capucine"]
    match = match_where(lambda match: match.state.order == (0, 1), names, rules, race_only=True)
    with sit(own_server, add_table(own_server)) as host:
        call(host, "load", revision=0, save=nr.dumps(match))
        keys = call(host, "room")["keys"]
    own_server.restart("--patience=0")
    with sit(own_server, keys["1"]) as guest:
        assert call(guest, "room")["away"] == [0]
        with sit(own_server, keys["2"]) as out:
            call(out, "room")
            assert call(guest, "ask_for_bots")["away"] == []
        assert [one["bot"] for one in call(guest, "view")["players"]] == ["greedy", None, None]


def test_a_link_stays_with_its_person_through_a_rename_an_absence_and_a_namesake(server):
    def new(*names):
        players = [{"name": name} for name in names]  # With no `person`, the name stands for one.
        call(host, "new", revision=call(host, "view").get("revision", 0), players=players)
        keys = call(host, "room")["keys"]
        return [keys[str(seat)] for seat in range(len(names))]

    with sit(server, add_table(server)) as host:
        ann, bob = new("Ann", "Bbo")
        call(host, "rename", revision=1, player=1, name="Bob")
        assert call(host, "room")["keys"]["1"] == bob
        others = new("Cy", "Cy")
        assert len({ann, bob, *others}) == 4
        with sit(server, bob) as guest:
            assert call(guest, "view", seat=1)["kind"] == "forbidden"
            assert new("Bbo", "Ann") == [bob, ann]
            assert call(guest, "view", seat=0)["view"]["viewer"] == 0


def test_a_link_follows_its_person_and_no_name(server):
    def new(revision, **names):
        players = [{"person": person, "name": name} for person, name in names.items()]
        call(host, "new", revision=revision, players=players)
        keys = call(host, "room")["keys"]
        return [keys[str(seat)] for seat in range(len(names))]

    with sit(server, add_table(server)) as host:
        first, second = new(0, a="Ann", b="Bob")
        assert new(1, b="Ann", a="Bob") == [second, first]
        assert not {first, second} & {*new(2, c="Ann", d="Bob")}
    with sit(server, "c") as socket, pytest.raises(ConnectionClosed, match="4404"):
        hear(socket)


@pytest.mark.parametrize("name", ["by-name", "by-person"])
def test_a_stored_database_keeps_each_link_in_its_game_and_in_an_earlier_save(own_server, name):
    stored = json.loads((STORED / f"{name}.json").read_text())
    shutil.copyfile(STORED / f"{name}.sqlite", own_server.db)
    keys, earlier = stored["keys"], stored["earlier"]
    for _ in range(2):
        own_server.restart()
        with sit(own_server, keys["host"]) as host, sit(own_server, keys["0"]) as guest:
            room = call(host, "room")
            assert (room["keys"], room["with_host"]) == (keys, stored["with_host"])
            assert "Mamie" in [one["name"] for one in room["onlookers"]]
            assert call(guest, "view", seat=0)["view"]["hand"] == stored["hand"]
    with sit(own_server, keys["host"]) as host:
        call(host, "load", revision=4, save=earlier["save"])
        now = call(host, "room")["keys"]
        assert [now[seat] for seat in "012"] == [earlier["keys"][seat] for seat in "012"]


def test_a_request_for_bots_holds_for_those_who_were_away_and_through_a_reload(own_server):
    own_server.start()
    with sit(own_server, add_table(own_server)) as host:
        call(host, "new", revision=0, players=[{}] * 4)
        keys = call(host, "room")["keys"]
    own_server.restart("--patience=0")
    with sit(own_server, keys["1"]) as first, sit(own_server, keys["2"]) as second:
        with sit(own_server, keys["3"]) as third:
            for guest in (first, second, third):
                call(guest, "room")
            call(first, "ask_for_bots")
            assert call(third, "ask_for_bots")["want_bots"] == [1, 3]
        while hear(second).get("params", {}).get("away") != [0, 3]:
            pass
        room = call(second, "ask_for_bots")  # The first never asked for a bot in the third's seat.
        assert (room["away"], room["want_bots"]) == ([0, 3], [2])
        with sit(own_server, keys["3"]) as third:
            bots = [one["bot"] for one in call(third, "view")["players"]]
            assert bots == ["greedy", None, None, None]


def test_a_database_that_knew_no_people_keeps_its_first_person_on_the_hosts_screen(own_server):
    shutil.copy(FOLDER / "tables.sqlite", own_server.db)
    own_server.start()
    with sit(own_server, EXPECTED["database"][0]["keys"]["host"]) as host:
        bots = [one["bot"] for one in call(host, "view")["players"]]
        assert bots.count(None) > 1
        assert call(host, "room")["with_host"] == [bots.index(None)]
