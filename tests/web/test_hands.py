"""A hand is its owner's alone: who plays where, shared screens, secrets and undo."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

import nathan_rules as nr
from tests.saves.test_format1_hosts import EXPECTED, FOLDER
from tests.web.screen import (
    DESKTOP,
    SMALL_PHONE,
    forced_moves,
    hand_of,
    match_where,
    offers,
    save_of,
    with_clock,
)


def holds_cards(match):
    return all(match.view(seat).hand for seat in (0, 1))


def test_a_link_and_the_hosts_screen_follow_their_people(server, visit):
    match = match_where(
        lambda m: offers("roll", 1)(m) and holds_cards(m),
        ["Fox", "Owl", "Bot"],
        bots=[None, None, "greedy"],
    )
    host = visit(server.url)
    host.load(nr.dumps(match))
    fox = visit(host.share(1)[0])

    def check(game, revision, fox_seat):
        for screen, seat, name in ((fox, fox_seat, "Fox"), (host, 1 - fox_seat, "Owl")):
            screen.at(revision)
            expect(screen(".whose")).to_have_text(f"{name}’s screen")
            expect(screen(".dock")).to_have_attribute("data-seat", str(seat))
            assert game is None or screen.hand() == hand_of(game, seat)

    check(match, 1, 0)
    host.menu("New game")
    host.press("Remove Rabbit")
    host.press("Let’s play")
    host.press("Yes, leave it")
    check(None, 2, 0)
    host.load_from_menu(save_of(1, ["Owl", "Fox"]))
    check(None, 3, 1)
    server.restart()
    host.page.reload()
    check(None, 3, 1)
    host.load_from_menu(nr.dumps(match))
    check(match, 4, 0)
    expect(host("[data-move=roll]")).to_be_visible()


def test_a_released_database_keeps_its_links_and_the_hosts_choice_of_seats(own_server, visit):
    table = EXPECTED["database"][0]
    shutil.copy(FOLDER / "tables.sqlite", own_server.db)
    own_server.start()
    keys = table["keys"]
    guest = visit(f"{own_server.url}#{keys['0']}")
    expect(guest(".dock")).to_have_attribute("data-seat", "0")
    game = next(s["game"] for f in guest.frames if "view" in (s := json.loads(f).get("result", {})))
    kept = {"hostKey": keys["host"], "seats": {"game": f"{keys['host']} {game}", "seats": []}}
    script = "".join(f"localStorage['nathan.{k}'] = '{json.dumps(v)}';" for k, v in kept.items())
    host = visit(own_server.url, before=lambda page: page.add_init_script(script))
    expect(host(".whose")).to_have_text("Watching")
    expect(host(".players b")).to_have_text(guest(".players b").all_inner_texts())


WATCH = """() => {
    window.seen = [];
    const text = (selector) => document.querySelector(selector)?.textContent;
    new MutationObserver(() => seen.push({
        hand: document.querySelectorAll(".hand .card").length,
        turn: text(".players [aria-current=true] b"),
        line: text(".lines li:last-child") ?? "",
        read: document.querySelector(".reading .card").dataset.card,
    })).observe(document.querySelector(".table"), { subtree: true, childList: true });
}"""


def lays_then_ends(match):
    """Seat 0 will roll, and then must lay two cards and end a turn with cards still in hand."""
    if not offers("roll")(match):
        return False
    moves, after = forced_moves(match)
    kinds = [type(move) for move in moves]
    return kinds == [nr.Lay, nr.Lay, nr.End] and after.view(0).hand and after.state.seat == 1


@pytest.mark.parametrize("viewport", [SMALL_PHONE, DESKTOP])
def test_a_hidden_hand_stops_for_each_forced_move_and_it_is_in_plain_view(server, visit, viewport):
    match = match_where(lays_then_ends, ["Ann", "Cy"], deck="lighthouse")
    assert len(hand_of(match, 0)) > 24  # More than the dock has room for.
    ann = visit(server.url, viewport=viewport)
    ann.load(nr.dumps(match))
    cy = visit(ann.invitations()[1])
    ann.play(nr.Roll())
    for revision, move in enumerate(forced_moves(match)[0], 2):
        for screen in (ann, cy):
            screen.at(revision)
        expect(cy(".question")).to_have_text("Waiting for Ann…")
        expect(ann(".only:focus")).to_contain_text("👉")
        expect(ann(".only")).to_be_in_viewport(ratio=0.99)
        ann.play(move)
    expect(ann(".question")).to_have_text("Waiting for Cy…")


def test_a_lone_person_among_bots_is_asked_for_no_forced_move(server, visit):
    match = match_where(lays_then_ends, ["Ann", "Bot"], deck="lighthouse", bots=[None, "greedy"])
    host = visit(server.url)
    host.load(nr.dumps(match))
    host.play(nr.Roll())
    host(".table[data-revision='5']").wait_for()
    expect(host(".lines li").filter(has_text="Bot").first).to_be_attached()


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_a_shared_screen_is_taken_once_in_a_turn_and_then_reads_its_cards_to_all(
    server, visit, pace
):
    match = match_where(
        lays_then_ends, ["Ann", "Bot", "Cy"], deck="lighthouse", bots=[None, "greedy"]
    )
    moves, _ = forced_moves(match)
    tablet = visit(server.url, pace=pace, before=with_clock)
    tablet.load(nr.dumps(match))
    tablet.share(0, 2)
    expect(tablet(".whose")).to_have_text("Shared by Ann and Cy")
    tablet.hold()
    die = tablet("[data-move=roll]").bounding_box()
    expect(tablet(".whose")).to_have_text("Ann’s screen")
    tablet.page.evaluate(WATCH)
    for move in (nr.Roll(), *moves):
        tablet.run_until(f"[data-move='{move}']:enabled, .pass")
        assert tablet.hand()
        tablet.play(move)
    tablet.run_until(".pass")
    seen = tablet.page.evaluate("seen")
    assert any(moment["turn"] == "Bot" for moment in seen)
    assert not any(moment["hand"] and moment["turn"] != "Ann" for moment in seen)
    read_to_all = {m["read"] for m in seen if m["turn"] == "Ann" and not m["hand"]}
    assert read_to_all >= {str(move.card) for move in moves[:2]}

    tablet.page.mouse.click(die["x"] + die["width"] / 2, die["y"] + die["height"] / 2)
    tablet(".reading").click()
    expect(tablet(".held-card")).to_be_visible()
    expect(tablet(".pass")).to_contain_text("Cy")
    assert tablet.hand() == []


def shared_tablet(server, visit, **options):
    """Ann and Cy both hold cards, and it is for Ann to roll."""
    match = match_where(lambda m: offers("roll")(m) and holds_cards(m), ["Ann", "Cy"])
    tablet = visit(server.url, before=with_clock, **options)
    tablet.load(nr.dumps(match))
    tablet.share(0, 1)
    expect(tablet(".pass")).to_contain_text("Ann")
    tablet.at(1)
    return tablet, hand_of(match, 0)


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_a_child_who_keeps_tapping_opens_no_hand_until_she_holds(server, visit, pace):
    tablet, hand = shared_tablet(server, visit, pace=pace)
    page = tablet.page
    for _ in range(4):
        tablet(".pass").click()
        page.keyboard.press("Enter")
        page.clock.run_for(600)
    page.mouse.down()
    page.clock.run_for(900)
    expect(tablet(".ring")).to_have_css("--filled", "100%")  # It fills in real time.
    page.mouse.move(0, 0)
    page.clock.run_for(900)
    page.mouse.up()
    expect(tablet(".pass:not(.held)")).to_be_visible()
    assert tablet.hand() == []
    tablet(".pass").click()
    tablet.hold()
    tablet.until(lambda: tablet.hand() == hand)
    tablet.press("Hide")
    expect(tablet(".pass")).to_be_visible()
    assert tablet.hand() == []


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_that_stays_down_plays_no_move_and_opens_no_second_hand(server, visit, key):
    tablet, hand = shared_tablet(server, visit)
    keyboard, clock = tablet.page.keyboard, tablet.page.clock
    expect(tablet(".pass")).to_be_focused()
    for _ in range(2):
        keyboard.down(key)  # All but the first are repeats.
        clock.run_for(500)
    expect(tablet("[data-move=roll]")).to_be_focused()
    keyboard.down(key)
    keyboard.up(key)
    expect(tablet("[data-move=roll]")).to_be_enabled()
    tablet.at(1)
    assert tablet.hand() == hand
    tablet(".eye button").focus()
    keyboard.down("Enter")
    expect(tablet(".pass")).to_be_focused()
    keyboard.down("Enter")
    clock.run_for(2000)
    expect(tablet(".pass:not(.held)")).to_be_visible()


def test_a_finger_opens_a_hand_and_touches_nothing_beneath_when_it_lifts(server, visit):
    tablet, hand = shared_tablet(server, visit)
    box, device = tablet(".pass").bounding_box(), tablet.page.context.new_cdp_session(tablet.page)
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    tablet.page.evaluate("window.clicks = 0; addEventListener('click', () => clicks++)")
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    tablet(".held").wait_for()
    tablet.page.clock.run_for(1000)
    tablet.until(lambda: tablet.hand() == hand)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert (tablet.hand(), tablet.page.evaluate("clicks")) == (hand, 0)


CAN_BE_TAPPED = """(button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + height / 2).includes(button);
}"""


def test_a_screen_reader_opens_a_hand_by_a_button_that_no_stray_press_reaches(server, visit):
    def can_only_end(match):
        return offers("roll")(match) and holds_cards(match) and forced_moves(match)[0] == [nr.End()]

    match = match_where(can_only_end, ["Ann", "Cy"])
    tablet = visit(server.url, viewport=SMALL_PHONE, before=with_clock)
    tablet.load(nr.dumps(match))
    tablet.share(0, 1)
    page, unseen = tablet.page, tablet.page.get_by_role("button", name="Open without holding")

    def check_that_no_stray_press_opens(name):
        expect(tablet(".pass:focus")).to_contain_text(name)
        for _ in range(3):
            tablet(":focus").dispatch_event("click")  # All that a screen reader sends.
            page.clock.run_for(600)
        assert tablet(".pass").evaluate(CAN_BE_TAPPED)
        assert not unseen.evaluate(CAN_BE_TAPPED)
        tablet(".pass").press("Tab")
        expect(unseen).not_to_be_focused()
        expect(tablet(".pass")).to_have_accessible_description(re.compile("the next one"))
        assert tablet.hand() == []
        assert tablet.fits()

    check_that_no_stray_press_opens("Ann")
    unseen.focus()
    unseen.dispatch_event("click")
    expect(tablet("[data-move=roll]")).to_be_focused()
    assert tablet.hand() == hand_of(match, 0)
    for move in ("roll", "end"):
        tablet(f"[data-move={move}]:focus").dispatch_event("click")
    check_that_no_stray_press_opens("Cy")


def test_the_host_says_who_she_is_and_a_link_takes_its_seat_off_her_screen(server, visit):
    match = match_where(lambda m: offers("roll")(m) and holds_cards(m), ["Leo", "Mum"])
    host = visit(server.url)
    host.load(nr.dumps(match))
    expect(host(".who")).to_be_visible()
    host.at(1)
    assert host.hand() == []
    host.press("Mum")
    expect(host(".whose")).to_have_text("Mum’s screen")
    tick = host(".invitation[data-seat='0'] [type=checkbox]")
    tick.check()
    expect(host(".whose")).to_have_text("Shared by Leo and Mum")
    leo = visit(host(".invitation[data-seat='0'] > input").input_value())
    expect(tick).not_to_be_checked()
    for screen, whose, hand in ((leo, "Leo’s", hand_of(match, 0)), (host, "Shared", [])):
        expect(screen(".whose")).to_have_text(f"{whose} screen")
        screen.at(1)
        assert screen.hand() == hand


def test_a_host_who_sits_out_is_given_no_newcomers_seat(server, visit):
    host = visit(server.url)
    host.load(save_of(1, ["Leo", "Mia"]))
    host.press("I’m not playing")
    host.invitations()
    host.menu("New game")
    host.press("Add a player")
    host.press("Let’s play")
    expect(host(".who > .primary")).to_have_count(3)
    host.page.keyboard.press("Escape")
    host.at(2)
    expect(host(".whose")).to_have_text("Watching")


def test_a_phone_keeps_its_seat_through_a_new_animal_or_a_new_accent(server, visit):
    host = visit(server.url)
    host.load(save_of(1, ["Ann", "Owl", "Cleo"]))
    owl, cleo = (visit(link) for link in host.invitations()[1:3])
    cleo.at(1)
    host.menu("New game")
    host.press("Owl: change character")
    host.press("Add a player")  # This one is now the owl, and must not get the old owl's link.
    host.page.get_by_label("Name of player 3").fill("Cléo")
    host.press("Let’s play")
    for seat, phone, name in ((1, owl, "Bear"), (2, cleo, "Cléo")):
        expect(phone(".players b")).to_have_text(["Ann", "Bear", "Cléo", "Owl"])
        expect(phone(".whose")).to_have_text(f"{name}’s screen")
        expect(phone(".dock")).to_have_attribute("data-seat", str(seat))


def test_revealed_cards_are_shown_to_their_seat_alone(server, visit):
    match = match_where(
        offers("peek-at"), ["Ann", "Bob", "Cy"], ["starting-hand", "peek"], deck="plain"
    )
    tablet = visit(server.url, before=with_clock)
    tablet.load(nr.dumps(match))
    bob = visit(tablet.share(0, 2)[1])
    bob.at(1)
    tablet.hold()
    tablet("[data-kind=peek-at]").click()
    tablet.play("peek at 1")
    shown = tablet(".secrets .card")
    expect(shown).to_have_count(len(hand_of(match, 1)))
    cards = shown.evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert sorted(cards) == sorted(hand_of(match, 1))
    bob.at(2)
    for screen in (tablet, bob):
        expect(screen(".lines li").last).to_contain_text("secret")
    expect(bob(".secrets")).to_be_empty()
    tablet.page.reload()
    expect(tablet(".pass")).to_contain_text("Ann")
    expect(shown).to_have_count(0)
    tablet.hold()
    tablet(".seen").click()
    expect(shown).to_have_count(0)


def test_a_secret_move_in_the_race_and_a_private_marker_need_the_device(server, visit):
    match = match_where(offers("set-trap"), ["Ann", "Cy"], ["secret-trap"], race_only=True)
    tablet = visit(server.url, before=with_clock)
    tablet.load(nr.dumps(match))
    tablet.share(0, 1)
    for name, card in (("Ann", 5), ("Cy", 9)):
        expect(tablet(".pass")).to_contain_text(name)
        tablet.hold()
        tablet.play(f"trap {card}")
    expect(tablet("[data-move=roll]")).to_be_visible()
    expect(tablet("[data-marker]")).to_have_count(0)
    tablet.press("My secrets")
    tablet.page.clock.run_for(1000)
    expect(tablet(".secrets")).to_be_empty()
    tablet.hold(".eye .hold")
    expect(tablet(".secrets")).to_contain_text("card 5")
    expect(tablet("[data-marker]")).to_have_count(1)


def test_an_undo_stops_the_other_device_and_says_so(server, visit):
    host = visit(server.url)
    rules = nr.make_rules("plain")
    meta = {"names": ["Ann", "Bot", "Cy"], "bots": [None, "greedy"]}
    host.load(nr.dumps(nr.Match.start(rules, 3, seed=1, race_only=True, meta=meta)))
    guest = visit(host.invitations()[1], pace="normal", before=with_clock)
    guest.at(1)
    host.play(nr.Roll())
    expect(guest(".lines li")).to_have_count(1)
    host.at(2)
    host.menu("Take back")
    expect(guest("#note")).to_contain_text("taken back")
    guest.at(3)
    expect(guest(".lines li")).to_have_count(0)
    expect(guest(".question")).to_have_text("Waiting for Ann…")


def test_an_undo_names_another_players_move_and_never_takes_a_later_one(server, visit):
    host, rules = visit(server.url), nr.make_rules("plain")
    host.load(nr.dumps(nr.Match.start(rules, 3, seed=1, race_only=True, meta={"names": [*"ABC"]})))
    _, second, third, _ = host.invitations()
    guests = [visit(second), visit(third)]
    host.play(nr.Roll())
    guests[0].play(nr.Roll())
    host.at(3)
    host.menu("Take back")
    expect(host(".confirm h2")).to_have_text("Take back B’s move?")
    guests[1].play(nr.Roll())
    guests[1].at(4)
    host.press("Yes, take it back")
    expect(host(".problem")).to_contain_text("Nothing was taken back")
    host.press("Close")
    host.at(4)
    host.menu("Take back")
    expect(host(".confirm h2")).to_have_text("Take back C’s move?")
