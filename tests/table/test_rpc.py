import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nathan_rules import SetupError
from nathan_rules.table import MAX_MESSAGE_BYTES, Table
from tests.table.client import SHORT_DECK, Client, request

NEW = request("new", revision=0, players=[{}, {}])


def ask(message, caller="host", table=None):
    text = message if isinstance(message, (str, bytes)) else json.dumps(message)
    reply = (table or Table()).handle(text, caller=caller)
    return reply and json.loads(reply)


@pytest.mark.parametrize(
    "message",
    [
        "",
        "{",
        '{"id": NaN}',
        '{"id": 1, "id": 2}',
        "[" * 10**5,
        "9" * 5000,
        b"\xff",
        "1".encode("utf-16"),
    ],
    ids=lambda message: ascii(message[:12]),
)
def test_what_is_not_strict_utf8_json_is_a_parse_error(message):
    reply = ask(message)
    assert (reply["id"], reply["error"]["code"]) == (None, -32700)


@pytest.mark.parametrize(
    ("message", "answered_id"),
    [
        ([], None),
        (1, None),
        (None, None),
        ({"jsonrpc": "2.0", "method": 1}, None),
        ({"id": 4, "method": "view"}, 4),
        ({**NEW, "jsonrpc": 2.0}, 1),
        ({**NEW, "params": None}, 1),
        ({**NEW, "params": "text"}, 1),
        ({**NEW, "id": True}, None),
        ({**NEW, "id": [1]}, None),
        ([NEW] * 33, None),
    ],
)
def test_an_invalid_request_gets_one_error_even_with_no_id(message, answered_id):
    reply = ask(message)
    assert (reply["id"], reply["error"]["code"]) == (answered_id, -32600)


@pytest.mark.parametrize("given_id", [0, -1, 1.5, 10**30, "", "é\ud800", None])
def test_the_id_comes_back_as_it_was_sent(given_id):
    reply = ask({**NEW, "id": given_id})
    assert list(reply) == ["jsonrpc", "id", "result"]
    assert (reply["jsonrpc"], reply["id"]) == ("2.0", given_id)


def test_a_notification_is_carried_out_and_never_answered():
    table, notification = Table(), {key: NEW[key] for key in NEW if key != "id"}
    assert ask(notification, table=table) is None
    assert table.revision == 1
    assert ask([notification, {"jsonrpc": "2.0", "method": "nothing"}], table=table) is None


@pytest.mark.parametrize(
    ("caller", "params", "copies"),
    [
        (0, 10**6, 1),
        ("host", MAX_MESSAGE_BYTES, 1),
        ("host", "[" * 500 + "]" * 500, 1),
        ("host", "{}", 33),
    ],
    ids=["large for a seat", "large for the host", "deep", "many"],
)
def test_over_a_limit_only_a_request_is_answered(caller, params, copies):
    params = json.dumps({"move": "x" * params}) if isinstance(params, int) else params

    def send(more):
        one = f'{{"jsonrpc": "2.0", "method": "play", "params": {params}{more}}}'
        return ask(one if copies == 1 else f"[{','.join([one] * copies)}]", caller)

    assert send("") is None
    assert "error" in send(', "id": 1') and "error" in send(r', "\u0069d" : 1')


def test_a_batch_runs_in_order_and_answers_all_but_its_notifications():
    view = {"jsonrpc": "2.0", "method": "view"}
    replies = ask([NEW, view, [], {**view, "id": "v"}, {**view, "id": 3, "method": "veiw"}])
    assert [(reply["id"], reply.get("error", {}).get("code")) for reply in replies] == [
        (1, None),
        (None, -32600),
        ("v", None),
        (3, -32601),
    ]
    assert "did you mean 'view'" in replies[-1]["error"]["message"]


@pytest.mark.parametrize(
    ("params", "named"),
    [
        ([0], "by name"),
        ({"seat": True}, "seat"),
        ({"seat": "0"}, "seat"),
        ({"since": -1}, "since"),
        ({"sinse": 1}, "did you mean 'since'"),
        ({"include": ["seed"]}, "include"),
        ({"include": "board"}, "include"),
        ({"language": "x" * 101}, "language"),
    ],
)
def test_invalid_params_are_named(params, named):
    error = ask({**request("view"), "params": params})["error"]
    assert error["code"] == -32602
    assert named in error["message"]


def test_only_the_hosts_load_may_be_over_a_megabyte():
    client = Client().start()
    save = client.call("save")["save"] + " " * 10**6
    assert client.call("load", save=save)["revision"] == 2
    assert client.error("load", 0, save=save)["kind"] == "too_large"
    assert client.error("play", seat=0, move="roll" + " " * 10**6)["kind"] == "too_large"
    assert client.error("load", save=" " * MAX_MESSAGE_BYTES)["kind"] == "too_large"
    assert ask("é" * 500_001)["error"]["data"]["kind"] == "too_large"


@pytest.mark.parametrize("caller", [None, True, 6, -1, "0", "Host"])
def test_a_transport_must_know_its_caller(caller):
    with pytest.raises(SetupError, match="caller"):
        Table().handle("{}", caller=caller)


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.sampled_from(["", "\ud800", "{0}", "\0", "roll", "bump", "a.csv"]),
    lambda junk: (
        st.lists(junk, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "bot", "options", "base64", "cards"]), junk)
    ),
    max_leaves=6,
)
SCENE = {"seat": 0, "since": 0, "language": "fr", "include": ["board", "rules"]}
SOUND = {
    "catalogue": {"language": "fr"},
    "view": SCENE,
    "play": {**SCENE, "revision": 1, "move": "roll"},
    "undo": {"revision": 1, "seat": 0},
    "load": {"revision": 1, "save": ""},
    "new": {
        **{"revision": 1, "players": [{}, {}], "deck": SHORT_DECK, "deck_file": None},
        **{"house_rules": [], "first": 0, "race_only": False, "seed": 1, "seat": 1},
    },
}


@pytest.mark.parametrize("method", SOUND)
@given(data=st.data())
def test_junk_in_any_parameter_is_blamed_on_the_request(method, data):
    params = {**SOUND[method], data.draw(st.sampled_from(list(SOUND[method]))): data.draw(JUNK)}
    client = Client().start(deck=SHORT_DECK)
    if error := client.send(method, **params).get("error"):
        assert error["data"]["kind"] not in ("internal_error", "plugin_error"), error
        assert client.table.revision == 1
