"""Compile a tree's guards for the index. A broken guard is left out, and the others still fire."""

import json
import zlib
from dataclasses import asdict, dataclass, field
from typing import Any

from lessonguard.errors import UserError
from lessonguard.index import FORMAT
from lessonguard.match.guard import WARN, Guard
from lessonguard.rules.collection import MAX_GUARDS, Collection
from lessonguard.rules.entries import make_guard
from lessonguard.rules.findings import Finding
from lessonguard.rules.gate import crash_finding, judge
from lessonguard.rules.ids import set_of

# The guard itself is sound, so it goes on firing.
_TOLERATED = ("accuracy", "inert", "lesson-missing", "lesson-noisy")


@dataclass(frozen=True)
class Problem:
    id: str  # empty where the file is no guard
    path: str
    reason: str
    left_out: bool

    @classmethod
    def of(cls, id: str, findings: list[Finding], left_out: bool) -> "Problem":
        reason = " ".join(finding.text for finding in findings[:3])
        return cls(id, findings[0].path, reason, left_out)


@dataclass
class Compiled:
    """The guards that fire, and what is wrong with the others."""

    root: str
    guards: list[Guard] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    trunk: str = ""  # the ref and the commit, if the tree is the trunk's
    commit: str | None = None

    @classmethod
    def from_json(cls, index: dict[str, Any]) -> "Compiled":
        guards = [Guard.from_entry(entry) for entry in index["guards"]]
        problems = [Problem(**problem) for problem in index["problems"]]
        return cls(index["root"], guards, problems, index["trunk"], index["commit"])

    def as_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT,
            "trunk": self.trunk,
            "commit": self.commit,
            "root": self.root,
            "problems": [asdict(problem) for problem in self.problems],
            "guards": [guard.entry() for guard in self.guards],
        }


def compile_guards(collection: Collection, earlier: list[Guard] | None = None) -> Compiled:
    """Guards in `earlier` whose files have not changed are taken over unread."""
    compiled = Compiled(collection.root, problems=_problems_of_tree(collection))
    known = {(guard.id, guard.source): guard for guard in earlier or []}
    for id in list(collection.guards)[:MAX_GUARDS]:
        source = _source(collection, id)
        if (id, source) in known:
            compiled.guards.append(known[id, source])
            continue
        guard, findings = _compile_alone(collection, id)
        if findings:
            compiled.problems.append(Problem.of(id, findings, left_out=guard is None))
        elif guard:
            guard.source = source  # one with a problem is read again, so that the problem is reported again
        if guard:
            compiled.guards.append(guard)
    return compiled


def _problems_of_tree(collection: Collection) -> list[Problem]:
    files = collection.guards
    problems = [Problem.of("", [finding], left_out=False) for finding in collection.settings_problems]
    problems += [Problem.of("", [finding], left_out=True) for finding in files.findings]
    if len(files) > MAX_GUARDS:
        message = f"Only the first {MAX_GUARDS:,} of {len(files):,} guards are used."
        problems.append(Problem.of("", [Finding(files.folder, 1, "limit", message, "Delete some.")], left_out=True))
    return problems


def _compile_alone(collection: Collection, id: str) -> tuple[Guard | None, list[Finding]]:
    try:
        return _compile(collection, id)
    except UserError:  # such as git failing: not this guard's fault
        raise
    except Exception as error:
        return None, [crash_finding(collection.guards.path(id), error)]


def _compile(collection: Collection, id: str) -> tuple[Guard | None, list[Finding]]:
    if collection.silenced(id):
        return None, []
    if broken := collection.guards.problems(id) + collection.lessons.problems(id):
        return None, broken
    file = collection.guards[id]
    lesson = collection.lessons.get(id)
    errors = judge(file, lesson, None).errors
    if any(error.code not in _TOLERATED for error in errors):
        return None, errors
    guard = make_guard(file, lesson, collection.settings)
    # The settings' globs may fail to translate, and that too is this guard's problem alone.
    guard.entry()
    guard.prepare()
    if any(error.code == "accuracy" for error in errors):
        guard.action = WARN
    return guard, errors


def _source(collection: Collection, id: str) -> str:
    parts = [collection.guards.version(id)[:16], collection.lessons.version(id)[:16]]
    name, _ = set_of(id)
    if name:
        parts.append(str(zlib.crc32(json.dumps(collection.settings.for_set(name)).encode())))
    return " ".join(parts)
