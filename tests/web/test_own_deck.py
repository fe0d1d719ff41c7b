"""What the form says of a deck and its rules, on the screen and on paper."""

import io
import json
import random

from openpyxl.drawing.image import Image as Drawing
from PIL import Image
from playwright.sync_api import expect

from tests.decks.helpers import bytes_of, image, workbook
from tests.decks.test_pictures import CROPPED
from tests.web.screen import save_of, upload


def choose(host, name, data):
    host(".panel input[type=file]").set_input_files(upload(name, "") | {"buffer": data})


def with_photos(sides):
    """A workbook with a picture of noise pasted beside each card, of about 3 bytes a pixel."""

    def paste(book):
        for row, side in enumerate(sides, 2):
            noise = Image.frombytes("RGB", (side, side), random.Random(row).randbytes(3 * side**2))
            noise.save(file := io.BytesIO(), "PNG", compress_level=0)
            book.active.add_image(drawing := Drawing(file), f"C{row}")
            drawing.width = drawing.height = 10

    rows = [[number, "A page."] for number in range(1, len(sides) + 1)]
    return workbook([["number", "text", "picture"], *rows], paste)


def photo():
    """A phone's photo: large, stored on its side, and with the camera's name in it."""
    noise = Image.frombytes("RGB", (1600, 1200), random.Random(1).randbytes(1600 * 1200 * 3))
    exif, file = Image.Exif(), io.BytesIO()
    exif.update({0x0112: 6, 0x010F: "Camera of 3 Lilac Road"})
    noise.save(file, "JPEG", quality=95, exif=exif)
    return file.getvalue()


def take_a_deck_from_a_blank_sheet_to_paper_and_to_the_table(host):
    with host.page.expect_download() as download:
        host.press("A sheet to fill in")
    sheet = download.value
    assert sheet.suggested_filename == "my-deck.xlsx"
    choose(host, "my-deck.xlsx", sheet.path().read_bytes())
    expect(host(".cover:has(:checked)")).to_contain_text("my-deck.xlsx")
    host(".setup[aria-busy=false]").wait_for()
    expect(host(".refused")).to_have_count(0)

    rows = ["number,text,picture", "1,A cat.,cat.png", "2,Go back 1 space.,", "3,The end.,"]
    choose(host, "ours.csv", "\n".join(rows).encode())
    expect(host(".deck-notes .refused")).to_contain_text("cat.png")
    expect(host(".deck-notes .refused")).to_contain_text("choose that file too")
    choose(host, "cat.png", photo())
    expect(host(".deck-notes .warning li")).to_contain_text(["back 1"])
    with host.page.expect_popup() as popup:
        host.press("Print the cards")
    expect(popup.value.locator("main")).to_contain_text("A cat.")
    popup.value.close()
    host.press("Let’s play")
    data = bytes_of(host.saved_game().rules.deck.card(1))
    assert Image.open(io.BytesIO(data)).size == (480, 640)
    assert b"Lilac" not in data


def test_a_deck_goes_from_a_blank_sheet_to_paper_and_to_the_table(server, visit):
    take_a_deck_from_a_blank_sheet_to_paper_and_to_the_table(visit(server.url))


def test_with_no_server_the_advice_is_what_works_on_the_page_and_it_does_work(static_site, visit):
    host = visit(static_site)
    notes = host(".deck-notes")
    choose(host, "ours.ods", b"PK")
    expect(notes).to_contain_text("save it as .xlsx")
    expect(notes).not_to_contain_text("pip")
    choose(host, "cropped.xlsx", CROPPED[0].read_bytes())
    expect(notes.locator(".warning")).to_contain_text("left out since it cannot be cropped here")
    expect(notes).to_contain_text("crop its file, and insert it again")
    choose(host, "ours.xlsx", with_photos([10, 1000, 1100]))
    expect(notes).to_contain_text("The largest: card 3 (3.6 MB), card 2 (3 MB)")
    expect(notes).to_contain_text("choose those files with the workbook")
    expect(notes).not_to_contain_text("pip")
    host.press("Français")
    expect(notes).to_contain_text("choisissez ces fichiers avec le classeur")
    expect(notes).not_to_contain_text("pip")
    host.press("English")
    take_a_deck_from_a_blank_sheet_to_paper_and_to_the_table(host)


def test_a_deck_shows_its_title_its_length_and_how_it_was_decoded(server, visit):
    host = visit(server.url)
    cover = host(".cover:has(:checked)")
    expect(cover).to_contain_text("63 cards")
    rows = ["number,text", "0,Our <b>trip", "1,Un été à Noël.", "2,The end."]
    choose(host, "ours.csv", "\n".join(rows).encode("cp1252"))
    expect(cover).to_contain_text("Our <b>trip")
    expect(cover.locator("small")).to_have_text(["2 cards", "ours.csv"])
    expect(host(".encoding")).to_contain_text("Encoding: Windows-1252")
    expect(host(".encoding samp")).to_have_text("1,Un été à Noël.")
    choose(host, "ours.xlsx", with_photos([10]))
    expect(cover).to_contain_text("1 card")
    expect(host(".encoding")).to_have_count(0)


def test_the_printed_rules_follow_the_form_and_say_who_has_a_handicap(server, visit):
    def printed_rules():
        with host.page.expect_popup() as popup:
            host.press("Print the cards")
        return popup.value.locator(".rules")

    host = visit(server.url)
    host("summary").click()
    host(".race-only input").check()
    handicap = host("[data-rule=handicap]")
    handicap.get_by_role("checkbox").check()
    handicap.get_by_role("textbox").fill("0, 2")
    expect(handicap.locator(".help")).to_contain_text("race: 2 for player 2.")
    rules = printed_rules()
    expect(rules).to_contain_text("race: 2 for player 2.")
    expect(rules).to_contain_text("This game is a race.")
    expect(rules).not_to_contain_text("Build the story")
    handicap.get_by_role("checkbox").uncheck()
    host(".cover").filter(has_text="Goose").click()
    expect(rules := printed_rules()).to_contain_text("fly with the geese")
    expect(rules).not_to_contain_text("may share a card")
    host("[data-rule=goose] input").first.uncheck()
    host(".race-only input").uncheck()
    expect(printed_rules()).to_contain_text("Build the story")


def test_pictures_stay_with_a_mended_deck_and_do_not_go_to_another(server, visit):
    host = visit(server.url, locale="fr-FR")
    notes, rows = host(".deck-notes"), "numéro,texte,image\n1,{},1.png\n2,Fin.,\n3,Fin.,"
    choose(host, "chats.csv", rows.format("Un chat.").encode())
    choose(host, "1.png", image("PNG", (20, 20)))
    expect(host(".cover:has(:checked)")).to_contain_text("3 cartes")
    choose(host, "chats.csv", (rows.format("Un chat.") + "\n4,Fin.,").encode())
    expect(host(".cover:has(:checked)")).to_contain_text("4 cartes")
    choose(host, "chiens.csv", rows.format("Un chien.").encode())
    expect(notes.locator(".refused")).to_contain_text("choisissez aussi ce fichier")


def test_an_instruction_is_quoted_as_its_author_wrote_it(server, visit):
    host = visit(server.url, locale="fr-FR")
    choose(host, "a.csv", "numéro,texte,effet\n1,Un.,Va à la case 40\n2,Deux.,".encode())
    expect(host(".deck-notes")).to_contain_text("Va à la case 40")
    expect(host(".deck-notes")).not_to_contain_text("goto")


def test_a_game_with_a_large_workbook_is_kept_in_place_of_an_older_one(static_site, visit):
    older = json.dumps(json.dumps({"revision": 1, "game": 1, "save": save_of(1, ["Ann", "Bob"])}))
    keep = f"localStorage.done ??= localStorage['nathan.snapshot /play/'] = JSON.stringify({older})"
    host = visit(static_site, before=lambda page: page.add_init_script(keep))
    host.menu("Players")
    host.press("Let a robot play for Bob")
    host.at(2)
    expect(host(".pass")).to_contain_text("Ann")  # The screen is still a shared one.
    host.menu("New game")
    choose(host, "large.xlsx", data := with_photos([500] * 6))
    assert len(data) > 4.4e6
    expect(host(".cover:has(:checked)")).to_contain_text("6 cards")
    host.press("Let’s play")
    host.at(3)
    expect(host(".problem")).to_have_count(0)
    host.page.reload()
    deck = host.saved_game(3).rules.deck
    assert sum(len(bytes_of(card)) for card in deck.cards) > 4.4e6

    host.page.evaluate("IDBObjectStore.prototype.put = () => { throw new Error('full') }; null")
    host.load_from_menu(save_of(1, ["Cy", "Di"]))
    expect(host(".problem")).to_contain_text("cannot keep the game")
    host.page.reload()
    expect(host(".setup")).to_be_visible()
