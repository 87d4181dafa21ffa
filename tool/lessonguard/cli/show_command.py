import click

from lessonguard.cli.output import json_option, print_json, say
from lessonguard.errors import UserError
from lessonguard.repo.proposals import OPEN, as_id, find_all
from lessonguard.repo.repository import Repository
from lessonguard.review.card import Card
from lessonguard.review.terminal import card_text, finding_text
from lessonguard.rules.gate import judge_all


@click.command()
@click.argument("id")
@json_option
def command(id: str, as_json: bool) -> None:
    """Show the card of a proposal or a guard, with each example executed."""
    repo, id = Repository(), as_id(id)
    proposal = find_all(repo).get(id)
    is_open = proposal and proposal.state == OPEN
    judged, findings = judge_all(repo.at(proposal.commit if proposal and is_open else repo.base), None, [id])
    if not judged:
        raise UserError("\n".join(map(str, findings)) or f"There is no guard {id}. `lessonguard list` shows them.")
    card = Card(judged[0], judged[0].guard.action)
    if as_json:
        return print_json(card.as_json())
    click.echo("\n".join([card_text(card), *map(finding_text, findings)]))
    if is_open:
        say("", f"Next: `lessonguard accept {id}`, or `lessonguard reject {id} --reason WHY`")
