"""What a table's host can do about people who leave, games that never end, and storage."""

import base64
import json

import pytest

import nathan_rules as nr
from tests.support import deck_data
from tests.table.client import SHORT_DECK, Client

WALL = deck_data(dict.fromkeys(range(5, 11), "goto 0"))


def test_a_renamed_seat_is_told_under_its_new_name_and_keeps_it_through_an_undo():
    client = Client().start()
    client.step()
    client.call("rename", player=0, name="Zoé")
    scene = client.call("undo")
    assert (scene["players"][0]["name"], scene["prompt"]) == ("Zoé", "Zoé, roll the die!")


def test_a_seat_goes_to_a_bot_at_once_and_comes_back():
    client = Client().start()
    scene = client.call("hand_over", player=0, bot="greedy")
    assert (scene["view"]["seat"], scene["players"][0]["bot"]) == (1, "greedy")
    client.call("hand_over", player=0, bot=None)
    while client.step()["view"]["seat"] == 1:
        pass
    assert client.acting()["prompt"] == "Alice, roll the die!"


@pytest.mark.parametrize("steps", [0, 9])
@pytest.mark.parametrize(("first", "last"), [(0, 1), (1, 0)])
def test_a_game_left_to_bots_is_taken_back_even_after_a_restart(steps, first, last):
    snapshots = []
    client = Client(store=snapshots.append).start(deck=SHORT_DECK)
    for _ in range(steps):
        client.step()
    client.call("hand_over", player=first, bot="greedy")
    before = client.call("save")["save"]
    assert client.call("hand_over", player=last, bot="greedy")["view"]["is_over"]
    client = Client(snapshot=snapshots[-1])
    assert client.call("view", include=["undo"])["undo"]["seat"] == last
    client.call("undo")
    assert client.call("save")["save"] == before


def test_a_game_is_left_to_bots_though_a_person_who_is_out_remains():
    client = Client().start(
        players=[{}, {}, {}],
        deck="plain",
        house_rules=[{"name": "knock-out", "options": {"rounds": 1}}],
        race_only=True,
    )
    while len(order := client.step()["view"]["order"]) == 3:
        pass
    client.call("hand_over", player=order[0], bot="greedy")
    before = client.call("save")["save"]
    assert client.call("hand_over", player=order[1], bot="greedy")["view"]["is_over"]
    client.call("undo")
    assert client.call("save")["save"] == before


def test_the_next_game_has_no_stand_in_but_keeps_its_own_bots():
    client = Client().start(players=[{}, {}, {"bot": "random"}])
    for seat in (1, 2):
        client.call("hand_over", player=seat, bot="greedy")
    players = client.call("view", include=["setup"])["setup"]["players"]
    assert [player["bot"] for player in players] == [None, None, "greedy"]


@pytest.mark.parametrize("noted", [5, [[]], {"seat": 9, "moves": 0}])
def test_another_programs_meta_is_not_taken_for_stand_ins(noted):
    meta = {"bots": ["greedy"], "stand_ins": noted, "left_to_bots": noted}
    client = Client()
    client.call("load", save=nr.dumps(nr.Match.start(nr.make_rules("plain"), 2, seed=1, meta=meta)))
    scene = client.call("view", include=["setup", "undo"])
    assert (scene["undo"], scene["setup"]["players"][0]["bot"]) == (None, "greedy")


@pytest.mark.parametrize(
    ("winners", "told"),
    [([], "nobody wins"), ([1], "Basile wins"), ([0, 1], "Alice and Basile win")],
)
def test_a_stopped_game_is_told_so_and_its_undo_takes_back_no_move(winners, told):
    client = Client().start()
    before = client.step()
    scene = client.call("stop", winners=winners)
    assert scene["prompt"] == scene["events"][0]["sentence"] == f"The game is stopped, and {told}."
    assert client.error("stop")["refusal"]["code"] == "game_over"
    assert client.call("undo", seat=0)["view"] == before["view"]


@pytest.mark.parametrize(
    ("method", "params", "kind"),
    [
        ("rename", {"player": 2, "name": "Zoé"}, "invalid_params"),
        ("rename", {"player": 0, "name": "Z" * 101}, "invalid_params"),
        ("hand_over", {"player": 0, "bot": "clever"}, "bad_setup"),
        ("stop", {"winners": [0, 2]}, "invalid_params"),
    ],
)
def test_a_wrong_change_is_refused_and_only_the_host_may_ask(method, params, kind):
    client = Client().start()
    assert client.error(method, **params)["kind"] == kind
    assert client.error(method, 0, **params)["kind"] == "forbidden"


def test_renaming_keeps_another_programs_meta_or_is_refused():
    def loaded(meta):
        client = Client()
        client.call("load", save=nr.dumps(nr.Match.start(nr.make_rules("plain"), 2, meta=meta)))
        return client

    client = loaded({"room": 5})
    client.call("rename", player=1, name="Zoé")
    meta = {"room": 5, "names": [None, "Zoé"], "person_ids": ["Fox", "Owl"]}
    assert nr.loads(client.call("save")["save"]).meta == meta
    assert loaded([5]).error("rename", player=1, name="Zoé")["kind"] == "bad_setup"


def test_a_light_table_stores_its_deck_once_and_little_for_each_move():
    picture = (
        "data:image/svg+xml;base64,"
        + base64.b64encode(b"<svg>" + b" " * 50_000 + b"</svg>").decode()
    )
    deck = SHORT_DECK | {"picture": "title.svg", "picture_data": picture}
    snapshots, decks = [], {}
    client = Client(store=snapshots.append, decks=decks).start(deck=deck)
    for _ in range(20):
        client.step()
    assert (len(decks), max(map(len, snapshots)) < 3000) == (1, True)
    restarted = Client(snapshot=snapshots[-1], decks=decks)
    assert restarted.call("save") == client.call("save")
    for wrong in (None, {}, dict.fromkeys(decks, json.dumps(SHORT_DECK))):
        with pytest.raises(nr.SaveError, match="missing or damaged"):
            Client(snapshot=snapshots[-1], decks=wrong)


@pytest.mark.parametrize(
    ("deck", "house_rules", "codes"),
    [
        (WALL, ["open-hands"], ["endless"]),
        (deck_data({**dict.fromkeys(range(5, 11), "goto 0"), 2: "swap"}), [], ["endless"]),
        (deck_data(last=1), ["two-dice"], ["endless"]),
        ("carnival", ["bump", "go-fish"], []),
        ("snakes-and-ladders", ["stay-put"], []),
        ("goose", ["goose"], []),
    ],
)
@pytest.mark.parametrize("race_only", [False, True])
def test_a_game_that_may_never_end_is_warned_of(deck, house_rules, codes, race_only):
    rules = [{"name": name} for name in house_rules]
    scene = Client().call(
        "new", players=[{}, {}], deck=deck, house_rules=rules, race_only=race_only
    )
    assert [warning["code"] for warning in scene["warnings"]] == codes


def test_bots_alone_are_given_up_on_by_the_size_of_the_deck():
    bots = [{"bot": "greedy"}] * 2
    error = Client().error(
        "new", players=bots, deck=deck_data(last=1), house_rules=[{"name": "two-dice"}]
    )
    assert error["message"] == "the bots played 3,050 moves in a row with no end"
    assert Client().call("new", players=bots * 3, deck=deck_data(last=1000), seed=1)["view"][
        "is_over"
    ]


def test_a_clash_names_its_rules_and_a_bad_deck_is_told_in_the_asked_language():
    rules = [{"name": name} for name in ("two-dice", "bump", "stay-put")]
    error = Client().error("new", players=[{}, {}], house_rules=rules)
    assert (error["kind"], error["house_rules"]) == ("bad_setup", ["two-dice", "stay-put"])
    error = Client().error("new", players=[{}, {}], deck={"cards": [{"number": 2}]}, language="fr")
    assert (error["problems"], "carte 1" in error["findings"][0]["sentence"]) == (
        ["card 1 is missing"],
        True,
    )
