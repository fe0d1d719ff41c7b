"""A table: one game at a time, and who may do what to it.

A request that gets an error changes nothing. Its checks come in a fixed order, so that no refusal
depends on a hand that the caller cannot see: the caller's rights, the revision, the turn, the move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, MutableMapping, Sequence
from functools import partial
from typing import Literal, TypeAlias

from attrs import evolve

from .._core.values.errors import DeckError, IllegalMoveError, SetupError
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.naming import quoted
from .._match.match import Match
from .._match.seats import seats_of, with_seat
from .._registry.lookup import Registry
from .._saves import dumps
from .._to_data import to_data
from ..render import Narrator
from ._catalogue import offers
from ._errors import RequestError, error_for, findings_as_data, log
from ._game import after_bots, before_last_decision, open_save, start, undoable
from ._moves import STAND_INS
from ._params import (
    INCLUDED_FOR_HOST,
    CatalogueParams,
    ChangeParams,
    ExportParams,
    HandOverParams,
    LoadParams,
    NewParams,
    Params,
    PlayParams,
    PreviewParams,
    RenameParams,
    SaveParams,
    StopParams,
    UndoParams,
    ViewParams,
    read_params,
)
from ._revisions import Revision
from ._rpc import Json, answer
from ._scene import scene
from ._setup import export, preview, setup_of
from ._snapshots import restore, snapshot_of

Caller: TypeAlias = Literal["host", "spectator"] | int


class Table:
    """Answers the messages of the table protocol. Call it from one thread at a time.

    Args:
        snapshot: The last text that `store` was given, to go on from there after a restart.
        store: Called with a snapshot before each change takes effect. If it raises, the change is
            refused. A snapshot holds every secret.
        decks: Where to keep decks, by keys of the table's own. With it, snapshots are light: a deck
            is stored once, and a change stores a few kB. Tables may share it, and only add to it.
        plugins: Those that are not installed, as for `make_rules`.

    Raises:
        SaveError: If the snapshot cannot be opened.
    """

    def __init__(
        self,
        *,
        snapshot: str | bytes | None = None,
        store: Callable[[str], object] | None = None,
        decks: MutableMapping[str, str] | None = None,
        plugins: Iterable[object] = (),
    ) -> None:
        self._registry = Registry(plugins)
        self._store, self._decks = store, decks
        self._now = None if snapshot is None else restore(snapshot, decks, self._registry)
        self._narrators: dict[tuple[object, ...], Narrator] = {}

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
        try:
            return self._answer(request, caller)
        except (DeckError, SetupError) as error:
            raise error_for(error, is_host=caller == "host", language=request.language) from error

    def _answer(self, request: Params, caller: Caller) -> Json:
        if isinstance(request, PreviewParams):
            return preview(request, self._registry)
        if isinstance(request, ExportParams):
            return export(request, self._registry)
        if isinstance(request, CatalogueParams):
            return offers(self._registry, request.language)
        if isinstance(request, SaveParams):
            return {"revision": self.revision, "save": dumps(self._current().match)}
        if not isinstance(request, ViewParams):
            raise NotImplementedError(type(request).__name__)
        if request.seat is not None and caller not in ("host", request.seat):
            raise RequestError("forbidden", f"this caller is not seat {quoted(request.seat)}")
        if caller != "host" and (parts := [p for p in INCLUDED_FOR_HOST if p in request.include]):
            raise RequestError("forbidden", f"only the host may include {parts[0]}")
        if isinstance(request, ChangeParams):
            return self._change(request, caller)
        return self._scene(self._current(), request)

    def _change(self, request: ChangeParams, caller: Caller) -> Json:
        if request.revision != self.revision:
            told = f"the table is at revision {self.revision}, not {quoted(request.revision)}"
            raise RequestError("stale", told, revision=self.revision)
        following, extras = self._following(request)
        if request.since is None:
            request = evolve(request, since=request.revision)
        # Build the reply before anything changes, so that an error in it changes nothing.
        reply = self._scene(following, request)
        if self._store is not None:
            try:
                self._store(snapshot_of(following, self._decks))
            except Exception as error:
                log.exception("a change could not be stored")
                cause = f": {error}" if caller == "host" else ""
                raise RequestError(
                    "not_stored", f"the change could not be stored{cause}"
                ) from error
        self._now = following
        return reply | extras

    def _following(self, request: ChangeParams) -> tuple[Revision, Json]:
        """The next revision, and what its reply has besides the scene."""
        extras: Json
        match request:
            case NewParams():
                opened, findings = start(request, self._registry)
                extras = {"warnings": findings_as_data(findings, request.language)}
            case LoadParams():
                opened, warning = open_save(request.save, self._registry)
                extras = {"warning": warning} if warning else {}
            case _:
                return self._changed(self._current(), request), {}
        return Revision.opening(self.revision + 1, after_bots(opened)), extras

    def _changed(self, now: Revision, request: ChangeParams) -> Revision:
        _check_seat(now.match, request.seat)
        undone = None
        try:
            match request:
                case PlayParams():
                    changed = now.match.play(request.move, seat=request.seat)
                case RenameParams():
                    _check_seat(now.match, request.player)
                    changed = with_seat(now.match, request.player, name=request.name)
                case HandOverParams():
                    _check_seat(now.match, request.player)
                    changed = with_seat(now.match, request.player, bot=request.bot)
                case StopParams():
                    _check_seat(now.match, *request.winners)
                    changed = now.match.stop(winners=request.winners)
                case UndoParams():
                    changed = undone = before_last_decision(now.match)
                case _:
                    raise NotImplementedError(type(request).__name__)
        except IllegalMoveError as error:
            sentence = self._narrator(now, request.language).refusal(error.refusal)
            data = {"refusal": to_data(error.refusal), "sentence": sentence}
            raise RequestError("illegal_move", error.message, **data) from error
        return now.then(after_bots(changed), undone_to=undone)

    def _current(self) -> Revision:
        if self._now is None:
            raise RequestError("no_game", "there is no game yet: the host must send new or load")
        return self._now

    def _scene(self, revision: Revision, request: ViewParams) -> Json:
        _check_seat(revision.match, request.seat)
        narrator = self._narrator(revision, request.language)
        shown = scene(
            revision, request, narrator, self._narrator(revision, request.language, STAND_INS)
        )
        if "setup" in request.include:
            shown["setup"] = setup_of(revision.match, self._registry)
        if "undo" in request.include:
            shown["undo"] = undoable(revision.match)
        return shown

    def _narrator(
        self, revision: Revision, language: str, names: Sequence[str | None] = ()
    ) -> Narrator:
        """The narrator for a language. Making one is slow, so the latest few are kept."""
        rules = revision.match.rules
        names = names or [seat.name for seat in seats_of(revision.match)]
        key = (id(rules), language, *names)  # A kept narrator holds its rules, so the id is theirs.
        if key not in self._narrators:
            if len(self._narrators) > 2 * MAX_PLAYERS:  # A caller can make up languages for ever.
                self._narrators.clear()
            self._narrators[key] = Narrator(rules, names, language=language)
        return self._narrators[key]


def _check_seat(match: Match, *seats: int | None) -> None:
    count = len(match.state._hands)
    for seat in seats:
        if seat is not None and not 0 <= seat < count:
            told = f"the seats are 0 to {count - 1}, not {quoted(seat)}"
            raise RequestError("invalid_params", told)
