"""The guards that a lesson could get with no model: from its rule, from its scenes, or from its inputs alone."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lessonguard.event import BASH, EDIT, MCP, READ, STOP, WEB_FETCH, WRITE, Event
from lessonguard.propose import builtin
from lessonguard.propose.builtin import DeclinedError
from lessonguard.propose.builtin.edits import literal_glob
from lessonguard.propose.builtin.naming import essence
from lessonguard.propose.message import message
from lessonguard.propose.rules import failures, situations
from lessonguard.propose.rules.calls import Calls, calls_of, commands, split_globs, tools
from lessonguard.propose.rules.guards import fires, guard_fields, with_examples
from lessonguard.rules.documents import Lesson
from lessonguard.rules.gate import Evidence
from lessonguard.rules.scenes import with_keys
from lessonguard.rules.team_rule import Rule
from lessonguard.text.printing import one_line, shorten

_EXAMPLES = ("should_match", "should_not_match", "known_misses")


def candidates(lesson: Lesson) -> Iterator[dict[str, Any]]:
    """Fields for guards, best first, or DeclinedError."""
    wrongs, rights = lesson.examples("wrong"), lesson.examples("right")
    if lesson.rule:
        yield from _from_rule(lesson, lesson.rule)
    elif lesson.is_from_history and (symptom := failures.shared_symptom(lesson)):
        yield from failures.candidates(lesson, symptom)
    elif wrongs and (found := situations.conditions(wrongs, rights)):
        yield from _from_scenes(lesson, found)
    else:
        yield from _from_inputs(lesson)


def waiver(evidence: Evidence) -> str | None:
    """Why a guard may fire on routine work. An error that routine work prints is never banned."""
    lesson = evidence.lesson
    if not lesson or evidence.file.data.get("output"):
        return None
    if lesson.rule and (lesson.rule.subjects or not lesson.examples("wrong")):
        return f"The team bans this: {shorten(one_line(lesson.title), 200)}"
    return builtin.own_mistake_waiver(evidence)


def _from_rule(lesson: Lesson, rule: Rule) -> Iterator[dict[str, Any]]:
    if fault := rule.fault():
        raise DeclinedError(fault)
    text = message(lesson, _advice(rule))
    if not rule.subjects and lesson.examples("wrong"):
        for calls in _calls_in(lesson):
            yield guard_fields(rule, calls) | {"message": text}
    elif rule.subjects or rule.output:
        yield guard_fields(rule) | {"message": text}
    else:
        raise DeclinedError("The rule does not say what it is about. Give it a `command`, such as `git push`.")


def _advice(rule: Rule) -> str:
    """For a lesson that has no `fix`."""
    if rule.output:
        return ""
    if rule.needs and STOP in rule.tool:
        return f"Run `{rule.needs}`, and fix what it reports, before you finish."
    if rule.needs:
        return f"Run `{rule.needs}` first, and go on once it passes."
    if rule.branch:
        return _branch_advice(rule)
    if rule.no_read:
        return "Do without the contents of this file, or ask the user for what you need."
    if rule.protect:
        return "Leave this file as it is. If it has to change, ask the user."
    return "Find another way, or ask the user."


def _branch_advice(rule: Rule) -> str:
    closed, allowed = split_globs(rule.branch)
    if closed:
        return "Move to another branch first: git switch -c NAME."
    return f"This is only for {' or '.join(allowed)}. Ask the user how to go on."


def _from_scenes(lesson: Lesson, conditions: dict[str, Any]) -> Iterator[dict[str, Any]]:
    wrongs, rights = lesson.examples("wrong"), lesson.examples("right")
    for calls in _calls_in(lesson):
        fields = calls.fields | conditions
        if any(fires(fields, right) for right in rights):
            continue
        mistakes = wrongs + [situations.placed_like(wrongs[0], call) for call in calls.meant]
        harmless = rights + [situations.placed_like(wrongs[0], call) for call in calls.others]
        # Stop has only one form, so its further scenes differ in what came before.
        mistakes.append(with_keys(wrongs[0], after=["git status", *situations.earlier_scenes(wrongs[0])]))
        harmless += [with_keys(right, after=["git status", *situations.earlier_scenes(right)]) for right in rights]
        harmless += [situations.bare(call) for call in calls.meant]
        yield with_examples(fields, mistakes, harmless) | {"message": message(lesson)}


def _from_inputs(lesson: Lesson) -> Iterator[dict[str, Any]]:
    wrongs = lesson.examples("wrong")
    if all(wrong.tool in (BASH, EDIT, WRITE) for wrong in wrongs):
        yield from builtin.candidates(lesson)
    else:
        yield from _from_scenes(lesson, {})


def _calls_in(lesson: Lesson) -> Iterator[Calls]:
    """What the wrong calls have in common. That may be harmless in itself, as conditions will narrow it."""
    wrongs = [situations.bare(wrong) for wrong in lesson.examples("wrong")]
    rights = [situations.bare(right) for right in lesson.examples("right")]
    rights = [right for right in rights if right not in wrongs]
    plain = _any_call_like(wrongs)
    is_text = wrongs[0].tool in (BASH, EDIT, WRITE)
    if is_text and any(fires(plain.fields, right) for right in rights):
        with suppress(DeclinedError):
            yield from _differences(lesson.changed(wrong=wrongs, right=rights))
    yield plain


def _differences(lesson: Lesson) -> Iterator[Calls]:
    for fields in builtin.candidates(lesson):
        others = {name: value for name, value in fields.items() if name not in _EXAMPLES}
        yield Calls(others, fields["should_match"], fields.get("should_not_match", []))


def _any_call_like(wrongs: list[Event]) -> Calls:
    """Any call of that command, tool, site or file."""
    used = {wrong.tool for wrong in wrongs}
    if used == {BASH}:
        return _commands_like([wrong.text for wrong in wrongs])
    if used <= {EDIT, WRITE}:
        return calls_of(Rule(protect=_exact_paths(wrongs)))
    if used == {READ}:
        return calls_of(Rule(no_read=_exact_paths(wrongs)))
    if used == {WEB_FETCH}:
        return calls_of(Rule(site=tuple(_host(wrong.text) for wrong in wrongs)))
    if all(tool.startswith((STOP, MCP)) for tool in used):
        return tools(sorted(used))
    raise DeclinedError("The `wrong` inputs are calls of different tools. Split the lesson in two.")


def _exact_paths(calls: list[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"/{literal_glob(call.path)}" for call in calls))


def _commands_like(lines: list[str]) -> Calls:
    """A flag such as `--hard` is a part of what was done. Other arguments are incidental."""
    calls = commands([essence(line) for line in lines])
    return replace(calls, meant=[Event(BASH, line) for line in lines] + calls.meant)


def _host(url: str) -> str:
    return url.split("://")[-1].split()[0].partition("/")[0]
