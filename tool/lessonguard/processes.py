"""Run another program with a time limit. Git has its own runner, and the hook has `system.run_from_hook`."""

import errno
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike

from lessonguard.system import find_program, kill_group


class TimedOutError(Exception):
    """The program did not end in time, and was killed."""


@dataclass(frozen=True)
class Finished:
    status: int
    out: str
    err: str


def run(
    command: str | Sequence[str],
    *,
    seconds: float,
    stdin: str = "",
    folder: str | PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
) -> Finished:
    """Run a list of arguments, or a string through the shell. `env`, if given, is the whole environment.

    A timeout or an interrupt kills all that the program has started. One that cannot start raises OSError.
    """
    if sys.platform == "win32" and not isinstance(command, str):
        program = find_program(command[0])
        if program is None:
            raise FileNotFoundError(errno.ENOENT, "It is not on PATH", command[0])
        command = [program, *command[1:]]
    with subprocess.Popen(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as child:
        try:
            out, err = child.communicate(stdin.encode(errors="replace"), seconds)
        except subprocess.TimeoutExpired:
            raise TimedOutError(f"timed out after {seconds:g} seconds") from None
        finally:
            if child.returncode is None:
                kill_group(child.pid)
    return Finished(child.returncode, out.decode(errors="replace"), err.decode(errors="replace"))
