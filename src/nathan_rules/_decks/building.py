"""From a deck's data to a checked `Deck`. Every format ends here, so all obey the same rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from attrs import define, evolve, field

from .._core.rulebook.spiral import BOX_CARDS, gift_corners
from .._core.values.deck import Card, Deck
from .._core.values.limits import MAX_CARDS, MAX_JOKERS
from .._core.values.naming import nearest
from .._core.values.tasks import Instruction
from .._findings import WHOLE, Location, Problem
from .._findings.wording import Message, Term
from .._parsing.folding import fold
from .art.card_pictures import CardPictures
from .art.pictures import OptionalName
from .instructions.effects import EffectReader
from .instructions.notation import Instructions
from .instructions.printed import Messages
from .keys import CARD_KEYS, DECK_KEYS, as_language, read_key
from .report import TITLE, Report
from .values import as_house_rule, as_number, as_text, as_tick, as_typed, as_yes_or_no, check_ticks

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

BOX_JOKERS = 8
MAX_SUGGESTED_RULES = 50
_CORNERS_WITHOUT_GIFT = (59, 61, 62)  # The rulebook leaves out these corners of the box's spiral.

Fields = dict[str, Any]


@define
class _Entry:
    """A card as it was written.

    Attributes:
        origin: Its row, or its position in `cards`.
        number: `None` if it could not be read.
        location: How a problem names it: by its number, if it has one.
    """

    origin: Location
    number: int | None
    fields: Fields
    location: Location


@define
class Builder:
    """Reads one deck, noting each problem in `report` and going on.

    Attributes:
        messages: Gives the plugins' messages, in which an instruction may be written.
        quick: Whether to skip searching the story for instructions.
    """

    report: Report
    instructions: Instructions
    folder: Traversable | None
    messages: Callable[[], Messages]
    quick: bool
    _effect_reader: EffectReader = field(init=False)
    _language: str = field(init=False, default="")
    _language_ranks: dict[str, int] = field(init=False, factory=dict)
    _pictures: CardPictures = field(init=False)
    _last: int = field(init=False, default=0)

    def build(self, data: object, default_name: str, rows: Sequence[int] = ()) -> Deck:
        """The deck, or else `DeckError`. For a sheet, `rows` says where each card was written."""
        if not isinstance(data, Mapping):
            raise Problem("deck_not_a_table", value=data)
        self._pictures = CardPictures(self.report, self.folder)
        top = self._fields(data, DECK_KEYS, WHOLE)
        name, jokers = default_name, BOX_JOKERS
        with self.report.at():
            name = self._text("name", top.get("name")) or self._text("name", default_name)
        with self.report.at():
            jokers = as_number("jokers", top.get("jokers", BOX_JOKERS), 0, MAX_JOKERS)
        self._read_languages(top)
        entries = self._entries(top.get("cards", ()), rows)
        self._last = max((entry.number or 0 for entry in entries), default=0)
        self._effect_reader = EffectReader(
            self.report, self.instructions, self.messages, self._last
        )
        self._check_numbers(entries)
        cards = [self._card(entry) for entry in entries if entry.number != 0]
        title = self._title_card(top, [entry for entry in entries if entry.number == 0], name)
        gifts = self._gifts(top, entries)
        title, *cards = self._pictures.with_images([title, *cards])
        rules, race_only = self._suggestions(top)
        if self.report.problems:
            raise self.report.error()
        return Deck(
            name,
            title,
            tuple(cards),
            jokers,
            gifts,
            suggested_rules=rules,
            suggested_race_only=race_only,
        )

    def _suggestions(self, top: Fields) -> tuple[tuple[str, ...], bool]:
        rules, race_only = [], False
        written = top.get("suggested_rules", ())
        listed = self._list("suggested rules", [written] if isinstance(written, str) else written)
        with self.report.at(Location(key="suggested_rules")):
            as_number("the number of rules", len(listed), 0, MAX_SUGGESTED_RULES)
            rules = [self._text("name", as_house_rule(rule)) for rule in listed]
        with self.report.at():
            race_only = as_yes_or_no("suggested race only", top.get("suggested_race_only", False))
        return tuple(rules), race_only

    def _fields(
        self, table: Mapping[Any, Any], known: Mapping[str, str], location: Location
    ) -> Fields:
        """A table's values under our spelling of each key. Unknown keys are reported."""
        fields: Fields = {}
        for written, value in table.items():
            key = read_key(written, known)
            if key in fields:
                self.report.add(location, Problem("key_twice", key=Term(key)))
            elif key:
                fields[key] = value
            elif not (written == "$schema" and isinstance(value, str)):
                self.report.add(location, _unknown_key(written, known))
        return {key: value for key, value in fields.items() if value is not None}

    def _text(self, what: str, value: object) -> str:
        """A text, validated and counted against the deck's size limit."""
        text = (as_typed if what == "effect" else as_text)(what, value)
        self.report.spend(max(len(text.encode()), len(value) if isinstance(value, str) else 0))
        return text

    def _list(self, what: str, value: object) -> Sequence[object]:
        if isinstance(value, list | tuple):
            return value
        self.report.add(WHOLE, Problem("not_a_list", what=Term(what), value=value))
        return ()

    def _read_languages(self, top: Fields) -> None:
        for name in self._list("languages", top.get("languages", ())):
            with self.report.at(Location(key="languages")):
                self._note_language(as_language(name))
        if "language" in top:
            with self.report.at(Location(key="language")):
                self._language = self._note_language(as_language(top["language"]))

    def _note_language(self, language: str) -> str:
        """Record the order in which languages first appear, and return this one."""
        self._language_ranks.setdefault(language, len(self._language_ranks))
        return language

    def _entries(self, cards: object, rows: Sequence[int]) -> list[_Entry]:
        tables = self._list("cards", cards)
        if len(tables) > MAX_CARDS + 1:
            raise Problem("too_many_cards", limit=MAX_CARDS)
        entries = []
        for index, table in enumerate(tables):
            origin = Location(rows[index]) if rows else Location(entry=index + 1)
            if not isinstance(table, Mapping):
                self.report.add(origin, Problem("card_not_a_table", value=table))
                continue
            number, location = None, origin
            with self.report.at(origin):
                written = [v for key, v in table.items() if read_key(key, CARD_KEYS) == "number"]
                if not written or written[0] is None or written[0] == "":
                    raise Problem("no_number")
                number = as_number("a card's number", written[0], 0, MAX_CARDS)
                location = Location(origin.row, number)
            entries.append(
                _Entry(origin, number, self._fields(table, CARD_KEYS, location), location)
            )
        return sorted(entries, key=lambda entry: entry.number or 0)

    def _check_numbers(self, entries: list[_Entry]) -> None:
        origins: dict[int, Location] = {}
        for entry in entries:
            if entry.number in origins:
                both = origins[entry.number].parts + entry.origin.parts
                self.report.add(WHOLE, Problem("card_twice", number=entry.number, places=both))
            elif entry.number is not None:
                origins[entry.number] = entry.origin
        for before, after in pairwise([0, *origins]):
            if after - before == 2:
                self.report.add(WHOLE, Problem("card_missing", number=before + 1))
            elif after - before > 2:
                self.report.add(WHOLE, Problem("cards_missing", first=before + 1, last=after - 1))
        if all(entry.number == 0 for entry in entries):
            self.report.add(WHOLE, Problem("no_cards"))

    def _card(self, entry: _Entry) -> Card:
        texts = self._texts(entry.fields, "text", entry.location)
        picture = self._picture(entry.fields, entry.location)
        effects = self._effects(entry)
        if texts and not self.quick and entry.number not in (0, self._last):
            self._effect_reader.search_story([text for _, text in texts], effects, entry.location)
        return Card(entry.number or 0, texts, *picture, effects)

    def _title_card(self, top: Fields, zeros: list[_Entry], name: str) -> Card:
        """The title, from the deck's own keys or from a card 0. The two must agree."""
        title = Card(0, self._texts(top, "title", TITLE), *self._picture(top, TITLE))
        for entry in zeros[:1]:
            zero = self._card(entry)
            pictures = [
                (c.picture, self._pictures.image_of(c, p))
                for c, p in ((title, TITLE), (zero, entry.location))
            ]
            for given in ((title.texts, zero.texts), pictures):
                if all(map(any, given)) and given[0] != given[1]:
                    self.report.add(entry.location, Problem("title_twice"))
            title = evolve(zero if any(pictures[1]) else title, texts=title.texts or zero.texts)
            if any(pictures[1]):
                self._pictures.forget(TITLE)
        if not title.texts:
            title = evolve(title, texts=self._texts({"title": name}, "title", TITLE))
        return title

    def _texts(self, fields: Fields, what: str, location: Location) -> tuple[tuple[str, str], ...]:
        texts: dict[str, str] = {}
        for name, value in _translations(fields, what):
            with self.report.at(location):
                language = self._note_language(as_language(name) or self._language)
                if language in texts:
                    raise Problem("language_twice", what=Term(what))
                texts[language] = self._text(what, value)
        languages = sorted(texts, key=self._language_ranks.__getitem__)
        return tuple((language, texts[language]) for language in languages if texts[language])

    def _picture(self, fields: Fields, location: Location) -> tuple[str, str]:
        with self.report.at(location):
            written = fields.get("picture")
            name, is_optional = self._text("picture", written), isinstance(written, OptionalName)
            return self._pictures.read(name, fields.get("picture_data"), location, is_optional)
        return "", ""

    def _effects(self, entry: _Entry) -> tuple[Instruction, ...]:
        written = entry.fields.get("effect", ())
        parts: list[str | Instruction] = []
        for part in written if isinstance(written, list | tuple) else (written,):
            with self.report.at(entry.location):
                parts.append(part if isinstance(part, Instruction) else self._text("effect", part))
        return self._effect_reader.read(parts, entry.location)

    def _gifts(self, top: Fields, entries: list[_Entry]) -> tuple[int, ...]:
        """The gift cards. A deck may list or tick them, as gifts or as corners: all must agree."""
        ways: dict[str, set[int]] = {}
        for key in ("gift", "corner"):
            if f"{key}s" in top:
                ways[f"{key}s"] = self._listed(f"{key}s", top[f"{key}s"])
            if marked := [entry for entry in entries if key in entry.fields]:
                ways[key] = self._ticked(key, marked)
        if self._last == BOX_CARDS:
            for key in ways.keys() & {"corner", "corners"}:
                ways[key].difference_update(_CORNERS_WITHOUT_GIFT)
        if not ways:
            return gift_corners(BOX_CARDS) if self._last == BOX_CARDS else ()
        gifts, *others = ways.values()
        if any(other != gifts for other in others):
            self.report.add(WHOLE, Problem("gifts_differ", keys=[*map(Term, ways)]))
        return tuple(sorted(gifts))

    def _listed(self, key: str, written: object) -> set[int]:
        numbers: set[int] = set()
        for value in self._list(key, written):
            with self.report.at(Location(key=key)):
                number = as_number("a gift card", value, 1, self._last or MAX_CARDS)
                if number in numbers:
                    raise Problem("gift_twice", number=number)
                numbers.add(number)
        return numbers

    def _ticked(self, key: str, entries: list[_Entry]) -> set[int]:
        with self.report.at(Location(key=key)):
            check_ticks(entry.fields[key] for entry in entries)
        numbers = set()
        for entry in entries:
            with self.report.at(entry.location):
                if as_tick(entry.fields[key]) and entry.number is not None:
                    if entry.number == 0:
                        raise Problem("gift_on_title")
                    numbers.add(entry.number)
        return numbers


def _unknown_key(written: object, known: Mapping[str, str]) -> Problem:
    word = fold(written[:100]) if isinstance(written, str) else ""
    if known is CARD_KEYS and (misplaced := read_key(written, DECK_KEYS)):
        return Problem("unknown_key", key=written, hint=Message("belongs_at_top", key=misplaced))
    if meant := nearest(word, sorted(known)):
        hint = Message("did_you_mean", meant=meant)
    else:
        hint = Message("choose_from", names=sorted(set(known.values())))
    return Problem("unknown_key", key=written, hint=hint, mend=meant or "")


def _translations(fields: Fields, what: str) -> Iterator[tuple[object, object]]:
    """`(language, text)` pairs, whether written `text`, `text.fr` or `text = {fr = …}`."""
    for key, value in fields.items():
        if key == what and isinstance(value, Mapping):
            yield from value.items()
        elif key.partition(".")[0] == what:
            yield key.partition(".")[2], value
