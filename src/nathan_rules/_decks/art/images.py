"""Identifying an image file, and removing the camera's data from it, all but the orientation.

That data can hold the place where a photo was taken, and a deck goes to every player. No pixel is
decoded, so this is quick, loses no quality, and works without the `pictures` extra.
"""

import re
import struct
import zlib
from base64 import b64decode, b64encode
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from importlib.util import find_spec
from math import prod

from attrs import frozen

from ..._core.values.limits import MAX_IMAGE_PIXELS, MAX_PHOTO_PIXELS
from ..._findings import Problem

_MAX_CHUNKS = 100_000
_ORIENTATION_TAG = 0x0112
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_COLOUR_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_METADATA = (b"eXIf", b"tEXt", b"zTXt", b"iTXt", b"tIME", b"caBX")
_GIF_XMP = b"!\xff\x0bXMP DataXMP", b"\x03\x02\x01\0\0"  # How that block starts and ends.
# In an SVG: a file in base64, which may be split over lines; and what describes the drawing.
_SVG_FILE = re.compile(rb"(data:[^,\"'<>]{0,100};base64,)((?:[\w+/=\s]|&#x?\w{1,2};)++)")
_SVG_METADATA = re.compile(rb"<(metadata|x:xmpmeta)\b(?:(?!</\1|<\1).)*+</\1\s*>", re.DOTALL)
# Signs of a camera's data in a file that we cannot take apart: Exif, XMP, or a TIFF's header.
_CAMERA_DATA = re.compile(rb"Exif|xmpmeta|^II\*\0|^MM\0\*")


@frozen
class Image:
    """The content of an image file.

    Attributes:
        media: Its type, as a `data:` URL names it after `image/`.
        data: The file, with nothing left of the camera's data but which way is up.
        sides: Its width and height in pixels, if it has any.
        is_whole: Whether its structure is sound, so that it was not cut short or damaged.
        orientation: Which way is up, as Exif numbers it: 1 needs no turning.
    """

    media: str
    data: bytes
    sides: tuple[int, int] = (1, 1)
    is_whole: bool = True
    orientation: int = 1

    @property
    def pixels(self) -> int:
        return prod(self.sides)


def read_image(data: bytes) -> Image | None:
    """The image in a file, or `None` if it is of no kind that a deck may hold."""
    if data.startswith(b"\xff\xd8\xff"):
        return _read_jpeg(data)
    if data.startswith(_PNG_SIGNATURE):
        return _read_png(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _read_webp(data)
    if data.startswith((b"GIF87a", b"GIF89a")):
        sides = _little_endian(data[6:8]), _little_endian(data[8:10])
        before, _, rest = data.partition(_GIF_XMP[0])
        data = before + rest.partition(_GIF_XMP[1])[2]
        return Image("gif", data, sides, all(sides) and b";" in data[13:][-100:])
    text = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # UTF-16 too.
    return _read_svg(data) if text[:1] == b"<" and re.search(rb"[<:]svg\b", text) else None


def without_camera_data(data: bytes) -> bytes:
    """Any file, cleaned. One of an unknown kind that may hold such data is emptied."""
    if image := read_image(data):
        return image.data
    return b"" if _CAMERA_DATA.search(data) else data


def image_problem(image: Image, name: str) -> Problem | None:
    """Why an image should not be decoded: it has too many pixels, or is damaged."""
    limit = MAX_PHOTO_PIXELS if image.media == "jpeg" else MAX_IMAGE_PIXELS
    if image.pixels > limit:
        return Problem(
            "huge_picture", name=name, millions=image.pixels // 10**6, limit=limit // 10**6
        )
    return None if image.is_whole else Problem("damaged_picture", name=name)


def has_pillow() -> bool:
    return find_spec("PIL") is not None


def _read_svg(data: bytes) -> Image:
    """Clean each photo inside a drawing, and drop a description that says where one was taken."""

    def clean_file(found: re.Match[bytes]) -> bytes:
        written = re.sub(rb"&#x?\w+;|\s|=", b"", found[2])
        with suppress(ValueError):  # Then no browser shows it, but it may still be read by hand.
            file = b64decode(written + b"==")
            return (
                found[0]
                if (clean := without_camera_data(file)) == file
                else found[1] + b64encode(clean)
            )
        return found[1]

    is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    text = data.decode("utf-16", errors="replace").encode() if is_wide else data
    clean = _SVG_FILE.sub(clean_file, text)
    clean = _SVG_METADATA.sub(lambda found: b"" if b"GPS" in found[0] else found[0], clean)
    if clean == text:
        return Image("svg+xml", data)
    return Image("svg+xml", clean.decode().encode("utf-16") if is_wide else clean)


def _read_jpeg(data: bytes) -> Image:
    kept, at, sides, orientation = [data[:2]], 2, (0, 0), 1
    for _ in range(_MAX_CHUNKS):
        if not (marker := _JPEG_MARKER.search(data, at)):
            break
        start, kind = marker.start(), marker[0][1]
        kept.append(data[at:start])
        if kind == 0xD9:  # The end. A phone may add a video or a second photo after it.
            return Image("jpeg", b"".join((*kept, marker[0])), sides, all(sides), orientation)
        at = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        body = data[start + 4 : at]
        if kind in _JPEG_FRAMES:
            sides = max(sides, (int.from_bytes(body[3:5]), int.from_bytes(body[1:3])), key=prod)
        if kind == 0xE1 and (turned := _orientation(body)) != 1:
            orientation, exif = turned, b"Exif\0\0" + _exif(turned)
            kept.append(marker[0] + (len(exif) + 2).to_bytes(2) + exif)
        elif kind < 0xE0 or body.startswith(_JPEG_COLOUR_SEGMENTS):
            kept.append(data[start:at])
    return Image("jpeg", b"".join((*kept, data[at:])), sides, False, orientation)


def _read_png(data: bytes) -> Image:
    sides = int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    kept, at, is_whole, orientation = [_PNG_SIGNATURE], len(_PNG_SIGNATURE), all(sides), 1
    for _ in range(_MAX_CHUNKS):
        chunk = data[at : at + 12 + int.from_bytes(data[at : at + 4])]
        kind, at = chunk[4:8], at + len(chunk)
        if kind == b"eXIf" and (orientation := _orientation(chunk[8:-4])) != 1:
            named = kind + _exif(orientation)
            kept.append((len(named) - 4).to_bytes(4) + named + zlib.crc32(named).to_bytes(4))
        elif kind not in _PNG_METADATA:
            kept.append(chunk)
            is_whole &= zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:])
        if kind in (b"IEND", b""):
            return Image("png", b"".join(kept), sides, is_whole and bool(kind), orientation)
    return Image("png", b"".join((*kept, data[at:])), sides, False, orientation)


def _read_webp(data: bytes) -> Image:
    kept, at, sides, end = [b"WEBP"], 12, (0, 0), 8 + _little_endian(data[4:8])
    orientation = 1
    while at < min(end, len(data)) and len(kept) < _MAX_CHUNKS:
        size = _little_endian(data[at + 4 : at + 8])
        chunk = data[at : at + 8 + size + size % 2]
        kind, body, at = chunk[:4], chunk[8:], at + len(chunk)
        if kind == b"EXIF":
            orientation = _orientation(body)
        elif kind == b"VP8X" and body:
            sides = _little_endian(body[4:7]) + 1, _little_endian(body[7:10]) + 1
        elif kind == b"VP8 " and not all(sides):
            sides = _little_endian(body[6:8]) & 0x3FFF, _little_endian(body[8:10]) & 0x3FFF
        elif kind == b"VP8L" and not all(sides):
            sides = (
                (_little_endian(body[1:5]) & 0x3FFF) + 1,
                (_little_endian(body[1:5]) >> 14 & 0x3FFF) + 1,
            )
        kept.append(b"" if kind in (b"EXIF", b"XMP ") else chunk)
    if orientation != 1:
        exif = _exif(orientation)
        kept.append(b"EXIF" + len(exif).to_bytes(4, "little") + exif)
    content = bytearray().join(kept)
    if content[4:8] == b"VP8X" and content[12:]:  # Its flags announce Exif (8) and XMP (4).
        content[12] = content[12] & ~0x0C | (0x08 if orientation != 1 else 0)
    whole = b"RIFF" + len(content).to_bytes(4, "little") + content
    return Image("webp", whole, sides, all(sides) and at >= end - 1, orientation)


def _orientation(exif: bytes) -> int:
    """The orientation in Exif's first directory, whose entries take 12 bytes each."""
    tiff = exif.removeprefix(b"Exif\0\0")
    with suppress(struct.error, KeyError):
        order = {b"II": "<", b"MM": ">"}[tiff[:2]]
        (start,) = struct.unpack_from(f"{order}I", tiff, 4)
        for entry in range(struct.unpack_from(f"{order}H", tiff, start)[0]):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", tiff, start + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    return 1


def _exif(orientation: int) -> bytes:
    """Exif data that holds an orientation and nothing else."""
    return struct.pack(">2sHIHHHIHHI", b"MM", 42, 8, 1, _ORIENTATION_TAG, 3, 1, orientation, 0, 0)


def _little_endian(data: bytes) -> int:
    return int.from_bytes(data, "little")
