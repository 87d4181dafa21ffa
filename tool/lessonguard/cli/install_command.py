import sys

import click

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import PROJECT, USER
from lessonguard.cli.agent_choice import agent_options, chosen_scope, shown_path
from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.repo.repository import Repository
from lessonguard.setup.agent_files import Outcome
from lessonguard.workflows.installing import install_hooks


@click.command()
@agent_options
@json_option
def command(names: tuple[str, ...], local: bool, user: bool, as_json: bool) -> None:
    """Add the hook, and a skill for recording lessons, to the agents on this machine or to those named.

    AGENT is claude, codex, gemini, copilot, opencode or cursor. Other hooks and settings stay as they are.
    """
    repo = Repository()
    scope = chosen_scope(local, user)
    installed = install_hooks(repo, names, scope)
    outcome = installed.outcome
    faults = installed.faults
    if as_json:
        print_json(
            {
                "written": [shown_path(repo, path) for path in outcome.changed],
                "kept": [shown_path(repo, path) for path in dict.fromkeys(outcome.kept)],
                "agents": [{"name": name, "problem": fault} for name, fault in faults.items()],
            }
        )
    else:
        _report(repo, scope, outcome, faults)
    if outcome.failures:
        sys.exit(1)


def _report(repo: Repository, scope: str, outcome: Outcome, faults: dict[str, str | None]) -> None:
    for path in outcome.changed:
        say(f"Wrote {shown_path(repo, path)}")
    if not outcome.changed and not outcome.failures:
        say("Installed already.")
    for path in dict.fromkeys(outcome.kept):
        say(f"Kept the edits in {shown_path(repo, path)}. For this version's text, take ours out and run this again.")
    for root in outcome.unshared:
        say(f"{root} is gone, so its guards are no longer shared.")
    for name, fault in faults.items():
        if not fault:
            say(f"{AGENTS[name].title}: the hook answers.")
    warn(*dict.fromkeys(faults.values()))
    installed = faults.keys() - outcome.failures.keys()
    if installed:
        _say_next_steps(scope, sorted(installed), bool(outcome.changed))


def _say_next_steps(scope: str, names: list[str], has_changes: bool) -> None:
    for name in names:
        if trust := AGENTS[name].trust:
            say(trust.after_install)
    if scope == USER:
        say("This repository's guards now fire in all of your projects.")
    step = "restart the agent"
    if scope == PROJECT and has_changes:
        step = f"commit the files that `git status` shows, and {step}"
    say("", f"Next: {step}. `lessonguard doctor` checks everything.")
