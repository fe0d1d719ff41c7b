"""An MkDocs hook that puts headings in the API reference, from the comments in `__all__`.

A comment on a line of its own in a module's `__all__` starts a group, and is its heading. A module
with no such comment is left as mkdocstrings shows it.
"""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"

# An instruction to mkdocstrings, with its indented options.
DIRECTIVE = re.compile(r"^::: (?P<module>\S+)\n(?: +.*\n?)*", re.MULTILINE)
EXPORTS = re.compile(r"^__all__ = \[.*\n((?:(?: +.*)?\n)+)\]", re.MULTILINE)
GROUP = re.compile(r"^ +# (.+)\n((?: +\".*\n)+)", re.MULTILINE)
QUOTED = re.compile(r'"(\w+)"')

DOCSTRING = """::: {module}
    options:
      members: false
"""
NAME = """::: {module}.{name}
    options:
      heading_level: 3
      show_root_heading: true
      show_root_full_path: false
"""


def on_page_markdown(markdown: str, **_: object) -> str:
    return DIRECTIVE.sub(lambda found: grouped(found["module"]) or found[0], markdown + "\n")


def groups(module: str) -> dict[str, list[str]]:
    """The names that a module exports, by heading. Empty if its `__all__` has no headings."""
    path = SOURCE.joinpath(*module.split("."))
    files = [file for file in (path / "__init__.py", path.with_suffix(".py")) if file.exists()]
    exports = "".join(EXPORTS.findall(files[0].read_text(encoding="utf-8"))) if files else ""
    found = {heading: QUOTED.findall(lines) for heading, lines in GROUP.findall(exports)}
    if found and [name for names in found.values() for name in names] != QUOTED.findall(exports):
        raise RuntimeError(f"each name in {module}.__all__ must be under one heading")
    return found


def grouped(module: str) -> str:
    """The module's docstring, a link to each group, and the groups. Empty if it has none."""
    found = groups(module)
    if not found:
        return ""
    links = (f"[{heading}](#{heading.lower().replace(' ', '-')})" for heading in found)
    parts = [DOCSTRING.format(module=module), " · ".join(links) + "\n"]
    for heading, names in found.items():
        parts.append(f"## {heading}\n")
        parts += [NAME.format(module=module, name=name) for name in names]
    return "\n".join(parts)
