"""Finding an instruction inside a story. What is found is offered to the author, never played."""

import re
from collections.abc import Iterator

from attrs import frozen

from ..._core.values.limits import MAX_INSTRUCTIONS
from .phrases import words_of
from .wordings import read_wording

# How much is searched at each end of a text and in a whole deck, and how many parts are tried.
_LONGEST_TEXT = 2_000
_LONGEST_STORY = 150_000
_LONGEST_PART = 200
_MOST_PARTS = 20

# Every instruction holds one of these, and most sentences of a story do not.
_CUE = re.compile(
    r"avan[cç]|recul|rejou|lanc|jou[eé]|jet|tours?\b|cases?\b|cartes?\b|images?\b|d[eé]part|d[eé]but"
    r"|arriv|arri[eè]re|z[eé]ro|encore [aà]|\d"
    r"|\b(?:forward|back|ahead|advance|again|turn|round|go|roll|throw"
    r"|start|begin|space|square|finish|more|retreat)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?=[^\sa-zà-ÿ»”\d])|(?<=[.!?…][»”\"])\s+(?=[^\sa-zà-ÿ])")
_JOINT = re.compile(
    r"([:;()\[\]!…→]|\n(?=[A-ZÀ-Ý])|\.(?!\s?\d)|,(?!\d)|\s[-–—]\s|[–—](?!\d)|(?<![\w-])(?<!vingt )"
    r"(?<!ante )(?<!ente )(?i:et|puis|ensuite|mais|alors|donc|and|then|but|so)(?![\w-]))"
)
# What may follow an instruction to give its reason or its setting.
_AFTERWORD = re.compile(
    r" (?:pour|car|parce qu|afin d|le temps d|grace a|a cause d|because|while|to(?= [a-z]{3}))"
    r"|(?:(?<=\d tour)|(?<=\d tours)|(?<= case)|(?<= cases)|(?<= turn)|(?<= turns)|(?<= spaces))"
    r" (?:dans|chez|avec|sous|a|au|en|in|at|with)\b(?! arriere| avant)"
)
_RIDE = re.compile(
    r"(?:tu |vous |you )?(?:prend|prenez|sui[sv]|grimp|gliss|cour|nag|vol|mont|descend|roul|envol"
    r"|travers|take|ride|follow|climb|slide|swim|fly|sail)(?!.*\b(?:pas|jamais|not|never)\b).*"
    r" (?:jusqu' ?a la case|to (?:space|square)) (\d{1,4})"
)

# Words of the game, which tell an instruction from a character who "steps back".
_OF_THE_GAME = re.compile(
    r"\b(?:cases?|(?:ton|votre|\d|prochain) tours?|pion|joueur|les? des?$|(?:carte|image|card) \d"
    r"|spaces?|squares?|(?<!misses a )turns?|pawn|player|dice|die$)"
)
_YOU = re.compile(r"\b(?:tu|toi|ton|ta|tes|vous|votre|you|your)\b")
# What would be an instruction as an effect, but means something else in a story.
_ORDINARY = re.compile(
    r"^[-+–\W]*\d+$|\battend\w* \w+n tour|attendez votre tour|\bwait\w* [a-z]{3,} turn"
    r"|^\W*\d+ (?:pas|steps?)\b|^(?:rendez-vous|saute|monte|descends) au? \d+$|^run to the"
)
# Signs that an instruction is not simply the reader's: a condition, a choice or someone else.
_HEDGE = re.compile(
    r"^\W*(?:si|ou|or|quand|lorsqu\w*|when\w*|else|soit|either|et|and)\b|\?"
    r"|\bsi (?:tu|vous|on|elle|le|la|ton|ta|votre|c'est|oui|non)\b|\bs'il\b"
    r"|\b(?:sinon|sauf|a moins|a condition|en cas d\w*|tant que|jusqu'a ce|chaque|interdit\w*"
    r"|if|unless|otherwise|except|until|each|either)\b"
)
_OTHERS = re.compile(
    r"\b(?:tous|toutes|tout le monde|chacun|autres|adversaires?|voisine?s?|equipe|filles|garcons"
    r"|le (?:premier|dernier|suivant|plus \w+)|celui|celle|quelqu' ?1"
    r"|every\w+|others|opponents?|neighbou?rs?|team|leader|someone|girls|boys)\b"
)
# Rules that we did not read, on which the ones that we did may depend.
_UNREAD_RULE = re.compile(
    r"\b(?:\d+ (?:cases?|tours?|spaces?|squares?|turns?)|autant|jokers?|les? des?$|(?:im)?pair"
    r"|(?<!^le )joueu(?:r|se)|joueurs|joueur (?:de|suivant|precedent|qui|en|le|a ta)|repon\w+"
    r"|prochain tour|(?:fais|faites|obtiens) (?:1 )?\d|\d$"
    r"|(?<!^the )players?|answer\w*|next turn|dice|roll|throw|same number)\b"
    r"|^(?:avance|recule|rejoue|relance)z?\b"
)
_MOVE = re.compile(
    r"\b(?:avanc|recul)\w* (?:de |d' ?)\d+ cases?\b"
    r"|\b(?:forwards?|back|ahead) \d+ (?:space|square)s?\b"
)
_ORDER = re.compile(
    r"(?:tu |vous |you )?(?:(?:avanc|recul|retourn)e[sz]?|va|allez|move|go|advance)\b"
    r".*\b(?:cases?|spaces|squares)\b|(?:tu |vous )?rejoue[sz]? \d+ fois"
)
_MISSED_TURN = re.compile(r"\b(?:pass\w* (?:ton|votre|son|leur|\d+) tours?|miss\w* \w+ turns?)\b")


@frozen
class Found:
    """The words that seem to be an instruction, and its notation if it is plainly the reader's."""

    words: str
    notation: str


@frozen
class _Part:
    """A part of a sentence, folded, with what joins it to the one before."""

    joint: str
    words: str
    notation: str | None = None


def find_instruction(text: str, last: int) -> Found | None:
    """What in a text seems to be an instruction, for a deck that ends at `last`."""
    reach = min(_LONGEST_TEXT, _LONGEST_STORY // max(last, 1))
    if len(text) > 2 * reach:
        text = f"{text[:reach]} … {text[-reach:]}"
    if not _CUE.search(text):
        return None
    quoted, notations = [], []
    is_plain, follows_condition, room = True, False, _MOST_PARTS
    for sentence in _SENTENCE_END.split(text):
        parts = []
        for joint, written in _cut(sentence):
            is_tried = room > 0 and len(written) <= _LONGEST_PART and _CUE.search(written)
            room -= bool(is_tried)
            words = words_of(written)
            parts += _read(joint, words, last) if is_tried else [_Part(joint, words)]
        unread = [part.words for part in parts if not part.notation]
        is_conditional = any(map(_HEDGE.search, unread)) or bool(parts and _dangles(sentence))
        is_hedged = is_conditional or any(map(_OTHERS.search, unread))
        read = list(_instructions(sentence, parts))
        if read or any(_is_move(words, is_hedged) for words in unread):
            quoted.append(sentence.strip())
            notations += read
            is_plain &= bool(read) and not is_hedged and not follows_condition
        is_plain &= not any(map(_UNREAD_RULE.search, unread))
        is_plain &= not (quoted and unread and re.match(r"sinon|otherwise|sauf|unless", unread[0]))
        follows_condition = is_conditional
    is_plain &= len(notations) <= MAX_INSTRUCTIONS and room > 0
    return Found(" ".join(quoted), ", ".join(notations) if is_plain else "") if quoted else None


def is_hedged(text: str) -> bool:
    """Whether what a text tells a player to do may depend on something that we cannot read."""
    parts = [words_of(written) for _, written in _cut(text[:_LONGEST_TEXT])]
    signs = (_HEDGE, _OTHERS, _UNREAD_RULE)
    return _dangles(text) or any(sign.search(words) for words in parts for sign in signs)


def seems_a_move(text: str) -> bool:
    return bool(_OF_THE_GAME.search(words_of(text[:_LONGEST_TEXT])))


def _dangles(sentence: str) -> bool:
    return bool(re.search(r"\b(?:et|puis|and|then)\W*$", sentence[-20:], re.IGNORECASE))


def _cut(sentence: str) -> Iterator[tuple[str, str]]:
    """Each part of a sentence, after the last word or sign that joins it to the one before."""
    pieces = ["", *_JOINT.split(sentence)]
    for joint, written in zip(pieces[::2], pieces[1::2], strict=True):
        if re.search(r"[\w?]", written):
            yield joint.strip(), written.strip()


def _read(joint: str, words: str, last: int) -> list[_Part]:
    """One part, or an instruction and its afterword."""
    if not _ORDINARY.search(words):
        if notation := read_wording(words, last):
            return [_Part(joint, words, notation)]
        if ride := _RIDE.fullmatch(words):
            return [_Part(joint, words, f"goto {ride[1]}"), _Part("…", words[: ride.start(1)])]
        for cut in list(_AFTERWORD.finditer(words))[:2]:
            if notation := read_wording(head := words[: cut.start()], last):
                return [_Part(joint, head, notation), _Part("…", words[cut.start() :].strip())]
    return [_Part(joint, words)]


def _instructions(sentence: str, parts: list[_Part]) -> Iterator[str]:
    """The notations of the parts that speak to the player, rather than of a character."""
    story = [n for n, part in enumerate(parts) if not part.notation and part.joint != "…"]
    is_speech = bool(story) and bool(re.search(r'[«“"]', sentence))
    is_to_you = any(_YOU.search(part.words) for part in parts)
    is_in_game = False
    for index, part in enumerate(parts):
        if not part.notation:
            continue
        # "He is afraid and takes two steps back" goes on with the subject that it had.
        is_action = part.joint.isalpha() and part.joint.lower() not in ("alors", "donc", "so")
        is_action |= part.joint == "," and bool(re.search(r"\b(?:pas|steps?)\b", part.words))
        has_subject = is_action and not is_to_you and any(n < index for n in story)
        ends_sentence = all(n < index for n in story)
        is_in_game |= bool(_OF_THE_GAME.search(part.words))
        if is_in_game or (ends_sentence and not is_speech and not has_subject):
            yield part.notation


def _is_move(words: str, is_hedged: bool) -> bool:
    """Whether words that we cannot play still hold a move, such as another player's."""
    if _ORDER.match(words[:_LONGEST_PART]) or (is_hedged and _MISSED_TURN.search(words)):
        return True
    move = _MOVE.search(words)
    return bool(move and (is_hedged or move.end() == len(words)))
