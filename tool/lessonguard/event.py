"""One call of one tool, whether it is live, stands in a transcript or is a guard's example.

Every hook run imports this module, so its records are plain classes.
"""

from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lessonguard.memory import Memory

BASH, EDIT, WRITE, READ, WEB_FETCH, STOP = "Bash", "Edit", "Write", "Read", "WebFetch", "Stop"
SKILL, AGENT = "Skill", "Agent"
FILE_TOOLS = (EDIT, WRITE, READ)
MCP = "mcp__"  # starts the name of each MCP tool
# The languages of an event's text, beside bash for a command and plain text for an edit.
POWERSHELL, PATCH = "powershell", "patch"
NAMES_ONLY = "names"  # in place of a language, for a search that prints nothing of the files themselves
# The ways in which git may not have a file as it is.
MODIFIED, UNTRACKED, IGNORED = "modified", "untracked", "ignored"
MAX_COMMAND = 1 << 20
MAX_INPUT = 16 << 20
TOP_BYTES, TOP_LINES = 4096, 30  # the part of a file that `header` sees


class UnrecordedError(Exception):
    """A fact that the hook would have read, and that a transcript does not hold."""


class Facts:
    """What is known of an event's surroundings. Each source of events has its own kind, which answers when asked.

    An answer of None means that it cannot be told, and a condition then holds. Paths are as `locate` gives them.
    """

    home = ""  # what `~` stands for
    knows_directory = True
    needs_are_met = False

    def __init__(self, root: str = "", follows_links: bool = False) -> None:
        self.root = root  # of the repository
        self.follows_links = follows_links  # only where the paths are this machine's, as it is now
        self.memory: Memory | None = None

    def locate(self, path: str) -> str:
        """A path as guards see it: from the root, which is "" itself, or else absolute."""
        return relative_to(self.root, joined(self.root, path), self.follows_links)

    def system(self) -> str | None:
        return None

    def shell(self) -> str | None:
        return None

    def branch(self, directory: str) -> str | None:
        """Empty for a detached HEAD."""
        return None

    def existing(self, path: str, is_glob: bool = False) -> list[str] | None:
        """The files and folders that a name, or a glob as the shell reads it, stands for."""
        return None

    def exists(self, name: str) -> bool | None:
        """For a name that a guard gives, which may have wildcards."""
        found = self.existing(self.locate(name.lstrip("/")), is_glob="*" in name or "?" in name)
        return None if found is None else bool(found)

    def files_in(self, folder: str) -> list[str] | None:
        return None

    def is_dirty(self, kind: str, directory: str) -> bool | None:
        """Whether the working tree around a directory has a file of this kind."""
        return None

    def unsaved(self, kind: str, paths: "Sequence[str]") -> list[str] | None:
        """The files of this kind at or below some paths that exist. A folder may stand for all that is in it."""
        return None

    def text(self, path: str, only_top: bool = False) -> str | None:
        """Empty where there is no such file."""
        return None


class Event:
    """`text` is the command, what goes into the file at `path`, a patch, a URL, or an MCP call's arguments."""

    __slots__ = (
        "conversation",
        "directory",
        "facts",
        "failed",
        "id",
        "language",
        "old",
        "output",
        "path",
        "refused",
        "scene",
        "text",
        "tool",
    )

    def __init__(
        self,
        tool: str,
        text: str = "",
        path: str = "",
        *,
        old: str = "",
        directory: str = "",
        language: str = "",
        facts: Facts | None = None,
    ) -> None:
        self.tool = tool
        self.text = text
        self.path = path
        self.old = old  # what an edit replaces
        self.directory = directory  # where the agent is
        self.language = language
        self.facts = facts or Facts()
        self.id = ""
        self.conversation = ""
        self.scene = ""  # for an example that says more than a command or an edit: all that it says, as JSON
        # How it ended. These texts are not masked.
        self.output: str | None = None  # None until it has run
        self.failed: bool | None = None  # None: not known, or it has not run
        self.refused = False  # by the person, a hook or a sandbox

    @property
    def is_command(self) -> bool:
        return self.tool == BASH

    @property
    def is_too_long(self) -> bool:
        return self.is_command and len(self.text) > MAX_COMMAND

    def copy(self) -> "Event":
        event = Event(self.tool)
        for name in Event.__slots__:
            setattr(event, name, getattr(self, name))
        return event

    def among(self, facts: Facts) -> "Event":
        """A copy in these surroundings, with its paths counted from their root."""
        event = self.copy()
        event.facts = facts
        if self.path:
            event.path = facts.locate(joined(self.directory, self.path))
        if self.directory:
            event.directory = facts.locate(self.directory)
        return event

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._input() == other._input()

    def __hash__(self) -> int:
        return hash(self._input())

    def __repr__(self) -> str:
        return f"Event{self._input()}"

    def _input(self) -> tuple[str, ...]:
        return (self.tool, self.text, self.path, self.old, self.directory, self.language, self.scene)


def has_drive(path: str) -> bool:
    """Whether it is a path of Windows: `C:\\x`, `C:/x` or `/C:/x`."""
    path = path.removeprefix("/")
    return path[1:3] in (":", ":/", ":\\") and path[0].isalpha()


def from_drive(path: str) -> str:
    """One spelling, which this machine takes for absolute, of all that programs on Windows have for a path.

    Git Bash has `/c/x`, and editors have `/c:/x` and `file:///C:/x`. A path that names no drive stays as it is.
    """
    if path.startswith("file:///"):
        from urllib.parse import unquote

        path = unquote(path.removeprefix("file://"))
    if path[:1] == "/" and path[1:2].isalpha() and path[2:3] in ("", "/"):
        path = f"{path[1]}:{path[2:]}"
    if not has_drive(path):
        return path
    path = path.removeprefix("/").replace("\\", "/")
    path = f"{path[0].upper()}:/{path[3:]}"
    return path if os.name == "nt" else f"/{path}"


def joined(folder: str, path: str) -> str:
    """Where a path leads from a folder. That folder tells whether `/c/x` names a drive."""
    if has_drive(folder):
        folder = from_drive(folder)
        path = from_drive(path)
    if path.startswith("/"):  # Windows would put the folder's drive before it
        return path
    return os.path.join(folder, path)


def relative_to(root: str, path: str, follow_links: bool = True) -> str:
    """A path from the repository's root, or absolute outside it, with forward slashes."""
    path = os.path.normpath(path).replace("\\", "/")
    if not root or not _is_absolute(path):
        return "" if path == "." else path
    inside = _below(root, path)
    if inside is None and follow_links and path.isprintable():  # `realpath` raises on a NUL
        inside = _below(root, os.path.realpath(path).replace("\\", "/"))
    return path if inside is None else inside


def _below(root: str, path: str) -> str | None:
    """The rest of a path that starts with the root. Windows is blind to case."""
    root = root.replace("\\", "/") + "/"
    start = f"{path}/"[: len(root)]
    if start == root or (has_drive(root) and start.lower() == root.lower()):
        return path[len(root) :]
    return None


def _is_absolute(path: str) -> bool:
    return path.startswith("/") or has_drive(path)


def is_outside(path: str) -> bool:
    """Of a path as guards see it."""
    return _is_absolute(path) or path == ".." or path.startswith("../")


def is_within(path: str, folder: str) -> bool:
    if not folder:
        return not is_outside(path)
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def top_of(text: str) -> str:
    return "\n".join(text[:TOP_BYTES].split("\n")[:TOP_LINES])


def read_top(file: str) -> str:
    """Empty for anything but a plain file that can be read. Opening a pipe would hang."""
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return ""
    with open(file, "rb") as stream:
        return top_of(stream.read(TOP_BYTES).decode(errors="replace").lstrip("\ufeff").replace("\r\n", "\n"))


def without_colours(output: str) -> str:
    """As patterns see it, also with plain line ends. This is on the path of every call, which has no regexes."""
    output = output.replace("\r\n", "\n")
    first, *pieces = output.split("\x1b[")
    return first + "".join([piece.lstrip("0123456789;:?")[1:] for piece in pieces])
