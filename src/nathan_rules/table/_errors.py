"""The protocol's errors. Their numbers and kinds can never change."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import Any

from .._core.values.errors import (
    DeckError,
    DeckFinding,
    NathanError,
    PluginError,
    SaveError,
    SetupError,
)
from ..render import Narrator

CODES = {
    "parse_error": -32700,
    "invalid_request": -32600,
    "method_not_found": -32601,
    "invalid_params": -32602,
    "internal_error": -32603,
    "too_large": 1,
    "forbidden": 2,
    "no_game": 3,
    "stale": 4,
    "illegal_move": 5,
    "bad_setup": 6,
    "bad_deck": 7,
    "bad_save": 8,
    "plugin_error": 9,
    "not_stored": 10,
}

# The codes of a `SaveError` that the protocol gives as its `fault`. Any other is "damaged".
_FAULTS = ("not_a_save", "too_new", "needs_plugin", "needs_deck", "by_hand")

log = logging.getLogger("nathan_rules.table")


class RequestError(NathanError):
    """A request that gets an error for a reply."""

    def __init__(self, kind: str, message: str, **data: Any) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.error = {"code": CODES[kind], "message": message, "data": {"kind": kind, **data}}


def findings_as_data(findings: Iterable[DeckFinding], language: str) -> list[dict[str, Any]]:
    return [
        {
            "code": f.code,
            "row": f.row,
            "card": f.card,
            "mend": f.mend,
            "sentence": f.text_in(language),
        }
        for f in findings
    ]


def error_for(error: Exception, *, is_host: bool, language: str = "en") -> RequestError:
    """The protocol's error for an exception. Only the host is told its details."""
    match error:
        case RequestError():
            return error
        case DeckError() if is_host:
            findings = findings_as_data(error.findings, language)
            return RequestError(
                "bad_deck", str(error), problems=list(error.problems), findings=findings
            )
        case SaveError() if is_host:
            fault = error.code if error.code in _FAULTS else "damaged"
            return RequestError("bad_save", str(error), fault=fault)
        case SetupError() if is_host and error._rules:
            sentence = Narrator(error._rules, language=language).refusal(error)
            at_fault = list(error.house_rules)
            return RequestError("bad_setup", str(error), house_rules=at_fault, sentence=sentence)
        case SetupError() if is_host:
            return RequestError("bad_setup", str(error))
    # A plugin or a bot may quote any card in its exception, so only the host reads that.
    log.error("a request failed", exc_info=error)
    kind = "plugin_error" if isinstance(error, PluginError) else "internal_error"
    if not is_host:
        return RequestError(kind, "the table failed, and its host's log says why")
    return RequestError(kind, str(error) if isinstance(error, NathanError) else repr(error))
