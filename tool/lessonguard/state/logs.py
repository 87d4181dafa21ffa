"""The fire log and the failure log. Lines are appended without a lock, and hold none of a call's text."""

import sys
import time

from lessonguard.clone import Clone
from lessonguard.quickos import make_folder, os
from lessonguard.system import open_to_append

MAX_FAILURE_BYTES = 64 * 1024


def now(hours_later: int = 0) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + hours_later * 3600))


def fingerprint(*parts: str) -> str:
    """Stands for a text in a log that must not hold it."""
    # From the module behind `hashlib`, which would first load OpenSSL: a tenth of a firing call.
    sha256 = __import__("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
    return str(sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:16])


def line(*fields: str) -> bytes:
    """Tab-separated. It starts with its newline, so that a line cut short by a full disk spoils no other."""
    return ("\n" + "\t".join([" ".join(field[:500].split()) for field in fields])).encode(errors="replace")


def append(path: str, data: bytes) -> int:
    """One write to a file that only the user can read. Returns where in the file that write ended."""
    make_folder(os.path.dirname(path))
    descriptor = open_to_append(path)
    try:
        if os.write(descriptor, data) < len(data):
            raise OSError(f"no room left for {path}")
        return os.lseek(descriptor, 0, os.SEEK_CUR)
    finally:
        os.close(descriptor)


def note_failure(clone: Clone, what: str) -> None:
    """Leave word for `doctor`, where that is possible."""
    path = f"{clone.state}/failures.log"
    try:
        if append(path, line(now(), what)) > MAX_FAILURE_BYTES:
            os.replace(path, f"{path}.old")
    except OSError:
        pass  # `doctor` finds an unwritable folder by itself


def recent_failures(clone: Clone) -> list[list[str]]:
    """Time and text of each in the last day, oldest first."""
    since = now(-24)
    until = now(24)  # what a wrong clock dated far ahead would stay recent until then
    rows = []
    for path in _failure_logs(clone):
        with open(path, encoding="utf-8", errors="replace") as file:
            for text in file:
                row = text.rstrip("\n").split("\t")
                if len(row) == 2 and since <= row[0] <= until:
                    rows.append(row)
    return rows


def clear_failures(clone: Clone) -> None:
    for path in _failure_logs(clone):
        if os.access(os.path.dirname(path), os.W_OK):
            os.remove(path)


def _failure_logs(clone: Clone) -> list[str]:
    paths = []
    for folder in (clone.home, clone.spare):
        for path in (f"{folder}/failures.log.old", f"{folder}/failures.log"):
            if os.access(path, os.R_OK):
                paths.append(path)
    return paths
