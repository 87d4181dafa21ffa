"""The `paths` of a guard. They read like lines of a .gitignore, plus `{a,b}`."""

import re
from functools import cache

_TOKEN = re.compile(r"\*\*/|\*\*|\[!?\w[\w-]*\]|\{[^{}]*,[^{}]*\}|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def selects(globs: list[str], path: str) -> bool:
    """The last glob that fits decides, and one that starts with `!` takes paths out again."""
    for glob in reversed(globs):
        if _compile(glob.removeprefix("!")).fullmatch(path):
            return not glob.startswith("!")
    return not globs or globs[0].startswith("!")


@cache
def _compile(glob: str) -> re.Pattern[str]:
    glob = glob.rstrip("/")
    start = "/?" if "/" in glob else "(?:.*/)?"
    return re.compile(start + _translate(glob.removeprefix("./").lstrip("/")) + "(?:/.*)?", re.DOTALL)


def _translate(glob: str) -> str:
    parts = []
    for token in _TOKEN.findall(glob):
        if token in _WILDCARDS or len(token) == 1:
            parts.append(_WILDCARDS.get(token) or re.escape(token))
        elif token.startswith("{"):
            parts.append(f"(?:{'|'.join(map(_translate, token[1:-1].split(',')))})")
        else:
            parts.append(token.replace("[!", "[^"))
    return "".join(parts)
