"""The zip file inside a workbook. Each part is measured before it is parsed."""

from __future__ import annotations

import posixpath
import re
import zipfile
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO
from xml.etree import ElementTree

from ..._core.values.limits import MAX_DECK_BYTES, MAX_UNPACKED_BYTES
from ..._findings import Problem
from ..art.pictures import Crop, ImageFile
from ..report import MEGABYTE

# The most XML elements in a whole workbook, and in one part that is parsed into a tree.
MAX_ELEMENTS = 3_000_000
MAX_TREE_ELEMENTS = 200_000


@contextmanager
def reported_as_damage(suffix: str) -> Iterator[None]:
    """Report any unexpected error as a damaged workbook, since parsing one can raise anything.

    A library's warning is raised only where warnings are errors, and says nothing of damage.
    """
    try:
        yield
    except (Problem, Warning, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in a library written in Rust is no `Exception`.
        raise Problem("damaged_workbook", suffix=suffix) from error


class Archive:
    """An open workbook, which counts what is read from it against the limits."""

    def __init__(self, stream: BinaryIO) -> None:
        self.size = stream.seek(0, 2)
        self._zip = zipfile.ZipFile(stream)
        self._names = set(self._zip.namelist())
        # A large file is mostly photos, which do not compress: count only what it grows by.
        unpacked = sum(one.file_size for one in self._zip.infolist())
        self._check_size(unpacked - self.size if self.size > MAX_DECK_BYTES else unpacked)
        self._bytes = 0
        self._elements = 0

    def __contains__(self, path: str) -> bool:
        return path in self._names

    def xml(self, path: str) -> bytes:
        """The bytes of an XML part. One in UTF-16, which XML allows, is given in UTF-8."""
        self.count_bytes(self._zip.getinfo(path).file_size)
        content = self._unpacked(path)
        if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            content = re.sub(r"^<\?xml.*?\?>", "", content.decode("utf-16")).encode()
        # A document type, in UTF-8 or UTF-16, can define entities that expand past our limits.
        if b"<!DOCTYPE" in content or b"<\0!\0D\0" in content:
            raise ValueError(f"{path} declares a document type")
        return content

    def count_bytes(self, size: int) -> None:
        """Count XML as it is unpacked, or a text that is stored once and used in many cells."""
        self._bytes += size
        self._check_size(self._bytes)

    def count_elements(self, path: str, content: bytes, most: int) -> None:
        """Refuse a part with more than `most` elements, or a workbook with too many in all."""
        elements = content.count(b"<") - content.count(b"</")
        if elements > most or self._elements + elements > MAX_ELEMENTS:
            raise Problem("too_many_elements", part=path, elements=elements)
        self._elements += elements

    def tree(self, path: str) -> ElementTree.Element:
        self.count_elements(path, content := self.xml(path), MAX_TREE_ELEMENTS)
        return ElementTree.fromstring(content)

    def image(self, path: str, crop: Crop | None = None) -> ImageFile:
        """An image, to be read later. In a small workbook, a faulty one only gets a warning."""
        name = posixpath.basename(path)

        def read() -> bytes:
            try:
                return self._unpacked(path)
            except Warning:
                raise
            except Exception as error:
                raise Problem("damaged_picture", name=name) from error

        info = self._zip.getinfo(path) if path in self else zipfile.ZipInfo()
        return ImageFile(
            name=name,
            size=info.file_size,
            stored_size=min(info.compress_size, self.size),
            read=read,
            is_pasted=True,
            crop=crop,
            is_optional=self.size <= MAX_DECK_BYTES,
        )

    def relations(self, path: str) -> dict[str, tuple[str, str]]:
        """The parts that a part of an Excel workbook refers to: by id, each one's type and path."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            one.get("Id", ""): (
                one.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, one.get("Target", ""))).lstrip("/"),
            )
            for one in (self.tree(listing) if listing in self else ())
        }

    def _unpacked(self, path: str) -> bytes:
        # Given no size, `read` would unpack all the data before cutting it to the stated size.
        with self._zip.open(path) as part:
            return part.read(self._zip.getinfo(path).file_size + 1)

    def _check_size(self, size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            raise Problem("unpacks_too_large", limit=MAX_UNPACKED_BYTES // MEGABYTE)


def reference(element: ElementTree.Element, name: str) -> str:
    """An attribute such as `r:id`, whose namespace depends on the edition of the format."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
