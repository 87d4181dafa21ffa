import click

from lessonguard.cli.output import has_terminal, is_interactive, json_option, print_json, say, say_steps, table
from lessonguard.errors import WrongCallError
from lessonguard.repo.repository import Repository
from lessonguard.repo.sets import STARTER
from lessonguard.workflows.initialising import Initialised, initialise, starter_guards

_QUESTION = "Let the guards for irreversible commands pause the agent once, before the command runs?"


@click.command()
@click.option("--starter", is_flag=True, help="Also write the starter set of guards.")
@click.option(
    "--pause/--no-pause", default=None, help="Whether the starter set pauses irreversible commands. A new one does."
)
@click.option("--commit", is_flag=True, help="Commit the new files, and nothing else.")
@click.option("--trunk", metavar="REF", help="Read guards from this branch, such as a local `main` if you work alone.")
@click.option("--yes", "-y", is_flag=True, help="Take every step with no question. Drafts stay drafts.")
@json_option
def command(starter: bool, pause: bool | None, commit: bool, trunk: str | None, yes: bool, as_json: bool) -> None:
    """Prepare this repository for lessons and guards. It is safe to run again.

    On a terminal it offers the starter set, the hook for the agents on this machine, a commit of its own files, the
    rules in your instruction files and the mistakes in your history, and ends in `review`.

    With no terminal, or with any option but --yes, it writes the settings and two folders to the working tree, and
    does what the options say.
    """
    picks_steps = any([starter, commit, as_json, pause is not None])
    if yes and picks_steps:
        raise WrongCallError("--yes takes every step, and goes only with --trunk. Leave out the other options.")
    if yes or (has_terminal() and not picks_steps and trunk is None):
        from lessonguard.cli.welcome import Welcome  # slow to import

        Welcome(Repository(), yes).run(trunk)
    else:
        _do_as_told(starter, pause, commit, trunk, as_json)


def _do_as_told(starter: bool, pause: bool | None, commit: bool, trunk: str | None, as_json: bool) -> None:
    if pause is not None and not starter:
        raise WrongCallError("--pause and --no-pause are about the starter set. Add --starter.")
    repo = Repository()
    result = initialise(repo, trunk, starter, pause, commit, _ask_pause)
    repo.index()  # so that the first hook call need not wait for it
    if as_json:
        written = result.written + result.starter_files
        return print_json({"written": written, "committed": result.committed, "trunk": repo.trunk.name})
    for path in result.written:
        say(f"Wrote {path}")
    if not result.written:
        say("This repository is set up already.")
    if result.starter_files:
        _list_starter(repo)
    if result.committed:
        say("Committed.")
    say(f"Guards fire once they are on {repo.trunk.name}.")
    _say_next_steps(repo, result, commit)


def _ask_pause() -> bool:
    return not is_interactive() or click.confirm(_QUESTION, default=True, err=True)


def _say_next_steps(repo: Repository, result: Initialised, commit: bool) -> None:
    has_changes = bool(result.written or result.starter_files)
    steps = {}
    if has_changes and not commit:
        steps["lessonguard init --commit"] = "or commit these files yourself"
    if repo.trunk.is_remote and (has_changes or result.committed):
        steps["git push"] = f"until then {repo.trunk.name} does not have them"
    steps["lessonguard install"] = "add the hook to your coding agents"
    steps["lessonguard review"] = "learn from the mistakes that they have made here"
    steps["lessonguard learn --help"] = "or record one yourself"
    say("")
    say_steps(steps)


def _list_starter(repo: Repository) -> None:
    rows = starter_guards(repo)
    say("", f"Added {len(rows)} starter guards:")
    table(["Guard", "Action", "Lesson"], rows)
    if repo.working.settings.overrides(STARTER).cap == "warn":
        say("A warning arrives after the command has run. To pause first: lessonguard init --starter --pause")
    say("")
