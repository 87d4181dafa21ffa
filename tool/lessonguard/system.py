"""The one seam for calls that differ between Unix and Windows: a time limit, a lock, and other processes."""

import sys
import time

from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # `signal` only adds enums to it, whose import takes a fifth of a Python start

if sys.platform == "win32":
    from lessonguard import windows

# Inside a git hook these name the caller's repository and index, not the ones that we mean.
GIT_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_OBJECT_DIRECTORY")


def env_for_git() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in GIT_VARIABLES}


class OutOfTimeError(Exception):
    """The time limit passed."""


class TimeLimit:
    """A `with` block that is interrupted, inside a regex too, after `seconds`.

    It counts processor time, so that a busy machine does not make a healthy guard look slow. A signal reaches only
    the main thread, so other threads have no limit.
    """

    deadline: float | None = None  # of the block that is running

    def __init__(self, seconds: float) -> None:
        self.seconds = max(seconds, 0.001)

    def __enter__(self) -> None:
        self._is_set = _listen_to_timer()
        if not self._is_set:
            return
        if sys.platform == "win32":
            self._timer = windows.Timer(self.seconds)
            TimeLimit.deadline = time.process_time() + self.seconds
        else:
            TimeLimit.deadline = 0  # this timer counts processor time by itself
            signal.setitimer(signal.ITIMER_PROF, self.seconds)

    def __exit__(self, *_: object) -> None:
        if not self._is_set:
            return
        TimeLimit.deadline = None
        if sys.platform == "win32":
            self._timer.stop()
        else:
            signal.setitimer(signal.ITIMER_PROF, 0)


def _listen_to_timer() -> bool:
    try:
        if sys.platform == "win32":
            signal.signal(windows.TIMER_SIGNAL, _expire)
        else:
            signal.signal(signal.SIGPROF, _expire)
    except ValueError:  # not the main thread
        return False
    return True


def _expire(*_: object) -> None:
    if TimeLimit.deadline is not None and time.process_time() >= TimeLimit.deadline:
        TimeLimit.deadline = None
        raise OutOfTimeError


def try_lock(descriptor: int) -> bool:
    """Lock an open file until every process that holds it has closed it or died."""
    if sys.platform == "win32":
        return windows.try_lock(descriptor)
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def open_to_append(path: str) -> int:
    """For bytes, in a file that only the user can read. Writes of several processes do not mix."""
    if sys.platform == "win32":
        return windows.open_to_append(path)
    return os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)


def replace(source: str, target: str) -> None:
    """Put one file in the place of another that may be in use."""
    if sys.platform == "win32":
        windows.replace(source, target)
    else:
        os.replace(source, target)


def find_program(name: str) -> str | None:
    """On PATH, never in the working directory."""
    if sys.platform == "win32":
        return windows.find_program(name)
    import shutil

    return shutil.which(name)


def run_detached(arguments: list[str], seconds: float, keep: int | None = None) -> bytes | None:
    """Start Python and return its output, or None once `seconds` have passed: it then finishes by itself.

    On Unix, the descriptor `keep` stays open in it.
    """
    if sys.platform == "win32":
        arguments = ["-Xutf8", *arguments]
    elif keep is not None:
        os.set_inheritable(keep, True)
    _, status, output = run_from_hook([sys.executable, *arguments], seconds, dict(os.environ))
    return None if status is None else output


def run_from_hook(argv: list[str], seconds: float, env: dict[str, str]) -> tuple[int, int | None, bytes]:
    """Returns the process, its exit status and its output. With no status it is still running after `seconds`.

    It holds none of the agent's pipes, or the agent would wait for it. On Unix this does without `subprocess`, whose
    import takes as long as a Python start.
    """
    if sys.platform == "win32":
        return windows.run_from_hook(argv, seconds, env)
    import select

    deadline = time.monotonic() + seconds
    reading, writing = os.pipe()
    quiet = [(os.POSIX_SPAWN_OPEN, number, "/dev/null", os.O_RDWR, 0) for number in (0, 2)]
    actions = [*quiet, (os.POSIX_SPAWN_DUP2, writing, 1)]
    with open(reading, "rb", buffering=0) as pipe:
        with open(writing, "wb"):
            child = os.posix_spawnp(argv[0], argv, env, file_actions=actions, setpgroup=0)
        output = bytearray()
        while select.select([pipe], [], [], max(deadline - time.monotonic(), 0))[0]:
            piece = pipe.read(1 << 16)
            if not piece:
                return child, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), bytes(output)
            output += piece
    return child, None, b""


def start_in_background(arguments: list[str]) -> None:
    """Start Python at the lowest priority. It outlives us and the terminal, and holds none of our pipes."""
    import subprocess

    nowhere = subprocess.DEVNULL
    argv = [sys.executable, *arguments]
    if sys.platform == "win32":
        flags = windows.DETACHED | windows.IDLE
        subprocess.Popen(argv, stdin=nowhere, stdout=nowhere, stderr=nowhere, creationflags=flags)
    else:
        child = subprocess.Popen(argv, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
        os.setpriority(os.PRIO_PROCESS, child.pid, 19)


def kill_group(leader: int) -> None:
    """End a process that leads a session of its own, and all that it started."""
    if sys.platform == "win32":
        windows.kill_tree(leader)
    else:
        os.killpg(leader, signal.SIGKILL)
