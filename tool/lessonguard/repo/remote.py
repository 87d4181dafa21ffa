"""Everything that talks to the remote. Nothing is sent unless the user asked for a push."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from urllib.parse import quote

from lessonguard.errors import UserError
from lessonguard.repo import leaks
from lessonguard.repo.fetches import default_branch
from lessonguard.repo.git import GitError
from lessonguard.repo.ledger import BRANCH as LEDGER_BRANCH
from lessonguard.repo.proposals import Proposal
from lessonguard.repo.repository import Repository
from lessonguard.repo.ssh_hosts import site_of

FETCH_SECONDS = 15
_FETCH = ("--quiet", "--prune", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc")
_VERDICT = re.compile(r"^ ! \[(remote )?(rejected|failure)\]|^remote: |^fatal: the remote end", re.MULTILINE)
_URL = re.compile(
    r"(?:(?P<scheme>https?|ssh|git)://)?(?:[^@/]+@)?(?P<host>[\w.-]+)(?P<port>:\d+(?=/))?[:/](?P<path>.+)"
)
_T = TypeVar("_T")


class RefusedPushError(GitError):
    """The remote did not take a push."""


def require_remote(repo: Repository) -> str:
    if not repo.trunk.remote:
        raise UserError(
            "This repository has no remote to push to. Leave out --push, or run `git remote add origin URL`."
        )
    return repo.trunk.remote


def trunk_commit(repo: Repository) -> str | None:
    """The trunk as the remote has it, also where guards are read from the local branch."""
    return repo.git.commit_of(f"refs/remotes/{repo.trunk.remote}/{repo.trunk.branch}")


def require_trunk(repo: Repository) -> str:
    name = require_remote(repo)
    branch = repo.trunk.branch
    commit = trunk_commit(repo)
    if not commit:
        raise UserError(
            f"{name} has no {branch} yet, and lessonguard pushes only its own files. "
            f"Run `git push -u {name} {branch}` first."
        )
    return commit


def fetch(repo: Repository, required: bool = False) -> str | None:
    """Fetch the trunk, the proposals and the ledger. Unless `required`, a failure is returned as a note."""
    if required:
        require_remote(repo)
    name = repo.trunk.remote
    if not name:
        return None
    # As a pattern, a branch that the remote does not have yet is no error.
    specs = [_fetch_spec(name, "lessonguard/*"), _fetch_spec(name, f"{repo.trunk.branch}*")]
    timeout = None if required else FETCH_SECONDS
    follows_default = repo.trunk.commit and not repo.trunk.is_chosen
    try:
        repo.git.raw("fetch", *_FETCH, name, *specs, timeout=timeout)
        if repo.trunk.lost or (follows_default and not repo.git.commit_of(repo.trunk.ref)):
            _follow_new_default(repo, name, timeout)
    except GitError as error:
        if required:
            raise UserError(f"{name} could not be reached, and nothing was changed.\n{error.output}") from None
        return f"{name} could not be reached, so this goes by the last fetch."
    finally:
        repo.trunk_moved()
    return None


def _fetch_spec(name: str, branch: str) -> str:
    return f"+refs/heads/{branch}:refs/remotes/{name}/{branch}"


def _follow_new_default(repo: Repository, name: str, timeout: float | None) -> None:
    """The remote has lost the trunk, as after a rename, and pruning it has just switched every guard off."""
    if branch := default_branch(repo.git, name, timeout):
        ref = f"refs/remotes/{name}/{branch}"
        repo.git.raw("fetch", *_FETCH, name, _fetch_spec(name, branch), timeout=timeout)
        repo.git("symbolic-ref", f"refs/remotes/{name}/HEAD", ref)


def until_pushed(repo: Repository, attempt: Callable[[], _T], branches: str, attempts: int) -> _T:
    """Repeat `attempt`, which builds on what was fetched and pushes, while other clones get in between.

    `branches` is the branch, or the folder of branches, that they would move. Any other refusal is raised.
    """
    watched = f"refs/remotes/{require_remote(repo)}/{branches}"
    while True:
        seen = repo.git.refs(watched)
        try:
            return attempt()
        except RefusedPushError:
            fetch(repo)
            attempts -= 1
            if not attempts or repo.git.refs(watched) == seen:
                raise


def push(repo: Repository, specs: list[str], options: list[str] | None = None) -> None:
    """Push all of the refs, or none. Every push goes through here, and so through the check for secrets."""
    name = require_remote(repo)
    options = list(options or [])
    branches = {}
    for spec in specs:
        source, _, ref = spec.partition(":")
        if source:
            branches[ref.removeprefix("refs/heads/")] = source
    leaks.check_push(repo, branches, options)
    if len(specs) > 1:
        options.append("--atomic")
    try:
        repo.git("push", "--quiet", "--no-follow-tags", *options, *_rewind_leases(repo, branches), name, *specs)
    except GitError as error:
        if hook := _refusing_hook(repo, error):
            raise UserError(
                f"Your pre-push hook ({hook}) failed, so nothing reached {name}. "
                f"Put right what it reports, then run this again.\n{error.output}"
            ) from None
        raise RefusedPushError("push", error.output) from None
    _track(repo, specs)


def _track(repo: Repository, specs: list[str]) -> None:
    """Note what was pushed, as git does not in a clone of a single branch."""
    updates = []
    for spec in specs:
        source, _, ref = spec.partition(":")
        tracking = ref.replace("refs/heads/", f"refs/remotes/{repo.trunk.remote}/", 1)
        if source:
            updates.append(f"update {tracking} {source}\n")
        else:
            updates.append(f"delete {tracking}\n")
    repo.git("update-ref", "--stdin", input="".join(updates).encode())
    repo.trunk_moved()


def _rewind_leases(repo: Repository, branches: dict[str, str]) -> list[str]:
    """Options that stop the push if a branch was rewound since our fetch. Git would else restore what was cut off."""
    leases = []
    for branch, commit in branches.items():
        seen = repo.git.commit_of(f"refs/remotes/{repo.trunk.remote}/{branch}")
        if seen and repo.git.contains(commit, seen):  # so the lease never forces anything
            leases.append(f"--force-with-lease=refs/heads/{branch}:{seen}")
    return leases


def _refusing_hook(repo: Repository, error: GitError) -> str | None:
    """Git does not name a failing hook. It shows in a push that gave up with no verdict on any ref."""
    hook = repo.git("rev-parse", "--git-path", "hooks/pre-push")
    gave_up = "error: failed to push some refs" in error.output
    if gave_up and not _VERDICT.search(error.output) and os.access(repo.root / hook, os.X_OK):
        return hook
    return None


def lease(proposal: Proposal) -> str:
    """The push option under which a branch changes only if it still is as we last saw it."""
    return f"--force-with-lease={proposal.ref}:{proposal.remote or ''}"


def ledger_spec(commit: str | None) -> list[str]:
    return [f"{commit}:refs/heads/{LEDGER_BRANCH}"] if commit else []


def delete_branches(repo: Repository, proposals: list[Proposal]) -> None:
    """Tidy settled branches away. A forge may forbid that, which harms nothing."""
    specs = []
    leases = []
    for proposal in proposals:
        if proposal.remote and repo.git.contains(proposal.commit, proposal.remote):
            specs.append(f":{proposal.ref}")
            leases.append(lease(proposal))
    if specs:
        with suppress(UserError):
            push(repo, specs, leases)


def web_address(repo: Repository) -> str | None:
    """The project's page on its forge, without any credentials that the remote's URL holds."""
    found = _URL.fullmatch(repo.git.config.get(f"remote.{repo.trunk.remote}.url", ""))
    if not found or not (found["scheme"] or ":" in found.string) or found["host"] == "file":
        return None
    if found["scheme"] in ("http", "https"):  # the port of any other scheme is not the web server's
        site = f"{found['scheme']}://{found['host']}{found['port'] or ''}"
    elif found["scheme"] == "git":
        site = f"https://{found['host']}"
    else:
        site = f"https://{site_of(found['host'])}"
    return f"{site}/{found['path'].strip('/').removesuffix('.git')}"


def forge(repo: Repository) -> str:
    """github, gitlab or nothing. `git config lessonguard.forge` names one whose host does not tell."""
    if chosen := repo.git.config.get("lessonguard.forge"):
        return chosen
    host = (web_address(repo) or "//").split("/")[2].lower()
    for name in ("github", "gitlab"):
        if name in host:
            return name
    return ""


def request_link(repo: Repository, proposal: Proposal) -> str | None:
    """The page that opens a pull request."""
    address = web_address(repo)
    if not address:
        return None
    source = quote(proposal.branch)
    target = quote(repo.trunk.branch)
    if forge(repo) == "gitlab":
        query = f"merge_request%5Bsource_branch%5D={source}&merge_request%5Btarget_branch%5D={target}"
        return f"{address}/-/merge_requests/new?{query}"
    return f"{address}/compare/{target}...{source}?expand=1"


def refusal(repo: Repository, proposals: list[Proposal], error: GitError) -> str:
    lines = [f"{repo.trunk.remote} refused the push, so {repo.trunk.branch} is as it was.", error.output]
    lines.append("Open a pull request instead: `lessonguard dream --pr`, or `lessonguard dream --push` and")
    for proposal in proposals:
        lines.append(f"  {request_link(repo, proposal) or f'request a merge of {proposal.branch} on your forge'}")
    return "\n".join(lines)


def without_credentials(url: str) -> str:
    return re.sub(r"^(https?://)[^/]*@", r"\1", url)
