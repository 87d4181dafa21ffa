"""What has become of the remote's default branch. Unless it prunes, git keeps our copy of a lost one for ever.

FETCH_HEAD lists what the last fetch brought. After a plain `git fetch` or `git pull`, that is every branch.
"""

import os
from contextlib import suppress

from lessonguard.clone import Clone, read_line
from lessonguard.repo.git import Git, GitError


class Fetched:
    """One line of FETCH_HEAD."""

    def __init__(self, line: str) -> None:
        fields, _, source = line.partition("\tbranch '")
        self.commit, _, mark = fields.partition("\t")
        self.branch, _, self.address = source.partition("' of ")
        self.is_unasked = mark == "not-for-merge"  # a branch that was asked for by name is marked for merging


def default_branch(git: Git, remote: str, timeout: float | None) -> str | None:
    """Ask the remote. This uses the network, so the hook never calls it."""
    try:
        answer = git.raw("ls-remote", "--symref", "--", remote, "HEAD", timeout=timeout)
    except GitError:
        return None
    for line in os.fsdecode(answer).splitlines():
        if line.startswith("ref: refs/heads/") and line.endswith("\tHEAD"):
            return line.removeprefix("ref: refs/heads/").removesuffix("\tHEAD")
    return None


def is_gone(git: Git, clone: Clone, remote: str, branch: str, commit: str) -> bool:
    """Whether the remote no longer has a branch, of which our copy is at `commit`."""
    note = f"{clone.state}/gone-branch"
    finding = f"{remote}/{branch} {commit}"
    rows = _last_fetch(clone, remote, branch)
    if any(row.commit == commit and row.branch == branch for row in rows):
        with suppress(OSError):
            os.remove(note)
        return False
    if os.path.isfile(note) and read_line(note) == finding:
        return True
    if not _lists_all_but(git, rows, remote, branch):
        return False
    with suppress(OSError):  # the next fetch of a single branch overwrites the evidence
        os.makedirs(clone.state, exist_ok=True)
        with open(note, "wb") as file:
            file.write(os.fsencode(finding))
    return True


def was_fetched_without(clone: Clone, remote: str, branch: str) -> bool:
    """Whether there was a fetch after the remote lost a branch. Pruning alone does not bring its successor."""
    rows = _last_fetch(clone, remote, branch)
    return bool(rows) and all(row.branch != branch for row in rows)


def _lists_all_but(git: Git, rows: list[Fetched], remote: str, branch: str) -> bool:
    """Whether these rows are all the branches of this remote, and `branch` is not among them."""
    if not any(row.is_unasked for row in rows):
        return False
    if not _fetches_every_branch(git, remote):
        return False
    # Git lists the address without its user name and its ending.
    address = git("ls-remote", "--get-url", "--", remote).rstrip("/").removesuffix(".git")
    ours = [row for row in rows if address.endswith(row.address.rpartition("://")[2])]
    return any(row.is_unasked for row in ours) and all(row.branch != branch for row in ours)


def _fetches_every_branch(git: Git, remote: str) -> bool:
    specs = (git.attempt("config", "--get-all", f"remote.{remote}.fetch") or "").split()
    has_exclusion = any(spec.startswith("^") for spec in specs)
    return f"+refs/heads/*:refs/remotes/{remote}/*" in specs and not has_exclusion


def _last_fetch(clone: Clone, remote: str, branch: str) -> list[Fetched]:
    """The branches that the last fetch brought. It is empty if `branch` has moved since, as by a push."""
    files = [f"{clone.common}/FETCH_HEAD"]
    with suppress(OSError):
        files += [f"{entry.path}/FETCH_HEAD" for entry in os.scandir(f"{clone.common}/worktrees")]
    newest = max(files, key=_changed_at)
    ref = f"refs/remotes/{remote}/{branch}"
    heard_at = max(_changed_at(f"{clone.common}/{name}") for name in (ref, f"logs/{ref}"))
    if _changed_at(newest) < heard_at:
        return []
    rows = []
    with suppress(OSError), open(newest, "rb") as file:
        rows = [Fetched(line) for line in os.fsdecode(file.read()).splitlines()]
    return [row for row in rows if row.branch]


def _changed_at(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0
