"""Read the compiled index, and have it rebuilt when the trunk has moved.

The file is JSON, laid out so that its first line can be read alone. That line tells whether the index is current,
and for each needle where the guards that need it start. A silent call reads little else, however many guards exist.
"""

import io
import os
import time

from jiter import from_json

from lessonguard import __version__
from lessonguard.engine.prefilter import Haystack
from lessonguard.hook.clone import Clone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

LAYOUT = f"{__version__}/2"  # raise it when entries, needles or the first line change
WAIT_SECONDS = 3.0
PROBE = "lessonguard.probe"  # no guard can have this id


class Index:
    def __init__(self, file: "BinaryIO") -> None:
        self.file = file
        self.head: dict[str, Any] = from_json(file.readline(), partial_mode=True, cache_mode=False)
        self.cache: dict[str, Any] = self.head["cache"]
        self.start = file.tell()
        if self.cache["layout"] != LAYOUT or file.seek(0, os.SEEK_END) != self.start + self.cache["size"]:
            raise ValueError("the index is cut short or from another version")

    def is_current(self, clone: Clone) -> bool:
        return bool(clone.stamp(self.cache["watched"]) == self.cache["stamp"])

    def candidates(self, tools: tuple[str, ...], haystack: Haystack) -> "list[dict[str, Any]]":
        """The entries that the prefilter does not rule out."""
        offsets = set()
        for tool in tools:
            needles, places = self.cache["sieve"][tool]
            if found := haystack.sift(needles.split("|")) if places else []:
                table = places.split("|")
                offsets.update([int(offset) for at in found for offset in table[at].split()])
        entries: list[dict[str, Any]] = []
        if "LESSONGUARD_PROBE" in os.environ:  # `install` and `doctor` prove the whole path with a stand-in guard
            entries.append(
                {"id": PROBE, "tools": ["Bash"], "pattern": PROBE, "message": "Probe.", "action": "warn", "needs": [[]]}
            )
        for offset in sorted(offsets):
            self.file.seek(self.start + offset)
            entry = from_json(self.file.readline(), cache_mode=False)
            if haystack.meets(entry["needs"]):
                entries.append(entry)
        return entries

    def everything(self) -> "dict[str, Any]":
        self.file.seek(0)
        data: dict[str, Any] = from_json(self.file.read())
        del data["cache"]
        return data


def index_path(clone: Clone) -> str:
    return f"{clone.state}/index.json"


def saved_index(clone: Clone) -> Index | None:
    try:
        return Index(open(index_path(clone), "rb"))
    except (OSError, ValueError, LookupError, TypeError):
        return None


def current_index(clone: Clone) -> Index | None:
    """The index of the trunk as it is now or, if that takes too long or fails, the last one."""
    index = saved_index(clone)
    return index if index and index.is_current(clone) else _rebuilt(clone, index) or index


def _rebuilt(clone: Clone, old: Index | None) -> Index | None:
    from lessonguard.engine.system import run_detached, try_lock

    deadline = time.time() + WAIT_SECONDS
    try:
        os.makedirs(clone.state, exist_ok=True)
        lock = os.open(f"{clone.state}/build.lock", os.O_RDWR | os.O_CREAT, 0o666)
    except OSError:  # on a read-only disk the builder hands the index over through its output
        lock = None
    if lock is not None:
        while not try_lock(lock):
            if time.time() > (min(deadline, os.fstat(lock).st_mtime + WAIT_SECONDS) if old else deadline):
                return None
            time.sleep(0.03)
            if (index := saved_index(clone)) and index.is_current(clone):
                return index
        if (index := saved_index(clone)) and index.is_current(clone):
            os.close(lock)
            return index
        if os.fstat(lock).st_mtime > time.time():  # a failed build dates the lock ahead, to the next try
            os.close(lock)
            return None
        os.ftruncate(lock, 0)  # dates the lock to the start of this build
    output = run_detached(["-I", "-m", "lessonguard.repo.indexing", clone.root], deadline - time.time(), lock)
    if lock is not None:
        os.close(lock)
    return Index(io.BytesIO(output)) if output else saved_index(clone)
