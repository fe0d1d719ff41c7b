"""Who is who. Each seat has a `person`, which is the same from game to game and in a save.

It is public, and gives no right: a transport may use it to find whose seat is whose.
"""

from __future__ import annotations

from itertools import chain, repeat

from .._match.match import Match
from .._match.seats import seats_of, with_seat
from ._narrators import narrator_for


def people_of(match: Match) -> list[str]:
    """A different `person` for each seat.

    A seat that was given none has its English name, with its character or its number if two are
    alike. Stored web databases hold these very texts, so they must never change.
    """
    seats, names = seats_of(match), narrator_for(match, "en").names
    people = [seat.person or name for seat, name in zip(seats, names, strict=False)]
    suffixes = chain([[seat.character for seat in seats]], repeat(range(1, len(seats) + 1)))
    while len(set(people)) < len(people):
        people = [
            f"{person} {suffix}" if people.count(person) > 1 and suffix else person
            for person, suffix in zip(people, next(suffixes), strict=True)
        ]
    return people


def renamed(match: Match, seat: int, name: str | None) -> Match:
    """The match with one name changed, and the same people as before."""
    people, match = people_of(match), with_seat(match, seat, name=name)
    if people_of(match) != people:
        for other, person in enumerate(people):
            match = with_seat(match, other, person=person)
    return match
