import click

from lessonguard.cli.formats import format_options
from lessonguard.cli.history_choice import past
from lessonguard.cli.output import print_json, say, warn
from lessonguard.errors import UserError
from lessonguard.repo import remote
from lessonguard.repo.proposals import OPEN, UNPUSHED, as_id, find_all
from lessonguard.repo.repository import Repository
from lessonguard.review.printers import PRINTERS, as_json
from lessonguard.review.report import of_guard, of_proposal


@click.command()
@click.argument("id")
@format_options
def command(id: str, form: str) -> None:
    """Show the card of a proposal or a guard, with each example executed."""
    repo, id = Repository(), as_id(id)
    proposal = find_all(repo, only=id).get(id)
    if not proposal and id not in repo.at(repo.trunk.commit).guards and id not in repo.working.guards:
        warn(remote.fetch(repo))
        proposal = find_all(repo, only=id).get(id)
    if proposal and proposal.state in (OPEN, UNPUSHED):
        report = of_proposal(repo, proposal)
    else:
        places = [place for place in (repo.at(repo.trunk.commit), repo.working) if id in place.guards]
        if not places:
            raise UserError(f"There is no guard or open proposal {id}. `lessonguard list` shows what there is.")
        report = of_guard(places[0], id)
    past(repo).annotate(report.cards)
    if form == "json":
        return print_json(as_json(report) | next((card.as_json() for card in report.cards if card.id == id), {}))
    click.echo(PRINTERS[form](report))
    if form == "text" and proposal and proposal.state == OPEN:
        action = " --action pause" * any(card.id == id and card.should_pause for card in report.cards)
        say("", f"Next: `lessonguard accept {id}{action}`, or `lessonguard reject {id} --reason WHY`")
