"""A card's picture: an emoji, or an image that the deck then carries as a `data:` URL."""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, BinaryIO

from attrs import field, frozen

from ..._findings import Problem
from ..._findings.wording import Term
from ..._parsing.folding import normalized
from .images import without_camera_data

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

# The media type of each suffix, as a `data:` URL names it after `image/`.
_MEDIA = {
    "png": "png",
    "jpg": "jpeg",
    "jpeg": "jpeg",
    "jfif": "jpeg",
    "gif": "gif",
    "webp": "webp",
    "svg": "svg+xml",
}
_URL_HEADERS = {f"data:image/{media};base64" for media in _MEDIA.values()}
KINDS = ", ".join(_MEDIA)
_LONGEST_NAME = 255


@frozen
class Crop:
    """What its author cut off a picture in a workbook, whose file still has all of it.

    Attributes:
        sides: At the left, top, right and bottom of the stored pixels, as shares of their size.
        in_points: Whether `sides` are lengths instead, at the picture's own resolution.
    """

    sides: tuple[float, ...]
    in_points: bool = False

    @classmethod
    def of(cls, sides: list[float], *, in_points: bool = False) -> Crop | None:
        """`None` if nothing is cut off. A negative side only adds a margin."""
        cut = tuple(max(side, 0) for side in sides)
        return cls(cut, in_points) if any(cut) else None


@frozen(kw_only=True)
class ImageFile:
    """An image file that is not read yet: in the deck's folder, or inside a workbook.

    Attributes:
        stored_size: Its size on disk, which is less than `size` if a workbook compressed it.
        is_optional: Whether the deck loads without it, with a warning, if it cannot be used.
    """

    name: str
    size: int
    stored_size: int
    read: Callable[[], bytes] = field(eq=False)
    is_pasted: bool = False
    is_optional: bool = False
    crop: Crop | None = None

    @property
    def media(self) -> str:
        """The media type that its suffix stands for, or `""`."""
        return _MEDIA.get(file_suffix(self.name), "")


class OptionalName(str):
    """A picture's name from a column such as "Photo". If it is unusable, that is only a warning."""

    __slots__ = ()


def open_file(file: Traversable) -> BinaryIO:
    if not file.is_file():  # Opening a pipe would wait for ever.
        raise FileNotFoundError(None, "there is no such file")
    return file.open("rb")  # type: ignore[return-value]


def data_url(media: str, data: bytes) -> str:
    return f"data:image/{media};base64,{b64encode(data).decode()}"


def check_data_url(url: str) -> bytes:
    """The image in a `data:` URL, or else a `Problem`."""
    header, _, payload = url.partition(",")
    with suppress(ValueError):
        if header in _URL_HEADERS and (data := b64decode(payload, validate=True)):
            return data
    raise Problem("bad_picture_data", kinds=KINDS)


def clean_data_url(url: str) -> str:
    """A `data:` URL without the camera's data, or `""` if that cannot be removed."""
    data = check_data_url(url)
    if (clean := without_camera_data(data)) == data:
        return url
    return f"{url.partition(',')[0]},{b64encode(clean).decode()}" if clean else ""


def file_suffix(picture: str) -> str:
    """The suffix of the file that `picture` names, or `""` if it names none."""
    found = re.search(r"\.([a-z][a-z0-9]{1,4})$", picture.lower())
    return found[1] if found else ""


def is_image_name(text: str) -> bool:
    return file_suffix(text) in _MEDIA


def is_emoji(text: str) -> bool:
    """Whether a text has symbols and no letter. Digits are allowed, since a keycap holds one."""
    return not text.isascii() and not re.search(r"[^\W\dℹ]", text)


def find_picture(picture: str, folder: Traversable | None) -> ImageFile | None:
    """The image that `picture` names, or `None` if it names no file."""
    if not (suffix := file_suffix(picture)):
        return None
    if suffix in ("heic", "heif"):  # What an iPhone takes.
        raise Problem("heic_picture", name=picture, mend=f"{picture[: -len(suffix)]}jpg")
    if suffix not in _MEDIA:
        raise Problem("unknown_picture_kind", name=picture, kinds=KINDS)
    if folder is None:
        raise Problem("picture_without_folder", name=picture)
    try:
        with open_file(file := _find(picture, folder)) as stream:
            size = stream.seek(0, 2)
    except (OSError, ValueError, RuntimeError) as error:  # The last is a symlink loop.
        raise _unreadable(picture, error) from error
    if not size:
        raise Problem("empty_picture", name=picture)
    return ImageFile(
        name=picture, size=size, stored_size=size, read=partial(_read, picture, file, size)
    )


def text_picture_warning(picture: str, folder: Traversable | None) -> Problem | None:
    """A warning, if one is due, for a picture that names no file and so is shown as text."""
    if not picture or is_emoji(picture):
        return None
    for suffix in (*_MEDIA, *map(str.upper, _MEDIA)) if len(picture) < _LONGEST_NAME else ():
        with suppress(Problem):
            find_picture(f"{picture}.{suffix}", folder)
            return Problem("picture_without_suffix", name=picture, mend=f"{picture}.{suffix}")
    # A letter, a number or a sign can stand for a picture, but words are too long to be drawn.
    return Problem("picture_in_words", name=picture) if re.search(r"[^\W\d]{3}", picture) else None


def _read(picture: str, file: Traversable, size: int) -> bytes:
    try:
        with open_file(file) as stream:
            return stream.read(size)
    except OSError as error:
        raise _unreadable(picture, error) from error


def _unreadable(picture: str, error: Exception) -> Problem:
    cause = getattr(error, "strerror", None) or "that is not a usable path"
    return Problem("unreadable_picture", name=picture, cause=Term(cause))


def _find(picture: str, folder: Traversable) -> Traversable:
    """The file of that name, which must be inside `folder`."""
    path = PureWindowsPath(picture)  # It knows both kinds of slash, and drives.
    if not path.anchor and ".." not in path.parts:
        file = folder.joinpath(*path.parts)
        if not file.is_file():  # A Mac stores names with their accents decomposed.
            file = folder.joinpath(normalized("NFD", path.as_posix()))
        if not isinstance(file, Path) or file.resolve().is_relative_to(Path(str(folder)).resolve()):
            return file
    raise Problem("picture_outside_folder", name=picture)
