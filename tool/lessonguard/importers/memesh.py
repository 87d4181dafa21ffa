"""memesh's lessons, with their guards."""

import re
from pathlib import Path

from lessonguard.event import BASH, EDIT, WRITE, Event
from lessonguard.importers.base import Fields, Imported
from lessonguard.importers.clauses import REGEX, Clause
from lessonguard.importers.memesh_store import Entity, Offer, read_entities
from lessonguard.importers.rewriting import from_javascript, swapped
from lessonguard.importers.translation import command_guards
from lessonguard.importers.wording import MAX_TITLE, plain
from lessonguard.propose.examples.constraints import COMMAND
from lessonguard.propose.message import MAX_MESSAGE
from lessonguard.rules.scenes import masked
from lessonguard.text.masking import mask
from lessonguard.text.printing import shorten

_TYPES = ("lesson_learned", "lesson", "mistake")
_KEYS = {"Error": "error", "Root cause": "root_cause", "Fix": "fix", "Prevention": "notes"}
_FILLER = ("", "Not specified", "Review similar code paths")


def read(path: Path) -> list[Imported]:
    items: dict[str, Imported] = {}  # by what went wrong, as one lesson can stand in several entities
    left_out = []
    for entity in read_entities(path):
        lessons = _lessons(entity.observations)
        if entity.type not in _TYPES:
            left_out.append(Imported(entity.name, reason=f"Its type is {entity.type}, which is not a lesson."))
        elif not lessons:
            left_out.append(Imported(entity.name, reason="It is empty."))
        elif entity.status != "active":
            left_out.append(Imported(entity.name, reason=f"It is {entity.status}."))
        else:
            own = [_merged(items, lesson) for lesson in lessons]
            left_out += _attach_guards(entity, own)
    return [*items.values(), *left_out]


def _lessons(observations: list[str]) -> list[Fields]:
    """Each `Error:` starts a new lesson."""
    lessons: list[Fields] = []
    for observation in observations:
        label, _, text = observation.partition(":")
        if label not in _KEYS:
            text = observation
        text = text.strip()
        key = _KEYS.get(label, "notes")
        if key == "error" or not lessons:
            lessons.append({})
        if text not in _FILLER:
            lessons[-1][key] = f"{lessons[-1].get(key, '')}\n{text}".strip()
    return [lesson for lesson in lessons if lesson]


def _merged(items: dict[str, Imported], lesson: Fields) -> Imported:
    """The item for this lesson. One with the same error gains the lesson's texts, and otherwise one is added."""
    summary = mask(lesson.get("error") or next(iter(lesson.values())))
    title = shorten(plain(summary) or "A lesson from memesh", MAX_TITLE)
    item = items.setdefault(summary, Imported(title, summary, {"title": title}, private=True))
    for key, text in lesson.items():
        known = item.lesson.get(key) or ""
        if text not in known:
            item.lesson[key] = f"{known}\n{text}".strip()
    return item


def _attach_guards(entity: Entity, items: list[Imported]) -> list[Imported]:
    """Give each of an entity's guards to one of its lessons. Returns the guards that are left out."""
    left_out = []
    for offer in sorted(entity.offers, key=lambda offer: not offer.is_open):
        if offer.status == "applied":  # it is the accepted guard, or was replaced by that
            continue
        item = max(items, key=lambda item: _likeness(item.lesson, offer.guard))
        if reason := _objection(offer, item):
            left_out.append(Imported(f"{entity.name} guard", reason=reason))
        else:
            _attach(item, offer)
    return left_out


def _likeness(lesson: Fields, guard: Fields) -> int:
    """memesh does not record which of an entity's lessons a guard is for. The words that they share tell."""
    told = _words(*lesson.values())
    in_pattern = told & _words(guard.get("pattern"))
    elsewhere = told & _words(guard.get("message"), guard.get("should_match"))
    return 3 * len(in_pattern) + len(elsewhere)


def _words(*values: object) -> set[str]:
    without_escapes = re.sub(r"\\\w", " ", str(values))
    return set(re.findall(r"[^\W_]{2,}", without_escapes.lower()))


def _objection(offer: Offer, item: Imported) -> str | None:
    is_disabled = offer.guard.get("enabled") is False
    if is_disabled and offer.status == "accepted":
        return "It is disabled in memesh."
    if is_disabled or not offer.is_open:
        return f"It is {offer.status} in memesh."
    if item.guards:
        return "Its lesson has another guard, and a lesson has only one."
    return None


def _attach(item: Imported, offer: Offer) -> None:
    guard = offer.guard
    item.guards = _translations(guard)
    item.lesson["tool"] = None
    if guard.get("tool") in (EDIT, WRITE):
        item.lesson["tool"] = guard["tool"]
    item.notes.append(f"The guard was {offer.status} in memesh. Its examples came with it, and were run again.")
    pattern = str(guard.get("pattern"))
    if from_javascript(pattern) != pattern:
        item.notes.append(f"Translated from the JavaScript pattern `{pattern}`.")
    if guard.get("action") == "block":
        item.notes.append("The guard used to block. An imported guard only warns.")


def _translations(guard: Fields) -> list[Fields]:
    tool = guard.get("tool")
    pattern = from_javascript(str(guard.get("pattern") or ""))
    message = plain(mask(str(guard.get("message") or "")))
    fields: Fields = {"tool": tool, "message": shorten(message, MAX_MESSAGE)}
    for key in ("should_match", "should_not_match"):
        fields[key] = []
        if isinstance(guard.get(key), list):
            fields[key] = [masked(_example(str(text), tool)) for text in guard[key]]
    if tool == BASH:
        return [fields | way for way in command_guards([Clause(COMMAND, REGEX, pattern)])]
    pattern = swapped(pattern, {"^": r"\A", "$": r"\Z"})
    return [fields | {"pattern": pattern}]


def _example(text: str, tool: object) -> Event:
    if tool == BASH:
        return Event(BASH, text)
    path, newline, content = text.partition("\n")
    if not newline and not re.fullmatch(r"[\w./\\-]+", text):  # the text alone, with no path before it
        path, content = "", text
    return Event(EDIT, content, path or "example.txt")
