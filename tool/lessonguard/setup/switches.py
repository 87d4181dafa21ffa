"""The settings by which an agent skips hooks. They are someone's decision, so we only report them."""

import tomllib
from pathlib import Path
from typing import Any

from lessonguard.agents.record import Installation, Switch
from lessonguard.rules.sizes import read_whole
from lessonguard.setup.hook_files.base import HookFile
from lessonguard.setup.json_text import JsonText


def switches(file: HookFile, root: Path) -> list[Switch]:
    """The settings in force that keep the agent from running this file's entries."""
    if not file.agent.switches:
        return []
    return file.agent.switches(installation(file, root))


def installation(file: HookFile, root: Path) -> Installation:
    return Installation(file.agent, root, file.scope, file.entries(), _read_settings)


def _read_settings(path: Path) -> Any:
    try:
        text = read_whole(path).decode()
        if path.suffix == ".toml":
            return tomllib.loads(text)
        return JsonText(text).data
    except (OSError, ValueError):  # the agent gets no setting from such a file either
        return None
