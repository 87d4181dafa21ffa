"""Move the local trunk branch, whether or not a worktree has it checked out, and leave unsaved work alone."""

from pathlib import Path

from lessonguard.errors import UserError
from lessonguard.repo.git import Git, GitError
from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import Folder, same_text


def move_branch(repo: Repository, commit: str) -> None:
    """Fast-forward, or raise and change nothing."""
    git, trunk = repo.git, repo.trunk
    old = git.commit_of(trunk.local_ref)
    if _is_being_rebased(repo):
        raise UserError(f"{trunk.branch} is being rebased. Finish or abort that, then run this again.")
    if old and not git.contains(commit, old):
        raise UserError(f"Someone got there first: {trunk.branch} moved meanwhile. Run this again.")
    checkout = git.checkout_of(trunk.local_ref)
    try:
        if checkout and old:
            _merge_in(repo, checkout, old, commit)
        else:
            git("update-ref", "-m", "lessonguard accept", trunk.local_ref, commit, old or "")
    except GitError as error:
        remedy = "Move aside what is in the way, then run this again."
        raise UserError(f"{trunk.branch} was left as it was. {remedy}\n{error.output}") from None


def catch_up(repo: Repository, start: str, pushed: str) -> list[str]:
    """Bring what was pushed to the local branch too. Returns a note if that has to wait for a pull."""
    git, local = repo.git, repo.git.commit_of(repo.trunk.local_ref)
    if not local:
        return []
    try:
        target = pushed
        if not git.contains(pushed, local) and git.contains(local, start):  # it has commits of its own
            paths = git.paths("diff-tree", "-r", "-z", "--name-only", "--no-renames", start, pushed)
            sides = {path: [repo.objects.read(f"{side}:{path}") for side in (start, local, pushed)] for path in paths}
            if all(ours in (base, theirs) for base, ours, theirs in sides.values()):
                changes = {path: theirs for path, (_, _, theirs) in sides.items()}
                target = git.commit(changes, f"Merge {repo.trunk.name}", local, pushed)
        move_branch(repo, target)
    except UserError:
        return [f"Your own {repo.trunk.branch} was left as it was. `git pull` brings it up to date."]
    return []


def _merge_in(repo: Repository, checkout: str, old: str, commit: str) -> None:
    git, folder = Git(checkout), Folder(Path(checkout))
    incoming = git.paths("diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", old, commit)
    # Git refuses to overwrite an uncommitted copy of an incoming file, even an identical one.
    copies = {path: content for path in filter(repo.at(commit).owns, incoming) if (content := folder.read(path))}
    copies = {path: text for path, text in copies.items() if same_text(text, repo.objects.read(f"{commit}:{path}"))}
    try:
        for path in copies:
            (folder.root / path).unlink()
        git("merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", commit, env=git.identity)
    finally:
        for path, content in copies.items():
            if folder.read(path) is None:
                folder.write(path, content)


def _is_being_rebased(repo: Repository) -> bool:
    common = Path(repo.clone.common)
    names = [*common.glob("rebase-*/head-name"), *common.glob("worktrees/*/rebase-*/head-name")]
    return any(name.read_bytes().strip() == repo.trunk.local_ref.encode() for name in names)
