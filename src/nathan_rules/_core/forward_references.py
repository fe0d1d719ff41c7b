"""Supplies the names that `typing.get_type_hints` needs for the public classes and functions.

It looks an annotation up in the module that wrote it, which fails in two cases. A module cannot
import a class that is built on its own. And attrs copies a converter's annotation into the
`__init__` of a class in another module.
"""

from collections.abc import Iterable, Mapping

from .plugins import display, questions
from .rulebook.ending import EndGame
from .rules import Rules
from .values import cards, errors, tasks
from .values.events import Said
from .values.plain import Plain
from .values.state import State
from .values.view import Marker, View

for module in (cards, errors, tasks):
    vars(module).update(Rules=Rules, State=State, View=View)
for module in (display, questions):
    vars(module).update(Plain=Plain)  # `Values` refers to it.
for kind in (display.Announce, questions.Ask, EndGame, Marker, Said):
    vars(kind)["__init__"].__globals__.update(Iterable=Iterable, Mapping=Mapping, Plain=Plain)
