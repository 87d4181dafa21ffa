"""Propose to lower or narrow one guard of a shared set. That goes into the settings, so it survives an update."""

from collections.abc import Mapping
from typing import Any

from lessonguard.errors import UserError
from lessonguard.match.guard import ACTIONS
from lessonguard.propose.amending import guard_of
from lessonguard.propose.transaction import Transaction
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.entries import own_action
from lessonguard.rules.ids import set_of
from lessonguard.rules.pins import why_inert
from lessonguard.rules.settings import Settings

# By a guard's field: its key among a set's overrides.
KEYS = {"action": "actions", "unless": "unless", "paths": "paths"}


def override(transaction: Transaction, id: str, fields: Mapping[str, Any]) -> None:
    """An empty value takes that override away."""
    guard_file = guard_of(transaction, id)
    onto = transaction.start(id).checked()
    name, inner = set_of(id)
    settings = onto.settings
    for field, value in fields.items():
        if field == "action":
            value = _lowered(guard_file, onto.lessons.readable(id), settings, value)
        key = KEYS[field]
        by_id = {other: old for other, old in settings.for_set(name).get(key, {}).items() if other not in (id, inner)}
        if value:
            by_id[inner] = value
        settings = settings.overriding(name, **{key: by_id})
        if value and (problem := why_inert(onto.with_changes({settings.path: settings.content}), name, key, inner)):
            raise UserError(f"Nothing was changed. {problem}")
    if settings.for_set(name) == onto.settings.for_set(name):
        transaction.outcome.skipped[id] = "It is so already, or that is proposed."
        return
    transaction.commit(id, {settings.path: settings.content}, f"Override {id}")


def _lowered(guard_file: GuardFile, lesson: Lesson | None, settings: Settings, action: str) -> str | None:
    """None where the guard needs no override to take this action."""
    name, _ = set_of(guard_file.id)
    own = own_action(guard_file, lesson)
    if ACTIONS.index(action) > ACTIONS.index(own):
        raise UserError(f"A set's guard can only be lowered, and this one's action is {own}. Change that in the set.")
    cap = settings.overrides(name).cap
    if ACTIONS.index(action) > ACTIONS.index(cap):
        raise UserError(f"The set may only {cap}. Raise that with `lessonguard accept sets/{name} --action {action}`.")
    return None if action == own else action
