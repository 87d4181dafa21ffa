import click

from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.repo.repository import Repository
from lessonguard.setup.ci_files import (
    GITLAB_MAIN,
    missing_from_gitlab_main,
    owned_paths,
    pinned_source,
    write_workflows,
)


@click.command()
@click.argument("forge", type=click.Choice(["github", "gitlab"], case_sensitive=False))
@click.option("--from", "given", metavar="GIT_URL[@REV]", help="Default: where this copy was installed from.")
@click.option("--dreamer", is_flag=True, help="Also write a scheduled job that opens proposals.")
@json_option
def command(forge: str, given: str | None, dreamer: bool, as_json: bool) -> None:
    """Write a workflow that verifies guards on pull requests, merge queues and the trunk.

    It is read-only and needs no secret. Run this again to move its pin to another version of lessonguard.
    """
    repo = Repository()
    source = pinned_source(repo, given)
    written = write_workflows(repo, forge, source, dreamer)
    owned = owned_paths(repo, written)
    if source.startswith("git+file:"):
        warn(f"{source} is on this machine. Unless CI runs here too, give --from a URL that it can reach.")
    if as_json:
        return print_json({"written": written, "source": source, "codeowners": owned})
    say(*(f"Wrote {path}" for path in written), f"It installs {source}", "", "Next:")
    if forge == "gitlab" and (missing := missing_from_gitlab_main(repo)):
        say(f"Add this to {GITLAB_MAIN}:", *(f"  {line}" for line in missing))
    if forge == "gitlab" and dreamer:
        say("Create a pipeline schedule. The dreamer joins its pipeline, so another job must run on schedules too.")
    say("Commit the files, and make the job a required check. Add these lines to CODEOWNERS, with your team's name:")
    say(*(f"  {path} @TEAM" for path in owned))
