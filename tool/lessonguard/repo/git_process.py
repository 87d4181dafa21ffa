"""Start git, through GitPython's runner. Its object layer fails on sha256 and reftable repositories, so is not used."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from typing import IO

from lessonguard.errors import UserError
from lessonguard.system import GIT_VARIABLES, find_program

_NO_GIT = "git is not on PATH. Install it, then try again."
_ENVIRON_LOCK = threading.Lock()


class GitProcess:
    """A running git. It ends with its `with` block, or else once nothing refers to it."""

    def __init__(self, directory: str, arguments: Sequence[str], env: Mapping[str, str]) -> None:
        if not os.access(directory, os.X_OK):  # GitPython would run git in the current folder instead
            raise UserError(f"{directory} cannot be entered. If that worktree is gone, run `git worktree prune`.")
        with _without_inherited():
            try:
                import git  # it is slow to import, and runs `git version`
            except ImportError as error:
                raise UserError(f"git cannot be run: {error}" if find_program("git") else _NO_GIT) from None
            runner = git.Git(Path(directory))  # in a string, it would expand $NAME
            try:
                self._handle = runner.execute(["git", *arguments], istream=PIPE, as_process=True, env=env)
            except git.GitCommandNotFound:
                raise UserError(_NO_GIT) from None
        process = self._handle.proc
        assert process and process.stdin and process.stdout
        self._process: Popen[bytes] = process
        self.stdin: IO[bytes] = process.stdin
        self.stdout: IO[bytes] = process.stdout

    def __enter__(self) -> "GitProcess":
        return self

    def __exit__(self, *_: object) -> None:
        # Asked first, so that git removes its lock files.
        self._process.terminate()
        self.stdout.close()
        with suppress(OSError):  # a broken pipe, which Windows reports as an invalid argument
            self.stdin.close()
        try:
            self._process.wait(timeout=1)
        except TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def communicate(self, input: bytes, timeout: float | None) -> tuple[bytes, bytes]:
        """Raises TimeoutExpired. GitPython's own time limit does not work on Windows."""
        return self._process.communicate(input, timeout)

    def wait(self) -> int:
        return self._process.wait()

    def collect_errors(self) -> "Errors":
        """For a caller that reads `stdout` itself: git would stop for good once its other pipe is full."""
        assert self._process.stderr
        errors = Errors(os.dup(self._process.stderr.fileno()))
        errors.start()
        return errors


class Errors(threading.Thread):
    """Reads git's standard error in the background."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(daemon=True)
        self._descriptor = descriptor
        self._said = bytearray()

    def run(self) -> None:
        while chunk := os.read(self._descriptor, 1 << 16):
            self._said += chunk
        os.close(self._descriptor)

    def text(self) -> str:
        """Waits until git has ended."""
        self.join()
        return self._said.decode(errors="replace")


@contextmanager
def _without_inherited() -> Iterator[None]:
    """GitPython adds to os.environ, and has no way to leave a variable out."""
    with _ENVIRON_LOCK:
        hidden = {name: os.environ.pop(name) for name in GIT_VARIABLES if name in os.environ}
        try:
            yield
        finally:
            os.environ.update(hidden)
