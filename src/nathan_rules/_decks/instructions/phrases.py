"""The standard phrases for the built-in instructions. A phrase must match whole.

Do not add to them, since that could change a deck that loads: they take precedence over a plugin's
instruction, and an unknown column that holds them is refused. New wordings go in `wordings.py`.
"""

import re
from collections.abc import Mapping, Sequence

from ..._findings import Problem
from ..._findings.wording import Term
from ..._parsing.folding import fold
from ..numerals import with_digits
from ..values import NUMBER_SIGN

N = r"(\d{1,15})(?:[.,]0)?"

# French. Verbs are those of "tu", "vous" or the infinitive.
_E = "e[srz]?"
_TU = r"(?:(?:tu|vous|on|le joueur) )?(?:(?:dois|devez|doit) )?"
_PION = r"(?: (?:ton|votre|le|son) pion)?"
CASES = rf"(?:de |d' ?)?{N}(?: ?(?:cases?|cartes?|images?|pas))?"
GO = (
    r"(?:vas?|alle[rz]|rend(?:s[ -]toi|ez[ -]vous)|revien[st]|reven(?:ez|ir)|retour|repars"
    r"|repart(?:ez|ir)|(?:re)?descend(?:s|ez|re)"
    rf"|(?:avanc|recul|retourn|fil|mont|remont){_E}|saut{_E}(?! ca)"
    rf"|(?:plac|pos){_E}(?= \w+ pion))"
    rf"{_PION}(?: (?:directement|tout droit))?"
)
TOWARDS = r"(?:(?:jusqu' ?)?(?:a|au|en)|sur|vers)"
_CASE = r"(?:(?:la |l')?(?:case|carte|image) ?|le )?"
_ENCORE = r"(?:encore(?: 1 fois)?|(?:a|de) nouveau|1 (?:nouvelle|seconde) fois|1 fois de plus)"

# English.
_YOU = r"(?:you )?(?:must )?"
_MOVE = r"(?:go|move|jump|hop|step|run|slide|climb|fall)(?: your (?:pawn|piece|counter))?"
_UNIT = r" ?(?:space|square|card|step|place)s?"
_COUNT = rf"(?:by )?(?:{N}|a(?= [scp]))"
SPACES = rf"{_COUNT}(?:{_UNIT})?"
_AHEAD = r"(?:forwards?|ahead|on)"
_BACK = r"back(?:wards?)?"
_STRAIGHT = r"(?: (?:straight|directly))?"
_GO_TO = rf"(?:goto|(?:{_MOVE}|return|advance|back|forward){_STRAIGHT}(?: {_AHEAD}| {_BACK})? to)"
_SQUARE = r"(?:(?:card|space|square) ?)?"

# The notation that each phrase stands for. With no number in the phrase, {n} is 1.
PHRASES = {
    "forward {n}": (
        rf"{_TU}avanc{_E}{_PION}(?: encore)? {CASES}",
        rf"{_YOU}(?:(?:{_MOVE} )?(?:forwards?|ahead)|move on|advance) {SPACES}",
        rf"{_YOU}(?:{_MOVE} on|move) {_COUNT}{_UNIT}",
        rf"(?:{_TU}{GO} |fais |faites )?{CASES} en avant",
        rf"\+ ?(?:{CASES}|{SPACES})",
        rf"{_YOU}(?:{_MOVE} |take )?{SPACES} (?:forwards?|ahead)",
    ),
    "back {n}": (
        rf"{_TU}recul{_E}{_PION}(?: encore)? {CASES}",
        rf"(?:{_TU}{GO} |fais |faites )?{CASES} en arriere",
        rf"[-–](?:{CASES}|{SPACES})",
        rf"{_TU}{GO} en arriere {CASES}",
        rf"{_YOU}(?:(?:{_MOVE} )?{_BACK}|retreat) {SPACES}",
        rf"{_YOU}(?:{_MOVE} |take )?{SPACES} {_BACK}",
    ),
    "goto {n}": (
        rf"{_TU}{GO} (?:{TOWARDS} {_CASE}|case )(?:{NUMBER_SIGN} ?)?{N}",
        rf"{_YOU}{_GO_TO} {_SQUARE}(?:{NUMBER_SIGN} ?)?{N}",
    ),
    "goto 0": (
        rf"{_TU}{GO} (?:{TOWARDS} )?{_CASE}(?:point )?(?:de )?(?:depart|debut)",
        rf"{_YOU}{_GO_TO} (?:the )?(?:start|beginning)(?: (?:card|space|square))?",
    ),
    "goto {last}": (
        rf"{_TU}{GO} {TOWARDS} (?:(?:l'|{_CASE}(?:d')?)arrivee|la derniere (?:case|carte))",
        rf"{_YOU}{_GO_TO} (?:the )?(?:finish|end|last (?:card|space|square))",
    ),
    "skip {n}": (
        rf"{_TU}(?:(?:pass|saut){_E}|(?:perd|attend)(?:s|ez|re)?) "
        rf"(?:(?:(?:ton|votre|son)(?: prochain)?|le prochain) tour"
        rf"|(?:(?:tes|vos|les) )?{N} (?:(?:prochains|fois (?:ton|votre)) )?tours?)",
        rf"{_TU}pass{_E} (?:ton|votre) tour {N} fois",
        rf"{_YOU}(?:miss|skip|lose|wait|sit out) "
        rf"(?:your |the )?(?:next )?(?:(?:a )?(?:turn|go)|{N} (?:turns?|go|goes))",
    ),
    "again": (
        rf"{_TU}(?:(?:peux|pouvez) )?(?:rejou{_E}|relanc{_E}(?: les? des?)?)"
        rf"(?: {_ENCORE}| 1 fois| 1 tour)?",
        rf"{_TU}(?:jou{_E} {_ENCORE}|lanc{_E} (?:le de {_ENCORE}|{_ENCORE} le de))",
        rf"{_YOU}(?:play|go|(?:roll|throw)(?: the (?:die|dice))?) (?:again|once more|1 more time)",
        rf"{_YOU}(?:(?:take|have|get|play) )?(?:another|(?:an |1 )?extra) (?:turn|go|roll|throw)",
        r"re-?roll",
    ),
}

_FORWARDS = re.compile(r"\b(?:avan[ct]|forward|ahead|advance)")
_BACKWARDS = re.compile(r"\b(?:recul|arriere|back)")  # One may "return" to a card ahead.

# One of each, to suggest for a misspelt phrase.
EXAMPLES = (
    *("Avance de {n} cases", "Recule de {n} cases", "Va à la case {n}", "Retourne au départ"),
    *("Passe ton tour", "Passe {n} tours", "Rejoue", "Relance le dé"),
    *("Move forward {n} spaces", "Go back {n} spaces", "Go to card {n}", "Go back to the start"),
    *("Miss a turn", "Miss {n} turns", "Roll again"),
)


def read_phrase(phrase: str, last: int, pawn: int | None = None) -> str | None:
    """The notation for one phrase, such as `back 2` for "Reculez de deux cases".

    `pawn` is the card on which the phrase is obeyed, if that is known.
    """
    return match_phrase(PHRASES, phrase, words_of(phrase), last, pawn)


def words_of(phrase: str) -> str:
    """A phrase as the patterns expect it: folded, with its numbers in digits."""
    return with_digits(fold(phrase.replace("(s)", "s").replace(":", " ")))


def match_phrase(
    phrases: Mapping[str, Sequence[str]], phrase: str, words: str, last: int, pawn: int | None
) -> str | None:
    """The notation whose pattern matches `words`. `phrase` is the original, for an error."""
    if _FORWARDS.search(words) and _BACKWARDS.search(words):
        return None
    for form, patterns in phrases.items():
        for pattern in patterns:
            if found := re.fullmatch(pattern, words):
                notation = form.format(n=next(filter(None, found.groups()), 1), last=last)
                if pawn is not None and form.startswith("goto"):
                    _check_direction(phrase, words, pawn, int(notation.split()[1]))
                return notation
    return None


def _check_direction(phrase: str, words: str, pawn: int, target: int) -> None:
    """Refuse "go back to card 12" where 12 lies ahead, and the reverse."""
    if target != pawn and (_BACKWARDS if target > pawn else _FORWARDS).search(words):
        side = Term("after" if target > pawn else "before")
        raise Problem("wrong_way", phrase=phrase, target=target, side=side, mend=f"goto {target}")
