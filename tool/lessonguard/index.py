"""Read the compiled index.

The file is JSON, laid out so that its first line can be read alone. That line tells whether the index is current,
and where each table of needles starts. A needle leads to a list of the places where the guards that need it start.
Each of these has a line of its own, and so have the words that a guard requires. A silent call thus reads little,
however many guards exist.
"""

import sys

from lessonguard import __version__, quickjson
from lessonguard.clone import Clone
from lessonguard.event import Event, read_top, without_colours
from lessonguard.prefilter import CREATING, FileWords, Haystack, haystack_of, watching_tools
from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, NotRequired, TypedDict

    from lessonguard.prefilter import Alternatives, Words

    class Entry(TypedDict):
        """A guard in the index. The fields that say when it fires stand beside these, as in its file."""

        id: str
        tools: list[str]
        message: str
        action: str
        words: Words
        other_words: NotRequired[dict[str, Alternatives]]
        irreversible: NotRequired[bool]
        recurrence: NotRequired[int]
        scan: NotRequired[bool]
        source: NotRequired[str]
        prepared: NotRequired[dict[str, Any]]


FORMAT = 2  # of what `compile` exports
LAYOUT = f"{__version__}/13"  # raise it when entries, needles or the first line change
# The moments that the index has tables for. Lookouts keep the memory that `needs` reads.
BEFORE_CALL, AFTER_CALL, LOOKOUT = "before", "after", "lookout"
REPORTED = b"."  # from a builder that has saved the index, or noted why it could not
PROBE = "lessonguard.probe"  # no guard can have this id
PROBE_VARIABLE = "LESSONGUARD_PROBE"  # with it, `install` and `doctor` prove the whole path on a stand-in guard


class Candidates:
    """The guards of one clone that the prefilter has not ruled out for an event."""

    def __init__(self, clone: Clone, event: Event, file_words: FileWords) -> None:
        self.clone = clone
        self.event = event
        self.haystack = haystack_of(event)
        self.tools = watching_tools(event, self.haystack, file_words)
        self.entries: list[Entry] = []
        self.lookouts: list[Entry] = []
        self.may_create = False  # it may create a file, and some guard asks which files the conversation created
        self.prepared: dict[str, Any] = {}  # the results that our own code asks for. A guard's are in its entry.
        self._others: dict[str, Haystack] = {}

    @property
    def need_matching(self) -> bool:
        return bool(self.entries or self.lookouts or self.may_create)

    def allows(self, entry: "Entry") -> bool:
        if not self.haystack.meets(entry["words"]):
            return False
        for name, alternatives in entry.get("other_words", {}).items():
            haystack = self.other_haystack(name)
            if haystack and not haystack.meets([alternatives]):
                return False
        return True

    def other_haystack(self, name: str) -> Haystack | None:
        """Of the call's output, or of the top of its file before the call. None if it cannot be had now."""
        event = self.event
        if name not in self._others:
            if name == "output" and event.output is not None:
                self._others[name] = Haystack(without_colours(event.output))
            elif name == "top" and event.output is None and event.path and "*" not in event.path:
                self._others[name] = Haystack(read_top(os.path.join(event.facts.root, event.path)))
        return self._others.get(name)


class Index:
    def __init__(self, file: "BinaryIO") -> None:
        self.file = file
        self.head: dict[str, Any] = _opening(file.readline())
        self.cache: dict[str, Any] = self.head["cache"]
        self.start = file.tell()
        if self.cache["layout"] != LAYOUT or file.seek(0, os.SEEK_END) != self.start + self.cache["size"]:
            raise ValueError("the index is cut short or from another version")

    def is_current(self, clone: Clone) -> bool:
        return bool(clone.stamp(self.cache["watched"]) == self.cache["stamp"])

    def candidates(self, clone: Clone, event: Event, moments: list[str]) -> Candidates:
        found = Candidates(clone, event, self.cache["file_words"])
        offsets: set[int] = set()
        for moment in moments:
            offsets |= self._offsets(moment, found.tools, found)
        found.entries = self._entries(offsets, found)
        if event.output is None:
            self._add_memory_work(found)
        else:
            found.lookouts = self._entries(self._offsets(LOOKOUT, found.tools, found), found)
        if found.need_matching:
            found.prepared = self._line_at(self.cache["prepared"])
        return found

    def _add_memory_work(self, found: Candidates) -> None:
        """What the conversation's memory needs before a call."""
        event = found.event
        if event.is_command:  # the lookouts for its edits are wanted only to note where it starts
            found.lookouts = self._entries(self._offsets(LOOKOUT, found.tools[1:], found), found)
        if self.cache["remembers_created"] and CREATING in found.tools:
            found.may_create = not event.path or not os.path.lexists(os.path.join(event.facts.root, event.path))

    def _offsets(self, moment: str, tools: list[str], found: Candidates) -> set[int]:
        """Where the entries start that one of the event's words leads to."""
        offsets: set[int] = set()
        for tool in tools:
            called = found.event.tool if found.event.is_command else tool
            table = self.cache["tables"].get(table_name(moment, called, tool))
            if table is None:
                continue
            needles, lists = self._line_at(table)
            haystack = found.other_haystack("output") if moment == AFTER_CALL else found.haystack
            hits = haystack.sift(needles.split("|")) if haystack else []
            places = lists.split() if hits else []
            for place in {places[at] for at in hits}:
                offsets.update(self._line_at(int(place)))
        return offsets

    def _entries(self, offsets: set[int], found: Candidates) -> "list[Entry]":
        entries = []
        for offset in sorted(offsets):
            self.file.seek(self.start + offset)
            line = self.file.readline()
            if found.allows(_opening(line)):
                entries.append(quickjson.loads(line + self.file.readline()))
        return entries

    def _line_at(self, offset: int) -> "Any":
        self.file.seek(self.start + offset)
        return quickjson.loads(self.file.readline())

    def everything(self) -> "dict[str, Any]":
        self.file.seek(0)
        data: dict[str, Any] = quickjson.loads(self.file.read())
        del data["cache"], data["lookouts"], data["places"], data["prepared"], data["tables"]
        return data


def _opening(line: bytes) -> "Any":
    """The fields on the first line of an object that goes on. That line ends in a comma."""
    return quickjson.loads(line[:-2] + b"}")


def table_name(moment: str, called: str, tool: str) -> str:
    """`called` is the tool that the agent calls, and `tool` the one that this counts as."""
    return f"{moment} {called} {tool}"


def index_path(clone: Clone) -> str:
    return f"{clone.state}/index.json"


def lock_path(clone: Clone) -> str:
    """After a failed build, this file holds the times between which no other is tried."""
    return f"{clone.state}/build.lock"


def saved_index(clone: Clone) -> Index | None:
    return _opened(index_path(clone)) or _opened(f"{clone.home}/index.json")


def index_if_unchanged(clone: Clone) -> Index | None:
    """For the usual call, in which the trunk has not moved. It need not find out where we can write."""
    index = _opened(f"{clone.home}/index.json")
    if index and index.is_current(clone):
        return index
    return None


def _opened(path: str) -> Index | None:
    try:
        if sys.platform == "win32":  # there a file that is open cannot be replaced
            import io

            with open(path, "rb") as file:
                return Index(io.BytesIO(file.read()))
        return Index(open(path, "rb"))
    except (OSError, ValueError, LookupError, TypeError):
        return None
