import sys
from typing import Any

import click

from lessonguard.cli.guard_choice import guard_options
from lessonguard.cli.ids import without_handle
from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.errors import WrongCallError
from lessonguard.event import MAX_INPUT, READ, Event
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Hit, Subject
from lessonguard.repo.repository import Repository
from lessonguard.repo.status import push_command, unpushed
from lessonguard.review.sentence import fires_when
from lessonguard.review.styling import block, highlight
from lessonguard.shell.files import DELETES, MOVES
from lessonguard.text.printing import one_line, some
from lessonguard.workflows.checked_call import TypedCall, live_event, scene_event
from lessonguard.workflows.checking import Checked, check_call
from lessonguard.workflows.guard_choice import GuardChoice

_REMOVALS = {DELETES: "delete", MOVES: "move"}


@click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
@click.argument("text", metavar="[COMMAND]", required=False)
@click.option("--tool", help="Bash, PowerShell, Edit, Write, Read, WebFetch, Stop or mcp__SERVER__TOOL.")
@click.option("--path", help="Check an edit of this file, with COMMAND as its new text, or a read of it.")
@click.option("--old", metavar="TEXT", help="The text that the edit replaces.")
@click.option("--output", metavar="TEXT", help="What the call printed. Default: nothing.")
@click.option("--scene", help="An example as a guard's file has it, in YAML or JSON, or a file with one, or -.")
@click.option(
    "--guard", "only", metavar="ID", type=without_handle, help="Try only this guard, and say why if it is silent."
)
@guard_options
@json_option
def command(scene: str | None, only: str | None, choice: GuardChoice, as_json: bool, **typed: str | None) -> None:
    """Say which guards fire on a call, and why others came close. Nothing is run or counted.

    Put COMMAND in quotes, or give - to read it from standard input. For WebFetch it is the URL, and for an MCP tool
    the arguments as JSON. The call meets this checkout as it is, in an empty conversation. A scene brings its own
    surroundings. Exits 1 if a guard fires.
    """
    rest = click.get_current_context().args
    if rest:
        raise WrongCallError(f"{rest[0]!r} is no option of `check`. Put the whole command in quotes.")
    repo = Repository()
    event = _event(repo, scene, typed)
    checked = check_call(repo, event, choice.load(repo, warn), only, is_scene=scene is not None)
    for guard in checked.unchecked:
        warn(f"{guard.id} ran out of time, so it was not checked.")
    for guard in checked.muted:
        warn(f"{guard.id} would fire, but you muted it.")
    if as_json:
        print_json(_as_json(checked))
    else:
        _say_result(repo, checked, choice)
    sys.exit(bool(checked.fired))


def _event(repo: Repository, scene: str | None, typed: dict[str, str | None]) -> Event:
    if scene is None:
        if typed["text"] == "-":
            typed["text"] = _standard_input()
        return live_event(repo, TypedCall(**typed))
    output = typed.pop("output")
    if any(value is not None for value in typed.values()):
        raise WrongCallError("A scene holds its own call. Leave out COMMAND, --tool, --path and --old.")
    return scene_event(_standard_input() if scene == "-" else scene, output)


def _as_json(checked: Checked) -> dict[str, Any]:
    fired = []
    for guard, hit in checked.fired:
        row = {"id": guard.id, "message": guard.message, "action": guard.action, "matched": hit.text}
        if hit.printed:
            row["printed"] = hit.printed
        fired.append(row)
    silent = [{"id": each.id, "condition": each.condition, "reason": each.reason} for each in checked.silent]
    files = [{"path": path, "effect": verb} for verb, path in _files(checked)]
    return {"fired": fired, "silent": silent, "files": files, "guards": checked.chosen.description}


def _files(checked: Checked) -> list[tuple[str, str]]:
    """What the call would do to which file."""
    if checked.unchecked:  # reading the command may be what took too long
        return []
    found = []
    for file, _ in checked.subject.files:
        if file.is_removed:
            found.append((_REMOVALS[file.effect], file.path or "."))
        elif file.tool:
            found.append(("read" if file.tool == READ else "write", file.path or "."))
    return list(dict.fromkeys(found))


def _say_result(repo: Repository, checked: Checked, choice: GuardChoice) -> None:
    say(f"Using {checked.chosen.description}.")
    if checked.subject.event.is_command and not checked.unchecked:
        _say_script(checked.subject, _files(checked))
    for guard, hit in checked.fired:
        _say_fire(guard, hit)
    for silence in checked.silent:
        say(one_line(f"{silence.id} is silent ({silence.condition}): {silence.reason}."))
    if not checked.fired:
        _say_silence(repo, checked, choice)


def _say_script(subject: Subject, files: list[tuple[str, str]]) -> None:
    say("The shell would run:")
    for step in subject.script.commands:
        say(f"  $ {one_line(step.normalised.chars)}")
    for verb, path in files:
        say(f"and {verb} {one_line(path)}")
    say("")


def _say_fire(guard: Guard, hit: Hit) -> None:
    say(f"{guard.id} fires ({guard.action}): {guard.message}")
    say(f"  when     {one_line(fires_when(guard.tools, guard.fields))}")
    if hit.regex:
        before = hit.seen[: hit.start][-60:]
        after = hit.seen[hit.end :][:60]
        say(f"  matched  {one_line(hit.text)}")
        click.echo(f"  in       {block(before)}{highlight(hit.text)}{block(after)}")
    elif hit.path:
        say(f"  file     {one_line(hit.path)}")
    if hit.printed:
        say(f"  printed  {one_line(hit.printed)}")


def _say_silence(repo: Repository, checked: Checked, choice: GuardChoice) -> None:
    say("No guard fires.")
    if choice.is_live and (paths := unpushed(repo)):
        say(f"Not live until `{push_command(repo)}`: {some(paths, 3)}")
    elif not checked.chosen.guards and not choice.working_tree:
        say("Try --working-tree for guards that are not merged yet.")


def _standard_input() -> str:
    content = sys.stdin.buffer.read(MAX_INPUT + 1)
    if len(content) > MAX_INPUT:
        raise WrongCallError("The input is larger than 16 MB, which the hook does not check. Try a part of it.")
    return content.decode(errors="replace")
