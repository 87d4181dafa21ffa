import click

from lessonguard.cli.output import json_option, print_json, table
from lessonguard.hook import fires
from lessonguard.repo.repository import Repository


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Show how often each guard has fired in this clone."""
    repo = Repository()
    counts, last = fires.totals(repo.clone)
    total = dict.fromkeys([entry["id"] for entry in repo.index()["guards"]], 0)
    for (id, outcome, _), number in counts.items():
        total[id] = total.get(id, 0) + number * (outcome != "repeat")
    rows = [{"id": id, "fires": number, "last_fired_at": last.get(id)} for id, number in total.items()]
    if as_json:
        return print_json({"guards": rows})
    table(["Guard", "Fires", "Last fired"], [(r["id"], r["fires"], r["last_fired_at"] or "never") for r in rows])
