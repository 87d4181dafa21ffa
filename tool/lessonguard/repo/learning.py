"""Record a lesson, or add to the one that has its id."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lessonguard.errors import UserError
from lessonguard.repo.lessons import find_lesson, new_lesson, tidy
from lessonguard.repo.proposals import find_all
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import Lesson
from lessonguard.rules.scenes import quote

_TEXTS = ("error", "root_cause", "fix")


class Saved(NamedTuple):
    lesson: Lesson
    earlier: Lesson | None  # as it was before

    @property
    def is_changed(self) -> bool:
        return not self.earlier or self.earlier.data != self.lesson.data


def save_lesson(
    repo: Repository, id: str | None, fields: dict[str, Any], complete: Callable[[Lesson], Lesson] | None = None
) -> Saved:
    """Write a lesson to the checkout. One that is recorded already, wherever it is, gains text and never loses any."""
    new = new_lesson(repo.working.checked(), id, fields)
    proposals = find_all(repo)
    tidy(repo, proposals)
    old = find_lesson(repo, new.id, proposals.get(new.id))
    if old and old.title != new.title and (id is None or _rival_texts(old, new)):
        raise UserError(
            f"A different lesson has the id {new.id}: `{old.title}`. "
            "Choose another id with --id, or give that title to add to it."
        )
    lesson = new
    if old:
        lesson = _combined(old, new)
    if complete:
        lesson = complete(lesson)
    saved = Saved(lesson, old)
    if saved.is_changed:
        repo.folder.write(saved.lesson.path, saved.lesson.content)
    return saved


def _rival_texts(old: Lesson, new: Lesson) -> list[str]:
    """The fields in which the two say different things."""
    return [key for key in _TEXTS if old.data.get(key) and new.data.get(key) and old.data[key] != new.data[key]]


def _combined(old: Lesson, new: Lesson) -> Lesson:
    fields = {key: value for key, value in new.data.items() if not old.data.get(key) and key != "tool"}
    for key, opposite in (("wrong", "right"), ("right", "wrong")):
        if examples := _combined_examples(old, new, key, opposite):
            fields[key] = examples
    if tool := _combined_tool(old, new):
        fields["tool"] = tool
    if old.rule and new.rule:
        fields["rule"] = _combined_rule(old, new)
    notes = _combined_notes(old, new)
    if notes != old.notes:
        fields["notes"] = notes
    return old.changed(**fields)


def _combined_tool(old: Lesson, new: Lesson) -> str | list[str] | None:
    """None where the old lesson's `tool` can stay."""
    if not _names_a_tool(new) or new.tools[0] in old.tools:
        return None
    if _names_a_tool(old):
        return old.tools + new.tools
    return new.tools[0]


def _combined_rule(old: Lesson, new: Lesson) -> dict[str, Any]:
    rule = dict(old.data["rule"])
    for name, value in new.data["rule"].items():
        if isinstance(value, list):
            rule[name] = list(dict.fromkeys(rule.get(name, []) + value))
        elif rule.setdefault(name, value) != value:
            raise UserError(f"The rule of {old.id} has another `{name}` already. Choose a new id with --id.")
    return rule


def _combined_notes(old: Lesson, new: Lesson) -> str:
    notes = old.notes
    for key in _rival_texts(old, new):
        if new.data[key] not in notes:
            notes = f"{notes}\nAnother {key}: {new.data[key]}".lstrip("\n")
    return notes


def _combined_examples(old: Lesson, new: Lesson, key: str, opposite: str) -> list[Any]:
    examples = old.examples(key)
    for example in new.examples(key):
        if example in old.examples(opposite):
            raise UserError(f"{old.id} has {quote(example)} under `{opposite}`, so it cannot be `{key}` too.")
        if example not in examples:
            examples.append(example)
    return examples


def _names_a_tool(lesson: Lesson) -> bool:
    """Whether its `tool` field or an example says so. Otherwise its tool is only the default."""
    return bool(lesson.examples("wrong") or lesson.examples("right") or "tool" in lesson.data)
