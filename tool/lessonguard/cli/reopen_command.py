import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.repo.repository import Repository
from lessonguard.workflows.rejecting import reopen_lesson


@click.command()
@id_argument
@click.option("--push", is_flag=True, help="Push the ledger, so that other clones know.")
@json_option
def command(id: str, push: bool, as_json: bool) -> None:
    """Let a rejected, closed or declined lesson be proposed again."""
    reopen_lesson(Repository(), id, push, warn)
    if as_json:
        return print_json({"reopened": id})
    say(f"Reopened {id}.", "Next: `lessonguard review`, or `lessonguard dream` in a script.")
