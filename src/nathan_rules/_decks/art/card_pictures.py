"""Which image each card shows: its `picture_data`, the file that it names, or a pasted one."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import define, evolve, field

from ..._core.values.deck import Card
from ..._core.values.limits import MAX_DECK_BYTES
from ..._findings import Location, Problem
from ..report import Report
from ..values import as_text
from .budget import ImageBudget
from .images import image_problem, read_image, without_camera_data
from .pictures import (
    KINDS,
    ImageFile,
    check_data_url,
    clean_data_url,
    data_url,
    file_suffix,
    find_picture,
    text_picture_warning,
)

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


@define
class CardPictures:
    """The pictures of one deck. Image files are only recorded, until `with_images` reads them."""

    report: Report
    folder: Traversable | None
    _images: dict[Location, ImageFile] = field(init=False, factory=dict)

    def read(self, name: str, data: object, place: Location, is_optional: bool) -> tuple[str, str]:
        """A card's `picture` and `picture_data`. The latter is empty for an image not yet read.

        `data` is a `data:` URL, a pasted image or `None`.
        """
        pasted = data if isinstance(data, ImageFile) else None
        if url := "" if pasted else as_text("picture_data", data):
            self.report.spend(len(url) * 3 // 4)  # The image's own size, before base64.
            self._check_image(check_data_url(url), name, place)
            return name, clean_data_url(url)
        file = None
        try:
            file = find_picture(name, self.folder)
        except Problem as problem:
            if not (pasted or is_optional):
                raise
            if not pasted:
                self.report.warn(place, problem)
                return "", ""
        if file and pasted:
            self.report.warn(place, Problem("second_picture", name=pasted.name))
        if image := evolve(file, is_optional=is_optional) if file else pasted:
            self._images[place] = image
        elif warning := text_picture_warning(name, self.folder):
            self.report.warn(place, warning)
        return name, ""

    def forget(self, place: Location) -> None:
        self._images.pop(place, None)

    def image_of(self, card: Card, place: Location) -> str:
        """A card's image, only to compare it with another."""
        if (image := self._images.get(place)) and image.size <= MAX_DECK_BYTES:
            with suppress(Problem):  # It is reported when the images are read.
                return data_url(image.media, image.read())
        return image.name if image else card.picture_data

    def with_images(self, cards: list[Card]) -> list[Card]:
        """The cards, with the recorded images read and made to fit the deck."""
        if not self._images:
            return cards
        urls = ImageBudget(self.report, self._images).urls()
        shown = {place.card: urls.get(image, "") for place, image in self._images.items()}
        return [_with_image(c, shown[c.number]) if c.number in shown else c for c in cards]

    def _check_image(self, data: bytes, name: str, place: Location) -> None:
        name = name or "picture_data"
        if image := read_image(data):
            if problem := image_problem(image, name):
                self.report.warn(place, problem)
        elif not without_camera_data(data):
            self.report.warn(place, Problem("not_an_image", name=name, kinds=KINDS))


def _with_image(card: Card, url: str) -> Card:
    """The card with its image. If that was left out, it does not keep the name of a file."""
    is_dangling = not url and file_suffix(card.picture)
    return evolve(card, picture="" if is_dangling else card.picture, picture_data=url)
