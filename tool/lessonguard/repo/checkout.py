"""The working tree as git sees it: files that a sparse clone hides are there, not deleted."""

from pathlib import Path

from lessonguard.repo.commit_tree import CommitTree, Objects
from lessonguard.rules.trees import UNVERSIONED, Folder, Tree


class Checkout(Folder):
    def __init__(self, root: Path, objects: Objects) -> None:
        super().__init__(root)
        self._objects = objects
        self._hidden: set[str] = set()
        self._head = CommitTree(objects, "HEAD")

    def versions(self, prefix: str) -> dict[str, str]:
        git = self._objects.git
        hidden = []
        if "core.sparsecheckout" in git.config:
            hidden = [row[2:] for row in git.paths("ls-files", "-tz", "--", prefix) if row.startswith("S ")]
        self._hidden.update(hidden)
        return dict.fromkeys(hidden, UNVERSIONED) | super().versions(prefix)

    def read(self, path: str) -> bytes | None:
        content = super().read(path)
        if content is None and path in self._hidden:
            return self._objects.read(f":{path}")  # from git's index
        return content

    def earlier(self, path: str) -> list[Tree]:
        return self._head.earlier(path)
