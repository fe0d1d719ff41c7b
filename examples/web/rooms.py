"""Who is connected to a table, who is away, and what the others may do then."""

import asyncio
import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from seating import Json, Seating
from store import Store

from nathan_rules.table import Caller, Table

STAND_IN = "greedy"  # The bot that plays for someone who has left.


class RefusedError(Exception):
    """One of the server's own methods cannot be carried out."""


@dataclass(eq=False)
class Visitor:
    """One connection.

    Attributes:
        bell: Set when there is news for it.
        follows_room: Whether it has called `room`, and so is sent that notification.
    """

    key: str
    bell: asyncio.Event = field(default_factory=asyncio.Event)
    follows_room: bool = False


class Room:
    """A table that someone is connected to. Its work is done on a thread, one call at a time.

    Args:
        patience: For how many seconds a host must be gone before the others may ask for bots.
    """

    def __init__(self, store: Store, number: int, patience: float) -> None:
        self._store, self._number, self._patience = store, number, patience
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        self._host_seen = time.monotonic()
        self.visitors: set[Visitor] = set()
        # By the key of each player who has asked for bots, the seats that they asked it for.
        self._requests: dict[str, set[int]] = {}
        self._seating = Seating([])

    @property
    def revision(self) -> int:
        return self._seating.revision

    async def enter(self, visitor: Visitor) -> None:
        """The first visitor opens the table, which raises `NathanError` if it is damaged."""

        def leave_hosts_screen(table: Table) -> None:
            link = self._seating.link(visitor.key)
            if link.person is not None and link.is_with_host is not False:
                self._store.set_with_host(visitor.key, False)
                self._read_seating(table)

        self.visitors.add(visitor)
        await self._work(leave_hosts_screen)
        if self._has_host():
            self._requests.clear()
        for seats in self._requests.values():
            seats -= self._seats_of([visitor])
        self._ring()
        with suppress(RefusedError):  # The visitor is let in, even if no bot can be.
            await self._grant_requests()

    def leave(self, visitor: Visitor) -> None:
        if self._has_host():
            self._host_seen = time.monotonic()
        self.visitors.remove(visitor)
        self._ring()

    async def handle(self, visitor: Visitor, message: str | bytes) -> str | None:
        # The seat is looked up once it is this message's turn, since a new game can change it.
        return await self._work(lambda table: table.handle(message, caller=self.caller(visitor)))

    def caller(self, visitor: Visitor) -> Caller:
        return self._seating.caller(visitor.key)

    def admits(self, visitor: Visitor) -> bool:
        """False once the host has removed the visitor's link."""
        return any(link.key == visitor.key for link in self._seating.links)

    def keys(self, visitor: Visitor) -> dict[Caller, str] | None:
        return self._seating.keys() if self.caller(visitor) == "host" else None

    def as_seen_by(self, visitor: Visitor) -> Json:
        seating = self._seating
        return {
            "game": seating.game,
            "caller": self.caller(visitor),
            "name": seating.link(visitor.key).name,
            "keys": self.keys(visitor),
            "onlookers": seating.onlookers() if self.caller(visitor) == "host" else None,
            "with_host": seating.with_host(),
            "away": self._away(),
            "host_is_gone": self._host_is_gone(),
            "want_bots": sorted(self._seats_that_want_bots()),
        }

    async def play_with_host(self, visitor: Visitor, seat: int, is_with_host: bool) -> None:
        def move(table: Table) -> None:
            if self.caller(visitor) != "host":
                raise RefusedError("only the host says who plays on the host's screen")
            if not 0 <= seat < len(self._seating.seated):
                raise RefusedError("this game has no such seat")
            self._store.set_with_host(self._seating.seated[seat].key, is_with_host)
            self._read_seating(table)

        await self._work(move)
        self._ring()

    async def remove_link(self, visitor: Visitor, person: str) -> None:
        """End a person's link. If they have a seat, that seat gets a new link."""

        def remove(table: Table) -> None:
            if self.caller(visitor) != "host":
                raise RefusedError("only the host removes a link")
            for link in self._seating.links:
                if link.person == person:
                    self._store.remove(link.key)
            self._read_seating(table)

        await self._work(remove)
        self._ring()

    async def take_seat_back(self, visitor: Visitor) -> None:
        def take(table: Table) -> None:
            seat = self.caller(visitor)
            if not (isinstance(seat, int) and self._seating.has_stand_in(seat)):
                raise RefusedError("no bot has taken this caller's seat")
            if not self._host_is_gone():
                raise RefusedError("while the host is here, it is the host who gives a seat back")
            _hand_over(table, seat, None)

        await self._work(take)

    async def ask_for_bots(self, visitor: Visitor) -> None:
        """Once all who are here and still in have asked, bots take the seats of those away."""
        if not (self._seats_of([visitor]) and self._host_is_gone()):
            raise RefusedError("only a player may ask for bots, and only once the host has gone")
        self._requests[visitor.key] = set(self._away())
        self._ring()
        await self._grant_requests()

    async def _grant_requests(self) -> None:
        asking = self._seats_that_want_bots()
        if asking and asking >= self._seats_of(self.visitors) - self._seating.out:
            self._requests.clear()
            for seat in self._away():
                await self._work(partial(_hand_over, seat=seat, bot=STAND_IN))

    async def _work(self, job: Callable[[Table], Any]) -> Any:
        """Run a job on a thread, so that a bot that thinks holds up no other table."""

        def run() -> Any:
            if self._table is None:
                self._table = self._open()
            result = job(self._table)
            if self._table.revision != self.revision:
                self._read_seating(self._table)
            return result

        async with self._lock:
            before = self.revision
            result = await asyncio.to_thread(run)
            if self.revision != before:
                self._ring()
            return result

    def _open(self) -> Table:
        store, number = self._store, self._number
        keep = partial(store.keep, number)
        table = Table(snapshot=store.snapshot(number), store=keep, decks=store.decks)
        knew_nobody = not any(link.person for link in store.links(number))
        self._read_seating(table)
        # The oldest databases have a game but no people. There, the first person was the host.
        if knew_nobody and (people := self._seating.people()):
            store.set_with_host(self._seating.seated[people[0]].key, True)
            self._read_seating(table)
        return table

    def _read_seating(self, table: Table) -> None:
        """Replace the seating in one step, since the event loop reads it at any moment."""
        self._seating = Seating.of(_call(table, "view").get("result"), self._store, self._number)

    def _ring(self) -> None:
        for visitor in self.visitors:
            visitor.bell.set()

    def _has_host(self) -> bool:
        return any(self.caller(visitor) == "host" for visitor in self.visitors)

    def _host_is_gone(self) -> bool:
        return not self._has_host() and time.monotonic() - self._host_seen >= self._patience

    def _seats_of(self, visitors: Iterable[Visitor]) -> set[int]:
        """The seats that these visitors play."""
        seating = self._seating
        callers = (seating.caller(visitor.key) for visitor in visitors)
        return set(seating.people()).intersection(callers)

    def _seats_that_want_bots(self) -> set[int]:
        """A request holds only for the people who were away when it was made, and still are."""
        away = set(self._away())
        keys = {key for key, seats in self._requests.items() if seats and seats >= away}
        return self._seats_of(visitor for visitor in self.visitors if visitor.key in keys)

    def _away(self) -> list[int]:
        seating, present = self._seating, self._seats_of(self.visitors)
        if self._has_host():
            present.update(seating.with_host())
        return [seat for seat in seating.people() if seat not in present | seating.out]


def _hand_over(table: Table, seat: int, bot: str | None) -> None:
    reply = _call(table, "hand_over", revision=table.revision, player=seat, bot=bot)
    if "error" in reply:
        raise RefusedError("the seat could not be handed over")


def _call(table: Table, method: str, **params: object) -> Json:
    request = {"jsonrpc": "2.0", "id": 0, "method": method, "params": params}
    reply: Json = json.loads(table.handle(json.dumps(request), caller="host") or "")
    return reply
