"""The lines that a staged change, or a range of commits, adds."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lessonguard.errors import UserError
from lessonguard.repo.git import GitError
from lessonguard.repo.repository import Repository

# Spelled out, as the user's settings can change each of these.
_FORM = "--unified=0 --inter-hunk-context=0 --no-color --no-ext-diff --no-textconv --no-relative --find-renames"
_HUNK = re.compile(rb"@@ \S+ \+(\d+)(?:,(\d+))? @@")


@dataclass(frozen=True)
class Addition:
    """Consecutive new lines of a text file."""

    path: str
    first: int
    lines: list[str]


def additions(repo: Repository, commits: str | None) -> Iterator[Addition]:
    # During `git commit -a`, what is staged is in an index of its own.
    index = {"GIT_INDEX_FILE": os.path.abspath(path)} if (path := os.environ.get("GIT_INDEX_FILE")) else {}
    which = ["--end-of-options", commits] if commits else ["--cached"]
    try:
        patch = repo.git.raw("diff", *_FORM.split(), "--ignore-submodules", "--no-prefix", *which, "--", env=index)
    except GitError as error:
        remedy = "Give a range such as origin/main..HEAD. In a shallow clone, run `git fetch --unshallow` first."
        raise UserError(f"{error.output}\n{remedy}") from None
    rows, name = iter(patch.split(b"\n")), b""
    for row in rows:
        if row.startswith(b"+++ "):
            name = row[4:].rstrip(b"\t")
            name = codecs.escape_decode(name[1:-1])[0] if name.startswith(b'"') else name
        elif (hunk := _HUNK.match(row)) and hunk[2] != b"0":
            added = (row[1:] for row in rows if row.startswith(b"+"))
            lines = [next(added).decode("utf-8-sig", "replace").removesuffix("\r") for _ in range(int(hunk[2] or 1))]
            yield Addition(os.fsdecode(name), int(hunk[1]), lines)
