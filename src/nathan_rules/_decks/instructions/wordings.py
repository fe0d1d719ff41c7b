"""Looser wordings of an instruction: other persons and tenses, adverbs, and other turns of phrase.

A wording is first brought to the bare imperative. As in `phrases.py`, every word must then be
understood, so a negation, a condition or another player's move is never read.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..._parsing.folding import fold
from .phrases import CASES, GO, PHRASES, SPACES, TOWARDS, N, match_phrase, words_of

# Bullets, quotation marks, emoji and punctuation around a wording.
_DECORATION = re.compile(r"^[^\w?]+(?=[a-z])|^[«“\"( ]+|(?<=\w)[^\w?]+$")

# Words that are dropped: the subject, "must" and adverbs.
_SUBJECT = (
    r"(?:(?:celui|celle|le joueur|la joueuse|le pion) )?qui(?:conque)?"
    r" (?:tombe|arrive|s'arrete|atterrit) (?:ici|la|sur cette (?:case|carte|image)) "
    r"|(?:tu|vous|on|je|le joueur|la joueuse|(?:le|ton|votre) pion) |j'"
    r"|(?:whoever|(?:a|the) player who) lands (?:here|on this (?:card|space|square)) "
    r"|(?:you(?:'ll|'re)?|(?:the |this )?player|your (?:pawn|piece|counter)) "
)
_MUST = (
    r"(?:doi[st]|devez|devr(?:as?|ez)|il (?:te |vous )?fau(?:t|dra)) "
    r"|(?:est?|etes) obligee?s? d(?:e |')|(?:vas?|allez) (?=(?:[st]e |[st]')?\w+(?:er|ir|re)\b)"
    r"|(?:must|will|shall|ha(?:ve|s) to|needs? to) "
)
_ADVERB = (
    r"(?:tres |bien |au plus )?vite|(?:immediate|directe|rapide|douce|lente|simple)ment|aussitot"
    r"|tout de suite|tout droit|sans attendre|d' ?1 (?:seul )?coup|alors|donc|maintenant|de suite"
    r"|(?:immediate|direct|quick|slow|careful|simp)ly|straight(?: away)?|right away|at once|now"
    r"|please|just|all the way"
)
# "You may move" is a choice, which no instruction offers. "You may play again" is read as `again`,
# since nobody declines it.
_MAY = re.compile(
    r"(?:peu[xt]|pouvez|pourr(?:as?|ez)|may|can|gets? to) |(?:a[is]?|avez) le droit d(?:e |')"
)

_ER_VERBS = (
    "avanc|recul|retourn|pass|saut|rejou|relanc|jou|lanc|fil|mont|remont|rest|repos|recommenc"
    "|laiss|gagn|gliss|grimp|arret|patient|progress|plac|pos|deplac|retomb|fonc"
)
_ENGLISH_VERBS = (
    "move|jump|hop|step|run|slide|climb|fall|advance|return|retreat|skip|lose|wait|stay|rest"
    "|sit|play|roll|throw|take|get|start"
)
# Substitutions, applied in order, which bring a wording to the form that the patterns expect.
_SUBSTITUTIONS = (
    (rf"\b(?:{_ADVERB})\b ?| $", ""),
    (rf"^(?:{_SUBJECT})?(?:{_MUST})?| $", ""),
    (r"^(?:[mst]e |[mst]'|vous )|(?<=[a-z]{2})[ -](?:toi|vous)\b", ""),
    (rf"^({_ER_VERBS})e(?:[srz]|r(?:a[is]?|ez))?\b", r"\1e"),
    (
        r"^(?:vais|ir(?:a[is]?|ez)"
        r"|(?:rend(?:s|ez|re|ras?|rez)?|fonce|glisse|retombe)(?= [ajes]))\b",
        "va",
    ),
    (r"^(?:reviendr(?:a[is]?|ez)|revient|revenez|revenir)\b", "reviens"),
    (r"^repart(?:ez|ir(?:a[is]?|ez)?)?\b", "repars"),
    (r"^(perd|attend|(?:re)?descend)(?:ez|re|r(?:a[is]?|ez))?\b", r"\1s"),
    (r"^(?:fait|faites|faire|fer(?:a[is]?|ez))\b", "fais"),
    (r"^(?:est|etes|suis|ser(?:a[is]?|ez))\b", "es"),
    (r"\b(?:son|mon|votre)\b", "ton"),
    (r"\b(?:ses|mes|vos)\b", "tes"),
    (r"\bnombre\b", "numero"),
    (r"(?<=\btour) de jeu\b|(?<=\btours) de jeu\b", ""),
    (rf"^({_ENGLISH_VERBS})s\b|^(go|miss)es\b", r"\1\2"),
    (r"^(?:proceed|head|walk|leap|race|skip(?= ahead| forward| back))s?\b", "go"),
    (r"\b(?:his or her|his|her|their)\b", "your"),
    (r"\b(?:field|box|tile|picture|spot|position)(?:e?(s))?\b", r"square\1"),
)
# Applied after those, to a wording that is not understood without them.
_SYNONYMS = (
    (r"^(?:drop|slip|come|travel|continue)s?(?= (?:back|forward|ahead|on|to))", "go"),
    (r"^(?:(?:is|are|gets?) )?sent back\b|^backs? up\b", "go back"),
    (r"^(?:forfeits?|pass(?:es)?(?! go\b))\b", "miss"),  # In "Pass Go", Go is a square.
    (r"(?<=^miss )(\w+) (?:throw|roll)|(?<=^lose )(\w+) (?:throw|roll)", r"\1\2 turn"),
    (r"^has\b", "have"),
    (r"^(?:begins|restarts?)(?: again)?(?= from| at)", "start again"),
    (r"\bstart(?:ing)? (?:space|square|card|place|point|line)$", "start"),
    (r"\bfinish(?:ing)? (?:space|square|card|line)$", "finish"),
    (r"^(?:retrograd|regress)e[srz]?\b|^rebrousse[srz]? chemin\b", "recule"),
    (r"^es (?:renvoye|ramene)e?s?\b", "retourne"),
    (r"^repren(?:ds?|ez|dre)\b", "recommence"),
    (r"\bligne (?=de depart$|d'arrivee$)", "case "),
)
# "Il reste deux tours" and "Il te reste deux tours" may mean that two turns are left.
_PRONOUN = re.compile(r"^\W*(?!il (?:\w+ )?reste \d)(il ou elle|he or she|il|elle|he|she) ")
_SUBJECT_LENGTH = 30  # How much of a wording is searched for its pronoun.
# "Return to the last square": the deck's last, or the one on which the pawn last stood?
_BACK_TO_LAST = re.compile(
    r"\b(?:revien|reven|retour|repar|redescen|retomb|recul|arriere|renvoy|ramen|return|back).{0,50}"
    r" (?:derniere|last) (?:case|carte|card|space|square|field|box|tile|picture|spot|position)"
)

# Words of which any English wording has one, and no French one has any.
_ENGLISH = re.compile(
    r"\b(?:the|your?|to|go(?:es|to)?|moves?|forwards?|back(?:wards?)?|ahead|advances?|retreats?|again"
    r"|miss(?:es)?|skips?|lose|waits?|stay|turns?|rounds?|(?:re-?)?(?:roll|throw)|start|say|another"
    r"|spaces?|squares?|steps?|cards?|every\w+|with|from|until|win)\b"
)

_HERE = r"(?: (?:ici|la|sur place|sur cette case|ou tu es|immobile|sans (?:jouer|bouger)))"
_HELD = r"(?:es|reste) (?:bloque|coince|immobilise|arrete|endormi|prisonniere?)e?s?"
_TOURS = rf"(?:pendant |durant |pour |de |d' ?)?{N} tours?"
_NEXT_TOUR = r"(?:prochain tour|tour (?:suivant|prochain|d'apres))"
_LEAP = r"fais 1 (?:grand |petit )?(?:bond|saut)"
_ONCE_MORE = (
    r"(?:1 (?:autre|deuxieme|2e|2eme|seconde|nouvelle) fois|(?:a|de) nouveau|encore(?: 1 fois)?)"
)
_UNIT = r"(?:case|carte|image)"
_TURNS = rf"(?:for )?(?:a turn|{N} (?:turns?|rounds?)|a round)"

# The notation that each wording stands for, as in `PHRASES`.
_WORDINGS = {
    "forward {n}": (
        rf"{_LEAP}(?: en avant)? {CASES}(?: en avant)?",
        rf"(?:progresse|avance)(?: encore)? {CASES}(?: supplementaires?| de plus)?",
        rf"(?:{GO}|deplace(?: ton pion)?) {CASES} (?:plus loin|vers l'avant|en avant)",
        rf"(?:{GO}|passe) {TOWARDS} (?:la |l'){_UNIT} (?:suivante|d'apres)",
        r"(?:go|move|advance)(?: on| forward)? to the next (?:card|space|square)",
        rf"(?:go|move) {SPACES} further",
    ),
    "back {n}": (
        rf"{_LEAP} (?:en arriere {CASES}|{CASES} en arriere)",
        rf"(?:reviens|retourne|redescends) (?:de |d' ?){N} {_UNIT}s?",
        rf"(?:{GO}|deplace(?: ton pion)?|glisse) {CASES} (?:vers l'arriere|en arriere)",
        rf"{GO} {TOWARDS} (?:la |l'){_UNIT} (?:precedente|d'avant)",
        r"(?:go|move|return)(?: back)? to the previous (?:card|space|square)",
    ),
    "goto {n}": (
        rf"(?:(?:deplace ton pion|grimpe|passe) {TOWARDS}|(?:repars|recommence) (?:de|depuis|a)"
        rf"|direction) (?:la |l')?{_UNIT} (?:numero |n ?° ?)?{N}",
    ),
    "goto 0": (
        r"(?:recommence|repars)(?: tout| la partie| le jeu| le parcours)?"
        r" (?:(?:au|du|depuis le|des le|a partir du|(?:a|de|depuis) la case) (?:depart|debut)"
        r"|(?:a|de) 0)",
        r"(?:start|begin) (?:all )?(?:over(?: again)?|again)"
        r"(?: (?:from|at) the (?:start|beginning))?",
    ),
    "skip {n}": (
        rf"(?:{_HELD}|reste|attends|repose|arrete|patiente|dor[st]|dormez|fais 1 pause)"
        rf"{_HERE}{{0,2}} {_TOURS}{_HERE}?",
        rf"(?:laisse passer|passe|saute|perds) (?:{N} tours?|(?:{N} fois )?ton tour"
        rf"|(?:le|ton) {_NEXT_TOUR}|le tour|ton tour pendant {N} tours?)",
        r"ne (?:(?:joue|bouge)(?:[sz]|r(?:a[is]?|ez))? (?:pas|plus)|pas jouer"
        r"|(?:peu[xt]|pouvez) (?:pas|plus) jouer)"
        rf" (?:(?:au|le) {_NEXT_TOUR}|(?:pendant|durant) {N} tours?)",
        rf"{N} tours? (?:d'attente|de (?:penalite|repos|pause)|sans jouer|perdus?)",
        rf"(?:stay|wait|rest|sleep|stop|(?:are |is )?stuck)(?: here| put| where you are)? {_TURNS}",
        rf"(?:miss|skip|lose|sit out) {_TURNS}",
        r"(?:do not|don't|does not|cannot|can't) (?:play|move)"
        rf" (?:(?:on )?(?:your |the )?next turn|for {N} turns?)",
    ),
    "again": (
        rf"(?:re)?(?:joue|(?:lance|jette|jetez)(?: les? des?)?) {_ONCE_MORE}",
        r"(?:rejoue|rejette|rejetez) les? des?",
        r"(?:joue|gagne|as?|avez) (?:1 (?:autre|nouveau) (?:tour|lancer)"
        r"|1 (?:tour|lancer) (?:supplementaire|de plus|en plus))",
        r"joue encore 1 tour|c'est encore a (?:toi|vous)(?: de jouer)?",
        r"(?:(?:take|have|get|win) )?an? (?:free|bonus|second|extra) (?:turn|go|roll|throw)",
        r"(?:re-?roll|re-?throw)(?: the (?:die|dice))?",
    ),
}


def read_wording(
    wording: str,
    last: int,
    pawn: int | None = None,
    *,
    synonyms: bool = True,
    pronoun: bool = False,
) -> str | None:
    """The notation for one wording, such as `skip 2` for "Le joueur est bloqué deux tours".

    Args:
        synonyms: Whether to try `_SYNONYMS` too.
        pronoun: Whether a "he" or a "she" is the player. In a story, it is a character.
    """
    words = _substituted(_DECORATION.sub("", words_of(wording)), _SUBSTITUTIONS)
    if pronoun and (subject := _PRONOUN.match(words)):
        words = _substituted(words[subject.end() :], _SUBSTITUTIONS)
    if may := _MAY.match(words):
        words = _substituted(words[may.end() :], _SUBSTITUTIONS)
    for form in dict.fromkeys((words, _substituted(words, _SYNONYMS) if synonyms else words)):
        for phrases in (PHRASES, _WORDINGS):
            if notation := match_phrase(phrases, wording, form, last, pawn):
                return None if may and notation != "again" else notation
    return None


def has_two_subjects(wordings: Iterable[str]) -> bool:
    """Whether they start with different pronouns, as "Il avance" and "elle recule" do."""
    found = (_PRONOUN.match(fold(wording[:_SUBJECT_LENGTH])) for wording in wordings)
    return len({subject[1] for subject in found if subject}) > 1


def translations_in(wordings: Sequence[str], notations: Sequence[str]) -> set[int]:
    """The indexes of the wordings that only repeat an earlier one in the other language."""
    unmatched, found = Counter[tuple[str, bool]](), set()
    for index, (wording, notation) in enumerate(zip(wordings, notations, strict=True)):
        in_english = is_english(wording)
        if unmatched[notation, not in_english]:
            unmatched[notation, not in_english] -= 1
            found.add(index)
        else:
            unmatched[notation, in_english] += 1
    return found


def is_english(wording: str) -> bool:
    """Whether a wording that was understood is in English. Otherwise it is in French, or a sign."""
    return bool(_ENGLISH.search(fold(re.split('["«“]', wording)[0])))


def is_back_to_last(wording: str) -> bool:
    """Whether a wording says to return to "the last" square, which may mean the previous one."""
    return bool(_BACK_TO_LAST.search(words_of(wording)))


def _substituted(words: str, substitutions: Iterable[tuple[str, str]]) -> str:
    for pattern, standard in substitutions:
        words = re.sub(pattern, standard, words)
    return words
