"""The keys of a deck and the headings of a sheet, in English and French."""

import re
from collections.abc import Mapping

from .._findings import Problem
from .._parsing.folding import fold
from .values import NUMBER_SIGN


def spellings(**fields: str) -> dict[str, str]:
    """Map each field's name, and each of its space-separated synonyms, to the field."""
    return {word: field for field, words in fields.items() for word in (field, *words.split())}


CARD_KEYS = spellings(
    number="numero",
    text="texte",
    picture="image emoji",
    picture_data="",
    effect="effet indication instruction",
    gift="cadeau",
    corner="angle coin",
)
DECK_KEYS = spellings(
    name="nom",
    title="titre",
    picture="image emoji",
    picture_data="",
    language="langue",
    languages="langues",
    jokers="",
    gifts="cadeaux",
    corners="angles coins",
    suggested_rules="regles_conseillees",
    suggested_race_only="course_seule_conseillee",
    cards="cartes",
)

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8}){0,4}")
LANGUAGE_NAMES = spellings(fr="french francais", en="english anglais")
_OF_THE_CARD = re.compile(
    r"^(?:card|carte)[ _-]?(?:d')?|[ _-]?(?:(?:de|de la|of the)[ _-])?(?:card|carte)$"
)
_TRANSLATED = re.compile(r"(texte?|title|titre)[ ._(\[:-]+(?:(?:en|in) (?=\w))?([\w-]+)[)\]]?")


def as_language(name: object) -> str:
    """A language's code in lower case. The unnamed language is `""`."""
    if isinstance(name, str):
        code = fold(name).replace("_", "-")
        code = LANGUAGE_NAMES.get(code, code)
        if not code or _LANGUAGE.fullmatch(code):
            return code
    raise Problem("not_a_language", value=name)


def read_key(key: object, known: Mapping[str, str]) -> str | None:
    """Our spelling of a key, such as `text.fr` for "Texte (FR)", or `None` if it is not ours."""
    if not isinstance(key, str) or len(key) > 100:
        return None
    if key in known:
        return known[key]
    word = fold(key).strip(" :*?")
    if known is CARD_KEYS:
        word = _OF_THE_CARD.sub("", word)
    if re.fullmatch(NUMBER_SIGN, word):
        word = "number"
    for spelling in (word, word.rstrip("sx"), word.replace(" ", "_")):
        if spelling in known:
            return known[spelling]
    if (translated := _TRANSLATED.fullmatch(word)) and translated[1] in known:
        try:
            return f"{known[translated[1]]}.{as_language(translated[2])}"
        except Problem:
            return None
    return None
