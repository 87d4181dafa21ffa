"""What keeps guards from being live: for `init`, `accept`, `doctor` and the line at an agent's start."""

import os
import shlex
import tempfile
from dataclasses import dataclass

from lessonguard.clone import clone_at, shared_roots
from lessonguard.repo.fetches import default_branch
from lessonguard.repo.proposals import find_open
from lessonguard.repo.repository import Repository
from lessonguard.repo.trunk import DEFAULT_NAMES
from lessonguard.rules.trees import same_bytes
from lessonguard.state.logs import recent_failures

ASK_SECONDS = 5
_RENAMED = "the remote's default branch seems to have changed, so new guards are not live (`lessonguard doctor`)"


@dataclass(frozen=True)
class Fault:
    """A reason why guards are off, or are not the ones that the team has agreed on."""

    text: str  # the cause and the remedy, for `doctor`
    short: str  # for the line at an agent's start, so it holds none of anyone's text


def faults(repo: Repository, offline: bool = False) -> list[Fault]:
    """Unless `offline`, the remote is asked for the name of its default branch."""
    trunk = _wrong_trunk(repo, offline) or _missing_trunk(repo)
    return [fault for fault in (trunk, *_forks(repo), _unwritable(repo)) if fault]


def shared_faults() -> list[Fault]:
    """The faults of `install --user`, which belong to no repository."""
    found = []
    for root in shared_roots():
        if not clone_at(root):
            text = (
                f"{root}, whose guards `install --user` shared with all of your projects, was moved or deleted. "
                "Run `lessonguard install --user` where it is now, or in another repository."
            )
            found.append(Fault(text, "a folder shared by `install --user` is gone (`lessonguard doctor`)"))
    return found


def _missing_trunk(repo: Repository) -> Fault | None:
    trunk = repo.trunk
    if trunk.commit:
        return None
    if trunk.is_chosen and repo.git.commit_of("HEAD"):
        step = "Run `git config --unset lessonguard.trunk` to use the default branch"
    elif trunk.is_remote:
        step = f"Run `git fetch {trunk.remote}` or `git push {trunk.remote} {trunk.branch}`"
    else:
        step = "Make a first commit"
    text = f"The trunk, {trunk.name}, does not exist. {step}, or `lessonguard init --trunk BRANCH`."
    return Fault(text, "the trunk does not exist, so no guard is live (`lessonguard doctor`)")


def _wrong_trunk(repo: Repository, offline: bool) -> Fault | None:
    trunk = repo.trunk
    if trunk.is_chosen and trunk.lost:
        text = (
            f"The trunk, {trunk.name}, is gone from the remote. Run `lessonguard init --trunk {trunk.remote}/BRANCH`."
        )
        return Fault(text, "the trunk is gone from the remote, so new guards are not live (`lessonguard doctor`)")
    if trunk.is_chosen or not trunk.is_remote:
        return None
    return _changed_default(repo, offline)


def _changed_default(repo: Repository, offline: bool) -> Fault | None:
    trunk = repo.trunk
    remedy = f"Run `git fetch --prune {trunk.remote} && git remote set-head {trunk.remote} --auto`"
    default = None if offline else default_branch(repo.git, str(trunk.remote), ASK_SECONDS)
    if default and default != trunk.branch:
        if "*" not in repo.git.config.get(f"remote.{trunk.remote}.fetch", "*"):  # a clone of a single branch
            remedy = f"Run `git remote set-branches {trunk.remote} '*'`. {remedy}"
        cause = f"The default branch of {trunk.remote} is {default}, but guards are read from {trunk.name}"
    elif trunk.lost:
        cause = f"The remote no longer has {trunk.lost}, which was its default branch"
    elif rival := _rival(repo):
        cause = f"The default branch may have changed: {trunk.remote}/{rival} goes on from {trunk.name} with new guards"
    else:
        return None
    return Fault(
        f"{cause}. {remedy}, or name the trunk with `lessonguard init --trunk {trunk.remote}/BRANCH`.", _RENAMED
    )


def _rival(repo: Repository) -> str | None:
    """A branch that looks like the new default, while the old one is still there."""
    trunk = repo.trunk
    commits = repo.git.refs(*(trunk.prefix + name for name in DEFAULT_NAMES))
    for name in DEFAULT_NAMES:
        commit = commits.get(trunk.prefix + name)
        if commit and trunk.commit and repo.git.contains(commit, trunk.commit) and _guards_ahead(repo, commit):
            return name
    return None


def _forks(repo: Repository) -> list[Fault]:
    """Guards that another remote has and the trunk lacks. That remote may be anyone's, so the person must choose it."""
    trunk = repo.trunk
    if trunk.is_chosen:
        return []
    found = []
    for remote in trunk.remotes:
        prefix = f"refs/remotes/{remote}/"
        branch = remote != trunk.remote and trunk.default_of(repo.git, prefix)
        commit = branch and repo.git.commit_of(prefix + branch)
        if commit and _guards_ahead(repo, commit):
            text = (
                f"Guards on {remote}/{branch} are not live, as the trunk is {trunk.name}. If this is a fork, "
                f"run `lessonguard init --trunk {shlex.quote(f'{remote}/{branch}')}`. "
                f"To keep the trunk, run `lessonguard init --trunk {shlex.quote(trunk.name)}`."
            )
            short = "guards on another remote are not live (for a fork: `lessonguard init --trunk upstream/BRANCH`)"
            found.append(Fault(text, short))
    return found


def _unwritable(repo: Repository) -> Fault | None:
    clone = repo.clone
    try:
        os.makedirs(clone.state, exist_ok=True)
        with tempfile.TemporaryFile(dir=clone.state, buffering=0) as file:
            file.write(b"x")
    except OSError as error:
        effect = "so fires are not counted and a pause only warns"
        text = f"{clone.home} cannot be written ({error.strerror}), {effect}. Make it writable."
        return Fault(text, "nothing can be saved, so a pause only warns (`lessonguard doctor`)")
    return None


def unpushed(repo: Repository) -> list[str]:
    """Guard files that are merged into the local branch, but not on the remote's trunk."""
    local = repo.trunk.is_remote and repo.git.commit_of(repo.trunk.local_ref)
    return _guards_ahead(repo, local) if local else []


def push_command(repo: Repository) -> str:
    """What gets the local trunk branch to the remote. A push alone is refused once the remote has moved on."""
    trunk = repo.trunk
    push = f"git push {trunk.remote} {trunk.branch}"
    local = repo.git.commit_of(trunk.local_ref)
    if local and trunk.commit and not repo.git.contains(local, trunk.commit):
        return f"git pull --rebase && {push}"
    return push


def _guards_ahead(repo: Repository, commit: str) -> list[str]:
    """Guard files that a commit has changed since it left the trunk, and that differ from the trunk's."""
    trunk = repo.trunk
    if commit == trunk.commit:
        return []
    fork = trunk.commit and repo.git.attempt("merge-base", commit, trunk.commit)
    at_fork = repo.at(fork or trunk.commit).guards.versions
    on_trunk = repo.at(trunk.commit).guards.versions
    now = repo.at(commit).guards.versions
    changed = []
    for path in sorted({*now, *at_fork}):
        if path.endswith((".yaml", ".yml")) and now.get(path) not in (at_fork.get(path), on_trunk.get(path)):
            changed.append(path)
    return changed


def unmerged(repo: Repository) -> list[str]:
    """Guard files and settings that the checkout has added or changed, and the trunk has not."""
    working = repo.working.guards
    trunk = repo.at(repo.trunk.commit).guards
    paths = set(repo.unmerged_paths(working.folder)) - set(unpushed(repo))
    settings = repo.working.settings.path
    paths |= set(repo.unmerged_paths(settings))
    places = {path: trunk.path(id) for id, path in working.paths.items()} | {settings: settings}
    changed = []
    for path, there in places.items():
        if path in paths and not same_bytes(working.tree, path, trunk.tree, there):
            changed.append(path)
    return changed


def notice(repo: Repository) -> str:
    """For the person who starts an agent. It holds counts, and none of anyone's text."""
    counts = {
        "broken guard files: {} (`lessonguard doctor`)": len(repo.index().problems),
        "hook failures in the last day: {} (`lessonguard doctor`)": len(recent_failures(repo.clone)),
        "guards merged but not pushed: {} (`git push`)": len(unpushed(repo)),
        "proposals waiting for review: {} (`lessonguard review`)": len(find_open(repo)),
    }
    parts = [fault.short for fault in faults(repo, offline=True)]
    parts += [text.format(number) for text, number in counts.items() if number]
    return "; ".join(parts)
