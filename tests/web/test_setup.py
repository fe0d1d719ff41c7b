"""Setting a game up: covers, house rules and invitations."""

import json

import pytest
import segno
from playwright.sync_api import expect

import nathan_rules as nr
from tests.table.client import SHORT_DECK
from tests.web.screen import save_of, upload


def test_a_cover_brings_its_rules_and_takes_them_away(server, visit):
    host = visit(server.url)
    covers = host(".cover")
    covers.filter(has_text="Goose").click()
    expect(host(".ticked span")).to_have_count(2)
    covers.filter(has_text="lighthouse").click()
    expect(host(".ticked span")).to_have_count(0)
    covers.filter(has_text="Goose").click()
    host.press("Let’s play")
    match = host.saved_game()
    assert (match.rules, match.state.is_complete) == (nr.make_rules("goose", ["goose"]), True)
    expect(host(".board [data-marker]")).to_have_count(2)


@pytest.mark.parametrize("is_uploaded", [False, True])
def test_an_unticked_suggestion_is_not_checked_printed_or_played_again(server, visit, is_uploaded):
    host = visit(server.url)
    if is_uploaded:
        deck = json.dumps(SHORT_DECK | {"suggested_rules": ["stay-put"]})
        host(".panel input[type=file]").set_input_files(upload("ours.json", deck))
    else:
        host(".cover").filter(has_text="Snakes").click()
    host("summary").click()
    stay_put = host("[data-rule=stay-put]")
    expect(stay_put.locator("input")).to_be_checked()
    stay_put.locator("input").uncheck()
    host("[data-rule=no-exact-roll] input").check()  # It clashes with the suggestion.
    host(".setup[aria-busy=false]").wait_for()
    expect(host(".refused")).to_have_count(0)
    with host.page.expect_popup() as popup:
        host.press("Print the cards")
    rules = popup.value.locator(".rules")
    expect(rules).to_contain_text(host("[data-rule=no-exact-roll] .help").inner_text())
    expect(rules).not_to_contain_text(stay_put.locator(".help").inner_text())
    seeds = set()
    for revision in (1, 2):
        host.press("Let’s play")
        match = host.saved_game(revision)
        assert [rule.name for rule in match.rules.house_rules] == ["no-exact-roll"]
        seeds.add(match.seed)
        host.menu("New game")
    assert len(seeds) == 2
    assert min(seeds) > 2**64  # The table chose them, and no player can guess one.


def test_a_deck_that_is_printed_before_it_has_been_read_keeps_its_suggestions(server, visit):
    held = []

    def hold_the_upload(near):
        far = near.connect_to_server()
        near.on_message(
            lambda text: (
                held.append((far, text)) if "ours.json" in text and not held else far.send(text)
            )
        )

    host = visit(server.url, before=lambda p: p.route_web_socket("**/tables/*", hold_the_upload))
    deck = json.dumps(SHORT_DECK | {"suggested_rules": ["bump:steps=5"]})
    host(".panel input[type=file]").set_input_files(upload("ours.json", deck))
    host.until(lambda: held)
    with host.page.expect_popup() as popup:
        host.press("Print the cards")
    [(far, text)] = held
    far.send(text)
    expect(popup.value.locator(".rules")).to_contain_text("5 spaces")


@pytest.mark.parametrize(
    ("tag", "language"), [("FR_ca", "fr"), ("frr", "en"), ("en-US@posix", "en"), (None, "en")]
)
def test_any_language_tag_of_the_browser_gives_a_page(server, visit, tag, language):
    script = f"Object.defineProperty(navigator, 'language', {{ value: {json.dumps(tag)} }})"
    host = visit(server.url, before=lambda page: page.add_init_script(script))
    host(".start").click()
    expect(host("[data-move=roll]")).to_contain_text({"en": "Roll", "fr": "Lance"}[language])


def test_rules_options_and_saves_are_explained_in_french(server, visit):
    host = visit(server.url, locale="fr-FR")
    host("summary").click()
    expect(host("fieldset:has([data-rule=two-dice]) legend")).to_have_text("Les dés")
    bump, duel = host("[data-rule=bump]"), host("[data-rule=duel]")
    bump.get_by_role("checkbox").check()
    bump.get_by_label("Cases").last.fill("5")
    expect(bump.locator(".help")).to_contain_text("5 cases")
    duel.get_by_role("checkbox").check()
    expect(host("[aria-invalid=true]")).to_have_count(2)
    expect(duel.locator(".why")).to_contain_text("pion")
    host.press("On joue")
    expect(host(".problem li")).to_have_text(
        [bump.locator(".help").inner_text(), duel.locator(".help").inner_text()]
    )
    host.press("Fermer")
    duel.get_by_role("checkbox").uncheck()
    bump.get_by_role("spinbutton").fill("0")
    expect(host(".why p")).to_have_text(["Il faut des nombres entiers, à partir de 1."])
    host.load(json.dumps(json.loads(save_of(1, ["A", "B"])) | {"seed": "2"}))
    expect(host(".problem p")).to_have_text(
        ["Cette partie enregistrée est abîmée, ou a été modifiée."]
    )
    host.press("Fermer")
    host(".panel input[type=file]").set_input_files(upload("torn.csv", "numéro,texte\n2,Deux\n"))
    expect(host(".deck-notes .refused li")).to_contain_text(["carte 1"])


def test_a_game_that_may_never_end_is_warned_of_as_it_starts(server, visit):
    rows = [f"{n},Page,{'goto 0' * (1 < n < 8)}" for n in range(1, 11)]
    host = visit(server.url)
    host(".panel input[type=file]").set_input_files(
        upload("a.csv", "\n".join(["number,text,effect", *rows]))
    )
    expect(host(".cover:has(:checked)")).to_contain_text("a.csv")
    host("summary").click()
    host("[data-rule=open-hands] input").check()
    host.press("Let’s play")
    expect(host("dialog.warnings li")).to_contain_text(["never end"])


def test_an_invitation_is_copied_or_scanned_and_the_hosts_key_stays_out_of_sight(server, visit):
    host = visit(server.url)
    host.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host.load(save_of(1, ["Ann", "Bob"]))
    host.say_who(".primary")
    expect(host(".invitations .warning")).to_contain_text("only on this computer")
    bob = host(".invitation[data-seat='1']")
    link = bob.get_by_role("textbox").input_value()
    bob.get_by_role("button", name="Copy").click()
    expect(bob.locator(".copy")).to_contain_text("Copied")
    assert host.page.evaluate("navigator.clipboard.readText()") == link
    bob.get_by_role("button", name="QR code").click()
    code = segno.make_qr(link).svg_data_uri(scale=6, light="#fff")
    expect(host(".qr img")).to_have_attribute("src", code)
    host.page.keyboard.press("Escape")
    assert host.page.url == server.url
    host.press("Host from another device")
    elsewhere = visit(host(".host-link input").input_value())
    expect(elsewhere(".whose")).to_have_text("Ann’s screen")
    assert elsewhere.page.url == server.url
    elsewhere.page.reload()
    expect(elsewhere(".whose")).to_have_text("Ann’s screen")


def test_the_form_can_be_used_on_the_narrowest_phone(server, visit):
    host = visit(server.url, viewport={"width": 320, "height": 568}, locale="fr-FR")
    host(".add").click()
    assert all(field.bounding_box()["width"] > 120 for field in host(".seat input").all())
    own, start = host(".panel .button").bounding_box(), host(".start").bounding_box()
    assert start["y"] > own["y"] + own["height"]
    host("summary").click()
    assert host.fits()
