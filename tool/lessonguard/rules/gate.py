"""The gate: the one judge of a guard, for proposing, accepting, compiling, pre-commit and CI."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from lessonguard.errors import UserError
from lessonguard.event import EDIT, MCP, WRITE, Event
from lessonguard.match.guard import Guard
from lessonguard.match.matcher import SECONDS_PER_CALL
from lessonguard.match.subject import Hit, Subject
from lessonguard.rules import lints
from lessonguard.rules.collection import MAX_GUARDS, Collection
from lessonguard.rules.documents import Document, GuardFile, Lesson
from lessonguard.rules.entries import make_guard
from lessonguard.rules.everyday import Routine
from lessonguard.rules.findings import Finding, errors_in
from lessonguard.rules.ids import set_of
from lessonguard.rules.pins import check_overrides, check_set, set_names
from lessonguard.rules.scenes import quote
from lessonguard.rules.sizes import TooLargeError
from lessonguard.rules.staging import staged
from lessonguard.system import OutOfTimeError, TimeLimit

MUST_FIRE = {"should_match": True, "should_not_match": False, "wrong": True, "right": False, "known_misses": False}
_GUARD_EXAMPLES = ("should_match", "should_not_match", "known_misses")


@dataclass(frozen=True)
class Trial:
    """One example, executed."""

    field: str
    example: Event
    hit: Hit | None

    @property
    def holds(self) -> bool:
        return bool(self.hit) == MUST_FIRE[self.field]


@dataclass
class Evidence:
    """All that the gate ran and found for one guard."""

    file: GuardFile
    lesson: Lesson | None
    guard: Guard | None = None  # None if it cannot be run
    trials: list[Trial] = field(default_factory=list)
    lost: list[Trial] = field(default_factory=list)  # examples of the base that no longer hold
    routine_run: int = 0
    routine_hits: list[Event] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.findings)


def judge(file: GuardFile, lesson: Lesson | None, routine: Routine | None, base: Collection | None = None) -> Evidence:
    """Run every rule on one guard. If it stands unchanged in `base`, a routine hit is only a notice."""
    try:
        return _judge(file, lesson, routine, base)
    except UserError:  # such as git failing: not this guard's fault
        raise
    except Exception as error:  # whatever one guard brings out, the others are still judged and still fire
        return Evidence(file, lesson, findings=[crash_finding(file.path, error)])


def crash_finding(path: str, error: Exception) -> Finding:
    message = f"This guard cannot be run ({type(error).__name__})."
    return Finding(path, 1, "crash", message, "Simplify it, and report this as a bug of lessonguard.")


def judge_all(
    collection: Collection, base: Collection | None, ids: list[str] | None = None, passed: Iterable[str] = ()
) -> tuple[list[Evidence], list[Finding]]:
    """Judge a whole tree, or the given ids in it, but for those in `passed`. `base` is as for `judge`."""
    files, lessons = collection.guards, collection.lessons
    findings = list(collection.settings_problems)
    if len(files) > MAX_GUARDS:
        message = f"There are {len(files):,} guards, and the limit is {MAX_GUARDS:,}."
        return [], [*findings, Finding(files.folder, 1, "limit", message, "Delete those that never fire.")]
    if ids is None:
        findings += files.findings + lessons.findings
    findings += _check_sets(collection, ids)
    routine = Routine(collection.settings.examples("routine"))
    judged = []
    wanted = {*files, *lessons} if ids is None else set(ids)
    for id in sorted(wanted.difference(passed)):
        findings += lessons.problems(id) + files.problems(id)
        file = files.readable(id)
        if not file or any(problem.code == "newer" for problem in lessons.problems(id)):
            continue
        its_routine = None if collection.silenced(id) else routine
        evidence = judge(file, lessons.readable(id), its_routine, base)
        judged.append(evidence)
        findings += evidence.findings
    return judged, findings


def _check_sets(collection: Collection, ids: list[str] | None) -> list[Finding]:
    names = set_names(collection)
    if ids is not None:
        touched = {set_of(id)[0] for id in ids} - {""}
        if not touched:
            return []
        names = [name for name in names if name in touched]
    findings = list(check_overrides(collection))
    for name in names:
        findings += check_set(collection, name)
    return findings


def _judge(file: GuardFile, lesson: Lesson | None, routine: Routine | None, base: Collection | None) -> Evidence:
    guard = make_guard(file)
    unusable = list(lints.unusable_conditions(file, guard))
    evidence = Evidence(file, lesson, findings=[*unusable, *lints.other_faults(file, guard)])
    if lesson is None:
        remedy = f"Run `lessonguard learn TITLE --id {file.id}`, or delete the guard."
        evidence.findings.append(file.finding((), "lesson", "The guard has no readable lesson.", remedy))
    if unusable:
        return evidence
    standing = base is not None and _is_standing(file, base)
    try:
        with TimeLimit(SECONDS_PER_CALL * 2):
            _run_examples(evidence, guard)
            if base and not standing:
                _run_older_examples(evidence, guard, base)
            if routine:
                _run_routine(evidence, guard, routine, standing)
    except OutOfTimeError:
        evidence.findings.append(file.finding(("pattern",), "backtracking", "The pattern is too slow.", lints.SIMPLIFY))
    else:
        evidence.guard = guard
    return evidence


def _is_standing(file: GuardFile, base: Collection) -> bool:
    """Whether the base has this guard too, unchanged."""
    if file.id not in base.guards:
        return False
    with suppress(TooLargeError):
        if base.tree.read(base.guards.path(file.id)) == file.content:
            return True
    old = base.guards.readable(file.id)
    return old is not None and old.data == file.data


def _run_examples(evidence: Evidence, guard: Guard) -> None:
    sources: list[tuple[str, Document]] = [(name, evidence.file) for name in _GUARD_EXAMPLES]
    if evidence.lesson:
        sources += [("wrong", evidence.lesson), ("right", evidence.lesson)]
    played: dict[Event, tuple[Subject, Hit | None]] = {}  # most of a lesson's examples are its guard's too
    for name, source in sources:
        for at, example in enumerate(source.examples(name)):
            if example not in played:
                subject = staged(guard, example)
                played[example] = (subject, guard.match(subject))
            subject, hit = played[example]
            trial = Trial(name, example, hit)
            evidence.trials.append(trial)
            if source is evidence.file and not _is_input_of(guard, subject):
                problem = f"{quote(example)} is not an input of {' or '.join(guard.tools)}."
                remedy = "Write a command as text, an edit as {path: ..., content: ...}, and name any other `tool`."
                evidence.findings.append(source.finding((name, at), "examples", problem, remedy))
            elif not trial.holds:
                evidence.findings.append(_explain(trial, at, source, guard))


def _is_input_of(guard: Guard, subject: Subject) -> bool:
    """A guard for files may have any command or file as an example, and one for MCP tools any other of those."""
    event = subject.event
    if guard.watches_files and (event.is_command or event.path):
        return True
    if event.tool.startswith(MCP):
        return any(tool.startswith(MCP) for tool in guard.tools)
    return guard.watches(subject)


def _explain(trial: Trial, at: int, source: Document, guard: Guard) -> Finding:
    keys = (trial.field, at)
    shown = f"{quote(trial.example)} ({trial.field})"
    prefix = "lesson-" if isinstance(source, Lesson) else ""
    if trial.field == "known_misses":
        return source.finding(keys, "caught", f"The guard now fires on {shown}.", "Move it to should_match.", "notice")
    if trial.hit:
        remedy = "Narrow the pattern, or add `unless`."
        return source.finding(keys, f"{prefix}noisy", f"The guard fires on {shown}.", remedy)
    remedy = "Widen the pattern; `lessonguard check --working-tree COMMAND` shows what it is tested on."
    failed = guard.failed_condition(staged(guard, trial.example))
    if failed and failed.field != "pattern":
        remedy = f"`{failed.field}` does not hold there: {failed.describe()}. Correct it, or the example."
    if trial.example.path and not guard.covers(trial.example.path):
        remedy = r"`paths` leaves that file out. As in git, a bracket in a name is written with a backslash: \[id\]."
    return source.finding(keys, f"{prefix}missing", f"The guard does not fire on {shown}.", remedy)


def _run_older_examples(evidence: Evidence, guard: Guard, base: Collection) -> None:
    """A change can weaken its own evidence, so the base's must hold too, or be given up where the reviewer sees it."""
    old = base.guards.readable(guard.id)
    if not old:
        return
    for name, example in _examples_of(old, base.lessons.readable(guard.id)):
        trials = [Trial(name, example, guard.match(staged(guard, example, tool))) for tool in _editing_tools(old)]
        failed = [trial for trial in trials if not trial.holds]
        if failed:
            evidence.lost.append(failed[0])
        if len(failed) == len(trials):
            _report_lost(evidence, failed[0])


def _editing_tools(file: GuardFile) -> list[str]:
    """An example that is an edit stands for a call of each of these. The empty name leaves an example as it is."""
    return [tool for tool in (EDIT, WRITE) if tool in file.tools] or [""]


def _examples_of(file: GuardFile, lesson: Lesson | None) -> list[tuple[str, Event]]:
    """Each example with the name of its field. One that the guard and its lesson share comes once."""
    sources: list[tuple[str, Document]] = [("should_match", file), ("should_not_match", file)]
    if lesson:
        sources += [("wrong", lesson), ("right", lesson)]
    distinct = {}
    for name, source in sources:
        for example in source.examples(name):
            distinct[MUST_FIRE[name], example] = (name, example)
    return list(distinct.values())


def _report_lost(evidence: Evidence, lost: Trial) -> None:
    file = evidence.file
    if MUST_FIRE[lost.field]:
        change, places = "no longer", ["should_not_match", "known_misses"]
    else:
        change, places = "now", ["should_match"]
    is_shown = any(lost.example in file.examples(place) for place in places)
    is_reported = any(trial.example == lost.example and not trial.holds for trial in evidence.trials)
    if is_shown or is_reported:
        return
    problem = f"The guard {change} fires on {quote(lost.example)}, the base's {lost.field}."
    remedy = f"Undo that or, if it is meant, list the input under {' or '.join(places)}."
    level = "notice" if set_of(file.id)[0] else "error"  # a set's copy cannot be edited here
    evidence.findings.append(file.finding(("pattern",), "lost", problem, remedy, level))


def _run_routine(evidence: Evidence, guard: Guard, routine: Routine, standing: bool) -> None:
    hits = routine.hits(guard)
    evidence.routine_run = routine.size(guard.tools)
    evidence.routine_hits = hits
    if not hits or evidence.file.routine_waiver:
        return
    shown = ", ".join(map(quote, hits[:3]))
    if len(hits) > 3:
        shown += f" and {len(hits) - 3} more"
    remedy = "Narrow the pattern or, if the team bans this, give the reason in `routine_waiver`."
    level = "notice" if standing else "error"
    problem = f"The guard fires on routine work: {shown}."
    evidence.findings.append(evidence.file.finding(("pattern",), "routine", problem, remedy, level))
