"""The printable page, read as HTML. tests/web/test_printing.py measures it in a browser."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from attrs import evolve, frozen

from nathan_rules import make_rules
from nathan_rules._registry.factory import rules_and_warnings
from nathan_rules._registry.lookup import Registry
from nathan_rules.cli._app import run
from nathan_rules.plugin import HouseRule, hookimpl
from nathan_rules.render import Narrator
from nathan_rules.render._printing import overlong_warnings, printable_page, sentences

HOSTILE = '</style></title><script>alert(1)</script><img src=x onerror="alert(1)"> &amp; {card}'
PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, dict(attrs))
        if tag == "meta":
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def deck_of(*cards, **settings):
    numbered = [{"number": n, **card} for n, card in enumerate((*cards, {}), 1)]
    return {"title": "A story", "cards": numbered, **settings}


def page_of(deck, house_rules=(), language="en"):
    reader = Reader()
    reader.feed(printable_page(*rules_and_warnings(deck, house_rules, Registry()), language))
    return reader.tree.close()


def found(element, kind):
    return [one for one in element.iter() if kind in one.get("class", "").split()]


def text(element, kind):
    return " ".join("".join(one.itertext()) for one in found(element, kind))


def slot(page, number):
    return page.find(f".//*[@id='card-{number}']")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_card_is_there_with_all_that_it_shows(language):
    rules, page = make_rules(), page_of(None, language=language)
    narrator = Narrator(rules, language=language)
    assert page.get("lang") == language
    assert [len(found(sheet, "card")) for sheet in found(page, "sheet")] == [12] * 6
    assert len(found(page, "cut-marks")) == 6
    assert len(found(page, "joker")) == 8
    for number in range(64):
        card, shown = rules.deck.card(number), slot(page, number)
        assert text(shown, "number") == str(number)
        assert text(shown, "picture") == card.picture
        assert text(shown, "text") == card.text_in(language)
        assert text(shown, "instruction") == narrator.instructions(number)
        assert bool(found(shown, "gift")) == (number in rules.deck.gifts)
    assert text(slot(page, 4), "read-as").endswith(" forward 2")
    assert not found(page, "warnings")


def test_the_arrows_follow_the_spiral():
    page = page_of(deck_of(*[{}] * 7))
    sides = [arrow.get("class").split()[1] for arrow in found(page, "arrow")]
    assert sides == ["right", "right", "below", "below", "left", "left", "above", "right"]
    assert "3 across and 3 down (18 × 18 cm)" in text(page, "rules")


def test_an_image_is_carried_in_the_page():
    page = page_of(deck_of({"picture": "cat.gif", "picture_data": PIXEL}))
    assert slot(page, 1).find(".//image").get("href") == PIXEL


def test_text_stays_text_and_nothing_is_fetched():
    cards = {"text": HOSTILE, "picture": "<i>"}, {"effect": 'say "<script>"'}
    page = page_of(deck_of(*cards, title=HOSTILE))
    assert text(slot(page, 0), "text") == text(slot(page, 1), "text") == HOSTILE
    assert text(slot(page, 1), "picture") == "<i>"
    assert "<script>" in text(slot(page, 2), "instruction")
    assert not {one.tag for one in page.iter()} & {"script", "img", "i", "link"}
    assert "url(" not in page.find(".//style").text


def test_a_warning_stands_beside_its_card_in_the_readers_language():
    deck = deck_of({"text": "Un chat."}, {"text": "Bravo ! Avance de 2 cases."}, {}, {})
    (warning,) = rules_and_warnings(deck, (), Registry())[1]
    page = page_of(deck, language="fr")
    assert text(page, "warnings") == text(slot(page, 2), "warnings") == warning.text_in("fr")
    assert page.find(".//header//a").get("href") == "#card-2"


def test_a_warning_with_no_card_opens_the_proof():
    rules, (warning,) = rules_and_warnings(deck_of({"text": "Miss a turn."}), (), Registry())
    page = printable_page(rules, [evolve(warning, card=None)], "en")
    assert 'class="warnings"' in page.partition("</header>")[0]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_stated_length_of_a_story_fits(language):
    story = " ".join(card.text_in(language) for card in make_rules().deck.cards)
    cards = [
        {"text": story[start : start + 380], "picture": "🐈", "effect": "skip 1"}
        for start in range(0, len(story), 100)
    ]
    assert overlong_warnings(make_rules(deck_of(*cards)), language) == []


def test_a_longer_text_is_cut_warned_of_and_printed_whole_at_the_end():
    story = "The cat climbs the stairs. " * 40 + "The end."
    deck = deck_of({"text": story, "effect": "back 1"})
    page = page_of(deck)
    kept = text(slot(page, 1), "text")
    assert kept.endswith("…")
    assert len(kept) > 400
    assert story.startswith(kept[:-1])
    assert text(slot(page, 1), "instruction") == "Go back 1 space."
    assert [text(slot(page, 1), "warnings")] == overlong_warnings(make_rules(deck), "en")
    assert story in text(page, "full-texts")


def test_the_rules_are_those_of_this_deck():
    full = text(page_of(None), "rules")
    assert "the 63 picture cards and the 8 jokers" in full
    assert "(7, 14, 21, 27, 33, 38, 43, 47, 51, 54, 57)" in full
    assert "2 jokers with 2 to 4 players, one joker with 5 or 6 players" in full
    bare = text(page_of(deck_of({}, {}, jokers=0, gifts=[])), "rules")
    assert "exactly on card 3 " in bare
    for word in ("joker", "gift", "instruction", "miss a turn", "ten turns"):
        assert word in full
        assert word not in bare


@frozen
class Lavish(HouseRule):
    """Everything is <b>bigger</b>."""

    @hookimpl
    def nathan_settings(self, settings):
        owed = (0, 3, 3, 0, 0, 0)
        return evolve(settings, dice=2, faces=8, gifts=(5,), jokers_owed=owed, open_hands=True)

    @hookimpl
    def nathan_check(self, players):
        return None if players in (3, 4, 5) else "it takes three to five"


def test_house_rules_are_listed_and_their_settings_are_followed():
    page = page_of(None, [Lavish()])
    rules = text(page, "rules")
    assert "Everything is <b>bigger</b>." in rules
    assert "For 3 to 5 players. You need 2 dice with 8 faces" in rules
    assert "3 jokers with 3 players, none with 4 or 5 players" in rules
    assert "hidden" not in rules
    assert len(found(page, "gift")) == len(found(slot(page, 5), "gift")) == 1


def test_a_deck_gets_the_race_and_the_house_rule_that_it_suggests():
    page = page_of("goose")
    assert "For 1 to 6 players" in text(page, "rules")
    assert "draw" not in text(page, "rules")
    assert "fly with the geese" in text(page, "rules")
    assert not found(page, "warnings")


@pytest.mark.parametrize(
    ("house_rules", "bounces"),
    [([], True), (["bump"], True), (["stay-put"], False), (["no-exact-roll"], False)],
)
def test_a_bounce_is_explained_only_where_pawns_bounce(house_rules, bounces):
    assert ("count the rest backwards" in text(page_of("plain", house_rules), "rules")) == bounces


CHAINED = deck_of({}, {"effect": "forward 2"}, {}, {"effect": "forward 1"}, *[{}] * 40)


@pytest.mark.parametrize(
    ("sentence", "deck", "house_rules"),
    [
        ("may share a card", "goose", []),
        ("may share a card", CHAINED, ["bump"]),
        ("may share a card", CHAINED, ["duel"]),
        ("do not obey that one", CHAINED, ["chain"]),
        ("clockwise", CHAINED, ["reverse"]),
        ("The youngest starts", CHAINED, ["roll-to-start"]),
        ("move your pawn that many", CHAINED, ["handicap:steps=[0,2]"]),
        ("You need one die", CHAINED, ["pick-a-die"]),
        ("The first pawn", CHAINED, ["together"]),
    ],
)
def test_a_sentence_is_left_out_where_a_house_rule_changes_it(sentence, deck, house_rules):
    assert sentence not in text(page_of(deck, house_rules), "rules")
    for unchanged in ([], ["open-hands"]):
        assert sentence in text(page_of(CHAINED, unchanged), "rules")


def test_a_third_language_is_for_the_cards_alone():
    page = page_of(deck_of({"text": {"en": "A cat.", "de": "Eine Katze."}}), language="de")
    (story,) = found(slot(page, 1), "text")
    assert (page.get("lang"), story.get("lang"), story[0].text) == ("en", "de", "Eine Katze.")


@pytest.mark.parametrize(("asked", "marked"), [("fr", "fr"), ("fr-CA", "fr"), ("de", "en")])
def test_a_text_that_two_languages_share_is_marked_as_the_one_asked_for(asked, marked):
    page = page_of(deck_of({"text": {"en": "Bravo!", "fr": "Bravo!"}}), language=asked)
    (story,) = found(slot(page, 1), "text")
    assert story.get("lang") == marked


def test_both_languages_use_the_same_fields():
    english, french = (
        {key: template.fields for key, template in sentences(language).templates.items()}
        for language in ("en", "fr")
    )
    assert english == french


@pytest.fixture
def nathan_print(tmp_path, monkeypatch, capsys):
    """Runs the command in `tmp_path`, and gives its exit code and its standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")

    def command(*arguments):
        monkeypatch.setattr("sys.argv", ["nathan", "deck", "print", *arguments])
        with pytest.raises(SystemExit) as stop:
            run()
        return stop.value.code, capsys.readouterr().err

    return command


def test_the_command_writes_the_page_and_tells_its_warnings(nathan_print, tmp_path):
    (tmp_path / "deck.csv").write_text(f"number,text\n1,Passe ton tour.\n2,{'mot ' * 300}\n")
    code, errors = nathan_print("deck.csv", "--output", "a.html", "--lang", "fr", "--rule", "bump")
    assert code == 0
    assert "Passe ton tour" in errors.partition("écrivez-y")[2]
    assert "La carte 2 a trop de texte" in errors
    assert "sur un autre pion" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--output", "deck.csv"), "must end in .html"),
        (("--output", "nowhere/a.html"), "there is no folder nowhere"),
        (("--output", "a.html", "--lang", "xx"), "there is no language"),
    ],
)
def test_the_command_refuses_and_writes_nothing(nathan_print, tmp_path, arguments, cause):
    (tmp_path / "deck.csv").write_text("number,text\n1,A cat.\n")
    code, errors = nathan_print("deck.csv", *arguments)
    assert (code, cause in errors) == (1, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["number,text\n1,A cat.\n"]
