"""One `accept` at a time in a clone, and a note by which the next one finishes an interrupted one."""

import time

from lessonguard.repo.repository import Repository
from lessonguard.system import try_lock


class Journal:
    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        repo.state.mkdir(exist_ok=True)
        self.file = (repo.state / "accepting").open("a+", encoding="utf-8")

    def __enter__(self) -> "Journal":
        while not try_lock(self.file.fileno()):
            time.sleep(0.05)
        self.repo.trunk_moved()  # the `accept` that we waited for may have moved it
        self.file.seek(0)
        self._interrupted = self.file.read().split()
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if not error:
            self.file.truncate(0)
        self.file.close()

    def write(self, landed: dict[str, str]) -> None:
        """`landed` has the commit that each id became."""
        self.file.truncate(0)
        print(*(f"{id}={commit}" for id, commit in landed.items()), file=self.file, flush=True)

    def landed_in(self, tip: str) -> dict[str, str]:
        """What an interrupted run got as far as merging."""
        landed = {}
        for entry in self._interrupted:
            id, _, commit = entry.partition("=")
            if commit and self.repo.git.contains(tip, commit):
                landed[id] = commit
        return landed
