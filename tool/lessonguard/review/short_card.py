"""The card of `review`: what a person needs for one decision, on one screen."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from lessonguard.event import STOP
from lessonguard.review.card import Card
from lessonguard.review.report import Report
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.ids import set_of
from lessonguard.text.printing import count, one_line

ACTION_WORDS = {
    "warn": "the call goes ahead, and the agent reads the message",
    "pause": "the call is refused once, and goes ahead if repeated",
    "ask": "a person decides whether the call goes ahead",
    "block": "the call is refused",
}
_LABEL_WIDTH = 13
_CONSOLE = Console()  # only for wrapping text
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


@dataclass(frozen=True)
class Row:
    label: str
    text: str
    parts: tuple[str, ...] = ()  # the texts that it is made of, if it is not one text

    def lines(self, width: int) -> list[str]:
        """Wrapped, with anyone's text made safe to print."""
        room = max(width - _LABEL_WIDTH - 1, 10)
        wrapped = Text(one_line(self.text)).wrap(_CONSOLE, room, overflow="fold")
        lines = []
        label = self.label
        for line in wrapped:
            lines.append(click.style(label.ljust(_LABEL_WIDTH - 1), dim=True) + " " + line.plain.rstrip())
            label = ""
        return lines


@dataclass
class Screen:
    lines: list[str]
    rest: list[Row] = field(default_factory=list)  # text from history that is not in `lines` in full


def lines_of(rows: list[Row], width: int) -> list[str]:
    lines = []
    for row in rows:
        lines += row.lines(width)
    return lines


def lay_out(rows: list[Row], private: list[Row], width: int, height: int) -> Screen:
    """The longest rows are cut until all fit. What `private` adds to them follows, if there is room for all of it."""
    wrapped = [row.lines(width) for row in rows]
    most = height
    while most > 1 and sum(min(len(lines), most) for lines in wrapped) > height:
        most -= 1
    screen = Screen([])
    whole = []
    for row, lines in zip(rows, wrapped, strict=True):
        if len(lines) <= most:
            whole.append(row)
            screen.lines += lines
        else:
            screen.lines += [*lines[: most - 1], _cut(lines[most - 1])]
    screen.rest = not_in(whole, private)
    more = lines_of(screen.rest, width)
    if more and len(screen.lines) + len(more) < height:
        return Screen([*screen.lines, "", *more])
    return screen


def _cut(line: str) -> str:
    label, end_of_style, text = line.partition("\x1b[0m ")
    return f"{label}{end_of_style}{text[:-3]}..."


def not_in(shown: list[Row], rows: list[Row]) -> list[Row]:
    """The rows whose text has not been shown yet, each once."""
    texts = [one_line(row.text) for row in shown]
    rest = []
    for row in rows:
        if not all(_is_among(part, texts) for part in row.parts or [row.text]):
            texts.append(one_line(row.text))
            rest.append(row)
    return rest


def _is_among(text: str, texts: list[str]) -> bool:
    return any(one_line(text) in other for other in texts)


def _lesson_rows(lesson: Lesson, message: str = "") -> list[Row]:
    rows = [Row("Rule" if lesson.is_team_rule else "Mistake", lesson.title)]
    # The error of an imported rule only quotes that rule, after a few words and a colon. So does its message.
    quoted = lesson.error.partition(": ")[2]
    is_repeat = lesson.is_team_rule and quoted and _is_among(quoted, [one_line(message)])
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
        words = [change.kind, change.detail]
        if change.id != id:
            words.insert(0, change.id)
        rows.append(Row("Change", " ".join(words)))
    return rows


def first_few(rows: list[Row], most: int = 3) -> list[Row]:
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], Row("", f"and {len(rows) - most + 1:,} more")]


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
