import click

from lessonguard.cli.agent_choice import agent_options, chosen_scope, shown
from lessonguard.cli.output import json_option, print_json, say
from lessonguard.repo.repository import Repository
from lessonguard.setup.agents import AGENTS, arguments
from lessonguard.setup.install import remaining, uninstall


@click.command()
@agent_options
@json_option
def command(names: tuple[str, ...], local: bool, user: bool, as_json: bool) -> None:
    """Take the hook and the skill out of all agents, or of those named. Lessons and guards stay."""
    repo = Repository()
    agents = [agent for name, agent in AGENTS.items() if name in names or not names]
    changed = [shown(repo, path) for path in uninstall(repo, agents, chosen_scope(local, user))]
    if as_json:
        return print_json({"changed": changed})
    nothing = "Nothing of lessonguard is installed there. `lessonguard doctor` lists the entries that exist."
    say(*[f"Took lessonguard out of {path}" for path in changed] or [nothing])
    if changed and not (local or user):
        say("If these files are committed, commit this too, or undo it with `git restore`.")
    for scope in remaining(repo, agents):
        say(f"The {scope} entry still runs. Next: lessonguard {' '.join(['uninstall', *names, *arguments(scope)])}")
