"""Reading all of a deck's images together, so that they share the room that its texts leave."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec

from ..._core.values.limits import (
    MAX_DECK_BYTES,
    MAX_IMAGE_BYTES,
    MAX_IMAGE_PIXELS,
    MAX_PHOTO_PIXELS,
)
from ..report import MEGABYTE, WHOLE, Place, Problem, Report
from ..words import Words
from .images import Image, read_image
from .pictures import KINDS, Source, data_url

# How many pixels may be decoded: a small file must not hold a thousand huge, blank images.
_FREE_PIXELS = 100_000_000
_PIXELS_PER_STORED_BYTE = 50
_JPEG_SAVING = 16  # A JPEG is decoded at a fraction of its size.
_LARGEST_NAMED = 3
_MOST_OVERHEAD = 24  # What `_cost` can add to an image's size.


def has_pillow() -> bool:
    return find_spec("PIL") is not None


def fault_of(image: Image, name: str) -> Problem | None:
    most = MAX_PHOTO_PIXELS if image.media == "jpeg" else MAX_IMAGE_PIXELS
    if image.pixels > most:
        return Problem(
            "huge_picture", name=name, millions=image.pixels // 10**6, limit=most // 10**6
        )
    return None if image.is_whole else Problem("damaged_picture", name=name)


def upright(image: Image) -> Image:
    """The image turned, if it needs it and we can. A browser turns it anyway, but Excel may not."""
    if image.orientation != 1 and not fault_of(image, "") and has_pillow():
        from .shrinking import shrunk

        with suppress(ValueError):
            return shrunk(image, len(image.data)) or image
    return image


def _cost(source: Source) -> int:
    """What an image counts for, so that it also fits when it is read back as `picture_data`."""
    return len(data_url(source.media or "svg+xml", b"")) * 3 // 4 + (source.size + 2) // 3 * 3


class Album:
    """The images of one deck."""

    def __init__(self, report: Report, shown: Mapping[Place, Source]) -> None:
        self._report = report
        self._places = {source: place for place, source in reversed(list(shown.items()))}
        self._uses = Counter(shown.values())
        self._pixels = _FREE_PIXELS + _PIXELS_PER_STORED_BYTE * sum(
            s.stored_size for s in self._uses
        )
        needed = [source for source in self._uses if not source.is_optional]
        self._must_shrink = self._total(needed) > report.room

    def urls(self) -> dict[Source, str]:
        """The `data:` URL of each image that can be used. The others are reported."""
        sources = list(self._uses)
        # These are taken as they are: the deck fits with them, or they cannot be shrunk.
        fixed = [
            source
            for source in sources
            if not source.is_optional and (source.media == "svg+xml" or not self._must_shrink)
        ]
        free = [source for source in sources if source not in fixed]
        room = self._report.room - self._total(fixed)
        share = self._share(free, room)
        if self._total(free) > room and (room < 0 or not has_pillow()):
            if self._must_shrink:
                self._report.add(WHOLE, self._too_large())
                return {}
            self._report.warn(WHOLE, self._too_large())
            free = [source for source in free if source.size <= share]
        urls = {source: self._url(source, source.size) for source in fixed}
        return urls | {source: self._url(source, share) for source in free}

    def _total(self, sources: list[Source]) -> int:
        return sum(_cost(source) * self._uses[source] for source in sources)

    def _share(self, sources: list[Source], room: int) -> int:
        """The size to which the large images must come down, once the small ones are served."""
        uses = sum(self._uses[source] for source in sources)
        for source in sorted(sources, key=lambda source: source.size):
            if _cost(source) * uses > room:
                return room // uses - _MOST_OVERHEAD
            room -= _cost(source) * self._uses[source]
            uses -= self._uses[source]
        return MAX_DECK_BYTES

    def _too_large(self) -> Problem:
        largest = sorted(self._uses, key=lambda source: -source.size)[:_LARGEST_NAMED]
        return Problem(
            "pictures_too_large" if self._must_shrink else "pictures_left_out",
            total=round(self._total(list(self._uses)) / MEGABYTE, 1),
            limit=MAX_DECK_BYTES // MEGABYTE,
            largest=[
                Words("sized", name=s.name, size=round(s.size / MEGABYTE, 1)) for s in largest
            ],
            cure=Words("make_smaller" if has_pillow() else "install_pictures"),
        )

    def _url(self, source: Source, size: int) -> str:
        data, image = b"", None
        try:
            if source.size > MAX_IMAGE_BYTES:
                raise Problem("heavy_picture", name=source.name, limit=MAX_IMAGE_BYTES // MEGABYTE)
            image = read_image(data := source.read())
            if image is None:
                raise Problem("not_an_image", name=source.name, kinds=KINDS)
            if fault := fault_of(image, source.name):
                raise fault
            usable = self._fitted(source, image, size)
        except Problem as problem:
            is_kept = self._report_on(source, problem) and data
            return data_url(source.media, image.data if image else data) if is_kept else ""
        # A browser tells one kind of bitmap from another by itself, whatever it is called.
        is_as_named = usable is image and source.media and not source.is_pasted
        is_as_named = is_as_named and "svg+xml" not in (source.media, usable.media)
        return data_url(source.media if is_as_named else usable.media, usable.data)

    def _fitted(self, source: Source, image: Image, size: int) -> Image:
        if source.size <= size and image.orientation == 1:
            return image
        self._pixels -= image.pixels // (_JPEG_SAVING if image.media == "jpeg" else 1)
        if source.size <= size:
            return upright(image) if self._pixels >= 0 else image
        if self._pixels >= 0 and image.media != "svg+xml":
            from .shrinking import shrunk

            try:
                if small := shrunk(image, size):
                    return small
            except ValueError as error:
                raise Problem("damaged_picture", name=source.name) from error
        raise Problem("no_room_for_picture", name=source.name, limit=MAX_DECK_BYTES // MEGABYTE)

    def _report_on(self, source: Source, problem: Problem) -> bool:
        """Refuse an image or warn of it, and say whether its card keeps it even so."""
        place = self._places[source]
        if self._must_shrink and not source.is_optional:
            limit = MAX_DECK_BYTES // MEGABYTE
            self._report.add(place, Problem("picture_not_shrunk", cause=problem.words, limit=limit))
        elif source.is_pasted and not source.is_optional:
            self._report.add(place, problem)
        else:
            self._report.warn(place, problem)
            return not source.is_optional
        return False
