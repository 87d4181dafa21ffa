"""The facts of a live call, read from the disk when a condition asks for them. Nothing here takes a lock of git's."""

import sys
import time

from lessonguard.clone import clones_around, git_directory, read_line
from lessonguard.event import IGNORED, MAX_INPUT, MODIFIED, UNTRACKED, Facts, is_within, read_top
from lessonguard.quickos import home_folder, os
from lessonguard.system import env_for_git, kill_group, run_from_hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

GIT_SECONDS = 1.0  # for all that one call asks of git
_STATUS = ("status", "--porcelain", "-z", "--no-renames")
MAX_PATHSPECS = 200
_SYSTEMS = {"linux": "linux", "darwin": "macos", "win32": "windows", "cygwin": "windows"}


class DiskFacts(Facts):
    def __init__(self, root: str, shell: str = "") -> None:
        """`shell` is the one that the agent uses, where that is not the user's."""
        super().__init__(root, follows_links=True)
        self.home = home_folder()
        self.gave_up = False  # git was too slow, so a guard may have fired without its condition
        self._shell = shell
        self._git_seconds = GIT_SECONDS
        self._answers: dict[tuple[str, ...], list[str] | None] = {}

    def system(self) -> str | None:
        return _SYSTEMS.get(sys.platform)

    def shell(self) -> str | None:
        return self._shell or os.path.basename(os.getenv("SHELL", "")).removesuffix(".exe") or None

    def branch(self, directory: str) -> str | None:
        root = self._root_around(directory)
        if root is None:
            return None
        head = read_line(f"{git_directory(root)}/HEAD")
        if head == "ref: refs/heads/.invalid":  # a reftable repository keeps HEAD elsewhere
            answer = self._git(root, "branch", "--show-current")
            return None if answer is None else "".join(answer).strip()
        return head.removeprefix("ref: refs/heads/") if head.startswith("ref: ") else ""

    def existing(self, path: str, is_glob: bool = False) -> list[str] | None:
        if os.path.lexists(self._absolute(path)):
            return [path]
        if not is_glob:
            return []
        from glob import glob

        return [self.locate(found) for found in glob(path, root_dir=self.root or None)]

    def files_in(self, folder: str) -> list[str] | None:
        if not os.path.isdir(self._absolute(folder)):
            return []
        # What git ignores is left out: a file of the same name among the dependencies is not the protected one.
        return self._git(self.root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", folder or ".")

    def is_dirty(self, kind: str, directory: str) -> bool | None:
        root = self._root_around(directory)
        if root is None:
            return None
        untracked = "no" if kind == MODIFIED else "normal"
        rows = self._git(root, *_STATUS, f"--untracked-files={untracked}")
        if rows is None:
            return None
        return any(row.startswith("??") != (kind == MODIFIED) for row in rows)

    def unsaved(self, kind: str, paths: "Sequence[str]") -> list[str] | None:
        rows = self._status_of(paths, with_ignored=kind == IGNORED)
        if rows is None:
            return None
        found = [row[3:].rstrip("/") for row in rows if _kind_of(row) == kind]
        # Git names an ignored folder, where we asked for something inside it.
        return _within_any(paths, found) + _within_any(found, paths)

    def _status_of(self, paths: "Sequence[str]", with_ignored: bool) -> list[str] | None:
        options = ["--untracked-files=all"]
        if with_ignored:
            options.append("--ignored=matching")
        specs = ["."]
        if len(paths) <= MAX_PATHSPECS:
            specs = [path or "." for path in paths]
        return self._git(self.root, *_STATUS, *options, "--", *specs)

    def text(self, path: str, only_top: bool = False) -> str | None:
        file = self._absolute(path)
        if only_top:
            return read_top(file)
        if not os.path.isfile(file):
            return ""
        if os.path.getsize(file) > MAX_INPUT or not os.access(file, os.R_OK):
            return None
        with open(file, "rb") as stream:
            return stream.read().decode(errors="replace").lstrip("\ufeff").replace("\r\n", "\n")

    def _absolute(self, path: str) -> str:
        return os.path.join(self.root, path)

    def _root_around(self, directory: str) -> str | None:
        clones = clones_around(self._absolute(directory))
        return clones[0].root if clones else None

    def _git(self, root: str, *arguments: str) -> list[str] | None:
        """The output's rows, or None if git fails or is too slow."""
        if (root, *arguments) not in self._answers:
            started = time.monotonic()
            self._answers[root, *arguments] = self._ask_git(root, arguments)
            self._git_seconds -= time.monotonic() - started
        return self._answers[root, *arguments]

    def _ask_git(self, root: str, arguments: "Sequence[str]") -> list[str] | None:
        """Not through GitPython, whose import takes longer than git does."""
        env = env_for_git()
        command = ["git", "-C", root, "--no-optional-locks", "--literal-pathspecs"]
        if root != self.root:  # a stranger's repository, perhaps, whose settings must start nothing
            command += ["-c", "core.fsmonitor=false"]
        try:
            git, status, output = run_from_hook([*command, *arguments], self._git_seconds, env)
        except OSError:
            return None
        if status is None:
            self.gave_up = True
            kill_group(git)
        if status != 0:
            return None
        return [row for row in output.decode(errors="replace").split("\0") if row]


def _within_any(paths: "Sequence[str]", folders: "Sequence[str]") -> list[str]:
    return [path for path in paths if any(is_within(path, folder) for folder in folders)]


def _kind_of(row: str) -> str:
    """Of a row of `git status --porcelain`. A file that was deleted holds no work."""
    if "D" in row[:2]:
        return ""
    return {"??": UNTRACKED, "!!": IGNORED}.get(row[:2], MODIFIED)
