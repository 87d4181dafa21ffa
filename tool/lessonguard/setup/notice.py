"""The line for the person who starts an agent, and the start of learning from history.

The hook runs this as a process, as it imports nothing of this layer.
"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import LOCAL, PROJECT, SCOPES, USER, Agent
from lessonguard.errors import UserError
from lessonguard.match.guard import Guard
from lessonguard.repo import status
from lessonguard.repo.background import Background
from lessonguard.repo.drafts import Drafts
from lessonguard.repo.repository import Repository
from lessonguard.setup.coverage import limits, live_guards, shortfalls
from lessonguard.setup.hook_files import may_hold_entries, open_hook_file
from lessonguard.setup.hook_files.base import HookFile
from lessonguard.setup.install import cover_subdirectories
from lessonguard.setup.learning import start_learning
from lessonguard.setup.switches import switches


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("roots", nargs="*", help="the clones whose guards apply")
    parser.add_argument("--agent", help="also report on this agent's entries, and on `install --user`")
    parser.add_argument("--project", help="the clone that the agent works in, if its guards apply")
    options = parser.parse_args()

    parts = [_about_clone(root) for root in options.roots]
    if options.agent:
        parts += [fault.short for fault in status.shared_faults()]
    if agent := AGENTS.get(options.agent):
        guards = _guards_of(options.roots)
        parts += _about_entries(agent, options.project, guards)
        parts += limits(agent, guards)
        if options.project:
            with suppress(UserError, OSError):  # `doctor` reports the missing copy
                if cover_subdirectories(Repository(options.project), agent):
                    parts.append(f"added the hook to {agent.files[1]}, so that it runs in subdirectories too")
    if options.project in options.roots:
        _say_and_learn(Repository(options.project), parts)
    else:
        _say(parts)


def _say(parts: list[str]) -> None:
    sys.stdout.write("; ".join(part for part in dict.fromkeys(parts) if part))
    sys.stdout.flush()


def _say_and_learn(repo: Repository, parts: list[str]) -> None:
    drafts = Drafts(repo)
    unheard = drafts.unannounced()
    if unheard:
        parts = [*parts, f"new drafts learned from your history: {len(unheard)} (`lessonguard review`)"]
    _say(parts)  # fails if the hook has stopped waiting, and then the drafts stay new
    with suppress(OSError):  # `doctor` finds an unwritable folder by itself
        drafts.note_announced(unheard)
        if Background(repo).is_due and any(map(_keeps_transcripts, AGENTS.values())):
            start_learning(repo)


def _keeps_transcripts(agent: Agent) -> bool:
    if not agent.transcripts:
        return False
    return any(any(agent.user_folder.glob(pattern)) for pattern in agent.transcripts.folders)


def _about_clone(root: str) -> str:
    try:
        return status.notice(Repository(root))
    except Exception:  # a crash would say nothing, which looks like health
        return "the guards could not be checked (`lessonguard doctor`)"


def _guards_of(roots: list[str]) -> list[Guard]:
    guards = []
    for root in roots:
        with suppress(Exception):  # `_about_clone` has said so
            guards += live_guards(Repository(root))
    return guards


def _about_entries(agent: Agent, project: str | None, guards: list[Guard]) -> list[str]:
    root = Path(project or Path.home())
    parts = []
    for scope in SCOPES if project else [USER]:
        try:
            file = open_hook_file(agent, root, scope)
        except UserError:
            if may_hold_entries(agent.hook_file(root, scope)):
                parts.append(f"the {scope} hook file cannot be read (`lessonguard doctor`)")
            continue
        if file.is_installed:
            parts += _about_gaps(file, root, guards)
            parts += [f"{off.setting} switches the hook off (`lessonguard doctor`)" for off in switches(file, root)]
    return parts


def _about_gaps(file: HookFile, root: Path, guards: list[Guard]) -> list[str]:
    agent = file.agent
    remedy = agent.install_command(file.scope)
    if file.scope == LOCAL and agent.needs_local_copy and may_hold_entries(agent.hook_file(root, PROJECT)):
        remedy = agent.install_command(PROJECT)  # that mends the project's file and its copy
    return [f"{lack.text} (`{remedy}`)" for lack in shortfalls(file, guards) if lack.is_serious]


if __name__ == "__main__":
    main()
