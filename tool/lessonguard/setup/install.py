"""Add the hook and the skill to agents, and take them out again. Every file is read before any is written."""

import os
from contextlib import suppress
from pathlib import Path

from lessonguard.errors import UserError
from lessonguard.hook.clone import shared_list_path, shared_roots
from lessonguard.repo.repository import Repository
from lessonguard.rules.trees import write_file
from lessonguard.setup.agents import AGENTS, LOCAL, PROJECT, SCOPES, USER, Agent
from lessonguard.setup.hook_files import HookFile
from lessonguard.setup.launcher import tune_launcher
from lessonguard.setup.origin import shareable_source
from lessonguard.setup.templates import template

_SKILL_MARK = b"Written by `lessonguard install`"
Plan = dict[Path, bytes | None]


def install(repo: Repository, agents: list[Agent], scope: str) -> list[Path]:
    """Returns the files that changed."""
    plan: Plan = {}
    source = shareable_source()
    for agent in agents:
        file, skill = HookFile(agent, repo.root, scope), agent.skill_file(repo.root, scope)
        if scope == LOCAL and _is_tracked(repo, file.path):
            if HookFile(agent, repo.root, PROJECT).is_installed:
                continue
            remedy = f"Run `lessonguard install {agent.name}` or `lessonguard install {agent.name} --user`."
            raise UserError(f"{agent.title} has one hook file in a project, and that is committed here. {remedy}")
        plan[file.path] = file.with_entries(source)
        if (not skill.exists() or _is_our_skill(skill)) and not (scope == LOCAL and _is_tracked(repo, skill)):
            plan[skill] = template("SKILL.md").encode()
    changed = _carry_out(repo, plan, scope)
    if scope == USER:
        _share(repo, True)
    else:
        _exclude(repo, list(plan), scope == LOCAL)
    repo.trust()
    tune_launcher()
    return changed


def uninstall(repo: Repository, agents: list[Agent], scope: str) -> list[Path]:
    files = [file for agent in agents if (file := HookFile(agent, repo.root, scope)).is_installed]
    plan: Plan = {file.path: file.without_entries() for file in files}
    places = [(agent, other) for agent in AGENTS.values() for other in ([USER] if scope == USER else [PROJECT, LOCAL])]
    staying = [agent for agent, other in places if (agent not in agents or other != scope) and _has(repo, agent, other)]
    needed = {agent.skill_file(repo.root, scope) for agent in staying}
    for skill in {file.agent.skill_file(repo.root, scope) for file in files} - needed:
        if _is_our_skill(skill):
            plan[skill] = None
    changed = _carry_out(repo, plan, scope)
    if scope == LOCAL:
        _exclude(repo, list(plan), False)
    elif scope == USER and not staying:
        _share(repo, False)
    return changed


def remaining(repo: Repository, agents: list[Agent]) -> list[str]:
    """The scopes in which one of these agents has our entry."""
    return [scope for scope in SCOPES if any(_has(repo, agent, scope) for agent in agents)]


def _has(repo: Repository, agent: Agent, scope: str) -> bool:
    try:
        return HookFile(agent, repo.root, scope).is_installed
    except UserError:
        return False


def _is_our_skill(file: Path) -> bool:
    return file.is_file() and _SKILL_MARK in file.read_bytes()


def _is_tracked(repo: Repository, file: Path) -> bool:
    return bool(repo.git.attempt("ls-files", "--", str(file)))


def _carry_out(repo: Repository, plan: Plan, scope: str) -> list[Path]:
    plan = {
        file: content for file, content in plan.items() if content != (file.read_bytes() if file.exists() else None)
    }
    for file in plan:
        if scope != USER and not file.resolve().is_relative_to(repo.root):
            raise UserError(f"{file} is a link that leaves the repository. Replace it, or use --user.")
    for file, content in plan.items():
        if content is not None or file.is_symlink():  # a link, as into someone's dotfiles, stays a link
            write_file(file.resolve(), content or b"{}\n")
        else:
            file.unlink()
            with suppress(OSError):
                for folder in [
                    folder for folder in file.parents[:3] if folder not in (Path.home(), *Path.home().parents)
                ]:
                    folder.rmdir()
    return list(plan)


def _exclude(repo: Repository, files: list[Path], hidden: bool) -> None:
    """Keep a clone's own files out of `git status` and `git add`."""
    path = Path(repo.clone.common, "info", "exclude")
    old = path.read_bytes().splitlines() if path.exists() else []
    ours = [b"/" + file.relative_to(repo.root).as_posix().encode() for file in files]
    new = [line for line in old if line not in ours] + ours * hidden
    if sorted(new) != sorted(old):
        write_file(path, b"".join(line + b"\n" for line in new))


def _share(repo: Repository, shared: bool) -> None:
    roots = [root for root in shared_roots() if root != repo.clone.root] + [repo.clone.root] * shared
    if roots != shared_roots():
        write_file(Path(shared_list_path()), b"".join(os.fsencode(root) + b"\n" for root in roots))
