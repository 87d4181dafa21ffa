"""Add the hook and the skill to agents. One agent's fault does not stop the others."""

from pathlib import Path

from lessonguard.agents.record import LOCAL, PROJECT, USER, Agent
from lessonguard.clone import clone_at, shared_roots
from lessonguard.errors import UserError
from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import write_file
from lessonguard.setup import written
from lessonguard.setup.agent_files import (
    Outcome,
    Plan,
    carry_out,
    explained,
    set_excluded,
    set_shared_roots,
    shared_roots_but,
)
from lessonguard.setup.hook_files import has_hook, open_hook_file
from lessonguard.setup.hook_files.base import HookFile, read_if_there
from lessonguard.setup.hook_files.settings import find_entries
from lessonguard.setup.json_text import JsonText
from lessonguard.setup.origin import shareable_source
from lessonguard.setup.templates import template
from lessonguard.state.logs import fingerprint


def install(repo: Repository, agents: list[Agent], scope: str) -> Outcome:
    outcome = Outcome()
    source = shareable_source()
    for agent in agents:
        try:
            _install_one(repo, agent, scope, source, outcome)
        except (UserError, OSError) as error:
            outcome.failures[agent.name] = explained(error)
    if len(outcome.failures) < len(agents) or outcome.changed:
        if scope == USER:
            outcome.unshared = [root for root in shared_roots() if not clone_at(root)]
            set_shared_roots([*shared_roots_but(repo.clone.root, *outcome.unshared), repo.clone.root])
        repo.trust()
    return outcome


def _install_one(repo: Repository, agent: Agent, scope: str, source: str, outcome: Outcome) -> None:
    file = open_hook_file(agent, repo.root, scope)
    if scope == LOCAL and _is_tracked(repo, file.path):
        if has_hook(agent, repo.root, PROJECT):
            return
        remedy = f"Run `lessonguard install {agent.name}` or `lessonguard install {agent.name} --user`."
        raise UserError(f"{agent.title} has one hook file in a project, and that is committed here. {remedy}")
    plan: Plan = {file.path: file.with_entries(source)}
    if file.is_edited:
        outcome.kept.append(file.path)

    plan |= _plan_skill(repo, agent, scope, outcome)
    outcome.changed += carry_out(repo, plan, scope)
    if scope != USER:
        set_excluded(repo, list(plan), hidden=scope == LOCAL)
    if scope == PROJECT and agent.needs_local_copy:
        outcome.changed += _copy_to_local_file(repo, agent)


def _plan_skill(repo: Repository, agent: Agent, scope: str, outcome: Outcome) -> Plan:
    skill = agent.skill_file(repo.root, scope)
    content = read_if_there(skill)
    if content and not written.is_unedited_file(content):
        outcome.kept.append(skill)
        return {}
    if scope == LOCAL and _is_tracked(repo, skill):
        return {}
    return {skill: written.sealed(template("SKILL.md"))}


def cover_subdirectories(repo: Repository, agent: Agent) -> list[Path]:
    """Give a checkout that came with the project's entries the local copy that `install` makes.

    It is done once, so that a person who takes the copy out is left in peace.
    """
    if not agent.needs_local_copy or _copy_mark(repo, agent).exists():
        return []
    if not has_hook(agent, repo.root, PROJECT) or has_hook(agent, repo.root, LOCAL):
        return []
    return _copy_to_local_file(repo, agent)


def _copy_to_local_file(repo: Repository, agent: Agent) -> list[Path]:
    """Started in a subdirectory, the agent loads only this file. At the root it runs two equal commands once."""
    local = open_hook_file(agent, repo.root, LOCAL)
    if _is_tracked(repo, local.path):
        return []
    project = open_hook_file(agent, repo.root, PROJECT)
    mark = _copy_mark(repo, agent)
    local.source = project.source
    document = JsonText((local.with_entries("") or b"").decode(errors="surrogateescape"))
    copied_before = (read_if_there(mark) or b"").decode().split()
    copied = _copy_timeouts(project, document, copied_before)
    set_excluded(repo, [local.path], hidden=True)
    changed = carry_out(repo, {local.path: document.text.encode(errors="surrogateescape")}, LOCAL)
    write_file(mark, " ".join(copied).encode())
    return changed


def _copy_timeouts(project: HookFile, local: JsonText, copied_before: list[str]) -> list[str]:
    """Of two equal commands it is the local one that runs, so it takes the project's timeout unless it has its own."""
    agent = project.agent
    key = agent.timeout_key
    timeouts = {entry.event: entry.handler.get(key) for entry in project.entries()}
    copied = []
    for entry in find_entries(agent, local):
        old = entry.handler.get(key)
        new = timeouts.get(entry.event)
        is_ours = written.is_unedited_field(agent, key, old) or f"{entry.event}={old}" in copied_before
        if is_ours and isinstance(new, int):
            local.replace((*entry.route, key), new)
            copied.append(f"{entry.event}={new}")
    return copied


def _copy_mark(repo: Repository, agent: Agent) -> Path:
    """This file says that the local copy was made, and lists the timeouts that were copied into it."""
    return repo.state / "local-entries" / fingerprint(agent.name, str(repo.root))


def _is_tracked(repo: Repository, file: Path) -> bool:
    return bool(repo.git.attempt("ls-files", "--", str(file)))
