"""From a save to a match, by replaying its moves.

The checksums are looked at last, so that damage is named by its cause wherever that can be found.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from attrs import astuple, evolve

from .._core.checkpoint import broken_invariants
from .._core.play import parse_move
from .._core.rules import Rules, check_is_rules
from .._core.values.errors import NathanError, SaveError
from .._core.values.limits import MAX_MOVES, MAX_SAVE_BYTES
from .._core.values.moves import read_built_in
from .._core.values.naming import quoted
from .._match.history import HistoryNode
from .._match.luck import Luck
from .._match.match import Match, replay
from .._match.origins import Opening, Resumption
from .._parsing.converter import problems_in, structure
from .._parsing.strict_json import freeze_meta, read_json
from .._registry.lookup import Registry
from .before_r14 import moves_before_r14, play_without_turn_limit
from .checkpoints import digest_of, last_checkpoint, resumption_at
from .deck import DamageError
from .earlier import carried, checksums_for, whole_texts
from .older_formats import as_release_wrote, upgraded
from .records import (
    FORMAT,
    PLAYED_BY,
    RULES_REVISION,
    Checksums,
    Save,
    SavedCheckpoint,
)
from .rules import SavedRules, build_rules, own_rules_among

_PLAYED_BY_LETTER = {letter: name for name, letter in PLAYED_BY.items()}


def read(
    text: str | bytes,
    plugins: Iterable[object],
    rules: Rules | None,
    whole_deck: dict[str, Any] | None = None,
) -> tuple[Match, str | None]:
    """The match in a save, and why it is not where it was saved, if it is not."""
    registry = Registry(plugins)
    if rules is not None:
        check_is_rules(rules)
    data = _parse(text)
    try:
        save = structure(upgraded(data), Save)
    except Exception as error:
        raise SaveError(f"the save is damaged: {problems_in(error)}") from error
    checksums = checksums_for(data)
    try:
        if rules is None:
            rules = build_rules(save, registry, whole_deck)
        else:
            rules = own_rules_among(save, rules)
        match, warning = _open(save, data, rules, checksums)
    except NathanError as error:
        if isinstance(error, SaveError) and error.code != "damaged":
            raise
        if save.plugins and checksums == save.checksums:
            raise _plugin_has_changed(save, error) from error
        if isinstance(error, SaveError):
            raise
        raise SaveError(f"the save cannot be opened: {error}") from error
    return _with_history_back(match, save) or match, warning


def _plugin_has_changed(save: Save, error: NathanError) -> SaveError:
    """The error for an intact save that its plugins now refuse, as after a renamed option."""
    cause = error.cause if isinstance(error, DamageError) else error
    return SaveError(
        f"the save is intact, but a plugin has changed, and {cause}."
        f" It was made with {_plugins_of(save)}",
        code="needs_plugin",
    )


def _with_history_back(match: Match, save: Save) -> Match | None:
    """The last of a match's earlier saves, if nobody has played since and it now opens whole."""
    if not save.earlier or save.stopped or set(save.played_by or "") - {PLAYED_BY["luck"]}:
        return None
    with suppress(SaveError):
        whole, warning = read([*whole_texts(match)][-1], (), match.rules)
        if not warning:
            return evolve(whole, meta=match._meta, earlier_saves=save.earlier[:-1])
    return None


def check_size(text: str | bytes) -> None:
    is_bytes = isinstance(text, bytes) or text.isascii()
    if len(text if is_bytes else str(text).encode(errors="replace")) > MAX_SAVE_BYTES:
        raise SaveError(
            f"a save is at most {MAX_SAVE_BYTES // 10**6} MB, and this is larger", code="too_large"
        )


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise SaveError(
            f"a save holds at most {MAX_MOVES:,} moves, not {count:,}", code="too_large"
        )


def _parse(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, (str, bytes)):
        raise SaveError(
            f"loads takes the text of a save, not a {type(text).__name__}; load takes a path",
            code="not_a_save",
        )
    check_size(text)
    try:
        data = read_json(text)
    except ValueError as error:
        is_name = isinstance(text, str) and text.lower().endswith(".json")
        advice = "; loads takes the text of a save, and load a path" * is_name
        raise SaveError(
            f"this cannot be read as JSON: {error}{advice}", code="not_a_save"
        ) from error
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise SaveError("this is not a save: it has no format number", code="not_a_save")
    if data["format"] > FORMAT:
        raise SaveError(
            f"the save is in format {quoted(data['format'])}, which is newer than the format"
            f" {FORMAT} that this release reads: upgrade nathan-rules",
            code="too_new",
        )
    if isinstance(data.get("moves"), list):
        check_move_count(len(data["moves"]))
    return data


def _open(
    save: Save, data: dict[str, Any], rules: Rules, checksums: Checksums
) -> tuple[Match, str | None]:
    luck, meta, origin = _luck(save), freeze_meta(save.meta), _origin(save, rules)
    latest = origin if save.checkpoint is None else checked_resumption(save.checkpoint, rules)
    try:
        node = _replay(save, rules, origin, luck)
    except SaveError as error:
        if (change := _what_changed(save, rules, checksums)) is None:
            part = "moves" if checksums.game == save.checksums.game else "game"
            cause = f"{error}; and the checksum of its {part} is wrong"
            raise SaveError(f"the save is damaged: {cause}") from error
        _check_sum(checksums.game, save.checksums.game, "game")
        # Leave the error out, since the move that failed may be a secret draw or gift.
        warning = (
            f"{change}. Its moves no longer lead to where it was saved, so the match resumes from"
            " the start of its last turn, and keeps the old save within it"
        )
        return replay(rules, latest, luck, meta, (), carried(data, rules)), warning
    _check_sum(checksums.game, save.checksums.game, "game")
    _check_sum(checksums.moves, save.checksums.moves, "moves")
    node.has_replayed = True
    node.saved_moves = save.moves
    return Match(rules, origin, luck, meta, node, save.earlier), None


def _luck(save: Save) -> Luck | None:
    if save.seed is None:
        return None
    if not re.fullmatch(r"-?[0-9]{1,400}", save.seed):
        raise SaveError("the save is damaged: its seed is not a whole number")
    return Luck(int(save.seed))


def _origin(save: Save, rules: Rules) -> Opening | Resumption:
    if save.opening and not save.resumed_from:
        return Opening(*astuple(save.opening))
    if save.resumed_from and not save.opening:
        return checked_resumption(save.resumed_from, rules)
    raise SaveError("the save is damaged: it needs either an opening or a resumed_from")


def checked_resumption(checkpoint: SavedCheckpoint, rules: Rules) -> Resumption:
    resumption = resumption_at(checkpoint)
    if problems := list(islice(broken_invariants(rules, resumption.checkpoint), 10)):
        raise DamageError("the save's checkpoint is impossible", "; ".join(problems))
    return resumption


def _replay(
    save: Save, rules: Rules, origin: Opening | Resumption, luck: Luck | None
) -> HistoryNode:
    node = origin.first_node(rules)
    before_r14 = moves_before_r14(save)
    letters = (save.played_by or "").ljust(len(save.moves), PLAYED_BY["unknown"])
    for number, (notation, letter) in enumerate(zip(save.moves, letters, strict=False), start=1):
        try:
            move = read_built_in(notation) or parse_move(rules, notation)
            if (by_luck := node.chance_move(rules, luck)) not in (None, move):
                raise SaveError("the seed gives another outcome")
            play = play_without_turn_limit if number in before_r14 else HistoryNode.then
            node = play(
                node, rules, move, "luck" if by_luck else _PLAYED_BY_LETTER.get(letter, "unknown")
            )
        except NathanError as error:
            raise SaveError(f"move {number}, {quoted(notation)}, fails: {error}") from error
    is_settled = not node.chance_move(rules, luck)
    if save.stopped and not node.state.is_over:
        node = node.stopped(rules, save.stopped.winner, save.stopped.winners)
    is_same = is_settled and save.now in (None, digest_of(node.state))
    if not (is_same and _is_saved_checkpoint(last_checkpoint(node), save, rules)):
        raise SaveError("its moves do not lead to the position that was saved")
    return node


def _is_saved_checkpoint(found: SavedCheckpoint | None, save: Save, rules: Rules) -> bool:
    saved = save.checkpoint
    if found is None or saved is None:
        return found is saved
    position = as_release_wrote(found.position, saved.position, save, rules)
    found = evolve(found, position=position)
    return (found.moves, resumption_at(found)) == (saved.moves, resumption_at(saved))


def _what_changed(save: Save, rules: Rules, checksums: Checksums) -> str | None:
    """Why the same moves may now play differently, or `None` if the save must be damaged."""
    current = SavedRules.of(rules).credits
    is_older = save.rules_revision < RULES_REVISION  # That changes nothing without a plugin.
    if save.rules_revision > RULES_REVISION or (is_older and save.plugins):
        then = quoted(save.rules_revision)
        plugins = f", with {_plugins_of(save)}" if save.plugins else ""
        return f"the save is from revision {then} of the rules, not {RULES_REVISION}{plugins}"
    for plugin in save.plugins:
        if plugin not in current:
            name, version = quoted(plugin.name), quoted(plugin.version)
            return f"the save is from version {version} of the plugin {name}, which has changed"
    if checksums == save.checksums:  # An author may edit a rule and keep its version.
        return f"the save is intact, but {_plugins_of(save) or 'the game'} now plays differently"
    return None


def _plugins_of(save: Save) -> str:
    named = (
        f"the plugin {quoted(one.name)}" + (f" {quoted(one.version)}" if one.version else "")
        for one in save.plugins
    )
    return " and ".join(named)


def _check_sum(found: str, saved: str, part: str) -> None:
    if found != saved:
        raise SaveError(f"the save was edited or damaged: the checksum of its {part} is wrong")
