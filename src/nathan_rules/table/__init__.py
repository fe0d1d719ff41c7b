"""The table protocol: JSON-RPC 2.0 in and out, with no I/O of its own."""

from ._rpc import MAX_MESSAGE_BYTES
from ._table import Caller, Table

__all__ = ["MAX_MESSAGE_BYTES", "Caller", "Table"]
