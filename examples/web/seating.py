"""Whose link has which seat. A link belongs to a `person`, whatever their seat or their name."""

from dataclasses import dataclass, field
from typing import Any, Self

from store import Link, Store

from nathan_rules.table import Caller

Json = dict[str, Any]


@dataclass(frozen=True)
class Seating:
    """A table's links at one revision. By default, that of an empty table.

    Attributes:
        players: Those of the scene.
        seated: For each seat, the link of the person who has it.
        out: The seats that nobody waits for: they are out of the game, and no rule is asking them.
    """

    links: list[Link]
    revision: int = 0
    game: int | None = None
    players: list[Json] = field(default_factory=list)
    seated: list[Link] = field(default_factory=list)
    out: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, scene: Json | None, store: Store, table: int) -> Self:
        """The seating of a scene. Each newcomer is given a link."""
        if scene is None:
            return cls(store.links(table))
        players, view = scene["players"], scene["view"]
        people = [(one["person"], None if one["bot"] else one["name"]) for one in players]
        links = store.seat(table, people)
        by_person = {link.person: link for link in links}
        seated = [by_person[one["person"]] for one in players]
        out = set(range(len(players))) - {*view["order"], view["seat"]}
        return cls(links, scene["revision"], scene["game"], players, seated, out)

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

    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, one in enumerate(self.players) if not one["bot"]]

    def has_stand_in(self, seat: int) -> bool:
        return seat < len(self.players) and self.players[seat]["has_stand_in"]

    def with_host(self) -> list[int]:
        """The seats on the host's screen.

        A game's only person is there unless someone has said otherwise. That guess is not stored,
        so it does not outlast the game.
        """
        own = [n for n, one in enumerate(self.players) if not one["bot"] or one["has_stand_in"]]
        return [
            seat
            for seat, link in enumerate(self.seated)
            if link.is_with_host or (link.is_with_host is None and own == [seat])
        ]

    def onlookers(self) -> list[Json]:
        """Those who have played at this table and still have a link, but are not playing now."""
        playing = [self.seated[seat] for seat in self.people()]
        return [
            {"person": link.person, "name": link.name}
            for link in self.links
            if link.name is not None and link not in playing
        ]
