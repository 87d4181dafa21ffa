"""The files of one commit, read from git's objects."""

import os
from contextlib import suppress
from functools import cached_property

from lessonguard.repo.git import Git, GitError
from lessonguard.repo.git_process import GitProcess
from lessonguard.rules.sizes import MAX_FILE, TooLargeError
from lessonguard.rules.trees import LINK, Tree, is_below


class Objects:
    """Two `git cat-file` processes serve all reads: one tells a file's size, and only then is the other asked."""

    def __init__(self, git: Git) -> None:
        self.git = git
        self._listings: dict[tuple[str, str], dict[str, str]] = {}  # by top-level tree and prefix
        self._first_listings: dict[str, tuple[str, dict[str, str]]] = {}  # by prefix, with the commit

    @cached_property
    def _sizes(self) -> GitProcess:
        return self._start("--batch-check")

    @cached_property
    def _contents(self) -> GitProcess:
        return self._start("--batch")

    def size(self, name: str) -> int | None:
        """None for anything but a file."""
        header = _ask(self._sizes, name)
        if not header[-1].isdigit() or header[1] != b"blob":
            return None
        return int(header[-1])

    def read(self, name: str, path: str = "") -> bytes | None:
        """`name` is COMMIT:PATH, or a blob's id with its `path` given for messages."""
        size = self.size(name)
        if size is None:
            return None
        if size > MAX_FILE:
            raise TooLargeError(path or name.split(":", 1)[-1])
        header = _ask(self._contents, name)
        if not header[-1].isdigit():
            return None
        return self._contents.stdout.read(int(header[-1]) + 1)[:-1]

    def files_below(self, commit: str, prefix: str, top_tree: str) -> dict[str, str]:
        """`top_tree` is the id of the top-level folder that holds `prefix`. Commits that share it share one listing."""
        if (top_tree, prefix) not in self._listings:
            if prefix in self._first_listings:
                self._listings[top_tree, prefix] = self._list_by_difference(commit, prefix)
            else:
                self._listings[top_tree, prefix] = self._list(commit, prefix)
        return self._listings[top_tree, prefix]

    def _list(self, commit: str, prefix: str) -> dict[str, str]:
        found = {}
        for row in self.git.paths("ls-tree", "-rz", "--full-tree", commit, prefix):
            details, _, path = row.partition("\t")
            mode, _, id = details.split()
            found[path] = _version(mode, id)
        self._first_listings[prefix] = (commit, found)
        return found

    def _list_by_difference(self, commit: str, prefix: str) -> dict[str, str]:
        """A proposal changes a file or two among thousands, so this is much quicker than listing them all again."""
        other, listing = self._first_listings[prefix]
        found = dict(listing)
        options = ["-r", "-z", "--no-renames", "--ignore-submodules=none"]
        fields = iter(self.git.paths("diff-tree", *options, other, commit, "--", prefix))
        for details, path in zip(fields, fields, strict=True):
            _, mode, _, id, status = details.split()
            if status == "D":
                del found[path]
            else:
                found[path] = _version(mode, id)
        return found

    def start_of(self, blob: str, length: int) -> bytes:
        """The first bytes of a file of any size."""
        # Above this threshold git streams a file, where it would otherwise load it.
        with self.git.start("-c", "core.bigFileThreshold=1m", "cat-file", "blob", blob) as process:
            process.collect_errors()
            return process.stdout.read(length)

    def _start(self, mode: str) -> GitProcess:
        process = self.git.start("cat-file", mode)
        process.collect_errors()
        return process


def _ask(process: GitProcess, name: str) -> list[bytes]:
    """The first line of git's answer: id, type and size, or the name and `missing`."""
    with suppress(BrokenPipeError):  # git has died, and so gives no answer below
        process.stdin.write(os.fsencode(name) + b"\n")
        process.stdin.flush()
    header = process.stdout.readline().split()
    if not header:
        raise GitError("cat-file", f"{name} cannot be read. Run `git fsck`.")
    return header


def _version(mode: str, id: str) -> str:
    is_regular_file = mode.startswith("100")
    return id if is_regular_file else LINK


class CommitTree:
    def __init__(self, objects: Objects, commit: str | None) -> None:
        self.objects = objects
        self.commit = commit
        self._listed: dict[str, dict[str, str]] = {}
        self._earlier: dict[str, list[Tree]] = {}

    def versions(self, prefix: str) -> dict[str, str]:
        if not self.commit:
            return {}
        for known, listing in self._listed.items():
            if known == prefix:
                return listing
            if is_below(prefix, known):
                return {path: blob for path, blob in listing.items() if is_below(path, prefix)}
        found = self._list(self.commit, prefix)
        self._listed[prefix] = found
        return found

    def _list(self, commit: str, prefix: str) -> dict[str, str]:
        name, _, rest = prefix.partition("/")
        if name not in self._top_level:
            return {}
        mode, kind, id = self._top_level[name].split()
        if kind == "tree":
            return self.objects.files_below(commit, prefix, id)
        if rest:
            return {}
        return {prefix: _version(mode, id)}

    @cached_property
    def _top_level(self) -> dict[str, str]:
        """The mode, type and id of each entry. This answers most questions without another git process."""
        entries = {}
        for row in self.objects.git.paths("ls-tree", "-z", "--full-tree", str(self.commit)):
            details, _, name = row.partition("\t")
            entries[name] = details
        return entries

    def read(self, path: str) -> bytes | None:
        blob = f"{self.commit}:{path}"
        for listing in self._listed.values():  # git finds a file faster by its id
            blob = listing.get(path, blob)
        if not self.commit or blob == LINK:
            return None
        return self.objects.read(blob, path)

    def earlier(self, path: str) -> list[Tree]:
        if not self.commit:
            return []
        if path not in self._earlier:
            listed = self.objects.git.attempt("rev-list", self.commit, "--", path) or ""
            self._earlier[path] = [CommitTree(self.objects, commit) for commit in listed.split()]
        return self._earlier[path]
