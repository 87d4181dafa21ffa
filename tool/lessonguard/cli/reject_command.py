import sys

import click

from lessonguard.cli.ids import ids_argument
from lessonguard.cli.output import json_option, print_json, reasons_as_json, say, warn
from lessonguard.repo.lessons import whereabouts
from lessonguard.repo.proposals import branch_of
from lessonguard.repo.repository import Repository
from lessonguard.workflows.rejecting import Rejected, reject_named


@click.command()
@ids_argument
@click.option("--reason", required=True, help="Why. A model reads it if the lesson is reopened.")
@click.option("--push", is_flag=True, help="Push the ledger, and delete the proposals' branches on the remote.")
@json_option
def command(ids: tuple[str, ...], reason: str, push: bool, as_json: bool) -> None:
    """Turn drafts and proposals down, so that they do not come again. A proposal's lesson is kept."""
    repo = Repository()
    result = reject_named(repo, list(ids), reason, push, warn)
    for id, cause in result.refused.items():
        warn(f"Did not reject {id}. {cause}")
    if as_json:
        first = result.rejected[0]
        report = {
            "rejected": first.id,
            "lesson": first.restored_lesson,
            "all": [{"id": one.id, "lesson": one.restored_lesson, "draft": one.was_draft} for one in result.rejected],
            "refused": reasons_as_json(result.refused),
        }
        print_json(report)
    else:
        for rejected in result.rejected:
            _report(repo, rejected, push)
    sys.exit(bool(result.refused))


def _report(repo: Repository, rejected: Rejected, push: bool) -> None:
    id = rejected.id
    if rejected.was_draft:
        return say(f"Rejected the draft {id}. It is not learned again.")
    say(f"Rejected {id}. `lessonguard reopen {id}` undoes that.")
    if rejected.restored_lesson:
        say(whereabouts(id, rejected.restored_lesson))
    if rejected.keeps_branch:
        say(f"The branch {branch_of(id)} stays, as it is checked out or has commits that were made by hand.")
    if repo.trunk.remote and rejected.is_private:
        say("It was never pushed, so other clones hear nothing of it.")
    elif repo.trunk.remote and not push:
        say("Other clones learn of it with --push, or with your next `lessonguard dream --push`.")
