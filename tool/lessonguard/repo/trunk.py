"""Which branch is the trunk: the default branch as the remote has it, or the local one where there is no remote."""

from itertools import takewhile

from lessonguard.clone import clones_around
from lessonguard.repo.fetches import is_gone, was_fetched_without
from lessonguard.repo.git import Git

# Unlike `develop`, these are hardly ever the name of any branch but the default.
DEFAULT_NAMES = ("main", "master", "trunk")


class Trunk:
    """`ref` is what the guards are read from. It may not exist yet, and then `commit` is None.

    `lost` names a branch that was the trunk, and that the remote no longer has, if its successor is in doubt.
    """

    def __init__(self, git: Git) -> None:
        self.remotes = _remotes(git)
        chosen = git.config.get("lessonguard.trunk", "").removeprefix("refs/remotes/")
        owner = _remote_in(chosen, self.remotes)
        self.remote = owner or _usual_remote(self.remotes)
        self.is_chosen = bool(chosen)
        self.is_remote = bool(owner if chosen else self.remote)
        self.prefix = f"refs/remotes/{self.remote}/" if self.is_remote else "refs/heads/"
        self._remembered = git.config.get("lessonguard.branch", "main")  # an unusual name, which `init` noted
        preferred = git.config.get("init.defaultbranch", "main")
        self._names = ["main", "master", self._remembered, preferred, "trunk", "develop"]  # the likeliest first
        self.lost = ""
        self._gone = ""  # as `lost`, but also where the successor is clear
        chosen_branch = chosen.removeprefix(f"{owner}/" if owner else "refs/heads/")
        self.branch = chosen_branch or self._default_branch(git)
        self.commit = git.commit_of(self.prefix + self.branch)
        if self.is_remote:
            self._follow_rename(git)
        self.ref = self.prefix + self.branch
        self.local_ref = f"refs/heads/{self.branch}"
        self.name = f"{self.remote}/{self.branch}" if self.is_remote else self.branch

    def default_of(self, git: Git, prefix: str) -> str | None:
        """The default among the branches below `prefix`, where that can be told."""
        # Asked for by name, as a pattern would also list the proposals, which can be many.
        wanted = [prefix + name for name in ("HEAD", *self._names)]
        lines = git("for-each-ref", "--format=%(refname) %(symref)", *wanted).splitlines()
        found = dict(line.split(" ") for line in lines)
        if head := found.get(prefix + "HEAD"):
            return head.removeprefix(prefix)
        for name in self._names:
            if prefix + name in found:
                return name
        branches = _branches(git, prefix)
        return branches[0] if len(branches) == 1 else None

    def _default_branch(self, git: Git) -> str:
        for prefix in dict.fromkeys([self.prefix, "refs/heads/"]):
            if name := self.default_of(git, prefix):
                return name
        unborn = None if git.commit_of("HEAD") else git.attempt("symbolic-ref", "--short", "HEAD")
        return unborn or self._remembered

    def _follow_rename(self, git: Git) -> None:
        """A fetch does not tell git that the remote's default branch has another name now."""
        assert self.remote
        clone = clones_around(git.directory)[0]
        if self.commit and is_gone(git, clone, self.remote, self.branch, self.commit):
            self._gone = self.branch
            successor = None if self.is_chosen else self._successor(git, self.commit, knows_all=True)
        elif pruned := self._pruned_default(git):
            self._gone = pruned
            knows_all = was_fetched_without(clone, self.remote, pruned)
            successor = self._successor(git, git.commit_of(f"refs/heads/{pruned}"), knows_all)
            if self.branch not in DEFAULT_NAMES:  # just a branch that happens to be left
                self.branch = pruned
                self.commit = None
        else:
            return
        if successor:
            self.branch = successor
            self.commit = git.commit_of(self.prefix + successor)
        else:
            self.lost = self._gone

    def _pruned_default(self, git: Git) -> str | None:
        """The branch that the remote's HEAD still names here, although a fetch has pruned it."""
        if self.is_chosen:
            return None
        head = git.attempt("symbolic-ref", "--quiet", self.prefix + "HEAD")
        if not head or (self.commit and head == self.prefix + self.branch):
            return None
        return head.removeprefix(self.prefix)

    def _successor(self, git: Git, last_seen: str | None, knows_all: bool) -> str | None:
        """The new default branch, but only if there is no doubt: the guards on any other have not been reviewed."""
        branches = [name for name in _branches(git, self.prefix) if name != self._gone]
        if knows_all and len(branches) == 1:
            return branches[0]
        for name in DEFAULT_NAMES:
            if name in branches and (not last_seen or git.contains(self.prefix + name, last_seen)):
                return name
        return None

    @property
    def watched(self) -> list[str]:
        """The files in git's directory that change when the trunk moves, or another branch becomes the trunk."""
        files = ["config", "packed-refs", "reftable/tables.list", self.ref]
        if self.is_remote or not self.commit:
            files.append(self.prefix)  # a folder changes with each ref in it, whatever a new default is called
        else:  # but the local folder would change with each commit on any branch
            rivals = takewhile(lambda name: name != self.branch, self._names)  # those that would win over it
            files += [self.prefix + name for name in dict.fromkeys(rivals)]
        if self._gone:
            files.append("FETCH_HEAD")
        return files


def _remotes(git: Git) -> list[str]:
    names = []
    for key in git.config:
        if key.startswith("remote.") and key.endswith(".url"):
            names.append(key.removeprefix("remote.").removesuffix(".url"))
    return names


def _remote_in(branch: str, remotes: list[str]) -> str | None:
    """The `origin` of `origin/main`."""
    for remote in remotes:
        if branch.startswith(f"{remote}/"):
            return remote
    return None


def _usual_remote(remotes: list[str]) -> str | None:
    if "origin" in remotes:
        return "origin"
    return next(iter(remotes), None)


def _branches(git: Git, prefix: str) -> list[str]:
    names = [ref.removeprefix(prefix) for ref in git.refs(prefix) if "/lessonguard/" not in ref]
    return [name for name in names if name != "HEAD"]
