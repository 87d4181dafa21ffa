"""Which calls the hook has dealt with, and when. A pause goes by this, and so do two entries that see one call."""

import sys
import time

from lessonguard.agents import BEFORE, Adapter
from lessonguard.clone import Clone
from lessonguard.quickos import os
from lessonguard.state.logs import append, fingerprint, line

FIRST, REPEAT, LATER, DUPLICATE = "first", "repeat", "later", "duplicate"
PAUSE_SECONDS = 600
KEEP_DAYS = 14


class Sighting:
    """One of our entries saw a call."""

    def __init__(self, row: bytes) -> None:
        self.phase, self.entry, self.call_id, at = row.decode(errors="replace").split("\t")
        self.at = int(at)


def listener(clone: Clone, agent: Adapter) -> str:
    """Who hears a pause: one agent of one conversation, until a compaction takes the message from it."""
    try:
        compactions = os.path.getsize(_compactions_path(clone, agent))
    except OSError:
        compactions = 0
    return f"{agent.conversation} {agent.subagent} {compactions}"


def note_compaction(clone: Clone, agent: Adapter) -> None:
    append(_compactions_path(clone, agent), b".")


def _compactions_path(clone: Clone, agent: Adapter) -> str:
    return f"{clone.state}/calls/{fingerprint(agent.conversation, 'compactions')}"


def remember(clone: Clone, agent: Adapter, key: str, call_id: str = "") -> str:
    """Note that one guard saw one input, and say which time this is within the ten minutes of a pause.

    Two of our entries may see the same call at the same moment. Each appends a line and reads only what stands
    before it, so they agree without a lock.
    """
    path = f"{clone.state}/calls/{key}"
    entry = " ".join([type(agent).__name__, *sys.argv[1:]])
    own = line(agent.phase, entry, call_id, str(int(time.time())))
    end = append(path, own)
    with open(path, "rb") as file:
        rows = file.read(end).split(b"\n")
    sightings = [Sighting(row) for row in rows if row.count(b"\t") == 3 and row[-1:].isdigit()]
    if _calls(sightings, agent.phase)[-1] is not sightings[-1]:
        return DUPLICATE
    # After a call, what counts is how things stood before it.
    return _turn(_calls(sightings, BEFORE))


def _calls(sightings: list[Sighting], phase: str) -> list[Sighting]:
    """The first sighting of each call. Where calls have no id, an entry's nth sighting is the nth call."""
    first: dict[str | int, Sighting] = {}
    seen_by: dict[str, int] = {}
    for sighting in sightings:
        if sighting.phase != phase:
            continue
        if not sighting.call_id:
            seen_by[sighting.entry] = seen_by.get(sighting.entry, 0) + 1
        first.setdefault(sighting.call_id or seen_by[sighting.entry], sighting)
    return list(first.values())


def _turn(calls: list[Sighting]) -> str:
    """Where the last call stands among those that follow the latest pause."""
    paused_at = None
    repeats = 0
    for call in calls:
        if paused_at is not None and 0 <= call.at - paused_at <= PAUSE_SECONDS:
            repeats += 1
        else:
            paused_at = call.at
            repeats = 0
    return {0: FIRST, 1: REPEAT}.get(repeats, LATER)


def forget_old_calls(clone: Clone) -> None:
    for entry in _old_entries(f"{clone.state}/calls"):
        os.remove(entry)
    for entry in _old_entries(f"{clone.state}/conversations"):
        for name in os.listdir(entry):
            os.remove(f"{entry}/{name}")
        os.rmdir(entry)


def _old_entries(folder: str) -> list[str]:
    if not os.path.isdir(folder):
        return []
    oldest = time.time() - KEEP_DAYS * 86400
    return [entry.path for entry in os.scandir(folder) if entry.stat().st_mtime < oldest]
