"""The gate's checks of a guard's file that need no example to be run."""

import re
import warnings
from collections.abc import Iterator

from lessonguard import quickregex
from lessonguard.event import BASH
from lessonguard.match.backtracking import backtracks
from lessonguard.match.globs import GlobError, translate
from lessonguard.match.guard import BLOCK, WARN, Guard
from lessonguard.rules.documents import Accuracy, GuardFile
from lessonguard.rules.findings import Finding
from lessonguard.rules.scenes import describe
from lessonguard.text.hidden import flagged

# A guard may block once so many of its fires were judged, and this share of them was right.
BLOCK_JUDGED = 20
BLOCK_PERCENT = 95
SIMPLIFY = "Simplify it: no repeat inside a repeat, and no alternatives that can match the same text."


def unusable_conditions(file: GuardFile, guard: Guard) -> Iterator[Finding]:
    """With one of these, the guard cannot be run at all."""
    for condition in guard.conditions:
        for field, regex in condition.regexes().items():
            if finding := check_regex(file, field, regex):
                yield finding
        for glob in condition.globs():
            try:
                translate(glob)
            except GlobError as error:
                yield file.finding(_keys(condition.field), "paths", str(error), "Correct it.")


def other_faults(file: GuardFile, guard: Guard) -> Iterator[Finding]:
    """With one of these, the guard's examples can still be run."""
    yield from _check_message(file)
    for field in ("should_match", "should_not_match"):
        if len({describe(example).strip() for example in file.examples(field)}) < 2:
            yield file.finding((field,), "examples", f"`{field}` needs two distinct inputs.", "Add one.")
    for condition in guard.conditions:
        if misfit := condition.misfit(guard.tools):
            yield file.finding(_keys(condition.field), "inert", misfit, "Remove it, or change `tool`.")
    yield from _check_action(file, guard)


def _check_action(file: GuardFile, guard: Guard) -> Iterator[Finding]:
    if guard.can_only_warn and file.action != WARN:
        cause = "`output` is seen after the call has run" if guard.follows_output else "At `Stop` there is no call"
        yield file.finding(("action",), "action", f"{cause}, so this guard cannot {file.action}.", "Remove `action`.")
    accuracy = file.accuracy or Accuracy(judged=0, right=0)
    if file.action == BLOCK and not earns_block(accuracy.judged, accuracy.right):
        problem = f"`block` needs an accuracy of {BLOCK_PERCENT}% over at least {BLOCK_JUDGED} judged fires."
        remedy = "Use `pause`, or judge fires with `lessonguard feedback` and run `lessonguard promote`."
        yield file.finding(("action",), "accuracy", problem, remedy)


def earns_block(judged: int, right: int) -> bool:
    return judged >= BLOCK_JUDGED and BLOCK_PERCENT * judged <= 100 * right <= 100 * judged


def _keys(field: str) -> tuple[str, ...]:
    return tuple(field.split("."))


def check_regex(file: GuardFile, field: str, text: str) -> Finding | None:
    keys = _keys(field)
    try:
        with warnings.catch_warnings(action="ignore"):  # about `[[`, which may change its meaning some day
            regex = quickregex.compiled(text, _likely_flags(file))
    except (re.error, OverflowError, RecursionError) as error:
        return file.finding(keys, "regex", f"`{field}` is not a Python regex: {error}.", "Correct it.")
    if control := re.search(r"[\x00-\x08\x0b-\x1f]", text):
        message = f"`{field}` holds the control character {control[0]!a}."
        return file.finding(keys, "regex", message, r"Write \b in single quotes in YAML, and as \\b in JSON.")
    if backtracks(text):
        return file.finding(keys, "backtracking", f"`{field}` can backtrack catastrophically.", SIMPLIFY)
    if regex.search(""):
        return file.finding(keys, "regex", f"`{field}` matches the empty string.", "Make it require some text.")
    return None


def _likely_flags(file: GuardFile) -> int:
    """No check depends on these. With those that the matcher uses, a regex is compiled only once."""
    flags = quickregex.DOTALL if BASH in file.tools else quickregex.MULTILINE
    if not file.data.get("case_sensitive"):
        flags |= quickregex.IGNORECASE
    return flags


def _check_message(file: GuardFile) -> Iterator[Finding]:
    hidden = [char for char, is_hidden in flagged(file.message) if is_hidden]
    if hidden:
        problem = f"The message holds the control or invisible character U+{ord(hidden[0]):04X}."
        yield file.finding(("message",), "message", problem, "Write it as one line of visible text.")
    elif not file.message.strip():
        yield file.finding(("message",), "message", "The message is blank.", "Say what to do instead.")
