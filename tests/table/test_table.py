import json
import random
from base64 import b64encode

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import HouseRule, hookimpl
from nathan_rules.table import Table
from tests.table.client import SHORT_DECK, Client

WITH_BOT = [{"name": "Alice", "character": "🐸"}, {"bot": "greedy"}]


def test_a_table_plays_the_same_game_as_a_match_with_that_seed():
    client, match = Client().start(), nr.Match.start(nr.make_rules(), 2, seed=7)
    while not match.state.is_over:
        scene, match = client.step(), match.play(match.legal_moves[0])
    assert scene["view"]["winner"] == match.state.winner
    assert nr.loads(client.call("save")["save"]).moves == match.moves
    assert client.error("play", seat=0, move="roll")["refusal"]["code"] == "game_over"


def test_a_scene_is_in_the_asked_language_and_holds_the_deck_and_board_only_on_request():
    client = Client().start(house_rules=[{"name": "bump", "options": {"steps": 5}}])
    assert len(json.dumps(client.call("view", seat=0))) < 1500
    scene = client.call("view", seat=0, language="fr", include=["board", "rules"])
    assert scene["moves"] == [
        {"kind": "roll", "notation": "roll", "fields": {}, "label": "Lancer le dé"}
    ]
    assert "Alice" in scene["prompt"]
    assert "Basile" in scene["board"]
    assert scene["rules"]["cards"][0]["text"] == "Le chat du phare"
    assert scene["rules"]["cards"][4]["instructions"] == "Avance de 2 cases."
    assert "5 cases" in scene["rules"]["house_rules"][0]["help"]


def test_a_run_of_draws_has_one_sentence():
    events = Client().start(house_rules=[{"name": "two-dice"}]).step()["events"]
    *silent, told = [event["sentence"] for event in events if event["kind"] == "drew"]
    assert set(silent) == {None}
    assert told.startswith(f"Alice draws {len(silent) + 1} cards")


def test_a_new_game_is_told_with_its_own_names_and_a_refused_one_changes_none():
    client = Client().start()
    client.error("new", players=[{"name": "Zoé"}, {}], seat=4)
    assert "Alice" in client.call("view")["prompt"]
    assert "Zoé" in client.call("new", players=[{"name": "Zoé"}, {}])["prompt"]
    assert "Zoé" in client.call("view")["prompt"]


@pytest.mark.parametrize("method", ["view", "undo", "save"])
def test_an_empty_table_says_so(method):
    assert Client().error(method)["kind"] == "no_game"


@pytest.mark.parametrize("caller", [0, "spectator"])
@pytest.mark.parametrize("method", ["catalogue", "new", "undo", "save", "load"])
def test_only_the_host_starts_undoes_saves_and_loads(caller, method):
    assert Client().start().error(method, caller)["kind"] == "forbidden"


@pytest.mark.parametrize("caller", [1, "spectator"])
def test_a_caller_cannot_claim_another_seat(caller):
    client = Client().start()
    assert client.error("view", caller, seat=0)["kind"] == "forbidden"
    assert client.error("play", caller, seat=0, move="roll")["kind"] == "forbidden"
    assert client.error("view", caller, caller_is="host")["kind"] == "invalid_params"


def test_a_seat_that_the_game_lacks_is_refused():
    client = Client().start()
    assert client.error("view", 4, seat=4)["kind"] == "invalid_params"
    assert client.error("play", seat=-1, move="roll")["kind"] == "invalid_params"


def test_a_move_out_of_turn_or_for_chance_is_refused_in_the_players_words():
    client = Client().start()
    error = client.error("play", 1, seat=1, move="lay 12")
    assert error["sentence"] == "Not yet, Basile: it’s for Alice to play."
    assert client.error("play", 0, seat=0, move="die 6")["kind"] == "illegal_move"


def test_a_move_sent_twice_is_played_once_even_when_it_is_legal_again():
    client = Client().start(players=[{}], race_only=True, deck="plain")
    client.call("play", seat=0, move="roll", revision=1)
    assert client.acting()["moves"][0]["notation"] == "roll"
    error = client.error("play", seat=0, move="roll", revision=1)
    assert (error["kind"], error["revision"]) == ("stale", 2)
    client.call("undo")
    assert client.error("play", seat=0, move="roll", revision=1)["kind"] == "stale"
    assert client.error("undo", revision=2)["kind"] == "stale"


@pytest.mark.parametrize("seed", range(4))
def test_revisions_rise_and_events_since_stay_right_through_undo_load_and_restart(seed):
    luck, snapshots = random.Random(seed), []
    client = Client(store=snapshots.append).start(deck=SHORT_DECK)
    save, logs = client.call("save")["save"], {0: []}
    for _ in range(50):
        before = client.table.revision
        match luck.choice(["play"] * 8 + ["undo"] * 3 + ["restart", luck.choice(["load", "new"])]):
            case "restart":
                client = Client(snapshot=snapshots[-1], store=snapshots.append)
                assert client.table.revision == before
            case "undo" if "result" in client.send("undo"):
                assert client.table.revision == before + 1
            case "load":
                assert client.call("load", save=save)["game"] == before + 1
            case "play" if not client.call("view")["view"]["is_over"]:
                assert client.step(luck.choice)["revision"] == before + 1
            case "new":
                assert client.start(deck=SHORT_DECK, seed=before).table.revision == before + 1
        whole = client.call("view", seat=0, since=0)["events"]
        for since, log in list(logs.items())[-12:]:
            scene = client.call("view", seat=0, since=since)
            assert log[: scene["offset"]] + scene["events"] == whole
        logs[client.table.revision] = whole


def test_events_that_a_client_has_are_not_sent_again():
    client = Client().start()
    first, second = client.step(), client.step()
    assert (first["offset"], second["offset"]) == (0, len(first["events"]))
    assert client.call("view")["events"] == []
    assert client.call("view", since=99)["offset"] == 0


def test_bots_play_at_once_and_undo_goes_back_to_a_persons_last_decision():
    client = Client().start(players=WITH_BOT)
    assert client.error("undo")["refusal"]["code"] == "nothing_to_undo"
    opening = client.acting()
    assert client.step()["automatic"] == "end"
    assert {"kind": "turn-began", "seat": 1, "sentence": "It’s Owl’s turn."} in client.step()[
        "events"
    ]
    assert client.acting()["view"]["seat"] == 0
    assert client.call("undo", seat=0)["view"] == opening["view"]


def test_a_table_of_bots_plays_to_the_end():
    assert Client().call("new", players=[{"bot": "random"}] * 2, seed=1)["view"]["is_over"]


@pytest.mark.parametrize(("effect", "automatic"), [("again", "obey"), ("skip 1", None)])
def test_obeying_is_automatic_only_on_a_welcome_card(effect, automatic):
    cards = [{"number": n, "effect": effect} for n in range(1, 7)]
    deck = {"cards": cards + [{"number": n} for n in range(7, 20)]}
    scene = Client().start(deck=deck, race_only=True).step()
    assert (len(scene["moves"]), scene["automatic"]) == (2, automatic)


def test_a_save_names_its_players_as_other_frontends_do():
    save = Client().start(players=WITH_BOT).call("save")["save"]
    meta = {"names": ["Alice", None], "bots": [None, "greedy"], "characters": ["🐸", None]}
    assert nr.loads(save).meta == meta
    first = {**WITH_BOT[0], "bot": None, "person": "Alice", "has_stand_in": False}
    assert Client().call("load", save=save)["players"][0] == first


@pytest.mark.parametrize(
    "meta", [None, [1], {"names": "Al"}, {"names": [3, "x" * 999, "C"], "bots": [[]]}]
)
def test_a_save_with_another_programs_meta_loads(meta):
    save = nr.dumps(nr.Match.start(nr.make_rules(), 2, meta=meta))
    assert [p["name"] for p in Client().call("load", save=save)["players"]] == ["Fox", "Owl"]


def test_what_cannot_be_played_is_refused_and_the_game_goes_on():
    client = Client().start()
    by_hand = nr.dumps(nr.Match.by_hand(nr.make_rules(), 2))
    assert "by hand" in client.error("load", save=by_hand)["message"]
    assert client.error("load", save="{}")["kind"] == "bad_save"
    assert "'greedy'" in client.error("new", players=[{}, {"bot": "gredy"}])["message"]
    assert client.error("new", players=[{}, {}], deck={"cards": [{"number": 2}]})["problems"]
    assert client.error("new", players=[{}] * 7)["kind"] == "bad_setup"


def test_no_request_reads_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.json").write_text(json.dumps(SHORT_DECK))
    (tmp_path / "cat.png").write_bytes(b"a picture")
    client, two = Client(), [{}, {}]
    for path in ("mine.json", str(tmp_path / "mine.json")):
        assert "no deck named" in client.error("new", players=two, deck=path)["message"]
        empty = {"name": path, "base64": ""}
        assert client.error("new", players=two, deck_file=empty)["kind"] == "bad_deck"
        assert client.error("load", save=path)["kind"] == "bad_save"
    pictured = {**SHORT_DECK, "picture": "cat.png"}
    assert "no folder" in client.error("new", players=two, deck=pictured)["message"]


def test_a_deck_can_be_uploaded():
    sheet = "number;text\n" + "".join(f"{n};Été {n}\n" for n in range(1, 11))
    upload = {"name": "summer.csv", "base64": b64encode(sheet.encode("cp1252")).decode()}
    client = Client().start(deck_file=upload)
    assert client.call("view", include=["rules"])["rules"]["cards"][2]["text"] == "Été 2"
    bad = {**upload, "base64": "é"}
    assert "not base64" in client.error("new", players=[{}, {}], deck_file=bad)["message"]


def test_a_change_that_cannot_be_stored_is_refused():
    disk = []

    def store(snapshot):
        if disk:
            raise OSError("the disk is full")
        disk.append(snapshot)

    client = Client(store=store).start()
    assert client.error("play", 0, seat=0, move="roll")["kind"] == "not_stored"
    assert "disk is full" in client.error("play", seat=0, move="roll")["message"]


@pytest.mark.parametrize("snapshot", ["", "[]", '{"revision": 1, "game": 1, "save": "{}"}'])
def test_a_damaged_snapshot_is_a_save_error(snapshot):
    with pytest.raises(nr.SaveError):
        Table(snapshot=snapshot)


def versioned(version, dice):
    @frozen
    class Dice(HouseRule):
        @hookimpl
        def nathan_settings(self, settings):
            return type(settings)(gifts=settings.gifts, dice=dice)

    class Plugin:
        __version__ = version

        @hookimpl
        def nathan_house_rules(self):
            return [Dice]

    return [Plugin()]


def test_a_game_that_a_changed_plugin_rewinds_is_a_new_revision_with_a_warning():
    snapshots = []
    client = Client(store=snapshots.append, plugins=versioned("1", dice=1))
    client.start(house_rules=[{"name": "dice"}]).step()
    later = Client(snapshot=snapshots[-1], plugins=versioned("2", dice=2))
    assert later.call("view")["game"] == later.table.revision == 3
    assert "resumes" in later.call("load", save=client.call("save")["save"])["warning"]


def test_the_catalogue_lists_what_new_takes_and_survives_a_faulty_offer():
    @frozen
    class Toll(HouseRule):
        """Pay to pass."""

        price: int

    class Faulty:
        @hookimpl
        def nathan_decks(self):
            return {"torn": {"cards": []}}

    listed = Client(plugins=[Toll, Faulty()]).call("catalogue", language="fr")
    decks, rules, bots = (
        {one["name"]: one for one in listed[k]} for k in ("decks", "house_rules", "bots")
    )
    assert decks["lighthouse"]["title"] == "Le chat du phare"
    assert rules["bump"]["options"] == [{"name": "steps", "default": 3}]
    assert "recule" in rules["bump"]["help"]
    assert "oies" in rules["goose"]["help"]  # Though it cannot be played on the plain deck.
    assert rules["toll"] == {"name": "toll", "help": "Pay to pass.", "options": [{"name": "price"}]}
    assert bots["greedy"]["help"]
    assert "torn" not in decks
    assert "'torn'" in listed["problems"][0]
