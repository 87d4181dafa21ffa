from typing import Any

import click

from lessonguard.cli.output import json_option, print_json, say
from lessonguard.repo.learning import Saved
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import Lesson
from lessonguard.text.printing import one_line
from lessonguard.workflows.lessons import learn
from lessonguard.workflows.new_lessons import NewLesson


@click.command()
@click.argument("title")
@click.option("--id", help="Such as git/force-push. Default: made from the title.")
@click.option("--error", help="What went wrong.")
@click.option("--root-cause", help="Why it went wrong.")
@click.option("--fix", help="What to do instead.")
@click.option("--tool", metavar="TOOL", help="Bash, Edit or Write. For a rule: Stop, or mcp__SERVER__TOOL (* allowed).")
@click.option("--path", help="For an edit: the file, from the repository root.")
@click.option("--wrong", multiple=True, help="A command or an edit's text that was the mistake. Repeatable.")
@click.option("--right", multiple=True, help="What worked instead. Repeatable.")
@click.option("--irreversible", is_flag=True, help="The damage cannot be undone.")
@click.option("--command", multiple=True, metavar="CMD", help="The command that a rule is about. Repeatable.")
@click.option("--branch", multiple=True, metavar="GLOB", help="Not on this branch. Default command: git commit.")
@click.option("--only-branch", multiple=True, metavar="GLOB", help="On no branch but this one. Repeatable.")
@click.option("--protect", multiple=True, metavar="GLOB", help="Do not change these files. Repeatable.")
@click.option("--no-read", multiple=True, metavar="GLOB", help="Do not read these files. Repeatable.")
@click.option("--needs", metavar="CMD", help="This has to pass first. Default command: git push.")
@click.option("--since-edit", multiple=True, metavar="GLOB", help="With --needs: only after edits here. Repeatable.")
@click.option("--site", multiple=True, metavar="HOST", help="Do not fetch this site. Repeatable.")
@click.option("--output", metavar="TEXT", help="Speak up when a call prints this error.")
@json_option
def command(as_json: bool, **given: Any) -> None:
    """Record a mistake, or a team's rule, as a lesson. Secrets and home paths are masked.

    A mistake gets a guard if it has --error, and --fix or --root-cause. With no model it needs --wrong too.
    If the id is recorded already, this adds to that lesson, wherever it is.

    \b
    A rule needs only a title and one of these:
      Not on this branch    --branch main --command 'git commit'
      Only on this branch   --only-branch main --command 'npm publish'
      Never this command    --command 'terraform destroy'
      Do not change         --protect 'src/generated/**'
      Do not read           --no-read '.env*'
      This before that      --needs 'pnpm lint' --command 'git push'
      ... after some edits  --needs 'pnpm lint' --since-edit 'src/**'
      This before stopping  --needs pytest --tool Stop
      Not this MCP tool     --tool mcp__github__merge_pull_request
      Not this site         --site prod.example.com
      On this error         --output 'No tests found' --fix 'Run it in web/.'
    """
    recorded = learn(Repository(), NewLesson(**given))
    if as_json:
        lesson = recorded.saved.lesson
        return print_json({"id": lesson.id, "path": lesson.path, "masked": recorded.masked})
    _report(recorded.saved, recorded.masked)


def _report(saved: Saved, masked: list[str]) -> None:
    lesson = saved.lesson
    if not saved.earlier:
        say(f"Recorded {lesson.path}")
    elif saved.is_changed:
        say(f"Added to {lesson.path}: {one_line(lesson.title)}")
    else:
        say(f"The lesson {lesson.id} has all of that already.")
    if saved.earlier and saved.earlier.notes != lesson.notes:
        say("Its earlier wording stays. Yours is under `notes`.")
    if masked:
        say(f"Masked: {', '.join(masked)}")
    if lesson.rule and lesson.rule.command:
        say(f"It applies to: {one_line(', '.join(lesson.rule.command))}")
    _say_next_step(lesson)


def _say_next_step(lesson: Lesson) -> None:
    if not lesson.failure_shaped:
        say("It is a note. To get a guard, run this again with --error, and --fix or --root-cause.")
    elif not lesson.rule and not lesson.examples("wrong"):
        say("Next: run this again with --wrong, or let a model write its guard: `lessonguard dream --model MODEL`.")
    else:
        say("Next: `lessonguard review` shows you its guard. In a script, `lessonguard dream` proposes it.")
