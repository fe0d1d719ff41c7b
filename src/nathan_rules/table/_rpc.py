"""JSON-RPC 2.0: requests, notifications and batches. It knows nothing of the game."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Container
from typing import Any, TypeAlias

from .._core.values.limits import MAX_SAVE_BYTES
from .._parsing.strict_json import TooDeepError, read_json
from ._errors import RequestError, error_for

MAX_REQUEST_BYTES = 1_000_000
# Quoting a save as a JSON string can double it.
MAX_MESSAGE_BYTES = 2 * MAX_SAVE_BYTES + MAX_REQUEST_BYTES
"""The size of the largest message that a table accepts: one from the host, with a deck or save."""
MAX_BATCH = 32
_ID_KEY = re.compile(rb'"(?:i|\\u0069)(?:d|\\u0064)"\s*:')  # JSON may escape either letter.

Json: TypeAlias = dict[str, Any]
Call: TypeAlias = Callable[[str, object], Json]


def answer(
    message: str | bytes, call: Call, *, is_host: bool, large_methods: Container[str]
) -> str | None:
    """The reply to a message, or `None` if it holds only notifications.

    Args:
        call: Given a request's method and parameters, it returns the result or raises.
        large_methods: Those for which the host may send more than `MAX_REQUEST_BYTES`.
    """
    size = len(message if isinstance(message, bytes) else message.encode(errors="surrogatepass"))

    def respond(request: object) -> Json | None:
        try:
            method, params = _method_and_params(request)
        except RequestError as fault:
            return _response(request, error=fault.error)
        try:
            if size > MAX_REQUEST_BYTES and method not in large_methods:
                raise _too_large()
            response = _response(request, result=call(method, params))
        except Exception as error:
            response = _response(request, error=error_for(error, is_host=is_host).error)
        return response if isinstance(request, dict) and "id" in request else None

    reply: object
    try:
        if size > (MAX_MESSAGE_BYTES if is_host else MAX_REQUEST_BYTES):
            raise _too_large()
        data = _parse(message)
        if not isinstance(data, list):
            reply = respond(data)
        elif 1 <= len(data) <= MAX_BATCH:
            reply = list(filter(None, map(respond, data)))
        elif data and all(map(_is_notification, data)):
            return None
        else:
            raise RequestError("invalid_request", f"a batch holds from 1 to {MAX_BATCH} requests")
    except RequestError as fault:
        is_over_a_limit = fault.kind == "too_large" or isinstance(fault.__cause__, TooDeepError)
        if is_over_a_limit and _seems_notification(message):
            return None
        is_large_and_unreadable = size > MAX_REQUEST_BYTES and fault.kind == "parse_error"
        reply = _response(None, error=(_too_large() if is_large_and_unreadable else fault).error)
    # The reply is escaped to ASCII, so no transport meets a lone surrogate or a Unicode line break.
    return json.dumps(reply, separators=(",", ":")) if reply else None


def _parse(message: str | bytes) -> object:
    try:
        return read_json(message.decode() if isinstance(message, bytes) else message)
    except ValueError as error:
        raise RequestError("parse_error", f"this cannot be read as UTF-8 JSON: {error}") from error


def _method_and_params(request: object) -> tuple[str, object]:
    match request:
        case {"jsonrpc": "2.0", "method": str(method), **rest}:
            params = rest.get("params", {})
            if isinstance(params, (dict, list)) and _is_id(rest.get("id")):
                return method, params or {}
    raise RequestError(
        "invalid_request",
        'a request is {"jsonrpc": "2.0", "id": a number or text, "method": text, "params": {...}}',
    )


def _is_notification(request: object) -> bool:
    try:
        _method_and_params(request)
    except RequestError:
        return False
    return isinstance(request, dict) and "id" not in request


def _seems_notification(message: str | bytes) -> bool:
    """Guess, for a message too large or deep to parse: it is complete, with a method and no id."""
    text = (
        message.strip() if isinstance(message, bytes) else message.strip().encode(errors="ignore")
    )
    is_complete = text[:1] + text[-1:] in (b"{}", b"[]")
    return is_complete and b'"jsonrpc"' in text and b'"method"' in text and not _ID_KEY.search(text)


def _is_id(value: object) -> bool:
    return value is None or type(value) in (str, int, float)


def _response(request: object, **outcome: Json) -> Json:
    given = request.get("id") if isinstance(request, dict) else None
    return {"jsonrpc": "2.0", "id": given if _is_id(given) else None, **outcome}


def _too_large() -> RequestError:
    limits = MAX_REQUEST_BYTES // 10**6, MAX_MESSAGE_BYTES // 10**6
    return RequestError(
        "too_large", "a message is at most {} MB, or {} MB with a deck or a save".format(*limits)
    )
