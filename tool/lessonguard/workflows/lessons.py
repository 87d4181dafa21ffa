"""Record a lesson, or retire one. Both only change the checkout."""

from dataclasses import dataclass
from typing import Any

from lessonguard.errors import UserError, WrongCallError
from lessonguard.event import BASH, Event, relative_to
from lessonguard.repo.learning import Saved, save_lesson
from lessonguard.repo.lessons import find_lesson, tidy
from lessonguard.repo.proposals import OPEN, find_all
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import Lesson
from lessonguard.rules.ids import checked_id, set_of
from lessonguard.rules.team_rule import Rule
from lessonguard.text.masking import find_secrets
from lessonguard.workflows.inputs import example_of, tool_of
from lessonguard.workflows.new_lessons import NewLesson, rule_of, tool_named, with_usual_command


@dataclass(frozen=True)
class Recorded:
    saved: Saved
    masked: list[str]  # the kinds of secret that were found


@dataclass(frozen=True)
class Archived:
    path: str
    has_open_proposal: bool


def learn(repo: Repository, given: NewLesson) -> Recorded:
    if given.id is not None:
        checked_id(given.id)
    if not given.title.strip():
        raise WrongCallError("The title is empty. Name the mistake in one line.")
    saved = save_lesson(repo, given.id, _fields_of(repo, given), _completed)
    return Recorded(saved, _kinds_of_secret(repo, given))


def _fields_of(repo: Repository, given: NewLesson) -> dict[str, Any]:
    rule = rule_of(given, str(repo.root))
    named = tool_named(given.tool)
    if rule and rule.tool:  # Stop and MCP tools are the rule's, and not the lesson's
        named = None
    tool = tool_of(named, given.path, needs_path=bool(given.wrong or given.right))
    fields: dict[str, Any] = {
        "title": given.title,
        "error": given.error,
        "root_cause": given.root_cause,
        "fix": given.fix,
        "wrong": [example_of(repo, text, given.path) for text in given.wrong],
        "right": [example_of(repo, text, given.path) for text in given.right],
    }
    if given.irreversible:
        fields["irreversible"] = True
    if tool != BASH:
        fields["tool"] = tool
    if rule:
        fields["rule"] = rule.data
        fields["wrong"] = _in_situation(rule, fields["wrong"])
    return fields


def _in_situation(rule: Rule, wrongs: list[Event]) -> list[Event]:
    from lessonguard.propose.rules import in_situation  # slow to load, and only a rule needs it

    return [in_situation(rule, wrong) for wrong in wrongs]


def _completed(lesson: Lesson) -> Lesson:
    """Only now is the rule whole, as the options may have added to a recorded one."""
    rule = lesson.rule
    if not rule:
        return lesson
    if fault := rule.fault():
        raise WrongCallError(fault)
    if lesson.examples("wrong"):
        return lesson
    return lesson.changed(rule=with_usual_command(rule).data)


def _kinds_of_secret(repo: Repository, given: NewLesson) -> list[str]:
    texts = [given.title, given.error, given.root_cause, given.fix, *given.wrong, *given.right]
    texts += [given.needs, given.output, *given.command, *given.site]
    if given.path:
        texts.append(relative_to(str(repo.root), given.path))
    kinds = []
    for text in texts:
        for secret in find_secrets(text or ""):
            if secret.kind not in kinds:
                kinds.append(secret.kind)
    return kinds


def archive(repo: Repository, id: str) -> Archived:
    set_name, _ = set_of(checked_id(id))
    if set_name:
        raise UserError(f"{id} belongs to a shared set, whose copy is not edited. Run `lessonguard disable {id}`.")
    proposals = find_all(repo)
    tidy(repo, proposals)  # the lesson of a closed proposal comes back first
    proposal = proposals.get(id)
    lesson = find_lesson(repo, id, proposal)
    if not lesson:
        raise UserError(f"There is no lesson {id}. `lessonguard list` shows them.")
    repo.folder.write(lesson.path, lesson.changed(status="archived").content)
    return Archived(lesson.path, has_open_proposal=proposal is not None and proposal.state == OPEN)
