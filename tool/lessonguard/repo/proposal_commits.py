"""The commits that make up a proposal, as opposed to those that it was built on."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lessonguard.repo.git import blob_or_empty
from lessonguard.repo.repository import Repository
from lessonguard.repo.withdrawn import newest_withdrawn

STAMP = "Proposed-at:"  # the trailer of each commit that we put on a proposal branch
FIRST = "Starts-proposal: yes"  # and that of the first of them


class Blobs(NamedTuple):
    """A file before and after a change. Each is empty where there is no file."""

    before: str
    after: str


@dataclass
class Commit:
    id: str
    parents: list[str]
    message: str
    files: dict[str, Blobs] = field(default_factory=dict)

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def is_stamped(self) -> bool:
        return f"\n{STAMP} " in self.message


class History:
    """The commits that some branches have and the trunk has not, read in one git call."""

    def __init__(self, repo: Repository, tips: list[str]) -> None:
        self._repo = repo
        self.commits: dict[str, Commit] = {}  # parents before their children
        if set(tips) != {repo.base}:
            self.commits = _read_commits(repo, tips)
        self._positions = {id: position for position, id in enumerate(self.commits)}

    def ancestors(self, tip: str) -> set[str]:
        """The commits of a branch that the trunk lacks, its tip included."""
        found = set()
        pending = [tip]
        while pending:
            id = pending.pop()
            if id in self.commits and id not in found:
                found.add(id)
                pending += self.commits[id].parents
        return found

    def own(self, tip: str) -> list[Commit]:
        """The proposal's commits, oldest first. Commits that a force push took off the trunk are left out."""
        first = self._first(tip)
        own: dict[str, Commit] = {}
        for id in sorted(self.ancestors(tip), key=self._positions.__getitem__):
            commit = self.commits[id]
            if first in (None, id) or any(parent in own for parent in commit.parents):
                own[id] = commit
        return list(own.values())

    def fork(self, tip: str, onto: str) -> str | None:
        """What the proposal's own commits build on, leaving out those that `onto` has or the trunk has lost."""
        beneath = [onto]
        if withdrawn := newest_withdrawn(self._repo.git, tip, self._repo.trunk.ref):
            beneath.append(withdrawn)
        if own := self.own(tip):  # this tells where a proposal starts even in a clone with no reflog
            beneath += own[0].parents[:1]
        return self._repo.git.attempt("merge-base", tip, *beneath)

    def files(self, tip: str) -> dict[str, Blobs]:
        files: dict[str, Blobs] = {}
        for commit in self.own(tip):
            for path, blobs in commit.files.items():
                files[path] = Blobs(files.get(path, blobs).before, blobs.after)
        return files

    def _first(self, tip: str) -> str | None:
        """Where a proposal starts. Version 0.1.0 did not mark that, so its oldest stamped commit stands in."""
        first = None
        commit = self.commits.get(tip)
        while commit:
            if FIRST in commit.message.splitlines()[1:]:
                return commit.id
            if commit.is_stamped:
                first = commit.id
            commit = self.commits.get(commit.parents[0]) if commit.parents else None
        return first


def _read_commits(repo: Repository, tips: list[str]) -> dict[str, Commit]:
    options = ["--raw", "--root", "--no-abbrev", "--no-renames", "--no-show-signature", "--topo-order", "--reverse"]
    revisions = "\n".join([*tips, f"^{repo.base}"]).encode()
    output = repo.git("log", *options, "-z", "--format=%H %P%n%B", "--stdin", input=revisions)
    commits = {}
    files: dict[str, Blobs] = {}  # those of the commit that was read last
    fields = iter(output.split("\0"))
    for text in fields:
        text = text.lstrip("\n")
        if text.startswith(":"):  # a change, which its path follows
            before, after = text.split()[2:4]
            files[next(fields)] = Blobs(blob_or_empty(before), blob_or_empty(after))
        elif text:
            hashes, _, message = text.partition("\n")
            id, *parents = hashes.split()
            files = {}
            commits[id] = Commit(id, parents, message, files)
    return commits
