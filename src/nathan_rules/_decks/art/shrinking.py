"""Shrinking and turning an image, with Pillow. Both raise `ValueError` if it is damaged."""

import io
from contextlib import suppress
from math import sqrt

import PIL.Image
from PIL import ImageCms, ImageOps

from .images import Image

_LONGEST_SIDE = 1_600  # More than a card needs on paper or on any screen.
_SHORTEST_SIDE = 32
_QUALITY = 80
_PIXELS_PER_BYTE = 10  # About what a photo takes at that quality.


def shrink(image: Image, max_bytes: int) -> Image | None:
    """The image as an upright sRGB JPEG on white, or `None` if it cannot fit in `max_bytes`."""
    side = min(_LONGEST_SIDE, int(sqrt(max(max_bytes, 0) * _PIXELS_PER_BYTE)))
    if side < _SHORTEST_SIDE:
        return None
    picture = _decode(image, side)
    paper = PIL.Image.new("RGB", picture.size, "white")
    paper.paste(_in_srgb(picture), mask=picture.convert("RGBA"))
    while side >= _SHORTEST_SIDE:
        paper.thumbnail((side, side))
        paper.save(out := io.BytesIO(), "JPEG", quality=_QUALITY, optimize=True)
        if out.tell() <= max_bytes:
            return Image("jpeg", out.getvalue(), paper.size)
        side = int(max(paper.size) * 0.95 * sqrt(max_bytes / out.tell()))
    return None


def turn_webp(image: Image, max_bytes: int) -> Image | None:
    """A WebP upright, with its transparency and colour profile; or shrunk, if that is too big."""
    picture = _decode(image, _LONGEST_SIDE)
    profile = picture.info.get("icc_profile")
    picture.save(out := io.BytesIO(), "WEBP", quality=90, method=2, icc_profile=profile)
    if out.tell() > max_bytes:
        return shrink(image, max_bytes)
    return Image("webp", out.getvalue(), picture.size)


def _decode(image: Image, side: int) -> PIL.Image.Image:
    """The pixels, upright and at most `side` wide or high, in the colour space of their profile."""
    try:
        with PIL.Image.open(io.BytesIO(image.data), formats=[image.media.upper()]) as file:
            scale = side / max(file.size)
            # A JPEG is then decoded at a half, a quarter or an eighth of its size.
            file.draft(None, (int(file.width * scale) or 1, int(file.height * scale) or 1))
            picture = ImageOps.exif_transpose(file)
        if picture.mode.startswith("I"):  # A scanner's 16 bits of grey, which would be clipped.
            picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")
        if picture.mode != "CMYK":
            picture = picture.convert("LA" if picture.mode in ("L", "LA") else "RGBA")
    except Warning:  # Where warnings are errors. Pillow would have read the image.
        raise
    except Exception as error:  # Pillow has no one error for a damaged file.
        raise ValueError(error) from error
    picture.thumbnail((side, side))
    return picture


def _in_srgb(picture: PIL.Image.Image) -> PIL.Image.Image:
    """The picture's colours in sRGB. A profile that cannot be used is ignored."""
    colours = picture.convert(picture.mode.removesuffix("A"))
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                colours, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            colours = converted or colours
    return colours.convert("RGB")
