"""Parsing TOML and JSON decks."""

import re
import tomllib

from ..._core.values.limits import MAX_JSON_DEPTH
from ..._findings import Problem
from ..._parsing.strict_json import read_json

_KEY_PART = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
# tomllib takes quadratic time over a key such as a.a.a.a…
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t\[]*(?:{_KEY_PART}[ \t]*\.[ \t]*){{{MAX_JSON_DEPTH}}}"
# A string or a comment, closed or not, or else a no-break space outside them.
_STRING_OR_SPACE = (
    r'''(?s)("""(?:[^\\]|\\.)*?(?:"{3,5}|\\?$)|"(?:[^"\\\n]|\\.)*"?|'''
    r"""'''.*?(?:'{3,5}|$)|'[^'\n]*'?|#[^\n]*)|[\xa0\u202f]"""
)


def _plain_spaces(text: str) -> str:
    """Replace the no-break spaces outside strings, which French typing puts around `=` and `:`."""
    if "\xa0" not in text and "\u202f" not in text:
        return text
    return re.sub(_STRING_OR_SPACE, lambda found: found[1] or " ", text)


def parse_toml(text: str) -> object:
    if re.search(_DEEP_KEY, text):
        raise Problem("too_deep", limit=MAX_JSON_DEPTH)
    try:
        return tomllib.loads(_plain_spaces(text))
    except RecursionError:
        raise Problem("too_deep", limit=MAX_JSON_DEPTH) from None
    except ValueError as error:
        raise Problem("bad_syntax", syntax="TOML", cause=str(error)[:200]) from error


def parse_json(text: str) -> object:
    try:
        data = read_json(_plain_spaces(text))
    except ValueError as error:
        raise Problem("bad_syntax", syntax="JSON", cause=str(error)) from error
    return {"cards": data} if isinstance(data, list) else data
