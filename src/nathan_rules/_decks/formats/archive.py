"""The zip file inside a workbook. Each part is measured before it is parsed."""

from __future__ import annotations

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO
from xml.etree import ElementTree

from ..._core.values.limits import MAX_DECK_BYTES, MAX_UNPACKED_BYTES
from ..art.pictures import Source
from ..report import MEGABYTE, Problem

# How many elements of XML we take in all, and in a part that is held whole in memory.
MAX_ELEMENTS = 3_000_000
MAX_TREE_ELEMENTS = 200_000


@contextmanager
def blamed_on_damage(suffix: str) -> Iterator[None]:
    """A damaged workbook can fail in any way, and has no error of its own."""
    try:
        yield
    except Problem:
        raise
    except Exception as error:
        raise Problem("damaged_workbook", suffix=suffix) from error


class Archive:
    def __init__(self, stream: BinaryIO) -> None:
        self.size = stream.seek(0, 2)
        self._zip = zipfile.ZipFile(stream)
        self._names = set(self._zip.namelist())
        # Photos do not pack, so a large file may unpack to as much again as it holds.
        unpacked = sum(one.file_size for one in self._zip.infolist())
        self._check(unpacked - self.size if self.size > MAX_DECK_BYTES else unpacked)
        self._read = 0
        self._elements = 0

    def __contains__(self, path: str) -> bool:
        return path in self._names

    def xml(self, path: str) -> bytes:
        self._read += self._zip.getinfo(path).file_size
        self._check(self._read)
        content = self._unpacked(path)
        if (
            b"<!DOCTYPE" in content or b"<\0!\0D\0" in content
        ):  # Its entities would escape the count.
            raise ValueError(f"{path} declares a document type")
        return content

    def count(self, path: str, content: bytes, most: int) -> None:
        """Refuse a part that would be slow to parse."""
        elements = content.count(b"<") - content.count(b"</")
        if elements > most or self._elements + elements > MAX_ELEMENTS:
            raise Problem("too_many_elements", part=path, elements=elements)
        self._elements += elements

    def tree(self, path: str) -> ElementTree.Element:
        self.count(path, content := self.xml(path), MAX_TREE_ELEMENTS)
        return ElementTree.fromstring(content)

    def image(self, path: str) -> Source:
        """An image, which is optional in a workbook that is small enough to load without it."""
        name = posixpath.basename(path)

        def read() -> bytes:
            try:
                return self._unpacked(path)
            except Exception as error:
                raise Problem("damaged_picture", name=name) from error

        info = self._zip.getinfo(path) if path in self else zipfile.ZipInfo()
        return Source(
            name=name,
            size=info.file_size,
            stored_size=min(info.compress_size, self.size),
            read=read,
            is_pasted=True,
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
        with self._zip.open(path) as part:  # With no size given, it would unpack all before it cut.
            return part.read(self._zip.getinfo(path).file_size + 1)

    def _check(self, size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            raise Problem("unpacks_too_large", limit=MAX_UNPACKED_BYTES // MEGABYTE)


def reference(element: ElementTree.Element, name: str) -> str:
    """An attribute such as `r:id`, whose namespace depends on the edition of the format."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
