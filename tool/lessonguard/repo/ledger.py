"""The ledger: a branch with one file for each lesson, saying what became of it. It can never enable a guard."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from lessonguard.repo.commit_tree import CommitTree
from lessonguard.repo.git import GitError
from lessonguard.repo.ledger_entry import DECLINED, PROPOSED, REJECTED, REOPENED, Entry
from lessonguard.repo.repository import Repository
from lessonguard.repo.withdrawn import former_tips
from lessonguard.rules.trees import Changes

__all__ = ["BRANCH", "DECLINED", "PROPOSED", "REJECTED", "REOPENED", "Entry", "Ledger", "timestamp"]

BRANCH = "lessonguard/ledger"
REF = f"refs/heads/{BRANCH}"


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Ledger:
    """This clone's branch and the remote's, read together. For each lesson the later entry counts."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        remote_ref = f"refs/remotes/{repo.trunk.remote}/{BRANCH}"
        tips = repo.git.refs(REF, remote_ref)
        self.local = CommitTree(repo.objects, tips.get(REF))
        self.remote = CommitTree(repo.objects, tips.get(remote_ref))

    def get(self, id: str) -> Entry:
        return max(self._read(self.local, id), self._read(self.remote, id), key=_revision)

    def state(self, id: str) -> str:
        """The entry's state. A lesson that was proposed with no guard has none once it is merged."""
        entry = self.get(id)
        if entry.guardless and id in self.repo.at(self.repo.base).lessons:
            return ""
        return entry.state

    def own(self, id: str) -> Entry:
        """The entry on this clone's branch."""
        return self._read(self.local, id)

    def shared(self, id: str) -> Entry:
        """The entry on the remote's branch."""
        return self._read(self.remote, id)

    def record(self, entries: dict[str, Entry]) -> None:
        """Replace entries on the local branch."""
        if not entries:
            return
        changes: Changes = {}
        for id, entry in entries.items():
            revision = self.get(id).revision + 1  # counted, as the clocks of two clones may disagree
            changes[_path(id)] = replace(entry, version=1, revision=revision, at=timestamp()).content()
        summary = ", ".join(f"{id} {entry.state}" for id, entry in list(entries.items())[:3])
        self._advance(changes, f"Record {summary}")

    def commit_for_remote(self, is_public: Callable[[str], bool]) -> str | None:
        """A commit on the remote's ledger with the public entries that it lacks."""
        changes: Changes = {}
        theirs = self.remote.versions("lessons")
        withdrawn = self._withdrawn_versions()
        for path, version in self.local.versions("lessons").items():
            if version in withdrawn:
                continue
            id = path.removeprefix("lessons/").removesuffix(".json")
            if version != theirs.get(path) and self.get(id) != self.shared(id) and is_public(id):
                changes[path] = self.local.read(path)
        if not changes:
            return None
        return self.repo.git.commit(changes, "Share the ledger", self.remote.commit)

    def _withdrawn_versions(self) -> set[str]:
        """Entries that the remote's ledger had before its history was rewritten."""
        if not self.remote.commit:
            return set()
        git = self.repo.git
        tips = former_tips(git, f"refs/remotes/{self.repo.trunk.remote}/{BRANCH}")
        revisions = "\n".join([*tips, f"^{self.remote.commit}"])
        listing = git("rev-list", "--objects", "--no-object-names", "--stdin", input=revisions.encode())
        return set(listing.split())

    def forget(self, id: str) -> None:
        self._advance({_path(id): None}, f"Drop {id}")

    def follow_remote(self) -> None:
        """Make the local branch the remote's, once it holds nothing that the remote lacks."""
        if self.local.commit and self.remote.commit and not self.commit_for_remote(lambda _: True):
            self.repo.git.attempt("update-ref", REF, self.remote.commit, self.local.commit)

    def _advance(self, changes: Changes, message: str) -> None:
        git = self.repo.git
        while True:
            old = git.commit_of(REF)
            commit = git.commit(changes, message, old or self.remote.commit)
            try:
                git("update-ref", REF, commit, old or "")
            except GitError:
                if git.commit_of(REF) == old:
                    raise
                continue  # another command wrote first
            self.local = CommitTree(self.repo.objects, commit)
            return

    @staticmethod
    def _read(tree: CommitTree, id: str) -> Entry:
        if _path(id) not in tree.versions("lessons"):
            return Entry()
        return Entry.parse(tree.read(_path(id)) or b"")


def _path(id: str) -> str:
    return f"lessons/{id}.json"


def _revision(entry: Entry) -> tuple[int, str]:
    return entry.revision, entry.at
