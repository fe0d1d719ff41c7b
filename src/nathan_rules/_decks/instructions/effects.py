"""From what a card's `effect` says to its instructions.

Notation and the standard phrases come first. Only a text that they cannot read is tried as the
narrator's sentences and as looser wordings, so adding to those changes no deck that loads. But a
text in quotation marks that is not understood loads as a `say`, so it is never tried with synonyms
or pronouns: new wordings go among those.

`story` is imported where it is used: compiling its patterns would add 4% to every start-up.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from attrs import define

from ..._core.rulebook.instructions import Again, Back, Forward, Goto, Skip
from ..._core.values.limits import MAX_INSTRUCTIONS
from ..._core.values.tasks import Instruction
from ..._findings import Location, Problem
from ..._parsing.folding import fold, normalized
from ..report import Report
from ..values import read_number
from .notation import (
    BUILT_IN,
    LONGEST_PHRASE,
    Instructions,
    check_notation,
    check_place,
    checked_instance,
    clauses,
    hint_for,
    read_notation,
    read_standard,
)
from .printed import Messages, Sentence, printed_sentences, read_printed
from .wordings import has_two_subjects, is_back_to_last, is_english, read_wording, translations_in

_MAX_LANGUAGES = 4  # Of a card's texts, how many are searched.
_STAYING = ("skip", "again", "say")  # The instructions that move no pawn.
_QUOTATION = re.compile(r'«([^«»]*)»|“([^“”]*)”|"([^"]*)"(?=\W*$)|\(([^()]*)\)(?=\W*$)')


class _Printed(str):
    """One of the narrator's sentences, as it was written, with its instruction."""

    effect: Instruction


@define(slots=False)
class EffectReader:
    """Reads the effects of one deck, which ends at `last`."""

    report: Report
    instructions: Instructions
    messages: Callable[[], Messages]
    last: int

    def read(
        self, written: Sequence[str | Instruction], place: Location
    ) -> tuple[Instruction, ...]:
        """A card's instructions. Their problems and warnings go to the report."""
        parts: list[str | Instruction] = []
        for one in written:
            if len(parts) <= MAX_INSTRUCTIONS:
                with self.report.at(place):
                    parts += [one] if isinstance(one, Instruction) else self._parts(one, place)
        texts = [one for one in written if isinstance(one, str) and one]
        effects: list[Instruction] = []
        wordings: list[str] = []  # How each of them was written.
        unread: list[str] = []
        is_of_two = has_two_subjects(part for part in parts if isinstance(part, str))
        for part in parts[:MAX_INSTRUCTIONS]:
            with self.report.at(place):
                has_moved = any(effect.name not in _STAYING for effect in effects)
                # After other words, as in "Choose a player. He goes back 2", "he" is someone else.
                pronoun = not (unread or is_of_two) and all(
                    e.name in BUILT_IN and e.name != "say" for e in effects
                )
                if effect := self._instruction(part, None if has_moved else place.card, pronoun):
                    effects.append(effect)
                    wordings.append(str(part))
                else:
                    unread.append(str(part))
        for index in sorted(translations_in(wordings, [*map(str, effects)]), reverse=True):
            del effects[index], wordings[index]
        for problem in self._refusals(unread, ", ".join(texts), effects) if unread else ():
            self.report.add(place, problem)
        if len(parts) > MAX_INSTRUCTIONS:
            self.report.add(place, Problem("too_many_instructions", limit=MAX_INSTRUCTIONS))
        if parts and place.card in (0, self.last):
            code = "instruction_on_last" if place.card else "instruction_on_title"
            self.report.add(place, Problem(code))
        elif place.card:
            for effect, wording in zip(effects, wordings, strict=True):
                with self.report.at(place):
                    check_place(effect, place.card, self.last, wording)
        # Notation gets none of these warnings, so an author can silence them by writing it.
        if texts and not unread and len(effects) > 1 and any(map(_is_in_words, wordings, effects)):
            for warning in _combination_warnings(effects, wordings):
                self.report.warn(place, warning)
        return tuple(effects)

    def search_story(
        self, texts: Sequence[str], effects: Sequence[Instruction], place: Location
    ) -> None:
        """Warn if a card's story seems to hold an instruction that its effects do not play."""
        from .story import find_instruction

        if any(effect.name not in BUILT_IN for effect in effects):
            return  # A plugin's instruction may do anything that the story says.
        found = [
            one for text in texts[:_MAX_LANGUAGES] if (one := find_instruction(text, self.last))
        ]
        if effects and place.card:
            played = _outcome(effects, place.card)
            for one in filter(lambda one: one.notation, found):
                with suppress(Problem):
                    said = [read_notation(n, self.instructions) for n in one.notation.split(", ")]
                    if not _outcome(said, place.card).items() <= played.items():
                        notation = ", ".join(map(str, effects))
                        doubt = Problem(
                            "says_otherwise", words=one.words, played=notation, mend=one.notation
                        )
                        self.report.warn(place, doubt)
                        return
        elif found and place.card:
            best = next((one for one in found if one.notation), found[0])
            try:
                for notation in best.notation.split(", "):  # An empty one is refused too.
                    check_place(read_notation(notation, self.instructions), place.card, self.last)
                warning = Problem("instruction_in_text", words=best.words, mend=best.notation)
            except Problem:
                warning = Problem("unplayable_in_text", words=best.words)
            self.report.warn(place, warning)

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return printed_sentences(self.instructions, self.messages())

    def _parts(self, text: str, place: Location) -> list[str | Instruction]:
        """Split a text into its instructions, stopping at one past the limit."""
        lines = (line for clause in clauses(text) for line in self._lines(clause))
        parts: list[str | Instruction] = list(islice(lines, MAX_INSTRUCTIONS + 1))
        if all(self._is_standard(str(part)) for part in parts):
            return parts
        return list(islice(self._loose_parts(normalized("NFC", text), place), MAX_INSTRUCTIONS + 1))

    def _lines(self, clause: str) -> Iterator[str]:
        """A line break separates instructions, unless it falls inside one."""
        is_whole = "\n" not in clause or self._is_standard(clause)
        return iter([clause]) if is_whole else filter(None, map(str.strip, clause.split("\n")))

    def _loose_parts(self, text: str, place: Location) -> Iterator[str | Instruction]:
        """Split a text that may hold quoted instructions, printed sentences or loose wordings."""
        from .story import find_instruction, has_game_words

        while clause := next(clauses(text), ""):
            text = text[text.index(clause) :]
            if quoted := _QUOTATION.match(text):
                inside = list(islice(clauses(quoted[quoted.lastindex or 0]), MAX_INSTRUCTIONS + 1))
                if inside and all(self._is_understood(one, synonyms=False) for one in inside):
                    yield from inside
                    text = f" {text[quoted.end() :]}"
                    continue
            if printed := read_printed(text, self._sentences):
                effect, end = printed
                said = getattr(effect, "text", "") if effect.name == "say" else ""
                story = find_instruction(said, self.last, synonyms=False)
                if not (story and story.notation):
                    if has_game_words(said):
                        self.report.warn(place, Problem("only_said", words=said, mend=str(effect)))
                    sentence = _Printed(text[:end].strip())
                    sentence.effect = effect
                    yield sentence
                    text = f" {text[end:]}"
                    continue
            part = clause if self._is_understood(clause) else next(self._lines(clause))
            yield part
            # The lines after one that is not understood are most likely the rest of its sentence.
            text = f" {text[len(part if self._is_understood(part) else clause) :]}"

    def _is_standard(self, clause: str) -> bool:
        with suppress(Problem):  # A bad argument: the clause is recognised, and refused later.
            return bool(read_standard(clause, self.last, self.instructions))
        return True

    def _is_understood(self, clause: str, *, synonyms: bool = True) -> bool:
        return self._is_standard(clause) or bool(
            self._read_loosely(clause, None, synonyms=synonyms, pronoun=synonyms)
        )

    def _read_loosely(self, clause: str, pawn: int | None, **options: bool) -> Instruction | None:
        is_short = len(clause) <= LONGEST_PHRASE
        notation = is_short and read_wording(clause, self.last, pawn, **options)
        return read_notation(notation, self.instructions) if notation else None

    def _instruction(
        self, part: str | Instruction, pawn: int | None, pronoun: bool
    ) -> Instruction | None:
        effect: Instruction | None
        if isinstance(part, Instruction | _Printed):
            given = part.effect if isinstance(part, _Printed) else part
            effect = checked_instance(given, self.last, self.instructions)
        else:
            if is_back_to_last(part[:LONGEST_PHRASE]) and self._read_loosely(
                part, None, pronoun=True
            ) == Goto(self.last):
                raise Problem("back_to_last", words=part, last=self.last)
            effect = read_standard(part, self.last, self.instructions, pawn)
            effect = effect or self._read_loosely(part, pawn, pronoun=pronoun)
            if effect and effect.name not in BUILT_IN:
                check_notation(effect, self.last, self.instructions)
        # A save writes the notation, which may be longer than what was typed.
        typed = len(part.encode()) if isinstance(part, str) else 0
        self.report.spend(max(0, len(str(effect or "").encode()) - typed))
        return effect

    def _refusals(
        self, unread: list[str], cell: str, effects: list[Instruction]
    ) -> Iterator[Problem]:
        """The problems for a cell's unread clauses. `say` is suggested only if no move is seen."""
        from .story import find_instruction, is_hedged

        if cell.isdecimal() and (steps := read_number(cell)):
            yield Problem("bare_number", clause=cell, mend=f"forward {steps}")
            return
        hints = [hint_for(clause, self.instructions) for clause in unread]
        story = find_instruction(cell, self.last)
        moves = ", ".join(map(str, effects)) if any(e.name != "say" for e in effects) else ""
        unknown = [c for c, hint in zip(unread, hints, strict=True) if hint.key == "not_offered"]
        if any(map(is_hedged, unknown)):
            moves = ""
        if story and story.notation.count(",") + 1 >= len(effects):
            moves = story.notation
        if moves and unknown == unread:
            yield Problem("story_in_effect", clause=unread[0], mend=moves)
            return
        # Suggest `say` for the whole cell: for a condition alone, the rest would always be played.
        cell = " ".join(cell[:LONGEST_PHRASE].split())
        shown = json.dumps(
            cell if len(cell) <= 80 and cell.isprintable() else "…", ensure_ascii=False
        )
        for clause, hint in zip(unread, hints, strict=True):
            code = "unknown_beside_move" if moves else "unknown_instruction"
            yield Problem(code, clause=clause, hint=hint, words=shown)


def _is_in_words(wording: str, effect: Instruction) -> bool:
    """Whether an instruction was written as a sentence, and not in notation."""
    return fold(wording.partition(" ")[0]) != effect.name


def _outcome(effects: Iterable[Instruction], card: int) -> dict[str, int]:
    """What built-in instructions come to: a card to end on, turns to miss and a turn earned."""
    outcome: dict[str, int] = {}
    for effect in effects:
        match effect:
            case Forward(steps) | Back(steps):
                sign = 1 if isinstance(effect, Forward) else -1
                outcome["card"] = max(outcome.get("card", card) + sign * steps, 0)
            case Goto(target):
                outcome["card"] = target
            case Skip(turns):
                outcome["skips"] = outcome.get("skips", 0) + turns
            case Again():
                outcome["again"] = 1
    return outcome


def _combination_warnings(effects: list[Instruction], wordings: list[str]) -> Iterator[Problem]:
    """Warn of an instruction given twice or mistranslated, or a `skip` that an `again` cancels."""
    notation = ", ".join(map(str, effects))
    languages = {
        is_english(wording)
        for wording, effect in zip(wordings, effects, strict=True)
        if effect.name in BUILT_IN
        and effect.name != "say"
        and _is_in_words(wording, effect)
        and not wording.startswith(("+", "-", "–"))
    }
    if len(once := dict.fromkeys(map(str, effects))) < len(effects):
        yield Problem("instruction_twice", notation=notation, mend=", ".join(once))
    elif len(languages) > 1:
        yield Problem("translation_differs", notation=notation)
    elif {"skip", "again"} <= {effect.name for effect in effects}:
        mend = ", ".join(str(effect) for effect in effects if effect.name != "again")
        code = "no_turn_lost" if "skip 1" in once else "one_turn_fewer"
        yield Problem(code, notation=notation, mend=mend)
