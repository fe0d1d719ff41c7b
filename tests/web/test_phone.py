"""On a small phone, nothing covers the menu, and the board keeps its size."""

import pytest
from playwright.sync_api import expect

import nathan_rules as nr
from tests.web.screen import SMALL_PHONE, match_where, offers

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
