"""The `paths` of a guard. They read like lines of a .gitignore, plus `{a,b}`.

A library translates each glob when the guard is compiled, so the hook only runs the regexes.
"""

from lessonguard import prepared
from lessonguard.quickregex import compiled, own_regex, program_of

# A translated glob: its regex, whether it is counted from the root, whether it names only folders, and the
# longest text that it spells out.
Glob = tuple[str, bool, bool, str]
_SPECIAL = own_regex(r"[*?\[{\\]")
_NAME_WITH_WILDCARD = own_regex(r"[^/]*[*?\[]")


class GlobError(ValueError):
    """A glob that cannot be translated."""


def prepare(glob: str) -> None:
    program_of(translate(glob)[0])


def translate(glob: str) -> Glob:
    translated: Glob = prepared.result(f"glob {glob}", lambda: _translate(glob))
    return translated


def _translate(glob: str) -> Glob:
    from wcmatch import glob as wildcards

    text = glob.removeprefix("!")
    is_anchored = "/" in text.rstrip("/")
    flags = wildcards.GLOBSTAR | wildcards.BRACE | wildcards.DOTGLOB | wildcards.FORCEUNIX
    try:
        alternatives, _ = wildcards.translate(text.removeprefix("./").strip("/"), flags=flags)
    except Exception as error:  # its exceptions have no public base class
        raise GlobError(f"`{glob}` cannot be read as a glob: {error}.") from None
    return "|".join(alternatives) or "(?!)", is_anchored, text.endswith("/"), _longest_literal(text)


def _longest_literal(glob: str) -> str:
    plain_start = compiled(r"[\[{\\]").split(glob)[0]
    return max(compiled(r"[*?/]").split(plain_start.removeprefix("./")), key=len)


def spells(glob: str, folder: str) -> bool:
    """Whether a glob names this very folder, counted from the root. `folder` ends in a slash."""
    return compiled(translate(glob)[0]).match(folder) is not None


def leads_into(globs: list[str], folder: str, is_glob: bool) -> bool:
    """Whether a glob spells its way through a folder, which then holds selected files whatever is on the disk."""
    names = folder.split("/") if folder else []
    for spelled in map(_spelled_folders, _positive(globs)):
        if not spelled or len(names) > len(spelled):
            continue
        if names == spelled[: len(names)] or (is_glob and _expand_to(names, spelled)):
            return True
    return False


def _expand_to(wildcards: list[str], folders: list[str]) -> bool:
    from fnmatch import fnmatchcase  # it imports `re`

    return all(map(fnmatchcase, folders, wildcards))


def may_reach(globs: list[str], path: str) -> bool:
    """False where no selected file can lie at or below a path or glob, so that the disk need not be read."""
    names = _NAME_WITH_WILDCARD.split(path)[0].rstrip("/").split("/")
    if not globs or globs[0].startswith("!") or names == [""]:
        return True
    for spelled in map(_spelled_folders, _positive(globs)):
        if all(part == name for part, name in zip(spelled, names, strict=False)):
            return True
    return False


def _positive(globs: list[str]) -> list[str]:
    return [glob for glob in globs if not glob.startswith("!")]


def _spelled_folders(glob: str) -> list[str]:
    """Those that it starts with, from the root, before any wildcard."""
    if not translate(glob)[1]:
        return []
    return _SPECIAL.split(glob.removeprefix("./").lstrip("/"))[0].split("/")[:-1]


def selects(globs: list[str], path: str) -> bool:
    """The last glob that fits decides. A list that starts by taking paths out starts from all of them."""
    for glob in reversed(globs):
        if _fits(translate(glob), path):
            return not glob.startswith("!")
    return not globs or globs[0].startswith("!")


def _fits(glob: Glob, path: str) -> bool:
    """As in git, a glob that fits a folder fits all that is in it."""
    regex, is_anchored, folders_only, literal = glob
    if literal not in path:  # spares compiling the regex
        return False
    names = path.lstrip("/").split("/")
    if folders_only:
        names.pop()
    for depth, name in enumerate(names, 1):
        if is_anchored:
            name = "/".join(names[:depth])
        if compiled(regex).match(name):
            return True
    return False
