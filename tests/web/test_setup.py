"""Setting a game up: covers, house rules and invitations."""

import json

import segno
from playwright.sync_api import expect

import nathan_rules as nr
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
