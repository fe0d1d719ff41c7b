"""An instruction's notation, such as `back 1`, and splitting a text into one clause for each."""

import json
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import attrs

from ..._core.plugins.hooks import as_reason, author_of, blame, check_value
from ..._core.values.errors import PluginError
from ..._core.values.limits import MAX_INSTRUCTIONS, MAX_SKIP
from ..._core.values.tasks import Instruction
from ..._findings import Problem
from ..._findings.wording import Message
from ..._parsing.folding import fold, normalized
from ..numerals import with_digits
from ..values import as_text, as_typed, read_number
from .phrases import EXAMPLES, read_phrase

Instructions = Mapping[str, type[Instruction]]

# Looking up any other name imports the installed plugins.
BUILT_IN = ("forward", "back", "goto", "skip", "again", "say")
# The problem to report when a built-in instruction refuses its argument.
_OUT_OF_RANGE = {
    "forward": "bad_distance",
    "back": "bad_distance",
    "goto": "off_the_board",
    "skip": "bad_turns",
    "say": "nothing_to_say",
}
_SAY_IN_FRENCH = ("dis", "dites", "dire")
_NOTHING = re.compile(r"[-–—]?|(?:aucune?|aucun effet|rien|none|no effect)\.?", re.IGNORECASE)
LONGEST_PHRASE = 200
_LONGEST_NAME = 1_000
_MAX_ARGUMENTS = 100
_MIN_SIMILARITY = 0.75  # The similarity of "skpi" to "skip".

# A straight quotation that is never closed runs to the end, so that the search stays linear.
_QUOTED = (
    r""""[^"\\]*(?:\\.[^"\\]*)*"?|«[^«»]*»|[“„][^“”„]*[”“]|(?<!\w)['‘](?:[^'‘’]|['’](?=\w))*['’]"""
)
# The group `cut` separates two clauses. The alternatives before it skip what must stay whole:
# a quotation, "vingt et un", "hundred and one", "2,5" and "no. 5".
_CUTS = re.compile(
    rf"{_QUOTED}|(?:vingt|ante|ente)\s+et\s+(?:une?|onze)\b|hundred\s+and\b"
    r"|(?<![^\W\d])[.,]\d|\bn(?:[or]|um)?\.\s*\d"
    r"|(?P<cut>[,;.!…&]|(?<![\w-])(?:et|puis|ensuite|and|then)(?![\w-]))",
    re.IGNORECASE | re.DOTALL,
)
_CALL = re.compile(r"([^\s:\"«“„]+)[\s:]*(.*)", re.DOTALL)
_ARGUMENT = re.compile(rf"(?P<text>{_QUOTED})|[^\s\"]+", re.DOTALL)


def clauses(effect: str) -> Iterator[str]:
    """The instructions of a cell, one by one."""
    if is_nothing(effect):
        return
    start, conjunction = 0, ""
    for found in _CUTS.finditer(effect):
        if cut := found["cut"]:
            if clause := effect[start : found.start()].strip():
                conjunction = ""
                yield clause
            start, conjunction = found.end(), cut if cut.isalpha() else conjunction
    # A trailing "and" is yielded as a clause, so that it is refused: something is missing after it.
    if clause := effect[start:].strip() or conjunction:
        yield clause


def is_nothing(effect: str) -> bool:
    """Whether a cell says that there is no effect, as an empty one, a dash or "aucun" does."""
    return bool(_NOTHING.fullmatch(effect))


def is_instruction(cell: str) -> bool:
    """Whether a cell holds a built-in instruction. No plugin is imported."""
    for clause in islice(clauses(cell.replace("\n", ";")), MAX_INSTRUCTIONS):
        name, arguments = _split_call(clause)
        if (name in BUILT_IN and arguments) or fold(clause) == "again" or read_phrase(clause, 0):
            return True
    return False


def checked_instance(effect: Instruction, last: int, instructions: Instructions) -> Instruction:
    """Validate and return an instruction made in Python. Its class need not be installed."""
    own = {} if effect.name in BUILT_IN else {effect.name: type(effect)}
    check_notation(effect, last, ChainMap(own, instructions))  # type: ignore[arg-type]
    return effect


def read_standard(
    clause: str, last: int, instructions: Instructions, pawn: int | None = None
) -> Instruction | None:
    """The instruction in a clause of notation or a standard phrase, or `None`.

    It tries in order: a built-in's notation, a plugin's notation written exactly, a phrase, and a
    plugin's notation in any case. `pawn` is the card on which it is obeyed, if that is known.
    """
    name, arguments = _split_call(clause)
    is_exact = clause.partition(" ")[0] == name
    is_notation = arguments is not None and (
        name in BUILT_IN or (is_exact and _takes(instructions.get(name), arguments))
    )
    may_be_phrase = not is_notation and len(clause) <= LONGEST_PHRASE
    if may_be_phrase and (notation := read_phrase(clause, last, pawn)):
        name, arguments = _split_call(notation)
    if arguments is not None and (kind := instructions.get(name)):
        return _construct(kind, arguments, clause)
    return None


def read_notation(notation: str, instructions: Instructions) -> Instruction:
    """One instruction from its name and arguments, never from a phrase. Saves depend on it."""
    name, arguments = _split_call(notation)
    if arguments is None or not (kind := instructions.get(name)):
        raise Problem("not_notation", notation=notation)
    return _construct(kind, arguments, notation)


def check_notation(effect: Instruction, last: int, instructions: Instructions) -> None:
    """Refuse an instruction whose notation does not read back as itself: saves store only that."""
    try:
        check_value(effect)
        notation = str(effect)
    except Exception as error:
        raise blame(author_of(type(effect), "__str__"), error) from error
    read = [read_standard(one, last, instructions) for one in clauses(as_typed("effect", notation))]
    if read != [effect]:
        raise Problem("cannot_be_saved", effect=effect, notation=notation)


def check_place(effect: Instruction, card: int, last: int, written: str = "") -> None:
    """Refuse an instruction whose own `check` objects to this card. Quote it as `written`."""
    try:
        answer = effect.check(card, last)
        reason = None if answer is None else as_reason(answer)
    except (ValueError, TypeError) as error:
        reason = _message_of(error)
    except Exception as error:
        raise blame(author_of(type(effect), "check"), error) from error
    if reason:
        code = _OUT_OF_RANGE[effect.name] if effect._is_built_in else "refused_instruction"
        raise Problem(code, clause=written or str(effect), reason=reason, last=last, most=MAX_SKIP)


def _split_call(clause: str) -> tuple[str, list[int | str] | None]:
    """The first word, and what follows if that is nothing but numbers and quotations."""
    call = _CALL.fullmatch(clause)
    if not call or len(call[1]) > _LONGEST_NAME:
        return "", None
    name = fold(call[1])
    name = "say" if name in _SAY_IN_FRENCH else name
    arguments: list[int | str] = []
    for word in _ARGUMENT.finditer(call[2]):
        argument = _unquote(word[0]) if word["text"] else read_number(word[0])
        if argument is None or word[0].isalpha() or len(arguments) == _MAX_ARGUMENTS:
            return name, None
        arguments.append(argument)
    return name, arguments


def _unquote(quotation: str) -> str | None:
    if not quotation.startswith('"'):
        return as_text("a quotation", quotation[1:-1])
    try:
        text = json.loads(quotation, strict=False)
    except ValueError:
        return None
    as_text("a quotation", text)  # An escape can give a lone surrogate, which this refuses.
    return normalized("NFC", text)


def _parameters(kind: type[Instruction]) -> list[tuple["attrs.Attribute[Any]", type]]:
    kinds: dict[object, type] = {int: int, str: str, "int": int, "str": str}
    if not attrs.has(kind) or any(field.type not in kinds for field in attrs.fields(kind)):
        raise PluginError(
            f"{kind.__module__}.{kind.__name__}: an instruction must be a @frozen class"
            " whose fields are each annotated int or str"
        )
    return [(field, kinds[field.type]) for field in attrs.fields(kind) if field.init]


def _usage(kind: type[Instruction]) -> str:
    """How an instruction is written, such as `back <steps>`."""
    words = (f"<{f.alias}>" if of is int else f'"<{f.alias}>"' for f, of in _parameters(kind))
    return " ".join((kind.name, *words))


def _takes(kind: type[Instruction] | None, arguments: list[int | str]) -> bool:
    """Whether an instruction takes these arguments."""
    if kind is None:
        return False
    parameters = _parameters(kind)
    return (
        len(arguments) <= len(parameters)
        and all(type(value) is wanted for (_, wanted), value in zip(parameters, arguments))  # noqa: B905
        and all(field.default is not attrs.NOTHING for field, _ in parameters[len(arguments) :])
    )


def _construct(kind: type[Instruction], arguments: list[int | str], clause: str) -> Instruction:
    given = zip(_parameters(kind), arguments, strict=False)
    if not _takes(kind, arguments):
        raise Problem("wrong_arguments", clause=clause, usage=_usage(kind))
    try:
        return kind(**{str(field.alias): value for (field, _), value in given})
    except (ValueError, TypeError) as error:
        raise Problem("refused_instruction", clause=clause, reason=_message_of(error)) from error
    except Exception as error:
        raise blame(author_of(kind, "__init__"), error) from error


def _message_of(error: Exception) -> str:
    # The validators of attrs put the whole field after their message.
    return str(error.args[0]) if error.args else type(error).__name__


def hint_for(clause: str, instructions: Instructions) -> Message:
    """What may have been meant by a clause that is not understood."""
    if kind := instructions.get(_split_call(clause)[0]):
        return Message("should_read", usage=_usage(kind))
    if meant := _closest_spelling(clause[:LONGEST_PHRASE], instructions):
        return Message("did_you_mean", meant=meant)
    return Message("not_offered")


def _closest_spelling(clause: str, instructions: Instructions) -> str | None:
    """The phrase or name that a clause misspells. Each word must be close: one can reverse it."""
    from difflib import SequenceMatcher  # 3 ms of start-up, which only a wrong deck needs.

    def similarity(words: list[str], known: str) -> float:
        theirs = known.split()
        if len(words) != len(theirs):
            return 0
        return min(SequenceMatcher(None, *pair).ratio() for pair in zip(words, theirs, strict=True))

    text = with_digits(fold(clause))
    number = re.search(r"\d{1,4}", text)
    examples = (example.format(n=number[0] if number else 2) for example in EXAMPLES)
    scores = {example: similarity(text.split(), with_digits(fold(example))) for example in examples}
    name, arguments = _split_call(text)
    if arguments is not None:
        scores |= {known: similarity([name], known) for known in instructions}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= _MIN_SIMILARITY else None
