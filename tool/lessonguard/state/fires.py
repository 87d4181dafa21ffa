"""Record and count fires. The log stays bounded: old parts are folded into totals by guard, outcome and day."""

import time

from lessonguard.clone import Clone
from lessonguard.quickos import os
from lessonguard.state.logs import append, line, now
from lessonguard.system import try_lock

PART_BYTES = 2 << 20  # about 15,000 fires
LATELY_DAYS = 30
LATELY_BYTES = 64 << 10  # about 500 fires
Counts = dict[tuple[str, str, str], int]  # by guard, outcome and day


class Fire:
    """One row of the log. The hook imports this module, and a dataclass would slow it down."""

    __slots__ = ("agent", "at", "call", "conversation", "hash", "id", "outcome")

    def __init__(self, at: str, id: str, outcome: str, agent: str, conversation: str, call: str, hash: str) -> None:
        self.at = at
        self.id = id  # of the guard
        self.outcome = outcome
        self.agent = agent
        self.conversation = conversation
        self.call = call
        self.hash = hash  # of the input, which is never logged

    def columns(self) -> tuple[str, ...]:
        return (self.at, self.id, self.outcome, self.agent, self.conversation, self.call, self.hash)


def record(clone: Clone, rows: list[tuple[str, ...]]) -> None:
    """Each row holds the columns of a `Fire` that follow the time."""
    folder = f"{clone.state}/fires"
    current = f"{folder}/current.log"
    size = append(current, b"".join([line(now(), *row) for row in rows]))
    if size <= PART_BYTES:
        return
    with open(f"{folder}/fold.lock", "wb") as lock:  # appending never waits for it
        if try_lock(lock.fileno()) and os.path.getsize(current) > PART_BYTES:
            _fold(folder)
            os.replace(current, f"{folder}/{_next_part(folder)}")


def totals(clone: Clone) -> tuple[Counts, dict[str, str]]:
    """All fires ever, and the time of each guard's last one."""
    counts: Counts = {}
    last: dict[str, str] = {}
    for folder in _folders(clone):
        its_counts, its_last = _count(folder, _unfolded(folder))
        for key, count in its_counts.items():
            counts[key] = counts.get(key, 0) + count
        for id, at in its_last.items():
            last[id] = max(at, last.get(id, ""))
    return counts, last


def recent(clone: Clone, id: str) -> list[Fire]:
    """A guard's fires that are still in the log one by one, oldest first."""
    found = []
    for folder in _folders(clone):
        for name in _unfolded(folder):
            for row in _rows(f"{folder}/{name}"):
                columns = row.split("\t")
                if len(columns) == len(Fire.__slots__) and columns[1] == id:
                    found.append(Fire(*columns))
    found.sort(key=lambda fire: fire.at)
    return found


def conversations_lately(clone: Clone) -> dict[str, int]:
    """In how many conversations each guard has fired of late. To be quick, it reads only the log's end."""
    try:
        with open(f"{clone.state}/fires/current.log", "rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - LATELY_BYTES, 0))
            rows = file.read().decode(errors="replace").split("\n")
    except OSError:
        return {}
    since = now(hours_later=-24 * LATELY_DAYS)
    conversations: dict[str, set[str]] = {}
    for row in rows[1:]:  # the first is empty, or the end of a row
        columns = row.split("\t")
        if len(columns) != len(Fire.__slots__):
            continue
        fire = Fire(*columns)
        if fire.at >= since:
            conversations.setdefault(fire.id, set()).add(fire.conversation)
    return {id: len(names) for id, names in conversations.items()}


def _folders(clone: Clone) -> list[str]:
    return [folder for folder in (f"{clone.home}/fires", f"{clone.spare}/fires") if os.path.isdir(folder)]


def _newest_folded(folder: str) -> str:
    """The name of the newest part that the totals hold. It is their first line."""
    rows = _rows(f"{folder}/totals")
    if not rows:
        return ""
    return rows[0]


def _next_part(folder: str) -> str:
    """A name that sorts after the folded parts, even if the clock was set back. Any other would never be counted."""
    folded = _newest_folded(folder).removesuffix(".log")
    return f"{max(time.time_ns(), int(folded or 0) + 1):019}.log"


def _fold(folder: str) -> None:
    """Move closed parts into the totals. These name the newest part in them, so a crash counts nothing twice."""
    closed = [name for name in _unfolded(folder) if name != "current.log"]
    if not closed:
        return
    newest = closed[-1]
    counts, last = _count(folder, closed)
    content = [newest.encode()]
    for (id, outcome, day), count in counts.items():
        content.append(line(id, outcome, day, str(count), last[id]))
    with open(f"{folder}/totals.new", "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(b"".join(content))
    os.replace(f"{folder}/totals.new", f"{folder}/totals")
    for name in os.listdir(folder):
        if name.endswith(".log") and name <= newest:
            os.remove(f"{folder}/{name}")


def _unfolded(folder: str) -> list[str]:
    folded = _newest_folded(folder)
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(name for name in names if name.endswith(".log") and name > folded)


def _count(folder: str, parts: list[str]) -> tuple[Counts, dict[str, str]]:
    counts: Counts = {}
    last: dict[str, str] = {}
    for row in _rows(f"{folder}/totals")[1:]:
        id, outcome, day, count, last[id] = row.split("\t")
        counts[id, outcome, day] = int(count)
    for name in parts:
        for row in _rows(f"{folder}/{name}"):
            fields = row.split("\t", 3)
            if len(fields) == 4:
                at, id, outcome, _ = fields
                key = (id, outcome, at[:10])
                counts[key] = counts.get(key, 0) + 1
                if at > last.get(id, ""):
                    last[id] = at
    return counts, last


def _rows(path: str) -> list[str]:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read().split("\n")
    except FileNotFoundError:
        return []
