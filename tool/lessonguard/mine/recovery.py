"""What got the agent past one failure: a changed call, a step in between, an edit, or a plain retry."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from lessonguard.event import BASH, EDIT, READ, WRITE, Event
from lessonguard.mine.differences import Fix, Kind, differences
from lessonguard.mine.likeness import ALIKE, likeness
from lessonguard.mine.occurrences import WINDOW, Attempt, Occurrence
from lessonguard.propose.symptoms import Symptom
from lessonguard.propose.symptoms.naming import Named
from lessonguard.propose.symptoms.parts import Part, parts_of
from lessonguard.shell.programs.usage import Trait

# Subcommands that change nothing.
_LOOKING = frozenset(["status", "diff", "log", "show", "view", "list", "ls", "get", "info"])
_CHANGED_WITHIN = 6  # calls. A similar command that comes later is more likely a new task than a correction.


@dataclass(frozen=True)
class Recovery:
    """All that was done before the agent got past an error. Only several cases can tell which of it was the fix."""

    fixes: list[Fix] = field(default_factory=list)
    cost: int = WINDOW  # in calls
    is_same_call: bool = False

    @property
    def took_edit(self) -> bool:
        return Fix(Kind.EDIT) in self.fixes


def recovery_from(occurrence: Occurrence) -> Recovery:
    symptom = occurrence.symptom
    attempts = _successful_attempts(occurrence)
    first = next(attempts, None)
    if first and not symptom.is_brief and not first.is_same_call:
        # The program did start. A similar command is then likely a probe, before the same one is run again.
        return next((later for later in attempts if later.is_same_call), first)
    if first:
        return first
    if _has_edit(occurrence.later[:_CHANGED_WITHIN]) and not _names_its_fault(symptom):
        return Recovery([Fix(Kind.EDIT)])
    return Recovery()


def _successful_attempts(occurrence: Occurrence) -> Iterator[Recovery]:
    """The later calls that had the same aim, and did not meet the same error."""
    wrong = occurrence.symptom.part
    for at, attempt in enumerate(occurrence.later):
        if attempt.call.tool != occurrence.call.tool or not _got_past(occurrence.symptom, attempt):
            continue
        between = occurrence.later[:at]
        if not wrong:
            fixes = _fixes_for_tool(occurrence, attempt, between)
        elif _spelling(wrong) in map(_spelling, parts_of(attempt.call.text)):
            yield Recovery(_fixes_before_retry(occurrence, attempt, between), at + 1, is_same_call=True)
            continue
        else:
            fixes = _fixes_in_changed_command(occurrence, attempt, between)
        if fixes is not None:
            yield Recovery(fixes, at + 1)


def _names_its_fault(symptom: Symptom) -> bool:
    """The error blames a word of the call or comes from the shell, so no edit of a file can have mended it."""
    return bool(symptom.named or symptom.shell) and symptom.is_brief


def _got_past(symptom: Symptom, attempt: Attempt) -> bool:
    """A call that gets far enough to fail for a reason of its own has still got past a refused name."""
    if attempt.shows(symptom.key) or any(later.named and later.is_brief for later in attempt.symptoms):
        return False
    return not attempt.call.failed or _names_its_fault(symptom)


def _fixes_in_changed_command(occurrence: Occurrence, attempt: Attempt, between: list[Attempt]) -> list[Fix] | None:
    """None if the attempt has another aim than the call that failed."""
    symptom = occurrence.symptom
    assert symptom.part
    right = _replacement(occurrence, attempt)
    if not right or len(between) >= _CHANGED_WITHIN:
        return None
    if _has_edit(between) and not _names_its_fault(symptom):
        return [Fix(Kind.EDIT)]
    if _is_full_path(symptom, right):
        return [_with_call(Fix(Kind.DIRECTORY), right, attempt)]
    return [_with_call(fix, right, attempt) for fix in differences(symptom.part, right, symptom.named)]


def _replacement(occurrence: Occurrence, attempt: Attempt) -> Part | None:
    """The command of a later line that does the job of the one that failed."""
    symptom = occurrence.symptom
    wrong = symptom.part
    assert wrong
    parts = parts_of(attempt.call.text)
    known = set(map(_spelling, parts_of(occurrence.call.text)))
    new = [part for part in parts if _spelling(part) not in known]
    if not new:
        return None
    best = max(new, key=lambda part: likeness(wrong, part, symptom.named))
    if likeness(wrong, best, symptom.named) >= ALIKE:
        return best
    # Where the rest of the line stayed as it was, the one new command replaces a refused one, however unlike it.
    if symptom.is_unknown_name and len(new) == 1 and len(parts) == len(known) > 1:
        return best
    return None


def _spelling(part: Part) -> tuple[tuple[str, ...], ...]:
    return part.words, part.typed, part.setup


def _fixes_before_retry(occurrence: Occurrence, attempt: Attempt, between: list[Attempt]) -> list[Fix]:
    """The very same command went through later. What had changed by then?"""
    if _has_edit(between):
        return [Fix(Kind.EDIT)]
    wrong = occurrence.symptom.part
    assert wrong
    fixes = _new_steps(occurrence, _run_before_retry(occurrence, attempt, between))
    if _directory(attempt.call) != _directory(occurrence.call):
        fixes.append(Fix(Kind.DIRECTORY))
    # If the retry is piped through another filter, the same error may only have gone unseen.
    is_unfiltered = attempt.call.text == occurrence.call.text or "|" not in attempt.call.text
    if not fixes and is_unfiltered and not attempt.symptoms:
        fixes.append(Fix(Kind.RETRY))
    return [_with_call(fix, wrong, attempt) for fix in fixes]


def _run_before_retry(occurrence: Occurrence, attempt: Attempt, between: list[Attempt]) -> list[Part]:
    """The commands ahead of the retry in its own line, and those of the calls in between."""
    wrong = occurrence.symptom.part
    assert wrong
    steps = []
    for part in parts_of(attempt.call.text):
        if _spelling(part) == _spelling(wrong):
            break
        steps.append(part)
    for other in between:
        if other.call.is_command and not other.shows(occurrence.symptom.key):
            steps += parts_of(other.call.text)
    return steps


def _new_steps(occurrence: Occurrence, steps: list[Part]) -> list[Fix]:
    """A step that the failed line had too cannot be what it lacked."""
    seen = {_named_step(part) for part in parts_of(occurrence.call.text)}
    fixes = []
    for step in steps:
        name = _named_step(step)
        if _may_help(step) and name not in seen:
            seen.add(name)
            fixes.append(Fix(Kind.STEP, new=name))
    return fixes


def _may_help(step: Part) -> bool:
    """A command that only looks around changes nothing, and what a script did cannot be told from its name."""
    if step.is_filler or step.only_looks_up or step.main.has(Trait.SEARCH) or step.main.has(Trait.INTERPRETER):
        return False
    return _LOOKING.isdisjoint(step.main.subcommands)


def _named_step(step: Part) -> str:
    return " ".join([*step.main.head, *(flag.name for flag in step.main.flags if not flag.attached)])


def _directory(call: Event) -> tuple[str, str]:
    """Where the call starts, and the `cd` that it starts with."""
    first = call.text.partition("&&")[0]
    if first.startswith("cd "):
        return call.directory, first
    return call.directory, ""


def _is_full_path(symptom: Symptom, right: Part) -> bool:
    if not symptom.named or symptom.named.is_name:
        return False
    ending = "/" + symptom.named.word.removeprefix("./")
    return any(word.startswith("/") and word.endswith(ending) for word in right.words)


def _with_call(fix: Fix, right: Part, attempt: Attempt) -> Fix:
    line = right.text
    if fix.kind is Kind.STEP and fix.new in right.setup:
        line = f"{fix.new} && {line}"
    return replace(fix, right=Event(BASH, line), whole_line=attempt.call.text)


def _fixes_for_tool(occurrence: Occurrence, attempt: Attempt, between: list[Attempt]) -> list[Fix] | None:
    """For a call that is no shell command. None if the attempt has another aim."""
    wrong, right = occurrence.call, attempt.call
    if right.failed or right.path != wrong.path:
        return None
    if wrong.path:
        was_read = any(other.call.tool == READ and other.call.path == wrong.path for other in between)
        return [Fix(Kind.READ)] if was_read else []
    if right.text == wrong.text:
        return [Fix(Kind.RETRY)]
    return _changed_argument(wrong, right, occurrence.symptom.named)


def _changed_argument(wrong: Event, right: Event, named: Named | None) -> list[Fix]:
    """The input of such a tool is lines of `name: value`. Unless the error names one, the first that changed counts."""
    before, after = wrong.text.split("\n"), right.text.split("\n")
    gone = [line for line in before if line not in after]
    if named:
        old = f"{named.owner}: {named.word}"
    elif gone:
        old = gone[0]
    else:
        return []
    for new in after:
        if new not in before and new.partition(": ")[0] == old.partition(": ")[0]:
            return [Fix(Kind.SWAP, old, new)]
    return []


def _has_edit(attempts: list[Attempt]) -> bool:
    return any(attempt.call.tool in (EDIT, WRITE) for attempt in attempts)
