"""How long the page with no server takes to show its form, beside that of an earlier commit.

Both are built, served on loopback, and opened in turn in new Chromium profiles. Best of five.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

PROJECT = Path(__file__).resolve().parents[1]
ROUNDS = 5


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Print nothing."""


def build(project: Path, folder: Path) -> int:
    """Build a page, and return how many bytes it downloads to start."""
    script = project / "examples" / "web" / "build.py"
    subprocess.run([sys.executable, script, folder], stdout=subprocess.DEVNULL, check=True)
    return json.loads((folder / "engine.json").read_text())["size"]


def seconds_to_form(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        began = time.perf_counter()
        page.goto(url)
        page.locator(".go").wait_for(timeout=120_000)
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the commit to compare with")
    commit = parser.parse_args().commit
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, git = Path(scratch), shutil.which("git") or "git"
        subprocess.run([git, "archive", "-o", folder / "old.zip", commit], cwd=PROJECT, check=True)
        shutil.unpack_archive(folder / "old.zip", folder / "old")
        sizes = build(PROJECT, folder / "now"), build(folder / "old", folder / "then")
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=scratch))
        Thread(target=server.serve_forever, daemon=True).start()
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        urls = [f"http://127.0.0.1:{server.server_port}/{name}/" for name in ("now", "then")]
        rounds = [[seconds_to_form(browser, url) for url in urls] for _ in range(ROUNDS)]
    now, then = map(min, zip(*rounds, strict=True))
    print(f"the page, to its form: {now:.1f} s, {now / then:.2f}x that of {commit}")
    print(f"its download: {sizes[0] / 1e6:.1f} MB, {sizes[0] / sizes[1]:.2f}x that of {commit}")


if __name__ == "__main__":
    main()
