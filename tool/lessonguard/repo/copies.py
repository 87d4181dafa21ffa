"""Is a text kept somewhere else? This goes by content, as two lessons can share an id."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import Lesson
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.trees import Folder, same_text

_COMMENT = re.compile(r"(?:^|\s)#(.*)", re.MULTILINE)


def adds_to(new: Lesson, old: Lesson) -> bool:
    """Whether `new` says everything that `old` says."""
    return all(_keeps_field(new, old, key) for key in old.data)


def _keeps_field(new: Lesson, old: Lesson, key: str) -> bool:
    value = old.data[key]
    if key == "tool":
        return set(old.tools) <= set(new.tools)
    if key == "notes":
        return old.notes in new.notes
    if key == "rule":
        rule = new.data.get(key, {})
        return all(_keeps(rule.get(name), inner) for name, inner in value.items())
    return _keeps(new.data.get(key), value)


def _keeps(new: Any, old: Any) -> bool:
    """A list may have gained items."""
    if isinstance(old, list):
        return all(item in (new or []) for item in old)
    return new == old or not old


def holds(copy: bytes | None, content: bytes) -> bool:
    """Whether nothing is lost if only `copy` is left. A lesson may have been reformatted, or added to."""
    if copy is None:
        return False
    if same_text(copy, content):
        return True
    try:
        new = Lesson("", "", copy)
        old = Lesson("", "", content)
    except BadFileError:
        return False
    return adds_to(new, old) and all(comment.strip() in new.text for comment in _COMMENT.findall(old.text))


def is_in_history(repo: Repository, tip: str, path: str, content: bytes) -> bool:
    """Whether a commit holds the text, or has a later version of it."""
    latest = repo.objects.read(f"{tip}:{path}")
    if latest is None:
        return False
    if holds(latest, content):
        return True
    commits = repo.git("rev-list", "--full-history", tip, "--", path).split()
    return any(holds(repo.objects.read(f"{commit}:{path}"), content) for commit in commits)


def trunk_tips(repo: Repository) -> list[str]:
    """The trunk, and the local branch on which accepted proposals wait for a push."""
    return [tip for tip in {repo.trunk.commit, repo.git.commit_of(repo.trunk.local_ref)} if tip]


def is_on_trunk(repo: Repository, path: str, content: bytes) -> bool:
    return any(is_in_history(repo, tip, path, content) for tip in trunk_tips(repo))


def worktrees(repo: Repository) -> list[Path]:
    lines = repo.git("worktree", "list", "--porcelain").splitlines()
    roots = [Path(line.removeprefix("worktree ")) for line in lines if line.startswith("worktree ")]
    return [repo.root, *(root for root in roots if (root / ".git").exists())]


def side_paths(path: str) -> Iterator[str]:
    """Names for a lesson whose own path is taken. They show in `git status`, and are not read as lessons."""
    yield f"{path}.kept"
    for number in itertools.count(2):
        yield f"{path}.kept-{number}"


def is_in_folder(folder: Folder, path: str, content: bytes) -> bool:
    """Whether a checkout holds the text, at its own path or at a side path."""
    beside = itertools.takewhile(lambda name: (folder.root / name).exists(), side_paths(path))
    return any(holds(folder.read(name), content) for name in [path, *beside])
