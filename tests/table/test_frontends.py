"""What a frontend needs in order to set a game up and animate it, with no rule of its own."""

import json
import random
from base64 import b64decode, b64encode
from typing import ClassVar

import pytest
from attrs import field, frozen
from attrs.validators import ge, le

import nathan_rules as nr
from nathan_rules.plugin import HouseRule, hookimpl
from nathan_rules.render import Narrator
from nathan_rules.table._scene import labelled_move
from tests.table.client import SHORT_DECK, Client

GIF = b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


def file(name, data):
    return {"name": name, "base64": b64encode(data).decode()}


def rule(name, **options):
    return {"name": name, "options": options}


@pytest.mark.parametrize("seat", [None, 0])
@pytest.mark.parametrize(
    "house_rules",
    [
        [],
        ["starting-hand", "go-fish", "peek", "secret-trap"],
        ["reverse", "pick-a-die", "market", "coins"],
    ],
)
def test_the_changes_of_the_events_add_up_to_the_view(seat, house_rules):
    client, luck = Client(), random.Random(1)
    client.start(deck=SHORT_DECK, house_rules=[rule(name) for name in house_rules])
    scene = {"revision": 0, "view": {"is_over": False}}
    while not scene["view"]["is_over"]:
        client.step(luck.choice)
        scene = client.call("view", seat=seat, since=scene["revision"], include=["changes"])
        shown = {}
        for event in scene["events"]:
            shown |= event["changes"]
            if event["kind"] == "pawn-moved":
                assert shown["players"][event["seat"]]["position"] == event["to"]
        inexact = {name: scene["view"][name] for name in ("seat", "prompt", "is_chance", "markers")}
        assert shown | inexact == scene["view"] or not scene["events"]
    whole = client.call("view", seat=seat, since=0, include=["changes"])["events"]
    assert {tuple(e["changes"]) for e in whole[1:] if e["kind"] == "rolled"} <= {("dice",), ()}


def test_a_scene_says_whose_move_an_undo_takes_back_and_that_one_was_made():
    snapshots = []
    client = Client(store=snapshots.append).start(race_only=True)
    assert client.call("view", include=["undo"])["undo"] is None
    first = client.step()
    assert "undone" not in client.step()
    left = len(first["events"])
    assert client.call("view", include=["undo"])["undo"] == {"seat": 1, "offset": left}
    assert client.call("undo")["undone"] == client.step()["undone"] == 4
    assert Client(snapshot=snapshots[-1]).call("view")["undone"] == 4
    assert client.call("stop", include=["undo"])["undo"]["seat"] is None
    assert "undone" not in client.start().call("view")


@pytest.mark.parametrize("deck", ["goose", SHORT_DECK])
def test_a_games_setup_starts_another_like_it(deck):
    players = [{"name": "Zoé", "character": "🐸"}, {"bot": "random"}]
    client = Client().start(
        deck=deck,
        players=players,
        house_rules=[rule("bump", steps=2)],
        suggested=False,
        race_only=True,
    )
    setup = client.call("view", include=["setup"])["setup"]
    assert isinstance(setup["deck"], str) == isinstance(deck, str)
    assert Client().start(**setup).call("save") == client.call("save")


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("view", {"include": ["setup"]}),
        ("play", {"include": ["undo"], "seat": 0, "move": "roll"}),
        ("preview", {}),
        ("export", {"name": "a.csv"}),
    ],
)
def test_setting_up_is_the_hosts(method, params):
    assert Client().start().error(method, 0, **params)["kind"] == "forbidden"


def test_the_catalogue_has_suggestions_groups_and_labels():
    listed = Client().call("catalogue", language="fr")
    goose = next(deck for deck in listed["decks"] if deck["name"] == "goose")
    assert (goose["suggested_rules"], goose["suggested_race_only"]) == ([rule("goose")], True)
    bump = next(one for one in listed["house_rules"] if one["name"] == "bump")
    assert bump["group"] == "La course"
    assert "recul" in bump["labels"]["steps"].lower()


def test_a_preview_tells_the_rules_with_their_options_even_if_they_clash():
    client = Client()
    seen = client.call("preview", house_rules=[rule("bump", steps=5), rule("duel")], language="fr")
    assert "5 cases" in seen["house_rules"][0]["help"]
    assert set(seen["refusal"]["data"]["house_rules"]) == {"bump", "duel"}
    assert "pion" in seen["refusal"]["data"]["sentence"]
    assert client.call("preview", house_rules=[rule("teams")], seats=4)["refusal"] is None
    refusal = client.call("preview", house_rules=[rule("teams")], seats=3)["refusal"]
    assert refusal["data"]["house_rules"] == ["teams"]
    assert client.table.revision == 0


@pytest.mark.parametrize(
    ("asked", "option"),
    [
        (rule("bump", steps=0), {"name": "steps", "least": 1}),
        (rule("together", turns="many"), {"name": "turns", "least": 1, "most": 10_000}),
        (rule("handicap", steps=[-1]), {"name": "steps", "least": 0, "most": 1000}),
    ],
)
def test_a_bad_option_is_named_with_its_bounds(asked, option):
    error = Client().error("new", players=[{}, {}], house_rules=[asked])
    assert (error["kind"], error["house_rules"]) == ("bad_setup", [asked["name"]])
    assert error["option"] == option


@pytest.mark.parametrize(
    ("options", "at_fault"),
    [
        ({"steps_back": "far"}, {"name": "steps_back", "most": 9}),
        ({"steps_back": 10}, {"name": "steps_back", "most": 9}),
        ({}, {"name": "steps_back", "most": 9}),
        ({"steps_back": 1, "step": 0}, {"name": "step", "least": 1}),
        ({"steps_back": 1, "cards": "'step'"}, {"name": "cards"}),
        ({"steps_back": 1, "cards": [2, 1]}, {"name": "cards"}),
        ({"steps_back": 1, "size": "huge"}, {"name": "size"}),
        ({"steps_back": 1, "stpe": 1}, {"name": "step", "least": 1}),
        ({"steps_back": 1, "colour": 1}, None),
        ({"steps_back": 7, "step": 7}, None),
    ],
)
def test_a_bad_option_is_found_whatever_its_message_says(options, at_fault):
    def ascending(_rule, _field, cards):
        if cards != tuple(sorted(cards)):
            raise ValueError("one 'step' at a time")

    @frozen(kw_only=True)
    class Stroll(HouseRule):
        """Pawns stroll."""

        step: int = field(default=1, validator=ge(1))
        steps_back: int = field(validator=le(9))
        cards: tuple[int, ...] = field(default=(), validator=ascending)
        size: str = field(default="s", converter=lambda size: {"s": "s", "l": "l"}[size])

        def __attrs_post_init__(self):
            if self.step == self.steps_back == 7:
                raise ValueError("nobody would move")

    client = Client(plugins=[Stroll])
    error = client.error("new", players=[{}, {}], house_rules=[rule("stroll", **options)])
    assert (error["house_rules"], error.get("option")) == (["stroll"], at_fault)


def test_a_saves_fault_does_not_depend_on_the_words_that_it_quotes():
    data = json.loads(nr.dumps(nr.Match.start(nr.make_rules(SHORT_DECK), 2, seed=1)))
    error = Client().error("load", save=json.dumps(data | {"upgrade nathan-rules": 1}))
    assert "upgrade nathan-rules" in error["message"]
    assert error["fault"] == "damaged"


def test_a_bad_save_says_what_kind_of_fault_it_has():
    class Homework:
        @hookimpl
        def nathan_house_rules(self):
            return [Quiet]

    @frozen
    class Quiet(HouseRule):
        """Nobody speaks."""

    match = nr.Match.start(nr.make_rules(SHORT_DECK), 2, seed=1)
    data = json.loads(nr.dumps(match))
    saves = {
        "number,text": "not_a_save",
        "{}": "not_a_save",
        json.dumps(data | {"format": 99}): "too_new",
        json.dumps(data | {"seed": "2"}): "damaged",
        nr.dumps(match, deck=False): "needs_deck",
        nr.dumps(nr.Match.by_hand(match.rules, 2)): "by_hand",
        nr.dumps(
            nr.Match.start(nr.make_rules("plain", ["quiet"], plugins=[Homework()]), 2)
        ): "needs_plugin",
    }
    assert [Client().error("load", save=save)["fault"] for save in saves] == list(saves.values())


def test_pictures_come_with_a_deck_file_and_no_other_file_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sun.gif").write_bytes(GIF)
    sheet = file("ours.csv", "number,text,picture\n1,Un,photos/Été.GIF\n2,Deux,sun.gif\n".encode())
    pictures = [file("e\u0301te\u0301.gif", GIF)]
    client = Client()
    error = client.error("preview", deck_file=sheet | {"pictures": pictures}, language="fr")
    assert [(one["card"], one["code"]) for one in error["findings"]] == [(2, "picture_not_sent")]
    alone = client.error("preview", deck_file=sheet)["findings"]
    assert [one["code"] for one in alone] == ["picture_not_sent"] * 2
    pictures += [file("sun.gif", GIF), file("spare.gif", b" " * 10**6)]
    scene = client.start(deck_file=sheet | {"pictures": pictures}).call("view", include=["rules"])
    shown = [card["picture_data"][:14] for card in scene["rules"]["cards"]]
    assert shown == ["", "data:image/gif", "data:image/gif"]


def test_a_blank_sheet_reads_back_and_a_deck_prints():
    client = Client()
    sheet = client.call("export", name="../notre jeu.csv", language="fr")
    assert sheet["name"] == "notre jeu.csv"
    assert "texte" in b64decode(sheet["base64"]).decode().lower()
    assert client.call("preview", deck_file=sheet)["deck"]["last"] == 63
    page = client.call("export", name="a.html", deck=SHORT_DECK, house_rules=[rule("bump")])
    assert b"Page 14." in b64decode(page["base64"])
    assert client.error("export", name="a.exe")["kind"] == "bad_deck"


def test_a_move_that_names_a_player_has_a_label_without_the_name():
    players = [{"name": "Ask"}, {"name": "Alice"}, {"name": "Bob"}]
    client = Client().start(players=players, house_rules=[rule("go-fish")])
    moves = client.step(language="fr")["moves"]
    targets = [move["target"] for move in moves if move["kind"] == "ask-player"]
    assert [target["seat"] for target in targets] == [1, 2]
    (label,) = {target["label"] for target in targets}
    assert "…" in label
    assert not any("target" in move for move in moves if move["kind"] != "ask-player")


def test_so_has_one_with_no_message_and_a_secret_one_says_so():
    @frozen
    class Wink(nr.Move):
        notation: ClassVar[str] = "wink at {seat}"
        secret: ClassVar[bool] = True
        seat: int

    rules = nr.make_rules("plain")
    move = labelled_move(Wink(2), Narrator(rules))
    assert (move["target"], move["secret"]) == ({"seat": 2, "label": "wink at …"}, True)


def test_a_card_says_in_which_language_it_is_shown():
    deck = {"cards": [{"number": 1, "text": {"fr": "Un"}}, {"number": 2, "text": "Two"}]}
    cards = Client().start(deck=deck).call("view", include=["rules"])["rules"]["cards"]
    assert [card["language"] for card in cards[1:]] == ["fr", ""]


def test_an_event_that_lays_a_card_has_its_text_in_the_language_asked_for():
    match = nr.Match.start(nr.make_rules(), 2, seed=3)
    while match.state.laid < 5:
        match = match.autoplay()
    client = Client()
    client.call("load", revision=0, save=nr.dumps(match))
    events = client.call("view", since=0, language="fr")["events"]
    told = [(event["card"], event["story"]) for event in events if "story" in event]
    laid = [one.card for one in match.news(None) if isinstance(one, nr.Laid | nr.Exchanged)]
    assert laid and told == [(n, match.rules.deck.card(n).text_in("fr")) for n in laid]


def test_a_form_that_ticks_the_suggestions_itself_is_told_of_one_that_it_cannot_offer():
    deck = {**SHORT_DECK, "suggested_rules": ["bmup", "six-again"]}
    seen = Client().call("preview", deck=deck, suggested=False)
    assert [one["name"] for one in seen["deck"]["suggested_rules"]] == ["six-again"]
    (warning,) = seen["warnings"]
    assert warning["code"] == "unplayable_suggestion" and "bmup" in warning["sentence"]
