import shlex
import sys
from dataclasses import asdict
from typing import Any

import click

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import PROJECT, scope_options
from lessonguard.cli.agent_choice import agent_options, chosen_scope, shown_path
from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.errors import WrongCallError
from lessonguard.repo.repository import Repository
from lessonguard.setup.agent_files import Outcome
from lessonguard.setup.hook_files import scopes_with_hook
from lessonguard.setup.purge import Purged, purge
from lessonguard.setup.uninstall import uninstall


@click.command()
@agent_options
@click.option("--purge", "purges", is_flag=True, help="Also remove this clone's branches and state of ours.")
@json_option
def command(names: tuple[str, ...], local: bool, user: bool, purges: bool, as_json: bool) -> None:
    """Take the hook and the skill out of all agents, or of those named. Lessons and guards stay.

    --purge puts proposed lessons back in the checkout, then deletes local proposals, the ledger, drafts, logs and the
    index. It keeps whatever holds the only copy of your text, and changes no remote.
    """
    if purges and names:
        raise WrongCallError("All agents share what --purge removes. Name no agent with it.")
    repo = Repository()
    agents = [agent for name, agent in AGENTS.items() if name in names or not names]
    scope = chosen_scope(local, user)
    outcome = uninstall(repo, agents, scope)
    purged = purge(repo) if purges else None
    if as_json:
        print_json(_as_json(repo, outcome, purged))
    else:
        _report(repo, scope, outcome)
        if purged:
            _report_purge(repo, purged)
        _say_entries_left(scopes_with_hook(agents, repo.root), scope, names)
    warn(*outcome.failures.values())
    if outcome.failures:
        sys.exit(1)


def _as_json(repo: Repository, outcome: Outcome, purged: Purged | None) -> dict[str, Any]:
    paths = {"changed": outcome.changed, "kept": outcome.kept, "copies": outcome.copies}
    report: dict[str, Any] = {key: [shown_path(repo, path) for path in listed] for key, listed in paths.items()}
    if purged:
        report["purged"] = asdict(purged) | {"kept_files": [shown_path(repo, path) for path in purged.kept_files]}
    return report


def _report_purge(repo: Repository, purged: Purged) -> None:
    for branch, tip in purged.deleted_branches.items():
        say(f"Deleted the branch {branch} (was {tip[:10]})")
    say("Removed this clone's drafts, memory, logs, mutes and index.")
    for branch in purged.kept_branches:
        say(f"Left the branch {branch}, as it is checked out or may hold your own work. `git branch -D` deletes it.")
    for path in purged.kept_files:
        say(f"Left {shown_path(repo, path)}, as it is the only copy of your text.")
    remote = repo.trunk.remote
    if remote and purged.remote_branches:
        command = shlex.join(["git", "push", remote, "--delete", *purged.remote_branches])
        say(f"{remote} was left alone. To delete our branches there, for everyone: {command}")


def _report(repo: Repository, scope: str, outcome: Outcome) -> None:
    for path in outcome.changed:
        say(f"Took lessonguard out of {shown_path(repo, path)}")
    for path in outcome.copies:
        say(f"An entry had edits, so the file as it was is saved as {shown_path(repo, path)}")
    for path in outcome.kept:
        say(f"Left {shown_path(repo, path)}, as it has edits.")
    if outcome == Outcome():
        say("Nothing of lessonguard is installed there. `lessonguard doctor` lists the entries that exist.")
    if outcome.changed and scope == PROJECT:
        say("If these files are committed, commit this too, or undo it with `git restore`.")


def _say_entries_left(scopes: list[str], uninstalled: str, names: tuple[str, ...]) -> None:
    for scope in scopes:
        if scope == uninstalled:
            say(f"The {scope} entry still runs. Take it out by hand.")
        else:
            command = " ".join(["lessonguard uninstall", *names, *scope_options(scope)])
            say(f"The {scope} entry still runs. Next: {command}")
