"""Shrinking, turning and cropping an image, with Pillow. A damaged one raises `ValueError`."""

import io
from contextlib import suppress
from math import sqrt

import PIL.Image
from PIL import ImageCms, ImageOps

from .images import Image
from .pictures import Crop

_LONGEST_SIDE = 1_600  # More than a card needs on paper or on any screen.
_SHORTEST_SIDE = 32
_QUALITY = 80
_DEFAULT_DPI = 96  # What LibreOffice takes for a picture that states no resolution.
_PIXELS_PER_BYTE = 10  # About what a photo takes at that quality.


def shrink(image: Image, max_bytes: int, crop: Crop | None = None) -> Image | None:
    """The image as an upright sRGB JPEG on white, or `None` if it cannot fit in `max_bytes`."""
    side = min(_LONGEST_SIDE, int(sqrt(max(max_bytes, 0) * _PIXELS_PER_BYTE)))
    if side < _SHORTEST_SIDE:
        return None
    picture = _decode(image, side, crop)
    paper = PIL.Image.new("RGB", picture.size, "white")
    paper.paste(_in_srgb(picture), mask=picture.convert("RGBA"))
    while side >= _SHORTEST_SIDE:
        paper.thumbnail((side, side))
        paper.save(out := io.BytesIO(), "JPEG", quality=_QUALITY, optimize=True)
        if out.tell() <= max_bytes:
            return Image("jpeg", out.getvalue(), paper.size)
        side = int(max(paper.size) * 0.95 * sqrt(max_bytes / out.tell()))
    return None


def redraw(image: Image, max_bytes: int, crop: Crop | None = None) -> Image | None:
    """The image upright and cropped, with its transparency and colour profile; or else shrunk."""
    picture = _decode(image, _LONGEST_SIDE, crop)
    media = "png" if image.media == "gif" else image.media
    profile = picture.info.get("icc_profile")
    if media == "jpeg":
        picture = picture.convert(picture.mode.removesuffix("A"))
    picture.save(out := io.BytesIO(), media, quality=90, method=2, icc_profile=profile)
    if out.tell() > max_bytes:
        return shrink(image, max_bytes, crop)
    return Image(media, out.getvalue(), picture.size)


def _kept_shares(file: PIL.Image.Image, crop: Crop | None) -> tuple[float, float, float, float]:
    """The left, top, right and bottom edges of what a crop keeps, as shares of the whole."""
    left, top, right, bottom = crop.sides if crop else (0, 0, 0, 0)
    if crop and crop.in_points:
        across, down = (float(dpi) or _DEFAULT_DPI for dpi in file.info.get("dpi", (0, 0)))
        width, height = 72 * file.width / across, 72 * file.height / down
        left, top, right, bottom = left / width, top / height, right / width, bottom / height
    if left + right >= 1 or top + bottom >= 1:
        raise ValueError("the crop leaves nothing")
    return left, top, 1 - right, 1 - bottom


def _decode(image: Image, side: int, crop: Crop | None) -> PIL.Image.Image:
    """The pixels, cropped, upright and at most `side` wide or high, in their profile's colours."""
    try:
        with PIL.Image.open(io.BytesIO(image.data), formats=[image.media.upper()]) as file:
            left, top, right, bottom = _kept_shares(file, crop)
            scale = side / max(file.width * (right - left), file.height * (bottom - top))
            # A JPEG is then decoded at a half, a quarter or an eighth of its size.
            file.draft(None, (int(file.width * scale) or 1, int(file.height * scale) or 1))
            x, y = (
                min(round(left * file.width), file.width - 1),
                min(round(top * file.height), file.height - 1),
            )
            box = (
                x,
                y,
                max(round(right * file.width), x + 1),
                max(round(bottom * file.height), y + 1),
            )
            picture = ImageOps.exif_transpose(file.crop(box) if crop else file)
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
