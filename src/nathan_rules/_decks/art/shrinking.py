"""Making an image small and upright, with Pillow."""

import io
from math import sqrt

import PIL.Image
import PIL.ImageOps

from .images import Image

# More than a card needs on paper or on any screen.
LONGEST_SIDE = 1_600
_SHORTEST_SIDE = 32
_QUALITY = 80
_PIXELS_PER_BYTE = 10  # About what a photo takes at that quality.


def shrunk(image: Image, size: int) -> Image | None:
    """An upright JPEG of at most `size` bytes, on white, if it can be so small.

    Raises:
        ValueError: If the image is damaged.
    """
    side = min(LONGEST_SIDE, int(sqrt(max(size, 0) * _PIXELS_PER_BYTE)))
    if side < _SHORTEST_SIDE:
        return None
    picture = _opened(image, side)
    while side >= _SHORTEST_SIDE:
        picture.thumbnail((side, side))
        picture.save(out := io.BytesIO(), "JPEG", quality=_QUALITY, optimize=True)
        if out.tell() <= size:
            return Image("jpeg", out.getvalue(), picture.size)
        side = int(max(picture.size) * 0.95 * sqrt(size / out.tell()))
    return None


def _opened(image: Image, side: int) -> PIL.Image.Image:
    try:
        with PIL.Image.open(io.BytesIO(image.data), formats=[image.media.upper()]) as file:
            scale = side / max(file.size)
            # A JPEG is then decoded at a half, a quarter or an eighth of its size.
            file.draft(None, (int(file.width * scale) or 1, int(file.height * scale) or 1))
            picture = PIL.ImageOps.exif_transpose(file)
        if picture.mode.startswith("I"):  # A scanner's 16 bits of grey, which would be clipped.
            picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")
        picture = picture.convert("RGBA")
    except Exception as error:  # Pillow has no one error for a damaged file.
        raise ValueError(error) from error
    picture.thumbnail((side, side))
    paper = PIL.Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper
