"""Proposal branches: find them, tell what became of each, and put a change on one."""

from dataclasses import dataclass, field

from lessonguard.errors import UserError
from lessonguard.repo import kept_branches
from lessonguard.repo.arrival import has_arrived
from lessonguard.repo.git import GitError
from lessonguard.repo.ledger import PROPOSED, REJECTED, Ledger, timestamp
from lessonguard.repo.proposal_commits import FIRST, STAMP, Blobs, History
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import Collection
from lessonguard.rules.ids import checked_id, is_id
from lessonguard.rules.trees import Changes

PREFIX = "lessonguard/proposals/"
_PRIVATE = "From-history: yes"  # the trailer of a commit that holds text from the user's transcripts
OPEN = "open"
MERGED = "merged"
CLOSED = "closed"  # on the forge, without a merge
UNPUSHED = "accepted, waiting for a push"
OVERTAKEN = "overtaken"  # the trunk got another guard with this id


def branch_of(id: str) -> str:
    branch = PREFIX + id.replace("/", ".")
    if branch.endswith(".lock"):  # git refuses such a name, and no id holds an underscore
        return branch + "_"
    return branch


def _id_in(ref: str) -> str:
    return ref.partition(PREFIX)[2].replace(".lock_", ".lock").replace(".", "/")


@dataclass
class Proposal:
    id: str
    local: str | None = None  # the tip of its branch in this clone
    remote: str | None = None  # and on the remote
    state: str = OPEN
    commit: str = ""  # the newer of the two
    subject: str = ""
    files: dict[str, Blobs] = field(default_factory=dict)

    @property
    def branch(self) -> str:
        return branch_of(self.id)

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.branch}"

    @property
    def tips(self) -> list[str]:
        return [tip for tip in (self.local, self.remote) if tip]

    @property
    def is_pending(self) -> bool:
        """Its change has yet to reach the trunk, and still can."""
        return self.state in (OPEN, UNPUSHED)


def find_all(repo: Repository, ledger: Ledger | None = None, only: str | None = None) -> dict[str, Proposal]:
    """Every proposal branch, here or on the remote, in a fixed number of git calls."""
    found = _branches(repo, only)
    if not found:
        return {}
    tips = []
    for proposal in found.values():
        tips += proposal.tips
    history = History(repo, tips)
    ledger = ledger or Ledger(repo)
    accepted = _merged_locally(repo)
    for proposal in found.values():
        proposal.commit = _newer_tip(proposal, history)
        if proposal.commit in history.commits:
            proposal.subject = history.commits[proposal.commit].subject
        proposal.files = history.files(proposal.commit)
        proposal.state = _state(repo, proposal, ledger)
        if proposal.state == OPEN and proposal.commit in accepted:
            proposal.state = UNPUSHED
    return dict(sorted(found.items()))


def _folders(repo: Repository) -> tuple[str, str]:
    """Where the local proposal branches are, and where the remote's."""
    return f"refs/heads/{PREFIX}", f"refs/remotes/{repo.trunk.remote}/{PREFIX}"


def _branches(repo: Repository, only: str | None) -> dict[str, Proposal]:
    found: dict[str, Proposal] = {}
    for ref, commit in repo.git.refs(*_folders(repo)).items():
        id = _id_in(ref)
        if not is_id(id) or not ref.endswith(branch_of(id)) or only not in (None, id):
            continue
        proposal = found.setdefault(id, Proposal(id))
        if ref.startswith("refs/heads/"):
            proposal.local = commit
        else:
            proposal.remote = commit
    return found


def _merged_locally(repo: Repository) -> set[str]:
    """The tips of proposals that the local trunk branch has."""
    if not repo.trunk.is_remote:  # then the local branch is the trunk itself
        return set()
    local_trunk = repo.git.commit_of(repo.trunk.local_ref)
    if local_trunk in (None, repo.base):
        return set()
    return set(repo.git.refs(f"--merged={local_trunk}", *_folders(repo)).values())


def _newer_tip(proposal: Proposal, history: History) -> str:
    """The local branch, unless the remote's or the trunk has all of it."""
    local = proposal.local
    remote = proposal.remote
    if local and remote and (local not in history.commits or local in history.ancestors(remote)):
        return remote
    return local or remote or ""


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
    return checked_id(_id_in(name) or name)


def stage(
    repo: Repository, id: str, changes: Changes, message: str, earlier: Proposal | None, private: bool
) -> Proposal:
    """Commit a change on top of the open proposal for an id, or else on the trunk. Nothing is ever rewritten."""
    proposal = Proposal(id)
    old_tip = ""
    parent = None
    if earlier:
        proposal.remote = earlier.remote
        old_tip = earlier.local or ""
        if earlier.is_pending:
            parent = earlier.commit
    if old_tip and repo.git.checkout_of(proposal.ref):
        raise UserError(f"{proposal.branch} is checked out. Commit the change there, or switch to another branch.")
    proposal.subject = " ".join(message.split())
    text = _with_trailers(proposal.subject, is_first=not parent, private=private)
    proposal.commit = repo.git.commit(changes, text, parent or repo.base)
    proposal.local = proposal.commit
    if earlier and not parent:
        keep_unique_work(repo, earlier, successor=proposal.commit)
    try:
        repo.git("update-ref", "-m", "lessonguard", proposal.ref, proposal.commit, old_tip)
    except GitError as error:
        raise UserError(f"{proposal.branch} could not be written. Run the command again.\n{error.output}") from None
    return proposal


def _with_trailers(subject: str, is_first: bool, private: bool) -> str:
    # The time makes the commits of two clones differ, so that a race between them has one winner.
    lines = [subject, "", f"{STAMP} {timestamp()}"]
    if is_first:
        lines.append(FIRST)
    if private:
        lines.append(_PRIVATE)
    return "\n".join(lines)


def starting_point(repo: Repository, earlier: Proposal | None) -> Collection:
    """The files that `stage` will build on."""
    if earlier and earlier.is_pending:
        return repo.at(earlier.commit)
    return repo.at(repo.base)


def unseen_history(repo: Repository, proposal: Proposal) -> str:
    """The lines that a push would send for the first time, of the commits that hold text from the user's history."""
    pushed = []
    if repo.trunk.is_remote and repo.trunk.commit:
        pushed.append(repo.trunk.commit)
    if proposal.remote:
        pushed.append(proposal.remote)
    left_out = [f"^{commit}" for commit in pushed or [repo.base]]
    options = ["--patch", "--unified=0", "--format=", "--no-color", "--no-ext-diff", "--no-show-signature"]
    patch = repo.git("log", *options, f"--grep=^{_PRIVATE}", proposal.commit, *left_out, "--")
    return "\n".join(line[1:] for line in patch.split("\n") if line.startswith("+") and not line.startswith("+++ "))


def is_in_use(repo: Repository, proposal: Proposal) -> bool:
    """Whether the local branch is checked out, or has a person's commits that are not on the trunk."""
    if not proposal.local:
        return False
    return bool(repo.git.checkout_of(proposal.ref)) or kept_branches.has_own_commits(repo, proposal.ref, proposal.local)


def keep_unique_work(repo: Repository, proposal: Proposal, successor: str | None = None) -> None:
    """Give a branch that is about to go another name, if a person's text would go with it."""
    for tip in {proposal.local, proposal.commit}:
        if not tip:
            continue
        by_hand = kept_branches.has_own_commits(repo, proposal.ref, tip)
        if by_hand or kept_branches.has_only_copy(repo, proposal.id, tip, successor):
            kept_branches.set_aside(repo, proposal.branch, tip)


def delete_local(repo: Repository, proposal: Proposal) -> None:
    """Delete the proposal's local branch, unless it is in use."""
    if proposal.local and not is_in_use(repo, proposal):
        # The remote's branch is a lasting copy only while the proposal is open.
        is_replaced = proposal.state == OPEN and proposal.remote != proposal.commit
        keep_unique_work(repo, proposal, successor=proposal.remote if is_replaced else None)
        if repo.git.attempt("update-ref", "-d", proposal.ref, proposal.local) is not None:
            proposal.local = None


def _state(repo: Repository, proposal: Proposal, ledger: Ledger) -> str:
    trunk = repo.at(repo.base)
    if has_arrived(repo, proposal.files):
        return MERGED
    entry = ledger.get(proposal.id)
    if proposal.commit in entry.rejected_commits:
        return REJECTED
    guard = proposal.files.get(f"{trunk.guards.folder}/{proposal.id}.yaml")
    if guard and not guard.before and proposal.id in trunk.guards:  # both it and the trunk have added this id
        return MERGED if trunk.guards.version(proposal.id) == guard.after else OVERTAKEN
    shared = ledger.shared(proposal.id)
    if not proposal.remote and shared.state == PROPOSED and shared.commit == proposal.commit:
        return CLOSED  # it was pushed, and its branch is gone
    return OPEN
