"""What is remembered of one conversation: marks such as "this guard's command has passed", and the files it created.

It never holds the text of a call. On disk each mark is an empty file, so an agent and its subagents share the memory
without a lock, and it has at most a few files for each guard.
"""

import time

from lessonguard.quickos import make_folder, os

MAX_CREATED_BYTES = 256 * 1024  # past this no more are noted, so a guard takes them for someone's work
_LARGE_PRIME = 2**64 - 59


def short_name(text: str) -> str:
    """Stands for a text in a file's name. It keeps no secret, but spares the hook the slow import of `hashlib`."""
    return f"{int.from_bytes(text.encode(errors='replace'), 'big') % _LARGE_PRIME:016x}"


class Memory:
    """Of a conversation that is played through in one go: an example's, or a transcript's."""

    def __init__(self) -> None:
        self._marks: set[str] = set()
        self._created: list[str] = []

    def has(self, mark: str) -> bool:
        return mark in self._marks

    def marks(self, prefix: str) -> list[str]:
        return [mark for mark in self._marks if mark.startswith(prefix)]

    def add(self, mark: str) -> None:
        self._marks.add(mark)

    def discard(self, mark: str) -> None:
        self._marks.discard(mark)

    def created(self) -> list[str]:
        return self._created

    def note_created(self, path: str) -> None:
        self._created.append(path)


class SavedMemory(Memory):
    """Of a live conversation. Each checkout has its own, as a lint in one worktree says nothing of another."""

    def __init__(self, state: str, conversation: str, root: str) -> None:
        self.folder = f"{state}/conversations/{short_name(conversation)}"
        self._suffix = f".{short_name(root)}"

    def has(self, mark: str) -> bool:
        return os.path.exists(self._path(mark))

    def marks(self, prefix: str) -> list[str]:
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        own = [name.removesuffix(self._suffix) for name in names if name.endswith(self._suffix)]
        return [mark for mark in own if mark.startswith(prefix)]

    def add(self, mark: str) -> None:
        self._append(mark, b"")

    def discard(self, mark: str) -> None:
        self.take(mark)

    def take(self, mark: str) -> float | None:
        """Remove a mark, and return its age in seconds. Of two processes that try, only one gets it."""
        try:
            made = os.stat(self._path(mark)).st_mtime
            os.remove(self._path(mark))
        except FileNotFoundError:
            return None
        return time.time() - made

    def created(self) -> list[str]:
        if not self.has("created"):
            return []
        with open(self._path("created"), "rb") as file:
            return [os.fsdecode(path) for path in file.read().split(b"\0") if path]

    def note_created(self, path: str) -> None:
        if not self.has("created") or os.path.getsize(self._path("created")) < MAX_CREATED_BYTES:
            self._append("created", b"\0" + path.encode(errors="replace"))

    def _path(self, name: str) -> str:
        return f"{self.folder}/{name}{self._suffix}"

    def _append(self, name: str, data: bytes) -> None:
        make_folder(self.folder, 0o700)
        with open(self._path(name), "ab", buffering=0) as file:
            file.write(data)
