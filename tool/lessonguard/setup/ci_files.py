"""Ready workflows for GitHub and GitLab."""

import hashlib
import json
import posixpath
import re
import shlex

import yaml

from lessonguard.errors import UserError, WrongCallError
from lessonguard.repo.git import GitError
from lessonguard.repo.remote import FETCH_SECONDS
from lessonguard.repo.repository import Repository
from lessonguard.setup.origin import as_pip_url, installed_from
from lessonguard.setup.templates import template

GITHUB_FILE = ".github/workflows/lessonguard.yml"
GITHUB_DREAM = ".github/workflows/lessonguard-dream.yml"
GITLAB_MAIN = ".gitlab-ci.yml"
GITLAB_FILE = ".gitlab/lessonguard.yml"
GITLAB_DREAM = ".gitlab/lessonguard-dream.yml"
_SOURCE = re.compile(r"(?P<url>(https?|ssh|git|file)://[\w.:@-]*/[\w./~%+-]+)(@(?P<rev>\w[\w./+-]*))?")
_EXAMPLE = "Give --from URL@REV, with the git URL of lessonguard and a commit or a tag."
# The lines that hold the pin or the trunk's name, which differ from one run to the next.
_FILLED_IN = re.compile(r'LESSONGUARD_SOURCE:|\$CI_COMMIT_BRANCH == "|^ *trunk=|^ *branches: \["[^"]*"\]$')
# The fingerprints of what 0.1.0 wrote. Nobody has edited such a file, so it can be replaced.
_RELEASED = {
    GITHUB_FILE: "6939af6102407525",
    GITHUB_DREAM: "70ced968b96ac099",
    GITLAB_FILE: "28ce015a3b454f62",
    GITLAB_DREAM: "a4dee27c548db9e9",
    GITLAB_MAIN: "e94e9e69a9e63d9c",
}
# What can stand at the top of a GitLab file without being a job.
_GITLAB_KEYWORDS = {"default", "include", "spec", "stages", "variables", "workflow"}
_GITLAB_DEFAULTS = {"after_script", "before_script", "cache", "image", "services"}


def pinned_source(repo: Repository, given: str | None) -> str:
    """What pip installs in a workflow. A URL with no revision is pinned to its latest commit."""
    if given is not None:
        source = as_pip_url(given)
    else:
        url, commit = installed_from()
        if not url:
            raise WrongCallError(f"This copy was not installed from a git URL. {_EXAMPLE}")
        source = f"{url}@{commit}"
    found = _SOURCE.fullmatch(source)
    if not found:
        raise WrongCallError(f"{source!r} is not a git URL. {_EXAMPLE}")
    rev = found["rev"] or _latest_commit(repo, found["url"])
    return f"git+{found['url']}@{rev}"


def _latest_commit(repo: Repository, url: str) -> str:
    try:
        return repo.git.raw("ls-remote", url, "HEAD", timeout=FETCH_SECONDS).split()[0].decode()
    except (GitError, IndexError):
        raise UserError(f"{url} could not be asked for a commit to pin. {_EXAMPLE}") from None


def write_workflows(repo: Repository, forge: str, source: str, dreamer: bool) -> list[str]:
    files_for = {"github": _github_files, "gitlab": _gitlab_files}[forge]
    files = files_for(repo, source, dreamer)
    for path, text in files.items():
        if _fingerprint_of(repo, path) not in (None, _fingerprint(text), _RELEASED.get(path)):
            raise UserError(f"{path} exists with other content, so nothing was written. Delete it for a fresh one.")
    for path, text in files.items():
        repo.folder.write(path, text.encode())
    return list(files)


def _github_files(repo: Repository, source: str, dreamer: bool) -> dict[str, str]:
    values = {"source": json.dumps(source), "trunk": json.dumps(repo.trunk.branch)}
    values["setup"] = template("github-setup.yml", **values).rstrip()
    files = {GITHUB_FILE: template("github-verify.yml", **values)}
    if dreamer:
        files[GITHUB_DREAM] = template("github-dream.yml", **values)
    return files


def _gitlab_files(repo: Repository, source: str, dreamer: bool) -> dict[str, str]:
    trunk = shlex.quote(repo.trunk.branch)
    files = {GITLAB_FILE: template("gitlab-verify.yml", source=json.dumps(source), trunk=trunk)}
    if dreamer:
        files[GITLAB_DREAM] = template("gitlab-dream.yml")
    if _fingerprint_of(repo, GITLAB_MAIN) in (None, _RELEASED[GITLAB_MAIN]):
        files[GITLAB_MAIN] = template("gitlab-main.yml")
    return files


def missing_from_gitlab_main(repo: Repository) -> list[str]:
    """The lines that the project's own file needs before our jobs run."""
    content = repo.folder.read(GITLAB_MAIN) or b""
    include, _, standalone = template("gitlab-main.yml").partition("\n\n")
    lines = []
    if b".gitlab/lessonguard" not in content:
        lines += include.splitlines()
    if not _may_have_jobs(content):
        lines += standalone.splitlines()
    return lines


def _may_have_jobs(content: bytes) -> bool:
    try:
        data = yaml.load(content, Loader=yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError):
        return True  # GitLab is the judge of that file
    if not isinstance(data, dict):
        return True
    includes = data.get("include", [])
    if not isinstance(includes, list):
        includes = [includes]
    if any(".gitlab/lessonguard" not in str(include) for include in includes):
        return True
    names = set(data) - _GITLAB_KEYWORDS - _GITLAB_DEFAULTS
    return any(not name.startswith(".") for name in names)


def owned_paths(repo: Repository, written: list[str]) -> list[str]:
    """What CODEOWNERS should cover, as whoever can change one of these can change what agents are told."""
    folders = [posixpath.join(repo.working.root, name, "") for name in ("guards", "lessons")]
    return [f"/{path}" for path in [*folders, repo.working.settings.path, *written]]


def _fingerprint_of(repo: Repository, path: str) -> str | None:
    content = repo.folder.read(path)
    if content is None:
        return None
    return _fingerprint(content.decode(errors="replace"))


def _fingerprint(text: str) -> str:
    lines = [line for line in text.splitlines() if not _FILLED_IN.search(line)]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
