"""What `install` and `uninstall` share: changing the agents' files, and the record of what was changed."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from lessonguard.agents.record import USER
from lessonguard.clone import shared_list_path, shared_roots
from lessonguard.errors import UserError
from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import write_file
from lessonguard.setup.hook_files.base import read_if_there

# The content that each file is to have. None deletes it.
Plan = dict[Path, bytes | None]


@dataclass
class Outcome:
    changed: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)  # files in which a person's edits to our part stay
    copies: list[Path] = field(default_factory=list)  # of files whose edited entries were taken out
    unshared: list[str] = field(default_factory=list)  # folders of `install --user` that are gone
    failures: dict[str, str] = field(default_factory=dict)  # by the agent's name


def explained(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.filename} cannot be written: {error.strerror}. Put that right, then run this again."
    return str(error)


def carry_out(repo: Repository, plan: Plan, scope: str) -> list[Path]:
    """Returns the files that changed."""
    plan = {file: content for file, content in plan.items() if content != read_if_there(file)}
    for file in plan:
        if scope != USER and not file.resolve().is_relative_to(repo.root):
            raise UserError(f"{file} is a link that leaves the repository. Replace it, or use --user.")
    for file, content in plan.items():
        if content is not None or file.is_symlink():  # a link, as into someone's dotfiles, stays a link
            write_file(file.resolve(), content or b"{}\n")
        else:
            _delete(file)
    return list(plan)


def _delete(file: Path) -> None:
    """The folders that this leaves empty go too."""
    file.unlink()
    with suppress(OSError):
        for folder in file.parents[:3]:
            if not Path.home().is_relative_to(folder):
                folder.rmdir()


def set_excluded(repo: Repository, files: list[Path], hidden: bool) -> None:
    """Keep a clone's own files out of `git status` and `git add`."""
    path = Path(repo.clone.common, "info", "exclude")
    old = path.read_bytes().splitlines() if path.exists() else []
    ours = [b"/" + file.relative_to(repo.root).as_posix().encode() for file in files]
    new = [line for line in old if line not in ours]
    if hidden:
        new += ours
    if sorted(new) != sorted(old):
        write_file(path, b"".join(line + b"\n" for line in new))


def shared_roots_but(*left_out: str) -> list[str]:
    return [root for root in shared_roots() if root not in left_out]


def set_shared_roots(roots: list[str]) -> None:
    """The clones whose guards `install --user` has made to fire in all projects."""
    if roots != shared_roots():
        write_file(Path(shared_list_path()), b"".join(os.fsencode(root) + b"\n" for root in roots))
