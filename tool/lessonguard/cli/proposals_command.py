import click

from lessonguard.cli.output import json_option, print_json, say, table, warn
from lessonguard.repo.proposals import Proposal
from lessonguard.repo.repository import Repository
from lessonguard.review.headline import headline
from lessonguard.workflows.open_proposals import waiting_proposals


@click.command()
@click.option("--offline", is_flag=True, help="Do not fetch first.")
@json_option
def command(offline: bool, as_json: bool) -> None:
    """List the open proposals, here and on the remote. Local branches of merged ones are tidied away."""
    waiting = waiting_proposals(Repository(), offline, warn)
    for closed in waiting.left_behind:
        warn(f"{closed.id} was closed. {closed.branch} stays, as it is checked out or has commits made by hand.")
    proposals = waiting.proposals
    if as_json:
        return print_json({"proposals": [_as_json(proposal) for proposal in proposals]})
    if not proposals:
        return say("No proposal is open. `lessonguard dream` makes them from lessons.")
    rows = [(proposal.id, _where(proposal), headline(proposal)) for proposal in proposals]
    table(["Proposal", "Where", "Change"], rows)
    say("", f"Next: `lessonguard review`, or `lessonguard show {proposals[0].id}`")


def _as_json(proposal: Proposal) -> dict[str, str]:
    return {"id": proposal.id, "branch": proposal.branch, "subject": proposal.subject, "where": _where(proposal)}


def _where(proposal: Proposal) -> str:
    if not proposal.local:
        return "remote"
    if proposal.remote == proposal.commit:
        return "pushed"
    return "local"
