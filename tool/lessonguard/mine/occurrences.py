"""One pass over history, which gathers each symptom with what the agent did next."""

import posixpath
from collections import Counter
from dataclasses import dataclass, field

from lessonguard.event import NAMES_ONLY, READ, Event, is_outside
from lessonguard.propose.symptoms import Symptom, symptoms_of
from lessonguard.propose.symptoms.lines import is_error
from lessonguard.propose.symptoms.parts import MAX_LINE

WINDOW = 12  # calls after a failure, in which its fix may come
_KEPT_OF_A_FAMILY = 40
# These keep the memory bounded, however long the history is.
_MAX_KEPT = 20_000
_MAX_PATHS = 200_000
_MAX_CONVERSATIONS = 50  # that are followed at a time

Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Attempt:
    """A call without its output, and without the text that it wrote into a file."""

    call: Event
    symptoms: tuple[Symptom, ...]

    def shows(self, key: Key) -> bool:
        return any(symptom.key == key for symptom in self.symptoms)


@dataclass(slots=True)
class Occurrence:
    """One time that a symptom was seen, with the calls that came after it."""

    symptom: Symptom
    call: Event
    later: list[Attempt] = field(default_factory=list)


@dataclass
class Family:
    """The occurrences of one symptom. All are counted, and the first are kept."""

    kept: list[Occurrence] = field(default_factory=list)
    count: int = 0
    conversations: set[str] = field(default_factory=set)

    @property
    def calls(self) -> list[Event]:
        return [occurrence.call for occurrence in self.kept]

    def add(self, occurrence: Occurrence, has_room: bool = True) -> bool:
        """Returns whether it is kept."""
        self.count += 1
        self.conversations.add(occurrence.call.conversation)
        is_kept = has_room and len(self.kept) < _KEPT_OF_A_FAMILY
        if is_kept:
            self.kept.append(occurrence)
        return is_kept


class Survey:
    """What mining keeps of the calls that it has seen."""

    def __init__(self) -> None:
        self.families: dict[Key, Family] = {}
        self.missing: list[Occurrence] = []  # of paths that were not there
        self.existing: Counter[str] = Counter()  # how often a file, or one in a folder, was read or changed
        self.calls: Counter[str] = Counter()  # by tool
        self._open: dict[str, list[Occurrence]] = {}  # by conversation: those that still collect later calls
        self._kept = 0

    def see(self, call: Event) -> list[Symptom]:
        """Returns the call's symptoms."""
        if call.refused:
            return []
        self.calls[call.tool] += 1
        symptoms = symptoms_of(call)
        if _proves_its_path(call):
            self._note_existing(call.path)
        if not symptoms and not self._open.get(call.conversation):
            return []
        attempt = Attempt(_without_bulk(call), tuple(symptoms))
        waiting = self._follow(attempt)
        for symptom in symptoms:
            occurrence = Occurrence(symptom, attempt.call)
            if self._add(occurrence):
                self._kept += 1
                waiting.append(occurrence)
        return symptoms

    def _follow(self, attempt: Attempt) -> list[Occurrence]:
        """Hand a call to the occurrences before it, and return those that still wait for more."""
        waiting = self._open.pop(attempt.call.conversation, [])
        for occurrence in waiting:
            occurrence.later.append(attempt)
        if len(self._open) >= _MAX_CONVERSATIONS:
            del self._open[next(iter(self._open))]
        waiting = [occurrence for occurrence in waiting if len(occurrence.later) < WINDOW]
        self._open[attempt.call.conversation] = waiting
        return waiting

    def _add(self, occurrence: Occurrence) -> bool:
        """Count it, and return whether it is also kept."""
        has_room = self._kept < _MAX_KEPT
        key = occurrence.symptom.key
        if occurrence.symptom.missing and has_room:
            self.missing.append(occurrence)
            if not occurrence.call.is_command:
                return True
        if key not in self.families and not has_room:
            return False
        return self.families.setdefault(key, Family()).add(occurrence, has_room)

    def _note_existing(self, path: str) -> None:
        while path.strip("/") and len(self.existing) < _MAX_PATHS:
            self.existing[path] += 1
            path = posixpath.dirname(path)


def _proves_its_path(call: Event) -> bool:
    """A search in a folder that is not there does not always fail. It may just say that it found nothing."""
    if not call.path or call.failed is not False or call.language == NAMES_ONLY or is_outside(call.path):
        return False
    output = (call.output or "").strip()
    return call.tool != READ or "\n" in output or not is_error(output)


def _without_bulk(call: Event) -> Event:
    kept = call.copy()
    kept.output = None
    kept.old = ""
    if call.path or len(call.text) > MAX_LINE:
        kept.text = ""
    return kept
