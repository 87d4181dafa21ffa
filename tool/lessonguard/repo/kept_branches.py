"""Before a proposal branch is deleted or replaced: does it hold the only copy of something that a person wrote?"""

from lessonguard.repo import copies
from lessonguard.repo.notices import notify
from lessonguard.repo.proposal_commits import History
from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import Folder

KEPT = "lessonguard/kept/"
HANDWRITTEN = "lessonguard propose"  # the proposer of a guard that a person wrote


def has_own_commits(repo: Repository, ref: str, tip: str) -> bool:
    """Whether a person committed on the branch, and the trunk lacks some of the result."""
    history = History(repo, [tip])
    commits = history.own(tip)
    if not commits:
        return False
    by_hand = not all(commit.is_stamped for commit in commits) or _was_amended(repo, ref)
    return by_hand and bool(_unmerged(repo, history, tip))


def _was_amended(repo: Repository, ref: str) -> bool:
    """An amended commit still has our stamp, so only the reflog tells."""
    actions = repo.git.attempt("reflog", "show", "--format=%gs", ref, "--") or ""
    return any(action.startswith(("commit", "rebase")) for action in actions.splitlines())


def has_only_copy(repo: Repository, id: str, tip: str, successor: str | None = None) -> bool:
    """Whether the branch has a lesson or a hand-written guard that no checkout has, nor the commit `successor`."""
    files = repo.at(tip)
    guard = files.guards.readable(id)
    written = [files.lessons.path(id)]
    if guard and guard.provenance.proposer == HANDWRITTEN:
        written.append(guard.path)
    for path, content in _unmerged(repo, History(repo, [tip]), tip).items():
        if path not in written or content is None:
            continue
        if successor and copies.holds(repo.objects.read(f"{successor}:{path}"), content):
            continue
        if not any(copies.is_in_folder(Folder(root), path, content) for root in copies.worktrees(repo)):
            return True
    return False


def set_aside(repo: Repository, branch: str, tip: str) -> None:
    """Keep a commit on a local branch that is no proposal, and say so."""
    name = f"{KEPT}{branch.rpartition('/')[2]}-{tip[:8]}"
    if not repo.git.commit_of(f"refs/heads/{name}"):
        repo.git("update-ref", f"refs/heads/{name}", tip)
        notify(f"{branch} held text that is not on the trunk. It is kept on the branch {name}")


def is_set_aside(repo: Repository, path: str, content: bytes) -> bool:
    tips = repo.git.refs(f"refs/heads/{KEPT}").values()
    return any(copies.is_in_history(repo, tip, path, content) for tip in tips)


def _unmerged(repo: Repository, history: History, tip: str) -> dict[str, bytes | None]:
    """The files that a branch changes, but for those whose new text has reached the trunk."""
    found = {}
    for path in history.files(tip):
        content = repo.objects.read(f"{tip}:{path}")
        if content is None:
            is_merged = repo.objects.read(f"{repo.base}:{path}") is None
        else:
            is_merged = copies.is_on_trunk(repo, path, content)
        if not is_merged:
            found[path] = content
    return found
