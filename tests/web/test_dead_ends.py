"""No dead end, and no lost game: people who leave, a network that fails, and other tabs."""

import json
import re

from playwright.sync_api import expect

import nathan_rules as nr
from tests.table.client import Client
from tests.web.screen import match_where, offers, with_clock


def race(*names, deck="plain"):
    rules, meta = nr.make_rules(deck), {"names": names}
    return nr.dumps(nr.Match.start(rules, len(names), seed=1, race_only=True, meta=meta))


def test_the_host_hands_an_empty_seat_to_a_bot_and_back(server, visit):
    host = visit(server.url)
    host.load(race("Ann", "Fox"))
    link = host.invitations()[1]
    fox = visit(link)
    fox.at(1)
    expect(host(".players [data-away]")).to_have_count(0)
    fox.page.close()
    expect(host(".players [data-away] b")).to_have_text("Fox")
    host.play(nr.Roll())
    expect(host(".absence")).to_have_text("Fox is not at the table.")
    host.press("Let a robot play for Fox")
    expect(host("[data-move=roll]")).to_be_enabled()
    fox = visit(link)
    expect(fox(".absence")).to_contain_text("A robot is playing for you")
    host.menu("Players")
    host.press("Let Fox play")
    host.at(4)
    host.play(nr.Roll())
    expect(fox("[data-move=roll]")).to_be_visible()


def test_bots_take_the_seats_of_a_host_who_has_gone_once_the_others_ask(own_server, visit):
    own_server.start("--patience=0")
    host = visit(own_server.url)
    host.load(race("Ann", "Bob", "Cy"))
    links = host.invitations()
    bob, cy = (visit(link) for link in links[1:3])
    for guest in (bob, cy):
        guest.at(1)
    expect(bob(".dock button")).to_have_count(0)
    host.page.close()
    bob.press("Let a robot play for Ann")
    expect(bob(".dock")).to_contain_text("must ask for it too")
    for screen in (visit(links[-1]), bob):  # Neither a spectator's reload nor his own cancels it.
        screen.page.reload()
        screen.at(1)
    expect(bob(".dock")).to_contain_text("must ask for it too")
    cy.press("Let a robot play for Ann")
    expect(bob("[data-move=roll]")).to_be_visible()
    bob(".menu-tool").click()
    expect(bob(".menu > button")).to_have_count(3)
    host = visit(own_server.url, beside=host)
    host.press("Let Ann play")
    expect(host(".whose")).to_have_text("Ann’s screen")


def test_robots_finish_a_game_only_if_asked_and_it_is_taken_back_or_played_again(server, visit):
    match = match_where(offers("roll"), ["Ann", "Bot"], bots=[None, "random"], race_only=True)
    host = visit(server.url)
    host.load(nr.dumps(match))

    def hand_over(answer):
        host.menu("Players")
        host.press("Let a robot play for Ann")
        host(".confirm").get_by_role("button", name=answer).click()

    hand_over("No")
    host.at(1)
    hand_over("Yes")
    expect(host(".winner")).to_be_visible()
    host.press("Close")
    host.menu("Take back")
    expect(host(".confirm h2")).to_have_text("Give Ann the seat back?")
    host.press("Yes, give it back")
    expect(host("#note")).to_contain_text("Ann is back")
    host.at(3)
    expect(host(".whose")).to_have_text("Ann’s screen")
    expect(host("[data-move=roll]")).to_be_enabled()
    hand_over("Yes")
    host.press("Play again")
    expect(host.page.get_by_label("Who plays Fox")).to_have_value("")
    expect(host.page.get_by_label("Who plays Owl")).to_have_value("random")


def test_a_second_hosting_device_keeps_the_table_and_its_own_game(server, visit):
    host, second = visit(server.url), visit(server.url)
    expect(second(".setup")).to_be_visible()
    host.load(race("Ann"))
    host.menu("Invite")
    host.press("Host from another device")
    link = host(".host-link input").input_value()

    def follow_the_link_and_close_the_tab(device):
        tab = visit(link, beside=device)
        tab.at(1)
        tab.page.close()
        tab = visit(server.url, beside=device)
        expect(tab(".whose")).to_have_text("Ann’s screen")
        return tab

    tab = follow_the_link_and_close_the_tab(second)
    tab(".menu-tool").click()
    expect(tab(".menu")).not_to_contain_text("other table")  # Its own had no game.

    third = visit(server.url)
    third.load(race("Zoé"))
    third.at(1)
    tab = follow_the_link_and_close_the_tab(third)
    for name in ("Zoé", "Ann"):
        tab.menu("other table")
        expect(tab(".whose")).to_have_text(f"{name}’s screen")


def test_a_tick_goes_back_when_its_request_fails(server, visit):
    host = visit(server.url)
    host.load(race("Ann", "Bob"))
    host.say_who(".primary")
    server.kill()
    for seat in (0, 1):
        host(f".invitation[data-seat='{seat}'] [type=checkbox]").click()
        expect(host(".problem")).to_contain_text("no connection")
        host.page.keyboard.press("Escape")
    expect(host(".invitation:has(:checked) b")).to_have_text(["Ann"])


class Network:
    """Stands between a page and the server, and can lose every message without a word."""

    is_up = True

    def install(self, page):
        with_clock(page)
        page.route_web_socket("**/tables/*", self._join)

    def _join(self, near):
        far = near.connect_to_server()
        near.on_message(lambda message: self.is_up and far.send(message))
        far.on_message(lambda message: self.is_up and near.send(message))


def test_a_silent_network_is_noticed_and_a_save_waits_for_it(server, visit):
    network = Network()
    host = visit(server.url, before=network.install)
    host.load(race("Ann"))
    host.at(1)
    network.is_up = False
    host.play(nr.Roll())
    expect(host("[data-move=roll]")).to_be_disabled()
    host.page.clock.run_for(6000)
    expect(host("#offline")).to_be_visible()
    host.menu("Save")
    host.page.clock.run_for(15_000)
    with host.page.expect_download() as download:
        network.is_up = True
        host.until(host("#offline[hidden]").count, lambda: host.page.clock.run_for(200))
    assert nr.load(download.value.path()).moves == ()
    host.play(nr.Roll())
    host.at(2)


def test_a_kept_game_outlasts_a_failed_download_and_is_one_copys_and_one_tabs(static_site, visit):
    snapshots, held = [], []
    Client(store=snapshots.append).call("load", save=race("Ann"))
    kept = json.dumps(json.dumps(snapshots[0]))

    def prepare(page):
        # The released page kept its game under this key. A reload must not put it back.
        page.add_init_script(f"localStorage.done ??= localStorage['nathan.snapshot'] = {kept}")
        page.context.route("**/*.wasm", lambda route: held.append(route))

    older = visit(static_site, before=prepare)
    expect(older("progress")).to_have_attribute("value", re.compile(r"^0\.[1-9]"))
    older.until(lambda: held)
    held[0].abort()
    expect(older(".notice")).to_contain_text("could not be downloaded")
    older.page.context.unroute("**/*.wasm")
    older.press("Try again")
    older.errors.clear()
    older.at(1)

    newer = visit(static_site, beside=older)
    newer.play(nr.Roll())
    newer.at(2)
    expect(older(".notice")).to_contain_text("another tab")
    older.press("Go on with it here")
    older.at(2)
    newer.page.goto(static_site.replace("/play/", "/copy/"))
    expect(newer(".setup")).to_be_visible()
    expect(newer(".go button")).to_have_count(0)


def test_a_game_is_not_replaced_unasked_and_can_be_played_again_after_a_reload(server, visit):
    match = match_where(
        lambda m: m.moves and offers("roll")(m),
        ["Zoé", "Robby"],
        ["bump:steps=5"],
        bots=[None, "random"],
        race_only=True,
    )
    host = visit(server.url)
    host.load(nr.dumps(match))
    host.at(1)
    host.load_from_menu(race("Ann"))
    host.press("No")
    host.page.reload()
    host.at(1)
    host.menu("New game")
    expect(host.page.get_by_label("Name of player 1")).to_have_value("Zoé")
    expect(host(".cover:has(:checked)")).to_contain_text("short")
    host.press("Let’s play")
    host.press("Yes, leave it")
    host.at(2)
    with host.page.expect_download() as download:
        host.menu("Save")
    again = nr.load(download.value.path())
    assert (again.rules, again.moves, again.state.is_complete) == (match.rules, (), True)
    assert (again.meta["names"], again.meta["bots"]) == (["Zoé", "Robby"], [None, "random"])


def test_the_book_closes_on_an_untouched_spectators_screen_alone(server, visit):
    def completes(match):
        is_last = offers("lay")(match) and not match.state.is_complete
        return is_last and match.play(match.legal_moves[0]).play_forced().state.is_complete

    host = visit(server.url, before=with_clock)
    match = match_where(completes, ["Ann", "Bob"])
    host.load(nr.dumps(match))
    spectator = visit(host.invitations()[-1], before=with_clock)
    spectator.at(1)
    host.play(match.legal_moves[0])
    for screen in (host, spectator):
        expect(screen(".book")).to_be_visible()
        screen.page.clock.run_for(15_000)
    expect(spectator(".book")).to_have_count(0)
    expect(host(".book")).to_be_visible()


def test_play_waits_behind_the_book_and_behind_a_card_that_is_held(server, visit):
    rules, meta = nr.make_rules("plain"), {"bots": [None, "greedy"]}
    host = visit(server.url, pace="normal", before=with_clock)
    host.load(nr.dumps(nr.Match.start(rules, 2, seed=1, race_only=True, meta=meta)))
    host.at(1)
    host.play(nr.Roll())
    expect(host(".lines li")).to_have_count(1)
    for opener in (".story-tool", ".reading"):
        host(opener).click()
        told = host(".lines li").count()
        host.page.clock.run_for(5000)
        expect(host(".lines li")).to_have_count(told)
        host.page.keyboard.press("Escape")
        expect(host(".lines li")).not_to_have_count(told)
    host.run_until("[data-move=roll]:enabled")
