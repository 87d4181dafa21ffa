"""Move the local trunk branch, whether or not a worktree has it checked out, and leave unsaved work alone."""

from pathlib import Path

from lessonguard.errors import UserError
from lessonguard.repo import remote
from lessonguard.repo.git import Git, GitError
from lessonguard.repo.rebuilding import touched_paths
from lessonguard.repo.repository import Repository
from lessonguard.repo.withdrawn import newest_withdrawn
from lessonguard.rules.trees import Folder, same_text


def local_start(repo: Repository, also_seen: list[str]) -> str:
    """What an `accept` without --push builds on. `also_seen` are commits known to have been on the remote's trunk."""
    trunk = repo.trunk
    local = repo.git.commit_of(trunk.local_ref)
    if not local:
        return repo.base
    if warning := _withdrawn_warning(repo, local, also_seen):
        raise UserError(f"{warning} Then run this again.")
    if repo.git.contains(repo.base, local):
        return repo.base
    if not repo.git.contains(local, repo.base):
        raise UserError(
            f"{trunk.branch} and {trunk.name} have diverged. Run `git pull --rebase` on {trunk.branch}, or add --push."
        )
    return local


def pushed_start(repo: Repository) -> str:
    """What `accept --push` builds on. It never takes the user's own commits along."""
    published = remote.require_trunk(repo)
    if repo.trunk.is_remote or repo.git.contains(published, repo.base):
        return published
    start = local_start(repo, [])
    if not all(map(repo.at(start).owns, touched_paths(repo, f"{published}..{start}"))):
        raise UserError(
            f"{repo.trunk.branch} has commits that {repo.trunk.remote} lacks, and --push sends only lessons and "
            "guards. Run `git push` first, or leave out --push."
        )
    return start


def _withdrawn_warning(repo: Repository, local: str, also_seen: list[str]) -> str | None:
    if not repo.trunk.remote:
        return None
    branch = repo.trunk.branch
    upstream = f"{repo.trunk.remote}/{repo.trunk.branch}"
    commit = newest_withdrawn(repo.git, local, f"refs/remotes/{upstream}", also_seen)
    if not commit:
        return None
    return (
        f"Your {branch} holds commit {commit[:8]}, which was removed from {upstream}, and `git push` could put it "
        f"back. Drop it with `git rebase --onto {upstream} {commit[:12]} {branch}`."
    )


def move_branch(repo: Repository, commit: str) -> None:
    """Fast-forward, or raise and change nothing."""
    git = repo.git
    trunk = repo.trunk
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


def catch_up(repo: Repository, pushed: str) -> list[str]:
    """Fast-forward the local branch to what was pushed. Returns a note if that has to wait for a pull."""
    local = repo.git.commit_of(repo.trunk.local_ref)
    if not local or repo.git.contains(local, pushed):
        return []
    try:
        move_branch(repo, pushed)
    except UserError:
        left = f"Your own {repo.trunk.branch} was left as it was. `git pull --rebase` brings it up to date."
        return [_withdrawn_warning(repo, local, []) or left]
    return []


def _merge_in(repo: Repository, checkout: str, old: str, commit: str) -> None:
    git = Git(checkout)
    folder = Folder(Path(checkout))
    incoming = git.paths("diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", old, commit)
    # Git refuses to overwrite an uncommitted copy of an incoming file, even an identical one.
    copies = {}
    for path in filter(repo.at(commit).owns, incoming):
        content = folder.read(path)
        if content and same_text(content, repo.objects.read(f"{commit}:{path}")):
            copies[path] = content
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
