import click

from lessonguard.cli.formats import format_options
from lessonguard.cli.ids import id_argument
from lessonguard.cli.output import print_json, say, warn
from lessonguard.repo.repository import Repository
from lessonguard.review.printers import PRINTERS, as_json
from lessonguard.review.styling import quoted
from lessonguard.workflows.drafts import text_of
from lessonguard.workflows.showing import show_card


@click.command()
@id_argument
@format_options
def command(id: str, form: str) -> None:
    """Show the card of a draft, a proposal or a guard, with each example executed."""
    shown = show_card(Repository(), id, warn)
    if form == "json":
        data = as_json(shown.report)
        if shown.card:
            data |= shown.card.as_json()
        if shown.draft:
            data |= {"id": shown.id, "draft": True, "text": text_of(shown.draft)}
        return print_json(data)
    if shown.draft and not shown.draft.guard:
        say(f"{shown.id} is a draft that waits for a fix:")
        click.echo(quoted(text_of(shown.draft)))
        return say("", f"Next: `lessonguard review`, or `lessonguard reject {shown.id} --reason WHY`")
    click.echo(PRINTERS[form](shown.report))
    if form == "text" and shown.is_open:
        accept = f"lessonguard accept {shown.id}"
        if shown.card and shown.card.should_pause:
            accept += " --action pause"
        say("", f"Next: `{accept}`, or `lessonguard reject {shown.id} --reason WHY`")
