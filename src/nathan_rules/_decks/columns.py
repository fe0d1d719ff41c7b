"""Recognising a sheet's columns, and checking that the unknown ones can safely be ignored."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from .._core.values.limits import MAX_CARDS
from .._findings import Location, Problem
from .._findings.wording import Message, Term
from .._parsing.folding import fold
from .art.pictures import is_emoji, is_image_name
from .instructions.notation import is_instruction, is_nothing
from .instructions.story import find_instruction
from .keys import CARD_KEYS, LANGUAGE_NAMES, read_key, spellings
from .report import Report
from .values import BLANKS, TICKS, read_number

# Other headings for a column. They count only if no column has the standard heading.
_SYNONYMS = spellings(
    text="story histoire recit phrase sentence legende caption",
    effect="action consigne rule regle gage",
    gift="🎁",
    card="carte case square",
)
_DRAWING = ("dessin", "photo", "photographie", "illustration", "drawing")
_LANGUAGE_FIRST = re.compile(rf"^({'|'.join(LANGUAGE_NAMES)})(?: texte?)?$")
_NOTES = re.compile(r"\b(?:note|remarque|remark|commentaire|comment|observation)s?\b")
# How many cells a column is judged by, and how much of each.
_SAMPLE_SIZE = 50
_SAMPLE_LENGTH = 200


def read_heading(heading: object) -> str | None:
    """The key that a heading may stand for, such as `effect` for "Actions (facultatif)"."""
    if (key := read_key(heading, CARD_KEYS)) or not isinstance(heading, str):
        return key
    name = re.sub(r"\w+|🎁", lambda word: _synonym(word[0]), fold(heading[:100]))
    for form in (name, re.sub(r"\(.*\)", "", name)):
        bare = _LANGUAGE_FIRST.sub(r"text \1", form.strip(" :*?"))
        if key := "number" if bare == "card" else read_key(bare, CARD_KEYS):
            return key
    return None


def read_header(header: Sequence[object], location: Location, report: Report) -> dict[str, int]:
    """The index of each known column, by key, from left to right."""
    exact = {key for heading in header if (key := read_key(heading, CARD_KEYS))}
    taken = exact | _base_keys(exact)
    columns: dict[str, int] = {}
    for index, heading in enumerate(header):
        key = read_heading(heading)
        if isinstance(heading, Problem):
            report.add(location, heading)
        elif key is None or (key in taken and not read_key(heading, CARD_KEYS)):
            continue
        elif columns.setdefault(key, index) != index:
            first = header[columns[key]]
            report.add(
                location, Problem("column_twice", key=Term(key), first=first, second=heading)
            )
    if "number" not in columns:  # Accept a misspelt heading, so that the cards are checked too.
        for index, heading in enumerate(header):
            if CARD_KEYS.get(_intended_heading(str(heading), (), columns) or "") == "number":
                report.add(location, _misspelt(str(heading), "number"))
                return {"number": index, **columns}
    return columns


def check_extra(heading: str, cells: Sequence[str], columns: Mapping[str, int]) -> Problem | None:
    """Refuse an unknown column that clearly holds part of the deck; return a warning if it may."""
    # A known heading here is a duplicate, which `read_header` has reported.
    if is_notes(heading) or read_key(heading, CARD_KEYS):
        return None
    sample = [cell[:_SAMPLE_LENGTH] for cell in cells if not is_nothing(cell)][:_SAMPLE_SIZE]
    if meant := _intended_heading(heading, sample, columns):
        raise _misspelt(heading, meant)
    if not sample:
        return None
    # Beside a column of effects, a bare -2 is more likely a figure than a move.
    candidates = [cell for cell in sample if "effect" not in columns or read_number(cell) is None]
    # A story changes from card to card, unlike the name of its author.
    sentences = {cell for cell in sample if re.search(r"\s\S+\s|\w ?[.!?…]$", cell)}
    name = (
        Message("column_named", heading=heading)
        if heading
        else Message("column_of", cell=sample[0])
    )
    code = "second_column_of_instructions" if "effect" in columns else "column_of_instructions"
    if 2 * sum(map(is_instruction, candidates)) >= len(sample):
        raise Problem(code, column=name)
    if "text" not in _base_keys(set(columns)) and 2 * len(sentences) > len(sample):
        raise Problem("column_of_story", column=name)
    if any(find_instruction(cell, MAX_CARDS) for cell in candidates):
        return Problem(code, column=name)
    return Problem("column_of_pictures", column=name) if any(map(is_image_name, sample)) else None


def _intended_heading(heading: str, cells: Sequence[str], columns: Mapping[str, int]) -> str | None:
    """The known heading that an unknown one seems to stand for."""
    words = _words(heading)
    for position, word in enumerate(words):
        if (key := _synonym(word)) in ("text", "effect") and key != word and key not in columns:
            return key
        alike = [known for known in CARD_KEYS if abs(len(known) - len(word)) <= 2]
        for close in get_close_matches(word, alike, n=1, cutoff=0.75):
            key = CARD_KEYS[close]
            # Ignoring "Image 2", "Effet bis" or "txt.fr" would lose content. But a column of ticks
            # under "Texte relu" is only a note.
            is_prose = key in ("text", "effect") and not set(map(fold, cells)) <= TICKS | BLANKS
            is_second = read_key(word, CARD_KEYS) and (is_prose or len(words) == 1)
            is_translation = key == "text" and words[-1] in LANGUAGE_NAMES
            if key not in _base_keys(set(columns)) or (
                position == 0 and (is_second or is_translation)
            ):
                return close
    return None


def _misspelt(heading: str, meant: str) -> Problem:
    return Problem("misspelt_column", heading=heading, mend=meant)


def is_notes(name: str) -> bool:
    """Whether a column's heading, or a sheet's title, asks us to ignore it."""
    words = _words(name)
    return bool(_NOTES.search(" ".join(words))) and words[0] not in CARD_KEYS


def is_drawings(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column stands for the picture. "Dessin" may as well hold the artist's name."""
    is_named = not is_notes(heading) and any(
        word.rstrip("s") in _DRAWING for word in _words(heading)[:1]
    )
    return is_named and any(is_image_name(cell) or is_emoji(cell) for cell in cells[:_SAMPLE_SIZE])


def is_jokers(heading: str) -> bool:
    return not is_notes(heading) and bool({"joker", "jokers"} & set(_words(heading)))


def _synonym(word: str) -> str:
    return _SYNONYMS.get(word.removesuffix("s"), word)


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(heading[:100]))


def _base_keys(keys: set[str]) -> set[str]:
    """The keys without their languages: `text` for `text.fr`."""
    return {key.partition(".")[0] for key in keys}
