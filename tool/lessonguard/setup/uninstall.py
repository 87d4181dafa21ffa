"""Take the hook and the skill out of agents. One agent's fault does not stop the others."""

from pathlib import Path

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import LOCAL, PROJECT, SCOPES, USER, Agent
from lessonguard.errors import UserError
from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import write_file
from lessonguard.setup import written
from lessonguard.setup.agent_files import (
    Outcome,
    carry_out,
    explained,
    set_excluded,
    set_shared_roots,
    shared_roots_but,
)
from lessonguard.setup.hook_files import has_hook, may_hold_entries, open_hook_file, scopes_with_hook
from lessonguard.setup.hook_files.base import HookFile, read_if_there
from lessonguard.state.logs import fingerprint


def uninstall(repo: Repository, agents: list[Agent], scope: str) -> Outcome:
    outcome = Outcome()
    for agent in agents:
        try:
            _uninstall_one(repo, agent, scope, outcome)
        except (UserError, OSError) as error:
            if may_hold_entries(agent.hook_file(repo.root, scope)):
                outcome.failures[agent.name] = explained(error)
    if scope == USER and not outcome.failures and USER not in scopes_with_hook(list(AGENTS.values()), repo.root):
        set_shared_roots(shared_roots_but(repo.clone.root))
    return outcome


def _uninstall_one(repo: Repository, agent: Agent, scope: str, outcome: Outcome) -> None:
    file = open_hook_file(agent, repo.root, scope)
    if not file.is_installed:
        return
    _take_out(repo, file, outcome)
    if scope == PROJECT and agent.needs_local_copy and has_hook(agent, repo.root, LOCAL):
        _take_out(repo, open_hook_file(agent, repo.root, LOCAL), outcome)
    if scope == LOCAL and not agent.has_local_file:
        set_excluded(repo, [file.path], hidden=False)
    _remove_skill(repo, agent, scope, outcome)


def _remove_skill(repo: Repository, agent: Agent, scope: str, outcome: Outcome) -> None:
    skill = agent.skill_file(repo.root, scope)
    content = read_if_there(skill)
    if content is None or _is_needed(repo, skill):
        return
    if not written.is_unedited_file(content):
        outcome.kept.append(skill)
        return
    outcome.changed += carry_out(repo, {skill: None}, scope)
    if scope == LOCAL:
        set_excluded(repo, [skill], hidden=False)


def _take_out(repo: Repository, file: HookFile, outcome: Outcome) -> None:
    content = file.without_entries()
    if file.content and file.is_edited and content != file.content:
        # A timeout or a matcher cannot stay without its entry.
        name = f"{file.agent.name}-{fingerprint(file.content.hex())}-{file.path.name}"
        copy = repo.state / "uninstalled" / name
        write_file(copy, b"")
        copy.chmod(0o600)  # settings may hold keys
        write_file(copy, file.content)
        outcome.copies.append(copy)
    outcome.changed += carry_out(repo, {file.path: content}, file.scope)
    if has_hook(file.agent, repo.root, file.scope):
        outcome.kept.append(file.path)


def _is_needed(repo: Repository, skill: Path) -> bool:
    """Several agents read one folder of skills."""
    for agent in AGENTS.values():
        for scope in SCOPES:
            if agent.skill_file(repo.root, scope) == skill and has_hook(agent, repo.root, scope):
                return True
    return False
