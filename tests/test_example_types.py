"""The check of the examples' types finds a mistake, and reports it at its line in the page."""

import re

from tools import example_types

PAGE = """\
# A page

```python
count = 1
```

```sh
not Python
```

- In a list:

    ```pycon
    >>> for letter in "ab":
    ...     count = letter
    >>> count
    'b'
    ```

```python
def untyped(value):
    return value
```
"""


def test_mistakes_are_reported_with_the_page_and_the_line(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(example_types, "ROOT", tmp_path)  # Away from the project's mypy settings.
    page = tmp_path / "page.md"
    page.write_text(PAGE, encoding="utf-8")
    for _ in ("fresh", "from mypy's cache"):
        assert example_types.check([page]) == 1
        errors = re.findall(r"(?m)^(\S+): error: .*\[(\S+)\]$", capsys.readouterr().out)
        assert errors == [("page.md:15", "assignment"), ("page.md:21", "no-untyped-def")]
