"""The files that a staged change, or a range of commits, changes, and the lines that it adds."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from lessonguard.errors import UserError
from lessonguard.repo.git import GitError, blob_or_empty
from lessonguard.repo.repository import Repository
from lessonguard.rules.sizes import MAX_FILE

# Spelled out, as the user's settings can change each of these.
_FORM = "--unified=0 --inter-hunk-context=0 --no-color --no-ext-diff --no-textconv --no-relative --find-renames"
_LISTING = ("--raw", "-z", "--no-abbrev", "--no-relative", "--ignore-submodules")
_MAGIC_PATHS = {"GIT_LITERAL_PATHSPECS": "0"}  # lets git read `:(exclude)`
_HUNK = re.compile(rb"@@ \S+ \+(\d+)(?:,(\d+))? @@")
_BINARY_TEST = 8000  # git takes a file for binary if so many of its first bytes hold a zero


@dataclass(frozen=True)
class Addition:
    """Consecutive new lines of a text file."""

    path: str
    first: int
    lines: list[str]


@dataclass(frozen=True)
class FileChange:
    path: str
    old_path: str  # another one if the file was renamed
    old: str  # the ids of its content; empty where there is no file
    new: str


class Diff:
    """What is staged, or what `commits` change. Files that are too large are left out before git opens them."""

    def __init__(self, repo: Repository, commits: str | None, all_files: bool = False) -> None:
        self._repo = repo
        self._which = ["--end-of-options", commits] if commits else ["--cached"]
        if all_files:  # compared with the empty tree, every line is new
            self._which = ["--cached", repo.git("hash-object", "-t", "tree", "--stdin")]
        self._commits = commits
        self._env = {}
        # During `git commit -a`, what is staged is in an index of its own.
        if index := os.environ.get("GIT_INDEX_FILE"):
            self._env["GIT_INDEX_FILE"] = os.path.abspath(index)
        self._large = [file for file in self._changed_files() if self._has_large_side(file)]

    def base(self) -> str | None:
        """The commit that the change starts from. The first commit has none."""
        if not self._commits:
            return self._repo.git.commit_of("HEAD")
        start, _, end = self._commits.partition("...")
        return self._repo.git.attempt("merge-base", "--end-of-options", start or "HEAD", end or "HEAD")

    @cached_property
    def changes(self) -> list[FileChange]:
        """Every file, also one that is binary or large. Git does not open a large one to find its new name."""
        command = self._without_large(*_LISTING, "--find-renames")
        fields = iter(self._repo.git.paths(*command, env=self._env | _MAGIC_PATHS))
        changes = list(self._large)
        for details in fields:
            _, _, old, new, status = details.split()
            path = old_path = next(fields)
            if status.startswith("R"):
                path = next(fields)
            changes.append(FileChange(path, old_path, blob_or_empty(old), blob_or_empty(new)))
        return changes

    def is_large(self, change: FileChange) -> bool:
        return any(file.path == change.path for file in self._large)

    def unread(self) -> list[str]:
        """The text files that may have gained lines, but are too large to tell."""
        earlier = {file.old for file in self._large}  # a file that only moved has no new line
        changed = [file for file in self._large if file.new and file.new not in earlier]
        return [file.path for file in changed if not self._is_binary(file)]

    def additions(self) -> Iterator[Addition]:
        rows = self._patch()
        name = b""
        for row in rows:
            if row.startswith(b"+++ "):
                name = row[4:].rstrip(b"\t")
                if name.startswith(b'"'):  # git quotes an unusual name as C does
                    name = codecs.escape_decode(name[1:-1])[0]
            elif (hunk := _HUNK.match(row)) and hunk[2] != b"0":
                added = (row[1:] for row in rows if row.startswith(b"+"))
                lines = []
                for line in islice(added, int(hunk[2] or 1)):
                    lines.append(line.decode("utf-8-sig", "replace").removesuffix("\r"))
                yield Addition(os.fsdecode(name), int(hunk[1]), lines)

    def _changed_files(self) -> Iterator[FileChange]:
        try:
            listing = self._repo.git("diff", *_LISTING, "--no-renames", *self._which, "--", env=self._env)
        except GitError as error:
            remedy = "Give a range such as origin/main..HEAD. In a shallow clone, run `git fetch --unshallow` first."
            raise UserError(f"{error.output}\n{remedy}") from None
        fields = listing.split("\0")[:-1]
        for details, path in zip(fields[::2], fields[1::2], strict=True):
            _, _, old, new, _ = details.split()
            yield FileChange(path, path, blob_or_empty(old), blob_or_empty(new))

    def _has_large_side(self, file: FileChange) -> bool:
        return any((self._repo.objects.size(blob) or 0) > MAX_FILE for blob in (file.old, file.new) if blob)

    def _is_binary(self, file: FileChange) -> bool:
        attribute = self._repo.git.paths("check-attr", "-z", "diff", "--", file.path)[-1]
        if attribute in ("set", "unset"):
            return attribute == "unset"
        return b"\0" in self._repo.objects.start_of(file.new, _BINARY_TEST)

    def _patch(self) -> Iterator[bytes]:
        """Line by line, as many small files can add up to more than fits in memory."""
        command = self._without_large(*_FORM.split(), "--ignore-submodules", "--no-prefix")
        with self._repo.git.start(*command, env=self._env | _MAGIC_PATHS) as diff:
            errors = diff.collect_errors()
            for row in diff.stdout:
                yield row.removesuffix(b"\n")
            if diff.wait():
                raise GitError("diff", errors.text())

    def _without_large(self, *options: str) -> list[str]:
        """The arguments of a `git diff` of all the other files."""
        left_out = [f":(exclude,literal){file.path}" for file in self._large]
        # Git takes a file above its threshold for binary, and the user may have lowered that.
        return ["-c", f"core.bigFileThreshold={MAX_FILE}", "diff", *options, *self._which, "--", *left_out]
