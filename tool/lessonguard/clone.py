"""Find a repository, and our files inside it, without starting git."""

from lessonguard.quickos import home_folder, os


class Clone:
    """`root` is a working tree, `common` git's directory for all of its worktrees, and `home` our folder in that."""

    __slots__ = ("_state", "common", "home", "root")

    def __init__(self, root: str, common: str) -> None:
        self.root = root
        self.common = common
        self.home = f"{common}/lessonguard"
        self._state = ""

    @property
    def state(self) -> str:
        """Where the hook writes: `home` or, where that is read-only, `spare`."""
        if not self._state:
            self._state = self.home if _is_writable(self.home) else self.spare
        return self._state

    @property
    def spare(self) -> str:
        """A folder of the user's own for this clone."""
        from lessonguard.memory import short_name

        base = os.getenv("XDG_STATE_HOME") or f"{home_folder()}/.local/state"
        return f"{base}/lessonguard/clones/{short_name(self.common)}"

    def stamp(self, watched: list[str]) -> str:
        """Changes whenever one of git's files does. Git replaces a ref by renaming, so this sees every move."""
        marks = []
        for name in watched:
            try:
                stat = os.stat(f"{self.common}/{name}")
                marks.append(f"{stat.st_ino}:{stat.st_ctime_ns}:{stat.st_mtime_ns}:{stat.st_size}")
            except OSError:
                marks.append("-")
        return " ".join(marks)

    @property
    def trusted(self) -> bool:
        """Whether the user ran `init` or `install` here. A clone never brings this mark along."""
        return os.path.exists(f"{self.home}/trusted")

    def muted(self) -> list[str]:
        """The guards that the user has silenced here."""
        if not os.path.isfile(f"{self.home}/muted"):
            return []
        with open(f"{self.home}/muted", encoding="utf-8", errors="replace") as file:
            return file.read().split()


def _is_writable(folder: str) -> bool:
    """With all that is in it: one run under `sudo` leaves files that belong to root."""
    try:
        paths = [folder]
        for name in os.listdir(folder):
            paths.append(f"{folder}/{name}")
    except FileNotFoundError:
        paths = [os.path.dirname(folder)]
    except OSError:
        return False
    # A builder's draft may be gone by now.
    return all(os.access(path, os.W_OK) or not os.path.exists(path) for path in paths)


def git_directory(root: str) -> str:
    """Git's directory for this one working tree."""
    if os.path.isfile(f"{root}/.git"):  # a linked worktree or a submodule
        return os.path.realpath(os.path.join(root, read_line(f"{root}/.git").removeprefix("gitdir: ")))
    return f"{root}/.git"


def clone_at(root: str) -> Clone | None:
    directory = git_directory(root)
    if directory != f"{root}/.git" and os.path.isfile(f"{directory}/commondir"):
        directory = os.path.realpath(os.path.join(directory, read_line(f"{directory}/commondir")))
    if not os.path.exists(f"{directory}/HEAD"):
        return None
    return Clone(root, directory)


def clones_around(directory: str) -> list[Clone]:
    """The repositories that hold a directory, the nearest first."""
    found = []
    child = ""
    directory = os.path.realpath(directory)
    while directory != child:
        if clone := clone_at(directory):
            found.append(clone)
        child = directory
        directory = os.path.dirname(directory)
    return found


def guarding_clones(around: list[Clone], for_user: bool) -> list[Clone]:
    """Whose guards apply. An agent may `cd` into a stranger's repository, whose text must not reach it."""
    started_in = _clones_at_start(around)
    own = _shared_clones() if for_user else _project_clones(started_in)
    wanted = {clone.common for clone in own}
    found: dict[str, Clone] = {}
    for clone in around + started_in + own:
        if clone.common not in found and (clone.common in wanted or clone.trusted):
            found[clone.common] = clone
    return list(found.values())


def _clones_at_start(around: list[Clone]) -> list[Clone]:
    """The repositories around the folder in which the agent was started, where it tells us."""
    project = os.getenv("CLAUDE_PROJECT_DIR")
    if not project or (around and project == around[0].root):
        return around
    return clones_around(project)


def _shared_clones() -> list[Clone]:
    clones = []
    for root in shared_roots():
        if clone := clone_at(root):
            clones.append(clone)
    return clones


def _project_clones(started_in: list[Clone]) -> list[Clone]:
    """A project's hook came from where the agent was started, or from a repository that has that as a submodule."""
    clones = started_in[:1]
    for outer in started_in[1:]:
        if _holds_submodule(outer, started_in[0]):
            clones.append(outer)
    return clones


def _holds_submodule(outer: Clone, inner: Clone) -> bool:
    return inner.common.startswith(os.path.join(outer.common, "modules", ""))


def shared_list_path() -> str:
    return os.path.join(os.getenv("XDG_CONFIG_HOME") or f"{home_folder()}/.config", "lessonguard", "shared")


def shared_roots() -> list[str]:
    """The repositories in which `install --user` was run."""
    if not os.path.isfile(shared_list_path()):
        return []
    with open(shared_list_path(), "rb") as file:
        return [os.fsdecode(root) for root in file.read().splitlines() if root]


def read_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline().rstrip(b"\r\n"))
