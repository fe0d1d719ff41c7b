"""Serve the page, and its tables over WebSocket. A link's key says who is calling."""

import argparse
import asyncio
import ipaddress
import json
import logging
import mimetypes
import signal
import socket
import sqlite3
import sys
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

try:
    import uvicorn
    from fastapi import FastAPI, HTTPException, Request, WebSocket, WebSocketDisconnect
    from fastapi.requests import HTTPConnection
    from fastapi.staticfiles import StaticFiles
except ImportError as missing:
    sys.exit(f"{missing}. Run: pip install -r {Path(__file__).with_name('requirements.txt')}")

from store import Store

from nathan_rules import NathanError
from nathan_rules.table import MAX_MESSAGE_BYTES, Caller, Table

UNKNOWN_KEY, DAMAGED_TABLE = 4404, 4500  # On these close codes, the page stops reconnecting.


@dataclass
class Room:
    """A table that someone is connected to, with a bell for each connection."""

    table: Table
    bells: set[asyncio.Event] = field(default_factory=set)


def make_app(store: Store, *, loopback_only: bool) -> FastAPI:
    """Every handler is a coroutine, so that one thread alone touches the tables and the store."""
    app = FastAPI(openapi_url=None)
    rooms: dict[int, Room] = {}

    def is_from_our_page(connection: HTTPConnection) -> bool:
        """Any site can make a browser call us, even under its own name if its DNS points here."""
        host = connection.headers.get("host", "")
        try:
            if loopback_only and not is_loopback(urlsplit(f"//{host}").hostname or ""):
                return False
            return urlsplit(connection.headers.get("origin", "")).netloc == host
        except ValueError:
            return False

    @app.get("/engine.json")
    async def engine() -> dict[str, str]:
        return {"runs": "server"}

    @app.post("/tables")
    async def add_table(request: Request) -> dict[str, str]:
        if not is_from_our_page(request):
            raise HTTPException(403, "only this server's own page may open a table")
        return {"key": store.add_table()}

    @app.websocket("/tables/{key}")
    async def sit(client: WebSocket, key: str) -> None:
        if not is_from_our_page(client):
            return await client.close()
        await client.accept()
        if (found := store.find(key)) is None:
            return await client.close(UNKNOWN_KEY)
        number, caller = found
        if number not in rooms:
            try:
                table = Table(
                    snapshot=store.snapshot(number),
                    store=partial(store.keep, number),
                    decks=store.decks,
                )
            except NathanError:
                logging.exception("table %d cannot be opened", number)
                return await client.close(DAMAGED_TABLE)
            rooms[number] = Room(table)
        room, bell = rooms[number], asyncio.Event()
        room.bells.add(bell)
        ringing = asyncio.create_task(announce_changes(client, room.table, bell))
        try:
            keys = store.keys(number) if caller == "host" else None
            await send(client, notification("welcome", caller=caller, keys=keys))
            await converse(client, room, caller)
        finally:
            ringing.cancel()
            room.bells.remove(bell)
            if not room.bells:
                del rooms[number]

    # Windows' registry may call these plain text, which a browser would refuse to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


async def converse(client: WebSocket, room: Room, caller: Caller) -> None:
    while (frame := await client.receive())["type"] == "websocket.receive":
        before = room.table.revision
        reply = room.table.handle(frame.get("text") or frame.get("bytes") or "", caller=caller)
        if room.table.revision != before:
            for bell in room.bells:
                bell.set()
        if reply is not None:
            await send(client, reply)


async def announce_changes(client: WebSocket, table: Table, bell: asyncio.Event) -> None:
    """A task for each connection, so that a slow one holds up nobody else."""
    while await bell.wait():
        bell.clear()
        await send(client, notification("changed", revision=table.revision))


def notification(method: str, **params: object) -> str:
    return json.dumps({"jsonrpc": "2.0", "method": method, "params": params})


async def send(client: WebSocket, text: str) -> None:
    # The first send to a client that has left raises the one, and any later send the other.
    with suppress(WebSocketDisconnect, RuntimeError):
        await client.send_text(text)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def stop_on_signals(server: uvicorn.Server) -> None:
    """Have `server.run` return. Left alone, these signals end Python with the store still open."""

    def stop(*_: object) -> None:
        server.should_exit = True

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="an IPv4 address (%(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any (%(default)s)")
    parser.add_argument("--db", type=Path, default="nathan-tables.sqlite", help="(%(default)s)")
    options = parser.parse_args()
    try:
        listener = socket.create_server((options.host, options.port))
    except (OSError, OverflowError) as error:
        sys.exit(f"cannot listen on {options.host}, port {options.port}: {error}")
    # Or a reply waits 40 ms behind a notification. Each connection inherits the option.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        store = Store(options.db)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"cannot use {options.db}: {error}")
    app = make_app(store, loopback_only=is_loopback(options.host))
    # No access log, since it would list the keys.
    config = uvicorn.Config(app, log_level="warning", ws_max_size=MAX_MESSAGE_BYTES + 1)
    with suppress(KeyboardInterrupt), closing(store):
        server = uvicorn.Server(config)
        stop_on_signals(server)
        print(f"Open http://{options.host}:{listener.getsockname()[1]}/", flush=True)
        server.run([listener])


if __name__ == "__main__":
    main()
