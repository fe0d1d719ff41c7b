"""A light save depends on how its deck plays, and on nothing else."""

import json

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Instruction, WalkPawn
from tests.plugins.kit import plugin
from tests.saves import test_format2_plugins as format2
from tests.support import deck_data, random_match
from tests.table.client import Client


@frozen
class Hop(Instruction):
    steps: int

    def expand(self, rules, state):
        yield WalkPawn(state.turn, self.steps)


def with_a_new_field(kind):
    """The instruction as a later release of its plugin might define it."""
    members = {"__annotations__": {"style": str}, "style": "plain", "__module__": kind.__module__}
    return frozen(type(kind.__name__, (kind,), members))


def deck(hop="hop 2", say='say "Helo"', **others):
    return deck_data({2: hop, 3: hop, 5: say}, **others)


def rules_on(data, kind=Hop):
    return nr.make_rules(data, plugins=[kind])


SVG = "data:image/svg+xml;base64"
*_, MATCH = random_match(nr.Match.start(rules_on(deck()), 3, seed=1, race_only=True))
LIGHT = nr.dumps(MATCH, deck=False)


@pytest.mark.parametrize("kind", [Hop, with_a_new_field(Hop)], ids=["as it was", "a new field"])
def test_a_light_save_survives_a_corrected_say_and_a_new_field(kind):
    data = deck(say='say "Hello"')
    given = nr.loads(LIGHT, rules=rules_on(data, kind))
    installed = nr.loads(LIGHT, plugins=[kind, plugin(decks={"test": data})])
    for match in (given, installed):
        assert (match.moves, match.state) == (MATCH.moves, MATCH.state)
        assert match.rules.deck.card(5).effects[0].text == "Hello"
        assert json.loads(nr.dumps(match, deck=False))["deck"] == json.loads(LIGHT)["deck"]


@pytest.mark.parametrize(
    "data",
    [deck("hop 3"), deck('hop 2 "high"'), deck(say=[]), deck(jokers=7), deck(gifts=[4])],
    ids=["an argument", "the new field", "no say", "jokers", "gifts"],
)
def test_a_light_save_refuses_a_deck_that_plays_differently(data):
    with pytest.raises(nr.SaveError, match="not the save's deck"):
        nr.loads(LIGHT, rules=rules_on(data, with_a_new_field(Hop)))


def test_a_light_snapshot_survives_a_new_field():
    snapshots, decks = [], {}
    client = Client(store=snapshots.append, decks=decks, plugins=[Hop]).start(deck=deck())
    for _ in range(5):
        client.step()
    restarted = Client(snapshot=snapshots[-1], decks=decks, plugins=[with_a_new_field(Hop)])
    restarted.step()
    client.step()
    one, other = (json.loads(table.call("save")["save"]) for table in (restarted, client))
    assert one["moves"] == other["moves"]


@pytest.fixture
def later_plugins():
    """The instructions of the released fixtures, each with one more field."""
    kinds = {type(one) for card in fair_rules().deck.cards for one in card.effects}
    return [with_a_new_field(kind) for kind in kinds if not kind._is_built_in]


def fair_rules(plugins=()):
    return nr.make_rules(format2.FOLDER / "fair.toml", plugins=plugins)


@pytest.mark.parametrize("name", ["fair", "carnival"])
def test_a_light_save_of_format_2_survives_a_new_field_on_every_instruction(name, later_plugins):
    path = format2.FOLDER / "saves" / f"light-{name}.json"
    source = format2.FOLDER / "fair.toml" if name == "fair" else name
    rules = nr.make_rules(source, plugins=later_plugins)
    assert any(hasattr(one, "style") for card in rules.deck.cards for one in card.effects)
    match = nr.load(path, rules=rules)
    assert len(match.moves) == len(json.loads(path.read_text())["moves"])
    assert nr.loads(nr.dumps(match, deck=False), rules=rules) == match


def test_a_light_snapshot_of_format_2_survives_a_new_field(later_plugins):
    decks = json.loads(format2.read("table-decks.json"))
    client = Client(snapshot=format2.read("table.snapshot"), decks=decks, plugins=later_plugins)
    assert client.table.revision == format2.EXPECTED["table"]["expected"]["revision"]
    assert client.step()["revision"] == client.table.revision


def test_rules_are_a_saves_own_whatever_the_bytes_of_their_pictures():
    def pictured(image, text="Hello"):
        data = deck_data(last=3)
        data["cards"][0] |= {"text": text, "picture": "a.svg", "picture_data": f"{SVG},{image}"}
        return nr.make_rules(data)

    text = nr.dumps(nr.Match.start(pictured("PHN2Zy8+"), 2))
    other = pictured("PHN2ZyAvPg==")
    assert nr.loads(text, rules=other).rules is other
    with pytest.raises(nr.SaveError, match="not the save's deck"):
        nr.loads(text, rules=pictured("PHN2Zy8+", "Goodbye"))
