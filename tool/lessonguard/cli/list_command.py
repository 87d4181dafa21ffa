import click

from lessonguard.cli.output import json_option, print_json, say, table
from lessonguard.repo.drafts import Drafts
from lessonguard.repo.repository import Repository
from lessonguard.review.inventory import inventory
from lessonguard.text.printing import count


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the guards on the trunk, and the lessons that have none yet."""
    repo = Repository()
    items = inventory(repo)
    drafts = Drafts(repo).waiting()
    if as_json:
        guards = []
        lessons = []
        for item in items:
            if item.has_guard:
                guards.append({"id": item.id, "status": item.status, "action": item.action, "message": item.text})
            else:
                lessons.append({"id": item.id, "status": item.status, "title": item.text})
        return print_json({"guards": guards, "lessons": lessons, "drafts": [{"id": draft.id} for draft in drafts]})
    if items:
        table(["Id", "Status", "Action", "Text"], [(item.id, item.status, item.action, item.text) for item in items])
    elif not drafts:
        say("There are no lessons yet. Record one with `lessonguard learn`.")
    if drafts:
        say(f"Learned from your history: {count(len(drafts), 'draft')}. Run `lessonguard review`.")
