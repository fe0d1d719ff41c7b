"""At each size, the menu, the board, the moves and the hand can be seen."""

import pytest
from playwright.sync_api import expect

import nathan_rules as nr
from tests.web.screen import SMALL_PHONE, hand_of, match_where, offers

NAMES, BOTS = ["Alice", "Basile", "Capucine"], [None, "greedy", "greedy"]
LINES = """(button) => {
    const words = document.createRange();
    words.selectNode(button.lastChild);
    return words.getClientRects().length;
}"""


@pytest.mark.parametrize("viewport", [SMALL_PHONE, {"width": 667, "height": 375}])
def test_the_menu_opens_while_the_connection_is_down(server, visit, viewport):
    phone = visit(server.url, viewport=viewport, locale="fr-FR")
    phone.load(nr.dumps(match_where(offers("roll"), NAMES, bots=BOTS)))
    phone.at(1)
    server.kill()
    expect(phone("#offline")).to_be_visible()
    phone.menu("Enregistrer")
    expect(phone("#note")).to_contain_text("dès que la table répond")
    with phone.page.expect_download():
        server.start()


def test_long_moves_neither_wrap_far_nor_shrink_the_board(server, visit):
    def moment(*kinds):
        def is_wanted(match):
            return all(offers(kind)(match) for kind in kinds)

        return nr.dumps(match_where(is_wanted, NAMES, ["go-fish"], deck="lighthouse", bots=BOTS))

    phone = visit(server.url, viewport=SMALL_PHONE, locale="fr-FR")
    phone.load(moment("roll"))
    phone.at(1)
    board = phone(".board").bounding_box()
    for revision, kinds in enumerate([("bridge", "ask-player"), ("give",)], 2):
        phone.load_from_menu(moment(*kinds))
        if revision > 2:
            phone(".confirm .primary").click()
        phone.at(revision)
        assert phone(".board").bounding_box() == board
        for button in phone(".choices button").all():
            assert button.evaluate(LINES) <= 4
            expect(button).to_be_in_viewport(ratio=0.99)


SMALLEST = [{"width": 320, "height": 568}, {"width": 360, "height": 640}]


def six_at_the_market(wanted, *more_rules):
    names, bots = [*NAMES, "Dimitri", "Eugénie", "Félix"], [None, *["greedy"] * 5]
    return match_where(wanted, names, ["market", *more_rules], deck="lighthouse", bots=bots)


def test_every_move_and_card_is_whole_on_the_screen_at_each_size(server, visit):
    def has_much(match):
        has_moves = all(offers(kind)(match) for kind in ("bridge", "ask-player", "peek-at"))
        return has_moves and 9 < len(hand_of(match, 0)) <= 18

    screen = visit(server.url, locale="fr-FR")
    screen.load(nr.dumps(six_at_the_market(has_much, "go-fish", "peek")))
    screen.at(1)
    assert screen(".choices button").count() > 3
    for size in (*SMALLEST, {"width": 1440, "height": 900}, {"width": 1100, "height": 900}):
        screen.page.set_viewport_size(size)
        for part in screen(".choices button, .hand .card, .zone .card").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    assert screen(".board svg > rect").bounding_box()["height"] > 550


@pytest.mark.parametrize("viewport", SMALLEST)
def test_a_tap_enlarges_the_board_around_ones_pawn(server, visit, viewport):
    match = six_at_the_market(lambda m: offers("roll")(m) and 15 < m.state.players[0].position < 60)
    here = match.state.players[0].position
    phone = visit(server.url, viewport=viewport)
    phone.load(nr.dumps(match))
    phone.at(1)
    phone(".board svg").click()
    for number in (here - 1, here, here + 1):
        card = phone(f".large-board [data-card='{number}']")
        expect(card).to_be_in_viewport(ratio=0.99)
        assert card.bounding_box()["width"] > 60
    card.click()
    expect(phone(".held-card h2")).to_have_text(f"Card {here + 1}")
