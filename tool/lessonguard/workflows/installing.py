"""Add the hook to coding agents, and check that it answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import PROJECT, Agent
from lessonguard.errors import UserError
from lessonguard.match.guard import Guard
from lessonguard.repo.repository import Repository
from lessonguard.setup.agent_files import Outcome
from lessonguard.setup.coverage import live_guards
from lessonguard.setup.hook_files import open_hook_file
from lessonguard.setup.install import install
from lessonguard.setup.probe import problems


@dataclass(frozen=True)
class Installed:
    outcome: Outcome
    faults: dict[str, str | None]  # by agent; None if its hook answers


def install_hooks(repo: Repository, names: Sequence[str], scope: str) -> Installed:
    """With no names, for the agents on this machine."""
    if names:
        agents = [agent for name, agent in AGENTS.items() if name in names]
    else:
        agents = [agent for agent in AGENTS.values() if agent.is_on_machine]
    if not agents:
        raise UserError(f"No agent was found on this machine. Name one: lessonguard install {'|'.join(AGENTS)}")
    outcome = install(repo, agents, scope)
    guards = live_guards(repo)  # this builds the index, so neither the probe nor the first real call waits for it
    faults = {}
    for agent in agents:
        faults[agent.name] = outcome.failures.get(agent.name) or _fault(repo, agent, scope, guards)
    return Installed(outcome, faults)


def _fault(repo: Repository, agent: Agent, scope: str, guards: list[Guard]) -> str | None:
    file = open_hook_file(agent, repo.root, scope)
    if not file.is_installed:  # the project's entry made a local one needless
        file = open_hook_file(agent, repo.root, PROJECT)
    return " ".join(problems(file, repo.root, guards)) or None
