"""A ban on changing, creating or reading files."""

import re
from dataclasses import replace

from lessonguard.event import EDIT, WRITE, Event
from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose import verbs
from lessonguard.importers.prose.cues import Ban, Context
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.limits import check_whole_files
from lessonguard.importers.prose.span_kinds import glob_of, is_a_file, is_path
from lessonguard.importers.prose.verbs import Act
from lessonguard.match.globs import selects
from lessonguard.propose.rules.calls import sample_path
from lessonguard.propose.rules.guards import with_examples
from lessonguard.rules.scenes import read_scene
from lessonguard.rules.team_rule import Rule

_ON_FILES = {Act.CHANGE, Act.CREATE, Act.READ, Act.DELETE}
_ADDS_FILES = re.compile(r"(add|write).*(\(|like|such as|files? (in|to|under))|write to")
_NEW_IN_A_FOLDER = re.compile(r"(add|create) .*(files?|anything) (in|inside|to|under)")


def is_about_files(ban: Ban) -> bool:
    if not verbs.is_about_whole_files(ban.verb):
        return False
    if _ADDS_FILES.fullmatch(ban.verb):
        return all(is_path(thing) and not thing.startswith(".") for thing in ban.things)
    is_added = re.match(r"(add|write) files?\b", ban.verb + ban.tail)
    if not is_added and _acts(ban).isdisjoint(_ON_FILES):
        return False
    if re.search(r"\b(in|inside|under)$", ban.verb) or re.match(r" (folder|(sub)?director)", ban.tail):
        return all(map(_may_be_a_folder, ban.things))
    return all(map(is_a_file, ban.things))


def _acts(ban: Ban) -> set[Act]:
    """Whatever one does to a file "by hand" changes it, also with a verb that no table has."""
    acts = verbs.acts_of(ban.verb)
    if acts == {Act.OTHER} and (ban.verb.startswith("hand-") or ban.tail.startswith(" by hand")):
        return {Act.CHANGE}
    return acts


def _may_be_a_folder(span: str) -> bool:
    return is_path(span) or bool(re.fullmatch(r"[\w-]+", span))


def guard_for(ban: Ban, context: Context) -> Guarded:
    check_whole_files(ban.tail)
    acts = _acts(ban)
    globs = [glob_of(thing) for thing in ban.things]
    # A file that the rule sends the agent to stays open, even inside a closed folder.
    globs += [f"!{glob}" for glob in _advised_files(ban, context) if selects(globs, sample_path(glob))]
    if _NEW_IN_A_FOLDER.fullmatch(ban.verb) and Act.CHANGE not in acts:
        return _of_new_files(globs)
    rule = Rule()
    if acts & {Act.CHANGE, Act.CREATE, Act.USE}:
        rule = replace(rule, protect=tuple(globs))
    if Act.READ in acts:
        rule = replace(rule, no_read=tuple(globs))
    if not rule.subjects:
        raise UnusableError("A guard for these files would stop every change to them, and not only a deletion.")
    return Guarded.of(rule)


def _advised_files(ban: Ban, context: Context) -> list[str]:
    advised = [glob_of(span) for span in context.advised if is_path(span) and not span.endswith(ban.things)]
    if any(re.fullmatch(r"\.env\.?\*", thing) for thing in ban.things):
        advised.append(".env.{example,sample,template}")
    return advised


def _of_new_files(globs: list[str]) -> Guarded:
    """The files that are there may still be edited. With no pattern, the guard would stop deleting them too."""
    fields = {"tool": WRITE, "paths": globs, "pattern": r"\A.+\n"}
    path = sample_path(globs[0] if "*" in globs[0] else globs[0].rstrip("/") + "/")
    wrong = [{"tool": WRITE, "path": path, "content": text} for text in ("start()", "One line.")]
    right = [Event(EDIT, "stop()", path, old="start()"), read_scene(wrong[0] | {"path": "README.md"})]
    return Guarded(with_examples(fields, list(map(read_scene, wrong)), right), {"tool": WRITE, "wrong": wrong[:1]})
