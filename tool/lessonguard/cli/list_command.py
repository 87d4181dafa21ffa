import click

from lessonguard.cli.output import json_option, print_json, say, table
from lessonguard.repo.repository import Repository
from lessonguard.review.inventory import inventory


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the guards on the trunk, and the lessons that have none yet."""
    items = inventory(Repository())
    if as_json:
        guards = [{"id": i.id, "status": i.status, "action": i.action, "message": i.text} for i in items if i.has_guard]
        lessons = [{"id": i.id, "status": i.status, "title": i.text} for i in items if not i.has_guard]
        return print_json({"guards": guards, "lessons": lessons})
    if not items:
        return say("There are no lessons yet. Record one with `lessonguard learn`.")
    table(["Id", "Status", "Action", "Text"], [(item.id, item.status, item.action, item.text) for item in items])
