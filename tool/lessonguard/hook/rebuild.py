"""Have the index rebuilt when the trunk has moved. One process builds, and the hook waits for it only so long."""

import io
import os
import time

from lessonguard.clone import Clone
from lessonguard.index import REPORTED, Index, index_if_unchanged, lock_path, saved_index
from lessonguard.state.logs import note_failure
from lessonguard.system import run_detached, try_lock

WAIT_SECONDS = 3.0
STUCK_SECONDS = 120


def current_index(clone: Clone) -> Index | None:
    """The index of the trunk as it is now or, if that takes too long or fails, the last one."""
    return index_if_unchanged(clone) or refreshed_index(clone)


def refreshed_index(clone: Clone) -> Index | None:
    """As `current_index`, for a caller whose `index_if_unchanged` has just found nothing."""
    return _if_current(clone) or _rebuilt(clone) or saved_index(clone)


def _if_current(clone: Clone) -> Index | None:
    index = saved_index(clone)
    return index if index and index.is_current(clone) else None


def _rebuilt(clone: Clone) -> Index | None:
    deadline = time.monotonic() + WAIT_SECONDS
    try:
        os.makedirs(clone.state, exist_ok=True)
        lock = os.open(lock_path(clone), os.O_RDWR | os.O_CREAT, 0o666)
    except OSError:  # with nowhere to write, the builder hands the index over through its output
        return _built(clone, deadline, None)
    try:
        if not _wait_for_turn(clone, lock, deadline) or _is_resting(lock):
            return None
        if index := _if_current(clone):
            return index
        os.ftruncate(lock, 0)  # dates the lock to the start of this build
        return _built(clone, deadline, lock)
    finally:
        os.close(lock)


def _wait_for_turn(clone: Clone, lock: int, deadline: float) -> bool:
    has_old = saved_index(clone) is not None
    patience = time.monotonic() + 0.1  # a build that has just taken the lock has yet to date it
    while not try_lock(lock):
        age = abs(time.time() - os.fstat(lock).st_mtime)
        if time.monotonic() > deadline or (has_old and age > WAIT_SECONDS and time.monotonic() > patience):
            if age > STUCK_SECONDS:
                note_failure(clone, "The index could not be rebuilt: an earlier build has not ended.")
            return False
        time.sleep(0.03)
        if _if_current(clone):
            return False
    return True


def _is_resting(lock: int) -> bool:
    os.lseek(lock, 0, os.SEEK_SET)
    try:
        failed_at, retry_at = map(float, os.read(lock, 100).split())
    except ValueError:
        return False
    return failed_at <= time.time() < retry_at  # a clock that was set back ends the rest


def _built(clone: Clone, deadline: float, lock: int | None) -> Index | None:
    seconds = max(deadline - time.monotonic(), 0)
    output = run_detached(["-EP", "-m", "lessonguard.repo.indexing", clone.root], seconds, lock)
    if output == b"":
        note_failure(clone, "The index could not be rebuilt: its builder ended without a word.")
    if not output or output == REPORTED:
        return None
    return Index(io.BytesIO(output))
