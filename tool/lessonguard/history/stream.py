"""Transcript files as one stream of events. What cannot be read is counted, and the rest is read."""

import heapq
import json
from collections import Counter
from collections.abc import Callable, Iterator
from io import BufferedIOBase, BufferedReader, FileIO
from pathlib import Path
from typing import Any

from jiter import from_json

from lessonguard.agents.archives import DamagedArchiveError, unpacked
from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.recorded import recorded
from lessonguard.agents.transcript import Reader, Row, Said, Transcript, TranscriptItem, holds_call
from lessonguard.event import Event
from lessonguard.history.conversations import ConversationFile, by_conversation
from lessonguard.history.plain_rows import PlainRows
from lessonguard.propose.prompts import MARK

MAX_LINE = 16 << 20
_UNKNOWN = "of an unknown kind"
_DAMAGED = "in a damaged archive"
_PROGRESS_EVERY = 2000  # lines
_READERS: list[type[Reader]] = [agent.transcripts.reader for agent in AGENTS.values() if agent.transcripts]
_READERS.append(PlainRows)


class History:
    def __init__(self, files: list[Path], project: str = "") -> None:
        self.files = files
        self.project = project
        self.skipped: Counter[str] = Counter()  # lines, by cause
        self.unreadable: dict[str, str] = {}  # files, with the cause
        self.progress: Callable[[int], None] = lambda _: None  # is called with the bytes read so far
        self._done = 0

    def steps(self) -> Iterator[Event]:
        """The calls and the ends of turns, with those of a conversation and its subagents in the order of time."""
        seen: set[int] = set()
        self._done = 0
        for files in by_conversation(self.files):
            streams = [self._stamped(file, seen) for file in files]
            for _, event in heapq.merge(*streams, key=lambda pair: pair[0]):
                if event:
                    yield event

    def events(self, holding: bytes = b"") -> Iterator[TranscriptItem]:
        """File by file, each in its own order. A call that a resumed conversation repeats comes once.

        Only lines `holding` some text are read.
        """
        seen: set[int] = set()
        self._done = 0
        for file in self.files:
            yield from self._items(file, seen, holding)

    def _stamped(self, source: ConversationFile, seen: set[int]) -> Iterator[tuple[str, Event | None]]:
        """The steps of one file, each with its time."""
        yield source.stamp, None  # so that a file is opened only once its time has come
        for item in self._items(source.file, seen, b""):
            if not isinstance(item, Event):
                continue
            facts = recorded(item)
            if facts.bare_output is not None:
                item.output = facts.bare_output
            yield facts.stamp, item

    def _items(self, file: Path, seen: set[int], holding: bytes) -> Iterator[TranscriptItem]:
        try:
            with BufferedReader(FileIO(file), 1 << 18) as raw:
                yield from self._read(file, raw, seen, holding)
            self._done += file.stat().st_size
        except OSError as error:
            self.unreadable[str(file)] = f"It cannot be opened: {error.strerror}."
        self.progress(self._done)

    def _read(
        self, file: Path, raw: "BufferedReader[FileIO]", seen: set[int], holding: bytes
    ) -> Iterator[TranscriptItem]:
        reading = _Reading(file.name, self.project, seen)
        for number, row in enumerate(_rows(raw, reading.skipped, holding)):
            if number % _PROGRESS_EVERY == 0 and raw.seekable():
                self.progress(self._done + raw.tell())
            for item in reading.read(row):
                if _is_our_prompt(item):
                    return
                yield item
        yield from reading.rest()
        reading.count_unknown_rows()
        if reading.skipped[_DAMAGED] and not reading.readers:
            self.unreadable[str(file)] = "It is a damaged archive."
        elif reading.skipped and not reading.readers:
            self.unreadable[str(file)] = "It is in no known format: not a transcript, nor JSONL rows with `command`."
        else:
            self.skipped += reading.skipped


class _Reading:
    """One file. Each row goes to the reader that knows its kind, so a file may mix the formats."""

    def __init__(self, name: str, project: str, seen: set[int]) -> None:
        self.name = name
        self.project = project
        self.seen = seen  # shared by all files
        self.skipped: Counter[str] = Counter()
        self.readers: dict[type[Reader], tuple[Reader, Transcript]] = {}
        self._without_call = 0  # rows that no reader knows, and that hold no call

    def read(self, row: Row) -> list[TranscriptItem]:
        """What this row completes."""
        try:
            kind = _reader_for(row)
            if not kind:
                self._pass_over(row)
                return []
            if kind not in self.readers:
                transcript = Transcript(self.name, self.project)
                self.readers[kind] = (kind(transcript), transcript)
            reader, transcript = self.readers[kind]
            transcript.stamp = str(row.get("timestamp") or transcript.stamp)
            reader.read(row)
        except (LookupError, TypeError, AttributeError, ValueError):
            self.skipped["not in the form that their kind has"] += 1
            return []
        items = [item for item in transcript.ready if _is_our_prompt(item) or self._is_new(kind, item)]
        transcript.ready.clear()
        return items

    def _pass_over(self, row: Row) -> None:
        if holds_call(row):
            self.skipped[_UNKNOWN] += 1
        else:
            self._without_call += 1

    def count_unknown_rows(self) -> None:
        """A row with no call is bookkeeping in an agent's transcript, but a fault in any other file."""
        if self._without_call and set(self.readers) <= {PlainRows}:
            self.skipped[_UNKNOWN] += self._without_call

    def rest(self) -> Iterator[TranscriptItem]:
        """The calls that have no result, and the end of the last turn."""
        for kind, (_, transcript) in self.readers.items():
            transcript.close()
            for item in transcript.ready:
                if self._is_new(kind, item):
                    yield item

    def _is_new(self, kind: type[Reader], item: TranscriptItem) -> bool:
        if not item.id:
            return True
        path = item.path if isinstance(item, Event) and recorded(item).is_further else ""
        key = hash((kind, item.id, item.text, path))
        is_new = key not in self.seen
        self.seen.add(key)
        return is_new


def _reader_for(row: Row) -> type[Reader] | None:
    for reader in _READERS:
        if reader.recognises(row):
            return reader
    return None


def _is_our_prompt(item: TranscriptItem) -> bool:
    """Our own calls of a model leave transcripts too."""
    return isinstance(item, Said) and item.by_person and item.text.lstrip().startswith(MARK)


def _rows(raw: "BufferedReader[FileIO]", skipped: Counter[str], holding: bytes) -> Iterator[Any]:
    try:
        with unpacked(raw) as stream:
            yield from _parsed_lines(stream, skipped, holding)
    except DamagedArchiveError:
        skipped[_DAMAGED] += 1


def _parsed_lines(stream: BufferedIOBase, skipped: Counter[str], holding: bytes) -> Iterator[Any]:
    line = stream.readline(MAX_LINE).removeprefix(b"\xef\xbb\xbf")
    if line.strip() == b"{":  # one document over many lines
        line += stream.read(MAX_LINE)
    while line:
        if len(line) >= MAX_LINE:
            skipped["longer than 16 MB"] += 1
            while line and not line.endswith(b"\n"):
                line = stream.readline(MAX_LINE)
        elif holding in line and not line.isspace():
            try:
                yield from_json(line, cache_mode="keys")
            except ValueError:
                yield from _leniently(line, skipped)
        line = stream.readline(MAX_LINE)


def _leniently(line: bytes, skipped: Counter[str]) -> Iterator[Any]:
    """JavaScript writes half a surrogate pair where it shortens a text, which jiter refuses and `json` does not."""
    try:
        yield json.loads(line.decode())
    except UnicodeDecodeError:
        skipped["not UTF-8"] += 1
    except (ValueError, RecursionError):
        skipped["cut off, or not JSON"] += 1
