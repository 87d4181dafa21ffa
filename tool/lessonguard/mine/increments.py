"""Mine what is new in history, together with the few old transcripts that bear on it."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from lessonguard.event import Event
from lessonguard.history.digest import Digest, Reading, Sighting, Version
from lessonguard.history.stream import History
from lessonguard.mine.marks import marks_of
from lessonguard.mine.miner import mistakes_in
from lessonguard.mine.mistakes import Mistake, ranked
from lessonguard.mine.occurrences import Survey
from lessonguard.state.logs import fingerprint

# How much of the old history is mined again, to find earlier cases of a symptom.
OLD_FILES_FOR_A_MARK = 4
OLD_BYTES = 32 << 20
RECENT_BYTES = 4 << 20  # of the latest transcripts, which new guards are tried on as well
MAX_SIGHTINGS = 20_000  # of one transcript
_GROWTH = 1.5  # a symptom is looked at again once it is in this many times as many conversations


class Increment:
    """One run of learning, which brings `digest` up to date. `versions` has every transcript, the newest first."""

    def __init__(self, project: str, versions: dict[Path, Version], digest: Digest) -> None:
        self.project = project
        self.versions = versions
        self.digest = digest
        self.mined: list[Path] = []
        self.touched: set[str] = set()  # the marks in the new transcripts
        self._survey = Survey()
        self._seen: set[int] = set()

    def read(self, files: list[Path], progress: Callable[[int], None]) -> None:
        done = 0
        for file in files:
            self.digest.readings[str(file)] = Reading(self.versions[file], self._survey_file(file))
            self.touched |= self.digest.marks_in(file)
            done += self.versions[file].size
            progress(done)

    def mistakes(self) -> list[Mistake]:
        """Those that the new transcripts may have brought out, the weightiest first."""
        due = {mark for mark in self.touched if self._is_due(mark)}
        if not due:
            return []
        recurring = {mark for mark in due if self.digest.spread([mark]).conversations > 1}
        for file in self._old_files_holding(recurring):
            self._survey_file(file)
        # A single failure stays due: its fix may be in the part of a conversation that is still to come.
        for mark in recurring:
            self.digest.weighed[mark] = self.digest.spread([mark]).conversations
        return self._ranked([mistake for mistake in mistakes_in(self._survey) if mistake.marks & due])

    def _ranked(self, mistakes: list[Mistake]) -> list[Mistake]:
        """Ranked by their counts in the whole history, and not only in the part that was mined."""
        for mistake in mistakes:
            mistake.weight *= max(self.digest.spread(mistake.marks).conversations / mistake.conversations, 1)
        mistakes = ranked(mistakes)  # this merges those that share a title
        for mistake in mistakes:
            spread = self.digest.spread(mistake.marks)
            if spread.conversations >= mistake.conversations:  # or else it has more symptoms than were kept
                mistake.conversations, mistake.count = spread
        return mistakes

    def history(self) -> History:
        """The transcripts to try guards on: those that were mined, and the latest of the rest."""
        files = dict.fromkeys(self.mined)
        room = RECENT_BYTES
        for file, version in self.versions.items():
            if file not in files and version.size <= room:
                files[file] = None
                room -= version.size
        return History(list(files), self.project)

    def _is_due(self, mark: str) -> bool:
        return self.digest.spread([mark]).conversations >= _GROWTH * self.digest.weighed.get(mark, 0)

    def _old_files_holding(self, marks: set[str]) -> list[Path]:
        chosen = []
        files_of = Counter[str]()
        room = OLD_BYTES
        mined = set(self.mined)
        for file, version in self.versions.items():
            if file in mined or version.size > room:
                continue
            held = marks & self.digest.marks_in(file)
            if any(files_of[mark] < OLD_FILES_FOR_A_MARK for mark in held):
                chosen.append(file)
                files_of.update(held)
                room -= version.size
        return chosen

    def _survey_file(self, file: Path) -> list[Sighting]:
        history = History([file], self.project)
        sightings: list[Sighting] = []
        for number, call in enumerate(history.events()):
            if not isinstance(call, Event) or self._is_repeated(call):
                continue
            symptoms = self._survey.see(call)
            if symptoms and len(sightings) < MAX_SIGHTINGS:
                conversation = fingerprint(call.conversation)
                id = fingerprint(call.id or f"{file}:{number}", call.text, call.path)
                for symptom in symptoms:
                    sightings += [Sighting(mark, conversation, id) for mark in marks_of(symptom)]
        self.mined.append(file)
        return sightings

    def _is_repeated(self, call: Event) -> bool:
        """A resumed conversation starts with a copy of the calls before it."""
        if not call.id:
            return False
        key = hash((call.id, call.text, call.path))
        is_repeated = key in self._seen
        self._seen.add(key)
        return is_repeated
