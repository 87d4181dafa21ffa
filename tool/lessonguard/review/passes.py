"""The guards that `verify` has passed without a remark in this clone, so that it need not judge them again.

A pass counts only for the same files, the same settings and the same installation of lessonguard. The record lies in
git's own folder, where no commit can put one. CI ignores it, as a runner may keep that folder from another's job.
"""

import hashlib
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import lessonguard
from lessonguard.match.guard import Guard
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import MAX_GUARDS
from lessonguard.rules.gate import Evidence
from lessonguard.rules.trees import write_file

if TYPE_CHECKING:
    from lessonguard.index import Entry


class Passes:
    def __init__(self, repo: Repository, changed: list[str]) -> None:
        """The guards in `changed` are judged in any case."""
        self._collection = repo.working
        self._file = repo.state / "verified.json"
        is_sound = not self._collection.settings_problems and len(self._collection.guards) <= MAX_GUARDS
        self._is_used = is_sound and not os.environ.get("CI")
        self._context = _context(repo)
        self._entries: dict[str, Entry] = {}  # by id
        saved = self._load()
        if saved:
            for id in self._collection.guards.keys() - set(changed):
                if id in saved and saved[id].get("source") == self._source(id):
                    self._entries[id] = saved[id]
        self.ids = set(self._entries)

    def live_guards(self) -> list[Guard]:
        return [Guard.from_entry(self._entries[id]) for id in sorted(self.ids) if self._entries[id]["tools"]]

    def save(self, judged: list[Evidence]) -> None:
        if not self._is_used or not judged:
            return
        entries = dict(self._entries)
        for evidence in judged:
            id = evidence.file.id
            if not evidence.guard or evidence.findings:
                continue
            entries[id] = evidence.guard.entry()
            entries[id]["source"] = self._source(id)
            if self._collection.silenced(id):
                entries[id]["tools"] = []  # it watches nothing
        with suppress(OSError):  # in a read-only clone, the next run judges them again
            write_file(self._file, json.dumps({self._context: entries}).encode())

    def _load(self) -> "dict[str, Entry]":
        if not self._is_used:
            return {}
        try:
            return dict(json.loads(self._file.read_bytes())[self._context])
        except (OSError, ValueError, LookupError, TypeError):
            return {}

    def _source(self, id: str) -> str:
        return f"{self._collection.guards.blob(id)} {self._collection.lessons.blob(id)}"


def _context(repo: Repository) -> str:
    """Stands for all that a verdict depends on, beside the guard and its lesson."""
    parts: list[object] = [sys.version, repo.working.settings.data]
    for folder, _, names in sorted(os.walk(Path(lessonguard.__file__).parent)):
        if not folder.endswith("__pycache__"):
            parts += [(name, os.stat(f"{folder}/{name}").st_mtime_ns) for name in sorted(names)]
    return hashlib.sha256(repr([lessonguard.__version__, *parts]).encode()).hexdigest()
