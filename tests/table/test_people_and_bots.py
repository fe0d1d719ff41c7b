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
