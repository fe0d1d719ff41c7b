"""Entry points: installing a plugin adds names, and changes no game."""

import copy
import importlib
import json
import os
import pickle
import sys
from types import SimpleNamespace

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import hookimpl
from nathan_rules.testing import position, script
from tests.plugins.kit import deck, plugin


def crier(name):
    return f"""
from nathan_rules import Rolled

@frozen
class {name}(HouseRule):
    times: int = 1

    @hookimpl
    def nathan_after(self, event: Rolled):
        return [Announce("{name}")] * self.times

@frozen
class {name}Hop(Instruction):
    def expand(self, rules, state):
        yield WalkPawn(state.turn, 1)

@hookimpl
def nathan_house_rules(): return [{name}]
@hookimpl
def nathan_effects(): return [{name}Hop]
"""


def cries(rules):
    _, events = script(rules, position(rules), "roll, die 1")
    return [event.text for event in events if isinstance(event, nr.Said)]


def test_installed_rules_run_in_the_order_named_whatever_the_path(install):
    install("owls", crier("Owl"))
    install("cats", crier("Cat"))
    assert cries(nr.make_rules("plain", ["owl", "cat:times=2"])) == ["Owl", "Cat", "Cat"]
    assert cries(nr.make_rules("plain", ["cat", "owl"])) == ["Cat", "Owl"]


def test_a_game_that_names_no_plugin_imports_none(install):
    before = nr.make_rules()
    install("owls", crier("Owl") + "@hookimpl\ndef nathan_decks(): return {'lighthouse': {}}")
    rules = nr.make_rules()
    nr.Match.start(rules, 2, seed=1).autoplay()
    assert (rules, cries(rules)) == (before, [])
    assert "owls" not in sys.modules


def test_nothing_is_remembered_between_two_lookups(install):
    with pytest.raises(nr.SetupError):
        nr.make_rules("plain", ["owl"])
    install("owls", crier("Owl"))
    assert cries(nr.make_rules("plain", ["owl"])) == ["Owl"]


def test_two_entry_points_of_one_name_both_load(install):
    install("owls", crier("Owl"), entry="plugin")
    install("cats", crier("Cat"), entry="plugin")
    assert cries(nr.make_rules("plain", ["owl", "cat"])) == ["Owl", "Cat"]


def test_a_name_offered_twice_names_both_owners(install):
    install("owls", crier("Owl"))
    install("more-owls", crier("Owl"))
    with pytest.raises(nr.PluginError, match=r"'more-owls' and 'owls' both offer .* 'owl'"):
        nr.make_rules("plain", ["owl"])
    chosen = importlib.import_module("owls")
    assert nr.make_rules("plain", ["owl"], plugins=[chosen]).house_rules == (chosen.Owl(),)


def test_a_plugin_passed_in_cannot_shadow_a_built_in():
    with pytest.raises(nr.PluginError, match="both offer the deck 'plain'"):
        nr.make_rules("plain", plugins=[plugin(decks={"plain": deck()})])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", ModuleNotFoundError),
        ("def broken(:", SyntaxError),
        ("raise SystemExit(3)", SystemExit),
        ("@hookimpl\ndef nathan_house_rules(): return 1 / 0", ZeroDivisionError),
        ("@hookimpl\ndef nathan_house_rule(): return []", TypeError),
    ],
)
def test_a_broken_plugin_stops_only_the_games_that_may_need_it(install, source, cause):
    install("owls", crier("Owl"))
    install("cracked", source)
    assert cries(nr.make_rules("plain", ["owl"])) == ["Owl"]
    with pytest.raises(nr.PluginError, match="plugin 'cracked'") as caught:
        nr.make_rules("plain", ["zzz"])
    assert isinstance(caught.value.__cause__, cause)
    with pytest.raises(nr.DeckError, match="plugin 'cracked'"):
        nr.load_deck(deck({3: "zzz"}))
    with pytest.raises(nr.SetupError, match="did you mean 'owl'"):
        nr.make_rules("plain", ["owll"])


def test_rules_pickle_and_compare_as_their_deck_and_house_rules(install):
    install("owls", crier("Owl"))
    module, data = importlib.import_module("owls"), deck({3: "owl-hop"})
    rules = nr.make_rules(data, ["owl:times=2"], plugins=[module])
    installed = nr.make_rules(data, [module.Owl(2)])
    for twin in (pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules), installed):
        assert (twin, hash(twin), cries(twin)) == (rules, hash(rules), ["Owl", "Owl"])
    assert rules != nr.make_rules(data, ["owl"])


def test_a_save_finds_an_installed_plugin_or_names_what_is_missing(install):
    install("owls", crier("Owl"))
    match = nr.Match.start(nr.make_rules(deck({3: "owl-hop"}), ["owl"]), 2, seed=1).play("roll")
    saved = nr.dumps(match)
    assert nr.loads(saved) == match
    del sys.path[0]
    with pytest.raises(nr.SaveError, match="owl"):
        nr.loads(saved)


def test_a_plugin_whose_installation_was_interrupted_hides_no_other(install, tmp_path):
    install("owls", crier("Owl"))
    install("larks", crier("Lark"))
    next(tmp_path.glob("site-larks/*/METADATA")).write_text("")
    offered = {offer.name: offer.plugin for offer in nr.catalogue().house_rules}
    assert (offered["owl"], offered["lark"]) == ("owls", "larks")


def test_a_plugin_that_is_installed_into_a_folder_of_the_path_is_seen(install, tmp_path):
    install("owls", crier("Owl"))
    install("foxes", crier("Fox"))
    info, hidden = tmp_path / "site-foxes" / "foxes-1.0.dist-info", tmp_path / "hidden"
    info.rename(hidden)
    os.utime(info.parent, (0, 0))  # Or both changes may fall within one tick of the disk's clock.
    with pytest.raises(nr.SetupError):
        nr.make_rules("plain", ["fox"])
    hidden.rename(info)
    assert cries(nr.make_rules("plain", ["fox"])) == ["Fox"]


def offering(source, *effects):
    return SimpleNamespace(
        nathan_decks=hookimpl(lambda: {"ours": source}), nathan_effects=hookimpl(lambda: effects)
    )


def test_an_offered_deck_is_read_again_once_its_data_or_its_file_has_changed(tmp_path):
    data, file = {"cards": []}, tmp_path / "ours.json"
    for cards in (5, 12):
        data["cards"] = [{"number": number} for number in range(1, cards + 1)]
        file.write_text(json.dumps(data))
        for source in (data, file):
            assert nr.load_deck("ours", plugins=[offering(source)]).last == cards


def test_an_offered_deck_is_read_again_once_an_instruction_is_another_class():
    data = {"cards": [{"number": 1, "effect": "hop"}, {"number": 2}]}
    for _ in range(2):
        hop = frozen(type("Hop", (nr.Instruction,), {"expand": lambda self, rules, state: ()}))
        (effect,) = nr.load_deck("ours", plugins=[offering(data, hop)]).card(1).effects
        assert type(effect) is hop
