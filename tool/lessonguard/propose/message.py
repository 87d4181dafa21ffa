"""The message of a guard that is made with no model."""

import re

from lessonguard.rules.documents import Lesson
from lessonguard.text.hidden import without_hidden
from lessonguard.text.printing import shorten

MAX_MESSAGE = 280


def message(lesson: Lesson, usual_advice: str = "") -> str:
    """What went wrong, then what to do. Where they do not both fit, the advice gets the room."""
    title = _sentence(lesson.title) or _sentence(lesson.data.get("error", ""))
    advice = _sentence(lesson.fix or usual_advice or lesson.root_cause)
    if not advice or advice == title:
        return shorten(title, MAX_MESSAGE) or "This repeats a recorded mistake."
    title = shorten(title, max(MAX_MESSAGE // 3, MAX_MESSAGE - len(advice) - 1))
    return f"{title} {shorten(advice, MAX_MESSAGE - len(title) - 1)}".strip()


def _sentence(text: str) -> str:
    text = " ".join(re.sub(r"\x1b\[[\d;]*m", "", text[:2000]).split())
    text = without_hidden(text).strip()
    if text and text[-1] not in ".!?\u3002":
        return text + "."
    return text
