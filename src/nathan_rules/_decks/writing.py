"""Writing deck files for people to fill in or edit."""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from attrs import evolve

from .._core.rulebook.spiral import gift_corners
from .._core.values.deck import Card, Deck
from .._core.values.errors import DeckError, SetupError
from .._core.values.limits import MAX_CARDS, check_number
from .._findings import Problem, deck_error, finding
from .._findings.wording import Message, Term
from .art.images import read_image
from .art.pictures import ImageFile, check_data_url, file_suffix, find_picture
from .building import BOX_JOKERS
from .formats.delimited import delimited_bytes
from .formats.workbook_writing import Grid, can_paste, ods_bytes, xlsx_bytes
from .instructions.notation import Instructions, clauses, read_notation
from .mapping import deck_to_mapping, language_order
from .reading import check_suffix, read_deck_bytes
from .report import Report
from .values import as_text


def blank_deck(name: str, last: int) -> Deck:
    """A deck with no story yet, whose gift cards are the corners of its spiral."""
    check_number("the number of cards", last, 1, MAX_CARDS, SetupError)
    cards = tuple(Card(number) for number in range(1, last + 1))
    return Deck(name, Card(0, (("", name),)), cards, BOX_JOKERS, gift_corners(last))


def with_effects(deck: Deck, notations: Mapping[int, str], instructions: Instructions) -> Deck:
    """The deck with these effects, by card."""

    def filled(card: Card) -> Card:
        written = clauses(notations.get(card.number, ""))
        effects = tuple(read_notation(notation, instructions) for notation in written)
        return evolve(card, effects=effects or card.effects)

    return evolve(deck, cards=tuple(map(filled, deck.cards)))


def deck_file(deck: Deck, path: Path, language: str = "en") -> bytes:
    """What to write at `path`: as much of the deck as that format holds. See `losses`."""
    report = Report(str(path))
    with report.at():
        suffix = check_suffix(path.suffix)
        as_text("name", deck.name)  # A blank deck has its file's name, which may be any string.
        if suffix == ".toml":
            return (
                Message("toml_help").text_in(language) + _toml(_editable_mapping(deck, path.parent))
            ).encode()
        if suffix == ".json":
            return (
                json.dumps(_editable_mapping(deck, path.parent), ensure_ascii=False, indent=2)
                + "\n"
            ).encode()
        settings = _setting_rows(deck, language)
        cards = [deck.card(0), *deck.cards]
        if suffix not in (".xlsx", ".ods"):
            names = [_picture_cell(card, path.parent) for card in cards]
            return delimited_bytes(
                [*settings, *_card_rows(deck, names, language)], suffix, language
            )
        # An image is pasted in, unless that very file is beside the workbook. If another file there
        # has its name, the name is left out: that file would be read in its place.
        names, images = [], {}
        for card in cards:
            image = None if _name_suffices(card, path.parent) else read_image(_image_bytes(card))
            if image and can_paste(image, suffix):
                images[len(settings) + 1 + card.number] = image
                names.append("" if _picture_file(card, path.parent) else card.picture)
            else:
                names.append(_picture_cell(card, path.parent))
        grid = Grid(
            [*settings, *_card_rows(deck, names, language)], len(settings), images, language
        )
        return xlsx_bytes(grid) if suffix == ".xlsx" else ods_bytes(grid)
    raise report.error()


def read_back(deck: Deck, content: bytes, path: Path) -> Deck:
    """The deck that `content` would give at `path`, so that no unusable file is written."""
    instructions = {effect.name: type(effect) for card in deck.cards for effect in card.effects}
    try:
        return read_deck_bytes(content, str(path), instructions, folder=path.parent)
    except DeckError as error:
        refusal = finding(Problem("not_written", file=path))
        raise deck_error((refusal, *error.findings)) from error


def losses(deck: Deck, copy: Deck) -> Iterator[Message]:
    """What a file did not keep, given the deck that was written and the one read back."""
    if copy.name != deck.name:
        yield Message("lost_name", new=copy.name, old=deck.name)
    pairs = [(deck.card(number), copy.card(number)) for number in range(deck.last + 1)]
    parts: dict[str, Callable[[Card], object]] = {
        "lost_picture_data": lambda card: card.picture_data.partition(",")[2],
        "lost_texts": lambda card: card.texts,
        "lost_effects": lambda card: card.effects,
    }
    for loss, part in parts.items():
        if lost := [old.number for old, new in pairs if part(old) != part(new)]:
            yield Message(loss, numbers=lost)


def _notation(card: Card) -> str:
    return ", ".join(map(str, card.effects))


def _editable_mapping(deck: Deck, folder: Path) -> dict[str, Any]:
    """The deck as data in which every card has every key, even if it is empty."""
    data = deck_to_mapping(deck)
    data["cards"] = [
        {"number": card.number, "text": "", "picture": "", **table, "effect": _notation(card)}
        for card, table in zip(deck.cards, data["cards"], strict=True)
    ]
    for number, table in enumerate((data, *data["cards"])):
        if _name_suffices(deck.card(number), folder):  # The image's own file will do.
            table.pop("picture_data", None)
    return data


def _toml(data: dict[str, Any]) -> str:
    cards = data.pop("cards")
    tables = (f"\n[[cards]]\n{''.join(_toml_lines(card))}" for card in cards)
    return "".join((*_toml_lines(data), *tables))


def _toml_lines(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _toml_lines(
                {f"{key}.{name or _toml_value('')}": v for name, v in value.items()}
            )
        else:
            yield f"{key} = {_toml_value(value)}\n"


def _toml_value(value: object) -> str:
    # JSON's strings, numbers and lists are valid TOML, once DEL is escaped too.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _setting_rows(deck: Deck, language: str) -> list[list[str | int]]:
    """The rows above the header, for the settings that are not the default."""
    rows: list[list[str | int]] = []
    if deck.jokers != BOX_JOKERS:
        rows.append(["jokers", deck.jokers])
    if deck.suggested_rules:
        rows.append([Term("suggested rules").text_in(language), *deck.suggested_rules])
    if deck.suggested_race_only:
        rows.append([Term("suggested race only").text_in(language), "x"])
    return rows


def _card_rows(deck: Deck, pictures: list[str], language: str) -> list[list[str | int]]:
    languages = language_order((*deck.cards, deck.card(0)))
    number, text, *others = (
        Term(key).text_in(language) for key in ("number", "text", "picture", "effect", "gift")
    )
    headings = (f"{text}.{name}".rstrip(".") for name in languages)
    rows: list[list[str | int]] = [[number, *headings, *others]]
    for card in (deck.card(0), *deck.cards):
        texts = (dict(card.texts).get(name, "") for name in languages)
        tick = "x" if card.number in deck.gifts else ""
        rows.append([card.number, *texts, pictures[card.number], _notation(card), tick])
    return rows


def _image_bytes(card: Card) -> bytes:
    return check_data_url(card.picture_data) if card.picture_data else b""


def _picture_file(card: Card, folder: Path) -> ImageFile | None:
    try:
        return find_picture(card.picture, folder)
    except Problem:
        return None


def _name_suffices(card: Card, folder: Path) -> bool:
    """Whether the picture's name alone, looked up in `folder`, gives back the card's picture."""
    if not (file := _picture_file(card, folder)):
        return not file_suffix(card.picture) and not card.picture_data
    image = _image_bytes(card)
    return file.size == len(image) and file.read() == image


def _picture_cell(card: Card, folder: Path) -> str:
    """The picture's name for a sheet, or `""` if it names a file that is missing or another image.

    The image may have been made from a file that is larger, or that is stored on its side.
    """
    if not (file := _picture_file(card, folder)):
        return "" if file_suffix(card.picture) else card.picture
    image = _image_bytes(card)
    is_original = image and (file.size > len(image) or _is_sideways(file))
    return card.picture if is_original or _name_suffices(card, folder) else ""


def _is_sideways(file: ImageFile) -> bool:
    image = read_image(file.read())
    return image is not None and image.orientation != 1
