"""Files by their path from the repository root, wherever they are kept."""

import hashlib
import os
import stat
from pathlib import Path
from typing import Protocol

from lessonguard.errors import UserError
from lessonguard.rules.sizes import TooLargeError, read_whole

LINK = "link"  # the version of anything that is not a regular file
UNVERSIONED = "file"  # the version of every file in the working tree
Changes = dict[str, bytes | None]  # new content by path; None deletes


class Tree(Protocol):
    def versions(self, prefix: str) -> dict[str, str]:
        """The files at or below `prefix`, each with a string that changes when the file does."""

    def read(self, path: str) -> bytes | None:
        """The whole file, or None if there is none. A huge one raises `TooLargeError` and is not read."""

    def earlier(self, path: str) -> "list[Tree]":
        """The trees of the commits that changed a file, newest first."""


class Folder:
    """The working tree."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def versions(self, prefix: str) -> dict[str, str]:
        if link := self._link_in(prefix):
            return {link: LINK}
        found = {}
        if (self.root / prefix).is_file():
            found[prefix] = UNVERSIONED
        pending = [prefix]
        while pending:
            folder = pending.pop()
            if not (self.root / folder).is_dir():
                continue
            for entry in os.scandir(self.root / folder):
                path = f"{folder}/{entry.name}"
                if entry.is_dir(follow_symlinks=False):
                    pending.append(path)
                elif entry.is_file(follow_symlinks=False):
                    found[path] = UNVERSIONED
                else:
                    found[path] = LINK
        return found

    def read(self, path: str) -> bytes | None:
        file = f"{self.root}/{path}"  # a `Path` would cost as much as the reading
        try:
            mode = os.lstat(file).st_mode
        except (OSError, ValueError):
            return None
        if not stat.S_ISREG(mode):
            return None
        return read_whole(file, name=path)

    def earlier(self, path: str) -> list[Tree]:
        return []

    def write(self, path: str, content: bytes) -> None:
        if link := self._link_in(path):
            raise UserError(f"{link} is a symbolic link, and lessonguard does not write through one. Replace it.")
        write_file(self.root / path, content)

    def remove(self, path: str) -> None:
        """Delete a file, and the folders that this leaves empty."""
        (self.root / path).unlink()
        for folder in Path(path).parents[:-1]:
            if any((self.root / folder).iterdir()):
                break
            (self.root / folder).rmdir()

    def _link_in(self, path: str) -> str | None:
        """The file itself, or a folder on the way to it, that is a symbolic link."""
        for part in [Path(path), *Path(path).parents[:-1]]:
            if (self.root / part).is_symlink():
                return part.as_posix()
        return None


class Overlay:
    """A tree as it would be after some changes."""

    def __init__(self, base: Tree | None, changes: Changes) -> None:
        self.base = base
        self.changes = changes

    def versions(self, prefix: str) -> dict[str, str]:
        found = {}
        if self.base:
            found.update(self.base.versions(prefix))
        for path, content in self.changes.items():
            if content is None:
                found.pop(path, None)
            elif is_below(path, prefix):
                found[path] = hashlib.sha256(content).hexdigest()
        return found

    def read(self, path: str) -> bytes | None:
        if self.base and path not in self.changes:
            return self.base.read(path)
        return self.changes.get(path)

    def earlier(self, path: str) -> list[Tree]:
        if not self.base:
            return []
        return self.base.earlier(path)


def blob_id(content: bytes) -> str:
    """The id that git gives to a file with this content."""
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content), usedforsecurity=False).hexdigest()


def same_bytes(one: Tree, path: str, other: Tree, other_path: str) -> bool:
    """Whether two files are equal but for line endings. One that is too large to read equals no other."""
    try:
        return same_text(one.read(path), other.read(other_path))
    except TooLargeError:
        return False


def is_below(path: str, prefix: str) -> bool:
    return path == prefix or path.startswith(prefix + "/")


def same_text(one: bytes | None, other: bytes | None) -> bool:
    """Equal but for line endings, which git may convert on checkout."""
    if one is None or other is None:
        return one == other
    return one.replace(b"\r\n", b"\n") == other.replace(b"\r\n", b"\n")


def write_file(file: Path, content: bytes) -> None:
    """Replace a file in one step, so that it is never half written."""
    import tempfile  # slow to import

    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".lessonguard-") as scratch:
        draft = Path(scratch, "draft")
        draft.write_bytes(content)
        if file.exists():
            draft.chmod(file.stat().st_mode)
        draft.replace(file)
