"""From a save to a match, by replaying its moves.

The checksums are looked at last, so that damage is named by its cause wherever that can be found.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, partial
from itertools import islice
from typing import Any

from attrs import astuple, evolve

from ..engine.core import parse_move
from ..engine.position import broken_invariants
from ..engine.ruleset import Rules
from ..match.history import Link
from ..match.luck import Luck
from ..match.match import Match, Opening, Resumption, replay
from ..model.errors import NathanError, SaveError
from ..model.events import Event
from ..model.limits import MAX_MOVES, MAX_SAVE_BYTES
from ..model.naming import quoted
from ..parsing.converter import problems_in
from ..parsing.strict_json import freeze_meta, read_json
from ..registry.lookup import Instructions, Registry
from ..registry.options import house_rule_from
from .credits import check_present, credits_of
from .deck import read_saved_deck
from .format import (
    FORMAT,
    RULES_REVISION,
    Save,
    SavedCheckpoint,
    checkpoint_of,
    checksums_of,
    converter,
)


def read(
    text: str | bytes, plugins: Iterable[object], *, compare_versions: bool = True
) -> tuple[Match, str | None]:
    registry = Registry(plugins)
    data = _parse(text)
    try:
        save = converter().structure(data, Save)
    except Exception as error:
        raise SaveError(f"the save is damaged: {problems_in(error)}") from error
    try:
        return _open(save, data, registry, compare_versions)
    except SaveError:
        raise
    except NathanError as error:
        raise SaveError(f"the save cannot be opened: {error}") from error


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise SaveError(f"a save holds at most {MAX_MOVES:,} moves, not {count:,}")


def _parse(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, (str, bytes)):
        raise SaveError(f"loads takes the text of a save, not {quoted(text)}; load takes a path")
    if len(text if isinstance(text, bytes) else text.encode(errors="replace")) > MAX_SAVE_BYTES:
        raise SaveError(f"a save is at most {MAX_SAVE_BYTES // 10**6} MB, and this is larger")
    try:
        data = read_json(text)
    except ValueError as error:
        raise SaveError(f"this cannot be read as JSON: {error}") from error
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise SaveError("this is not a save: it has no format number")
    if data["format"] > FORMAT:
        raise SaveError(
            f"the save is in format {quoted(data['format'])}, which is newer than the format"
            f" {FORMAT} that this release reads: upgrade nathan-rules"
        )
    if isinstance(data.get("moves"), list):
        check_move_count(len(data["moves"]))
    return data


def _open(
    save: Save, data: dict[str, Any], registry: Registry, compare_versions: bool
) -> tuple[Match, str | None]:
    rules, luck, meta = _rules(save, registry), _luck(save), freeze_meta(save.meta)
    origin = _origin(save, rules)
    latest = origin if save.checkpoint is None else _resumption(save.checkpoint, rules)
    checksums = checksums_of(data)
    try:
        link = _replay(save, rules, origin, luck)
    except SaveError as error:
        change = _what_changed(save, rules) if compare_versions else None
        if change is None:
            raise SaveError(f"the save is damaged: {error}") from error
        _check_sum(checksums.game, save.checksums.game, "game")
        match = replay(rules, latest, luck, meta, ())
        message = f"{change}, and {error}; the match resumes from the start of its last turn"
        return match, message
    _check_sum(checksums.game, save.checksums.game, "game")
    _check_sum(checksums.moves, save.checksums.moves, "moves")
    return Match(rules, origin, luck, meta, link), None


def _rules(save: Save, registry: Registry) -> Rules:
    for plugin in save.plugins:
        check_present(plugin, registry)
    if len({rule.name for rule in save.house_rules}) < len(save.house_rules):
        raise SaveError("the save is damaged: it names a house rule twice")
    house_rules = [house_rule_from((r.name, r.options), registry) for r in save.house_rules]
    # Not make_rules: a later release may refuse new games on a deck that old ones were played on.
    return Rules(
        read_saved_deck(save.deck, Instructions(registry)), tuple(house_rules), registry.sources
    )


def _luck(save: Save) -> Luck | None:
    if save.seed is None:
        return None
    if not re.fullmatch(r"-?[0-9]{1,400}", save.seed):
        raise SaveError("the save is damaged: its seed is not a whole number")
    return Luck(int(save.seed))


def _origin(save: Save, rules: Rules) -> Opening | Resumption:
    if save.opening and not save.resumed_from:
        return save.opening
    if save.resumed_from and not save.opening:
        return _resumption(save.resumed_from, rules)
    raise SaveError("the save is damaged: it needs either an opening or a resumed_from")


def _resumption(checkpoint: SavedCheckpoint, rules: Rules) -> Resumption:
    if problems := list(islice(broken_invariants(rules, checkpoint.position), 10)):
        raise SaveError(f"the save's checkpoint is impossible: {'; '.join(problems)}")
    return Resumption(checkpoint.position, astuple(checkpoint.luck_used))


def _replay(save: Save, rules: Rules, origin: Opening | Resumption, luck: Luck | None) -> Link:
    link, parse = origin.link(rules), cache(partial(parse_move, rules))
    for number, notation in enumerate(save.moves, start=1):
        try:
            move = parse(notation)
            if link.lucky_move(rules, luck) not in (None, move):
                raise SaveError("the seed gives another outcome")
            link = link.then(rules, move)
        except NathanError as error:
            raise SaveError(f"move {number}, {quoted(notation)}, fails: {error}") from error
    if link.lucky_move(rules, luck) or not _is_same(checkpoint_of(link), save.checkpoint, rules):
        raise SaveError("its moves do not lead to the position that was saved")
    return link


def _is_same(found: SavedCheckpoint | None, saved: SavedCheckpoint | None, rules: Rules) -> bool:
    """Whether the moves led to the saved checkpoint.

    When format 1 was written, a rule that hears every event also heard a private one, but only
    while the checkpoint was being made. Its memory may have counted that, so it is left out.
    """
    if found and saved and any(Event in hook.hears for hook in rules._after.hooks):
        found = evolve(found, position=evolve(found.position, memory=saved.position.memory))
    return found == saved


def _what_changed(save: Save, rules: Rules) -> str | None:
    if save.rules_revision != RULES_REVISION:
        then = quoted(save.rules_revision)
        return f"the save is from revision {then} of the rules, not {RULES_REVISION}"
    current = credits_of(rules)
    for plugin in save.plugins:
        if plugin not in current:
            name, version = quoted(plugin.name), quoted(plugin.version)
            return f"the save is from version {version} of the plugin {name}, which has changed"
    return None


def _check_sum(found: str, saved: str, part: str) -> None:
    if found != saved:
        raise SaveError(f"the save was edited or damaged: the checksum of its {part} is wrong")
