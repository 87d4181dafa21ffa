"""The facts of an example, as its scene gives them. Nothing here touches the disk."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from lessonguard.event import (
    EDIT,
    IGNORED,
    MODIFIED,
    PATCH,
    UNTRACKED,
    WRITE,
    Event,
    Facts,
    is_outside,
    is_within,
    top_of,
)
from lessonguard.memory import Memory

ROOT, HOME = "/home/dev/repository", "/home/dev"  # made up, so that `..` and `~` lead somewhere
_SOME_WORK = "work\n"  # the text of a file that a scene names but does not spell out


class SceneFacts(Facts):
    """What a scene does not give is everyday: a branch called work, a clean tree, bash on Linux."""

    home = HOME

    def __init__(self, given: Mapping[str, Any]) -> None:
        super().__init__(ROOT)
        self.memory = Memory()
        self._given = given
        self._texts = {self.locate(path): text for path, text in given.get("files", {}).items()}
        self._kinds: dict[str, str] = {}  # by path: modified, untracked or ignored
        for kind in (MODIFIED, UNTRACKED, IGNORED):
            for path in map(self.locate, given.get(kind, [])):
                self._kinds[path] = kind
                self._texts.setdefault(path, _SOME_WORK)

    def prepare(self, event: Event) -> None:
        """Make the file of an edit exist, and hold the text that the edit replaces."""
        if event.tool == EDIT and event.language != PATCH:
            text = self._texts.get(event.path, "")
            if event.old not in text:
                text += event.old
            self._texts[event.path] = text

    def apply(self, event: Event) -> None:
        """An earlier edit has changed its file. Commands are never run, so `given` says what they left."""
        if event.tool not in (EDIT, WRITE) or event.failed or not event.path:
            return
        self._kinds.setdefault(event.path, MODIFIED if event.path in self._texts else UNTRACKED)
        if event.tool == WRITE:
            self._texts[event.path] = event.text
        elif event.old:
            self._texts[event.path] = self._texts[event.path].replace(event.old, event.text)
        else:
            self._texts[event.path] += event.text

    def system(self) -> str | None:
        return str(self._given.get("os", "linux"))

    def shell(self) -> str | None:
        return str(self._given.get("shell", "bash"))

    def branch(self, directory: str) -> str | None:
        return None if is_outside(directory) else str(self._given.get("branch", "work"))

    def existing(self, path: str, is_glob: bool = False) -> list[str] | None:
        if not path or is_within(ROOT, path) or any(is_within(file, path) for file in self._texts):
            return [path]
        if not is_glob:
            return []
        depth = path.count("/") + 1
        starts = {"/".join(file.split("/")[:depth]) for file in self._texts}
        return sorted(start for start in starts if _is_expansion(start, path))

    def files_in(self, folder: str) -> list[str] | None:
        return [file for file in self._texts if is_within(file, folder) and self._kinds.get(file) != IGNORED]

    def is_dirty(self, kind: str, directory: str) -> bool | None:
        return None if is_outside(directory) else bool(self.unsaved(kind, [""]))

    def unsaved(self, kind: str, paths: Sequence[str]) -> list[str] | None:
        files = [file for file, other in self._kinds.items() if other == kind]
        return [file for file in files if any(is_within(file, path) for path in paths)]

    def text(self, path: str, only_top: bool = False) -> str | None:
        text: str = self._texts.get(path, "")
        return top_of(text) if only_top else text


class RoutineFacts(SceneFacts):
    """Everyday work happens on every machine and in every folder, and the agent has done what a `needs` asks."""

    knows_directory = False
    needs_are_met = True

    def system(self) -> str | None:
        return None

    def shell(self) -> str | None:
        return None

    def exists(self, name: str) -> bool | None:
        return None


def _is_expansion(path: str, glob: str) -> bool:
    """As in the shell, a wildcard takes neither a slash nor a name's leading dot."""
    names, parts = path.split("/"), glob.split("/")
    if len(names) != len(parts):
        return False
    for name, part in zip(names, parts, strict=True):
        if not fnmatchcase(name, part) or (name.startswith(".") and not part.startswith(".")):
            return False
    return True
