import json
import random
from importlib.resources import files
from pathlib import Path

import attrs
import pytest
from jsonschema import Draft202012Validator

import nathan_rules as nr
from nathan_rules._core.values.events import EVENT_KINDS
from nathan_rules.plugin import Announce, Eliminate, Memory, MoveCard, Reveal, SetDice, SetOrder
from nathan_rules.table._errors import CODES
from nathan_rules.table._methods import METHODS
from tests.plugins.kit import on_go, plugin, rule
from tests.table.client import SHORT_DECK, Client, request
from tools.protocol_schema import updated

SCHEMA = json.loads((files("nathan_rules") / "schemas/protocol.schema.json").read_bytes())
DEFS = SCHEMA["$defs"]


def closed(schema):
    """Replies may gain fields later, but today's must all be described."""
    if not isinstance(schema, dict) or schema is DEFS["event"]:
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    is_record = schema.get("type") == "object" and "properties" in schema
    return {**inner, "additionalProperties": False} if is_record else inner


def test_real_traffic_fits_the_schema():
    Draft202012Validator.check_schema(SCHEMA)
    client, luck = Client(), random.Random(1)
    client.send("view")
    client.call("catalogue")
    client.send("new", players=[{}, {}], deck_file={"name": "a.csv", "base64": ""})
    house_rules = [{"name": "go-fish"}, {"name": "open-hands"}, {"name": "bump", "options": {}}]
    client.start(deck=SHORT_DECK, players=[{}, {"bot": "greedy"}], house_rules=house_rules)
    client.send("play", seat=0, move="lay 3")
    client.send("undo", revision=0)
    assert client.call("hint", seat=0)["hints"]
    while not client.step(luck.choice)["view"]["is_over"]:
        pass
    client.call("undo", since=0, include=["board", "rules", "changes", "setup", "undo"])
    client.call("preview", deck="goose", house_rules=[{"name": "bump", "options": {"steps": 0}}])
    client.call("export", name="ours.csv")
    client.send("load", save="{}")
    client.call("rename", player=0, name="Zoé")
    client.call("hand_over", player=1, bot=None)
    client.call("stop", winners=[0, 1])
    client.send("new", players=[{}, {}], house_rules=[{"name": "goose"}])
    client.call("load", save=client.call("save")["save"])
    assert {sent["method"] for sent, _ in client.traffic} == set(METHODS)
    validator = Draft202012Validator(closed(SCHEMA))
    for sent, reply in client.traffic:
        validator.validate(sent)
        validator.validate(reply)
        if "result" in reply:
            result = {"$ref": f"#/$defs/{METHODS[sent['method']].result}"}
            validator.evolve(schema=result).validate(reply["result"])
    for batch in zip(*client.traffic[:3], strict=True):
        validator.validate(list(batch))


@pytest.mark.parametrize(
    "message",
    [
        request("play", seat=0, move="roll"),
        request("view", seat="0"),
        request("view", path="a"),
        request("fly"),
        {"jsonrpc": "2.0", "id": 1, "method": "undo"},
        {"jsonrpc": "2.0", "id": 1, "result": {"revision": 1}},
    ],
)
def test_the_schema_refuses_what_the_table_does(message):
    assert not Draft202012Validator(SCHEMA).is_valid(message)
    assert '"error"' in Client().start().table.handle(json.dumps(message), caller="host")


@pytest.mark.parametrize("method", METHODS)
def test_the_schema_has_each_methods_parameters(method):
    described, fields = DEFS[f"{method}_params"], attrs.fields(METHODS[method].params)
    assert set(described["properties"]) == {field.name for field in fields}
    assert set(described.get("required", ())) == {
        f.name for f in fields if f.default is attrs.NOTHING
    }


def test_the_schema_lists_every_kind_of_error():
    assert DEFS["error"]["properties"]["data"]["properties"]["kind"]["examples"] == list(CODES)


def test_the_schema_describes_the_methods_events_and_moves_as_the_code_has_them():
    """If this fails, run `make schema`."""
    assert updated(SCHEMA) == SCHEMA


def test_every_real_event_and_move_is_exactly_one_of_the_known_ones():
    def after(event: nr.Laid):
        yield from (Reveal("pile", 0), Announce("{n}", values={"n": (1, "a")}, to=0))
        yield Memory("trial.note", 0, private=True).set((1, None), seat=0)

    trial, seen = rule(after=after), set()
    known = {
        n: Draft202012Validator(closed({"$defs": DEFS, **DEFS[f"known_{n}"]}))
        for n in ("event", "move")
    }
    client, luck = Client(plugins=[type(trial)]), random.Random(1)
    client.start(deck="carnival", house_rules=[{"name": "trial"}, {"name": "go-fish"}])
    for _ in range(400):
        if (scene := client.step(luck.choice, since=None))["view"]["is_over"]:
            break
        for noun, item in [
            *(("event", e) for e in scene["events"]),
            *(("move", m) for m in scene["moves"]),
        ]:
            if item["kind"] not in (
                "ask-player",
                "hand-over",
                "not-held",
                "swap-with",
                "steal-from",
            ):
                shape = (item["kind"], *map(type, item.values()))
                assert shape in seen or known[noun].is_valid(item), item
                seen.add(shape)
    assert len({kind for kind, *_ in seen}) > 20
    assert not known["event"].is_valid({"kind": "pawn-move", "sentence": None})


def test_a_scene_describes_the_order_who_is_out_zones_and_memories_by_seat():
    shop, tray = nr.Zone("shop"), nr.Zone("tray")
    trial = on_go(
        *(SetOrder([2, 1, 0]), Eliminate(1), SetDice([2, 3]), shop.draw(2)),
        *(MoveCard("joker", "pile", tray), MoveCard("joker", tray, "pile")),
        Memory("trial.coins", 0, per_seat=True).add(4, seat=2),
    )
    client = Client(plugins=[type(trial), plugin(messages={"fr": {"zone.tray": "Plateau"}})])
    client.start(deck=SHORT_DECK, players=[{}] * 3, house_rules=[{"name": "trial"}])
    scene = client.call("play", seat=0, move="go", language="fr", include=["changes"])
    view, kinds = scene["view"], {event["kind"] for event in scene["events"]}
    assert kinds >= {"order-set", "eliminated", "dice-set", "card-moved"}
    assert (view["order"], list(view["zones"])) == ([2, 0], ["shop"])
    assert [one["is_out"] for one in view["players"]] == [False, True, False]
    assert [one["memory"] for one in view["players"]] == [{}, {}, {"trial.coins": 4}]
    # The tray is empty again, but an animation shows it.
    assert scene["zone_labels"] == {"shop": "shop", "tray": "Plateau"}

    def validate(value, name):
        Draft202012Validator(closed({"$defs": DEFS, **DEFS[name]})).validate(value)

    validate(scene, "scene")
    shown = dict(view)
    for event in scene["events"]:
        validate(event, "known_event")
        validate(shown := shown | event["changes"], "view")
    assert shown == view


def test_the_manual_lists_every_event_with_its_fields():
    manual = (Path(__file__).parents[2] / "docs/events.md").read_text(encoding="utf-8")
    for kind in EVENT_KINDS:
        fields = ", ".join(f"`{one.name}`" for one in attrs.fields(kind) if one.name[0] != "_")
        assert f"| `{kind.kind}` | {fields}".strip() + " |" in manual
