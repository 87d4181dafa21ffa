from typing import BinaryIO

import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.proposing import Run, proposing_options
from lessonguard.repo.repository import Repository
from lessonguard.rules.yaml_reader import MAX_BYTES
from lessonguard.workflows.guard_changes import propose_guard


@click.command()
@id_argument
@click.argument("file", type=click.File("rb"))
@proposing_options
def command(id: str, file: BinaryIO, run: Run) -> None:
    """Propose a guard that you or your agent wrote for the lesson ID. FILE is YAML or JSON, or - for standard input.

    If ID has an open proposal or a guard, this goes on top of it.
    """
    content = file.read(MAX_BYTES + 1)
    name = file.name if isinstance(file.name, str) else "<stdin>"
    run.report(propose_guard(Repository(), id, name, content, run.options))
