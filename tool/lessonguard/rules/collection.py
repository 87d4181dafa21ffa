"""The lessons, guards and settings in one tree. A file is read only when it is asked for."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from lessonguard.rules.documents import Document, GuardFile, Lesson
from lessonguard.rules.findings import BadFileError, Finding
from lessonguard.rules.ids import ID_RULE, is_id, set_of
from lessonguard.rules.settings import Settings
from lessonguard.rules.sizes import TooLargeError
from lessonguard.rules.trees import LINK, UNVERSIONED, Changes, Overlay, Tree, blob_id, is_below, same_bytes

MAX_GUARDS = 10_000
SPARE_ROOT = ".lessonguard"  # for a project that has a guards/ or lessons/ of its own
D = TypeVar("D", bound=Document)


class Shelf(Mapping[str, D]):
    """The files of one folder, by id. Asking for a broken one raises `BadFileError`."""

    def __init__(self, tree: Tree, folder: str, kind: type[D]) -> None:
        self.tree = tree
        self.folder = folder
        self.kind = kind
        self.versions = tree.versions(folder)
        self._read: dict[str, D | BadFileError] = {}
        self._blobs: dict[str, str] = {}

    @cached_property
    def paths(self) -> dict[str, str]:
        """Each file's path, by its id."""
        return self._paths_and_findings[0]

    @property
    def findings(self) -> list[Finding]:
        """What is wrong with the files that have no usable id."""
        return self._paths_and_findings[1]

    @cached_property
    def _paths_and_findings(self) -> tuple[dict[str, str], list[Finding]]:
        paths: dict[str, str] = {}
        findings = []

        def refuse(path: str, message: str, remedy: str) -> None:
            findings.append(Finding(path, 1, "file", message, remedy))

        start = len(self.folder) + 1
        for path in sorted(self.versions):
            id, _, extension = path[start:].rpartition(".")
            if self.versions[path] == LINK:
                refuse(path, "Symbolic links and submodules are not followed.", "Put the file itself here.")
            elif extension.lower() not in ("yaml", "yml") or "/." in f"/{id}":
                continue
            elif not is_id(id):
                refuse(path, f"The file's name is not an id. {ID_RULE}", "Rename it.")
            elif other := paths.get(id) or (extension != "yaml" and self._usual_file(id)):
                refuse(path, f"{other} has the same id.", "Delete one of the two.")
            else:
                paths[id] = path
        return paths, findings

    def _usual_file(self, id: str) -> str | None:
        path = f"{self.folder}/{id}.yaml"
        if self.versions.get(path, LINK) == LINK:
            return None
        return path

    def _file_of(self, id: str) -> str | None:
        """`paths` goes through every name, which is a waste where one file is read from each of many commits."""
        if "paths" not in vars(self) and is_id(id) and (path := self._usual_file(id)):
            return path
        return self.paths.get(id)

    def path(self, id: str) -> str:
        """Where the file is, or where a new one would go."""
        return self._file_of(id) or f"{self.folder}/{id}.yaml"

    def version(self, id: str) -> str:
        return self.versions.get(self.path(id), "")

    def blob(self, id: str) -> str:
        """The name that git would give the file's content. Empty if there is no such file, or it is too large."""
        if id not in self._blobs:
            self._blobs[id] = ""
            with suppress(KeyError, TooLargeError):
                self._blobs[id] = blob_id(self.tree.read(self.paths[id]) or b"")
        return self._blobs[id]

    def __getitem__(self, id: str) -> D:
        if id not in self._read:
            path = self._file_of(id)
            if not path:
                raise KeyError(id)
            try:
                self._read[id] = self.kind(id, path, self.tree.read(path) or b"")
            except BadFileError as error:
                self._read[id] = error
        document = self._read[id]
        if isinstance(document, BadFileError):
            raise document
        return document

    def differing(self, other: "Shelf[D]") -> set[str]:
        """The ids whose files are not the same bytes in both."""
        found = set()
        for id in {*self, *other}:
            if not self._is_same(other, id):
                found.add(id)
        return found

    def _is_same(self, other: "Shelf[D]", id: str) -> bool:
        if id not in self or id not in other:
            return False
        version = self.version(id)
        if version == UNVERSIONED:
            version = self.blob(id)  # spares asking git for the other file
        if version == other.version(id):
            return True
        return same_bytes(self.tree, self.paths[id], other.tree, other.paths[id])

    def readable(self, id: str) -> D | None:
        """The file, unless it is missing or broken."""
        try:
            return self.get(id)
        except BadFileError:
            return None

    def problems(self, id: str) -> list[Finding]:
        try:
            self.get(id)
        except BadFileError as error:
            return error.findings
        return []

    def __contains__(self, id: object) -> bool:
        return isinstance(id, str) and self._file_of(id) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)


class Collection:
    """`root` is the folder that holds guards/ and lessons/. `default_root` serves where no settings can be read."""

    def __init__(self, tree: Tree, default_root: str = "") -> None:
        self.tree = tree
        self._settings_path = _settings_path(tree)
        self.root = self._find_root(default_root)

    def _find_root(self, default: str) -> str:
        # A first guard can be merged before the settings that `init` wrote are committed.
        if not self._settings_path:
            return default or _root_in_use(self.tree)
        # Checking the settings takes slow imports, and many commands need nothing else from them.
        if not (default or _may_name_root(self.tree, self._settings_path) or _root_in_use(self.tree)):
            return ""
        if self.settings_problems and "root" not in self.settings.data:
            return default or _root_in_use(self.tree)
        return self.settings.root

    @property
    def settings(self) -> Settings:
        """If the file has a fault, these are the settings that are valid in it."""
        return self._settings_and_problems[0]

    @property
    def settings_problems(self) -> list[Finding]:
        return self._settings_and_problems[1]

    @cached_property
    def _settings_and_problems(self) -> tuple[Settings, list[Finding]]:
        from lessonguard.rules.salvage import salvage  # it imports yaml

        path = self._settings_path
        if not path:
            return Settings(), []
        try:
            return Settings("", path, self.tree.read(path) or b""), []
        except BadFileError as error:
            return salvage(self.tree, path), error.findings

    @cached_property
    def guards(self) -> Shelf[GuardFile]:
        return Shelf(self.tree, posixpath.join(self.root, "guards"), GuardFile)

    @cached_property
    def lessons(self) -> Shelf[Lesson]:
        return Shelf(self.tree, posixpath.join(self.root, "lessons"), Lesson)

    def checked(self) -> "Collection":
        """Raises if the settings have a fault, for commands that would do the wrong thing on the defaults."""
        if self.settings_problems:
            raise BadFileError(self.settings_problems)
        return self

    def owns(self, path: str) -> bool:
        """Whether a path is that of a lesson, a guard or the settings."""
        if path in (Settings.PATH, self._settings_path):
            return True
        return any(is_below(path, posixpath.join(self.root, name)) for name in ("guards", "lessons"))

    def with_changes(self, changes: Changes) -> "Collection":
        return Collection(Overlay(self.tree, changes), self.root)

    def silenced(self, id: str) -> str:
        """Why a guard does not fire although it is there, or nothing."""
        lesson = self.lessons.readable(id)
        if lesson and lesson.archived:
            return "archived"
        file = self.guards.readable(id)
        if file and not file.enabled:
            return "disabled"
        set_name, id_in_set = set_of(id)
        disabled = self.settings.overrides(set_name).disable
        if id in disabled or id_in_set in disabled:
            return "disabled"
        return ""


def _settings_path(tree: Tree) -> str | None:
    for path in (Settings.PATH, ".lessonguard.yml"):
        if tree.versions(path):
            return path
    return None


def _may_name_root(tree: Tree, path: str) -> bool:
    try:
        content = tree.read(path) or b""
    except TooLargeError:
        return False
    return b"root" in content.replace(b"\0", b"")  # UTF-16 has zeros between the letters


def _root_in_use(tree: Tree) -> str:
    if tree.versions(f"{SPARE_ROOT}/guards"):
        return SPARE_ROOT
    return ""
