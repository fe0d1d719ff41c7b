"""Print and play: a deck as one HTML page. On screen it also shows notes and warnings."""

from .page import overlong_warnings, printable_page, sentences

__all__ = ["overlong_warnings", "printable_page", "sentences"]
