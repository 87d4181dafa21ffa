import sys

import click

from lessonguard.cli.consent import consent_to_commit, consent_to_push
from lessonguard.cli.ids import ids_argument
from lessonguard.cli.output import json_option, print_json, reasons_as_json, say, warn
from lessonguard.match.guard import ACTIONS
from lessonguard.repo.repository import Repository
from lessonguard.repo.status import push_command, unpushed
from lessonguard.text.printing import some
from lessonguard.workflows.accepting import Accepted, accept_named


@click.command()
@ids_argument
@click.option("--push", is_flag=True, help="Push the merge, which makes the guards live for everyone.")
@click.option(
    "--action",
    type=click.Choice(ACTIONS),
    help="What the guards do when they fire. For a set, the most that they may do.",
)
@click.option("--yes", "-y", is_flag=True, help="Agree to commit and push text that was taken from your history.")
@json_option
def command(ids: tuple[str, ...], push: bool, action: str | None, yes: bool, as_json: bool) -> None:
    """Merge drafts and proposals into the trunk, after running the gate on the merged result.

    It works from any branch, and leaves unsaved work alone. --push also sends the commit that `init` made, if that is
    still waiting, but none of your own.
    """
    repo = Repository()
    result = accept_named(repo, list(ids), push, action, consent_to_push(yes), consent_to_commit(yes))
    for id, reason in result.refused.items():
        warn(f"Refused {id}. {reason}")
    warn(*result.notes)
    if as_json:
        report = {
            "accepted": result.ids,
            "refused": reasons_as_json(result.refused),
            "live": result.is_on_trunk and result.has_guards,
            "without_guard": result.without_guard,
        }
        print_json(report)
    elif result.ids:
        _report(repo, result)
    sys.exit(bool(result.refused))


def _report(repo: Repository, result: Accepted) -> None:
    for id in result.ids:
        if id in result.without_guard:
            say(f"Accepted {id}, a lesson with no guard: nothing fires for it.")
        else:
            say(f"Accepted {id}")
    push = f"`{push_command(repo)}`"
    if result.is_on_trunk and result.has_guards:
        say(f"Live on {repo.trunk.name}.")
    elif result.is_on_trunk:
        say(f"Recorded on {repo.trunk.name}.")
    elif result.has_guards:
        say(f"Not live yet: it waits for {push}.")
    else:
        say(f"It waits for {push}.")
    if result.is_on_trunk and (paths := unpushed(repo)):
        say(f"Other guards still wait for {push}: {some(paths, 3)}")
