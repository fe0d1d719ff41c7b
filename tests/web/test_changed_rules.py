"""A game whose rule has changed since it was saved is explained, and is not called damaged."""

import json
import sqlite3
from contextlib import closing

from attrs import asdict
from playwright.sync_api import expect

import nathan_rules as nr
from nathan_rules._saves.records import checksums_of
from nathan_rules._saves.rules import deck_checksum

HAS_CHANGED = "or that has changed since the game was saved"
SAME, RETUNED, RENAMED = {"steps": [2]}, {"steps": [5]}, {"bonus": [2]}


def saved_under(options):
    """An intact save of two rolls, in which `handicap` with these options added 2 to a roll."""
    rules = nr.make_rules("plain", ["handicap:steps=[2]"])
    match = nr.Match.start(rules, 1, seed=1, race_only=True, meta={"names": ["Ann"]})
    save = json.loads(nr.dumps(match.play("roll").play("roll")))
    save["house_rules"][0]["options"] = options
    save["checksums"] = asdict(checksums_of(save, deck_checksum(json.dumps(save["deck"]))))
    return json.dumps(save)


def snapshot_of(save):
    return json.dumps({"revision": 1, "game": 1, "save": save})


def test_a_file_is_refused_or_resumed_in_plain_words(server, visit):
    host = visit(server.url)
    host.load(saved_under(RENAMED))
    expect(host(".problem")).to_contain_text(HAS_CHANGED)
    expect(host(".problem .hint")).to_contain_text("handicap")
    expect(host(".problem")).not_to_contain_text("damaged")
    host.press("Close")
    host.load(saved_under(RETUNED))
    expect(host("dialog.warnings")).to_contain_text("A rule has changed since this game was saved")
    host.press("Close")
    expect(host("[data-move=roll]")).to_be_visible()


def test_a_servers_table_is_explained_and_its_host_finds_it_again(own_server, visit):
    def restart_with(options):
        snapshot = snapshot_of(saved_under(options))
        own_server.kill()
        with closing(sqlite3.connect(own_server.db)) as db, db:
            db.execute("UPDATE tables SET snapshot = ? WHERE id = 1", (snapshot,))
        own_server.start()

    own_server.start()
    host = visit(own_server.url)
    host.load(saved_under(SAME))
    host.at(1)
    restart_with(RENAMED)
    expect(host(".notice")).to_contain_text(HAS_CHANGED)
    host.press("Try again")
    expect(host(".problem")).to_contain_text(HAS_CHANGED)
    host.press("Close")
    expect(host(".setup")).to_be_visible()
    assert "a plugin has changed" in own_server.take_log()
    restart_with(SAME)
    host.press("Go to my other table")
    expect(host(".whose")).to_have_text("Ann’s screen")


def test_a_game_that_the_browser_kept_is_explained(static_site, visit):
    kept = json.dumps(json.dumps(snapshot_of(saved_under(RENAMED))))
    script = f"localStorage['nathan.snapshot'] = {kept}"
    host = visit(static_site, before=lambda page: page.add_init_script(script))
    expect(host(".problem")).to_contain_text(HAS_CHANGED)
    expect(host(".problem .hint")).to_contain_text("handicap")
