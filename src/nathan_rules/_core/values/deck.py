"""A deck: the story, its instructions and its gift cards. `load_deck` makes and checks one."""

from __future__ import annotations

from attrs import field, frozen

from .errors import DeckError, SetupError
from .limits import MAX_CARDS, MAX_JOKERS, check_number
from .naming import base_language, language_tag, quoted
from .tasks import Instruction


@frozen
class Card:
    """A picture card, or the title card, whose number is 0.

    Attributes:
        number: Its place in the story, which is also its slot on the board.
        texts: `(language, text)` pairs, in the deck's order. An unnamed language is `""`.
        picture: An emoji or the name of an image file, or `""`.
        picture_data: That image file as a `data:` URL, so that the deck needs no file; or `""`.
        effects: Its instructions, in the order in which they are carried out.
    """

    number: int
    texts: tuple[tuple[str, str], ...] = ()
    picture: str = ""
    picture_data: str = field(default="", repr=False)
    effects: tuple[Instruction, ...] = ()

    @property
    def text(self) -> str:
        """The text in the deck's first language."""
        return self.texts[0][1] if self.texts else ""

    def text_in(self, language: str) -> str:
        """The text in that language or a variety of it, such as `fr-CA`; or else in the first."""
        texts = dict(self.texts)
        wanted = language_tag(language)
        base = base_language(language)
        kin = (text for name, text in self.texts if base_language(name) == base)
        return texts.get(wanted) or texts.get(base) or next(kin, self.text)

    @property
    def is_welcome(self) -> bool:
        """Whether a racer who lands here has no reason to parry."""
        return all(effect.is_welcome(self.number) for effect in self.effects)


@frozen(cache_hash=True, repr=False)
class Deck:
    """A story to play.

    Attributes:
        name: A short name for it, such as `lighthouse`. Players are shown its `title`.
        cards: The picture cards, from 1 to `last`.
        jokers: How many jokers are in the box.
        gifts: The numbers of the gift cards, ascending.
        suggested_rules: The house rules that it is meant to be played with, as `make_rules` takes
            them: `"bump:steps=3"`. `make_rules` plays them unless it is told not to.
        suggested_race_only: Whether it is meant for the race alone. Decks that differ only in
            their suggestions are equal.
        last: The number of the last card.
    """

    name: str
    _title_card: Card
    cards: tuple[Card, ...] = field(converter=tuple[Card, ...])
    jokers: int
    gifts: tuple[int, ...] = field(converter=tuple[int, ...])
    suggested_rules: tuple[str, ...] = field(
        default=(), converter=tuple[str, ...], eq=False, kw_only=True
    )
    suggested_race_only: bool = field(default=False, eq=False, kw_only=True)
    last: int = field(init=False, eq=False)

    @last.default
    def _count_cards(self) -> int:
        return len(self.cards)

    def __attrs_post_init__(self) -> None:
        # Check what the engine relies on, since `attrs.evolve` makes a deck without `load_deck`.
        check_number("the number of cards", self.last, 1, MAX_CARDS, DeckError)
        check_number("jokers", self.jokers, 0, MAX_JOKERS, DeckError)
        for gift in self.gifts:
            check_number("a gift card", gift, 1, self.last, DeckError)
        for number, card in enumerate((self._title_card, *self.cards)):
            built_in = (effect for effect in card.effects if effect._is_built_in)
            is_wrong = card.number != number or any(e.check(number, self.last) for e in built_in)
            if is_wrong or (card.effects and number in (0, self.last)):
                raise DeckError(f"card {number} is wrong: make decks with load_deck")

    def card(self, number: int) -> Card:
        """The card with this number. Card 0 holds the title."""
        if type(number) is not int or not 0 <= number <= self.last:
            raise SetupError(f"there is no card {quoted(number)}: choose from 0 to {self.last}")
        return self.cards[number - 1] if number else self._title_card

    @property
    def title(self) -> str:
        """The title in the deck's first language. `card(0).text_in` gives the others."""
        return self._title_card.text

    @property
    def languages(self) -> tuple[str, ...]:
        """The named languages that the story is told in."""
        cards = sorted((*self.cards, self._title_card), key=lambda card: -len(card.texts))
        return tuple(dict.fromkeys(name for card in cards for name, _ in card.texts if name))

    def __repr__(self) -> str:
        return f"<Deck {self.name!r}: {self.last} cards, {self.jokers} jokers>"
