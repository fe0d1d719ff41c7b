"""A table hosts one game at a time: it checks each request, calls its handler, and stores changes.

A request that gets an error changes nothing. Its checks come in a fixed order, so that no refusal
depends on a hand that the caller cannot see: the caller's rights, the revision, the turn, the move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, MutableMapping
from functools import partial
from typing import Literal, TypeAlias, cast

from attrs import evolve

from .._core.values.errors import DeckError, IllegalMoveError, SetupError
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.naming import quoted, suggestion
from .._registry.lookup import Registry
from .._to_data import to_data
from ._errors import RequestError, error_for, log
from ._game import after_bots
from ._methods import METHODS, Change, Context, Method
from ._narrators import narrator_for
from ._params import ChangeParams, Params, read_params
from ._revisions import Revision
from ._rpc import Json, answer
from ._scene import HOST_ONLY_PARTS, scene
from ._snapshots import restore, snapshot_of

Caller: TypeAlias = Literal["host", "spectator"] | int
"""Who sent a message: the host, a spectator, or the player in a seat, counted from 0."""

_LARGE_METHODS = {name for name, method in METHODS.items() if method.carries_deck}


class Table:
    """Answers the messages of the table protocol. Call it from one thread at a time.

    Args:
        snapshot: The last text that `store` was given, to go on from there after a restart.
        store: Called with a snapshot before each change takes effect. If it raises, the change is
            refused. A snapshot holds every secret.
        decks: Where to keep decks, by keys of the table's own. With it, snapshots are light: a deck
            is stored once, and a change stores a few kB. Tables may share it, and only add to it.
            A light snapshot names its deck's key as `deck`. A whole one still opens.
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
        self._latest = None if snapshot is None else restore(snapshot, decks, self._registry)

    @property
    def revision(self) -> int:
        """0 until there is a game. It rises with each change, and never repeats."""
        return self._latest.number if self._latest else 0

    def handle(self, message: str | bytes, *, caller: Caller) -> str | None:
        """The reply to a JSON-RPC message, as one line of ASCII; `None` for a notification.

        No message makes it raise. A notification gets no reply, even over a limit. A message that
        is too large or too deep to parse counts as one if it has no `"id"` key anywhere.

        Args:
            caller: `"host"`, a seat or `"spectator"`, as the transport knows it. Never take it
                from the message.
        """
        if not isinstance(message, (str, bytes)):
            raise SetupError(f"a message is JSON text, not {quoted(message)}")
        if caller not in ("host", "spectator"):
            what = "a caller that is neither 'host' nor 'spectator'"
            check_number(what, caller, 0, MAX_PLAYERS - 1, SetupError)
        call = partial(self._call, caller)
        return answer(message, call, is_host=caller == "host", large_methods=_LARGE_METHODS)

    def _call(self, caller: Caller, name: str, raw_params: object) -> Json:
        """The result of one request."""
        method = _find_method(name, caller)
        params = read_params(raw_params, method.params)
        _check_rights(params, caller)
        if isinstance(params, ChangeParams) and params.revision != self.revision:
            message = f"the table is at revision {self.revision}, not {quoted(params.revision)}"
            raise RequestError("stale", message, revision=self.revision)
        try:
            outcome = self._run(method, params)
            if isinstance(outcome, Change):
                return self._commit(outcome, cast(ChangeParams, params), caller)
            return outcome
        except (DeckError, SetupError) as error:
            raise error_for(error, is_host=caller == "host", language=params.language) from error

    def _run(self, method: Method, params: Params) -> Json | Change:
        """Call a method's handler, and explain an illegal move in the caller's language."""
        context = Context(self._registry, self._latest)
        try:
            return method.handler(context, params)
        except IllegalMoveError as error:
            sentence = narrator_for(context.match(), params.language).refusal(error.refusal)
            data = {"refusal": to_data(error.refusal), "sentence": sentence}
            raise RequestError("illegal_move", error.message, **data) from error

    def _commit(self, change: Change, params: ChangeParams, caller: Caller) -> Json:
        """Let the bots play, store the new revision, make it the latest, and return its scene."""
        match = after_bots(change.match)
        if change.is_new_game or self._latest is None:
            revision = Revision.of_new_game(self.revision + 1, match)
        else:
            revision = self._latest.next(match, undone_to=change.match if change.is_undo else None)
        if params.since is None:
            params = evolve(params, since=params.revision)
        # Build the reply before anything changes, so that an error in it changes nothing.
        reply = scene(revision, params, self._registry)
        if self._store is not None:
            try:
                self._store(snapshot_of(revision, self._decks))
            except Exception as error:
                log.exception("a change could not be stored")
                cause = f": {error}" if caller == "host" else ""
                raise RequestError(
                    "not_stored", f"the change could not be stored{cause}"
                ) from error
        self._latest = revision
        return reply | change.extras


def _find_method(name: str, caller: Caller) -> Method:
    """The method of this name, if this caller may call it."""
    if name not in METHODS:
        advice = suggestion(name, METHODS)
        raise RequestError("method_not_found", f"there is no method {quoted(name)}: {advice}")
    if caller != "host" and not METHODS[name].for_guests:
        raise RequestError("forbidden", f"{name} is for the host alone")
    return METHODS[name]


def _check_rights(params: Params, caller: Caller) -> None:
    """Refuse a guest who gives another's `seat`, or asks for a part that is the host's."""
    if caller == "host":
        return
    if (seat := getattr(params, "seat", None)) not in (None, caller):
        raise RequestError("forbidden", f"this caller is not seat {quoted(seat)}")
    for part in HOST_ONLY_PARTS:
        if part in getattr(params, "include", ()):
            raise RequestError("forbidden", f"only the host may include {part}")
