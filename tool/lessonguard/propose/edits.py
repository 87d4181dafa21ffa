"""The changes that a person can ask for by name, applied to a guard and its lesson."""

from dataclasses import dataclass, replace
from typing import Any

from lessonguard.errors import WrongCallError
from lessonguard.event import Event
from lessonguard.review.editable import Editable
from lessonguard.rules.documents import Document, GuardFile, Lesson

_LESSON_EXAMPLES = ("wrong", "right")
# What a new example contradicts, by its field.
_OPPOSITES = {
    "should_match": ("right", "should_not_match", "known_misses"),
    "should_not_match": ("wrong", "should_match", "known_misses"),
    "known_misses": ("wrong", "should_match", "should_not_match"),
}


@dataclass(frozen=True)
class Edit:
    """The new values for a lesson and its guard, by field name. An empty value removes its field."""

    lesson: dict[str, Any]
    guard: dict[str, Any]
    examples: dict[str, list[Event]]  # to add

    def __bool__(self) -> bool:
        return bool(self.lesson or self.guard or self.examples)

    @property
    def says_when_to_fire(self) -> bool:
        return any(self.guard.get(name) for name in ("pattern", "paths", "output"))


def edit_lesson(item: Editable, edit: Edit) -> Editable:
    """A guard whose message quotes the fix follows the new one."""
    fields = dict(edit.lesson)
    if not item.lesson.fix and edit.guard.get("message"):
        fields.setdefault("fix", edit.guard["message"])
    lesson = item.lesson.changed(**_values(fields))
    guard = item.guard
    if guard and item.lesson.fix and lesson.fix:
        guard = guard.changed(message=guard.message.replace(item.lesson.fix.strip(), lesson.fix.strip()))
    return replace(item, lesson=lesson, guard=guard)


def edit_guard(item: Editable, edit: Edit) -> Editable:
    """For an item that has a guard, or an edit that says when to fire."""
    lesson = item.lesson
    guard = item.guard or _first_guard(item, edit)
    guard = guard.changed(**_values(edit.guard))
    for field, examples in edit.examples.items():
        for example in examples:
            lesson, guard = _with_example(lesson, guard, field, example)
    return replace(item, lesson=lesson, guard=guard)


def _values(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value or None for name, value in fields.items()}


def _first_guard(item: Editable, edit: Edit) -> GuardFile:
    lesson = item.lesson
    if not lesson.fix:
        raise WrongCallError(f"{item.id} does not say what to do instead. Add --fix.")
    fields = {
        "tool": lesson.data.get("tool", "Bash"),
        "message": " ".join(lesson.fix.split()),
        "should_match": lesson.examples("wrong") + edit.examples.get("should_match", []),
        "should_not_match": lesson.examples("right") + edit.examples.get("should_not_match", []),
    }
    return GuardFile.create(item.id, item.guard_path, fields | edit.guard)


def _with_example(lesson: Lesson, guard: GuardFile, field: str, example: Event) -> tuple[Lesson, GuardFile]:
    """An example that stood on the other side is moved."""
    for opposite in _OPPOSITES[field]:
        if opposite in _LESSON_EXAMPLES:
            lesson = lesson.changed(**_without(lesson, opposite, example))
        else:
            guard = guard.changed(**_without(guard, opposite, example))
    if example not in guard.examples(field):
        guard = guard.changed(**{field: [*guard.data.get(field, []), example]})
    return lesson, guard


def _without(document: Document, field: str, example: Event) -> dict[str, Any]:
    if example not in document.examples(field):
        return {}
    kept = []
    for scene, other in zip(document.data[field], document.examples(field), strict=True):
        if other != example:
            kept.append(scene)
    return {field: kept or None}
