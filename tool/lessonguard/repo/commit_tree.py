"""The files of one commit, read from git's objects."""

import os
import subprocess
from functools import cached_property

from lessonguard.repo.git import Git, GitError
from lessonguard.rules.trees import LINK, is_below


class Objects:
    """One `git cat-file` process that serves all reads."""

    def __init__(self, git: Git) -> None:
        self.git = git

    @cached_property
    def _process(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        command = ["git", "cat-file", "--batch"]
        return subprocess.Popen(command, cwd=self.git.directory, env=self.git.env, stdin=pipe, stdout=pipe)

    def read(self, name: str) -> bytes | None:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        requests.write(os.fsencode(name) + b"\n")
        requests.flush()
        header = answers.readline().split()
        if not header:
            raise GitError("cat-file", f"{name} cannot be read. Run `git fsck`.")
        if not header[-1].isdigit():
            return None
        content = answers.read(int(header[-1]) + 1)[:-1]
        return content if header[1] == b"blob" else None


class CommitTree:
    def __init__(self, objects: Objects, commit: str | None) -> None:
        self.objects, self.commit = objects, commit
        self._listed: dict[str, dict[str, str]] = {}
        self._blobs: dict[str, str] = {}

    def versions(self, prefix: str) -> dict[str, str]:
        if known := next((known for known in self._listed if is_below(prefix, known)), None):
            listing = self._listed[known]
            return listing if known == prefix else {p: v for p, v in listing.items() if is_below(p, prefix)}
        found = {}
        for row in self.objects.git.paths("ls-tree", "-rz", "--full-tree", self.commit, prefix) if self.commit else []:
            details, _, path = row.partition("\t")
            found[path] = details.rpartition(" ")[2] if details.startswith("100") else LINK
        self._listed[prefix] = found
        self._blobs |= found
        return found

    def read(self, path: str) -> bytes | None:
        blob = self._blobs.get(path, f"{self.commit}:{path}")
        return self.objects.read(blob) if self.commit and blob != LINK else None
