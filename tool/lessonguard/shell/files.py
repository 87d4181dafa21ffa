"""What a call does to a file, and the `apply_patch` format, in which one call adds and changes many."""

from lessonguard.event import EDIT, READ, WRITE, Event
from lessonguard.lazy import cached_property
from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# What happens to a file.
EDITS = "edits"  # `old` becomes `text`, or `text` is appended
REWORKS = "reworks"  # it is changed in place, in a way that the call does not spell
WRITES = "writes"  # `text` is all that it holds afterwards
OVERWRITES = "overwrites"  # it gets content that the call does not spell: a copy, or a program's output
RECEIVES = "receives"  # another file is moved onto it
DELETES = "deletes"
MOVES = "moves"  # away
READS = "reads"
SEARCHES = "searches"  # it is read, and may be a folder
NAMES = "names"  # nothing that we know of

_TOOLS = {EDITS: EDIT, REWORKS: EDIT, WRITES: WRITE, OVERWRITES: WRITE, RECEIVES: WRITE, READS: READ, SEARCHES: READ}
_HEADERS = {"*** Add File": WRITES, "*** Update File": EDITS, "*** Delete File": DELETES}
_MOVE = "*** Move to:"


class FileUse:
    def __init__(self, effect: str, path: str, text: str = "", old: str = "", is_glob: bool = False) -> None:
        self.effect = effect
        self.path = path
        self.text = text
        self.old = old
        self.is_glob = is_glob  # the shell expands the path
        self.is_remote = False  # it lies on another machine or in a container

    @property
    def tool(self) -> str:
        """The one that would have done the same, if there is one."""
        return _TOOLS.get(self.effect, "")

    @property
    def is_removed(self) -> bool:
        return self.effect in (DELETES, MOVES)

    @property
    def may_be_folder(self) -> bool:
        return self.is_removed or self.effect in (SEARCHES, RECEIVES)

    @property
    def may_create(self) -> bool:
        """Whether the call makes the file, if there is none. One that is moved is still someone's work."""
        return self.effect in (EDITS, WRITES, OVERWRITES) and not self.old and not self.is_glob

    @property
    def replaces_all(self) -> bool:
        return self.effect in (WRITES, DELETES)

    @property
    def is_text_known(self) -> bool:
        return self.effect in (EDITS, WRITES, DELETES)

    @cached_property
    def text_with_path(self) -> str:
        """What patterns see. It is asked for only once the file's path and text are settled."""
        return self.path + "\n" + self.text.replace("\r\n", "\n")

    def counts_for(self, tools: "Sequence[str]", has_pattern: bool) -> bool:
        """A pattern is about text that goes into a file, so only a guard without one sees a removal."""
        if self.is_removed:
            return not has_pattern and (EDIT in tools or WRITE in tools)
        return self.tool in tools


def use_of(event: Event) -> FileUse:
    """Of a tool that names one file."""
    if event.tool == READ:
        return FileUse(SEARCHES, event.path, is_glob="*" in event.path)
    return FileUse(WRITES if event.tool == WRITE else EDITS, event.path, event.text, event.old)


def read_patch(patch: str, directory: str) -> list[FileUse]:
    """Each file, with the lines that it gains and loses."""
    files: list[FileUse] = []
    for header, name, lines in _sections(patch):
        file = FileUse(_HEADERS[header], os.path.join(directory, name), _marked("+", lines), _marked("-", lines))
        files.append(file)
        for line in lines:
            if line.startswith(_MOVE):
                files.append(FileUse(MOVES, file.path))
                file.path = os.path.join(directory, line.removeprefix(_MOVE).strip())
    return files


def _sections(patch: str) -> list[tuple[str, str, list[str]]]:
    """For each file: its header, its name, and the lines below."""
    sections: list[tuple[str, str, list[str]]] = []
    lines: list[str] = []
    for line in patch.replace("\r\n", "\n").split("\n"):
        header, colon, name = line.partition(":")
        if colon and header in _HEADERS:
            lines = []
            sections.append((header, name.strip(), lines))
        else:
            lines.append(line)
    return sections


def _marked(sign: str, lines: list[str]) -> str:
    return "\n".join([line[1:] for line in lines if line.startswith(sign)])
