"""What is kept from one request to the next never changes a result."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Instruction, WalkPawn
from nathan_rules.render import Narrator
from nathan_rules.testing import position, script
from tests.plugins.kit import deck, plugin
from tests.plugins.test_discovery import crier, cries
from tests.support import random_match


def test_a_deck_that_a_plugin_edits_is_read_again(tmp_path):
    data, path = deck({3: "again"}), tmp_path / "short.json"
    offers = plugin(decks={"in-memory": data, "on-disk": path})
    for effect in ("again", "back 1", "again"):
        data["cards"][2]["effect"] = effect
        path.write_text(json.dumps(data))
        for name in ("in-memory", "on-disk"):
            assert str(nr.make_rules(name, plugins=[offers]).deck.card(3).effects[0]) == effect


def test_a_kept_deck_follows_its_instructions_plugin(install):
    offers = plugin(decks={"short": deck({3: "owl-hop"})})
    install("owls", crier("Owl"))
    first = nr.make_rules("short", plugins=[offers]).deck.card(3).effects[0]
    del sys.modules["owls"]  # As a notebook or a reloading server does.
    second = nr.make_rules("short", plugins=[offers]).deck.card(3).effects[0]
    assert type(second) is sys.modules["owls"].OwlHop is not type(first)
    del sys.path[0]
    with pytest.raises(nr.DeckError, match="owl-hop"):
        nr.make_rules("short", plugins=[offers])


def test_a_save_opened_again_gets_the_plugin_that_is_installed_now(install, tmp_path):
    install("owls", crier("Owl"))
    saved = nr.dumps(nr.Match.start(nr.make_rules(deck(), ["owl"]), 2, seed=1))
    assert nr.loads(saved).rules is nr.loads(saved).rules
    (metadata,) = tmp_path.rglob("METADATA")
    metadata.write_text(metadata.read_text().replace("1.0", "2.0"))
    assert json.loads(nr.dumps(nr.loads(saved)))["plugins"][0]["version"] == "2.0"
    del sys.modules["owls"]
    assert type(nr.loads(saved).rules.house_rules[0]) is sys.modules["owls"].Owl
    del sys.path[0]
    with pytest.raises(nr.SaveError, match="install it"):
        nr.loads(saved)


def test_saves_that_differ_by_an_option_or_a_card_never_share_rules(install):
    install("owls", crier("Owl"))
    for times, effect in [(1, "again"), (2, "again"), (2, "back 1"), (1, "again")]:
        rules = nr.make_rules(deck({3: effect}), [f"owl:times={times}"])
        opened = nr.loads(nr.dumps(nr.Match.start(rules, 2, seed=1))).rules
        assert (opened.deck, len(cries(opened))) == (rules.deck, times)


def test_a_save_is_the_same_whichever_saves_came_before():
    rules = nr.make_rules(deck())
    one, other = (list(random_match(nr.Match.start(rules, 3, seed=4))) for _ in range(2))
    forwards = [nr.dumps(match) for match in one]
    assert forwards == [nr.dumps(match) for match in reversed(other)][::-1]
    assert forwards == [nr.dumps(match) for match in one]
    assert [json.loads(text)["moves"] for text in forwards] == [
        list(map(str, match.moves)) for match in one
    ]
    assert forwards[:-1] == [nr.dumps(nr.loads(text).undo()) for text in forwards[1:]]


def test_threads_that_share_more_rules_than_are_kept_get_their_own_saves():
    def request(job):
        match, text = job
        return nr.dumps(match), nr.dumps(nr.loads(text))

    starts = (nr.Match.start(nr.make_rules(deck(cards=n)), 2, seed=n) for n in range(8, 20))
    jobs = [(match, nr.dumps(match)) for one in starts for match in islice(random_match(one), 8)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(request, jobs * 3)) == [(text, text) for _, text in jobs] * 3
    finally:
        sys.setswitchinterval(interval)


def hop_by(steps):
    """The same instruction as a notebook's cell defines it each time that it is run."""

    @frozen
    class Hop(Instruction):
        def expand(self, rules, state):
            yield WalkPawn(state.turn, steps)

    return Hop


def hop_in(rules):
    return script(rules, position(rules, pawns=[0]), "roll, die 3")[0].position - 3


def test_a_class_that_is_defined_again_plays_its_new_code():
    offers = plugin(decks={"short": deck({3: "hop"})})
    match = nr.Match.start(nr.make_rules("short", plugins=[offers, hop_by(1)]), 2)
    saves = nr.dumps(match), nr.dumps(match, deck=False)
    for steps in (1, 2, 1):
        plugins = [offers, hop_by(steps)]
        assert hop_in(nr.make_rules("short", plugins=plugins)) == steps
        assert [hop_in(nr.loads(text, plugins=plugins).rules) for text in saves] == [steps, steps]


def test_a_plugin_that_is_changed_in_place_is_asked_again():
    effects, words = [hop_by(1)], {"en": {"announce.hello": "Hello"}}
    offers = plugin(effects=effects, messages=words, decks={"short": deck({3: "hop"})})
    text = nr.dumps(nr.Match.start(nr.make_rules("short", plugins=[offers]), 2))
    for steps, greeting in [(1, "Hello"), (2, "Good day")]:
        effects[0], words["en"]["announce.hello"] = hop_by(steps), greeting
        made = nr.make_rules("short", plugins=[offers])
        for rules in (made, nr.loads(text, plugins=[offers]).rules):
            assert hop_in(rules) == steps
            assert Narrator(rules).event(nr.Said(seat=0, text="hello")) == greeting


def test_decks_that_differ_only_in_what_they_suggest_are_kept_apart():
    data = deck()
    offers = plugin(decks={"short": data})
    for suggested, is_race in [((), False), (("chain",), False), (("chain",), True), ((), False)]:
        data.update(suggested_rules=list(suggested), suggested_race_only=is_race)
        for rules in (nr.make_rules(data), nr.make_rules("short", plugins=[offers])):
            match = nr.Match.start(rules, 2)
            light = nr.loads(nr.dumps(match, deck=False), plugins=[offers])
            for one in (rules.deck, nr.loads(nr.dumps(match)).rules.deck, light.rules.deck):
                assert (one.suggested_rules, one.suggested_race_only) == (suggested, is_race)
