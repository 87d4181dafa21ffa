"""The options of the commands that read transcripts, and their progress bar."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from lessonguard.cli.output import bundled
from lessonguard.history.stream import History
from lessonguard.workflows.history_choice import HistoryChoice


def coverage(history: History) -> dict[str, Any]:
    """For a JSON report."""
    unreadable = [{"path": file, "reason": cause} for file, cause in history.unreadable.items()]
    return {"files": len(history.files), "skipped_lines": dict(history.skipped), "unreadable": unreadable}


@contextmanager
def progress_bar(history: History, hint: str = "") -> Iterator[None]:
    """A bar while the transcripts are read, and then a clock for as long as the work on them takes."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(bar_width=16), TimeElapsedColumn(), hint)
    size = sum(file.stat().st_size for file in history.files)
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        reading = bar.add_task("Reading transcripts", total=size)
        working = bar.add_task("Weighing the calls", total=None, visible=False)

        def show(done: int) -> None:
            bar.update(reading, completed=done, visible=done < size)
            bar.update(working, visible=done >= size)

        history.progress = show
        yield


history_options = bundled(
    "source",
    lambda paths, all_projects: HistoryChoice(paths, all_projects, progress_bar),
    click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path)),
    click.option("--all-projects", is_flag=True, help="Read the transcripts of every project on this machine."),
)
