"""The example server, as a process that can be killed."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

EXAMPLE = Path(__file__).parents[2] / "examples/web"


class Server:
    def __init__(self, db):
        self.db, self.log, self.port = db, db.with_suffix(".log"), 0
        self.process = None
        self.log.touch()

    def start(self, *options, env=None):
        command = [
            sys.executable,
            EXAMPLE / "server.py",
            f"--port={self.port}",
            "--db",
            self.db,
            *options,
        ]
        if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
            # Under nohup the server would inherit this. A handler is not inherited.
            signal.signal(signal.SIGHUP, lambda *_: None)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env=env
            )
        greeting = self.process.stdout.readline()  # It is listening by then.
        assert greeting, self.log.read_text()
        self.url = greeting.split()[-1]
        self.origin, self.port = self.url.rstrip("/"), urlsplit(self.url).port

    def start_with_plugin(self, source):
        """Installs a plugin beside the database, for this server alone."""
        folder = self.db.parent
        (folder / "ours.py").write_text(source)
        (package := folder / "ours-1.dist-info").mkdir()
        (package / "METADATA").write_text("Metadata-Version: 2.1\nName: ours\nVersion: 1\n")
        (package / "entry_points.txt").write_text("[nathan_rules]\nours = ours\n")
        path = os.pathsep.join(filter(None, (str(folder), os.environ.get("PYTHONPATH"))))
        self.start(env=os.environ | {"PYTHONPATH": path})

    def restart(self, *options):
        self.kill()
        self.start(*options)

    def kill(self):
        """As `kill -9`."""
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def take_log(self):
        """What it has logged since the last call."""
        text = self.log.read_text()
        self.log.write_text("")
        return text
