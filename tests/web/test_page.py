"""The page in Chromium. A match with the same seed says what each screen must show."""

import json

from playwright.sync_api import expect

import nathan_rules as nr
from tests.web.screen import DECK, MARKUP, PHONE, hand_of, save_of, upload, with_clock

SEED = 314159265358979323846
NAMES = ["Alice", MARKUP]


def positions(screen):
    return screen(".pawn").evaluate_all("pawns => pawns.map(p => Number(p.dataset.position ?? 0))")


def cards_shown(frame):
    """The picture cards that a frame places in a hand, as (seat, card)."""
    scene = {"events": [], "view": {}} | json.loads(frame).get("result", {})
    for view in (scene["view"], *(event.get("changes", {}) for event in scene["events"])):
        for seat, player in enumerate(view.get("players", ())):
            yield from (({seat}, card) for card in player["cards"] or ())
    for event in scene["events"]:
        if event["kind"] in ("drew", "gave") and event["card"] is not None:
            yield {event["seat"], event.get("to")}, event["card"]


def test_two_browsers_play_to_a_winner_through_a_crash_and_learn_no_secret(server, visit):
    host, save = visit(server.url), save_of(SEED, NAMES)
    host.load(save)
    links = host.invitations()
    host.page.close()
    screens = [visit(links[0]), visit(links[1], viewport=PHONE, locale="fr-FR")]
    match, revision, played = nr.loads(save), 1, []
    while not match.is_over:
        seat = match.state.seat
        if (move := match.view(seat).automatic) is None:
            for other, screen in enumerate(screens):
                screen.at(revision)
                assert screen.hand() == hand_of(match, other)
                assert positions(screen) == [player.position for player in match.state.players]
                assert screen.fits()
            if len(played) == 5:
                server.kill()
                expect(screens[1]("#offline")).to_be_visible()
                server.start()
                for screen in screens:
                    expect(screen("#offline")).to_be_hidden()
                    screen.at(revision)
            played.append(move := match.legal_moves[0])
            screens[seat].play(move)
        match, revision = match.play(move), revision + 1
    assert {nr.Roll, nr.Give, nr.Bridge} <= set(map(type, played))

    winner = NAMES[match.state.winner]
    for seat, (screen, words) in enumerate(zip(screens, ("wins", "gagne"), strict=True)):
        screen.at(revision)
        expect(screen(".winner h2")).to_contain_text(f"{winner} {words}")
        assert screen.story == [card["text"] for card in DECK["cards"]]
        assert screen("img").count() == 0
        shown = [holders for frame in screen.frames for holders, _ in cards_shown(frame)]
        assert shown
        assert all(seat in holders for holders in shown)
        assert not any(str(SEED) in frame or '"seed"' in frame for frame in screen.frames)


def test_the_host_sets_up_a_game_undoes_and_saves(server, visit):
    host = visit(server.url, viewport=PHONE)
    host.press("Fox: change character")
    host.page.get_by_label("Name of player 1").fill("Zoé")
    host.press("Add a player")
    host.page.get_by_label("Who plays Fox").select_option("random")
    host("summary").click()
    host("[data-rule=bump] [type=checkbox]").check()
    host("[data-rule=bump] [type=number]").fill("5")
    host(".panel input[type=file]").set_input_files(upload("torn.csv", "number,text\n2,Two\n"))
    expect(host(".cover:has(:checked)")).to_contain_text("torn.csv")
    host.press("Let’s play")
    expect(host(".problem")).to_contain_text("torn.csv")
    host.press("Close")
    host.press("Français")
    host.page.get_by_text("Le chat du phare").click()
    assert host.fits()
    host.press("On joue")
    host.at(1)
    host.play(nr.Roll())
    host(".table:not([data-revision='1'])[aria-busy=false] .choices button").first.wait_for()
    host.press("Menu")
    with host.page.expect_download() as download:
        host.press("Enregistrer")
    match = nr.load(download.value.path())
    assert match.rules == nr.make_rules("lighthouse", ["bump:steps=5"])
    assert len(set(people := match.meta["person_ids"])) == 3
    assert match.meta == {
        "person_ids": people,
        "names": ["Zoé", "Hibou", "Renard"],
        "characters": ["🐰", "🦉", "🦊"],
        "bots": [None, "greedy", "random"],
    }
    assert host.hand() == hand_of(match, 0)
    host.press("Menu")
    host.press("Annuler")
    expect(host(".lines li")).to_have_count(0)
    expect(host("[data-move=roll]")).to_be_visible()
    assert host.hand() == []


def test_a_guest_follows_the_host_into_a_new_game_and_a_wrong_link_says_so(server, visit):
    host = visit(server.url)
    host.load(save_of(1, ["A", "B", "C"]))
    *_, third, watching = host.invitations()
    guest, spectator = visit(third), visit(watching)
    guest.at(1)
    host.press("Menu")
    host.press("Invite")
    host(".invitation[data-seat='0'] [type=checkbox]").uncheck()
    host(".invitation[data-seat='2'] [type=checkbox]").check()
    host.page.keyboard.press("Escape")
    expect(host(".question")).to_have_text("Waiting for A…")
    host.press("Menu")
    host.press("New game")
    host.press("Remove Rabbit")
    host.page.get_by_label("Name of player 1").fill("")
    host.page.get_by_label("Name of player 2").fill("")
    host.press("Let’s play")
    expect(guest(".whose")).to_have_text("C is watching this game")
    host.say_who(".primary")
    expect(host("[data-move=roll]")).to_be_visible()
    spectator.at(2)
    expect(spectator(".players b")).to_have_text(["Fox", "Owl"])
    expect(spectator(".dock button")).to_have_count(0)
    spectator.page.goto(f"{server.url}#wrong")
    expect(spectator(".notice")).to_contain_text("opens no table")


def test_a_pawn_steps_on_each_card_of_its_way(server, visit):
    host = visit(server.url, pace="fast")
    match = nr.Match.start(nr.make_rules("plain", ["two-dice"]), 1, seed=1, race_only=True)
    host.load(nr.dumps(match))
    host.at(1)
    host(".pawn").evaluate(
        """pawn => {
            window.steps = [];
            new MutationObserver(() => steps.push(Number(pawn.dataset.position)))
                .observe(pawn, { attributeFilter: ["data-position"] });
        }"""
    )
    host.play(nr.Roll())
    host.at(2)
    reached = match.play("roll").state.players[0].position
    assert host.page.evaluate("steps") == list(range(1, reached + 1))


def test_one_screen_plays_to_a_winner_by_keyboard_under_pyodide(static_site, visit):
    screen = visit(static_site, viewport=PHONE, before=with_clock)
    save = save_of(SEED, NAMES, house_rules=["go-fish"])
    requested = []
    screen.page.context.on("request", lambda request: requested.append(request.url))
    expect(screen("[data-rule=go-fish]")).to_be_attached()
    screen.load(save)
    match, revision, holder, keyboard = nr.loads(save), 1, None, screen.page.keyboard
    while not match.is_over:
        seat = match.state.seat
        if revision > 8 and not requested and not match.view(seat).automatic and seat == holder:
            screen.at(revision)
            screen.page.reload()
            holder = None
        if seat != holder and not match.state.is_complete:
            screen.at(revision)
            expect(screen(".pass")).to_contain_text(NAMES[seat])
            assert screen.hand() == []
            assert not any(
                " draws card " in line or " cards: " in line
                for line in screen(".lines li").all_inner_texts()
            )
            screen.hold(key="Enter")
        holder = seat
        if (move := match.view(seat).automatic) is None:
            screen.at(revision)
            assert screen.hand() == hand_of(match, seat)
            move = match.legal_moves[0]
            if isinstance(move, nr.Give):
                card = screen(f".hand button[data-card='{move.card}']:focus")
                for _ in range(20):
                    if not card.count():
                        keyboard.press("Tab")
                keyboard.press("Enter")
            expect(screen(f"[data-move='{move}']")).to_be_focused()
            keyboard.press("Enter")
        match, revision = match.play(move), revision + 1
    screen.at(revision)
    expect(screen(".winner h2")).to_contain_text(NAMES[match.state.winner])
    assert requested
    assert all(url.startswith(static_site) for url in requested)
    assert screen.frames == []
