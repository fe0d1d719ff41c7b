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
from pathlib import Path
from urllib.parse import urlsplit

try:
    import segno
    import uvicorn
    from fastapi import FastAPI, HTTPException, Request, WebSocket, WebSocketDisconnect
    from fastapi.requests import HTTPConnection
    from fastapi.staticfiles import StaticFiles
except ImportError as missing:
    sys.exit(f"{missing}. Run: pip install -r {Path(__file__).with_name('requirements.txt')}")

from rooms import RefusedError, Room, Visitor
from seating import Json
from store import Store

from nathan_rules import NathanError, SaveError
from nathan_rules.table import MAX_MESSAGE_BYTES

# On these close codes, the page stops reconnecting.
UNKNOWN_KEY, DAMAGED_TABLE, NEEDS_PLUGIN = 4404, 4500, 4501
HEARTBEAT = 2  # Seconds. A page that hears nothing for longer knows that the network is down.
OWN_METHODS = ("room", "play_with_host", "remove_link", "ask_for_bots", "take_seat_back", "qr_code")
LONGEST_OWN_REQUEST = 4000


def make_app(store: Store, *, loopback_only: bool, patience: float = 15) -> FastAPI:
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
        return {"key": await asyncio.to_thread(store.add_table)}

    @app.websocket("/tables/{key}")
    async def sit(client: WebSocket, key: str) -> None:
        if not is_from_our_page(client):
            return await client.close()
        await client.accept()
        if (found := await asyncio.to_thread(store.find, key)) is None:
            return await client.close(UNKNOWN_KEY)
        number, visitor = found[0], Visitor(key)
        room = rooms.setdefault(number, Room(store, number, patience))
        try:
            await room.enter(visitor)
            await converse(client, room, visitor)
        except NathanError as error:
            logging.exception("table %d cannot be opened", number)
            needs_plugin = isinstance(error, SaveError) and error.code == "needs_plugin"
            await client.close(NEEDS_PLUGIN if needs_plugin else DAMAGED_TABLE)
        finally:
            room.leave(visitor)
            if not room.visitors:
                del rooms[number]

    # Windows' registry may call these plain text, which a browser would refuse to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


async def converse(client: WebSocket, room: Room, visitor: Visitor) -> None:
    welcome = notification("welcome", caller=room.caller(visitor), keys=room.keys(visitor))
    revision = room.revision
    await send(client, welcome)
    announcing = asyncio.create_task(announce(client, room, visitor, revision))
    try:
        while (frame := await client.receive())["type"] == "websocket.receive":
            if not room.admits(visitor):
                continue  # `announce` is closing this connection.
            message = frame.get("text") or frame.get("bytes") or ""
            if request := own_request(message):
                await send(client, await answer(request, room, visitor))
            elif (reply := await room.handle(visitor, message)) is not None:
                await send(client, reply)
    finally:
        announcing.cancel()


async def announce(client: WebSocket, room: Room, visitor: Visitor, revision: int) -> None:
    """A task for each connection, so that a slow one holds up nobody else."""
    while room.admits(visitor):
        visitor.bell.clear()
        if visitor.follows_room:
            await send(client, notification("room", **room.as_seen_by(visitor)))
        if revision != room.revision:
            revision = room.revision
            await send(client, notification("changed", revision=revision))
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT):
                await visitor.bell.wait()
    with suppress(WebSocketDisconnect, RuntimeError):
        await client.close(UNKNOWN_KEY)


def own_request(message: str | bytes) -> Json | None:
    """The request, if it is for the server itself. The table answers all else, even nonsense."""
    with suppress(ValueError, RecursionError):
        request = json.loads(message) if len(message) <= LONGEST_OWN_REQUEST else None
        if isinstance(request, dict) and "id" in request and request.get("method") in OWN_METHODS:
            return request
    return None


async def answer(request: Json, room: Room, visitor: Visitor) -> str:
    outcome: Json
    try:
        outcome = {"result": await carry_out(request, room, visitor)}
    except RefusedError as error:
        outcome = {"error": {"code": 2, "message": str(error), "data": {"kind": "forbidden"}}}
    return json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome})


async def carry_out(request: Json, room: Room, visitor: Visitor) -> Json:
    match request["method"], request.get("params"):
        case "room", _:
            visitor.follows_room = True
        case "play_with_host", {"seat": int(seat), "is_with_host": bool(is_with_host)}:
            await room.play_with_host(visitor, seat, is_with_host)
        case "remove_link", {"person": str(person)}:
            await room.remove_link(visitor, person)
        case "take_seat_back", _:
            await room.take_seat_back(visitor)
        case "ask_for_bots", _:
            await room.ask_for_bots(visitor)
        case "qr_code", {"text": str(text)} if room.caller(visitor) == "host" and text.isascii():
            return {"image": segno.make_qr(text).svg_data_uri(scale=6, light="#fff")}
        case _:
            raise RefusedError("this caller may not send that, or its parameters are wrong")
    return room.as_seen_by(visitor)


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
    parser.add_argument(
        "--patience",
        type=float,
        default=15,
        help="seconds without the host before the others may ask for bots (%(default)s)",
    )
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
    app = make_app(store, loopback_only=is_loopback(options.host), patience=options.patience)
    # No access log, since it would list the keys.
    config = uvicorn.Config(
        app, log_level="warning", ws_max_size=MAX_MESSAGE_BYTES + 1, ws_ping_interval=5
    )
    with suppress(KeyboardInterrupt), closing(store):
        server = uvicorn.Server(config)
        stop_on_signals(server)
        print(f"Open http://{options.host}:{listener.getsockname()[1]}/", flush=True)
        server.run([listener])


if __name__ == "__main__":
    main()
