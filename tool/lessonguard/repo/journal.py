"""One `accept` at a time in a clone, and a note by which the next one finishes an interrupted one."""

import time

from lessonguard.engine.system import try_lock
from lessonguard.repo.repository import Repository


class Journal:
    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        repo.state.mkdir(exist_ok=True)
        self.file = (repo.state / "accepting").open("a+", encoding="utf-8")

    def __enter__(self) -> "Journal":
        while not try_lock(self.file.fileno()):
            time.sleep(0.05)
        self.repo.trunk_moved()  # the one before may have moved it
        self.file.seek(0)
        self._interrupted = self.file.read().split()
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if not error:
            self.file.truncate(0)
        self.file.close()

    def write(self, merge: str, ids: list[str]) -> None:
        self.file.truncate(0)
        print(merge, *ids, file=self.file, flush=True)

    def landed_in(self, commit: str) -> list[str]:
        """The ids that an interrupted run got as far as merging."""
        merge, *ids = self._interrupted or [""]
        return ids if ids and self.repo.git.contains(commit, merge) else []
