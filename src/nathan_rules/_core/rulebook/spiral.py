"""Where the cards lie on the table: a clockwise spiral, inward from the title at the top left."""

from math import isqrt

BOX_CARDS = 63


def spiral(last: int) -> tuple[tuple[int, int], ...]:
    """The `(row, column)` of each card from 0 to `last`, on the squarest grid that holds them."""
    width = isqrt(last) + 1
    height = last // width + 1
    places = []
    row, column, down, right = 0, -1, 0, 1
    side, next_side = width, height - 1
    while side:
        for _ in range(side):
            row, column = row + down, column + right
            places.append((row, column))
        down, right = right, -down
        side, next_side = next_side, side - 1
    return tuple(places[: last + 1])


def gift_corners(last: int) -> tuple[int, ...]:
    """The spiral's corners, but for those among the last five cards, as in the rulebook."""
    places = spiral(last)
    return tuple(
        card
        for card in range(1, last - 4)
        if all(old != new for old, new in zip(places[card - 1], places[card + 1], strict=True))
    )
