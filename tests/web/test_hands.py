"""A hand is its owner's alone: who plays where, shared screens, secrets and undo."""

import json
import shutil

from playwright.sync_api import expect

import nathan_rules as nr
from tests.saves.test_format1_hosts import EXPECTED, FOLDER
from tests.web.screen import hand_of, match_where, offers, with_clock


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
    host.page.get_by_label("Name of player 1").fill("Owl")
    host.page.get_by_label("Name of player 2").fill("Fox")
    host.press("Let’s play")
    host.press("Yes, leave it")
    check(None, 2, 1)
    server.restart()
    host.page.reload()
    check(None, 2, 1)
    host.load_from_menu(nr.dumps(match))
    check(match, 3, 0)
    expect(host("[data-move=roll]")).to_be_visible()


def test_a_released_database_keeps_its_links_and_the_hosts_choice_of_seats(server, visit):
    table = EXPECTED["database"][0]
    server.kill()
    for leftover in server.db.parent.glob("tables.sqlite*"):
        leftover.unlink()
    shutil.copy(FOLDER / "tables.sqlite", server.db)
    server.start()
    keys = table["keys"]
    guest = visit(f"{server.url}#{keys['0']}")
    expect(guest(".dock")).to_have_attribute("data-seat", "0")
    game = next(s["game"] for f in guest.frames if "view" in (s := json.loads(f).get("result", {})))
    kept = {"hostKey": keys["host"], "seats": {"game": f"{keys['host']} {game}", "seats": []}}
    script = "".join(f"localStorage['nathan.{k}'] = '{json.dumps(v)}';" for k, v in kept.items())
    host = visit(server.url, before=lambda page: page.add_init_script(script))
    expect(host(".whose")).to_have_text("Watching")
    expect(host(".players b")).to_have_text(guest(".players b").all_inner_texts())


WATCH = """() => {
    window.seen = [];
    const text = (selector) => document.querySelector(selector)?.textContent;
    new MutationObserver(() => seen.push({
        hand: document.querySelectorAll(".hand .card").length,
        turn: text(".players [aria-current=true] b"),
        line: text(".lines li:last-child") ?? "",
    })).observe(document.querySelector(".table"), { subtree: true, childList: true });
}"""


def test_a_shared_screen_hides_a_hand_for_a_laid_card_and_for_anothers_turn(server, visit):
    def lays_then_ends(match):
        if not offers("roll")(match) or match.state.players[0].racing:
            return False
        after = match.play("roll")
        if not isinstance(move := after.view(0).automatic, nr.Lay):
            return False
        after = after.play(move)
        return (
            after.view(0).automatic == nr.End()
            and after.view(0).hand
            and after.play("end").state.seat == 1
        )

    match = match_where(lays_then_ends, ["Ann", "Bot", "Cy"], bots=[None, "greedy"])
    tablet = visit(server.url, pace="normal", before=with_clock)
    tablet.load(nr.dumps(match))
    tablet.share(0, 2)
    expect(tablet(".whose")).to_have_text("Shared by Ann and Cy")
    tablet.run_until(".pass:not([aria-disabled])")
    tablet(".pass").click()
    die = tablet("[data-move=roll]").bounding_box()
    expect(tablet(".whose")).to_have_text("Ann’s screen")
    tablet.page.evaluate(WATCH)
    tablet.play(nr.Roll())
    tablet.run_until(".pass")
    seen = tablet.page.evaluate("seen")
    assert any(moment["hand"] and "draws" in moment["line"] for moment in seen)
    assert any(moment["turn"] == "Bot" for moment in seen)
    assert any("Ann lays" in moment["line"] for moment in seen)
    assert not any(m["hand"] and (m["turn"] != "Ann" or "lays" in m["line"]) for m in seen)

    tablet.page.mouse.click(die["x"] + die["width"] / 2, die["y"] + die["height"] / 2)
    tablet(".reading").click()
    expect(tablet(".held-card")).to_be_visible()
    expect(tablet(".pass")).to_contain_text("Cy")
    assert tablet.hand() == []


def test_a_child_who_keeps_tapping_opens_no_hand(server, visit):
    tablet = visit(server.url, pace="normal", before=with_clock)
    tablet.load(nr.dumps(match_where(holds_cards, ["Ann", "Cy"])))
    tablet.share(0, 1)
    tablet.at(1)
    for _ in range(8):
        tablet(".pass").click(force=True)
        tablet.page.clock.run_for(500)
    assert tablet.hand() == []
    tablet.page.clock.run_for(500)
    tablet(".pass").click()
    expect(tablet(".hand .card").first).to_be_visible()
    tablet.press("Hide")
    expect(tablet(".pass")).to_be_visible()
    assert tablet.hand() == []


def test_revealed_cards_are_shown_to_their_seat_alone(server, visit):
    match = match_where(
        offers("peek-at"), ["Ann", "Bob", "Cy"], ["starting-hand", "peek"], deck="plain"
    )
    tablet = visit(server.url)
    tablet.load(nr.dumps(match))
    bob = visit(tablet.share(0, 2)[1])
    bob.at(1)
    tablet(".pass").click()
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
    tablet(".pass").click()
    tablet(".seen").click()
    expect(shown).to_have_count(0)


def test_a_secret_move_in_the_race_and_a_private_marker_need_the_device(server, visit):
    match = match_where(offers("set-trap"), ["Ann", "Cy"], ["secret-trap"], race_only=True)
    tablet = visit(server.url)
    tablet.load(nr.dumps(match))
    tablet.share(0, 1)
    for name, card in (("Ann", 5), ("Cy", 9)):
        expect(tablet(".pass")).to_contain_text(name)
        tablet(".pass").click()
        tablet.play(f"trap {card}")
    expect(tablet("[data-move=roll]")).to_be_visible()
    expect(tablet("[data-marker]")).to_have_count(0)
    tablet.press("My secrets")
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
