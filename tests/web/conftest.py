import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.web.screen import PATIENCE, Screen
from tests.web.server import EXAMPLE, Server

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def browser():
    # The whole Chromium would do, but it spends more on each window than the page does.
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell")
    assert chromium, "run make test-web, or set CHROMIUM to a browser's path"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a URL in a browser of its own. Any error in the page fails the test."""
    screens = []

    def visit(url, **options):
        screens.append(Screen(browser, url, **options))
        return screens[-1]

    yield visit
    for screen in screens:
        screen.page.context.close()
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "tables.sqlite")
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """A running server that tests share, each at its own tables. A test may kill and restart it."""
    if shared_server.process is None:
        shared_server.start()
    yield shared_server
    assert shared_server.take_log() == ""


@pytest.fixture
def own_server(tmp_path):
    """A server that has not started, for a test that needs options or a database of its own."""
    server = Server(tmp_path / "tables.sqlite")
    yield server
    server.kill()
    assert server.take_log() == ""


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def static_site(tmp_path_factory, worker_id):
    """The page with Pyodide, in a subfolder, behind a server of files and nothing more.

    Each load of it costs as much as five other tests, so one test checks several things.
    """
    temp = tmp_path_factory.getbasetemp()
    root = (temp if worker_id == "master" else temp.parent) / "site"  # One for all the workers.
    with FileLock(root.with_suffix(".lock")):
        if not (root / "copy").exists():
            subprocess.run([sys.executable, EXAMPLE / "build.py", root / "play"], check=True)
            (root / "copy").symlink_to(root / "play")
    handler = partial(QuietFiles, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}/play/"
        files.shutdown()
