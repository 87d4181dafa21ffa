"""What the guided `init` has to offer in a repository, and where things stand afterwards."""

from dataclasses import dataclass

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import PROJECT, Agent
from lessonguard.errors import UserError
from lessonguard.importers.instruction_files import usual_files
from lessonguard.repo.background import Background
from lessonguard.repo.repository import Repository
from lessonguard.repo.status import push_command
from lessonguard.setup import project
from lessonguard.setup.coverage import live_guards
from lessonguard.setup.hook_files import open_hook_file, scopes_with_hook
from lessonguard.setup.own_changes import uncommitted_agent_files


@dataclass(frozen=True)
class Uncommitted:
    ours: list[str]
    mixed: list[str]  # files that also hold the person's own changes, and are left to them


@dataclass(frozen=True)
class Standing:
    live: int
    agents: list[str]  # the titles of those that have the hook
    steps: dict[str, str]  # the commands that are still to be run, each with its reason


def was_set_up_before(repo: Repository) -> bool:
    """Whether the trunk has the settings already. If so, a team that lacks the starter set chose that."""
    return bool(repo.git.attempt("ls-tree", repo.trunk.ref, "--", repo.working.settings.path))


def agents_to_offer(repo: Repository) -> list[Agent]:
    """Those on this machine that lack the hook, or a part of it."""
    return [agent for agent in AGENTS.values() if agent.is_on_machine and _lacks_hook(repo, agent)]


def _lacks_hook(repo: Repository, agent: Agent) -> bool:
    scopes = scopes_with_hook([agent], repo.root)
    if PROJECT not in scopes:
        return not scopes
    file = open_hook_file(agent, repo.root, PROJECT)
    return bool(file.gaps()) and not file.is_edited


def instruction_files(repo: Repository) -> list[str]:
    return [file.relative_to(repo.root.resolve()).as_posix() for file in usual_files(repo)]


def set_learning(repo: Repository, is_on: bool) -> None:
    """Learning goes on by itself whenever an agent starts, so a no has to be remembered."""
    if is_on != Background(repo).is_on:
        repo.git("config", "lessonguard.learn", str(is_on).lower())


def uncommitted(repo: Repository) -> Uncommitted:
    agent_files = uncommitted_agent_files(repo)
    return Uncommitted(project.uncommitted(repo) + agent_files.ours, agent_files.mixed)


def current_branch(repo: Repository) -> str | None:
    return repo.git.attempt("symbolic-ref", "--short", "HEAD")


def can_propose(repo: Repository) -> bool:
    try:
        return bool(repo.base)
    except UserError:
        return False


def standing(repo: Repository) -> Standing:
    agents = [agent.title for agent in AGENTS.values() if scopes_with_hook([agent], repo.root)]
    steps = _steps_to_trunk(repo)
    if not agents:
        steps["lessonguard install"] = "no agent has the hook yet, so nothing fires"
    return Standing(len(live_guards(repo)), agents, steps)


def _steps_to_trunk(repo: Repository) -> dict[str, str]:
    trunk = repo.trunk
    if project.uncommitted(repo):
        return {"lessonguard init": f"to commit its files: guards fire once they are on {trunk.name}"}
    if not _is_ahead(repo):
        return {}
    if current_branch(repo) != trunk.branch:
        return {f"merge this branch into {trunk.branch}": f"guards fire once they are on {trunk.name}"}
    return {push_command(repo): f"guards fire once they are on {trunk.name}"}


def _is_ahead(repo: Repository) -> bool:
    """Whether HEAD has guards or settings that the trunk lacks."""
    if not repo.trunk.commit:
        return True
    paths = [repo.working.guards.folder, repo.working.settings.path]
    return bool(repo.git.attempt("diff", "--name-only", f"{repo.trunk.commit}...HEAD", "--", *paths))
