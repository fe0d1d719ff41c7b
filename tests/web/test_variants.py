"""What the page makes of zones, picked dice, the order of play and players who are out."""

from playwright.sync_api import expect

import nathan_rules as nr
from tests.web.screen import SMALL_PHONE, hand_of, match_where, offers

NAMES = ["Alice", "Basile", "Capucine"]


def market_of(match):
    return [str(card) for card in nr.Zone("market").cards(match.state)]


def test_a_card_is_taken_from_the_market_by_its_picture(server, visit):
    def has_joker_in_both(match):  # A tap on the hand's joker must not take the market's.
        is_asked = offers("take-from-market")(match)
        return is_asked and "joker" in hand_of(match, 0) and "joker" in market_of(match)

    match = match_where(has_joker_in_both, NAMES[:2], ["market"], deck="lighthouse")
    phone = visit(server.url, viewport=SMALL_PHONE, locale="fr-FR")
    expect(phone("[data-rule=market]")).to_contain_text("face visible")
    phone.load(nr.dumps(match))
    phone.share(0)
    card = int(market_of(match)[0])
    expect(phone("[data-zone=market] h2")).to_have_text("Marché")
    expect(phone("[data-zone=market] .card")).to_have_count(3)
    expect(phone(".zone [data-move]")).to_have_count(3)
    expect(phone(".zone :focus")).to_have_count(1)
    expect(phone(f".card[data-card='{card}']")).to_contain_text(match.rules.deck.card(card).picture)
    expect(phone(".hand button")).to_have_count(0)
    for part in (*phone(".choices button").all(), phone(".hand"), phone(".zone")):
        expect(part).to_be_in_viewport(ratio=0.99)
    phone(f".zone [data-card='{card}']").click()
    expect(phone(".lines")).to_contain_text(f"Alice prend la carte {card}")
    expect(phone(f".zone [data-card='{card}']")).to_have_count(0)
    expect(phone(".dock :focus")).to_have_count(1)


def test_a_die_is_picked_by_its_face_and_the_new_order_is_shown(server, visit):
    def may_play_a_one(match):
        is_asked = offers("play-die")(match) and len(match.legal_moves) == 2
        return is_asked and 1 in match.state.dice and match.state.order == (0, 1, 2)

    match = match_where(may_play_a_one, NAMES, ["pick-a-die", "reverse"], race_only=True)
    phone = visit(server.url, viewport=SMALL_PHONE)
    phone.load(nr.dumps(match))
    phone.share(0)
    expect(phone(".choices .pip")).to_have_count(sum(match.state.dice))
    expect(phone(".order")).to_have_count(0)
    phone.play("play-die 1")
    order = match.play("play-die 1").state.order
    expect(phone(".order")).to_have_attribute("title", " → ".join(NAMES[seat] for seat in order))
    expect(phone(".dice .pip")).to_have_count(1)


def test_a_player_who_is_out_has_no_pawn_and_is_not_waited_for(server, visit):
    match = match_where(
        lambda match: match.state.order == (0, 1) and match.state.seat == 0,
        NAMES,
        ["knock-out:rounds=1"],
        race_only=True,
    )
    host = visit(server.url)
    host.load(nr.dumps(match))
    host.share(0)
    expect(host(".players [data-out]")).to_contain_text("CapucineOut")
    expect(host(".pawn:visible")).to_have_count(2)
    expect(host(".players [data-away]")).to_contain_text("Basile")


def test_a_shared_screen_asks_about_coins_in_the_open(server, visit):
    def asks_in_the_race(match):
        return offers("buy-throw")(match) and match.state.is_complete

    tablet = visit(server.url)
    tablet.load(nr.dumps(match_where(asks_in_the_race, NAMES[:2], ["coins:price=2"])))
    tablet.share(0, 1)
    expect(tablet(".whose")).to_have_text("Shared by Alice and Basile")
    tablet.at(1)
    expect(tablet("[data-move=buy-throw]")).to_have_text("Pay 2 coins to roll again")
    expect(tablet(".pass")).to_have_count(0)


OPENER = """
from attrs import frozen

from nathan_rules import Rolled
from nathan_rules.plugin import HouseRule, MoveCard, hookimpl


@frozen
class Opener(HouseRule):
    "The first roll lays the first card."

    @hookimpl
    def nathan_after(self, state, event: Rolled):
        if 1 in state.pile:
            yield MoveCard(1, "pile", "board")


@hookimpl
def nathan_house_rules():
    return [Opener]
"""


def test_a_card_that_a_rule_puts_on_the_board_is_read(own_server, visit):
    own_server.start_with_plugin(OPENER)
    host = visit(own_server.url)
    host("summary").click()
    host("[data-rule=opener] input").check()
    host.page.get_by_label("Who plays Owl").select_option("")
    host.press("Let’s play")
    host.invitations()
    host.play(nr.Roll())
    expect(host(".reading")).to_contain_text(nr.make_rules().deck.card(1).text)
    host.page.reload()
    expect(host(".reading")).to_contain_text(nr.make_rules().deck.card(1).text)
