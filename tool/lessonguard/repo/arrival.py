"""Has a proposal's change reached the trunk? This goes by content, as a squash merge leaves no ancestry."""

from typing import Any

from lessonguard.repo.proposal_commits import Blobs
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import Document, GuardFile, Lesson
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.settings import Settings


def has_arrived(repo: Repository, files: dict[str, Blobs]) -> bool:
    trunk = repo.at(repo.base)
    for path, blobs in files.items():
        on_trunk = _blob_in(trunk, path)
        if on_trunk != blobs.after and not _has_its_fields(repo, path, blobs, on_trunk):
            return False
    return True


def _blob_in(trunk: Collection, path: str) -> str:
    """Empty where there is no such file. Guards and lessons are listed already, which saves a git call for each."""
    for listing in (trunk.guards.versions, trunk.lessons.versions):
        if path in listing:
            return listing[path]
    if trunk.owns(path) and "/" in path:
        return ""
    return trunk.tree.versions(path).get(path, "")


def _has_its_fields(repo: Repository, path: str, blobs: Blobs, on_trunk: str) -> bool:
    """Whether the trunk's file has each field as the proposal sets it. A reviewer may have reworded the others."""
    if not (blobs.before and blobs.after) or on_trunk in ("", blobs.before):
        return False
    try:
        before = _fields(repo, path, blobs.before)
        after = _fields(repo, path, blobs.after)
        now = _fields(repo, path, on_trunk)
    except BadFileError:
        return False
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    return bool(changed) and all(now.get(key) == after.get(key) for key in changed)


def _fields(repo: Repository, path: str, blob: str) -> dict[str, Any]:
    trunk = repo.at(repo.base)
    kind: type[Document] = Settings
    if path in trunk.guards.versions:
        kind = GuardFile
    elif path in trunk.lessons.versions:
        kind = Lesson
    return kind("", path, repo.objects.read(blob) or b"").data
