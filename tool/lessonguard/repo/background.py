"""The clone's files about learning from history: when it last started, its lock, and why it last failed."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import write_file
from lessonguard.system import try_lock

INTERVAL = 3600  # seconds


class Background:
    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.folder = repo.state / "learning"

    @property
    def is_on(self) -> bool:
        return self.repo.git.attempt("config", "--type=bool", "lessonguard.learn") != "false"

    @property
    def is_due(self) -> bool:
        try:
            started = os.stat(self.folder / "started").st_mtime
        except OSError:
            return True
        return abs(time.time() - started) >= INTERVAL  # a clock that was wrong must not stop it for good

    def note_start(self) -> None:
        self._make_folder()
        (self.folder / "started").touch()

    @contextmanager
    def lock(self) -> Iterator[bool]:
        """Take the lock if it is free, and say whether it was. A process that is killed lets go of it."""
        self._make_folder()
        with (self.folder / "lock").open("a") as file:
            yield try_lock(file.fileno())

    @property
    def failure(self) -> str:
        try:
            return (self.folder / "failure").read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def note_failure(self, text: str) -> None:
        self._make_folder()
        write_file(self.folder / "failure", text.encode(errors="replace"))

    def clear_failure(self) -> None:
        (self.folder / "failure").unlink(missing_ok=True)

    def _make_folder(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
