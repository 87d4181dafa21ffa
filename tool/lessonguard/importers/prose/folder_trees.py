"""A drawing of the project's folders, in which a comment may close one."""

import re
from collections.abc import Iterator

_ENTRY = re.compile(r"(?P<indent>[\s\u2500-\u257f|`+-]*)(?P<name>[\w.*][\w.*/-]*)(?P<comment>\s.*)?")
_CLOSED = re.compile(
    r"(?i)\b(do not|don't|never) (hand-|manually )?(edit|modify|touch)( by hand| manually| directly)?\W*$"
)


def closed_paths(lines: list[str]) -> Iterator[str]:
    parents: list[tuple[int, str]] = []
    for line in lines:
        entry = _ENTRY.fullmatch(line)
        if not entry:
            continue
        depth, name = len(entry["indent"]), entry["name"]
        parents = [parent for parent in parents if parent[0] < depth]
        if _CLOSED.search(entry["comment"] or "") and re.search(r"[./]", name):
            yield _path(parents, name)
        if name.strip("./"):
            parents.append((depth, name.rstrip("/")))


def _path(parents: list[tuple[int, str]], name: str) -> str:
    """A lone name on the top line may be the repository itself, so it is left out, and any depth matches."""
    folders = [folder for indent, folder in parents if indent or "/" in folder]
    return "/".join(["**", *folders, name])
