import sys

import click

from lessonguard.cli.formats import format_options
from lessonguard.repo.repository import Repository
from lessonguard.review.printers import PRINTERS
from lessonguard.review.report import of_working_tree


@click.command()
@click.option("--base", metavar="REF", help="Also report the change in behaviour since REF, and run its examples.")
@format_options
def command(base: str | None, form: str) -> None:
    """Run the gate on every guard in the working tree. Exits 1 if one fails."""
    report = of_working_tree(Repository(), base)
    click.echo(PRINTERS[form](report))
    sys.exit(not report.passed)
