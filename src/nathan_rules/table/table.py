"""A table: one game at a time, and who may do what to it.

A request that gets an error changes nothing. Its checks come in a fixed order, so that no refusal
depends on a hand that the caller cannot see: the caller's rights, the revision, the turn, the move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, TypeAlias

from attrs import evolve

from ..hosting.seats import seats_of
from ..match.data import to_data
from ..match.match import Match
from ..model.errors import IllegalMoveError, SetupError
from ..model.limits import MAX_PLAYERS, check_number
from ..model.naming import quoted
from ..registry.lookup import Registry
from ..render import Narrator
from ..saves import dumps
from .catalogue import offers
from .errors import RequestError, log
from .game import after_bots, before_last_decision, open_save, start
from .params import (
    CatalogueParams,
    ChangeParams,
    LoadParams,
    NewParams,
    PlayParams,
    ViewParams,
    read_params,
)
from .revisions import Revision, restore, snapshot_of
from .rpc import Json, answer
from .scene import scene

Caller: TypeAlias = Literal["host", "spectator"] | int


class Table:
    """Answers the messages of the table protocol. Call it from one thread at a time.

    Args:
        snapshot: The last text that `store` was given, to go on from there after a restart.
        store: Called with a snapshot before each change takes effect. If it raises, the change is
            refused. A snapshot holds every secret.
        plugins: Those that are not installed, as for `make_rules`.

    Raises:
        SaveError: If the snapshot cannot be opened.
    """

    def __init__(
        self,
        *,
        snapshot: str | bytes | None = None,
        store: Callable[[str], object] | None = None,
        plugins: Iterable[object] = (),
    ) -> None:
        self._registry = Registry(plugins)
        self._store = store
        self._now = None if snapshot is None else restore(snapshot, self._registry)
        self._narrators: dict[str, Narrator] = {}

    @property
    def revision(self) -> int:
        """0 until there is a game. It rises with each change, and never repeats."""
        return self._now.number if self._now else 0

    def handle(self, message: str | bytes, *, caller: Caller) -> str | None:
        """The reply to a JSON-RPC message, as one line of ASCII; `None` for a notification.

        No message makes it raise.

        Args:
            caller: `"host"`, a seat or `"spectator"`, as the transport knows it. Never take it
                from the message.
        """
        if not isinstance(message, (str, bytes)):
            raise SetupError(f"a message is JSON text, not {quoted(message)}")
        if caller not in ("host", "spectator"):
            what = "a caller that is neither 'host' nor 'spectator'"
            check_number(what, caller, 0, MAX_PLAYERS - 1, SetupError)
        return answer(message, partial(self._call, caller), is_host=caller == "host")

    def _call(self, caller: Caller, method: str, params: object) -> Json:
        request = read_params(method, params, is_host=caller == "host")
        if isinstance(request, CatalogueParams):
            return offers(self._registry, request.language)
        if not isinstance(request, ViewParams):
            return {"revision": self.revision, "save": dumps(self._current().match)}
        if request.seat is not None and caller not in ("host", request.seat):
            raise RequestError("forbidden", f"this caller is not seat {quoted(request.seat)}")
        if isinstance(request, ChangeParams):
            return self._change(request, caller)
        return self._scene(self._current(), request)

    def _change(self, request: ChangeParams, caller: Caller) -> Json:
        if request.revision != self.revision:
            told = f"the table is at revision {self.revision}, not {quoted(request.revision)}"
            raise RequestError("stale", told, revision=self.revision)
        following, warning = self._following(request)
        if request.since is None:
            request = evolve(request, since=request.revision)
        # Build the reply before anything changes, so that an error in it changes nothing.
        reply = self._scene(following, request)
        if self._store is not None:
            try:
                self._store(snapshot_of(following))
            except Exception as error:
                log.exception("a change could not be stored")
                cause = f": {error}" if caller == "host" else ""
                raise RequestError(
                    "not_stored", f"the change could not be stored{cause}"
                ) from error
        if following.game == following.number:
            self._narrators.clear()
        self._now = following
        return {**reply, "warning": warning} if warning else reply

    def _following(self, request: ChangeParams) -> tuple[Revision, str | None]:
        warning = None
        match request:
            case NewParams():
                opened = start(request, self._registry)
            case LoadParams():
                opened, warning = open_save(request.save, self._registry)
            case _:
                return self._current().then(self._moved(request)), None
        return Revision.opening(self.revision + 1, after_bots(opened)), warning

    def _moved(self, request: ChangeParams) -> Match:
        now = self._current()
        _check_seat(now.match, request.seat)
        try:
            if not isinstance(request, PlayParams):
                return before_last_decision(now.match)
            played = now.match.play(request.move, seat=request.seat)
        except IllegalMoveError as error:
            sentence = self._narrator(now, request.language).refusal(error.refusal)
            data = {"refusal": to_data(error.refusal), "sentence": sentence}
            raise RequestError("illegal_move", error.message, **data) from error
        return after_bots(played)

    def _current(self) -> Revision:
        if self._now is None:
            raise RequestError("no_game", "there is no game yet: the host must send new or load")
        return self._now

    def _scene(self, revision: Revision, request: ViewParams) -> Json:
        _check_seat(revision.match, request.seat)
        return scene(revision, request, self._narrator(revision, request.language))

    def _narrator(self, revision: Revision, language: str) -> Narrator:
        """The narrator for a language. Making one is slow, so those of this game are kept."""
        kept = self._narrators if revision.game <= self.revision else {}
        if language not in kept:
            if len(kept) > MAX_PLAYERS:  # A caller can make up languages for ever.
                kept.clear()
            names = [player.name for player in seats_of(revision.match)]
            kept[language] = Narrator(revision.match.rules, names, language=language)
        return kept[language]


def _check_seat(match: Match, seat: int | None) -> None:
    seats = len(match.state.players)
    if seat is not None and not 0 <= seat < seats:
        raise RequestError("invalid_params", f"the seats are 0 to {seats - 1}, not {quoted(seat)}")
