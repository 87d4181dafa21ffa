"""Changes to a guard after feedback: silence it on a false alarm, or make it fire on a miss."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from lessonguard.event import Event
from lessonguard.match.conditions import MATCHING_FIELDS
from lessonguard.match.guard import Guard
from lessonguard.propose.builtin import commands, edits, patterns
from lessonguard.propose.builtin.candidate import ANY_TEXT, Candidate, best_first
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.steps import main_steps, read_steps
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.staging import try_on
from lessonguard.text.regexes import alternatives, escape, grouped, whole

_SAFEGUARD = re.compile(r"dry|check|help|preview|local|test|tmp|staging|dev")
FieldChanges = dict[str, Any]


def ranked_candidates(wrong: Event, rights: list[Event], hints: Hints) -> list[Candidate]:
    """What may set one wrong call apart from the right ones. None of these has been tried yet."""
    if wrong.is_command:
        return best_first(commands.candidates(wrong.text, [right.text for right in rights if right.is_command], hints))
    return best_first(edits.candidates(wrong, [right for right in rights if not right.is_command], hints))


def refinements(guard: GuardFile, lesson: Lesson, example: Event, should_fire: bool) -> Iterator[FieldChanges]:
    """The fields to change, best first. Each change gets `example` right; the caller tries the other evidence."""
    fields = {key: guard.data[key] for key in MATCHING_FIELDS if key in guard.data}
    seen = []
    for change in _widenings(guard, lesson, example) if should_fire else _narrowings(guard, lesson, example):
        changed = {key: value for key, value in (fields | change).items() if value}
        try:
            is_right = change not in seen and bool(try_on(Guard(guard.tools, changed), example)) == should_fire
        except re.error:  # a flag such as `(?i)` is allowed only at the start of a pattern
            continue
        if is_right:
            seen.append(change)
            yield change


def _narrowings(guard: GuardFile, lesson: Lesson, example: Event) -> Iterator[FieldChanges]:
    mistakes = guard.examples("should_match") + lesson.examples("wrong")
    paths = guard.data.get("paths", [])
    if not guard.data.get("case_sensitive"):
        yield {"case_sensitive": True}
    pattern = guard.data.get("pattern", "")
    if re.search(r"(\w|\))$", pattern):  # it matched the start of a longer word
        yield {"pattern": grouped(pattern) + patterns.FLAG_END}
    for glob in edits.telling_globs(example.path, [mistake.path for mistake in mistakes]):
        yield {"paths": [*paths, f"!{glob}"]}
    for exemption in _command_exemptions(example.text) if example.is_command else _edit_exemptions(example.text):
        if not any(re.search(exemption, mistake.text) for mistake in mistakes):
            yield {"unless": "|".join(filter(None, (guard.data.get("unless"), exemption)))}
    if example.path:
        yield {"paths": [*paths, f"!{example.path}"]}


def _command_exemptions(line: str) -> list[str]:
    """Patterns for `unless`, one for each part of the command. Those that look like a safeguard come first."""
    exemptions = []
    for step in main_steps(read_steps(line)):
        for flag in step.flags:
            names = patterns.flag_names(step, list(flag.spellings), cluster=False)
            exemptions.append(f" {names}{patterns.FLAG_END}")
        exemptions += [whole(f"{name}={value}") for name, value in step.variables.items()]
        exemptions += [whole(name) for name in step.wrappers]
        for word in step.subcommands + [operand.value for operand in step.operands if not operand.is_data]:
            if folder := re.match(r"/?[\w.-]+/", word):
                exemptions.append(f" {escape(folder[0])}")
            if word:
                exemptions.append(f" {escape(word)}( |$)")
    return sorted(exemptions, key=lambda exemption: not _SAFEGUARD.search(exemption))


def _edit_exemptions(text: str) -> list[str]:
    """`unless` exempts a whole edit, so only a deliberate mark will do: a directive or a named argument."""
    marks = re.findall(r"\b(?:noqa|nosec|nolint|eslint-disable[\w-]*)|\b\w{4,}=(?!=)", text)
    return [whole(mark) for mark in marks]


def _widenings(guard: GuardFile, lesson: Lesson, example: Event) -> Iterator[FieldChanges]:
    data, harmless = guard.data, guard.examples("should_not_match") + lesson.examples("right")
    if data.get("case_sensitive"):
        yield {"case_sensitive": False}
    if example.path and "paths" in data:
        suffix = posixpath.splitext(example.path)[1]
        if data.get("pattern", ANY_TEXT) != ANY_TEXT:  # otherwise it would close every file of that kind
            yield {"paths": [*data["paths"], f"*{suffix}" if suffix else posixpath.basename(example.path)]}
        yield {"paths": [*data["paths"], example.path]}
    exemptions = alternatives(data.get("unless", ""))
    for at in range(len(exemptions)):
        yield {"unless": "|".join(exemptions[:at] + exemptions[at + 1 :]) or None}
    if "pattern" in data:
        yield from _further_alternatives(data, ranked_candidates(example, harmless, Hints(lesson)) + _as_it_is(example))


def _as_it_is(example: Event) -> list[Candidate]:
    """The last resort: this very command."""
    steps = main_steps(read_steps(example.text)) if example.is_command else []
    return [patterns.command(0, "^" + escape(" ".join([step.program, *step.arguments]))) for step in steps]


def _further_alternatives(data: dict[str, Any], candidates: list[Candidate]) -> Iterator[FieldChanges]:
    scopes = ("raw", "") if data.get("scope") == "raw" else (data.get("scope", ""),)
    for candidate in candidates:
        if candidate.scope in scopes and not (candidate.is_about_the_file or candidate.needs):
            change: FieldChanges = {"pattern": f"{data['pattern']}|{candidate.pattern}"}
            if candidate.unless not in ("", patterns.HELP) and "unless" not in data:
                change["unless"] = candidate.unless
            yield change
            if candidate.case_sensitive and not data.get("case_sensitive"):
                yield change | {"case_sensitive": True}
