"""Ready workflows for GitHub and GitLab."""

import json
import posixpath
import re

from lessonguard.errors import UserError, WrongCallError
from lessonguard.repo.git import GitError
from lessonguard.repo.remote import FETCH_SECONDS
from lessonguard.repo.repository import Repository
from lessonguard.setup.origin import as_pip_url, installed_from
from lessonguard.setup.templates import template

GITLAB_FILE, GITLAB_MAIN = ".gitlab/lessonguard.yml", ".gitlab-ci.yml"
_SOURCE = re.compile(r"(?P<url>(https?|ssh|git|file)://[\w.:@-]*/[\w./~%+-]+)(@(?P<rev>\w[\w./+-]*))?")
_EXAMPLE = "Give --from URL@REV, with the git URL of lessonguard and a commit or a tag."


def pinned_source(repo: Repository, given: str | None) -> str:
    """What pip installs in a workflow. A URL with no revision is pinned to its latest commit."""
    source = as_pip_url(given) if given is not None else "@".join(filter(None, installed_from()))
    if not source and given is None:
        raise WrongCallError(f"This copy was not installed from a git URL. {_EXAMPLE}")
    found = _SOURCE.fullmatch(source)
    if not found:
        raise WrongCallError(f"{source!r} is not a git URL. {_EXAMPLE}")
    try:
        rev = found["rev"] or repo.git.raw("ls-remote", found["url"], "HEAD", timeout=FETCH_SECONDS).split()[0].decode()
    except (GitError, IndexError):
        raise UserError(f"{found['url']} could not be asked for a commit to pin. {_EXAMPLE}") from None
    return f"git+{found['url']}@{rev}"


def write_workflows(repo: Repository, forge: str, source: str, dreamer: bool) -> list[str]:
    values = {"source": json.dumps(source), "trunk": json.dumps(repo.trunk.branch)}
    if forge == "github":
        values["setup"] = template("github-setup.yml", **values).rstrip()
        files = {".github/workflows/lessonguard.yml": template("github-verify.yml", **values)}
        if dreamer:
            files[".github/workflows/lessonguard-dream.yml"] = template("github-dream.yml", **values)
    else:
        files = {GITLAB_FILE: template("gitlab-verify.yml", **values)}
        if dreamer:
            files[".gitlab/lessonguard-dream.yml"] = template("gitlab-dream.yml")
        if repo.folder.read(GITLAB_MAIN) is None:
            files[GITLAB_MAIN] = "include:\n  - local: .gitlab/lessonguard*.yml\n"
    for path, text in files.items():
        old = repo.folder.read(path)
        if old is not None and _unpinned(old.decode(errors="replace")) != _unpinned(text):
            raise UserError(f"{path} exists with other content, so nothing was written. Delete it for a fresh one.")
    for path, text in files.items():
        repo.folder.write(path, text.encode())
    return list(files)


def owned_paths(repo: Repository, written: list[str]) -> list[str]:
    """What CODEOWNERS should cover, as whoever can change one of these can change what agents are told."""
    folders = [posixpath.join(repo.working.root, name, "") for name in ("guards", "lessons")]
    return [f"/{path}" for path in [*folders, repo.working.settings.path, *written]]


def _unpinned(text: str) -> list[str]:
    return [line for line in text.splitlines() if "LESSONGUARD_SOURCE:" not in line]
