import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.output import json_option, print_json, say
from lessonguard.repo.repository import Repository


@click.command()
@id_argument
@json_option
def command(id: str, as_json: bool) -> None:
    """Silence a guard for you alone, in this clone, at once."""
    repo = Repository()
    if id not in repo.at(repo.trunk.commit).guards:
        raise repo.no_guard(id)
    repo.mute({*repo.clone.muted(), id})
    if as_json:
        return print_json({"muted": repo.clone.muted()})
    say(f"Muted {id}. `lessonguard unmute {id}` undoes that.")
