"""Have a model read the places where the person corrected the agent."""

import re
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from lessonguard.agents.transcript import Said, TranscriptItem
from lessonguard.event import BASH, Event
from lessonguard.mine.masker import Masker
from lessonguard.mine.mistakes import Mistake
from lessonguard.propose.models.base import Model, ModelError, object_of, or_null
from lessonguard.propose.prompts import as_data, prompt
from lessonguard.propose.symptoms.parts import MAX_LINE, parts_of

PROMPT = "corrections-1"
_BATCH_SIZE = 10  # excerpts that the model is given at a time
_MAX_EXCERPTS = 200
_CALLS_AROUND = 3  # on each side of a message
_MAX_COMMANDS = 8  # that are shown of those calls
_MAX_MESSAGE = 2000  # a longer message is a task or a paste
_SHOWN = 400  # characters of a message
# A cheap first test, so that the model is not paid to read every message.
_CORRECTS = re.compile(
    r"^\W*(no|nope|stop|wait|use)\b"
    r"|\b(don.?t|do not|never|always|instead|wrong|shouldn.?t|we use|please use|not use)\b",
    re.IGNORECASE,
)
_TEXT = {"type": "string"}
_LESSON = object_of(title=_TEXT, error=_TEXT, fix=_TEXT, wrong=_TEXT, right=or_null(_TEXT))
_ANSWER = object_of(lessons={"type": "array", "items": _LESSON})


@dataclass
class _Excerpt:
    message: str
    before: list[str]
    after: list[str] = field(default_factory=list)

    def shown(self) -> dict[str, Any]:
        masker = Masker([self.message, *self.before, *self.after])
        return {
            "before": _single_commands(self.before, masker)[-_MAX_COMMANDS:],
            "person": masker.sentence(self.message, _SHOWN),
            "after": _single_commands(self.after, masker)[:_MAX_COMMANDS],
        }


def _single_commands(lines: list[str], masker: Masker) -> list[str]:
    commands = []
    for line in lines:
        for part in parts_of(line):
            commands.append(masker.command(part.text))
    return commands


class Corrections:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.skipped: dict[str, str] = {}
        self._excerpts: list[_Excerpt] = []
        self._conversation = ""
        self._recent: deque[str] = deque(maxlen=_CALLS_AROUND)
        self._open: _Excerpt | None = None  # it still collects the calls that follow

    def see(self, event: TranscriptItem) -> None:
        if event.conversation != self._conversation:
            self._conversation = event.conversation
            self._open = None
            self._recent.clear()
        if isinstance(event, Said):
            # The client puts notices of its own into the person's turn.
            if event.by_person and not event.text.startswith(("<", "[Request interrupted")):
                self._hear(event.text)
        elif event.tool == BASH and len(event.text) <= MAX_LINE:
            self._see_command(event)

    def _see_command(self, call: Event) -> None:
        if self._open and len(self._open.after) < _CALLS_AROUND:
            self._open.after.append(call.text)
        self._recent.append(call.text)
        if call.refused and call.output:
            reason = call.output.partition("the user said:")[2].strip()
            if reason:
                self._hear(reason)

    def _hear(self, message: str) -> None:
        self._open = None
        if self._recent and len(message) <= _MAX_MESSAGE and _CORRECTS.search(message):
            if len(self._excerpts) < _MAX_EXCERPTS:
                self._open = _Excerpt(message, list(self._recent))
                self._excerpts.append(self._open)
            else:
                self.skipped["corrections/rest"] = (
                    f"A run reads {_MAX_EXCERPTS} corrections at most. Name fewer transcripts."
                )
        self._recent.clear()

    def mistakes(self) -> list[Mistake]:
        found = []
        for number, start in enumerate(range(0, len(self._excerpts), _BATCH_SIZE), 1):
            shown = [excerpt.shown() for excerpt in self._excerpts[start : start + _BATCH_SIZE]]
            try:
                lessons = self.model.ask(prompt(PROMPT, excerpts=as_data(shown)), _ANSWER).get("lessons")
                if not isinstance(lessons, list):
                    raise ModelError("The model's answer had no list of `lessons`.")
            except ModelError as error:
                self.skipped[f"corrections/{number}"] = str(error)
                continue
            for at, lesson in enumerate(lessons[:_BATCH_SIZE], 1):
                try:
                    found.append(_checked(lesson, shown))
                except ModelError as error:
                    self.skipped[f"corrections/{number}/{at}"] = str(error)
        return found


def _checked(lesson: Any, shown: list[dict[str, Any]]) -> Mistake:
    required = ("title", "error", "fix", "wrong")
    if not isinstance(lesson, dict) or not all(_has_text(lesson, key) for key in required):
        raise ModelError("A lesson in the model's answer lacked a title, an error, a fix or a wrong command.")
    count = sum(lesson["wrong"] in excerpt["before"] for excerpt in shown)
    if not count:
        raise ModelError("The model named a wrong command that the agent did not run.")
    masker = Masker([])
    mistake = Mistake(
        title=masker.sentence(lesson["title"]),
        error=masker.sentence(lesson["error"]),
        fix=masker.sentence(lesson["fix"]),
        wrong=[Event(BASH, lesson["wrong"])],
        count=count,
    )
    if _has_text(lesson, "right") and lesson["right"] != lesson["wrong"]:
        mistake.right.append(Event(BASH, masker.command(lesson["right"])))
    return mistake


def _has_text(lesson: dict[str, Any], key: str) -> bool:
    value = lesson.get(key)
    return isinstance(value, str) and bool(value.strip())
