import pytest

import nathan_rules as nr
from nathan_rules.testing import position
from tests.table.client import Client

RULES = nr.make_rules()


def at_a_parry(seed):
    """A table at which seat 0 may parry, in the same position whatever the seed."""
    bad = next(card.number for card in RULES.deck.cards if not card.is_welcome and card.effects)
    state = position(RULES, pawns=[bad - 1, 3], parries=[1, 0])
    while True:
        match = nr.Match.from_state(RULES, state, seed=seed).play("roll")
        if match.state.prompt == "parry" and match.state.dice == (1,):
            client = Client()
            client.call("load", save=nr.dumps(match))
            return client, match
        seed += 1


def test_hints_are_the_librarys_with_the_labels_of_a_scene():
    client, match = at_a_parry(0)
    moves = {m["notation"]: m for m in client.call("view", seat=0, language="fr")["moves"]}
    expected = [
        {"move": moves[str(one.move)], "gain": one.gain, "error": one.error}
        for one in nr.hints(RULES, match.view(0), match.events())
    ]
    assert len(expected) == 2 and any(one["error"] for one in expected)
    assert client.call("hint", 0, seat=0, language="fr") == {"revision": 1, "hints": expected}


def test_a_hint_changes_nothing_and_does_not_depend_on_the_seed():
    (client, match), (other, other_match) = at_a_parry(0), at_a_parry(1000)
    assert match.seed != other_match.seed
    before = client.call("save")
    first = client.call("hint", seat=0)
    assert first == client.call("hint", seat=0) == other.call("hint", seat=0)
    assert client.call("save") == before


def test_a_seat_that_need_not_act_has_no_hint():
    client = Client().start()
    assert client.call("hint", 1, seat=1)["hints"] == []
    client.call("stop")
    assert client.call("hint", seat=0)["hints"] == []


@pytest.mark.parametrize(
    ("caller", "params", "kind"),
    [
        (1, {"seat": 0}, "forbidden"),
        ("spectator", {"seat": 0}, "forbidden"),
        ("spectator", {"seat": None}, "invalid_params"),
        ("host", {}, "invalid_params"),
        ("host", {"seat": 2}, "invalid_params"),
    ],
)
def test_a_hint_is_for_ones_own_seat(caller, params, kind):
    assert Client().start().error("hint", caller, **params)["kind"] == kind


def test_an_empty_table_has_no_hint():
    assert Client().error("hint", seat=0)["kind"] == "no_game"
