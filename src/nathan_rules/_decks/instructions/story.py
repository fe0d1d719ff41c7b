"""Finding an instruction inside a story. What is found is suggested, and never played."""

import re
from collections.abc import Iterator

from attrs import frozen

from ..._core.values.limits import MAX_INSTRUCTIONS
from .phrases import words_of
from .wordings import is_back_to_last, read_wording, translations_in

# Limits that keep the search quick.
_LONGEST_TEXT = 2_000  # Characters searched at each end of a card's text.
_LONGEST_STORY = 150_000  # The same, summed over a deck.
_LONGEST_PART = 200
_MAX_PARTS = 20  # Parts of one text that are tried as instructions.

# Every instruction holds one of these, and most sentences of a story do not.
_CUE = re.compile(
    r"avan[cç]|recul|rejou|lanc|jou[eé]|jet|tours?\b|cases?\b|cartes?\b|images?\b|d[eé]part|d[eé]but"
    r"|arriv|arri[eè]re|z[eé]ro|encore [aà]|\d"
    r"|\b(?:forward|back|ahead|advance|again|turn|round|go|roll|throw"
    r"|start|begin|space|square|finish|more|retreat)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?=[^\sa-zà-ÿ»”\d])|(?<=[.!?…][»”\"])\s+(?=[^\sa-zà-ÿ])")
# The punctuation or conjunction between two parts of a sentence.
_SEPARATOR = re.compile(
    r"([:;()\[\]!…→]|\n(?=[A-ZÀ-Ý])|\.(?!\s?\d)|,(?!\d)|\s[-–—]\s|[–—](?!\d)|(?<![\w-])(?<!vingt )"
    r"(?<!ante )(?<!ente )(?i:et|puis|ensuite|mais|alors|donc|and|then|but|so)(?![\w-]))"
)
# What may follow an instruction to give its reason or its setting.
_REASON = re.compile(
    r" (?:pour|car|parce qu|afin d|le temps d|grace a|a cause d|because|while|to(?= [a-z]{3}))"
    r"|(?:(?<=\d tour)|(?<=\d tours)|(?<= case)|(?<= cases)|(?<= turn)|(?<= turns)|(?<= spaces))"
    r" (?:dans|chez|avec|sous|a|au|en|in|at|with)\b(?! arriere| avant)"
)
# "Take the boat to square 12", which is a `goto`.
_RIDE = re.compile(
    r"(?:tu |vous |you )?(?:prend|prenez|sui[sv]|grimp|gliss|cour|nag|vol|mont|descend|roul|envol"
    r"|travers|take|ride|follow|climb|slide|swim|fly|sail)(?!.*\b(?:pas|jamais|not|never)\b).*"
    r" (?:jusqu' ?a la case|to (?:space|square)) (\d{1,4})"
)
# "File acheter du pain à la case 12": whatever its verb, it may be a `goto`.
_ERRAND = re.compile(
    r"(?P<head>.+?) (?:(?:(?:jusqu' ?)?a|en|sur|vers|dans) (?:la |l')?(?:case|carte|image)|case"
    r"|(?:to|at|on|onto) (?:card|space|square)) (?:numero |number |n ?° ?)?(?P<card>\d{1,4})\b"
    r"(?P<tail>\D*)"
)
# Signs that it is not: a negation, a choice, a second card, or a verb that moves nobody.
_NO_ERRAND = re.compile(
    r"\b(?:ne|n(?=')|jamais|not|never|\w+n't|ou|or|peu[xt]|pouvez|may|can|evite\w*|avoid\w*"
    r"|es|est|etes|sont|etai[st]|y a|se trouve|habite\w*|rest\w+|attend\w*|is|are|was|lives?"
    r"|stays?|waits?|lis|lisez|regarde\w*|read|look|(?:envoie|envoyez|sends?)(?! you)"
    r"|echange\w*|swaps?|bienvenue|welcome|(?:case|carte|image|card|space|square) \d+)\b"
    r"|\b(?:la|saute[sz]?|tombe[sz]?|arrive[sz]?|lands?)$"
)
# A subject other than the player, unless it moves the player: "Le vent t'emporte".
_OTHER_SUBJECT = re.compile(
    r"(?!.*\b(?:te|t(?=')|vous|you)\b|le joueur|the player)"
    r"(?:l'|(?:les?|la|1|des|ce|cet|cette|ces|[mts](?:on|a|es)|votre|ils|elles"
    r"|the|an?|this|his|her|your|they)\b)"
)

# Words of the game, which tell an instruction from a character who "steps back".
_GAME_WORDS = re.compile(
    r"\b(?:cases?|(?:ton|votre|\d|prochain) tours?|pion|joueur|les? des?$|(?:carte|image|card) \d"
    r"|spaces?|squares?|(?<!misses a )turns?|pawn|player|dice|die$)"
)
_YOU = re.compile(r"\b(?:tu|toi|ton|ta|tes|vous|votre|you|your)\b")
# What would be an instruction as an effect, but means something else in a story.
_ORDINARY_PHRASE = re.compile(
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
# Players other than the reader.
_OTHERS = re.compile(
    r"\b(?:tous|toutes|tout le monde|chacun|autres|adversaires?|voisine?s?|equipe|filles|garcons"
    r"|le (?:premier|dernier|suivant|plus \w+)|celui|celle|quelqu' ?1"
    r"|every\w+|others|opponents?|neighbou?rs?|team|leader|someone|girls|boys)\b"
)
# Signs of a rule that was not understood, on which the instruction that was found may depend.
_UNREAD_RULE = re.compile(
    r"\b(?:\d+ (?:cases?|tours?|spaces?|squares?|turns?)|autant|jokers?|les? des?$|(?:im)?pair"
    r"|(?<!^le )joueu(?:r|se)|joueurs|joueur (?:de|suivant|precedent|qui|en|le|a ta)|repon\w+"
    r"|prochain tour|(?:fais|faites|obtiens) (?:1 )?\d|\d$"
    r"|(?<!^the )players?|answer\w*|next turn|dice|roll|throw|same number)\b"
    r"|^(?:avance|recule|rejoue|relance)z?\b"
)
# Moves to warn of, even where no notation can be suggested.
_MOVE = re.compile(
    r"\b(?:avanc|recul)\w* (?:de |d' ?)\d+ cases?\b"
    r"|\b(?:forwards?|back|ahead) \d+ (?:space|square)s?\b"
)
_COMMAND = re.compile(
    r"(?:tu |vous |you )?(?:(?:avanc|recul|retourn)e[sz]?|va|allez|move|go|advance)\b"
    r".*\b(?:cases?|spaces|squares)\b|(?:tu |vous )?rejoue[sz]? \d+ fois"
)
_MISSED_TURN = re.compile(r"\b(?:pass\w* (?:ton|votre|son|leur|\d+) tours?|miss\w* \w+ turns?)\b")


@frozen
class FoundInstruction:
    """The words that seem to be an instruction, and its notation if it is plainly the reader's."""

    words: str
    notation: str


@frozen
class _Part:
    """A folded part of a sentence, the separator before it, and its notation if it has one."""

    separator: str
    words: str
    notation: str | None = None


def find_instruction(text: str, last: int, *, synonyms: bool = True) -> FoundInstruction | None:
    """What in a text seems to be an instruction, for a deck that ends at `last`.

    With `synonyms`, it also tries those of `read_wording`, and any verb before a card's number.
    """
    reach = min(_LONGEST_TEXT, _LONGEST_STORY // max(last, 1))
    if len(text) > 2 * reach:
        text = f"{text[:reach]} … {text[-reach:]}"
    if not _CUE.search(text):
        return None
    quoted: list[str] = []
    found: list[_Part] = []
    is_plain, follows_condition, tries_left = True, False, _MAX_PARTS
    for sentence in _SENTENCE_END.split(text):
        parts = []
        for separator, written in _split(sentence):
            is_tried = tries_left > 0 and len(written) <= _LONGEST_PART and _CUE.search(written)
            tries_left -= bool(is_tried)
            words = words_of(written)
            part = _Part(separator, words)
            parts += _read_part(part, last, synonyms) if is_tried else [part]
        unread = [part.words for part in parts if not part.notation]
        is_unfinished = bool(parts) and _ends_in_conjunction(sentence)
        is_conditional = is_unfinished or any(map(_HEDGE.search, unread))
        is_hedged = is_conditional or any(map(_OTHERS.search, unread))
        read = list(_instructions(sentence, parts))
        if read or any(_is_move(words, is_hedged) for words in unread):
            quoted.append(sentence.strip())
            found += read
            is_plain &= bool(read) and not is_hedged and not follows_condition
        is_plain &= not any(map(_UNREAD_RULE.search, unread))
        if synonyms:
            is_plain &= not any(is_back_to_last(part.words) for part in parts if part.notation)
        is_plain &= not (quoted and unread and re.match(r"sinon|otherwise|sauf|unless", unread[0]))
        follows_condition = is_conditional
    notations = [part.notation or "" for part in found]
    repeats = translations_in([part.words for part in found], notations)
    notations = [notation for index, notation in enumerate(notations) if index not in repeats]
    is_plain &= len(notations) <= MAX_INSTRUCTIONS and tries_left > 0
    if not quoted:
        return None
    return FoundInstruction(" ".join(quoted), ", ".join(notations) if is_plain else "")


def is_hedged(text: str) -> bool:
    """Whether what a text tells a player to do may depend on something that we cannot read."""
    parts = [words_of(written) for _, written in _split(text[:_LONGEST_TEXT])]
    signs = (_HEDGE, _OTHERS, _UNREAD_RULE)
    has_sign = any(sign.search(words) for words in parts for sign in signs)
    return has_sign or _ends_in_conjunction(text)


def has_game_words(text: str) -> bool:
    """Whether a text speaks of squares, turns, pawns or dice."""
    return bool(_GAME_WORDS.search(words_of(text[:_LONGEST_TEXT])))


def _ends_in_conjunction(sentence: str) -> bool:
    return bool(re.search(r"\b(?:et|puis|and|then)\W*$", sentence[-20:], re.IGNORECASE))


def _split(sentence: str) -> Iterator[tuple[str, str]]:
    """Each part of a sentence, with the separator before it."""
    pieces = ["", *_SEPARATOR.split(sentence)]
    for separator, written in zip(pieces[::2], pieces[1::2], strict=True):
        if re.search(r"[\w?]", written):
            yield separator.strip(), written.strip()


def _read_part(part: _Part, last: int, synonyms: bool) -> list[_Part]:
    """Read one part. An instruction and the reason that follows it come back as two."""
    separator, words = part.separator, part.words
    if not _ORDINARY_PHRASE.search(words):
        if notation := read_wording(words, last, synonyms=synonyms):
            return [_Part(separator, words, notation)]
        if ride := _RIDE.fullmatch(words):
            return [_Part(separator, words, f"goto {ride[1]}"), _Part("…", words[: ride.start(1)])]
        for cut in list(_REASON.finditer(words))[:2]:
            if notation := read_wording(head := words[: cut.start()], last, synonyms=synonyms):
                return [_Part(separator, head, notation), _Part("…", words[cut.start() :].strip())]
        if synonyms and (errand := _ERRAND.fullmatch(words)):
            rest = errand["head"] + errand["tail"]
            if not (_NO_ERRAND.search(rest) or _OTHER_SUBJECT.match(errand["head"])):
                return [_Part(separator, words, f"goto {errand['card']}"), _Part("…", rest)]
    return [part]


def _instructions(sentence: str, parts: list[_Part]) -> Iterator[_Part]:
    """The instructions that speak to the player, rather than of a character."""
    story = [n for n, part in enumerate(parts) if not part.notation and part.separator != "…"]
    is_speech = bool(story) and bool(re.search(r'[«“"]', sentence))
    is_to_you = any(_YOU.search(part.words) for part in parts)
    is_in_game = False
    for index, part in enumerate(parts):
        if not part.notation:
            continue
        # "He is afraid and takes two steps back" is still about the character.
        is_consequence = part.separator.lower() in ("alors", "donc", "so")
        is_action = part.separator.isalpha() and not is_consequence
        is_action |= part.separator == "," and bool(re.search(r"\b(?:pas|steps?)\b", part.words))
        has_subject = is_action and not is_to_you and any(n < index for n in story)
        ends_sentence = all(n < index for n in story)
        is_in_game |= bool(_GAME_WORDS.search(part.words))
        if is_in_game or (ends_sentence and not is_speech and not has_subject):
            yield part


def _is_move(words: str, is_hedged: bool) -> bool:
    """Whether words that we cannot play still hold a move, such as another player's."""
    if _COMMAND.match(words[:_LONGEST_PART]) or (is_hedged and _MISSED_TURN.search(words)):
        return True
    move = _MOVE.search(words)
    return bool(move and (is_hedged or move.end() == len(words)))
