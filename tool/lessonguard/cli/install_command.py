import click

from lessonguard.cli.agent_choice import agent_options, chosen_scope, shown
from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.errors import UserError
from lessonguard.repo.repository import Repository
from lessonguard.setup.agents import AGENTS, PROJECT, USER
from lessonguard.setup.hook_files import HookFile
from lessonguard.setup.install import install
from lessonguard.setup.probe import probe


@click.command()
@agent_options
@json_option
def command(names: tuple[str, ...], local: bool, user: bool, as_json: bool) -> None:
    """Add the hook, and a skill for recording lessons, to the agents on this machine or to those named.

    AGENT is claude, codex, gemini, copilot, opencode or cursor. Other hooks and settings stay as they are.
    """
    repo, scope = Repository(), chosen_scope(local, user)
    agents = [agent for name, agent in AGENTS.items() if (name in names if names else agent.is_on_machine)]
    if not agents:
        raise UserError(f"No agent was found on this machine. Name one: lessonguard install {'|'.join(AGENTS)}")
    changed = [shown(repo, path) for path in install(repo, agents, scope)]
    repo.index()  # so that neither the probe nor the first real call waits for it
    files = [HookFile(agent, repo.root, scope) for agent in agents]
    files = [file if file.is_installed else HookFile(file.agent, repo.root, PROJECT) for file in files]
    faults = {file.agent.name: probe(file, repo.root) for file in files}
    if as_json:
        print_json({"written": changed, "agents": [{"name": name, "problem": fault} for name, fault in faults.items()]})
        return
    say(*[f"Wrote {path}" for path in changed] or ["Installed already."])
    for agent in agents:
        if not faults[agent.name]:
            say(f"{agent.title}: the hook answers.")
    warn(*dict.fromkeys(faults.values()))
    if "codex" in faults:
        say("Codex runs a hook only once you trust it: start `codex` here and accept its review.")
    if scope == USER:
        say("This repository's guards now fire in all of your projects.")
    commit = "commit these files for your team, and " if scope == PROJECT and changed else ""
    say("", f"Next: {commit}restart the agent. `lessonguard doctor` checks everything.")
