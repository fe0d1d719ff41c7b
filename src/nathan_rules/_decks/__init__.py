"""Reading, checking and writing deck files.

The encoding, the separator and the header are detected. What is only partly understood is an error,
and what loads but is doubtful is a warning.

Start with `reading.py`. It parses a file with one of `formats/`; `sheets.py` turns rows into a
deck's data; and `building.py` validates that data, using `instructions/` for the effects and `art/`
for the pictures. `writing.py` goes the other way.
"""

from .mapping import deck_to_mapping
from .reading import SUFFIXES, DeckFile, Reading, review_deck

__all__ = [
    "SUFFIXES",
    "DeckFile",
    "Reading",
    "deck_to_mapping",
    "review_deck",
]
