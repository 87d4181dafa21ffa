"""Apply Edit and Write guards to a change: patterns to the lines that it adds, and other guards to whole files."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from lessonguard.event import EDIT, WRITE, Event
from lessonguard.match.batch import Sieve
from lessonguard.match.conditions import OPTIONS
from lessonguard.match.guard import Guard
from lessonguard.match.matcher import SECONDS_PER_CALL
from lessonguard.match.subject import Hit, Subject
from lessonguard.repo.additions import Addition, Diff, FileChange
from lessonguard.repo.base_facts import BaseFacts
from lessonguard.repo.repository import Repository
from lessonguard.rules.findings import Finding
from lessonguard.rules.ids import set_of
from lessonguard.rules.sizes import MAX_FILE, MB
from lessonguard.system import OutOfTimeError, TimeLimit

_IGNORE = re.compile(r"lessonguard:\s*ignore\s+([\w/-]+(?:[ ,]+[\w/-]+)*)", re.IGNORECASE)
# A guard with any other field is left out, as a commit does not tell whether that holds.
_TOLD_BY_A_COMMIT = {"pattern", "unless", "paths", "only_paths", "removes", "when.exists", "when.header", *OPTIONS}
_WHOLE_FILE = 0  # the line number of what is on no line, such as a match in the path
# By guard, path and line, so that each comes once.
_Findings = dict[tuple[str, str, int], Finding]


def scan(repo: Repository, guards: list[Guard], commits: str | None, all_files: bool) -> tuple[list[Finding], int]:
    """The findings, which quote no line as it may hold a secret, and the number of lines read."""
    guards = _for_commits(guards)
    if all_files:  # nothing is changed, so a guard against changing a file has nothing to say
        guards = list(filter(_is_about_lines, guards))
    line_guards = list(filter(_is_about_lines, guards))
    file_guards = [guard for guard in guards if not _is_about_lines(guard)]
    diff = Diff(repo, commits, all_files)
    facts = BaseFacts(repo, diff)
    findings: _Findings = {}
    for path in diff.unread():
        findings["", path, _WHOLE_FILE] = _not_checked(path, list(filter(_needs_text, guards)))
    for finding in _in_files(repo, file_guards, diff, facts):
        findings[finding.code, finding.path, finding.line] = finding
    in_lines, lines_read = _in_added_lines(repo, line_guards, diff, facts, all_files)
    findings.update(in_lines)
    return sorted(findings.values(), key=lambda finding: (finding.path, finding.line)), lines_read


def _in_added_lines(
    repo: Repository, guards: list[Guard], diff: Diff, facts: BaseFacts, only_text: bool
) -> tuple[_Findings, int]:
    sieve = Sieve(guards)
    findings: _Findings = {}
    slow: set[str] = set()
    lines_read = 0
    for addition in diff.additions():
        if repo.working.owns(addition.path):
            continue
        lines_read += len(addition.lines)
        subject = Subject(Event(EDIT, "\n".join(addition.lines), addition.path, facts=facts))
        for guard in sieve.candidates(subject):
            if guard.id in slow:
                continue
            for line, finding in _apply(guard, subject, addition, slow, only_text):
                findings.setdefault((guard.id, addition.path, line), finding)
    return findings, lines_read


def _for_commits(guards: list[Guard]) -> list[Guard]:
    """A commit does not say which tool wrote it, so each guard for files becomes one for both."""
    found = []
    for guard in guards:
        watches_changes = EDIT in guard.tools or WRITE in guard.tools
        if watches_changes and guard.is_scanned and set(guard.fields) <= _TOLD_BY_A_COMMIT:
            found.append(Guard([EDIT, WRITE], guard.fields, guard.id, guard.message))
    return found


def _is_about_lines(guard: Guard) -> bool:
    return "pattern" in guard.fields and "removes" not in guard.fields


def _needs_text(guard: Guard) -> bool:
    return "pattern" in guard.fields or "removes" in guard.fields


def _in_files(repo: Repository, guards: list[Guard], diff: Diff, facts: BaseFacts) -> Iterator[Finding]:
    for guard in guards:
        for change in diff.changes:
            is_unread = repo.working.owns(change.path) or diff.is_large(change)
            if is_unread and _needs_text(guard):
                continue
            try:
                finding = _in_file(guard, change, facts)
            except OutOfTimeError:
                yield Finding(change.path, 1, guard.id, f"{guard.id} ran out of time here.", "Simplify its pattern.")
                break
            if finding:
                yield finding


def _in_file(guard: Guard, change: FileChange, facts: BaseFacts) -> Finding | None:
    """The change is tried as a write of the whole file, under each of its names."""
    paths = [path for path in dict.fromkeys([change.path, change.old_path]) if guard.covers(path)]
    if not paths or ("pattern" in guard.fields and not change.new):
        return None
    text = facts.text_of(change.new)
    with TimeLimit(SECONDS_PER_CALL):
        fired = [path for path in paths if guard.fires_on(Event(WRITE, text, path, facts=facts))]
    if not fired:
        return None
    return _file_finding(guard, change, fired[0], facts.text_of(change.old), text)


def _file_finding(guard: Guard, change: FileChange, path: str, old_text: str, text: str) -> Finding | None:
    """The finding for a whole file. A comment excuses it only if this change adds that comment."""
    old_lines = old_text.split("\n")
    new_lines = text.split("\n")
    if _is_ignored(guard.id, list(set(new_lines) - set(old_lines))):
        return None
    remedy = f"If this is meant, add the comment `lessonguard: ignore {guard.id}` to the file."
    if not change.new:
        remedy = "If this is meant, a person has to let the change pass without this check."
    line = _first_difference(old_lines, new_lines)
    return Finding(path, line, guard.id, f"[lesson:{guard.id}] {guard.message}", remedy)


def _first_difference(old_lines: list[str], new_lines: list[str]) -> int:
    for number, (old, new) in enumerate(zip(old_lines, new_lines, strict=False), 1):
        if old != new:
            return number
    return 1


def _apply(
    guard: Guard, subject: Subject, addition: Addition, slow: set[str], only_text: bool
) -> Iterator[tuple[int, Finding]]:
    """Each line that fires, with its finding. A guard that runs out of time joins `slow`."""
    try:
        with TimeLimit(SECONDS_PER_CALL):
            lines = list(_lines_that_fire(guard, subject, addition))
        if only_text:  # a match in the path is about changing the file
            lines = [line for line in lines if line != _WHOLE_FILE]
        message = f"[lesson:{guard.id}] {guard.message}"
        remedy = f"If this is meant, add the comment `lessonguard: ignore {guard.id}` to the line."
    except OutOfTimeError:
        slow.add(guard.id)
        lines = [_WHOLE_FILE]
        message = f"{guard.id} ran out of time here."
        remedy = "Simplify its pattern."
    for line in lines:
        yield line, Finding(addition.path, line or addition.first, guard.id, message, remedy)


def _not_checked(path: str, guards: list[Guard]) -> Finding:
    """It fails the scan if a guard could have fired, as pre-commit hides what a passing hook prints."""
    message = f"This file was not checked: it is or was larger than {MAX_FILE // MB} MB."
    if not any(guard.covers(path) for guard in guards):
        return Finding(path, 1, "size", message, "No guard covers it.", "notice")
    remedy = "Leave it out of the commit. If it is data that needs no check, mark it `-diff` in .gitattributes."
    return Finding(path, 1, "size", message, remedy)


def _lines_that_fire(guard: Guard, subject: Subject, addition: Addition) -> Iterator[int]:
    first_hit = guard.match(subject)
    if not first_hit:
        return
    # Where each line starts in the text that was matched, which begins with the path.
    lengths = (len(line) + 1 for line in addition.lines)
    starts = array("L", accumulate(lengths, initial=len(addition.path) + 1))
    for hit in first_hit.with_later_ones():
        first, last = _lines_of(hit, starts)
        if _is_ignored(guard.id, addition.lines[max(first, 0) : max(last, 0) + 1]):
            continue
        if first < 0:
            yield _WHOLE_FILE
        else:
            yield addition.first + first


def _lines_of(hit: Hit, starts: Sequence[int]) -> tuple[int, int]:
    """The index of the line at which to report a hit, and of its last line. The path is at -1."""
    blank = len(hit.text) - len(hit.text.lstrip())  # `^\s*` takes in the empty lines before
    first = bisect_right(starts, hit.start + blank) - 1
    last = bisect_right(starts, max(hit.end - 1, hit.start)) - 1
    if first < 0:  # it starts in the path, so its end says more
        return last, last
    return min(first, last), last


def _is_ignored(id: str, lines: list[str]) -> bool:
    comments = _IGNORE.findall("\n".join(lines))
    named = re.split("[ ,]+", " ".join(comments))
    _, id_in_set = set_of(id)
    return id in named or id_in_set in named
