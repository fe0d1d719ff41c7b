"""What the form says of a deck and its rules, on the screen and on paper."""

import io
import random

from openpyxl.drawing.image import Image as Drawing
from PIL import Image
from playwright.sync_api import expect

from tests.decks.helpers import workbook
from tests.web.screen import upload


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


def test_with_no_server_the_advice_is_what_works_on_the_page(static_site, visit):
    host = visit(static_site)
    notes = host(".deck-notes")
    choose(host, "ours.ods", b"PK")
    expect(notes).to_contain_text("save it as .xlsx")
    expect(notes).not_to_contain_text("pip")
    choose(host, "ours.xlsx", with_photos([10, 1000, 1100]))
    expect(notes).to_contain_text("The largest: card 3 (3.6 MB), card 2 (3 MB)")
    expect(notes).to_contain_text("choose those files with the workbook")
    expect(notes).not_to_contain_text("pip")
    host.press("Français")
    expect(notes).to_contain_text("choisissez ces fichiers avec le classeur")
    expect(notes).not_to_contain_text("pip")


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
    host("[data-rule=goose] input").first.uncheck()
    host(".race-only input").uncheck()
    expect(printed_rules()).to_contain_text("Build the story")
