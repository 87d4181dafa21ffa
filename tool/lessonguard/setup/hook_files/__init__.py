"""An agent's hook file: find our entries in it, and put them in or take them out while all else stays."""

from pathlib import Path

from lessonguard.agents.record import PROGRAM, SCOPES, Agent
from lessonguard.errors import UserError
from lessonguard.setup.hook_files.base import HookFile, read_if_there
from lessonguard.setup.hook_files.plugin import PluginFile
from lessonguard.setup.hook_files.settings import SettingsFile


def open_hook_file(agent: Agent, root: Path, scope: str) -> HookFile:
    if agent.plugin:
        return PluginFile(agent, root, scope, agent.plugin)
    return SettingsFile(agent, root, scope)


def has_hook(agent: Agent, root: Path, scope: str) -> bool:
    """A file that cannot be read counts as having none."""
    try:
        return open_hook_file(agent, root, scope).is_installed
    except UserError:
        return False


def scopes_with_hook(agents: list[Agent], root: Path) -> list[str]:
    """The scopes in which one of these agents has our entry."""
    return [scope for scope in SCOPES if any(has_hook(agent, root, scope) for agent in agents)]


def may_hold_entries(path: Path) -> bool:
    """For a file that cannot be parsed."""
    try:
        return PROGRAM.encode() in (read_if_there(path) or b"")
    except UserError:
        return path.is_file()
