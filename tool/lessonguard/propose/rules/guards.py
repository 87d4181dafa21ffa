"""A rule's guard: the calls that it is about, its conditions, and scenes in which these hold and fail."""

from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from lessonguard.event import STOP, Event
from lessonguard.match.guard import Guard
from lessonguard.propose.builtin.naming import needed_pattern
from lessonguard.propose.examples.sorting import distinct
from lessonguard.propose.rules.calls import Calls, calls_of, edit_of, sample_name, sample_path, split_globs
from lessonguard.propose.rules.errors import output_pattern, telling_line
from lessonguard.rules.documents import tools_in
from lessonguard.rules.scenes import keys_of, with_keys
from lessonguard.rules.staging import try_on
from lessonguard.rules.team_rule import Rule

MAX_EXAMPLES = 5
_OTHER_BRANCHES = ("work", "main", "fix/typo")


def guard_fields(rule: Rule, calls: Calls | None = None) -> dict[str, Any]:
    """Every field but the message and the action. `calls` replaces the calls that the rule itself names."""
    rule = _completed(rule)
    calls = calls or calls_of(rule)
    fields = calls.fields | _conditions(rule)
    mistakes = [in_situation(rule, call) for call in calls.meant]
    mistakes[1:1] = _still_due(rule, mistakes[0])
    harmless = _excused(rule, mistakes[0]) + [in_situation(rule, call) for call in calls.others]
    return with_examples(fields, mistakes, harmless)


def with_examples(fields: dict[str, Any], mistakes: list[Event], harmless: list[Event]) -> dict[str, Any]:
    """The first mistake is kept whatever the guard does, so that the gate says if it is missed."""
    firing = [example for example in mistakes[1:] if fires(fields, example)]
    silent = [example for example in harmless if not fires(fields, example)]
    return fields | {
        "should_match": distinct(mistakes[:1] + firing)[:MAX_EXAMPLES],
        "should_not_match": distinct(silent)[:MAX_EXAMPLES],
    }


def fires(fields: dict[str, Any], example: Event) -> bool:
    guard = Guard(tools_in(fields), fields)
    return try_on(guard, example) is not None


def in_situation(rule: Rule, call: Event) -> Event:
    """A call, in a scene in which the rule's conditions hold."""
    if rule.branch:
        call = _on_branch(call, _branch(rule, applies=True))
    if rule.since_edit:
        call = with_keys(call, after=[_edit(rule)])
    if rule.output:
        call = with_keys(call, output=telling_line(rule.output))
    return call


def _completed(rule: Rule) -> Rule:
    """A rule for the end of a turn applies only after an edit, so an agent that changed nothing is not sent back."""
    if STOP in rule.tool and not rule.since_edit:
        return replace(rule, since_edit=("**",))
    return rule


def _conditions(rule: Rule) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if rule.branch:
        fields["when"] = {"branch": list(rule.branch)}
    if rule.needs:
        fields["needs"] = {"command": needed_pattern(rule.needs)}
    if rule.since_edit:
        fields["needs"]["since_edit"] = list(rule.since_edit)
    if rule.output:
        fields["output"] = output_pattern(rule.output)
    return fields


def _still_due(rule: Rule, mistake: Event) -> list[Event]:
    """The needed command ran, but it failed or came too early."""
    if not rule.needs:
        return []
    earlier = keys_of(mistake).get("after", [])
    scenes = [with_keys(mistake, after=[*earlier, {"command": rule.needs, "failed": True}])]
    if rule.since_edit:
        scenes.append(with_keys(mistake, after=[rule.needs, *earlier]))
    return scenes


def _excused(rule: Rule, mistake: Event) -> list[Event]:
    """The same call, with one condition after another not holding."""
    scenes = []
    if rule.branch:
        scenes.append(_on_branch(mistake, _branch(rule, applies=False)))
    if rule.needs:
        scenes.append(with_keys(mistake, after=[*keys_of(mistake).get("after", []), rule.needs]))
    if rule.since_edit:
        scenes.append(with_keys(mistake, after=None))
    if rule.output:
        scenes += [with_keys(mistake, output="Done."), with_keys(mistake, output="Interrupted.", failed=True)]
    return scenes


def _edit(rule: Rule) -> Event:
    globs, barred = split_globs(rule.since_edit)
    glob = globs[0] if globs else "**"
    path = sample_path(glob)
    if barred and not glob.endswith(".txt"):  # the made-up ending may be among those that do not count
        path = path.removesuffix(".txt")
    return edit_of(path)


def _branch(rule: Rule, applies: bool) -> str:
    wanted, barred = split_globs(rule.branch)
    for name in [*map(sample_name, wanted + barred), *_OTHER_BRANCHES]:
        is_wanted = not wanted or any(fnmatchcase(name, glob) for glob in wanted)
        is_barred = any(fnmatchcase(name, glob) for glob in barred)
        if (is_wanted and not is_barred) == applies:
            return name
    return _OTHER_BRANCHES[0]


def _on_branch(call: Event, branch: str) -> Event:
    return with_keys(call, given=keys_of(call).get("given", {}) | {"branch": branch})
