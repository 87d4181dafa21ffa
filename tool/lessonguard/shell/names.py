"""The paths that a word stands for: quotes, `~`, variables, braces and wildcards."""

import posixpath

from lessonguard.event import has_drive, is_outside
from lessonguard.quickregex import own_regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match


_ROOT = "\0"  # at the start of a value: the repository's root, whose own path we do not know
_LONGEST_PATH = 4096
_MOST_EXPANSIONS = 64
_PIECE = own_regex(
    r"""(?sx) \$?'(?P<literal>[^']*)' | \\(?P<escaped>.) | (?P<quote>")
    | \$(?P<variable>\w+) | \$\{(?P<braced>\w+)(?::?[?-][^}]*)?\}
    | (?P<substitution>\$\([^()]*\)|`[^`]*`) | (?P<unknown>[$`]|[<>]\() | [^'"\\$`<>]+ | ."""
)
_BRACES = own_regex(r"""(?s)'[^']*'|"(?:\\.|[^"\\])*"|\\.|\$\{[^}]*\}|\{([^{}]*,[^{}]*)\}""")


class Name:
    """A path, counted from the root unless it is absolute."""

    def __init__(self, path: str, is_glob: bool = False) -> None:
        self.path = path
        self.is_glob = is_glob

    def below(self, name: str, is_glob: bool = False) -> "Name":
        return Name(posixpath.join(self.path, name), self.is_glob or is_glob)


class Shell:
    """What a shell knows at one point of a line. Only a fresh copy is ever changed."""

    def __init__(self, directory: str | None, home: str, is_remote: bool = False) -> None:
        self.directory = directory
        self.is_remote = is_remote
        self.previous: str | None = None  # for `cd -`
        self.pushed: tuple[str | None, ...] = ()
        self.variables = {"HOME": home} if home else {}

    def copy(self) -> "Shell":
        shell = Shell(self.directory, "", self.is_remote)
        shell.previous = self.previous
        shell.pushed = self.pushed
        shell.variables = self.variables
        return shell

    def moved_to(self, directory: str | None) -> "Shell":
        shell = self.copy()
        shell.previous = self.directory
        shell.directory = directory
        return shell

    def folder(self, spelled: str) -> str | None:
        names = self.names(spelled)
        if len(names) != 1 or names[0].is_glob:
            return None
        return names[0].path

    def names(self, spelled: str) -> list[Name]:
        """Empty for a word that cannot be resolved."""
        names = []
        for alternative in _expand_braces(spelled):
            value = self.expand(alternative)
            if value and (path := self._resolve(value.path)) is not None:
                names.append(Name(path, value.is_glob))
        return names

    def expand(self, spelled: str) -> Name | None:
        """A word's value, not yet counted from anywhere."""
        if not spelled.startswith("~"):
            return self._expand_pieces(spelled)
        if spelled[1:2] not in ("", "/"):  # another user's home
            return None
        return self._expand_pieces("${HOME}" + spelled[1:])

    def _expand_pieces(self, spelled: str) -> Name | None:
        value = Name("")
        is_quoted = False
        at = 0
        while piece := _PIECE.match(spelled, at):
            at = piece.end()
            text: str | None = ""
            if piece["quote"]:
                is_quoted = not is_quoted
            elif is_quoted and piece["literal"] is not None:  # there an apostrophe is a letter
                text = piece[0][0]
                at = piece.start() + 1
            else:
                text = self._value_of(piece)
            if text is None or len(value.path) > _LONGEST_PATH:
                return None
            value.path += text
            if not is_quoted and piece.lastgroup not in ("literal", "escaped"):
                value.is_glob |= has_wildcard(text)
        return value

    def _value_of(self, piece: "Match[str]") -> str | None:
        kind = piece.lastgroup
        if kind is None:
            return piece[0]
        if kind in ("literal", "escaped"):
            return piece[kind].strip("\n")
        if kind in ("variable", "braced"):
            return self._variable(piece[kind])
        command = piece[0].strip("$()`").split()
        if command[:1] == ["pwd"]:
            return self._variable("PWD")
        if command == ["git", "rev-parse", "--show-toplevel"] and not is_outside(self.directory or ""):
            return _ROOT
        return None

    def _variable(self, name: str) -> str | None:
        if name not in ("PWD", "OLDPWD"):
            return self.variables.get(name)
        directory = self.directory if name == "PWD" else self.previous
        return None if directory is None else posixpath.join(_ROOT, directory)

    def _resolve(self, value: str) -> str | None:
        if value.startswith(_ROOT):
            path = "." + value[1:]
        elif value.startswith("/") or has_drive(value):
            path = value
        elif value and self.directory is not None:
            path = posixpath.join(self.directory, value)
        else:
            return None
        if "\0" in path or len(path) > _LONGEST_PATH:
            return None
        path = posixpath.normpath(path)
        return "" if path == "." else path


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text or "]" in text.partition("[")[2]


def _expand_braces(spelled: str) -> list[str]:
    if "," not in spelled or len(spelled) > _LONGEST_PATH:
        return [spelled]
    done: list[str] = []
    pending = [spelled]
    while pending and len(done) < _MOST_EXPANSIONS:
        text = pending.pop()
        braces = next((match for match in _BRACES.finditer(text) if match[1]), None)
        if not braces:
            done.append(text)
            continue
        for choice in reversed(braces[1].split(",")):
            pending.append(text[: braces.start()] + choice + text[braces.end() :])
    return list(dict.fromkeys(done))
