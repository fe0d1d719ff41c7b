import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.screen import PATIENCE, Screen
from tests.web.server import EXAMPLE, Server

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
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


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "tables.sqlite")
    server.start()
    yield server
    server.kill()
    assert server.log.read_text() == ""


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def static_site(tmp_path_factory):
    """The page with Pyodide, in a subfolder, behind a server of files and nothing more."""
    root = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, EXAMPLE / "build.py", root / "play"], check=True)
    (root / "copy").symlink_to(root / "play")
    handler = partial(QuietFiles, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}/play/"
        files.shutdown()
