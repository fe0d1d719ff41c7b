"""A table knows who is a person, who played each move, and what a deck suggests."""

import json

from tests.table.client import Client

PEOPLE = [{"name": "Ann"}, {"name": "Bo"}]


def started(players=PEOPLE, **params):
    client = Client()
    client.call("new", players=players, seed=7, **params)
    return client


def bots_of(scene):
    return [player["bot"] for player in scene["players"]]


def test_only_a_lone_person_among_bots_has_a_forced_move_played():
    for players, automatic in ((PEOPLE, None), ([{}, {"bot": "greedy"}], "end")):
        scene = started(players).call("play", seat=0, move="roll")
        assert (len(scene["moves"]), scene["automatic"]) == (1, automatic)


def test_undo_takes_a_hand_over_back_and_leaves_the_players_own_moves():
    client = started()
    for seat, move in ((0, "roll"), (0, "end"), (1, "roll")):
        before = client.call("play", seat=seat, move=move)
    handed = client.call("hand_over", player=1, bot="greedy", include=["undo"])
    assert (handed["view"]["turn"], handed["undo"]["seat"], handed["undo"]["is_hand_over"]) == (
        0,
        1,
        True,
    )
    undone = client.call("undo", seat=1)
    assert (undone["view"], bots_of(undone)) == (before["view"], [None, None])
    assert client.call("undo")["view"]["prompt"] == "roll"


def test_undo_passes_over_what_a_bot_played_in_a_seat_that_a_person_has_again():
    client = started()
    client.call("hand_over", player=1, bot="greedy")
    for move in ("roll", "end"):
        client.call("play", seat=0, move=move)
    client.call("hand_over", player=1, bot=None)
    client.call("load", save=client.call("save")["save"])
    assert client.call("undo", since=0)["events"] == []


def test_a_deck_is_played_as_it_suggests_unless_that_is_declined():
    def begun(**params):
        save = json.loads(started(deck="goose", **params).call("save")["save"])
        return [rule["name"] for rule in save["house_rules"]], save["opening"]["race_only"]

    assert begun() == (["goose"], True)
    assert begun(suggested=False) == ([], True)
    assert begun(race_only=False) == (["goose"], False)


def test_a_language_that_is_no_code_is_a_wrong_parameter():
    error = started().send("view", caller=0, language="french")["error"]
    assert (error["data"]["kind"], "'french'" in error["message"]) == ("invalid_params", True)


def people_in(scene):
    return [player["person"] for player in scene["players"]]


def test_a_person_is_the_same_in_any_language_under_any_name_in_a_save_and_in_the_next_game():
    client = started([{"person": "a1"}, {"person": "b2", "name": "Bo"}])
    assert people_in(client.call("rename", player=1, name="Fox", language="fr")) == ["a1", "b2"]
    other = Client()
    scene = other.call("load", save=client.call("save")["save"], include=["setup"])
    assert people_in(scene) == people_in(other.call("new", **scene["setup"])) == ["a1", "b2"]
    assert other.error("new", players=[{"person": "a1"}] * 2)["kind"] == "bad_setup"


def test_a_player_with_no_person_is_known_by_the_name_that_the_game_began_with():
    players = [{}, {"name": "Cy", "character": "x"}, {"name": "Cy"}, *[{"name": "A"}] * 2]
    client, people = started(players), ["Fox", "Cy x", "Cy", "A 4", "A 5"]
    assert people_in(client.call("view", language="fr")) == people
    assert people_in(client.call("rename", player=1, name="Di")) == people
    alike = started([{"name": "A"}, {"name": "A"}, {"name": "A 1"}]).call("view")
    assert len(set(people_in(alike))) == 3


def test_a_scene_tells_a_stand_in_from_a_bot_that_began_the_game():
    client = started([*PEOPLE, {"bot": "greedy"}])
    for bot, expected in (("greedy", [False, True, False]), (None, [False] * 3)):
        scene = client.call("hand_over", player=1, bot=bot)
        assert [player["has_stand_in"] for player in scene["players"]] == expected
