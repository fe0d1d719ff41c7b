"""A person is not their name: links, seats and screens from one game to the next."""

import pytest
from playwright.sync_api import expect

import nathan_rules as nr
from tests.web.screen import hand_of, match_where, offers, save_of, upload, with_clock


def holds_cards(match):
    return all(match.view(seat).hand for seat in (0, 1))


def start_with_two_people(host):
    host.page.get_by_label("Who plays Owl").select_option("")
    host.press("Let’s play")


@pytest.mark.parametrize("change", ["animals", "language"])
def test_a_save_gives_nameless_players_their_own_seats_back(server, visit, change):
    host = visit(server.url)
    host("summary").click()
    host("[data-rule=starting-hand] [type=checkbox]").check()
    start_with_two_people(host)
    phone = visit(host.invitations()[1])
    match = host.saved_game()
    host.menu("New game")
    if change == "language":
        host.press("Français")
        expect(host(".start")).to_have_text("On joue !")
    else:  # The guest becomes the fox, which the host was.
        host(".seat[data-seat='0'] .avatar").click()
        while not host(".seat[data-seat='1'] [placeholder=Fox]").count():
            host(".seat[data-seat='1'] .avatar").click()
    host(".start").click()
    host(".confirm .primary").click()
    expect(phone(".whose")).to_have_text(f"{'Hibou' if change == 'language' else 'Fox'}’s screen")
    host.load_from_menu(nr.dumps(match))
    host(".confirm .primary").click()
    for seat, screen in enumerate([host, phone]):
        screen.at(3)
        assert screen.hand() == hand_of(match, seat) != []


def test_after_a_solo_game_the_host_is_asked_who_she_is(server, visit):
    host = visit(server.url)
    host.press("Let’s play")
    expect(host(".whose")).to_have_text("Fox’s screen")
    host.menu("New game")
    host("summary").click()
    host("[data-rule=starting-hand] [type=checkbox]").check()
    start_with_two_people(host)
    host.at(2)
    assert host.hand() == []
    host(".who").get_by_role("button", name="Owl").click()
    expect(host(".whose")).to_have_text("Owl’s screen")


def test_a_lone_host_who_lets_a_person_replace_a_robot_is_asked_who_she_is(server, visit):
    host = visit(server.url)
    host.press("Let’s play")
    host.menu("Players")
    host.press("Let Owl play")
    host(".who").get_by_role("button", name="Fox").click()
    expect(host(".invitation[data-seat] b")).to_have_text(["Fox", "Owl"])
    expect(host(".whose")).to_have_text("Fox’s screen")


def test_a_refused_game_renames_nobody(server, visit):
    host = visit(server.url)
    host.press("Let’s play")
    host.menu("New game")
    host.press("Fox: change character")
    host(".panel input[type=file]").set_input_files(upload("torn.csv", "number,text\n2,Two\n"))
    expect(host(".cover:has(:checked)")).to_contain_text("torn.csv")
    host.press("Let’s play")
    host.press("Close")
    host.press("Back to the game")
    expect(host(".players b")).to_have_text(["Fox", "Owl"])
    expect(host("[data-move=roll]")).to_be_focused()


def test_a_host_whose_seat_left_her_screen_takes_it_back(server, visit):
    match = match_where(lambda m: offers("roll")(m) and holds_cards(m), ["Ann", "Bob"])
    host = visit(server.url)
    host.load(nr.dumps(match))
    phone = visit(host.invitations()[0])
    expect(host(".whose")).to_have_text("Watching")
    phone.page.close()
    host.press("Ann plays on this screen")
    expect(host("[data-move=roll]")).to_be_visible()
    assert host.hand() == hand_of(match, 0)


def test_a_replaced_player_takes_her_seat_back_once_the_host_has_gone(own_server, visit):
    own_server.start("--patience=0")
    host = visit(own_server.url)
    host.load(save_of(1, ["Ann", "Bob"]))
    bob = visit(host.invitations()[1])
    host.menu("Players")
    host.press("Let a robot play for Bob")
    expect(bob(".absence")).to_contain_text("The host can give you your seat back")
    host.page.close()
    bob.press("Take my seat back")
    expect(bob(".absence")).to_have_text("Ann is not at the table.")
    bob.press("Let a robot play for Ann")
    expect(bob("[data-move=roll]")).to_be_visible()


def test_the_host_ends_an_old_guests_link_and_changes_a_players(server, visit):
    host = visit(server.url)
    host.load(save_of(1, ["Ann", "Bob", "Cy"]))
    bob, cy = (visit(link) for link in host.invitations()[1:3])
    bob.at(1)
    host.menu("New game")
    host.press("Remove Rabbit")
    host.press("Let’s play")
    expect(cy(".whose")).to_have_text("Cy is watching this game")
    host.menu("Invite")
    for action, guest in (("Remove: Cy", cy), ("New link: Bob", bob)):
        host.press(action)
        host.press("Yes, end it")
        expect(guest(".notice")).to_contain_text("opens no table")
        expect(host(".onlooker")).to_have_count(0)
    cy.page.reload()
    expect(cy(".notice")).to_contain_text("opens no table")
    field = host(".invitation[data-seat='1'] > input")
    expect(field).not_to_have_value(bob.page.url)
    expect(visit(field.input_value())(".whose")).to_have_text("Bob’s screen")


def test_a_guest_who_is_out_is_told_so_and_is_asked_before_robots_finish(own_server, visit):
    match = match_where(
        lambda match: match.state.order == (0, 1) and match.state.seat == 0,
        ["Ann", "Bob", "Cy"],
        ["knock-out:rounds=1"],
        race_only=True,
    )
    own_server.start("--patience=0")
    host = visit(own_server.url)
    host.load(nr.dumps(match))
    cy = visit(host.invitations()[2], locale="fr-FR")
    host.page.close()
    expect(cy(".question")).to_have_text("Tu es hors jeu. On attend Ann…")
    expect(cy(".lines")).to_contain_text("Cy est hors jeu.")
    cy.press("par un robot")
    expect(cy(".confirm")).to_contain_text("ils iront jusqu’au bout")
    cy.press("Non")
    cy.at(1)
    cy.press("par un robot")
    cy.press("Oui")
    expect(cy(".winner")).to_be_visible()


def test_an_undo_takes_back_a_hand_over_and_leaves_the_players_own_moves(server, visit):
    match = match_where(offers("give", 1), ["Fox", "Owl"])
    host = visit(server.url)
    host.load(nr.dumps(match))
    owl = visit(host.invitations()[1])
    owl.play(gift := next(move for move in match.legal_moves if isinstance(move, nr.Give)))
    owl.at(2)
    lines = owl(".lines li").all_inner_texts()
    host.at(2)
    host.menu("Players")
    host.press("Let a robot play for Owl")
    host.at(3)
    host.menu("Take back")
    host.press("Yes, give it back")
    owl.at(4)
    assert host.saved_game(4).moves == match.play(gift).moves
    assert owl.hand() == hand_of(match.play(gift), 1)
    expect(owl(".lines li").last).to_have_text(lines[-1])


def test_a_shared_screen_stays_shared_when_a_robot_takes_a_seat(server, visit):
    match = match_where(lambda m: offers("roll")(m) and holds_cards(m), ["Fox", "Owl"])
    tablet = visit(server.url, before=with_clock)
    tablet.load(nr.dumps(match))
    tablet.share(0, 1)
    tablet.menu("Players")
    tablet.press("Let a robot play for Owl")
    for _ in range(2):
        tablet.at(2)
        assert tablet.hand() == []
        expect(tablet(".pass")).to_contain_text("Fox")
        tablet.page.reload()
    tablet.hold()
    tablet.until(lambda: tablet.hand() == hand_of(match, 0))


def test_a_shared_screen_stays_shared_when_a_player_moves_to_a_phone(server, visit):
    match = match_where(lambda m: offers("roll")(m) and holds_cards(m), ["Fox", "Owl"])
    tablet = visit(server.url)
    tablet.load(nr.dumps(match))
    visit(tablet.share(0, 1)[1]).at(1)
    for _ in range(2):
        expect(tablet(".whose")).not_to_contain_text("Owl")
        tablet.at(1)
        assert tablet.hand() == []
        tablet.page.reload()
    tablet.load_from_menu(nr.dumps(match))
    tablet.press("Yes, leave it")
    expect(tablet(".whose")).to_have_text("Fox’s screen")
