"""What the hook remembers between calls: which it has dealt with."""

import hashlib
import os
import sys
import time

from lessonguard.engine.prefilter import Call
from lessonguard.hook.agents import AFTER, BEFORE, Claude
from lessonguard.hook.clone import Clone
from lessonguard.hook.logs import append, line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonguard.engine.matcher import Hit

FIRST, REPEAT, LATER, DUPLICATE = "first", "repeat", "later", "duplicate"
KEEP_DAYS = 14


def fingerprint(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16]


def fired_on(call: Call, hit: "Hit") -> str:
    """The input that a fire stands for: the whole command line, or one file's path and new text."""
    return hit.seen.rstrip() if hit.path else call.text


def remember(clone: Clone, agent: Claude, key: str) -> str:
    """Note that one guard saw one input in one conversation, and say which time this is.

    Two of our entries may see the same call at the same moment. Each appends a line and reads only what stands
    before it, so they agree without a lock. Where calls have no id, an entry's nth sighting is the nth call.
    """
    path = f"{clone.state}/calls/{key}"
    entry = " ".join([type(agent).__name__, *sys.argv[1:]])
    own = line(agent.phase, entry, agent.call_id)
    end = append(path, own)
    with open(path, "rb") as file:
        earlier = [row.split(b"\t") for row in file.read(end - len(own)).split(b"\n") if row.count(b"\t") == 2]
    phase, name, call_id = own[1:].split(b"\t")
    same_phase = [row for row in earlier if row[0] == phase]
    if call_id and any(row[2] == call_id for row in same_phase):
        return DUPLICATE
    if not call_id and _calls([row for row in same_phase if row[1] == name]) < _calls(same_phase):
        return DUPLICATE
    # After a call, its own sighting from before it is in the file too.
    earlier_calls = _calls([row for row in earlier if row[0] == BEFORE.encode()]) - (agent.phase == AFTER)
    return {0: FIRST, 1: REPEAT}.get(earlier_calls, LATER)


def _calls(rows: list[list[bytes]]) -> int:
    unnamed = [row[1] for row in rows if not row[2]]
    return len({row[2] for row in rows if row[2]}) + max(map(unnamed.count, set(unnamed)), default=0)


def forget_old_calls(clone: Clone) -> None:
    folder = f"{clone.state}/calls"
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        if entry.stat().st_mtime < time.time() - KEEP_DAYS * 86400:
            os.remove(entry.path)
