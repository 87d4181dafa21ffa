import click

from lessonguard.cli.output import json_option
from lessonguard.cli.proposing import report
from lessonguard.dreamer.desk import Desk
from lessonguard.dreamer.dream import dream
from lessonguard.dreamer.proposer import BuiltIn
from lessonguard.repo.repository import Repository


@click.command()
@click.option("--max-guards", type=click.IntRange(0), default=3, show_default=True, help="Proposals in this run.")
@json_option
def command(max_guards: int, as_json: bool) -> None:
    """Turn lessons into proposed guards, each on a branch of its own."""
    desk = Desk(Repository())
    try:
        dream(desk, BuiltIn(), max_guards)
    finally:
        outcome = desk.close()
    report(outcome, as_json)
