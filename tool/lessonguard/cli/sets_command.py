from dataclasses import asdict

import click

from lessonguard.cli.output import json_option, print_json, say, table, warn
from lessonguard.cli.proposing import Run, proposing_options
from lessonguard.repo.repository import Repository
from lessonguard.rules.pins import Pin
from lessonguard.workflows.shared_sets import SetSummary, add_set, remove_set, summarise_sets, update_sets


@click.group()
def command() -> None:
    """Use another repository's guards. Each change to a set is an ordinary proposal."""


@command.command()
@click.argument("url")
@click.option("--name", help="The folder for its copy. Default: the last part of URL.")
@click.option("--rev", default="", help="A branch, tag or commit. Default: its default branch.")
@click.option("--folder", "folders", multiple=True, help="Only the guards in this folder. Repeatable.")
@click.option("--tag", "tags", multiple=True, help="Only guards whose lessons have this tag. Repeatable.")
@proposing_options
def add(url: str, name: str | None, rev: str, folders: tuple[str, ...], tags: tuple[str, ...], run: Run) -> None:
    """Propose a pinned copy of the guards at a git URL, or of `starter`."""
    wanted = Pin(url, rev=rev, folders=list(folders), tags=list(tags))
    run.report(add_set(Repository(), name, wanted, run.options))


@command.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--rev", help="Follow this branch, tag or commit from now on.")
@proposing_options
def update(names: tuple[str, ...], rev: str | None, run: Run) -> None:
    """Propose the latest version of each set, or of those named."""
    result = update_sets(Repository(), list(names), rev, run.options)
    run.report(result, idle="There are no sets. Add one with `lessonguard sets add URL`.")


@command.command()
@click.argument("name")
@proposing_options
def remove(name: str, run: Run) -> None:
    """Propose to delete a set's copy and its overrides."""
    run.report(remove_set(Repository(), name, run.options))


@command.command("list")
@click.option("--fetch", is_flag=True, help="Ask each set's repository whether it has a newer version.")
@json_option
def list_sets(fetch: bool, as_json: bool) -> None:
    """List the sets on the trunk and in the checkout."""
    summaries = summarise_sets(Repository(), fetch, warn)
    if as_json:
        return print_json({"sets": [asdict(summary) for summary in summaries]})
    if not summaries:
        return say("There are no sets. Add one with `lessonguard sets add URL`, or `lessonguard init --starter`.")
    rows = []
    for summary in summaries:
        status = "live" if summary.merged else "not merged"
        rows.append((summary.name, summary.guards, summary.max_action, status, summary.commit[:12], summary.url))
    table(["Set", "Guards", "Up to", "Status", "Pinned at", "From"], rows)
    _say_newer(summaries, fetch)


def _say_newer(summaries: list[SetSummary], has_fetched: bool) -> None:
    for summary in summaries:
        if summary.newer:
            say(f"{summary.name} has a newer version. `lessonguard sets update {summary.name}` proposes it.")
    if not has_fetched and any(summary.merged and summary.newer is None for summary in summaries):
        say("To look for newer versions, add --fetch.")
