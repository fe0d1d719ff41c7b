"""A game of each version in Firefox, driven by Marionette: Playwright needs its own build."""

import os
import shutil
import warnings

import pytest

import nathan_rules as nr
from tests.decks.helpers import image
from tests.table.client import SHORT_DECK, Client
from tests.web.screen import PATIENCE, hand_of

with warnings.catch_warnings(action="ignore"):  # It has code that newer Pythons warn of.
    from marionette_driver import By
    from marionette_driver.marionette import Marionette

# Marionette leaves a socket open each time that it finds Firefox still starting.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning")

# These spare the CPU: no animation to paint, no second compilation of Pyodide, no idle processes.
PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "javascript.options.wasm_optimizingjit": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
NAMES = ["Zoé", "Robot"]
COLLECT_ERRORS = """window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(kind, (e) => errors.push(`${e.message ?? e.reason ?? e.violatedDirective}`));
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    binary = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert binary, "run make test-web, or set FIREFOX to a browser's path"
    folder = str(tmp_path_factory.mktemp("firefox"))
    with pytest.MonkeyPatch.context() as patch:
        # Without this, Firefox ignores Marionette's setting that keeps it from asking for updates.
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
        firefox = Marionette(
            bin=binary, port=0, headless=True, prefs=PREFERENCES, workspace=folder, gecko_log=folder
        )
    try:
        firefox.start_session()
        firefox.timeout.implicit = PATIENCE
        yield firefox
    finally:
        firefox.cleanup()


class Tab:
    """What `Screen` is to Chromium. Finding an element waits for it."""

    def __init__(self, firefox, url, width):
        self.firefox = firefox
        firefox.set_window_rect(width=width, height=850)
        firefox.navigate(f"{url}css/base.css")  # Any file of the site, to reach its storage.
        self.run("localStorage['nathan.pace'] = JSON.stringify('instant')")
        firefox.navigate(url)
        self.run(COLLECT_ERRORS)

    def __call__(self, selector):
        return self.firefox.find_element(By.CSS_SELECTOR, selector)

    def run(self, script):
        return self.firefox.execute_script(script, sandbox=None)

    def each(self, selector, value):
        return self.run(f"return [...document.querySelectorAll({selector!r})].map(e => e.{value})")

    def choose(self, selector, *paths):
        self(f"{selector} input[type=file]").send_keys("\n".join(map(str, paths)))

    def at(self, revision):
        """Waits until that revision is on show, and closes the story if it opens on the way."""
        settled = f".table[data-revision='{revision}'][aria-busy=false]"
        self(f"{settled}, .book")
        if self.each(".book", "open"):
            self(".book .close").click()
            self(settled)

    def play(self, move):
        if isinstance(move, nr.Give):
            self(f".hand button[data-card='{move.card}']").click()
        self(f"[data-move='{move}']").click()


@pytest.mark.xdist_group("firefox")  # One worker takes both, so that Firefox starts once.
@pytest.mark.parametrize(("version", "width"), [("server", 500), ("static_site", 1280)])
def test_a_deck_is_read_and_a_game_is_won(version, width, request, firefox, tmp_path):
    site = request.getfixturevalue(version)
    tab = Tab(firefox, getattr(site, "url", site), width)
    sheet, photo, save = (tmp_path / name for name in ("ours.csv", "cat.png", "game.json"))
    sheet.write_text("number,text,picture\n1,Un été.,cat.png\n2,Fin.,\n", encoding="cp1252")
    photo.write_bytes(image("PNG", (900, 700)))
    tab.choose(".panel", sheet, photo)
    assert tab(".encoding samp").text == "1,Un été.,cat.png"

    client = Client().start(
        deck=SHORT_DECK, players=[{"name": NAMES[0]}, {"name": NAMES[1], "bot": "greedy"}], seed=3
    )
    save.write_text(client.call("save")["save"], encoding="utf-8")
    tab.choose(".go", save)
    played = set()
    while not (match := nr.loads(client.call("save")["save"])).is_over:
        if (move := client.call("view", seat=0)["automatic"]) is None:
            tab.at(client.table.revision)
            assert tab.each(".hand .card", "dataset.card") == hand_of(match, 0)
            positions = [str(player.position) for player in match.state.players]
            assert tab.each(".pawn", "dataset.position ?? '0'") == positions
            assert tab.run("return document.documentElement.scrollWidth <= innerWidth")
            tab.play(move := match.legal_moves[0])
            played.add(type(move))
        client.call("play", seat=0, move=str(move))
    tab.at(client.table.revision)
    assert NAMES[match.state.winner] in tab(".winner h2").text
    assert {nr.Roll, nr.Give} <= played
    assert tab.run("return errors") == []
