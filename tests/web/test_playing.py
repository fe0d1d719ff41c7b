"""Playing: reading aloud, a small screen, and what any rule shows on the table."""

from playwright.sync_api import expect

import nathan_rules as nr
from nathan_rules.render import Narrator
from tests.web.screen import SMALL_PHONE, match_where, offers

SIX = ["Alice", "Basile", "Capucine", "Dimitri", "Éléonore", "Félix"]

# Chromium on a server has no voice, so these stand in for a device's.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
    { name: "far", lang: "fr-FR", localService: false, default: true },
    { name: "near", lang: "fr_CA", localService: true },
];
speechSynthesis.speak = (utterance) => spoken.push(utterance);
"""


def test_cards_are_read_aloud_where_the_device_has_a_voice(server, visit):
    rules, meta = nr.make_rules("lighthouse"), {"bots": [None, "greedy"]}
    match = nr.Match.start(rules, 2, seed=1, race_only=True, meta=meta)
    host = visit(server.url, before=lambda page: page.add_init_script(VOICES))
    expect(host(".start")).to_be_visible()
    expect(host.page.get_by_label("aloud")).to_have_count(0)
    host.press("Français")
    host.page.get_by_label("à voix haute").check()
    host.load(nr.dumps(match))
    host.play(nr.Roll())
    host.until(lambda: host.page.evaluate("spoken.length"))
    card = rules.deck.card(
        next(e.to for e in match.play("roll").events() if e.kind == "pawn-moved")
    )
    said = host.page.evaluate("[spoken[0].text, spoken[0].voice.name]")
    assert said == [card.text_in("fr"), "near"]
    expect(host(".lines li")).to_have_count(2)
    host.page.evaluate("spoken.forEach(utterance => utterance.onend())")
    expect(host(".lines li")).not_to_have_count(2)


def test_six_players_and_go_fish_fit_a_small_phone(server, visit):
    match = match_where(
        lambda m: offers("ask-player")(m) and len(m.view(0).hand) > 5,
        SIX,
        ["go-fish"],
        deck="lighthouse",
    )
    phone = visit(server.url, viewport=SMALL_PHONE, locale="fr-FR")
    phone.load(nr.dumps(match))
    phone.invitations()

    def check_fit():
        assert phone(".board").bounding_box()["height"] >= 230
        for part in (*phone(".choices button").all(), phone(".hand")):
            expect(part).to_be_in_viewport(ratio=0.99)

    expect(phone(".choices button")).to_have_count(len(match.legal_moves) - 4)
    check_fit()
    phone("[data-kind=ask-player]").click()
    expect(phone(".recipient > span:last-child")).to_have_text(SIX[1:])
    check_fit()
    phone(".menu-tool").click()
    phone.page.keyboard.press("Escape")
    expect(phone("[data-move='ask 1']")).to_be_focused()
    phone.play("ask 3")
    expect(phone(".question")).to_contain_text("Dimitri")


def test_markers_and_a_shared_win_are_shown_for_any_rule(server, visit):
    rules = nr.make_rules("plain", ["together", "handicap:steps=[0,2]"])
    match = nr.Match.start(rules, 3, seed=1, race_only=True, meta={"names": SIX[:3]})
    narrator = Narrator(rules, SIX[:3])
    markers = {marker.name: marker for marker in match.view(0).markers}
    host = visit(server.url)
    host.load(nr.dumps(match))
    host.invitations()
    expect(host(".news [data-marker]")).to_have_text(narrator.badge(markers["clock"]))
    expect(host(".players [data-seat='1'] [data-marker]")).to_have_text(
        narrator.badge(markers["handicap"])
    )
    expect(host(".board [data-marker]")).to_have_count(0)
    host(".players").click()
    expect(host(".seats .marker-line")).to_contain_text(
        [narrator.marker(markers[n]) for n in ("clock", "handicap")]
    )
    host.press("Close")
    for winners in ([0, 2], []):
        ended = match.stop(winners=winners)
        host.load_from_menu(nr.dumps(ended))
        if winners:  # The first game is still under way.
            host.press("Yes, leave it")
        expect(host(".winner h2")).to_have_text(narrator.prompt(ended.view(None)))
        expect(host(".podium .avatar")).to_have_count(len(winners))
        expect(host(".players [aria-current=true]")).to_have_count(len(winners))
        host.page.keyboard.press("Escape")


def test_the_focus_outlasts_a_change_of_language_and_play_again(server, visit):
    rules = nr.make_rules("plain")
    host = visit(server.url)
    host.load(nr.dumps(nr.Match.start(rules, 1, seed=1, race_only=True).stop(winners=[0])))
    host(".winner .primary").press("Enter")
    expect(host(".setup :focus")).to_have_text("Who is playing?")
    host(".language").press("Enter")
    expect(host(".language:focus")).to_have_text("English")
    host(".start").press("Enter")
    expect(host("[data-move=roll]")).to_be_focused()
    host(".language").press("Enter")
    expect(host("[data-move=roll]")).to_contain_text("Roll")
    expect(host(".language")).to_be_focused()
