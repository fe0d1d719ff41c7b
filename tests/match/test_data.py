import json

import pytest

import nathan_rules as nr
from nathan_rules.plugin import Say
from tests.support import random_match


def test_views_and_events_of_a_whole_game_are_plain_json():
    game = list(random_match(nr.Match.start(nr.make_rules(), 3, seed=1)))
    data = nr.to_data([*game[-1].news(0), *(match.view(0) for match in game[::20])])
    assert json.loads(json.dumps(data)) == data


def test_a_view_keeps_its_names_and_its_secrets():
    match = nr.Match.by_hand(nr.make_rules(), 2).play("roll").play("die 1").play("draw 1")
    own, other = nr.to_data([match.view(0), match.view(1)])
    assert own["legal_moves"] == [{"kind": "lay", "notation": "lay 1", "fields": {"card": 1}}]
    assert (own["hand"], other["hand"], other["players"][0]["cards"]) == ([1], [], None)
    assert own["deck"]["cards"][0]["texts"]["fr"] == match.rules.deck.card(1).text_in("fr")


def test_events_instructions_places_and_refusals_say_what_they_are():
    assert nr.to_data(nr.Obeyed(seat=1, card=4, effects=(Say("Hi"),))) == {
        "kind": "obeyed",
        "seat": 1,
        "card": 4,
        "effects": [{"kind": "say", "notation": 'say "Hi"', "fields": {"text": "Hi"}}],
    }
    assert nr.to_data(nr.CardMoved(card=None, source=nr.Hand(1), to="pile")) == {
        "kind": "card-moved",
        "card": None,
        "source": {"kind": "hand", "seat": 1},
        "to": "pile",
    }
    refusal = nr.Refusal("must_lay", "why", (("card", 3),))
    assert nr.to_data(refusal) == {"code": "must_lay", "message": "why", "details": {"card": 3}}


def test_a_state_or_a_match_is_refused_since_it_holds_secrets():
    match = nr.Match.start(nr.make_rules(), 2)
    for secret in (match, match.state, [match.state]):
        with pytest.raises(nr.SetupError):
            nr.to_data(secret)


def test_a_deck_finding_and_a_catalogues_entries_become_data():
    with pytest.raises(nr.DeckError) as caught:
        nr.load_deck({"cards": [{"number": 1, "effect": "bakc 1"}, {"number": 2}]})
    (finding,) = caught.value.findings
    assert nr.to_data(finding) == {
        **{"code": "unknown_instruction", "row": None, "card": 1, "mend": ""},
        "text": str(finding),
        "texts": {language: finding.text_in(language) for language in ("en", "fr")},
    }
    catalogue = nr.catalogue()
    assert nr.to_data(catalogue.house_rules) == nr.to_data(catalogue)["house_rules"]
    (bump,) = (offer for offer in catalogue.house_rules if offer.name == "bump")
    assert nr.to_data(bump.options) == [{"name": "steps", "default": 3, "is_required": False}]
