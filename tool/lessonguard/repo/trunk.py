"""Which branch is the trunk: the default branch as the remote has it, or the local one where there is no remote."""

from lessonguard.repo.git import Git

_USUAL_NAMES = ("main", "master", "trunk", "develop")


class Trunk:
    """`ref` is what the guards are read from. It may not exist yet, and then `commit` is None."""

    def __init__(self, git: Git) -> None:
        remotes = [key[7:-4] for key in git.config if key.startswith("remote.") and key.endswith(".url")]
        self.remote = "origin" if "origin" in remotes else next(iter(remotes), None)
        chosen = git.config.get("lessonguard.trunk", "").removeprefix("refs/remotes/")
        owner = next((remote for remote in remotes if chosen.startswith(remote + "/")), None)
        self.remote = owner or self.remote
        self.is_remote = bool(owner or (self.remote and not chosen))
        self.prefix = f"refs/remotes/{self.remote}/" if self.is_remote else "refs/heads/"
        self._names = [*_USUAL_NAMES[:2], git.config.get("lessonguard.branch", "main"), *_USUAL_NAMES[2:]]
        self._names.insert(3, git.config.get("init.defaultbranch", "main"))
        self.branch = chosen.removeprefix(f"{owner}/" if owner else "refs/heads/") or self._default_branch(git)
        self.ref, self.local_ref = self.prefix + self.branch, f"refs/heads/{self.branch}"
        self.name = f"{self.remote}/{self.branch}" if self.is_remote else self.branch
        self.commit = git.commit_of(self.ref)

    def _default_branch(self, git: Git) -> str:
        prefixes = dict.fromkeys([self.prefix, "refs/heads/"])
        # With no pattern for proposals, which can be many and are never the trunk.
        wanted = [prefix + name for prefix in prefixes for name in ("HEAD", *self._names)]
        found = dict(
            line.split(" ") for line in git("for-each-ref", "--format=%(refname) %(symref)", *wanted).splitlines()
        )
        if head := found.get(self.prefix + "HEAD"):
            return head.removeprefix(self.prefix)
        for prefix in prefixes:
            if name := next((name for name in self._names if prefix + name in found), None):
                return name
            others = [ref.removeprefix(prefix) for ref in git.refs(prefix) if "/lessonguard/" not in ref]
            if len(others) == 1:
                return others[0]
        unborn = None if git.commit_of("HEAD") else git.attempt("symbolic-ref", "--short", "HEAD")
        return unborn or self._names[2]

    @property
    def watched(self) -> list[str]:
        """The files in git's directory that change when the trunk moves, or another branch becomes the trunk."""
        rivals = self._names[: self._names.index(self.branch)] if self.branch in self._names else self._names
        refs = [self.prefix + name for name in dict.fromkeys([self.branch, "HEAD", *rivals])]
        return ["config", "packed-refs", "reftable/tables.list", *refs, *([] if self.commit else [self.prefix])]
