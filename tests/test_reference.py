"""The API reference has a sentence on every public name, and shows how each value is made."""

import re
from pathlib import Path

import griffe
import pytest

import nathan_rules as nr
from tools.reference_groups import on_page_markdown
from tools.reference_signatures import Signatures

HOOKS = "nathan_rules._core.plugins.hookspecs"
REFERENCE = Path(__file__).parents[1] / "docs" / "reference.md"


def public_modules():
    """The modules whose names the reference shows, in the order of its links."""
    links = re.findall(r"\((reference/\w+\.md)\)", REFERENCE.read_text(encoding="utf-8"))
    pages = "".join((REFERENCE.parent / link).read_text(encoding="utf-8") for link in links)
    # A page that picks its `members` shows no module's names: the hooks, or a docstring alone.
    return re.findall(r"(?m)^::: (\S+)\n(?!\s+options:\s+members:)", pages)


@pytest.fixture(scope="module")
def source():
    """The package as mkdocstrings reads it, by dotted path."""
    return griffe.load(
        "nathan_rules",
        search_paths=[Path(__file__).parents[1] / "src"],
        docstring_parser="google",
        docstring_options={"warnings": False},
        extensions=griffe.load_extensions(Signatures),
    ).modules_collection


def described_members(kind):
    """The members that have a docstring or a line under `Attributes:`, here or in a base."""
    for owner in (kind, *kind.mro()):
        yield from (name for name, member in owner.members.items() if member.docstring)
        for section in owner.docstring.parsed if owner.docstring else ():
            if section.kind is griffe.DocstringSectionKind.attributes:
                yield from (line.name for line in section.value if line.description)


def test_every_public_name_and_attribute_has_a_sentence(source):
    paths = [f"{module}.{name}" for module in public_modules() for name in source[module].exports]
    missing = []
    for path in (*public_modules(), *paths, f"{HOOKS}.PluginHooks", f"{HOOKS}.RuleHooks"):
        if not source[path].docstring:
            missing.append(path)
        if source[path].is_class:
            bare = set(source[path].members) - set(described_members(source[path]))
            missing += [f"{path}.{name}" for name in bare if not name.startswith("_")]
    assert paths
    assert missing == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Give", "Give(card, to)"),
        ("Chose", "Chose(*, seat, move, by_chance)"),
        ("Won", "Won(*, seat, winners=..., reason='')"),
        ("plugin.Announce", "Announce(text, *, values=(), to=None)"),
    ],
)
def test_a_class_is_shown_as_it_is_called(source, name, shown):
    assert source[f"nathan_rules.{name}.__init__"].signature(name=name.split(".")[-1]) == shown


def test_the_main_module_is_shown_in_the_groups_of_its_exports():
    page = (REFERENCE.parent / "reference" / "nathan_rules.md").read_text(encoding="utf-8")
    shown = re.findall(r"(?m)^(?:## |::: nathan_rules\.)(.*)", on_page_markdown(page))
    assert shown[:2] == ["Rules", "make_rules"]
    assert shown[shown.index("Moves") + 1] == "Move"
    assert [line for line in shown if line in nr.__all__][1:] == nr.__all__  # After "Rules".


def test_a_module_without_groups_keeps_its_options():
    page = "::: nathan_rules.render\n    options:\n      members: false\n"
    assert on_page_markdown(page).strip() == page.strip()
