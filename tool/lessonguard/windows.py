"""The Windows half of system.py. No other system imports this."""

import os
import signal
import sys
import time

assert sys.platform == "win32"

# With no console at all, each program that the child starts would open a window.
DETACHED = 0x08000000 | 0x200  # CREATE_NO_WINDOW and CREATE_NEW_PROCESS_GROUP
IDLE = 0x40  # IDLE_PRIORITY_CLASS
TIMER_SIGNAL = signal.SIGTERM  # Windows itself never sends it
_TICK_MILLISECONDS = 20
_LOCKED_BYTE = 1 << 30  # a lock bars reading too, so it lies far beyond the file's end
_PATIENCE_SECONDS = 2.0


class Timer:
    """Raises TIMER_SIGNAL after `seconds`, and again at every tick until it is stopped.

    A thread of Python's could not do that, as a regex never lets go of the interpreter. So a thread of the system's
    calls `PyErr_SetInterruptEx`, which needs no such hold.
    """

    def __init__(self, seconds: float) -> None:
        import ctypes

        self._kernel = ctypes.windll.kernel32
        self._handle = ctypes.c_void_p()
        self._wait_for_callback = ctypes.c_void_p(-1)
        callback = ctypes.pythonapi.PyErr_SetInterruptEx
        argument = ctypes.c_void_p(int(TIMER_SIGNAL))
        due = int(seconds * 1000)
        handle = ctypes.byref(self._handle)
        if not self._kernel.CreateTimerQueueTimer(handle, None, callback, argument, due, _TICK_MILLISECONDS, 0):
            raise ctypes.WinError()

    def stop(self) -> None:
        self._kernel.DeleteTimerQueueTimer(None, self._handle, self._wait_for_callback)


def try_lock(descriptor: int) -> bool:
    import msvcrt

    position = os.lseek(descriptor, 0, os.SEEK_CUR)
    os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
    try:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    except OSError:
        return False
    finally:
        os.lseek(descriptor, position, os.SEEK_SET)
    return True


def open_to_append(path: str) -> int:
    """Appending is a seek and then a write here, so writers take turns until they close the file."""
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_BINARY)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not try_lock(descriptor) and time.monotonic() < deadline:
        time.sleep(0.002)
    return descriptor


def replace(source: str, target: str) -> None:
    """A file cannot be replaced while anyone, be it a virus scanner, is reading it."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            os.replace(source, target)
            return
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def run_from_hook(argv: list[str], seconds: float, env: dict[str, str]) -> tuple[int, int | None, bytes]:
    from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

    program = find_program(argv[0])
    if program is None:
        raise FileNotFoundError(argv[0])
    child = Popen([program, *argv[1:]], stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, env=env, creationflags=DETACHED)
    try:
        output, _ = child.communicate(timeout=seconds)
    except TimeoutExpired:
        return child.pid, None, b""
    return child.pid, child.returncode, output


def kill_tree(leader: int) -> None:
    import subprocess

    taskkill = os.path.join(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
    if subprocess.run([taskkill, "/F", "/T", "/PID", str(leader)], capture_output=True).returncode:
        subprocess.run([taskkill, "/F", "/PID", str(leader)], capture_output=True)


def find_program(name: str) -> str | None:
    """Windows, and `shutil.which` with it, would look in the working directory first, which may be a stranger's."""
    endings = os.environ.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").lower().split(";")
    if os.path.splitext(name)[1].lower() in endings:
        endings = [""]
    folders = [folder for folder in os.get_exec_path() if os.path.isabs(folder)]
    if os.path.dirname(name):
        folders = [""]
    for folder in folders:
        for ending in endings:
            path = os.path.join(folder, name + ending)
            if os.path.isfile(path):
                return path
    return None
