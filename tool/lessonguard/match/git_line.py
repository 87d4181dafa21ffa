"""Follow the git commands of a line: a `git switch` or a `git stash` changes the facts for the commands after it."""

import posixpath

from lessonguard.event import IGNORED, MODIFIED, UNTRACKED, UnrecordedError, is_outside, is_within
from lessonguard.quickregex import own_regex
from lessonguard.shell.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonguard.match.subject import Target
    from lessonguard.shell.script import Command

_DETACHED = ""
_GROUPS = ("git stash", "git worktree", "gh pr")
_FILE_NAME = own_regex(r"^\.|/$|\*|\.[A-Za-z]\w*$")
_UNTOLD_BRANCH = own_regex(r"^-$|[$`]|@\{")


def branch_at(target: "Target") -> str | None:
    """None where it cannot be told."""
    directory = _place_of(target)
    if directory is None:
        return None
    for command in reversed(target.earlier()):
        if _adds_worktree(target, command, directory):
            return _branch_of_worktree(command)
        if _is_in_same_repository(target, command, directory) and _switches(target, command):
            return _branch_after(command)
    return target.facts.branch(directory)


def is_put_away(target: "Target", kind: str) -> bool | None:
    """Whether the line has by then stashed or committed all files of a kind. None: it may have brought some back."""
    directory = _place_of(target) or ""
    saved: set[str] = set()
    staged: set[str] = set()
    is_unknown = False
    for command in target.earlier():
        if not _is_in_same_repository(target, command, directory):
            continue
        name = _name(command)
        if name in ("git stash pop", "git stash apply"):
            saved = set()
            is_unknown = kind != IGNORED
        elif name in ("git stash", "git stash push", "git stash save"):
            saved |= _stashed(command)
        elif name == "git add":
            staged |= _staged(target, command)
        elif name == "git commit":
            saved |= _committed(target, command, staged)
    if kind in saved:
        return True
    return None if is_unknown else False


def _place_of(target: "Target") -> str | None:
    """A file may lie in another worktree than the one that the agent stands in."""
    if target.file and not target.is_remote:
        return target.file.path.rpartition("/")[0]
    return target.directory


def _is_in_same_repository(target: "Target", command: "Command", directory: str) -> bool:
    if command.directory is None:
        return False
    other = target.facts.locate(command.directory)
    if is_outside(other) or is_outside(directory):
        return is_outside(other) and is_within(directory, other)
    return True


def _adds_worktree(target: "Target", command: "Command", directory: str) -> bool:
    if _name(command) != "git worktree add" or not _operands(command) or command.directory is None:
        return False
    folder = command.place.program.folder(_options(command).operands[1].spelled)
    return folder is not None and is_within(directory, target.facts.locate(folder))


def _branch_of_worktree(command: "Command") -> str | None:
    if created := _value(command, "-b", "-B"):
        return created
    if _has(command, "-d", "--detach"):
        return _DETACHED
    folder, *branch = _operands(command)
    return branch[0] if branch else posixpath.basename(folder.rstrip("/"))


def _switches(target: "Target", command: "Command") -> bool:
    name = _name(command)
    if name in ("git switch", "gh pr checkout"):
        return True
    if name == "git branch":
        return _renames_current_branch(target, command)
    if name != "git checkout":
        return False
    if _has(command, "-b", "-B", "--orphan", "--detach"):
        return True
    operands = _operands(command)
    if len(operands) != 1 or _has(command, "--", "-p", "--ours", "--theirs"):
        return False
    return not _FILE_NAME.search(operands[0]) and not _names_a_file(target, command)


def _renames_current_branch(target: "Target", command: "Command") -> bool:
    operands = _operands(command)
    if not operands or not _has(command, "-m", "-M", "--move"):
        return False
    return len(operands) == 1 or operands[0] == target.facts.branch(target.facts.locate(command.directory or ""))


def _names_a_file(target: "Target", command: "Command") -> bool:
    """A folder does not count: a branch may well be called `docs`, and git prefers the branch."""
    try:
        return any(target.facts.text(target.facts.locate(use.path), only_top=True) for use in command.named)
    except UnrecordedError:
        return False


def _branch_after(command: "Command") -> str | None:
    if created := _value(command, "-c", "-C", "-b", "-B", "--create", "--force-create", "--orphan"):
        return created  # even if a variable names it, it is none of the branches that exist
    if _has(command, "--detach", "-d"):
        return _DETACHED
    operands = _operands(command)
    if _name(command) == "gh pr checkout" or not operands or _UNTOLD_BRANCH.search(operands[0]):
        return None
    if _has(command, "-t", "--track"):
        return operands[0].partition("/")[2]
    return operands[-1]


def _stashed(command: "Command") -> set[str]:
    is_partial = _has(command, "-p", "--patch", "-k", "--keep-index", "-S", "--staged")
    if is_partial or (_operands(command) and _name(command) != "git stash save"):
        return set()
    if _has(command, "-a", "--all"):
        return {MODIFIED, UNTRACKED, IGNORED}
    if _has(command, "-u", "--include-untracked"):
        return {MODIFIED, UNTRACKED}
    return {MODIFIED}


def _committed(target: "Target", command: "Command", staged: set[str]) -> set[str]:
    """A commit may fail, so it counts only for a command that waits for its success."""
    if not target.command or not target.command.runs_only_after(command):
        return set()
    if _has(command, "-a", "--all"):
        return staged | {MODIFIED}
    return staged


def _staged(target: "Target", command: "Command") -> set[str]:
    is_at_root = command.directory is not None and not target.facts.locate(command.directory)
    operands = _operands(command)
    is_whole = (operands == ["."] and is_at_root) or (not operands and _has(command, "-A", "--all", "-u", "--update"))
    if not is_whole:
        return set()
    return {MODIFIED} if _has(command, "-u", "--update") else {MODIFIED, UNTRACKED}


def _name(command: "Command") -> str:
    """Such as `git stash pop`."""
    if not command.layers or command.layers[-1].executable not in ("git", "gh"):
        return ""
    options = _options(command)
    if _has_verb(options):
        return f"{options.name} {options.operands[0].value}"
    return options.name


def _operands(command: "Command") -> list[str]:
    options = _options(command)
    operands = [word.value for word in options.operands]
    return operands[1:] if _has_verb(options) else operands


def _has_verb(options: Options) -> bool:
    return options.name in _GROUPS and len(options.operands) > len(options.after_dashes)


def _has(command: "Command", *flags: str) -> bool:
    return _options(command).has(*flags)


def _value(command: "Command", *flags: str) -> str | None:
    return next((word.value for word in _options(command).values(*flags)), None)


def _options(command: "Command") -> Options:
    return Options(command.layers[-1])
