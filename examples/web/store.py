"""Tables, their decks and their links, in SQLite. Any thread may call it."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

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
    caller TEXT NOT NULL  -- For a player's key, the seat that it was made for.
);
-- Whose each key is. A key with no row here goes to the next new person in its seat.
CREATE TABLE IF NOT EXISTS owners (
    key TEXT PRIMARY KEY REFERENCES keys,
    person TEXT NOT NULL,
    name TEXT,
    is_with_host INTEGER
);
"""
# An older database knows its people by name. For a game that has no `person`, the table gives that
# same name as the `person`, so each link still finds its seat.
_FROM_NAMES = """
BEGIN;
INSERT OR REPLACE INTO owners SELECT key, name, name, is_with_host FROM people;
DROP TABLE people;
COMMIT;
"""


@dataclass(frozen=True)
class Link:
    """A key, and whose it is.

    Attributes:
        person: As in a scene's `players`.
        name: The name under which that person last played. `None` if only a bot has.
        is_with_host: Whether they play on the host's screen. `None` if nobody has said.
    """

    key: str
    caller: Caller
    person: str | None = None
    name: str | None = None
    is_with_host: bool | None = None


class Database:
    """One connection, which one thread at a time may use."""

    def __init__(self, file: Path) -> None:
        self._connection = sqlite3.connect(file, timeout=1, check_same_thread=False)
        self._connection.executescript(_SCHEMA)
        if self._connection.execute("PRAGMA table_info(people)").fetchall():
            self._connection.executescript(_FROM_NAMES)
        self._lock = Lock()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._connection:
            yield self._connection

    def run(self, statement: str, *values: object) -> list[Any]:
        with self.transaction() as db:
            return db.execute(statement, values).fetchall()

    def close(self) -> None:
        with self._lock:
            self._connection.close()


class Decks(MutableMapping[str, str]):
    """The decks of every table. Those that none plays any more are deleted at the next start."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def __contains__(self, key: object) -> bool:
        return bool(self._db.run("SELECT 1 FROM decks WHERE key = ?", key))

    def __getitem__(self, key: str) -> str:
        for (deck,) in self._db.run("SELECT deck FROM decks WHERE key = ?", key):
            return str(deck)
        raise KeyError(key)

    def __setitem__(self, key: str, deck: str) -> None:
        self._db.run("INSERT OR REPLACE INTO decks VALUES (?, ?)", key, deck)

    def __delitem__(self, key: str) -> None:
        self._db.run("DELETE FROM decks WHERE key = ?", key)

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._db.run("SELECT key FROM decks"))

    def __len__(self) -> int:
        return len(list(iter(self)))


class Store:
    """Each method has committed by the time it returns."""

    def __init__(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)  # It holds every seed and every link.
        self._db = Database(file)
        self.decks = Decks(self._db)

    def close(self) -> None:
        """Move what SQLite holds in its `-wal` file into the database, which is then complete."""
        self._db.close()

    def add_table(self) -> str:
        """The host's key to a new, empty table."""
        with self._db.transaction() as db:
            table = db.execute("INSERT INTO tables DEFAULT VALUES").lastrowid
            keys = {caller: _add_key(db, table, caller) for caller in CALLERS}
        return keys["host"]

    def find(self, key: str) -> tuple[int, Caller] | None:
        """The table that a key opens, and the caller that it was made for."""
        rows = self._db.run("SELECT table_id, caller FROM keys WHERE key = ?", key)
        return (rows[0][0], json.loads(rows[0][1])) if rows else None

    def links(self, table: int) -> list[Link]:
        with self._db.transaction() as db:
            return _links(db, table)

    def seat(self, table: int, people: list[tuple[str, str | None]]) -> list[Link]:
        """Give a link to each who has none, note their names, and return all the table's links.

        Args:
            people: For each seat, its `person` and their name, which is `None` for a bot.
        """
        with self._db.transaction() as db:
            links = _links(db, table)
            known = {link.person: link for link in links}
            unused = {link.caller: link.key for link in links if link.person is None}
            for seat, (person, name) in enumerate(people):
                if (link := known.get(person)) is None:
                    key = unused.get(seat) or _add_key(db, table, seat)
                    db.execute("INSERT INTO owners VALUES (?, ?, ?, NULL)", (key, person, name))
                elif name not in (None, link.name):
                    db.execute("UPDATE owners SET name = ? WHERE key = ?", (name, link.key))
            return _links(db, table)

    def set_with_host(self, key: str, is_with_host: bool) -> None:
        self._db.run("UPDATE owners SET is_with_host = ? WHERE key = ?", is_with_host, key)

    def remove(self, key: str) -> None:
        with self._db.transaction() as db:
            db.execute("DELETE FROM owners WHERE key = ?", (key,))
            db.execute("DELETE FROM keys WHERE key = ?", (key,))

    def snapshot(self, table: int) -> str | None:
        snapshot: str | None = self._db.run("SELECT snapshot FROM tables WHERE id = ?", table)[0][0]
        return snapshot

    def keep(self, table: int, snapshot: str) -> None:
        self._db.run("UPDATE tables SET snapshot = ? WHERE id = ?", snapshot, table)


def _add_key(db: sqlite3.Connection, table: int | None, caller: Caller) -> str:
    key = secrets.token_urlsafe(16)
    db.execute("INSERT INTO keys VALUES (?, ?, ?)", (key, table, json.dumps(caller)))
    return key


def _links(db: sqlite3.Connection, table: int) -> list[Link]:
    rows = db.execute(
        "SELECT key, caller, person, name, is_with_host FROM keys LEFT JOIN owners USING (key)"
        " WHERE table_id = ?",
        (table,),
    )
    return [
        Link(key, json.loads(caller), person, name, None if flag is None else bool(flag))
        for key, caller, person, name, flag in rows
    ]
