"""Run an installed entry as its agent would, with a call on which a stand-in guard fires."""

import json
import os
import re
import sys
from pathlib import Path

from lessonguard import processes
from lessonguard.agents.record import PROGRAM, Agent
from lessonguard.index import PROBE, PROBE_VARIABLE
from lessonguard.match.guard import Guard
from lessonguard.setup.coverage import shortfalls
from lessonguard.setup.entries import FALLBACK
from lessonguard.setup.hook_files.base import HookFile
from lessonguard.setup.hook_files.settings import CALL
from lessonguard.setup.switches import switches
from lessonguard.system import find_program

# Hook files come with a repository, so nothing but a plain call of our program is run from one.
_PLAIN = re.compile(rf"(/[\w/.-]+/)?{PROGRAM}( --\w+)*({FALLBACK})?(; exit 0)?")
# What may follow our call in an edited command, if its answer is still to reach the agent.
_HARMLESS_END = re.compile(rf"( 2>>? ?[^\s;&|]+)?({FALLBACK})?\s*($|;|&&|\|\||\n)")
_WEAKENING_KEYS = ("async", "asyncRewake", "if")
_SECONDS = 15


def problems(file: HookFile, root: Path, guards: list[Guard]) -> list[str]:
    """Why the file's entries would not guard every call, each with its remedy."""
    found = []
    for switch in switches(file, root):
        found.append(f"{switch.setting} in {switch.place} switches the hook off. Remove that setting.")
    for shortfall in shortfalls(file, guards):
        if shortfall.is_serious:
            found.append(f"Calls go unchecked, as {shortfall.text}. {remedy_for_gaps(file)}")
    for entry in file.entries():
        if entry.event in file.agent.tool_events:
            for key in _WEAKENING_KEYS:
                if entry.handler.get(key):
                    found.append(f"With `{key}`, the entry for {entry.event} cannot stop every call. Remove that key.")
    if not found and (fault := _probe(file, root)):
        found.append(fault)
    return found


def remedy_for_gaps(file: HookFile) -> str:
    command = file.agent.install_command(file.scope)
    if file.agent.plugin and file.is_edited:  # `install` leaves that alone
        return f"Put it in, or delete the file and run `{command}`."
    return f"Run `{command}`."


def _runnable(command: str) -> str | None:
    """The command if it is plain. Of an edited one, our call alone."""
    if _PLAIN.fullmatch(command):
        return command
    found = CALL.search(command)
    if not found or not _PLAIN.fullmatch(found["call"]):
        return None
    if "exit 0" in command[found.end() :] and _HARMLESS_END.match(command, found.end()):
        return found["call"]
    return None


def _probe(file: HookFile, root: Path) -> str | None:
    agent = file.agent
    # A plugin has no entries, and runs this.
    event = ""
    command = " ".join([PROGRAM, *agent.arguments(file.scope)])
    for entry in file.entries():
        if entry.event not in agent.tool_events:
            continue
        runnable = _runnable(entry.command)
        if runnable is None:
            return (
                f"Its entry for {entry.event} was changed so that the answer may not reach the agent, and was not run. "
                f"Give your own command a hook of its own, and leave `{PROGRAM}; exit 0` in this one."
            )
        if entry.event in agent.events_in(agent.adapter.warns)[-1:]:
            event = entry.event
            command = runnable
    if command.startswith(PROGRAM) and not find_program(PROGRAM):
        return _not_on_path()
    payload = agent.adapter.sample_payload(event, command=PROBE, conversation=PROBE) | {"cwd": str(root)}
    return _run(_as_started_by(agent, command), json.dumps(payload), root)


def _as_started_by(agent: Agent, command: str) -> str | list[str]:
    """On Windows no agent uses cmd, which is the shell that a string would get."""
    if sys.platform != "win32":
        return command
    if not agent.plugin:
        if agent.name == "claude" and (bash := _git_bash()):
            return [bash, "-c", command]
        if powershell := find_program("pwsh") or find_program("powershell"):
            return [powershell, "-NoProfile", "-NonInteractive", "-Command", command]
    return re.split("[;`|]", command)[0].split()


def _git_bash() -> str | None:
    """Found beside git, as the `bash` on PATH may be that of WSL."""
    if chosen := os.environ.get("CLAUDE_CODE_GIT_BASH_PATH"):
        return find_program(chosen)
    for folder in Path(find_program("git") or "").parents[:3]:
        if (folder / "bin/bash.exe").is_file():
            return str(folder / "bin/bash.exe")
    return None


def _not_on_path() -> str:
    folder = Path(sys.argv[0]).absolute().parent
    if not (folder / PROGRAM).exists():
        folder = Path(sys.executable).parent
    remedy = f'Add `export PATH="$PATH:{folder}"` to your shell\'s profile'
    if sys.platform == "win32":
        remedy = f'Add {folder} to Path under "Edit environment variables for your account" and open a new terminal'
    return f"{PROGRAM} is not on PATH, so the agent will not find it. {remedy}, or install lessonguard with pipx."


def _run(command: str | list[str], payload: str, root: Path) -> str | None:
    environment = {**os.environ, PROBE_VARIABLE: "1", "CLAUDE_PROJECT_DIR": str(root)}
    try:
        done = processes.run(command, seconds=_SECONDS, stdin=payload, folder=root, env=environment)
    except processes.TimedOutError:
        return f"Its entry gave no answer in {_SECONDS} seconds. Run `lessonguard compile` to see why."
    if f"[lesson:{PROBE}]" in done.out:
        return None
    fault = "Its entry did not answer a probe."
    if done.err:
        fault += f" It said: {done.err.splitlines()[-1]}"
    return f"{fault} Run `lessonguard compile`, or install lessonguard again."
