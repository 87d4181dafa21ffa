import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.output import json_option, print_json, say
from lessonguard.errors import UserError
from lessonguard.repo.repository import Repository


@click.command()
@id_argument
@json_option
def command(id: str, as_json: bool) -> None:
    """Let a muted guard fire for you again."""
    repo = Repository()
    if id not in repo.clone.muted():
        raise UserError(f"{id} is not muted. `lessonguard doctor` lists what is.")
    repo.mute(set(repo.clone.muted()) - {id})
    if as_json:
        return print_json({"muted": repo.clone.muted()})
    say(f"{id} fires again.")
