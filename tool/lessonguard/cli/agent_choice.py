"""Which agents `install` and `uninstall` handle, and in which of their files."""

from pathlib import Path

import click

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import LOCAL, PROJECT, USER
from lessonguard.cli.output import F
from lessonguard.errors import WrongCallError
from lessonguard.event import relative_to
from lessonguard.repo.repository import Repository


def agent_options(function: F) -> F:
    function = click.option("--user", is_flag=True, help="For all your projects, with this one's guards.")(function)
    function = click.option("--local", is_flag=True, help="For this clone only, in files that git ignores.")(function)
    agents = click.Choice(list(AGENTS), case_sensitive=False)
    return click.argument("names", metavar="[AGENT]...", nargs=-1, type=agents)(function)


def chosen_scope(local: bool, user: bool) -> str:
    if local and user:
        raise WrongCallError("Give --local or --user, not both.")
    if local:
        return LOCAL
    if user:
        return USER
    return PROJECT


def shown_path(repo: Repository, path: Path) -> str:
    return relative_to(str(repo.root), str(path))
