import sys

import click

from lessonguard.cli.consent import ask_consent, yes_option
from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.repo.accepting import accept
from lessonguard.repo.proposals import as_id, find_all
from lessonguard.repo.repository import Repository
from lessonguard.repo.status import unpushed
from lessonguard.review.text import some
from lessonguard.rules.documents import ACTIONS


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--push", is_flag=True, help="Push the merge, which makes the guards live for everyone.")
@click.option("--action", type=click.Choice(ACTIONS), help="Change what the guards do when they fire.")
@yes_option
@json_option
def command(ids: tuple[str, ...], push: bool, action: str | None, yes: bool, as_json: bool) -> None:
    """Merge proposals into the trunk, after running the gate on the merged result.

    It works from any branch, and leaves unsaved work alone.
    """
    repo = Repository()
    if push or repo.trunk.remote:  # once merged, the text would go out with any `git push`
        ask_consent(repo, [proposal for id, proposal in find_all(repo).items() if id in map(as_id, ids)], yes)
    result = accept(repo, list(ids), push, action)
    live = push or not repo.trunk.is_remote
    warn(*(f"Refused {id}. {reason}" for id, reason in result.refused.items()), *result.notes)
    if as_json:
        refused = [{"id": id, "reason": reason} for id, reason in result.refused.items()]
        print_json({"accepted": [proposal.id for proposal in result.accepted], "refused": refused, "live": live})
    elif result.accepted:
        say(*(f"Accepted {proposal.id}" for proposal in result.accepted))
        waiting = f"Not live yet: it waits for `git push {repo.trunk.remote} {repo.trunk.branch}`."
        say(f"Live on {repo.trunk.name}." if live else waiting)
        if live and (paths := unpushed(repo)):
            say(f"Other guards still wait for `git push {repo.trunk.remote} {repo.trunk.branch}`: {some(paths)}")
    sys.exit(bool(result.refused))
