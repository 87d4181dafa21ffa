"""Read a shared set from its source, and work out the change that makes our copy match it. Nothing in it is run."""

import os
import posixpath
import re
import tempfile
from dataclasses import dataclass, replace

from lessonguard import __version__
from lessonguard.errors import UserError, WrongCallError
from lessonguard.repo.commit_tree import CommitTree, Objects
from lessonguard.repo.git import Git, GitError
from lessonguard.repo.remote import without_credentials
from lessonguard.rules.collection import Collection
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.pins import Pin, copy_of, digest, pin_path, read_pin
from lessonguard.rules.schema import package_folder
from lessonguard.rules.trees import LINK, Changes, Overlay, is_below

STARTER = "starter"


@dataclass(frozen=True)
class Snapshot:
    pin: Pin
    files: dict[str, bytes]  # by their paths in the set
    notes: list[str]


def snapshot(wanted: Pin) -> Snapshot:
    """The part of a set that a pin asks for, as it is now."""
    if wanted.url == STARTER:
        return _select(_starter(), replace(wanted, commit=__version__))
    return _download(wanted)


def has_newer(place: Collection, name: str) -> bool:
    """Whether an update would change a guard or a lesson. For any set but the starter, this fetches."""
    pin = read_pin(place, name)
    if pin.url == STARTER and _release(pin.commit) > _release(__version__):  # a teammate upgraded first
        return False
    new = snapshot(pin)
    if new.pin.files == pin.files:
        return False
    return bool(replacement(place, name, new).keys() - {pin_path(place, name)})  # an old pin has other hashes


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _starter() -> Collection:
    files: Changes = {}
    for kind in ("guards", "lessons"):
        folder = package_folder(f"starter_{kind}")
        for file in folder.rglob("*.yaml"):
            files[f"{kind}/{file.relative_to(folder).as_posix()}"] = file.read_bytes()
    return Collection(Overlay(None, files))


def _is_address(url: str) -> bool:
    """False for text that git would take for an option, or for a helper program to run."""
    return bool(url.strip()) and not url.startswith("-") and "::" not in url.partition("/")[0]


def _download(wanted: Pin) -> Snapshot:
    shown = without_credentials(wanted.url)
    if not _is_address(shown) or wanted.rev.startswith("-"):
        raise WrongCallError(f"{shown!r} and its revision must name a git repository, as `git clone` takes them.")
    source = os.path.abspath(wanted.url) if os.path.exists(wanted.url) else wanted.url
    with tempfile.TemporaryDirectory(prefix="lessonguard-") as scratch:
        git = Git(scratch)
        depth = [] if wanted.rev else ["--depth=1"]
        try:
            git("clone", "--quiet", "--bare", "--no-local", "--template=", *depth, "--", source, ".")
        except GitError as error:
            cause = error.output.replace(wanted.url, shown)
            raise UserError(f"{shown} could not be fetched. Check that `git clone` works for it.\n{cause}") from None
        git.env["GIT_DIR"] = scratch  # some users forbid git to find a bare repository by itself
        commit = git.commit_of(wanted.rev or "HEAD")
        if not commit:
            raise UserError(f"{shown} has no revision {wanted.rev or 'HEAD'}. Give a branch, tag or commit with --rev.")
        pin = replace(wanted, url=without_credentials(source), commit=commit)
        return _select(Collection(CommitTree(Objects(git), commit)), pin)


def _select(source: Collection, pin: Pin) -> Snapshot:
    ids = _chosen_ids(source, pin)
    problems = []
    notes = []
    for finding in source.guards.findings:
        if not _is_in_folders(source, pin, finding.path.removeprefix(f"{source.guards.folder}/")):
            continue
        if source.guards.versions[finding.path] == LINK:
            notes.append(f"Left out {finding.path}: symbolic links and submodules are not followed.")
        else:
            problems.append(finding)
    for id in ids:
        problems += source.guards.problems(id)
        problems += source.lessons.problems(id)
    if problems:
        raise UserError(f"{pin.url} holds files that cannot be used, so nothing was changed:\n{BadFileError(problems)}")
    if not ids:
        raise _nothing_chosen(pin)
    files = _files(source, ids)
    digests = {path: digest(content) for path, content in files.items()}
    return Snapshot(replace(pin, files=digests), files, notes)


def _chosen_ids(source: Collection, pin: Pin) -> list[str]:
    ids = []
    for id in source.guards:
        if _is_in_folders(source, pin, id) and _has_a_tag(source, pin, id):
            ids.append(id)
    return ids


def _is_in_folders(source: Collection, pin: Pin, id: str) -> bool:
    if is_below(id, "sets"):
        return False
    for folder in pin.folders:
        if is_below(id, folder.strip("/").removeprefix(f"{source.guards.folder}/")):
            return True
    return not pin.folders


def _has_a_tag(source: Collection, pin: Pin, id: str) -> bool:
    if not pin.tags:
        return True
    lesson = source.lessons.readable(id)
    return bool(lesson and set(pin.tags) & set(lesson.data.get("tags", [])))


def _nothing_chosen(pin: Pin) -> UserError:
    cause = f"{pin.url} has no guards"
    if pin.folders or pin.tags:
        cause += " in those folders or with those tags"
    return UserError(f"{cause}. A set is a repository with guards/ and lessons/.")


def _files(source: Collection, ids: list[str]) -> dict[str, bytes]:
    files = {}
    for id in ids:
        files[f"guards/{id}.yaml"] = source.guards[id].content
        if id in source.lessons:
            files[f"lessons/{id}.yaml"] = source.lessons[id].content
    return {path: content.replace(b"\r\n", b"\n") for path, content in sorted(files.items())}


def removal(onto: Collection, name: str) -> Changes:
    return dict.fromkeys([*copy_of(onto, name).values(), pin_path(onto, name)])


def replacement(onto: Collection, name: str, new: Snapshot) -> Changes:
    """The change that updates our copy. Files with the same data are left alone, to keep a formatter's work."""
    changes = removal(onto, name) | {pin_path(onto, name): new.pin.content}
    for inner, content in new.files.items():
        kind, _, rest = inner.partition("/")
        changes[posixpath.join(onto.root, kind, "sets", name, rest)] = content
    return {path: content for path, content in changes.items() if _differs(content, onto.tree.read(path))}


def _differs(new: bytes | None, old: bytes | None) -> bool:
    if new is None or old is None:
        return new != old
    return digest(new) != digest(old)
