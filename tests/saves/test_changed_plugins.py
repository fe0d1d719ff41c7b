"""A save outlives a change to its plugin."""

import json
import pickle

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from tests.support import deck_data
from tests.table.client import Client


def boost(steps, version=None):
    """The rule as its author has it today."""

    @frozen
    class Boost(p.HouseRule):
        __version__ = version

        @p.hookimpl
        def nathan_instead(self, effect: p.Advance):
            return [p.Advance(effect.steps + steps)]

    return Boost


FIRST = boost(1, "1")


def played(rolls, rule=FIRST):
    match = nr.Match.start(nr.make_rules(deck_data(last=200), [rule()]), 2, seed=1, race_only=True)
    for _ in range(rolls):
        match = match.play("roll")
    return match


def resumed(text, rule):
    with pytest.warns(nr.SaveWarning, match="the plugin 'tests'"):
        return nr.loads(text, plugins=[rule])


@pytest.mark.parametrize("version", ["1", "2"])
def test_opening_and_saving_loses_no_history(version):
    match, edited = played(10), boost(2, version)
    again = nr.loads(nr.dumps(resumed(nr.dumps(match), edited)), plugins=[edited])
    assert (again.state, again.moves) == (match.state, ())
    later = nr.loads(
        nr.dumps(again.play("roll").undo().play("roll").with_meta(1)), plugins=[edited]
    )
    (kept,) = nr.earlier_saves(later)
    assert nr.loads(kept, plugins=[FIRST]) == match


def test_the_history_comes_back_with_the_old_rule_if_nobody_has_played_since():
    match = played(10)
    text = nr.dumps(resumed(nr.dumps(match), boost(2)))
    back = nr.loads(text, plugins=[FIRST])
    assert (back, nr.earlier_saves(back)) == (match, ())


def test_each_change_adds_one_save_and_no_second_deck():
    text = nr.dumps(played(4))
    size = len(text)
    for steps in range(2, 8):
        text = nr.dumps(resumed(text, boost(steps)).play("roll"))
    assert len(nr.earlier_saves(nr.loads(text, plugins=[boost(7)]))) == 6
    assert len(text) < size + 6 * 2000


def test_a_pickled_match_keeps_its_earlier_saves():
    text = nr.dumps(nr.Match.start(nr.make_rules(), 2, seed=1).play("roll"))
    with pytest.warns(nr.SaveWarning):
        match = nr.loads(json.dumps(json.loads(text) | {"rules_revision": 9, "moves": ["end"]}))
    assert nr.earlier_saves(pickle.loads(pickle.dumps(match))) == nr.earlier_saves(match) != ()


def test_a_change_that_shows_only_in_the_current_turn_is_noticed():
    deck = deck_data(dict.fromkeys(range(1, 20), "skip 1"))
    match = nr.Match.start(nr.make_rules(deck, [FIRST()]), 2, seed=1, race_only=True)
    waiting = match.play("roll")
    assert waiting.state.prompt == "parry"
    assert resumed(nr.dumps(waiting), boost(9, "1")).state == match.state


@pytest.mark.parametrize("with_rules", [False, True])
def test_a_renamed_option_names_its_rule_and_is_no_damage(with_rules):
    @frozen
    class Bonus(p.HouseRule):
        steps: int = 1

    text = nr.dumps(nr.Match.start(nr.make_rules("plain", [Bonus()]), 2))

    @frozen
    class Bonus(p.HouseRule):
        spaces: int = 1

    how = {"rules": nr.make_rules("plain", [Bonus()])} if with_rules else {"plugins": [Bonus]}
    with pytest.raises(nr.SaveError, match="rule 'bonus' has no option 'steps'") as caught:
        nr.loads(text, **how)
    assert (caught.value.code, "damage" in str(caught.value)) == ("needs_plugin", False)


def test_an_instruction_that_has_lost_a_field_is_no_damage():
    @frozen
    class Hop(p.Instruction):
        steps: int

    text = nr.dumps(nr.Match.start(nr.make_rules(deck_data({3: "hop 2"}), plugins=[Hop]), 2))

    @frozen
    class Hop(p.Instruction):
        pass

    with pytest.raises(nr.SaveError, match="a plugin has changed, and card 3") as caught:
        nr.loads(text, plugins=[Hop])
    assert (caught.value.code, "damage" in str(caught.value)) == ("needs_plugin", False)


def test_an_earlier_save_still_opens_once_a_spelling_is_corrected_in_the_deck():
    edited = boost(2)
    light = nr.dumps(resumed(nr.dumps(played(6)), edited).play("roll"), deck=False)
    data = deck_data(last=200)
    data["cards"][-1]["text"] = "Hello"
    corrected = nr.loads(light, rules=nr.make_rules(data, [edited()]))
    earlier = nr.loads(nr.earlier_saves(corrected)[0], plugins=[FIRST])
    assert (earlier.moves, earlier.rules.deck.card(200).text) == (played(6).moves, "Hello")


def test_a_save_whose_keys_were_sorted_is_carried_without_its_deck():
    text = json.dumps(json.loads(nr.dumps(played(6))), sort_keys=True)
    (kept,) = json.loads(nr.dumps(resumed(text, boost(2))))["earlier"]
    assert json.loads(kept)["deck"] is None


@pytest.mark.parametrize("others", [0, 1])
def test_a_save_whose_earlier_saves_were_dropped_or_swapped_is_damaged(others):
    data = json.loads(nr.dumps(resumed(nr.dumps(played(6)), boost(2))))
    data["earlier"] = [nr.dumps(played(3))] * others
    with pytest.raises(nr.SaveError, match="checksum of its game"):
        nr.loads(json.dumps(data), plugins=[FIRST])


def roll_at(client):
    scene = client.call("view")
    return client.call("play", revision=scene["revision"], seat=scene["view"]["seat"], move="roll")


def test_a_hand_over_from_before_a_resumption_is_never_the_last_thing_to_undo():
    snapshots = []
    client = Client(store=snapshots.append, plugins=[FIRST])
    game = {"deck": deck_data(last=200), "house_rules": [{"name": "boost"}], "race_only": True}
    client.call("new", revision=0, players=[{}, {}, {}], seed=3, **game)
    for _ in range(4):
        scene = roll_at(client)
    client.call("hand_over", revision=scene["revision"], player=2, bot="greedy")
    client = Client(snapshot=snapshots[-1], plugins=[boost(2)])
    for _ in range(6):
        roll_at(client)
        assert "is_hand_over" not in client.call("view", include=["undo"])["undo"]


def test_a_table_whose_history_comes_back_tells_its_clients_of_a_new_game():
    snapshots = []
    Client(store=snapshots.append, plugins=[FIRST]).call(
        "load", revision=0, save=nr.dumps(played(6))
    )
    client = Client(snapshot=snapshots[-1], store=snapshots.append, plugins=[boost(2)])
    before = client.call("rename", revision=2, player=0, name="Ann")
    again = Client(snapshot=snapshots[-1], plugins=[boost(2)]).call("view")
    back = Client(snapshot=snapshots[-1], plugins=[FIRST]).call("view")
    assert [(one["revision"], one["game"]) for one in (before, again, back)] == [
        (3, 2),
        (3, 2),
        (4, 4),
    ]
