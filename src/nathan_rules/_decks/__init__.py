"""Reading, checking and writing deck files. Nothing is guessed, and nothing is dropped.

`reading.py` has a file read by one of `formats/`, `sheets.py` turns rows into a deck's data, and
`building.py` checks that data, with the help of `instructions/` and `art/`.
"""

from .mapping import deck_to_mapping
from .reading import SUFFIXES, DeckFile, Reading, read_deck, read_deck_bytes, review_deck

__all__ = [
    "SUFFIXES",
    "DeckFile",
    "Reading",
    "deck_to_mapping",
    "read_deck",
    "read_deck_bytes",
    "review_deck",
]
