"""Which of the agents' uncommitted files hold nothing but what `install` wrote, so that `init` may commit them."""

from dataclasses import dataclass, field
from pathlib import Path

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import PROJECT, Agent
from lessonguard.errors import UserError
from lessonguard.repo.repository import Repository
from lessonguard.setup import written
from lessonguard.setup.hook_files import open_hook_file
from lessonguard.setup.hook_files.base import read_if_there


@dataclass
class AgentFiles:
    """Paths from the repository's root. Files that git ignores are in neither list."""

    ours: list[str] = field(default_factory=list)
    mixed: list[str] = field(default_factory=list)  # these also hold the person's own changes


def uncommitted_agent_files(repo: Repository) -> AgentFiles:
    is_ours: dict[Path, bool] = {}
    for agent in AGENTS.values():
        try:
            is_ours |= _files_of(repo, agent)
        except UserError:  # `install` and `doctor` report a file that cannot be read
            continue
    found = AgentFiles()
    for file, holds_only_ours in is_ours.items():
        path = _inside(repo, file)
        if not path or not repo.git("status", "--porcelain", "--untracked-files=all", "--", path):
            continue
        is_staged = bool(repo.git("diff", "--cached", "--name-only", "--", path))
        if holds_only_ours and not is_staged:
            found.ours.append(path)
        else:
            found.mixed.append(path)
    return found


def _files_of(repo: Repository, agent: Agent) -> dict[Path, bool]:
    """Each with whether all that differs from the last commit is ours."""
    hooks = open_hook_file(agent, repo.root, PROJECT)
    if not hooks.is_installed:
        return {}
    files = {hooks.path: not hooks.is_edited and _is_as_committed(repo, hooks.path, hooks.without_entries())}
    skill = agent.skill_file(repo.root, PROJECT)
    if content := read_if_there(skill):
        files[skill] = written.is_unedited_file(content)
    return files


def _is_as_committed(repo: Repository, file: Path, content: bytes | None) -> bool:
    blob = repo.git.attempt("rev-parse", "--quiet", "--verify", f"HEAD:{_inside(repo, file)}")
    if content is None:
        return blob is None
    # Through git's filters, which may change the line ends.
    return blob == repo.git("hash-object", "--stdin", "--path", str(file), input=content)


def _inside(repo: Repository, file: Path) -> str:
    """The path under which git knows a file, with links followed. It is empty for one outside the repository."""
    real = file.resolve()
    if not real.is_relative_to(repo.root):
        return ""
    return real.relative_to(repo.root).as_posix()
