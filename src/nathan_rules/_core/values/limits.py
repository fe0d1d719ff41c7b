"""The size limits. Larger input is refused, which keeps time and memory bounded."""

from .naming import quoted

MAX_PLAYERS = 6
"""The most seats that a game can have."""
MAX_CARDS = 1_000
MAX_JOKERS = 100
MAX_INSTRUCTIONS = 10
MAX_SKIP = 9  # In one instruction.
MAX_TURNS_TO_MISS = 10_000
MAX_DICE = 10
MAX_FACES = 100
MAX_EFFECTS = 10_000
MAX_MOVES = 200_000
MAX_SEED_BITS = 1_024
MAX_JSON_DEPTH = 50
MAX_DECK_BYTES = 5_000_000
MAX_DOCUMENT_BYTES = 12_000_000  # TOML or JSON, in which images and escapes take more room.
MAX_WORKBOOK_BYTES = 500_000_000
MAX_IMAGE_BYTES = 50_000_000
MAX_PHOTO_PIXELS = 70_000_000  # A JPEG, which can be decoded at a fraction of its size.
MAX_IMAGE_PIXELS = 25_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_SAVE_BYTES = 20_000_000


def check_number(
    what: str, value: object, lowest: int, highest: int, error: type[Exception] = ValueError
) -> None:
    """Refuse anything but an `int` in range, and so `True`, `2.0` and `"2"` too."""
    if type(value) is not int or not lowest <= value <= highest:
        raise error(
            f"{what} must be a whole number from {lowest} to {highest}, not {quoted(value)}"
        )
