import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.proposing import Run, proposing_options
from lessonguard.match.guard import ACTIONS
from lessonguard.repo.repository import Repository
from lessonguard.workflows.guard_changes import promote_guard


@click.command()
@id_argument
@click.argument("action", type=click.Choice(ACTIONS, case_sensitive=False))
@proposing_options
def command(id: str, action: str, run: Run) -> None:
    """Propose another action for a guard, with the accuracy that `feedback` has measured.

    `ask` leaves the call to a person. A guard on `output` or `Stop` can only warn. `block` needs at least 20 judged
    fires, 95% of them right.
    """
    run.report(promote_guard(Repository(), id, action, run.options))
