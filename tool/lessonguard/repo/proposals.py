"""Proposal branches: find them, tell what became of each, and put a change on one."""

from collections import defaultdict
from dataclasses import dataclass, field

from lessonguard.errors import UserError
from lessonguard.repo.git import GitError
from lessonguard.repo.ledger import PROPOSED, REJECTED, Ledger, timestamp
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import Collection
from lessonguard.rules.ids import checked_id, is_id
from lessonguard.rules.trees import LINK, Changes

PREFIX = "lessonguard/proposals/"
_PRIVATE = "From-history: yes"
OPEN, MERGED, CLOSED = "open", "merged", "closed"
UNPUSHED = "accepted, waiting for a push"
OVERTAKEN = "overtaken"  # the trunk got another guard with this id


def branch_of(id: str) -> str:
    return PREFIX + id.replace("/", ".")


@dataclass
class Proposal:
    id: str
    local: str | None = None
    remote: str | None = None
    state: str = OPEN
    commit: str = ""
    subject: str = ""
    files: dict[str, tuple[str, str]] = field(default_factory=dict)  # blob before and after; "" for none

    @property
    def branch(self) -> str:
        return branch_of(self.id)

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.branch}"


def find_all(repo: Repository, ledger: Ledger | None = None, only: str | None = None) -> dict[str, Proposal]:
    """Every proposal branch, here or on the remote, in a fixed number of git calls."""
    git, trunk = repo.git, repo.trunk
    here, there = f"refs/heads/{PREFIX}", f"refs/remotes/{trunk.remote}/{PREFIX}"
    found: dict[str, Proposal] = {}
    for ref, commit in git.refs(here, there).items():
        id = ref.partition(PREFIX)[2].replace(".", "/")
        if is_id(id) and only in (None, id):
            setattr(found.setdefault(id, Proposal(id)), "local" if ref.startswith(here) else "remote", commit)
    if not found:
        return {}
    history = _History(repo, [tip for p in found.values() for tip in (p.local, p.remote) if tip])
    ledger = ledger or Ledger(repo)
    local_trunk = git.commit_of(trunk.local_ref)
    waiting = git.refs(f"--merged={local_trunk}", here, there) if local_trunk not in (None, repo.base) else {}
    accepted = set(waiting.values())
    for proposal in found.values():
        tips = [tip for tip in (proposal.local, proposal.remote) if tip]
        behind = len(tips) == 2 and (tips[0] in history.commits(tips[1]) or not history.commits(tips[0]))
        proposal.commit = tips[behind]
        proposal.subject = history.subjects.get(proposal.commit, "")
        proposal.files = history.files(proposal.commit)
        proposal.state = _state(proposal, repo.at(repo.base), ledger)
        if proposal.state == OPEN and proposal.commit in accepted:
            proposal.state = UNPUSHED
    return dict(sorted(found.items()))


def find_open(repo: Repository) -> list[Proposal]:
    return [proposal for proposal in find_all(repo).values() if proposal.state == OPEN]


def require(proposals: dict[str, Proposal], id: str) -> Proposal:
    """A proposal that can still be accepted or rejected."""
    proposal = proposals.get(as_id(id))
    if not proposal:
        raise UserError(f"There is no open proposal for {id}. `lessonguard proposals` lists them.")
    if proposal.state in (MERGED, OVERTAKEN):
        raise UserError(f"Someone got there first: {id} is already on the trunk. See `lessonguard show {id}`.")
    if proposal.state in (REJECTED, CLOSED):
        raise UserError(f"The proposal for {id} was {proposal.state}. Run `lessonguard reopen {id}` to undo that.")
    return proposal


def as_id(name: str) -> str:
    """An id, also from a branch name."""
    return checked_id(name.partition(PREFIX)[2].replace(".", "/") or name)


def stage(
    repo: Repository, id: str, changes: Changes, message: str, earlier: Proposal | None, private: bool
) -> Proposal:
    """Commit a change on top of the open proposal for an id, or else on the trunk. Nothing is ever rewritten."""
    git, proposal = repo.git, Proposal(id, remote=earlier.remote if earlier else None)
    builds_on = earlier if earlier and earlier.state in (OPEN, UNPUSHED) else None
    if earlier and earlier.local and git.checkout_of(proposal.ref):
        raise UserError(f"{proposal.branch} is checked out. Commit the change there, or switch to another branch.")
    if earlier and earlier.state == OVERTAKEN:
        raise UserError(f"An older proposal for {id} is in the way. Run `lessonguard reject {id} --reason overtaken`.")
    # The time makes the commits of two clones differ, so that a race between them has one winner.
    text = f"{' '.join(message.split())}\n\nProposed-at: {timestamp()}" + f"\n{_PRIVATE}" * private
    proposal.commit = proposal.local = git.commit(changes, text, builds_on.commit if builds_on else repo.base)
    proposal.subject = text.partition("\n")[0]
    try:
        git("update-ref", "-m", "lessonguard", proposal.ref, proposal.commit, (earlier and earlier.local) or "")
    except GitError as error:
        raise UserError(f"{proposal.branch} could not be written. Run the command again.\n{error.output}") from None
    return proposal


def starting_point(repo: Repository, earlier: Proposal | None) -> Collection:
    """The files that `stage` will build on."""
    return repo.at(earlier.commit if earlier and earlier.state in (OPEN, UNPUSHED) else repo.base)


def unseen_history(repo: Repository, proposal: Proposal) -> str:
    """The lines that a push would send for the first time, of the commits that hold text from the user's history."""
    known = [f"^{commit}" for commit in (repo.trunk.is_remote and repo.trunk.commit, proposal.remote) if commit]
    options = ["--patch", "--unified=0", "--format=", "--no-color", "--no-ext-diff", "--no-show-signature"]
    patch = repo.git("log", *options, f"--grep=^{_PRIVATE}", proposal.commit, *(known or [f"^{repo.base}"]), "--")
    return "\n".join(line[1:] for line in patch.split("\n") if line.startswith("+") and not line.startswith("+++ "))


def delete_local(repo: Repository, proposal: Proposal) -> None:
    if proposal.local and not repo.git.checkout_of(proposal.ref):
        repo.git.attempt("update-ref", "-d", proposal.ref, proposal.local)


def _state(proposal: Proposal, trunk: Collection, ledger: Ledger) -> str:
    def on_trunk(path: str) -> str:
        shelves = (trunk.guards.versions, trunk.lessons.versions)
        known = next((shelf[path] for shelf in shelves if path in shelf), None)
        is_ours = trunk.owns(path) and "/" in path
        return known or ("" if is_ours else trunk.tree.versions(path).get(path, ""))

    if all(on_trunk(path) == after for path, (_, after) in proposal.files.items()):
        return MERGED  # by content, as a squash merge leaves no ancestry
    entry = ledger.get(proposal.id)
    if proposal.commit in entry.get("rejected_commits", []):
        return REJECTED
    before, after = proposal.files.get(f"{trunk.guards.folder}/{proposal.id}.yaml", (LINK, ""))
    if not before and proposal.id in trunk.guards:
        return MERGED if trunk.guards.version(proposal.id) == after else OVERTAKEN
    shared = ledger.shared(proposal.id)
    if not proposal.remote and shared.get("state") == PROPOSED and shared.get("commit") == proposal.commit:
        return CLOSED  # it was pushed, and its branch is gone
    return OPEN


class _History:
    """The commits that proposals have and the trunk has not."""

    def __init__(self, repo: Repository, tips: list[str]) -> None:
        self.parents: dict[str, list[str]] = {}
        self.subjects: dict[str, str] = {}
        self._changes: defaultdict[str, list[tuple[str, str, str]]] = defaultdict(list)
        options = ["--raw", "--no-abbrev", "--no-renames", "--no-show-signature", "-z", "--format=%H %P%n%s"]
        output = repo.git("log", *options, "--stdin", input="\n".join([*tips, f"^{repo.base}"]).encode())
        fields, commit = iter(output.split("\0")), ""
        for text in filter(None, (item.lstrip("\n") for item in fields)):
            if text.startswith(":"):
                before, after = (blob if blob.strip("0") else "" for blob in text.split()[2:4])
                self._changes[commit].append((next(fields), before, after))
            else:
                hashes, _, subject = text.partition("\n")
                commit, *parents = hashes.split()
                self.parents[commit], self.subjects[commit] = parents, subject

    def commits(self, tip: str) -> list[str]:
        """Newest first."""
        found, pending = {}, [tip]
        while pending:
            commit = pending.pop(0)
            if commit in self.parents and commit not in found:
                found[commit] = True
                pending += self.parents[commit]
        return list(found)

    def files(self, tip: str) -> dict[str, tuple[str, str]]:
        files: dict[str, tuple[str, str]] = {}
        for commit in self.commits(tip):
            for path, before, after in self._changes[commit]:
                files[path] = (before, files.get(path, ("", after))[1])
        return files
