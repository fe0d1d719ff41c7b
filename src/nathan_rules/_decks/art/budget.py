"""Reading all of a deck's images together, so that they fit in the bytes that its texts leave."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..._core.values.limits import MAX_DECK_BYTES, MAX_IMAGE_BYTES
from ..._findings import WHOLE, Location, Problem, listed_cards
from ..._findings.wording import Message
from ..report import MEGABYTE, Report
from .images import Image, has_pillow, image_problem, read_image, without_camera_data
from .pictures import KINDS, ImageFile, data_url

# How many pixels may be decoded: a small file must not hold a thousand huge, blank images.
_BASE_PIXELS = 100_000_000
_PIXELS_PER_STORED_BYTE = 50
_JPEG_DISCOUNT = 16  # A JPEG is decoded at a fraction of its size.
_LARGEST_NAMED = 3  # How many files are named when the images do not fit.
_MAX_OVERHEAD = 24  # What `_cost` can add to an image's size.


def _cost(source: ImageFile) -> int:
    """The bytes that an image takes of the deck's limit, as they are counted in `picture_data`."""
    return len(data_url(source.media or "svg+xml", b"")) * 3 // 4 + (source.size + 2) // 3 * 3


class ImageBudget:
    """Shares a deck's size limit among its images, and shrinks those that exceed their share."""

    def __init__(self, report: Report, images: Mapping[Location, ImageFile]) -> None:
        self._report = report
        self._images = images
        self._first_place = {source: place for place, source in reversed(list(images.items()))}
        self._uses = Counter(images.values())
        stored = sum(source.stored_size for source in self._uses)
        self._pixels_left = _BASE_PIXELS + _PIXELS_PER_STORED_BYTE * stored
        required = [source for source in self._uses if not source.is_optional]
        self._must_shrink = self._total(required) > report.room
        # How many bytes each image may gain by being redrawn, with the deck still fitting.
        unused = report.room - self._total(list(self._uses))
        self._spare_bytes = max(unused // len(images) - _MAX_OVERHEAD, 0)

    def urls(self) -> dict[ImageFile, str]:
        """The `data:` URL of each image that can be used. The others are reported."""
        sources = list(self._uses)
        # These keep their size: the deck fits with them, or they cannot be shrunk.
        fixed = [
            source
            for source in sources
            if not source.is_optional and (source.media == "svg+xml" or not self._must_shrink)
        ]
        shrinkable = [source for source in sources if source not in fixed]
        room = self._report.room - self._total(fixed)
        share = self._share(shrinkable, room)
        if self._total(shrinkable) > room and (room < 0 or not has_pillow()):
            if self._must_shrink:
                self._report.add(WHOLE, self._too_large("pictures_too_large"))
                return {}
            cards = self._cards_with([source for source in shrinkable if source.size > share])
            self._report.warn(WHOLE, self._too_large("pictures_left_out", cards=cards))
            shrinkable = [source for source in shrinkable if source.size <= share]
        urls = {source: self._url(source, source.size) for source in fixed}
        return urls | {source: self._url(source, share) for source in shrinkable}

    def _total(self, sources: list[ImageFile]) -> int:
        return sum(_cost(source) * self._uses[source] for source in sources)

    def _share(self, sources: list[ImageFile], room: int) -> int:
        """The most bytes for one image. Small ones are kept, and the rest split what is left."""
        uses = sum(self._uses[source] for source in sources)
        for source in sorted(sources, key=lambda source: source.size):
            if _cost(source) * uses > room:
                return room // uses - _MAX_OVERHEAD
            room -= _cost(source) * self._uses[source]
            uses -= self._uses[source]
        return MAX_DECK_BYTES

    def _too_large(self, code: str, **values: Any) -> Problem:
        largest = sorted(self._uses, key=lambda source: -source.size)[:_LARGEST_NAMED]
        can_install = not has_pillow() and sys.platform != "emscripten"  # A browser has no pip.
        return Problem(
            code,
            total=round(self._total(list(self._uses)) / MEGABYTE, 1),
            limit=MAX_DECK_BYTES // MEGABYTE,
            largest=[self._sized(source) for source in largest],
            cure=Message("install_pictures" if can_install else "make_smaller"),
            **values,
        )

    def _sized(self, source: ImageFile) -> Message:
        """An image with its size. A pasted one goes by its card: its author never saw its name."""
        size = round(source.size / MEGABYTE, 1)
        if source.is_pasted:
            return Message("sized_on_card", cards=self._cards_with([source]), size=size)
        return Message("sized", name=source.name, size=size)

    def _cards_with(self, sources: list[ImageFile]) -> Message:
        wanted = set(sources)
        return listed_cards(sorted(at.card or 0 for at, s in self._images.items() if s in wanted))

    def _url(self, source: ImageFile, max_bytes: int) -> str:
        """The URL of one image, or `""` if it is left out."""
        data = b""
        try:
            if source.size > MAX_IMAGE_BYTES:
                raise Problem("heavy_picture", name=source.name, limit=MAX_IMAGE_BYTES // MEGABYTE)
            image = read_image(data := source.read())
            if image is None:
                raise Problem("not_an_image", name=source.name, kinds=KINDS)
            if problem := image_problem(image, source.name):
                raise problem
            if source.crop and (image.media == "svg+xml" or not has_pillow()):
                raise Problem("cannot_crop", cards=self._cards_with([source]))
            if source.size > max_bytes:
                usable = self._redraw(source, image, max_bytes, as_jpeg=True)
            elif source.crop:
                usable = self._redraw(source, image, source.size + self._spare_bytes)
            elif image.media == "webp" and image.orientation != 1:
                usable = self._turn_webp(source, image)
            else:
                usable = image
        except Problem as problem:
            is_kept = self._refuse_or_warn(source, problem) and not source.crop
            kept = without_camera_data(data) if is_kept else b""
            return data_url(source.media, kept) if kept else ""
        # A file keeps the type that its suffix gives: browsers go by a bitmap's content anyway.
        is_as_named = usable is image and source.media and not source.is_pasted
        is_as_named = is_as_named and "svg+xml" not in (source.media, usable.media)
        return data_url(source.media if is_as_named else usable.media, usable.data)

    def _redraw(
        self, source: ImageFile, image: Image, max_bytes: int, *, as_jpeg: bool = False
    ) -> Image:
        """The image upright and cropped, in at most `max_bytes`."""
        if self._spend_pixels(image) and image.media != "svg+xml":
            from .shrinking import redraw, shrink  # Needs the pictures extra.

            try:
                if done := (shrink if as_jpeg else redraw)(image, max_bytes, source.crop):
                    return done
            except ValueError as error:
                raise Problem("damaged_picture", name=source.name) from error
        raise Problem("no_room_for_picture", name=source.name, limit=MAX_DECK_BYTES // MEGABYTE)

    def _turn_webp(self, source: ImageFile, image: Image) -> Image:
        """Turn a WebP upright, or warn. Chromium ignores the orientation of this format alone."""
        if has_pillow() and self._spend_pixels(image):
            from .shrinking import redraw  # Needs the pictures extra.

            with suppress(ValueError):
                if upright := redraw(image, source.size + self._spare_bytes):
                    return upright
        self._report.warn(self._first_place[source], Problem("sideways_picture", name=source.name))
        return image

    def _spend_pixels(self, image: Image) -> bool:
        """Count an image against the limit on decoding, and return whether it may be decoded."""
        self._pixels_left -= image.pixels // (_JPEG_DISCOUNT if image.media == "jpeg" else 1)
        return self._pixels_left >= 0

    def _refuse_or_warn(self, source: ImageFile, problem: Problem) -> bool:
        """Report a bad image, and return whether its card keeps it even so."""
        place = self._first_place[source]
        if problem.words.key == "cannot_crop":  # The author can do nothing about a missing library.
            self._report.warn(place, problem)
        elif self._must_shrink and not source.is_optional:
            limit = MAX_DECK_BYTES // MEGABYTE
            self._report.add(place, Problem("picture_not_shrunk", cause=problem.words, limit=limit))
        elif source.is_pasted and not source.is_optional:
            self._report.add(place, problem)
        else:
            self._report.warn(place, problem)
            return not source.is_optional
        return False
