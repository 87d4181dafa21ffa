import click

from lessonguard.cli.output import json_option, print_json, say
from lessonguard.repo.repository import Repository
from lessonguard.setup import project


@click.command()
@click.option("--commit", is_flag=True, help="Commit the new files, and nothing else.")
@click.option("--trunk", metavar="REF", help="Read guards from this branch, such as a local `main` if you work alone.")
@json_option
def command(commit: bool, trunk: str | None, as_json: bool) -> None:
    """Prepare this repository for lessons and guards.

    Writes the settings and two folders to the working tree. It is safe to run again.
    """
    repo = Repository()
    written = project.initialise(repo, trunk)
    committed = commit and project.commit(repo, written)
    if as_json:
        return print_json({"written": written, "committed": committed, "trunk": repo.trunk.name})
    say(*[f"Wrote {path}" for path in written] or ["This repository is set up already."])
    if committed:
        say("Committed.")
    say(f"Guards fire once they are on {repo.trunk.name}.")
    steps = {"lessonguard init --commit": "or commit these files yourself"} if written and not commit else {}
    if repo.trunk.is_remote and (written or committed):
        steps["git push"] = f"until then {repo.trunk.name} does not have them"
    steps["lessonguard install"] = "add the hook to your coding agents"
    steps["lessonguard learn --help"] = "record a mistake"
    say("", "Next:", *(f"  {step:<27}# {why}" for step, why in steps.items()))
