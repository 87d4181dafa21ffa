import click

from lessonguard.cli.output import json_option, print_json, say
from lessonguard.errors import WrongCallError
from lessonguard.hook.agents import relative_to
from lessonguard.repo.lessons import save_lesson
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import Input
from lessonguard.rules.ids import checked_id


@click.command()
@click.argument("title")
@click.option("--id", help="Such as git/force-push. Default: made from the title.")
@click.option("--error", help="What went wrong.")
@click.option("--root-cause", help="Why it went wrong.")
@click.option("--fix", help="What to do instead.")
@click.option("--tool", type=click.Choice(["Bash", "Edit", "Write"], case_sensitive=False), metavar="Bash|Edit|Write")
@click.option("--path", help="For an edit: the file, from the repository root.")
@click.option("--wrong", multiple=True, help="A command or an edit's text that was the mistake. Repeatable.")
@click.option("--right", multiple=True, help="What worked instead. Repeatable.")
@click.option("--irreversible", is_flag=True, help="The damage cannot be undone.")
@json_option
def command(
    id: str | None,
    tool: str | None,
    path: str | None,
    wrong: tuple[str, ...],
    right: tuple[str, ...],
    irreversible: bool,
    as_json: bool,
    **texts: str | None,
) -> None:
    """Record a mistake as a lesson. Secrets and home paths are masked.

    A lesson gets a guard if it has --error, and --fix or --root-cause. With no model it needs --wrong too.
    """
    if id is not None:
        checked_id(id)
    if not (texts["title"] or "").strip():
        raise WrongCallError("The title is empty. Name the mistake in one line.")
    repo = Repository()
    tool = tool or ("Edit" if path else "Bash")
    if (tool == "Bash" and path) or (tool != "Bash" and not path and (wrong or right)):
        raise WrongCallError("An edit needs --path, and a command takes none. Correct --path or --tool.")

    def inputs(given: tuple[str, ...]) -> list[Input]:
        return [{"path": relative_to(str(repo.root), path), "content": text} if path else text for text in given]

    fields = {**texts, "wrong": inputs(wrong), "right": inputs(right), "irreversible": irreversible or None}
    lesson = save_lesson(repo, id, fields | {"tool": None if tool == "Bash" else tool})
    if as_json:
        return print_json({"id": lesson.id, "path": lesson.path})
    say(f"Recorded {lesson.path}" + " (with secrets masked)" * ("REDACTED" in lesson.text))
    if not lesson.failure_shaped:
        say("It is a note. To get a guard, add `error`, and `fix` or `root_cause`, to that file.")
    elif not wrong:
        say("Next: add the input under `wrong` and run `lessonguard dream`, or run `lessonguard dream --model MODEL`.")
    else:
        say("Next: lessonguard dream")
