"""Reading, checking and writing deck files.

The encoding, the separator and the header are detected. What is only partly understood is an error,
and what loads but is doubtful is a warning.

Start with `reading.py`. It parses a file with one of `formats/`; `sheets.py` turns rows into a
deck's data; and `building.py` validates that data, using `instructions/` for the effects and `art/`
for the pictures. `writing.py` goes the other way.

The rest of the library imports from this module alone.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .art.pictures import clean_data_url
from .instructions.notation import Instructions, check_place, read_notation
from .mapping import deck_to_mapping
from .reading import SUFFIXES, DeckFile, Reading, review_deck

if TYPE_CHECKING:
    from .writing import blank_deck, deck_file, losses, read_back, with_effects
else:

    def __getattr__(name: str) -> object:
        """Import the writers on first use, since most programs only read a deck."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".writing", __name__), name)


__all__ = [
    "SUFFIXES",
    "DeckFile",
    "Instructions",
    "Reading",
    "blank_deck",
    "check_place",
    "clean_data_url",
    "deck_file",
    "deck_to_mapping",
    "losses",
    "read_back",
    "read_notation",
    "review_deck",
    "with_effects",
]
