"""The server, spoken to without a browser."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.table.client import request
from tests.web.screen import PATIENCE
from tests.web.server import EXAMPLE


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
def test_a_stopped_server_leaves_its_tables_in_one_file(server, tmp_path, name):
    with sit(server, add_table(server)) as host:
        call(host, "new", revision=0, players=[{}, {}])
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(PATIENCE) == 0
    with closing(sqlite3.connect(shutil.copy(server.db, tmp_path / "copy.sqlite"))) as copy:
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
