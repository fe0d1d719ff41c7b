import copy
import pickle
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import attrs
import pytest

import nathan_rules as nr
from nathan_rules.plugin import Marker
from nathan_rules.render import Narrator, board_svg
from nathan_rules.testing import position
from tests.plugins.kit import plugin, rule

RULES = nr.make_rules()
RACE = nr.Match.start(RULES, 6, seed=1, race_only=True)
SVG = "{http://www.w3.org/2000/svg}"


def marked(svg, attribute):
    return {int(one.get(f"data-{attribute}")): one for one in found(svg, attribute)}


def title(element):
    return element.find(f"{SVG}title").text


def found(svg, attribute):
    return ElementTree.fromstring(svg).findall(f".//*[@data-{attribute}]")


def boxes(svg, attribute):
    """The left, top, right and bottom of the first rectangle of each element with an attribute."""

    def walk(element, x, y):
        if transform := element.get("transform"):
            right, down = map(float, transform[10 : transform.index(")")].split())
            x, y = x + right, y + down
        if f"data-{attribute}" in element.attrib:
            rect, scale = element.find(f"{SVG}rect"), 0.8 if "scale" in (transform or "") else 1
            left, top, w, h = (scale * float(rect.get(n)) for n in ("x", "y", "width", "height"))
            yield x + left, y + top, x + left + w, y + top + h
        for child in element:
            yield from walk(child, x, y)

    return list(walk(ElementTree.fromstring(svg), 0, 0))


def are_apart_and_inside(svg, rectangles):
    *_, width, height = map(int, ElementTree.fromstring(svg).get("viewBox").split())
    return all(a >= 0 and c <= width and d <= height for a, _, c, d in rectangles) and not any(
        one[0] < two[2] and two[0] < one[2] and one[1] < two[3] and two[1] < one[3]
        for one, two in combinations(rectangles, 2)
    )


def with_card(**changes):
    cards = (attrs.evolve(RULES.deck.cards[0], **changes), *RULES.deck.cards[1:])
    return attrs.evolve(RACE.view(None), deck=attrs.evolve(RULES.deck, cards=cards))


@pytest.mark.parametrize("last", [2, 12, 63, 100])
def test_every_card_has_a_place_of_its_own_inside_the_picture(last):
    rules = nr.make_rules({"name": "n", "cards": [{"number": n + 1} for n in range(last)]})
    svg = board_svg(nr.Match.start(rules, 2).view(None))
    *_, width, height = map(int, ElementTree.fromstring(svg).get("viewBox").split())
    places = {card.get("transform")[10:-1] for card in marked(svg, "card").values()}
    assert len(places) == last + 1
    assert all(50 < int(x) < width - 50 and int(y) < height for x, y in map(str.split, places))


def test_only_what_is_on_the_board_is_shown():
    svg = board_svg(attrs.evolve(RACE.view(None), laid=7, covered=(4,)))
    cards = marked(svg, "card")
    assert [cards[n].get("data-state") for n in (4, 7, 8)] == ["covered", "laid", "empty"]
    assert title(cards[7]) == f"Card 7. {RULES.deck.card(7).text} “Ding, dong!” Gift card."
    assert "+2" not in svg
    assert not any(RULES.deck.card(n).picture in svg for n in (4, 8))


def test_six_pawns_on_a_card_differ_in_place_shape_and_letter():
    narrator = Narrator(RULES, ["Ann", "Anna", "Ånn", "A", "安", "1"], language="fr")
    pawns = marked(board_svg(RACE.view(None), narrator=narrator), "pawn").values()
    assert len({pawn.get("transform") for pawn in pawns}) == 6
    assert len({pawn.find(f"{SVG}path").get("d") for pawn in pawns}) == 6
    assert len({pawn.find(f"{SVG}text").text for pawn in pawns}) == 6
    assert title(next(iter(pawns))) == "Ann est au départ."


def test_a_builder_has_no_pawn_and_no_hand_is_drawn():
    match = nr.Match.start(RULES, 2, seed=1).play("roll")
    assert match.view(0).hand
    assert match._repr_svg_() == match.view(0)._repr_svg_() == board_svg(match.view(1))
    assert not marked(match._repr_svg_(), "pawn")


@pytest.mark.parametrize("text", ["<script>x</script>", '"/><a href="x', "&{0}", "\x1b\x00\ud800"])
def test_names_and_cards_add_no_element_or_attribute(text):
    def skeleton(words):
        view = with_card(texts=(("", words),), picture=words)
        svg = board_svg(view, narrator=Narrator(RULES, [words]))
        return [(one.tag, *one.attrib) for one in ElementTree.fromstring(svg.encode()).iter()]

    assert skeleton(text) == skeleton("plain")


def test_a_picture_is_embedded_and_never_fetched():
    assert 'href="data:image/png;base64,AA"' in board_svg(
        with_card(picture_data="data:image/png;base64,AA")
    )
    assert "href" not in board_svg(with_card(picture_data="file.png"))


def test_two_boards_can_share_a_page():
    elements = list(ElementTree.fromstring(board_svg(RACE.view(None))).iter())
    assert not any("id" in one.attrib or one.tag == f"{SVG}style" for one in elements)


def test_a_zone_has_its_label_and_the_pictures_of_its_cards():
    rules = nr.make_rules(plugins=[plugin(messages={"fr": {"zone.shop": "Boutique"}})])
    state = position(rules, 2, laid=0, zones={"shop": [4, 9, "joker"], "<b>": range(20, 40)})
    svg = board_svg(nr.view(rules, state, None), narrator=Narrator(rules, language="fr"))
    odd, shop = found(svg, "zone")
    assert [zone.get("data-zone") for zone in (odd, shop)] == ["<b>", "shop"]
    assert [zone.find(f"{SVG}text").text for zone in (odd, shop)] == ["<b>", "Boutique"]
    assert [card.get("data-face") for card in shop.findall("*[@data-face]")] == ["4", "9", "joker"]
    assert all(rules.deck.card(n).picture in "".join(shop.itertext()) for n in (4, 9))
    assert len(cards := boxes(svg, "face")) == 23
    assert are_apart_and_inside(svg, cards + boxes(svg, "player"))
    assert are_apart_and_inside(svg, boxes(svg, "zone"))


def test_the_order_is_shown_only_when_it_is_not_clockwise():
    def shown(**changes):
        svg = board_svg(nr.view(RULES, position(RULES, 4, **changes), None))
        return [one.get("data-order") for one in found(svg, "order")]

    assert shown() == shown(out=[1]) == shown(order=[2, 3, 0, 1]) == []
    assert shown(order=[3, 2, 0], out=[1]) == ["3 2 0"]


def test_a_player_who_is_out_has_no_pawn_on_the_board():
    svg = board_svg(nr.view(RULES, position(RULES, pawns=[5, 5, 9], out=[1]), None))
    assert list(marked(svg, "pawn")) == [0, 2]
    (out,) = found(svg, "out")
    assert (out.get("data-player"), list(out.itertext())[-1]) == ("1", "out")


def test_many_markers_stay_above_their_own_seat():
    markers = [Marker(n, seat=seat, values={"n": 1234}) for seat in range(6) for n in "abcde"]
    svg = board_svg(attrs.evolve(RACE.view(None), markers=tuple(markers)))
    signs, players = boxes(svg, "marker"), boxes(svg, "player")
    assert are_apart_and_inside(svg, signs)
    for place, sign in enumerate(signs):
        own = players[place // 5]
        assert own[0] <= sign[0] and sign[2] <= own[2]
        assert are_apart_and_inside(svg, [sign, *(one for one in players if one != own)])


def test_a_view_is_drawn_with_the_signs_of_its_rules():
    rules = nr.make_rules("plain", ["together"])
    view = nr.Match.start(rules, 2, race_only=True).view(None)
    narrator = Narrator(rules)
    assert "⏳" in board_svg(view)
    assert view._repr_svg_() == board_svg(view) == board_svg(view, narrator=narrator)
    assert board_svg(copy.deepcopy(view)) == board_svg(view)


def test_a_view_compares_and_pickles_without_its_rules():
    rules = nr.make_rules(house_rules=[rule(show=lambda: [])])  # Its class cannot be pickled.
    view = nr.Match.start(rules, 6, seed=1, race_only=True).view(None)
    sent = pickle.loads(pickle.dumps(view))
    assert sent == view == RACE.view(None) and hash(sent) == hash(view)
    assert board_svg(sent) == board_svg(view)


def test_heat_colours_each_card_by_its_number():
    svg = board_svg(RACE.view(None), heat={1: 0, 2: 0.5, 3: 0.5, 4: 1})
    cards = marked(svg, "card")
    fills = [cards[n].findall(f"{SVG}rect")[1].get("fill") for n in range(1, 6)]
    assert fills[1] == fills[2] and len(set(fills)) == 4
    assert (cards[2].get("data-heat"), cards[5].get("data-heat")) == ("0.5", None)
    assert not marked(svg, "pawn")


def test_heat_may_list_every_card_and_leaves_an_infinite_one_grey():
    view, numbers = RACE.view(None), [*range(63), float("inf")]
    assert board_svg(view, heat=numbers) == board_svg(view, heat=dict(enumerate(numbers[:-1])))


@pytest.mark.parametrize(
    "heat",
    [
        [1],
        {64: 1},
        {"1": 1},
        {1: "hot"},
        {1: float("nan")},
        {1: float("-inf")},
        {1: 10**400},
        3,
        set(range(64)),
        "1" * 64,
    ],
)
def test_wrong_heat_is_refused(heat):
    with pytest.raises(nr.SetupError, match="heat"):
        board_svg(RACE.view(None), heat=heat)


def test_the_library_imports_no_drawing_until_it_is_asked_for():
    code = "import sys, nathan_rules; sys.exit('nathan_rules.render' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
