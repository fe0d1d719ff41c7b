"""A card's picture: an emoji, or an image that the deck then carries as a `data:` URL."""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from ..model.limits import MAX_DECK_BYTES
from .report import Problem
from .values import normalized
from .words import Term

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

_MEDIA = {
    "png": "png",
    "jpg": "jpeg",
    "jpeg": "jpeg",
    "gif": "gif",
    "webp": "webp",
    "svg": "svg+xml",
}
_HEADERS = {f"data:image/{media};base64" for media in _MEDIA.values()}
_KINDS = ", ".join(_MEDIA)


def read_capped(file: Traversable) -> bytes:
    """A file's bytes, but only one more than a deck may hold."""
    if not file.is_file():  # Opening a pipe would wait for ever.
        raise FileNotFoundError(None, "there is no such file")
    with file.open("rb") as stream:
        return stream.read(MAX_DECK_BYTES + 1)


def check_data_url(url: str) -> str:
    header, _, payload = url.partition(",")
    try:
        if header in _HEADERS and b64decode(payload, validate=True):
            return url
    except ValueError:
        pass
    raise Problem("bad_picture_data", kinds=_KINDS)


def file_suffix(picture: str) -> str:
    """The suffix of the file that `picture` names, or `""` if it names none."""
    found = re.search(r"\.([a-z][a-z0-9]{1,4})$", picture.lower())
    return found[1] if found else ""


def is_image_name(text: str) -> bool:
    return file_suffix(text) in _MEDIA


def load_picture(picture: str, folder: Traversable | None) -> str:
    """The `data:` URL of the image that `picture` names, or `""` if it names no file."""
    if not (suffix := file_suffix(picture)):
        return ""
    if suffix not in _MEDIA:
        raise Problem("unknown_picture_kind", name=picture, kinds=_KINDS)
    if folder is None:
        raise Problem("picture_without_folder", name=picture)
    try:
        image = read_capped(_find(picture, folder))
    except (OSError, ValueError, RuntimeError) as error:  # The last is a loop of links.
        cause = getattr(error, "strerror", None) or "that is not a usable path"
        raise Problem("unreadable_picture", name=picture, cause=Term(cause)) from error
    if not image:
        raise Problem("empty_picture", name=picture)
    return f"data:image/{_MEDIA[suffix]};base64,{b64encode(image).decode()}"


def _find(picture: str, folder: Traversable) -> Traversable:
    path = PureWindowsPath(picture)  # It knows both kinds of slash, and drives.
    if not path.anchor and ".." not in path.parts:
        file = folder.joinpath(*path.parts)
        if not file.is_file():  # A Mac stores the accents of a file's name apart.
            file = folder.joinpath(normalized("NFD", path.as_posix()))
        if not isinstance(file, Path) or file.resolve().is_relative_to(Path(str(folder)).resolve()):
            return file
    raise Problem("picture_outside_folder", name=picture)
