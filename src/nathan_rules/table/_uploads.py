"""Files that come with a request. None is ever opened from a disk."""

from __future__ import annotations

import io
from base64 import b64decode
from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from attrs import frozen

from .._core.values.errors import SetupError
from .._decks import DeckFile
from .._findings import Problem
from .._parsing.folding import normalized
from ._params import DeckFileParams, FileParams

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


def deck_file_of(upload: DeckFileParams) -> DeckFile:
    data = _decoded(upload, "deck_file")
    pictures = {_key(one.name): _decoded(one, "pictures") for one in upload.pictures}
    return DeckFile(upload.name, data, cast("Traversable", _UploadedPath(pictures)))


@frozen
class _UploadedPath:
    """The folder of uploaded pictures, or a file in it: the part of `Traversable` that we use."""

    files: Mapping[str, bytes]
    key: str = ""

    def joinpath(self, *parts: str) -> _UploadedPath:
        if (key := _key("/".join(parts))) not in self.files:
            raise Problem("picture_not_sent", name="/".join(parts))
        return _UploadedPath(self.files, key)

    def is_file(self) -> bool:
        return self.key in self.files

    def open(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self.files[self.key])


def _key(path: str) -> str:
    """A file's name without its folder or letter case.

    A browser sends no folder, and the disk of the deck's author may ignore case.
    """
    return normalized("NFC", path.rpartition("/")[2]).casefold()


def _decoded(file: FileParams, parameter: str) -> bytes:
    try:
        return b64decode(file.base64, validate=True)
    except ValueError as error:
        raise SetupError(f"{parameter}.base64 is not base64: {error}") from error
