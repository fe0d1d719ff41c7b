import io
import re
import zipfile
from base64 import b64decode
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from nathan_rules import DeckError
from nathan_rules._core.rulebook.instructions import Again, Back, Forward, Goto, Say, Skip
from nathan_rules._decks import DeckFile, review_deck

SAMPLES = Path(__file__).parent / "samples"
BUILT_IN = {kind.name: kind for kind in (Forward, Back, Goto, Skip, Again, Say)}


def read(source, suffix=".csv", instructions=BUILT_IN):
    """The deck in a path, a mapping, or the text or bytes of a file called `oeuf`."""
    if isinstance(source, str):
        source = source.encode()
    if isinstance(source, bytes):
        source = DeckFile(f"oeuf{suffix}", source)
    return review_deck(source, instructions, quick=True).deck


def review(source, suffix=".csv"):
    """Like `read`, but with the warnings."""
    if isinstance(source, str):
        source = source.encode()
    file = DeckFile(f"oeuf{suffix}", source) if isinstance(source, bytes) else source
    return review_deck(file, BUILT_IN)


def warned(*arguments):
    return [(found.code, found.card, found.mend) for found in review(*arguments).warnings]


def problems(*arguments, **options):
    with pytest.raises(DeckError) as caught:
        read(*arguments, **options)
    return caught.value.problems


def problem(*arguments, **options):
    (only,) = problems(*arguments, **options)
    return only


def cards(last, **first):
    """A deck's data, with these keys on its first card."""
    return {"cards": [{"number": 1, **first}, *({"number": n} for n in range(2, last + 1))]}


def workbook(rows, edit=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def image(kind, size=(8, 4), colour="red", **options):
    """The bytes of an image file."""
    Image.new("RGB", size, colour).save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def repack(data, old, new, part="sheet1.xml"):
    """A workbook with one part edited: by default, its first sheet."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(part):
                content, count = re.subn(old, new, content)
                assert count
            target.writestr(name, content)
    return out.getvalue()


def bytes_of(card):
    return b64decode(card.picture_data.partition(",")[2])


def opened(card):
    return Image.open(io.BytesIO(bytes_of(card)))
