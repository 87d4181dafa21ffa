"""The card of `review`: what a person needs for one decision, on one screen."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lessonguard.event import STOP
from lessonguard.review.card import Card
from lessonguard.review.report import Report
from lessonguard.review.rows import Row, is_among
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.ids import set_of
from lessonguard.text.printing import count, one_line

ACTION_WORDS = {
    "warn": "the call goes ahead, and the agent reads the message",
    "pause": "the call is refused once, and goes ahead if repeated",
    "ask": "a person decides whether the call goes ahead",
    "block": "the call is refused",
}
# The fields that hold no one's words.
_STRUCTURAL = {
    "version",
    "tool",
    "source",
    "action",
    "scope",
    "status",
    "provenance",
    "accuracy",
    "failed",
    "os",
    "shell",
}
_LABELS = {
    "should_match": "Fires on",
    "should_not_match": "Silent on",
    "known_misses": "Misses",
    "output": "Printed",
    "root_cause": "Cause",
    "routine_waiver": "Waiver",
}


def _lesson_rows(lesson: Lesson, message: str = "") -> list[Row]:
    rows = [Row("Rule" if lesson.is_team_rule else "Mistake", lesson.title)]
    # The error of an imported rule only quotes that rule, after a few words and a colon. So does its message.
    quoted = lesson.error.partition(": ")[2]
    is_repeat = lesson.is_team_rule and quoted and is_among(quoted, [one_line(message)])
    if lesson.error and not is_repeat:
        rows.append(Row("Error", lesson.error))
    if "count" in lesson.data:
        seen = count(lesson.count, "time")
        if lesson.conversations:
            seen += f", in {count(lesson.conversations, 'conversation')}"
        rows.append(Row("Happened", seen))
    return rows


def waiting_rows(lesson: Lesson, no_guard: str) -> list[Row]:
    rows = _lesson_rows(lesson)
    for scene in lesson.data.get("wrong", [])[:1]:
        rows.append(_row_of_scene("Wrong", scene))
    if lesson.fix:
        rows.append(Row("Fix", lesson.fix))
    elif not lesson.failure_shaped:
        rows.append(Row("Fix", "None is known. One line from you makes this a guard."))
    if no_guard:
        rows.append(Row("No guard", no_guard))
    return rows


def guard_rows(card: Card) -> list[Row]:
    rows = []
    if card.evidence.lesson:
        rows = _lesson_rows(card.evidence.lesson, card.evidence.file.message)
    rows += [Row("Agent reads", card.evidence.file.message), Row("Fires when", card.fires_when)]
    if card.history:
        rows.append(Row("On history", card.history))
    if card.routine_hits:
        rows.append(Row("Routine", f"It fires on everyday work, such as: {card.routine_hits[0]}"))
    rows.append(Row("Action", f"{card.action}: {_effect(card)}"))
    if card.should_pause:
        rows.append(Row("Advice", "This mistake cannot be undone, so `pause` suits it better."))
    return rows


def _effect(card: Card) -> str:
    if card.evidence.file.tools == [STOP]:
        return "the agent is sent back once, with the message"
    return ACTION_WORDS[card.action]


def set_rows(subject: str, report: Report) -> list[Row]:
    rows = [Row("Proposal", subject)]
    if report.cards:
        rows.append(Row(count(len(report.cards), "guard"), _by_folder(report.cards)))
    for action, words in ACTION_WORDS.items():
        if number := sum(card.action == action for card in report.cards):
            rows.append(Row("Action", f"{action}, for {number}: {words}"))
    return rows


def _by_folder(cards: list[Card]) -> str:
    folders = Counter(set_of(card.id)[1].partition("/")[0] for card in cards)
    return ", ".join(f"{folder} ({number})" for folder, number in folders.items())


def change_rows(id: str, report: Report) -> list[Row]:
    """What a proposal does beyond adding its own guards and lessons."""
    rows = []
    for change in report.changes or []:
        is_own = change.id == id or change.id.startswith(f"{id}/")
        if change.kind in ("added", "lesson added") and is_own:
            continue
        parts = [change.kind]
        if change.id != id:
            parts.insert(0, change.id)
        if change.detail:
            parts.append(change.detail)
        rows.append(Row("Change", ": ".join(parts)))
    return rows


def all_words(lesson: Lesson, guard: GuardFile | None) -> list[Row]:
    """Every text in the two files."""
    rows: list[Row] = []
    for document in filter(None, (lesson, guard)):
        for name, value in document.data.items():
            if name not in _STRUCTURAL:
                rows += _rows_of_field(name, value)
    if guard:
        rows += [Row("Notes", note) for note in guard.provenance.notes]
    return rows


def _rows_of_field(name: str, value: Any) -> Iterator[Row]:
    label = _LABELS.get(name, name.capitalize())
    if isinstance(value, list):
        for scene in value:
            yield _row_of_scene(label, scene)
    elif isinstance(value, str):
        yield Row(label, value)
    elif isinstance(value, dict) and (words := _without_structure(value)):
        yield Row(label, _as_text(words))


def _without_structure(fields: dict[str, Any]) -> dict[str, Any]:
    """An MCP tool's name stays, as someone chose it."""
    return {name: value for name, value in fields.items() if name == "tool" or name not in _STRUCTURAL}


def _row_of_scene(label: str, scene: Any) -> Row:
    """The call, and then each of its other texts in brackets."""
    if isinstance(scene, str):
        return Row(label, scene)
    details = dict(scene)
    call = details.pop("command", None) or details.pop("path", None) or details.get("tool", "")
    details["given"] = _without_structure(scene.get("given", {}))
    text = call
    parts = [call]
    for name, value in details.items():
        if value and name not in _STRUCTURAL:
            parts.append(_as_text(value))
            text += f" [{_LABELS.get(name, name).lower()}: {_as_text(value)}]"
    return Row(label, text, tuple(parts))


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)
