import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.proposing import Run, proposing_options
from lessonguard.repo.repository import Repository
from lessonguard.workflows.guard_changes import switch_guard


@click.command()
@id_argument
@proposing_options
def command(id: str, run: Run) -> None:
    """Propose to switch a guard off for everyone. `lessonguard mute` does so for you alone, at once."""
    run.report(switch_guard(Repository(), id, on=False, options=run.options))
