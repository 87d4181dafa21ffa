"""Copies of the lessons that left with their proposals. Each remembers the worktree that it came from."""

import itertools
import os
from pathlib import Path

from lessonguard.repo import copies
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import Collection
from lessonguard.rules.trees import Folder


class Spares:
    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self._texts = Folder(repo.state / "kept")
        self._homes = Folder(repo.state / "kept-from")

    def paths(self) -> dict[str, str]:
        """The path that each lesson had, by its id."""
        return Collection(self._texts, self.repo.working.root).lessons.paths

    def read(self, path: str) -> bytes | None:
        return self._texts.read(path)

    def keep(self, path: str, content: bytes) -> None:
        self._homes.write(path, os.fsencode(self.repo.root))
        self._texts.write(path, content)

    def drop(self, path: str) -> None:
        for folder in (self._texts, self._homes):
            if folder.read(path) is not None:
                folder.remove(path)

    def restore(self, id: str, path: str, content: bytes) -> str | None:
        """Write a lesson to the worktree that it left, unless it is there or on the trunk. Returns where it went."""
        repo = self.repo
        home = self._home(path)
        if copies.is_in_folder(home, path, content) or copies.is_on_trunk(repo, path, content):
            return None
        names = copies.side_paths(path)
        # An untracked file at a path that the trunk has would stop the next pull.
        places = [Collection(home, repo.working.root), *map(repo.at, copies.trunk_tips(repo))]
        if not any(id in place.lessons for place in places):
            names = itertools.chain([path], names)
        free = next(name for name in names if not os.path.lexists(home.root / name))
        home.write(free, content)
        return free if home is repo.folder else str(home.root / free)

    def _home(self, path: str) -> Folder:
        """The worktree that a lesson came from, or this one if that is unknown or gone."""
        recorded = self._homes.read(path)
        if recorded:
            root = Path(os.fsdecode(recorded)).resolve()
            others = {worktree.resolve() for worktree in copies.worktrees(self.repo)} - {self.repo.root.resolve()}
            if root in others:
                return Folder(root)
        return self.repo.folder
