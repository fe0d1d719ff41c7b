"""Tables, their decks and their links' keys, in SQLite."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, MutableMapping
from pathlib import Path

from nathan_rules.table import Caller

CALLERS: tuple[Caller, ...] = ("host", "spectator", *range(6))

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;  -- Two servers on one file would each play their own game.
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS tables (id INTEGER PRIMARY KEY, snapshot TEXT);
-- A database from before this table gains it here. Its snapshots hold their own decks, and each
-- becomes light at its table's next change.
CREATE TABLE IF NOT EXISTS decks (key TEXT PRIMARY KEY, deck TEXT NOT NULL);
DELETE FROM decks WHERE key NOT IN (
    SELECT json_extract(snapshot, '$.deck') FROM tables
    WHERE CASE WHEN json_valid(snapshot) THEN json_extract(snapshot, '$.deck') IS NOT NULL END
);
CREATE TABLE IF NOT EXISTS keys (
    key TEXT PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    caller TEXT NOT NULL
);
"""


class Decks(MutableMapping[str, str]):
    """The decks of every table. Those that none plays any more are deleted at the next start."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __contains__(self, key: object) -> bool:
        return bool(self._db.execute("SELECT 1 FROM decks WHERE key = ?", (key,)).fetchone())

    def __getitem__(self, key: str) -> str:
        for (deck,) in self._db.execute("SELECT deck FROM decks WHERE key = ?", (key,)):
            return str(deck)
        raise KeyError(key)

    def __setitem__(self, key: str, deck: str) -> None:
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO decks VALUES (?, ?)", (key, deck))

    def __delitem__(self, key: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM decks WHERE key = ?", (key,))

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._db.execute("SELECT key FROM decks").fetchall())

    def __len__(self) -> int:
        return len(list(iter(self)))


class Store:
    """Each method has committed by the time it returns."""

    def __init__(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)  # It holds every seed and every link.
        self._db = sqlite3.connect(file, timeout=1)
        self._db.executescript(_SCHEMA)
        self.decks = Decks(self._db)

    def close(self) -> None:
        """Move what SQLite holds in its `-wal` file into the database, which is then complete."""
        self._db.close()

    def add_table(self) -> str:
        """The host's key to a new, empty table."""
        keys = {caller: secrets.token_urlsafe(16) for caller in CALLERS}
        with self._db:
            table = self._db.execute("INSERT INTO tables DEFAULT VALUES").lastrowid
            rows = [(key, table, json.dumps(caller)) for caller, key in keys.items()]
            self._db.executemany("INSERT INTO keys VALUES (?, ?, ?)", rows)
        return keys["host"]

    def find(self, key: str) -> tuple[int, Caller] | None:
        """The table that a key opens, and as whom."""
        row = self._db.execute("SELECT table_id, caller FROM keys WHERE key = ?", (key,)).fetchone()
        return (row[0], json.loads(row[1])) if row else None

    def keys(self, table: int) -> dict[Caller, str]:
        rows = self._db.execute("SELECT caller, key FROM keys WHERE table_id = ?", (table,))
        return {json.loads(caller): key for caller, key in rows}

    def snapshot(self, table: int) -> str | None:
        rows = self._db.execute("SELECT snapshot FROM tables WHERE id = ?", (table,))
        snapshot: str | None = rows.fetchone()[0]
        return snapshot

    def keep(self, table: int, snapshot: str) -> None:
        with self._db:
            self._db.execute("UPDATE tables SET snapshot = ? WHERE id = ?", (snapshot, table))
