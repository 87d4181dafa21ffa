"""The files that `init` writes into a repository, their commit, and the choice of the trunk."""

import posixpath
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lessonguard.errors import UserError, WrongCallError
from lessonguard.repo.git import Git, GitError
from lessonguard.repo.messages import conventional
from lessonguard.repo.repository import Repository
from lessonguard.repo.sets import STARTER, replacement, snapshot
from lessonguard.rules.collection import SPARE_ROOT, Collection, Shelf
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.pins import PIN_FILE, Pin, pin_path, set_names
from lessonguard.rules.settings import Settings
from lessonguard.setup.setup_commit import note_setup_commit

_SETTINGS = """\
# lessonguard's settings. All are optional.
version: 1
# routine:          # your team's everyday inputs, on which no guard may fire
#   - make deploy-preview
# model: claude     # for `lessonguard dream`; with none, the built-in proposer works offline
# language: English
# max_open: 10
"""


def initialise(repo: Repository, trunk: str | None) -> list[str]:
    """Write what is missing, and return its paths."""
    working = repo.working.checked()
    _settle_trunk(repo, trunk)
    files: dict[str, str] = {}
    root = working.root
    if not repo.folder.versions(working.settings.path):
        if _is_foreign(working.guards) or _is_foreign(working.lessons):
            root = SPARE_ROOT
        files[Settings.PATH] = _SETTINGS
        if root:
            files[Settings.PATH] += f"root: {root}\n"
    for name in ("guards", "lessons"):
        folder = posixpath.join(root, name)
        if not repo.folder.versions(folder):
            files[f"{folder}/.gitkeep"] = ""
    for path, text in files.items():
        repo.folder.write(path, text.encode())
    repo.working = Collection(repo.folder)
    repo.trust()
    return list(files)


def _settle_trunk(repo: Repository, trunk: str | None) -> None:
    if trunk:
        _choose_trunk(repo, trunk)
    elif not repo.trunk.commit or repo.trunk.branch not in ("main", "master"):
        _remember_default_branch(repo)


def add_starter(repo: Repository) -> list[str]:
    """The pin comes last, so that an interrupted run is finished by the next."""
    if has_starter(repo):
        return []
    pin = pin_path(repo.working, STARTER)
    changes = replacement(repo.working, STARTER, snapshot(Pin(STARTER)))
    written = []
    for path in sorted(changes, key=lambda path: path == pin):
        if content := changes[path]:
            repo.folder.write(path, content)
            written.append(path)
    repo.working = Collection(repo.folder)
    return written


def has_starter(repo: Repository) -> bool:
    pin = repo.folder.read(pin_path(repo.working, STARTER))
    return pin is not None or STARTER in set_names(repo.at(repo.trunk.commit))


def is_pause_undecided(repo: Repository) -> bool:
    return not has_starter(repo) and repo.working.settings.overrides(STARTER).max_action is None


def choose_pauses(repo: Repository, pause: bool) -> list[str]:
    settings = repo.working.settings
    pauses_now = settings.overrides(STARTER).cap != "warn"
    if pause == pauses_now:
        return []
    changed = settings.overriding(STARTER, max_action="pause" if pause else "warn")
    repo.folder.write(settings.path, changed.content)
    repo.working = Collection(repo.folder)
    return [settings.path]


def _own_paths(repo: Repository) -> list[str]:
    working = repo.working
    paths = [working.settings.path]
    for shelf in (working.guards, working.lessons):
        paths += [f"{shelf.folder}/.gitkeep", f"{shelf.folder}/sets/{STARTER}"]
    return [path for path in paths if repo.folder.versions(path)]


def uncommitted(repo: Repository) -> list[str]:
    """The files and folders that `commit` would take."""
    return [path for path in _own_paths(repo) if repo.git("status", "--porcelain", "--untracked-files=all", "--", path)]


def commit(repo: Repository, more_paths: Sequence[str] = ()) -> bool:
    """Commit what `init` writes, now or earlier, and nothing else that is staged."""
    paths = [*_own_paths(repo), *more_paths]
    with _staging_restored_on_failure(repo):
        repo.git("add", "--", *paths)
        if not repo.git("status", "--porcelain", "--", *paths):
            return False
        message = conventional("Set up lessonguard")
        try:
            repo.git("commit", "--quiet", "-m", message, "--", *paths, env=repo.git.identity)
        except GitError as error:
            raise UserError(
                "The commit was refused. The files are written and the staging area is as it was, "
                f"so you can commit them yourself.\n{error.output}"
            ) from None
    repo.trunk_moved()
    note_setup_commit(repo)
    return True


@contextmanager
def _staging_restored_on_failure(repo: Repository) -> Iterator[None]:
    index = repo.root / repo.git("rev-parse", "--git-path", "index")
    with tempfile.TemporaryDirectory(dir=index.parent) as scratch:
        saved = Path(scratch, "index")
        if index.exists():
            shutil.copy2(index, saved)
        try:
            yield
        except BaseException:
            if saved.exists():
                saved.replace(index)
            else:
                index.unlink(missing_ok=True)
            raise


def _is_foreign(shelf: Shelf[GuardFile] | Shelf[Lesson]) -> bool:
    """Whether a folder of this name holds something else than our files."""
    files = [path for path in shelf.versions if "/." not in path and not path.endswith(("README.md", PIN_FILE))]
    if len(files) > len(shelf):
        return True
    return bool(shelf) and not any(map(shelf.readable, shelf))


def _choose_trunk(repo: Repository, name: str) -> None:
    refs = [f"refs/heads/{name}", f"refs/remotes/{name}"]
    if name.startswith("refs/"):
        refs = [name]
    if "lessonguard/" in name:
        raise UserError("A proposal or the ledger cannot be the trunk. Name your default branch.")
    if not any(map(repo.git.commit_of, refs)) and repo.git.attempt("symbolic-ref", "HEAD") not in refs:
        raise WrongCallError(f"There is no branch {name!r}. `git branch --all` lists them.")
    repo.git("config", "lessonguard.trunk", name)
    _reload(repo)


def _remember_default_branch(repo: Repository) -> None:
    """A default branch with an unusual name cannot be told from others once there are more."""
    branch: str | None = repo.trunk.branch
    if not repo.trunk.commit and not repo.git.commit_of(repo.trunk.local_ref):
        branch = repo.git.attempt("symbolic-ref", "--short", "HEAD")
    if branch and branch not in ("main", "master") and "lessonguard.trunk" not in repo.git.config:
        repo.git("config", "lessonguard.branch", branch)
        _reload(repo)


def _reload(repo: Repository) -> None:
    repo.git = Git(repo.root)
    repo.trunk_moved()
