"""Finding a plugin's hook implementations, refusing wrong ones, and calling the rest safely.

pluggy holds the specifications, collects what `@hookimpl` marks, and names their arguments. We make
the calls ourselves. pluggy would go from last to first, and could not skip a hook that has had its
say, or that does not hear this kind of effect. Its call is also several times slower than ours,
though still shorter than a move.
"""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import itemgetter
from types import ModuleType
from typing import Any, TypeVar

import pluggy
from attrs import frozen

from ..values.errors import PluginError
from ..values.events import Event
from ..values.moves import Move
from ..values.naming import quoted, suggestion
from ..values.tasks import Effect, Prompt
from .annotations import annotations_of, evaluate, parameters_of, union_members
from .hookspecs import PROJECT, PluginHooks, RuleHooks

T = TypeVar("T")

LAST = 1  # The `stage` of a hook that is marked `trylast`.
_SUBJECTS: dict[str, type] = {"effect": Effect, "event": Event, "move": Move}


@frozen(eq=False)
class Hook:
    """One implementation of a hook.

    Attributes:
        author: The name under which an error blames it.
        owner: The house rule, instruction or plugin that it belongs to.
        owner_id: A number for its owner that is the same in every process, so a state can hold it.
        stage: -1 if it is marked `tryfirst`, 1 if `trylast`, and else 0.
        hears: The kinds of effect, event or move that its annotation names.
        arguments: The names of the arguments that it takes.
        pick: Selects them out of the specification's arguments.
    """

    author: str
    owner: object
    owner_id: int
    stage: int
    hears: tuple[type, ...]
    function: Callable[..., object]
    arguments: tuple[str, ...]
    pick: Callable[[tuple[object, ...]], Sequence[object]]

    def ask(self, check_answer: Callable[[Any], T], *arguments: object) -> T | None:
        """Call it and check its answer. One `try` covers both, since a generator runs when read."""
        try:
            answer = self.function(*self.pick(arguments))
            return None if answer is None else check_answer(answer)
        except EndlessHookError as error:  # Drop the hundreds of calls that led to it.
            raise error.with_traceback(None) from None
        except Exception as error:
            raise blame(self.author, error) from error

    def twins_that_answer(
        self, answer: T, among: Iterable[Hook], check_answer: Callable[[Any], T], *arguments: object
    ) -> list[Hook]:
        """The hooks of other instructions of this class that give this answer to the same call.

        They count as one with this hook, or a rule would be twice as strong in a deck that prints
        it with two different numbers.
        """
        twins = (hook for hook in among if hook.author == self.author and hook is not self)
        return [twin for twin in twins if twin.ask(check_answer, *arguments) == answer]


class EndlessHookError(PluginError):
    """A hook called the engine, which called that hook again, until Python's stack was full."""


class HookIndex(dict[type, tuple[Hook, ...]]):
    """The hooks to call for each kind of effect, event or move. It is filled on first use.

    So a rule costs nothing where its annotation gives it no say.
    """

    def __init__(self, hooks: Iterable[Hook]) -> None:
        self.hooks = tuple(hooks)

    def __missing__(self, kind: type) -> tuple[Hook, ...]:
        hooks = (hook for hook in self.hooks if issubclass(kind, hook.hears))
        needs_exact = getattr(kind, "_needs_exact_annotation", False)
        self[kind] = tuple(hook for hook in hooks if kind in hook.hears or not needs_exact)
        return self[kind]


class OfferAndVetoIndex(dict[type[Prompt], bool]):
    """Whether any hook can change the moves of each kind of prompt. It is filled on first use."""

    def __init__(self, offer: tuple[Hook, ...], forbid: HookIndex) -> None:
        self.offer, self.forbid = offer, forbid

    def __missing__(self, prompt: type[Prompt]) -> bool:
        is_heard = not prompt.kinds or any(self.forbid[kind] for kind in prompt.kinds)
        self[prompt] = prompt.stream is None and (is_heard or bool(self.offer))
        return self[prompt]


def blame(author: str, error: BaseException) -> PluginError:
    if isinstance(error, PluginError):  # A hook called the engine, which has named the culprit.
        return PluginError(str(error))
    if isinstance(error, RecursionError) and (hook := _hook_inside_itself()):
        return EndlessHookError(
            f"{hook.author}: it calls the engine, which calls this hook again, without end."
            " legal_moves, why_not, view, apply and step all run hooks: read the fields of the"
            " state or the view that the hook is given instead"
        )
    return PluginError(f"{author}: {type(error).__name__}: {error}")


def _hook_inside_itself() -> Hook | None:
    """The hook with the most calls under way, if it has several. The innermost may be blameless.

    Such calls are not refused beforehand, since a hook may well look a move or two ahead.
    """
    calls = Counter[Hook]()
    frame = inspect.currentframe()
    while frame is not None:
        if frame.f_code is Hook.ask.__code__:
            calls[frame.f_locals["self"]] += 1
        frame = frame.f_back
    return next((hook for hook, count in calls.most_common(1) if count > 1), None)


def author_of(kind: type, method: str) -> str:
    """How errors name a rule's or an effect's method: `my_plugin.Bump.nathan_after ('bump')`."""
    name = f" ({kind.name!r})" if hasattr(kind, "name") else ""
    return f"{kind.__module__}.{kind.__name__}.{method}{name}"


def as_reason(answer: object) -> str:
    if type(answer) is not str or not answer:
        raise TypeError(f"answer with a reason or with None, not {quoted(answer)}")
    return answer


@cache
def specifications(specs: type) -> dict[str, tuple[str, ...]]:
    """The arguments of each hook that a class marks with `@hookspec`."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(specs)
    callers: dict[str, pluggy.HookCaller] = vars(manager.hook)
    return {name: caller.spec.argnames for name, caller in callers.items() if caller.spec}


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """Skip what cannot be a hook, since inspecting it is most of the cost."""
        members = vars(plugin) if isinstance(plugin, ModuleType) else {}
        if name.startswith("__") or (name in members and not inspect.isroutine(members[name])):
            return None
        return pluggy.PluginManager.parse_hookimpl_opts(self, plugin, name)


def find_hooks(
    owner: object, specs: type, author: Callable[[str], str], owner_id: int = 0
) -> dict[str, Hook]:
    """The implementations of `specs` on a plugin or a rule, by name."""
    manager = _Manager(PROJECT)
    manager.register(owner, name="owner")
    for name in dir(owner):
        unmarked = name.startswith("nathan_") and not manager.parse_hookimpl_opts(owner, name)
        if unmarked and inspect.isroutine(inspect.getattr_static(owner, name, None)):
            raise PluginError(f"{author(name)}: it needs the @hookimpl decorator")
    hooks, known = {}, specifications(specs)
    for caller in manager.get_hookcallers(owner) or ():
        name, implementations = caller.name, caller.get_hookimpls()
        try:
            if name in known:
                hooks[name] = _as_hook(name, implementations, known[name], author(name), owner_id)
            else:
                _check_optional(name, implementations, known)
        except Exception as error:
            raise PluginError(f"{author(name)}: {error}") from error
    return hooks


def _check_optional(
    name: str, implementations: Sequence[pluggy.HookImpl], known: Iterable[str]
) -> None:
    """Refuse an unexpected hook, unless it is marked optional, as one of a later release is."""
    if name in specifications(RuleHooks):
        raise TypeError("this hook must be a method of a HouseRule or an Instruction")
    if name in specifications(PluginHooks):
        raise TypeError("this hook must be a function of the plugin's module")
    if not all(implementation.optionalhook for implementation in implementations):
        raise TypeError(f"there is no such hook; {suggestion(name, known)}")


def _as_hook(
    name: str,
    implementations: Sequence[pluggy.HookImpl],
    offered: Sequence[str],
    author: str,
    owner_id: int,
) -> Hook:
    implementation, *others = implementations
    function = implementation.function
    if others:
        raise TypeError("it is implemented twice; write one function that hears both kinds")
    if implementation.wrapper or implementation.hookwrapper:
        raise TypeError("a wrapper is not supported: answer with a list that holds the effect")
    if implementation.tryfirst and implementation.trylast:
        raise TypeError("it cannot be both tryfirst and trylast")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError("it cannot be async: to wait for a player, answer with Ask")
    if name == "nathan_instead" and inspect.isgeneratorfunction(function):
        raise TypeError(
            "it cannot be a generator, since yielding nothing would be ambiguous:"
            " return None to leave the effect, or a list to replace it"
        )
    checked_arguments(function, offered)  # pluggy leaves out keyword-only and starred ones.
    wanted = (*implementation.argnames, *implementation.kwargnames)
    hears = (_heard_by(function, argument) for argument in offered if argument in _SUBJECTS)
    return Hook(
        author=author,
        owner=implementation.plugin,
        owner_id=owner_id,
        stage=implementation.trylast - implementation.tryfirst,
        hears=next(hears, ()),
        function=function,
        arguments=wanted,
        pick=_picker(wanted, offered),
    )


def checked_arguments(function: Callable[..., object], offered: Sequence[str]) -> tuple[str, ...]:
    """The names of a hook's or a bot's arguments, each of which must be plain and on offer."""
    parameters = parameters_of(function)
    for name, parameter in parameters.items():
        if name not in offered:
            raise TypeError(f"there is no argument {name!r}; {suggestion(name, offered)}")
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.POSITIONAL_ONLY):
            raise TypeError(f"{name!r} must be a plain argument, not keyword-only or starred")
    return tuple(parameters)


def _picker(
    wanted: Sequence[str], offered: Sequence[str]
) -> Callable[[tuple[object, ...]], Sequence[object]]:
    """A function that selects the wanted arguments out of the offered ones."""
    places = [offered.index(name) for name in wanted]
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def _heard_by(function: Callable[..., object], argument: str) -> tuple[type, ...]:
    """The classes that an argument's annotation names."""
    base = _SUBJECTS[argument]
    try:
        hint = evaluate(annotations_of(function).get(argument, base), function)
    except NameError as error:
        raise TypeError(
            f"the annotation of {argument!r} says what the hook hears, so it must name a class"
            f" that its module imports or defines at the top level: {error}"
        ) from error
    kinds = union_members(base if hint in (Any, object) else hint)
    for kind in kinds:
        if not (isinstance(kind, type) and issubclass(kind, base)):
            raise TypeError(
                f"{argument!r} is annotated {quoted(kind)}, not a kind of {base.__name__}"
            )
    return kinds


def check_value(value: object) -> None:
    """Refuse what a state could not hold: anything that can change, or compares by identity."""
    kind = type(value)
    # attrs gives every frozen class the same __setattr__.
    is_frozen = "__attrs_attrs__" in vars(kind) and kind.__setattr__ is Hook.__setattr__
    if not is_frozen or kind.__hash__ in (None, object.__hash__):
        raise TypeError(f"{kind.__name__} needs the @frozen decorator of attrs")
    check_hashable(value)


def check_hashable(value: object) -> None:
    try:
        hash(value)
    except TypeError as error:
        raise TypeError(f"{quoted(value)} holds something mutable; use a tuple") from error
