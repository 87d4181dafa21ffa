import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.output import json_option, print_json, say
from lessonguard.repo.repository import Repository
from lessonguard.workflows.lessons import archive


@click.command()
@id_argument
@json_option
def command(id: str, as_json: bool) -> None:
    """Retire a lesson. Its guard goes silent once the change is on the trunk."""
    repo = Repository()
    archived = archive(repo, id)
    if as_json:
        return print_json({"id": id, "path": archived.path})
    say(f"Archived {archived.path}")
    if archived.has_open_proposal:
        say(f"Next: lessonguard reject {id} --reason archived")
    else:
        say(f"Next: commit it. Its guard is silent once that is on {repo.trunk.name}.")
