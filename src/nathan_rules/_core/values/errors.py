"""Errors, each named for who must act on it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from .naming import base_language

if TYPE_CHECKING:
    from ..rules import Rules


@frozen
class Refusal:
    """Why a move cannot be played.

    Attributes:
        code: A stable name for the cause, such as `card_not_next`. New codes may appear.
        message: An English sentence that says what would work.
        details: The cards, seats and counts behind the message, as `(name, value)` pairs.
    """

    code: str
    message: str
    details: tuple[tuple[str, int | str], ...] = ()

    def __str__(self) -> str:
        return self.message


@frozen(kw_only=True)
class DeckFinding:
    """A problem of a deck, or a warning about one. `str(finding)` is its English sentence.

    Attributes:
        code: A stable name for the cause, such as `instruction_in_text`. New codes may appear.
        row: Its row in a sheet, as a spreadsheet numbers them, or `None`.
        card: The number of its card, or `None`.
        mend: What to write instead, such as `forward 2`, or `""` if we have nothing to offer.
    """

    code: str
    row: int | None = None
    card: int | None = None
    mend: str = ""
    _texts: tuple[tuple[str, str], ...] = field(repr=False)

    def text_in(self, language: str) -> str:
        """The sentence, with its file and place, in French for `fr` and else in English."""
        texts = dict(self._texts)
        return texts.get(base_language(language), texts["en"])

    def __str__(self) -> str:
        return self.text_in("en")


class NathanError(Exception):
    """The base of every error that this library raises."""


class IllegalMoveError(NathanError):
    """The player must act: the move is illegal, unreadable or late.

    Attributes:
        refusal: Why the move was refused. `Narrator.refusal` translates it.
        code: The refusal's `code`.
        message: The refusal's `message`.
    """

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.code = refusal.code
        self.message = refusal.message


class DeckError(NathanError):
    """The deck's author must act.

    Attributes:
        problems: One English sentence for each thing to fix.
        findings: The same problems, in the same order, as data.
    """

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.findings = tuple(DeckFinding(code="other", texts=(("en", p),)) for p in problems)
        # The line above several problems, by language. The deck readers add its translations.
        self._headings = {"en": f"{len(problems)} problems:"}

    def text_in(self, language: str) -> str:
        """All the problems, in French for `fr` and else in English."""
        lines = [finding.text_in(language) for finding in self.findings]
        if len(lines) == 1:
            return lines[0]
        heading = self._headings.get(base_language(language), self._headings["en"])
        return "\n- ".join((heading, *lines))

    def __str__(self) -> str:
        return self.text_in("en")


class SaveError(NathanError):
    """The keeper of a save must act: it is damaged, too new, too large or needs a plugin.

    Attributes:
        code: A stable name for the cause, such as `needs_plugin`. New codes may appear.
    """

    def __init__(self, *args: object, code: str = "damaged") -> None:
        super().__init__(*args)
        self.code = code


class SetupError(NathanError):
    """The host must act: wrong players, seat or seed, an unknown name or a bad option.

    Attributes:
        house_rules: If a `nathan_check` refused the game, the names of the rules at fault.
        reason: What that hook answered, which `Narrator.refusal` translates. Otherwise `""`.
    """

    house_rules: tuple[str, ...] = ()
    reason: str = ""
    _rules: Rules | None = None  # The refused rules, whose plugins have the translation.
    _option: str | None = None  # For a house rule's bad option, that option's name.

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickling refused rules would refuse them again.
        return type(self), self.args, {k: v for k, v in vars(self).items() if k != "_rules"}


class PluginError(NathanError):
    """A plugin's author must act. The message names the plugin and its hook."""


class SaveWarning(UserWarning):
    """A save was resumed from the start of its last turn, since its moves now play differently."""


class DeckWarning(UserWarning):
    """A deck loads, but may not play or look as its author meant. `finding` says why.

    Attributes:
        finding: What is doubtful, and where.
    """

    def __init__(self, finding: DeckFinding) -> None:
        super().__init__(finding)
        self.finding = finding
