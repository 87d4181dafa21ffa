"""Run an installed entry as its agent would, with a call on which a stand-in guard fires."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from lessonguard.hook.index import PROBE
from lessonguard.setup.agents import PROGRAM, arguments
from lessonguard.setup.hook_files import HookFile

# Hook files come with a repository, so nothing but a plain call of our program is run from one.
_PLAIN = re.compile(rf"(/[\w/.-]+/)?{PROGRAM}( --\w+)*( \|\| echo '[^']*')?(; exit 0)?")


def probe(file: HookFile, root: Path) -> str | None:
    """What is wrong with the entry, with the remedy."""
    agent = file.agent
    reinstall = f"Run `{' '.join(['lessonguard install', agent.name, *arguments(file.scope)])}`."
    event = agent.tool_events[-1] if agent.tool_events else ""
    command = " ".join([PROGRAM, *arguments(file.scope)]) if file.is_plugin else file.commands.get(event, "")
    if not _PLAIN.fullmatch(command):
        return f"Its entry is missing a part or was changed, and was not run. {reinstall}"
    if command.startswith(PROGRAM) and not shutil.which(PROGRAM):
        folder = Path(sys.argv[0]).absolute().parent
        folder = folder if (folder / PROGRAM).exists() else Path(sys.executable).parent
        return (
            f"{PROGRAM} is not on PATH, so the agent will not find it. "
            f'Add `export PATH="$PATH:{folder}"` to your shell\'s profile, or install lessonguard with pipx.'
        )
    environment = {**os.environ, "LESSONGUARD_PROBE": "1", "CLAUDE_PROJECT_DIR": str(root)}
    payload = json.dumps(_payload(agent.name, event) | {"cwd": str(root)}).encode()
    try:
        done = subprocess.run(
            command, shell=True, input=payload, cwd=root, env=environment, capture_output=True, timeout=15
        )
    except subprocess.TimeoutExpired:
        return "Its entry gave no answer in 15 seconds. Run `lessonguard compile` to see why."
    if f"[lesson:{PROBE}]".encode() in done.stdout:
        return None
    said = "".join(f" It said: {line}" for line in done.stderr.decode(errors="replace").splitlines()[-1:])
    return f"Its entry did not answer a probe.{said} Run `lessonguard compile`, or install lessonguard again."


def _payload(agent: str, event: str) -> dict[str, Any]:
    call = {"command": PROBE}
    usual = {"hook_event_name": event, "session_id": PROBE, "tool_name": "Bash", "tool_input": call}
    special: dict[str, dict[str, Any]] = {
        "codex": usual | {"turn_id": PROBE},
        "gemini": usual | {"tool_name": "run_shell_command"},
        "cursor": usual | {"tool_name": "Shell", "cursor_version": PROBE},
        "copilot": {"sessionId": PROBE, "toolName": "bash", "toolArgs": call},
        "opencode": {"input": {"tool": "bash", "sessionID": PROBE}, "output": {"args": call}},
    }
    return special.get(agent, usual)
