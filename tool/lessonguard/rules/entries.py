"""From a guard's file to the guard that is matched, with what its lesson and the settings add."""

from collections.abc import Mapping
from typing import TypeVar

from lessonguard.match.guard import ACTIONS, PAUSE, WARN, Guard
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.ids import set_of
from lessonguard.rules.lints import check_regex
from lessonguard.rules.settings import Settings

T = TypeVar("T")


def make_guard(file: GuardFile, lesson: Lesson | None = None, settings: Settings | None = None) -> Guard:
    """With `settings`, a shared set's overrides are applied."""
    fields = dict(file.data)
    if globs := narrowed_paths(file, settings):
        fields["only_paths"] = globs
    # An exception that cannot be used is left out, so that the guard still fires. `verify` reports it.
    if (unless := widened_unless(file, settings)) and not check_regex(file, "unless", unless):
        fields["unless"] = unless
    guard = Guard(file.tools, fields, file.id, file.message.strip(), effective_action(file, settings, lesson))
    guard.irreversible = bool(lesson and lesson.irreversible)
    if lesson:
        guard.recurrence = lesson.conversations or lesson.count
    guard.is_scanned = file.is_scanned
    return guard


def own_action(file: GuardFile, lesson: Lesson | None) -> str:
    """A warning arrives after the call has run, so damage that cannot be undone pauses unless the guard says no."""
    if "action" in file.data or not (lesson and lesson.irreversible):
        return file.action
    if Guard(file.tools, file.data).can_only_warn:
        return WARN
    return PAUSE


def effective_action(file: GuardFile, settings: Settings | None, lesson: Lesson | None = None) -> str:
    """The guard's action, lowered to its shared set's cap and to the team's override of this guard."""
    name, _ = set_of(file.id)
    action = own_action(file, lesson)
    if not settings or not name:
        return action
    overrides = settings.overrides(name)
    lowered = _override_of(file, overrides.actions) or action
    return min(action, lowered, overrides.cap, key=ACTIONS.index)


def narrowed_paths(file: GuardFile, settings: Settings | None) -> list[str]:
    """The globs to which the team confines a guard of a shared set."""
    name, _ = set_of(file.id)
    if not settings or not name:
        return []
    return list(_override_of(file, settings.overrides(name).paths) or [])


def widened_unless(file: GuardFile, settings: Settings | None) -> str | None:
    """The guard's own exception together with the team's, if the team has one."""
    name, _ = set_of(file.id)
    if not settings or not name:
        return None
    added = _override_of(file, settings.overrides(name).unless)
    if added and "unless" in file.data:
        return f"{file.data['unless']}|{added}"
    return added


def _override_of(file: GuardFile, by_id: Mapping[str, T]) -> T | None:
    """An override may leave out the set's prefix."""
    return by_id.get(set_of(file.id)[1]) or by_id.get(file.id)
