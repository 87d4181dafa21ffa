"""A guard as the engine takes it: its entry in the index."""

from typing import Any

from lessonguard.engine.literals import required_words
from lessonguard.rules.documents import ACTIONS, Guard, Lesson, Settings
from lessonguard.rules.ids import set_of

MATCHING_OPTIONS = ("unless", "paths", "scope", "case_sensitive")


def make_entry(guard: Guard, lesson: Lesson | None = None, settings: Settings | None = None) -> dict[str, Any]:
    """With `settings`, a shared set's overrides are applied."""
    entry = {"id": guard.id, "tools": guard.tools, "pattern": guard.data["pattern"]}
    entry |= {option: guard.data[option] for option in (*MATCHING_OPTIONS, "scan") if option in guard.data}
    entry |= {"message": guard.data["message"].strip(), "action": effective_action(guard, settings)}
    if lesson and lesson.data.get("irreversible"):
        entry["irreversible"] = True
    if globs := narrowed_paths(guard, settings):
        entry["only_paths"] = globs
    return entry | {"needs": required_words(guard.data["pattern"])}


def effective_action(guard: Guard, settings: Settings | None) -> str:
    name, _ = set_of(guard.id)
    if not settings or not name:
        return guard.action
    return min(guard.action, str(settings.for_set(name).get("max_action", "warn")), key=ACTIONS.index)


def narrowed_paths(guard: Guard, settings: Settings | None) -> list[str]:
    name, inner = set_of(guard.id)
    narrowed = settings.for_set(name).get("paths", {}) if settings and name else {}
    return list(narrowed.get(inner) or narrowed.get(guard.id, []))
