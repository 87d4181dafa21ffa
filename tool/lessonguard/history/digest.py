"""What learning remembers between runs: which transcripts it has read, and which symptoms each one holds.

No text of a transcript is kept. A symptom is known by a hash, which is called its mark.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lessonguard.rules.trees import write_file

_FORMAT = 1


class Sighting(NamedTuple):
    """One symptom in one call. All three fields are hashes."""

    mark: str
    conversation: str
    call: str


class Version(NamedTuple):
    """Tells whether a transcript has changed since it was read."""

    size: int
    modified: int


class Reading(NamedTuple):
    version: Version
    sightings: list[Sighting]


class Spread(NamedTuple):
    """How often some symptoms were seen."""

    conversations: int
    calls: int


@dataclass
class Digest:
    readings: dict[str, Reading] = field(default_factory=dict)  # by the transcript's path
    weighed: dict[str, int] = field(default_factory=dict)  # by mark: its conversations when it was last mined
    drafted: dict[str, str] = field(default_factory=dict)  # by mark: the id of the draft that it became

    @classmethod
    def load(cls, file: Path) -> "Digest":
        """Without a usable file, everything is read again."""
        try:
            data = json.loads(file.read_bytes())
            if data["format"] != _FORMAT:
                return cls()
            readings = {}
            for path, (version, sightings) in data["readings"].items():
                readings[path] = Reading(Version(*version), [Sighting(*sighting) for sighting in sightings])
            return cls(readings, dict(data["weighed"]), dict(data["drafted"]))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return cls()

    def save(self, file: Path) -> None:
        data = {"format": _FORMAT, "readings": self.readings, "weighed": self.weighed, "drafted": self.drafted}
        write_file(file, json.dumps(data, separators=(",", ":")).encode())

    def has_read(self, file: Path, version: Version) -> bool:
        reading = self.readings.get(str(file))
        return reading is not None and reading.version == version

    def keep_only(self, files: Iterable[Path]) -> None:
        for path in self.readings.keys() - set(map(str, files)):
            del self.readings[path]

    def marks_in(self, file: Path) -> set[str]:
        return {sighting.mark for sighting in self.readings[str(file)].sightings}

    def marks_of_draft(self, id: str) -> set[str]:
        return {mark for mark, drafted in self.drafted.items() if drafted == id}

    def calls(self, marks: Iterable[str]) -> dict[str, str]:
        """The conversation of each call with these symptoms. A call that was copied on resuming comes once."""
        calls: dict[str, str] = {}
        for mark in marks:
            for sighting in self._by_mark.get(mark, []):
                calls.setdefault(sighting.call, sighting.conversation)
        return calls

    def spread(self, marks: Iterable[str]) -> Spread:
        calls = self.calls(marks)
        return Spread(len(set(calls.values())), len(calls))

    @cached_property
    def _by_mark(self) -> dict[str, list[Sighting]]:
        """Made once, so ask only after the last reading is in."""
        by_mark = defaultdict(list)
        for reading in self.readings.values():
            for sighting in reading.sightings:
                by_mark[sighting.mark].append(sighting)
        return by_mark


def versions_of(files: list[Path]) -> dict[Path, Version]:
    versions = {}
    for file in files:
        try:
            stat = file.stat()
        except OSError:  # the agent has just cleared it away
            continue
        versions[file] = Version(stat.st_size, stat.st_mtime_ns)
    return versions
