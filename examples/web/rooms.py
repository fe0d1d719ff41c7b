"""Who is at a table: whose link has which seat, who is away, and what the others may do then.

A link is a person's, whatever their seat. A person is known by name from one game to the next,
even if its accents or capitals change.
"""

import asyncio
import json
import time
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from store import Link, Store

from nathan_rules.table import Caller, Table

STAND_IN = "greedy"  # The bot that plays for someone who has left.
# The marks that are no part of a letter: Latin, Greek and Cyrillic accents, and those of emoji.
ORNAMENTS = {*range(0x300, 0x370), 0x20E3, 0xFE0E, 0xFE0F}

Json = dict[str, Any]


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
        self._seating = Seating(0, None, [], [], [], set())

    @property
    def revision(self) -> int:
        return self._seating.revision

    async def enter(self, visitor: Visitor) -> None:
        """The first visitor opens the table, which raises `NathanError` if it is damaged."""

        def leave_hosts_screen(table: Table) -> None:
            if self._seating.link(visitor.key).is_with_host:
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

    def keys(self, visitor: Visitor) -> dict[Caller, str] | None:
        return self._seating.keys() if self.caller(visitor) == "host" else None

    def as_seen_by(self, visitor: Visitor) -> Json:
        seating = self._seating
        return {
            "game": seating.game,
            "caller": self.caller(visitor),
            "person": seating.link(visitor.key).person,
            "keys": self.keys(visitor),
            "with_host": [seat for seat, link in enumerate(seating.seated) if link.is_with_host],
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
                await self._work(partial(_hand_to_bot, seat=seat))

    async def _work(self, job: Callable[[Table], Any]) -> Any:
        """Run a job on a thread, so that a bot that thinks holds up no other table."""

        def run() -> Any:
            if self._table is None:
                store, keep = self._store, partial(self._store.keep, self._number)
                self._table = Table(
                    snapshot=store.snapshot(self._number), store=keep, decks=store.decks
                )
                self._read_seating(self._table, is_resumed=True)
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

    def _read_seating(self, table: Table, *, is_resumed: bool = False) -> None:
        """Replace the seating in one step, since the event loop reads it at any moment."""
        scene = _call(table, "view").get("result", {"game": None, "players": []})
        players = scene["players"]
        people = _people(players)
        is_bot = [player["bot"] is not None for player in players]
        was = self._seating
        if scene["game"] == was.game:  # Only `rename` changes a name within a game.
            for link, person in zip(was.seated, people, strict=True):
                if link.person != person:
                    self._store.rename(self._number, link.key, person)
        else:
            for key, person in _respelled(self._store.links(self._number), was.seated, people):
                self._store.rename(self._number, key, person)
        links = self._store.links_for(self._number, people, is_bot, is_resumed=is_resumed)
        by_person = {link.person: link for link in links}
        seated = [by_person[person] for person in people]
        view = scene.get("view", {"order": [], "seat": None})
        out = set(range(len(players))) - {*view["order"], view["seat"]}
        self._seating = Seating(table.revision, scene["game"], links, seated, is_bot, out)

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
        return {seat for seat, is_bot in enumerate(seating.is_bot) if not is_bot} & set(callers)

    def _seats_that_want_bots(self) -> set[int]:
        """A request holds only for the people who were away when it was made, and still are."""
        away = set(self._away())
        keys = {key for key, seats in self._requests.items() if seats and seats >= away}
        return self._seats_of(visitor for visitor in self.visitors if visitor.key in keys)

    def _away(self) -> list[int]:
        seating, present, has_host = self._seating, self._seats_of(self.visitors), self._has_host()
        return [
            seat
            for seat, link in enumerate(seating.seated)
            if not (seating.is_bot[seat] or seat in present or (link.is_with_host and has_host))
            and seat not in seating.out
        ]


@dataclass(frozen=True)
class Seating:
    """A table's links at one revision.

    Attributes:
        seated: For each seat, the link of the person who has it.
        out: The seats that nobody waits for: they are out of the game, and no rule is asking them.
    """

    revision: int
    game: int | None
    links: list[Link]
    seated: list[Link]
    is_bot: list[bool]
    out: set[int]

    def link(self, key: str) -> Link:
        return next((link for link in self.links if link.key == key), Link(key, "spectator"))

    def caller(self, key: str) -> Caller:
        """Someone who has no seat in this game watches it."""
        link = self.link(key)
        if link in self.seated:
            return self.seated.index(link)
        return "spectator" if isinstance(link.caller, int) and self.seated else link.caller

    def keys(self) -> dict[Caller, str]:
        unused = {link.caller: link.key for link in self.links if link.person is None}
        return unused | {seat: link.key for seat, link in enumerate(self.seated)}


def _people(players: list[Json]) -> list[str]:
    """A name for each seat. Namesakes are told apart by their characters, or else their seats."""
    people = [player["name"] for player in players]
    for extras in ([player["character"] for player in players], range(1, len(players) + 1)):
        people = [
            f"{person} {extra}" if people.count(person) > 1 and extra else person
            for person, extra in zip(people, extras, strict=True)
        ]
    return people


def _respelled(links: list[Link], seated: list[Link], people: list[str]) -> list[tuple[str, str]]:
    """The key and new name of each person who comes to a new game under another spelling.

    Where several could be meant, a link goes only to the one in the seat that it last had.
    """
    known = {link.person for link in links}
    pairs = [
        (link, seat)
        for link in links
        for seat, person in enumerate(people)
        if link.person and link.person not in people and person not in known
        if _folded(link.person) == _folded(person)
    ]
    return [
        (link.key, people[seat])
        for link, seat in pairs
        if seated[seat : seat + 1] == [link]
        or sum(other == link or place == seat for other, place in pairs) == 1
    ]


def _folded(person: str) -> str:
    """A name less its capitals, accents, punctuation and emoji, unless nothing else is left."""
    letters = unicodedata.normalize("NFKD", person.casefold())
    kept = (c for c in letters if unicodedata.category(c)[0] in "LMN" and ord(c) not in ORNAMENTS)
    return "".join(kept) or person


def _hand_to_bot(table: Table, seat: int) -> None:
    reply = _call(table, "hand_over", revision=table.revision, player=seat, bot=STAND_IN)
    if "error" in reply:
        raise RefusedError("a bot could not take the seat")


def _call(table: Table, method: str, **params: object) -> Json:
    request = {"jsonrpc": "2.0", "id": 0, "method": method, "params": params}
    reply: Json = json.loads(table.handle(json.dumps(request), caller="host") or "")
    return reply
