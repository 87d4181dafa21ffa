"""Propose a change to a guard that exists: its action, or whether it is on."""

from datetime import date
from typing import Any

from lessonguard.errors import UserError
from lessonguard.propose.transaction import Transaction
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import Accuracy, GuardFile
from lessonguard.rules.entries import own_action
from lessonguard.rules.ids import set_of
from lessonguard.rules.lints import BLOCK_JUDGED, BLOCK_PERCENT, earns_block
from lessonguard.rules.settings import Settings


def guard_of(transaction: Transaction, id: str) -> GuardFile:
    """As its open proposal has it, or else the trunk."""
    if id not in transaction.start(id).guards:
        raise transaction.repo.no_guard(id)
    return transaction.start(id).guards[id]


def promote(transaction: Transaction, id: str, action: str, measured: Accuracy | None) -> None:
    guard_file = guard_of(transaction, id)
    set_name, _ = set_of(id)
    if set_name:
        raise UserError(
            f"{id} belongs to a shared set. Set `max_action` for {set_name} under `sets` in the settings, "
            f"or lower this one guard with `lessonguard edit {id} --action warn`."
        )
    judged, right = measured or guard_file.accuracy or Accuracy(0, 0)
    if action == "block" and not earns_block(judged, right):
        raise UserError(
            f"`block` needs at least {BLOCK_JUDGED} judged fires, {BLOCK_PERCENT}% of them right, and {id} has {right} "
            f"right of {judged}. Judge more with `lessonguard feedback {id} right|wrong`, or promote it to `pause`."
        )
    lesson = transaction.lesson(id)
    if own_action(guard_file, lesson) == action:
        transaction.outcome.skipped[id] = f"Its action is {action} already, or that is proposed."
        return
    changes: dict[str, Any] = {"action": action}
    if measured:
        changes["accuracy"] = dated(measured)
    evidence = transaction.passed(guard_file.changed(**changes), lesson)
    transaction.stage(evidence, f"Set {id} to {action}")


def dated(accuracy: Accuracy) -> dict[str, Any]:
    """Today's measurement, as a guard's file has it."""
    return {"judged": accuracy.judged, "right": accuracy.right, "date": date.today().isoformat()}


def switch(transaction: Transaction, id: str, on: bool) -> None:
    guard_file = guard_of(transaction, id)
    onto = transaction.start(id)
    if on:
        _require_switchable(guard_file, onto)
    is_on = not onto.silenced(id)
    if is_on == on:
        state = "on" if on else "off"
        transaction.outcome.skipped[id] = f"It is {state} already, or that is proposed."
        return
    subject = f"Enable {id}" if on else f"Disable {id}"
    set_name, _ = set_of(id)
    if set_name:  # a set's copy is never edited
        settings = _settings_with_switch(onto.checked().settings, id, on)
        transaction.commit(id, {settings.path: settings.content}, subject)
        return
    changed = guard_file.changed(enabled=None if on else False)  # on is the default
    transaction.stage(transaction.passed(changed, transaction.lesson(id)), subject)


def _require_switchable(guard_file: GuardFile, onto: Collection) -> None:
    """No switch of ours undoes an archived lesson, or what a set's own files say."""
    id = guard_file.id
    set_name, _ = set_of(id)
    silenced = onto.silenced(id)
    if set_name and (silenced == "archived" or not guard_file.enabled):
        raise UserError(f"{id} is {silenced}. Change that in the set.")
    if silenced == "archived":
        raise UserError(f"{id} is archived. Remove `status` from {onto.lessons.path(id)}.")


def _settings_with_switch(settings: Settings, id: str, on: bool) -> Settings:
    set_name, id_in_set = set_of(id)
    disabled = [other for other in settings.overrides(set_name).disable if other not in (id, id_in_set)]
    if not on:
        disabled.append(id_in_set)
    return settings.overriding(set_name, disable=disabled)
