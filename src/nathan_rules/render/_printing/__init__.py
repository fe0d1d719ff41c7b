"""Print and play: a deck as one HTML page. On screen it is a proof, and on paper a game."""

from .page import overlong_warnings, printable_page, sentences

__all__ = ["overlong_warnings", "printable_page", "sentences"]
