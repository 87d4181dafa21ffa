"""A rule holds only where its file does. This narrows a guard that was written as if for the whole repository."""

import posixpath
import re
from dataclasses import dataclass
from typing import Any

from lessonguard.event import BASH, FILE_TOOLS, Event
from lessonguard.match.globs import selects
from lessonguard.propose.builtin.edits import literal_glob
from lessonguard.propose.rules.calls import sample_path
from lessonguard.rules.documents import tools_in
from lessonguard.rules.scenes import keys_of, read_scene

Fields = dict[str, Any]
_WHOLE_FOLDER = re.compile(r"(?:\./|/)?([^*?\[{!]+?)/(?:\*\*(?:/\*)?)?")
_ROOT = (".", "./", "/")


@dataclass(frozen=True)
class Scope:
    folder: str = ""  # where the file lies, from the repository's root
    globs: tuple[str, ...] = ()  # the files that it is for, from that folder

    def __bool__(self) -> bool:
        return bool(self.folder or self.globs)

    def describe(self) -> str:
        if not self.globs:
            return f"{self.folder}/"
        return ", ".join(posixpath.join(self.folder, glob) for glob in self.globs)

    def narrowed(self, fields: Fields) -> Fields:
        """The fields must fit the schema, and their examples be events."""
        if self.globs:
            fields = _for_files(fields, self.globs)
        if self.folder:
            fields = _in_folder(fields, self.folder)
        return fields


def _for_files(fields: Fields, globs: tuple[str, ...]) -> Fields:
    """Narrowed to the globs in a file's front matter. A guard that names the files it protects stays as it is."""
    fields = dict(fields)
    folders = _whole_folders(globs)
    if since_edit := fields.get("needs", {}).get("since_edit"):
        narrow = _in_both(since_edit, globs)
        fields["needs"] = fields["needs"] | {"since_edit": narrow}
        return _with_scenes(fields, _Refit(since_edit, narrow, folders))
    if _is_for_files(fields) and ("pattern" in fields or "removes" in fields):
        wide = fields.get("paths", [])
        fields["paths"] = _in_both(wide, globs)
        return _with_scenes(fields, _Refit(wide, fields["paths"], folders))
    # A command belongs to no file, so only whole folders can narrow it.
    if BASH in tools_in(fields) and len(folders) == len(globs) and "directory" not in fields.get("when", {}):
        fields["when"] = fields.get("when", {}) | {"directory": [f"{folder}/**" for folder in folders]}
        return _with_scenes(fields, _Move(folders[0]))
    return fields


def _whole_folders(globs: tuple[str, ...]) -> list[str]:
    return [found[1] for found in map(_WHOLE_FOLDER.fullmatch, globs) if found]


def _in_both(own: list[str], globs: tuple[str, ...]) -> list[str]:
    """The files of both lists, as far as one list can say so. A rule that names a place keeps it."""
    barred = [glob for glob in own if glob.startswith("!")]
    wanted = [glob for glob in own if glob not in barred] or ["**"]
    narrow = []
    for glob in wanted:
        name = glob.removeprefix("**/")
        if "/" in name.rstrip("/"):
            narrow.append(glob)
            continue
        for outer in globs:
            folder = _WHOLE_FOLDER.fullmatch(outer)
            narrow.append(_glob_in(folder[1], name) if folder else outer)
    return list(dict.fromkeys(narrow + barred))


def _in_folder(fields: Fields, folder: str) -> Fields:
    """With its paths counted from the folder of the rule's file, and for commands that run in there."""
    fields = dict(fields)
    when = dict(fields.get("when", {}))
    since_edit = fields.get("needs", {}).get("since_edit")
    if since_edit:  # what was edited decides, wherever the command runs
        fields["needs"] = fields["needs"] | {"since_edit": _globs_in(folder, since_edit)}
    if _is_for_files(fields):
        fields["paths"] = _globs_in(folder, fields.get("paths", []))
    if "directory" in when or (BASH in tools_in(fields) and not since_edit):
        when["directory"] = _globs_in(folder, [_anchored(entry) for entry in when.get("directory", [])])
    if "exists" in when:
        when["exists"] = [_negated_like(entry, _path_in(folder, entry.removeprefix("!"))) for entry in when["exists"]]
    if when:
        fields["when"] = when
    return _with_scenes(fields, _Move(folder))


def _anchored(entry: str) -> str:
    return _negated_like(entry, "./" + entry.removeprefix("!").lstrip("/"))


def _globs_in(folder: str, globs: list[str]) -> list[str]:
    if all(glob.startswith("!") for glob in globs):
        globs = ["**", *globs]
    return [_negated_like(glob, _glob_in(literal_glob(folder), glob.removeprefix("!"))) for glob in globs]


def _glob_in(folder: str, glob: str) -> str:
    if glob != "**" and "/" not in glob.rstrip("/"):  # as in a .gitignore, a bare name is at any depth
        glob = f"**/{glob}"
    moved = _path_in(folder, glob.lstrip("/"))
    return f"{moved}/" if glob.endswith("/") and glob not in _ROOT else moved


def _path_in(folder: str, path: str) -> str:
    """People write a path from the repository's root even in a nested file."""
    path = posixpath.normpath(path)
    if f"{path}/".startswith((f"{folder}/", "~/")):
        return path
    return posixpath.normpath(posixpath.join(folder, path))


def _negated_like(entry: str, text: str) -> str:
    return f"!{text}" if entry.startswith("!") else text


def _is_for_files(fields: Fields) -> bool:
    return not set(tools_in(fields)).isdisjoint(FILE_TOOLS)


@dataclass(frozen=True)
class _Move:
    """Takes a whole scene into a folder."""

    folder: str

    def path(self, path: str) -> str:
        return _path_in(self.folder, path)

    def directory(self, directory: str) -> str:
        return self.path(directory)


@dataclass(frozen=True)
class _Refit:
    """Gives a file that only the wider globs select a name that the narrow ones do."""

    wide: list[str]
    narrow: list[str]
    folders: list[str]

    def path(self, path: str) -> str:
        if not selects(self.wide, path):
            return path
        names = [path, *(f"{folder}/{path}" for folder in self.folders)]
        names += [sample_path(glob) for glob in self.narrow if not glob.startswith("!")]
        return next((name for name in names if selects(self.narrow, name)), path)

    def directory(self, directory: str) -> str:
        return directory


def _with_scenes(fields: Fields, change: _Move | _Refit) -> Fields:
    changed = dict(fields)
    for name in ("should_match", "should_not_match"):
        changed[name] = [read_scene(_changed(example, change)) for example in fields.get(name, [])]
    return changed


def _changed(example: Event, change: _Move | _Refit) -> dict[str, Any]:
    scene = keys_of(example)
    given = _changed_files(scene.pop("given", {}), change)
    if "path" in scene:
        scene["path"] = change.path(scene["path"])
    if "command" in scene and (directory := change.directory(given.get("directory", ""))):
        given["directory"] = directory
    if given:
        scene["given"] = given
    if "after" in scene:
        scene["after"] = [_changed(read_scene(call), change) for call in scene["after"]]
    return scene


def _changed_files(given: dict[str, Any], change: _Move | _Refit) -> dict[str, Any]:
    given = dict(given)
    if "files" in given:
        given["files"] = {change.path(path): text for path, text in given["files"].items()}
    for state in {"modified", "untracked", "ignored"}.intersection(given):
        given[state] = [change.path(path) for path in given[state]]
    return given
