import sys
import tomllib

import pytest

import nathan_rules as nr
from nathan_rules.render import Narrator
from nathan_rules.render._messages import our_messages
from nathan_rules.testing import position
from tests.plugins.kit import plugin
from tests.table.client import Client

GERMAN = {
    "name.1": "Eule",
    "card.picture": "Karte {number}",
    "to.pile": "auf den Stapel",
    "from.board": "vom Brett",
    "event.card-moved": "{card:card} wandert {source} {to}.",
    "event.turn-began": "{player} ist dran.",
    "event.drew": "{player} zieht {cards}.",
    "menu.roll": "Würfeln",
    "question.roll": "{player}, würfle!",
    "rule.bump": "Schubsen",
}


def pack(**languages):
    return f"@hookimpl\ndef nathan_messages(): return {languages!r}"


def narrator(language="de"):
    return Narrator(nr.make_rules(), language=language)


@pytest.fixture
def german(install):
    install("german", pack(de=GERMAN))


@pytest.mark.parametrize("language", ["de", "de_AT"])
def test_an_installed_pack_is_heard(german, language):
    assert narrator(language).move(nr.Roll()) == "Würfeln"


def test_a_sentence_that_lacks_a_piece_is_all_english(german):
    def moved(source):
        return narrator().event(nr.CardMoved(card=9, source=source, to="pile"))

    assert moved("board") == "Karte 9 wandert vom Brett auf den Stapel."
    assert moved(nr.Hand(1)) == "Card 9 goes from Eule’s hand to the pile."
    assert narrator().move(nr.Give(9, to=1)) == "Give card 9 to Eule"
    assert narrator().message("terminal.give", card=9) == "Give card 9"
    draws = [nr.Drew(seat=1, card=9), nr.Drew(seat=1, card=4)]
    assert narrator().events(draws[:1]) == ("Eule zieht Karte 9.",)
    assert narrator().events(draws) == ("Eule draws 2 cards: 9, 4.",)


def test_a_piece_that_a_sentence_does_not_show_may_be_lacking(german):
    rules = nr.make_rules()
    assert rules.deck.card(4).effects
    view = nr.view(rules, position(rules, pawns=[4, 0]), 0)
    assert narrator().prompt(view) == "Fox, würfle!"


def test_a_pack_cannot_reword_our_languages_and_is_not_imported_for_them(
    install, nathan, monkeypatch
):
    loud = {"menu.roll": "ROLL"}
    install("loud", pack(en=loud, fr=loud, fr_CA=loud, de={}))
    assert narrator("en-GB").move(nr.Roll()) == "Roll the die"
    assert narrator("fr-CA").move(nr.Roll()) == "Lancer le dé"
    monkeypatch.setenv("LANGUAGE", "C.UTF-8")
    assert nathan("demo", "--seed", "1")[0] == 0
    assert "loud" not in sys.modules
    assert narrator("de").move(nr.Roll()) == "Roll the die"
    assert "Not used" in nathan("plugins")[1]


def test_a_plugin_that_offers_more_than_messages_is_no_pack(install):
    bots = "\n@hookimpl\ndef nathan_bots(): return {'first': lambda view: view.legal_moves[0]}"
    install("mixed", pack(de=GERMAN) + bots)
    assert narrator().move(nr.Roll()) == "Roll the die"
    assert "first" in [bot.name for bot in nr.catalogue().bots]


def test_a_plugin_of_the_game_wins_over_a_pack(german):
    rules = nr.make_rules(plugins=[plugin(messages={"de": {"menu.roll": "Los"}})])
    assert Narrator(rules, language="de").move(nr.Roll()) == "Los"


@pytest.mark.parametrize(
    "source",
    ["1 / 0", "@hookimpl\ndef nathan_messages(): 1 / 0", pack(es={"menu.roll": "{"}), pack(es=3)],
)
def test_a_broken_plugin_does_not_silence_a_pack(german, install, source):
    install("broken", source)
    assert narrator().move(nr.Roll()) == "Würfeln"


def test_a_fault_in_the_language_asked_for_names_its_pack(install):
    install("broken", pack(de={"menu.roll": "{"}))
    with pytest.raises(nr.PluginError, match=r"'broken'.*menu\.roll"):
        narrator()


def test_the_table_hears_a_pack(german):
    client = Client().start()
    assert client.call("view", seat=0, language="de")["prompt"] == "Alice, würfle!"
    rules = client.call("catalogue", language="de")["house_rules"]
    assert {rule["name"]: rule["help"] for rule in rules}["bump"] == "Schubsen"


def test_the_command_hears_a_pack(german, nathan):
    status, told = nathan("demo", "--seed", "1", "--lang", "de")
    assert status == 0 and "Eule" in told
    assert "choose from en, fr, de" in "".join(map(str, nathan("demo", "--lang", "es")))


def test_the_command_counts_a_packs_keys_and_lists_the_rest(german, install, nathan):
    assert f"{len(GERMAN) - 1} of {len(our_messages())} keys" in nathan("plugins")[1]
    rest = tomllib.loads(nathan("plugins", "--missing", "de")[1])
    assert rest["event"]["laid"] == "{player} lays card {card}."
    assert "roll" not in rest["menu"]
    install("rest", pack(de=rest))
    assert nathan("plugins", "--missing", "de") == (0, "")


def test_the_command_warns_of_a_field_that_is_not_promised(install, nathan):
    install("typo", pack(de={"event.laid": "{spieler} legt {card}."}))
    assert "it may use card, player, but not spieler" in nathan("plugins")[1]
