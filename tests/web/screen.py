"""One browser, used as a player would."""

import json
import time

from playwright.sync_api import expect

import nathan_rules as nr
from nathan_rules._decks import deck_to_mapping
from tests.table.client import SHORT_DECK

PATIENCE = 300  # Seconds. On a slow and busy machine, Pyodide can take two minutes to start.
SMALL_PHONE = {"width": 375, "height": 667}
PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
MARKUP = "<img src=x onerror=alert(1)>"
DECK = {
    **deck_to_mapping(nr.load_deck(SHORT_DECK)),
    "title": MARKUP,
    "cards": [
        {**card, "text": f"{MARKUP} {{0}} $& {card['text']}"} for card in SHORT_DECK["cards"]
    ],
}


def upload(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def save_of(seed, names, deck=DECK, house_rules=()):
    """The page never takes a seed, so a test that needs a known game opens a save."""
    rules = nr.make_rules(deck, house_rules)
    return nr.dumps(nr.Match.start(rules, len(names), seed=seed, meta={"names": names}))


def match_where(wanted, names, house_rules=(), *, deck=SHORT_DECK, bots=(), **options):
    """The first moment that is `wanted`, in games where each seat plays its last legal move."""
    rules, meta = nr.make_rules(deck, house_rules), {"names": names, "bots": list(bots)}
    for seed in range(200):
        match = nr.Match.start(rules, len(names), seed=seed, meta=meta, **options)
        while not match.is_over:
            if wanted(match):
                return match
            match = match.play(match.legal_moves[-1])
    raise AssertionError("no game has such a moment")


def offers(kind, seat=0):
    return lambda match: (
        match.state.seat == seat
        and any(nr.to_data(move)["kind"] == kind for move in match.legal_moves)
    )


def forced_moves(match):
    """The moves that follow a roll while its player has only one, and the match after them."""
    seat, match, moves = match.state.seat, match.play("roll"), []
    while (
        match.state.seat == seat and len(match.legal_moves) == 1 and not offers("roll", seat)(match)
    ):
        moves.append(match.legal_moves[0])
        match = match.play(moves[-1])
    return moves, match


def with_clock(page):
    """The page's time then passes only when the test says so."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


class Screen:
    def __init__(
        self,
        browser,
        url,
        *,
        viewport=DESKTOP,
        locale="en-GB",
        pace="instant",
        before=None,
        beside=None,
    ):
        """`before` prepares the page before it loads. `beside` makes it a tab of another screen."""
        options = {"viewport": viewport, "locale": locale, "reduced_motion": "reduce"}
        context = beside.page.context if beside else browser.new_context(**options)
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(f"localStorage['nathan.pace'] ??= '{json.dumps(pace)}'")
        self.page = page = context.new_page()
        self.errors, self.frames, self._unanswered = [], [], set()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", self._hear)
        page.on("websocket", self._watch)
        if before:
            before(page)
        page.goto(url)

    def _watch(self, socket):
        def receive(frame):
            self.frames.append(frame)
            self._unanswered.discard(json.loads(frame).get("id"))

        self._unanswered.clear()
        socket.on("framesent", lambda frame: self._unanswered.add(json.loads(frame)["id"]))
        socket.on("framereceived", receive)

    def _hear(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.errors.append(message.text)

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, name):
        self.page.get_by_role("button", name=name).last.click()

    def load(self, save):
        self(".go input[type=file]").set_input_files(upload("game.json", save))

    def say_who(self, choice):
        """Answers "Which player are you?", if it comes before the invitations."""
        self(".who, .invitations").wait_for()
        if self(".who").count():
            self(f".who > {choice}").first.click()
        self(".invitations").wait_for()

    def invitations(self):
        """The seats' links, then the spectators'. If asked, the host is the first person."""
        self.say_who(".primary")
        links = [link.input_value() for link in self(".invitation > input").all()]
        self.page.keyboard.press("Escape")
        return links

    def at(self, revision):
        """Waits until that revision is on show, and closes the story if it opens on the way."""
        settled = self(f".table[data-revision='{revision}'][aria-busy=false]")
        settled.or_(self(".book")).first.wait_for(state="attached")
        if self(".book").count():
            self.story = self(".book li p").all_inner_texts()
            self.page.keyboard.press("Escape")
            settled.wait_for(state="attached")

    def hand(self):
        return self(".hand .card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    def hold(self, selector=".pass", key=None):
        """Holds a button until it goes, with the mouse or a key. The page needs a fake clock."""
        self(".table[aria-busy=false]").wait_for()
        if key:
            expect(self(selector)).to_be_focused()
            self.page.keyboard.down(key)
        else:
            self(selector).hover()
            self.page.mouse.down()
        self.page.clock.run_for(1000)
        self.page.keyboard.up(key) if key else self.page.mouse.up()

    def play(self, move):
        if isinstance(move, nr.Give):
            self(f".hand button[data-card='{move.card}']").first.click()
        self(f"[data-move='{move}']").click()

    def menu(self, item):
        self(".menu-tool").click()
        self(".menu").get_by_role("button", name=item).first.click()

    def load_from_menu(self, save):
        self(".menu-tool").click()
        self(".menu input[type=file]").set_input_files(upload("game.json", save))

    def saved_game(self, revision=1):
        """The game that has just started, as the menu saves it."""
        self.at(revision)
        self(".menu-tool").click()
        with self.page.expect_download() as download:
            self(".menu").get_by_text("💾").click()
        return nr.load(download.value.path())

    def share(self, *seats):
        """In the invitations, says who plays on the host's screen. Returns the links."""
        self.say_who("button:last-child")
        for row in self(".invitation[data-seat]").all():
            row.get_by_role("checkbox").set_checked(int(row.get_attribute("data-seat")) in seats)
            self.until(lambda: not self._unanswered)
        return self.invitations()

    def until(self, condition, step=None):
        """Tries a condition after each `step`, or else twenty times a second."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "it never came"
            step() if step else self.page.wait_for_timeout(50)

    def run_until(self, selector):
        """Hurries the page's clock until something shows, but not while the server is at work."""
        self.until(self(selector).count, lambda: self._unanswered or self.page.clock.run_for(200))

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def hand_of(match, seat):
    view = match.view(seat)
    return ["joker"] * view.hand_jokers + [str(card) for card in view.hand]
