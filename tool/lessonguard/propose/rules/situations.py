"""The conditions that set a lesson's wrong scenes apart from its right ones."""

import posixpath
from typing import Any

from lessonguard.event import EDIT, MODIFIED, UNTRACKED, WRITE, Event
from lessonguard.propose.builtin.naming import needed_pattern
from lessonguard.propose.rules.errors import output_pattern
from lessonguard.rules.documents import without_empty
from lessonguard.rules.scenes import Scene, keys_of, read_scene, with_keys
from lessonguard.text.regexes import either

SURROUNDINGS = ("given", "after", "output", "failed")
_EVERYDAY = {"branch": "work", "directory": ".", "os": "linux", "shell": "bash"}


def bare(example: Event) -> Event:
    """Only the call."""
    return with_keys(example, **dict.fromkeys(SURROUNDINGS))


def placed_like(model: Event, call: Event) -> Event:
    """A call in the surroundings of another example."""
    keys = keys_of(model)
    return with_keys(call, **{name: keys.get(name) for name in SURROUNDINGS})


def conditions(wrongs: list[Event], rights: list[Event]) -> dict[str, Any]:
    """Where a right scene has the very call of a wrong one, it shows best what matters."""
    calls = [bare(wrong) for wrong in wrongs]
    twins = [right for right in rights if bare(right) in calls]
    rights = twins or rights
    fields: dict[str, Any] = {"when": _when(wrongs, rights), "needs": _needs(wrongs, rights)}
    if twins or not rights:  # otherwise the call itself is the mistake, and is best caught before it runs
        fields["output"] = _output(wrongs, rights)
    return without_empty(fields)


def _when(wrongs: list[Event], rights: list[Event]) -> dict[str, Any]:
    when = {name: _entries(name, wrongs, rights) for name in _EVERYDAY}
    when["dirty"] = [kind for kind in (MODIFIED, UNTRACKED) if _only_wrongs_have(kind, wrongs, rights)]
    return without_empty(when)


def _given(example: Event, name: str) -> Any:
    return keys_of(example).get("given", {}).get(name)


def _entries(name: str, wrongs: list[Event], rights: list[Event]) -> list[str]:
    """The list for one condition under `when`: the values of the wrong scenes, or all but those of the right ones."""
    bad = _values(name, wrongs)
    good = _values(name, rights)
    if set(bad) & set(good):
        return []
    if all(_given(wrong, name) for wrong in wrongs):
        return bad
    entries = [f"!{value}" for value in good]
    if name == "directory":
        entries += [f"{entry}/**" for entry in entries]
    return entries


def _values(name: str, examples: list[Event]) -> list[str]:
    return sorted({_given(example, name) or _EVERYDAY[name] for example in examples})


def _only_wrongs_have(kind: str, wrongs: list[Event], rights: list[Event]) -> bool:
    return all(_given(wrong, kind) for wrong in wrongs) and not any(_given(right, kind) for right in rights)


def _output(wrongs: list[Event], rights: list[Event]) -> str:
    outputs = [(wrong.output or "").strip() for wrong in wrongs]
    if not all(outputs) or any((right.output or "").strip() in outputs for right in rights):
        return ""
    return either([output_pattern(output) for output in outputs])


def _needs(wrongs: list[Event], rights: list[Event]) -> dict[str, Any]:
    """A command that passed after the last edit in a right scene, and in no wrong one."""
    passed_in_wrongs = set()
    for wrong in wrongs:
        passed_in_wrongs.update(_passed_since_edit(wrong))
    for right in rights:
        for line in reversed(_passed_since_edit(right)):
            if line not in passed_in_wrongs:
                return _with_edits({"command": needed_pattern(line)}, wrongs)
    return {}


def _with_edits(needs: dict[str, Any], wrongs: list[Event]) -> dict[str, Any]:
    globs = set()
    for wrong in wrongs:
        edited = [call.path for call in _earlier(wrong) if call.tool in (EDIT, WRITE)]
        if not edited:
            return needs
        globs.add(_files_like(edited[-1]))
    return needs | {"since_edit": sorted(globs)}


def _files_like(path: str) -> str:
    folder, slash, _ = path.partition("/")
    if slash:
        return f"{folder}/**"
    suffix = posixpath.splitext(path)[1]
    return f"*{suffix}" if suffix else path


def earlier_scenes(example: Event) -> list[Scene]:
    return list(keys_of(example).get("after", []))


def _earlier(example: Event) -> list[Event]:
    return [read_scene(scene) for scene in earlier_scenes(example)]


def _passed_since_edit(example: Event) -> list[str]:
    lines: list[str] = []
    for call in _earlier(example):
        if call.tool in (EDIT, WRITE):
            lines = []
        elif call.is_command and not call.failed:
            lines.append(call.text)
    return lines
