import time

import click

from lessonguard.cli.history_choice import coverage, history_options
from lessonguard.cli.model_choice import model_options, say_usage, usage_as_json
from lessonguard.cli.output import json_option, print_json, reasons_as_json, say, say_skipped, warn
from lessonguard.mine.mistakes import Mistake
from lessonguard.repo.repository import Repository
from lessonguard.rules.scenes import describe_call
from lessonguard.text.printing import count, one_line
from lessonguard.workflows.history_choice import HistoryChoice
from lessonguard.workflows.mining import Mined, mine_lessons
from lessonguard.workflows.model_choice import ModelChoice


@click.command()
@history_options
@click.option("--write", is_flag=True, help="Save the lessons that are listed.")
@click.option("--only", metavar="ID", multiple=True, help="List, and save, only this lesson. Can be repeated.")
@model_options
@json_option
def command(source: HistoryChoice, write: bool, only: tuple[str, ...], choice: ModelChoice, as_json: bool) -> None:
    """Find errors that come back, or that have a clear fix, and list them as lessons, the costliest first.

    With no PATH it reads this repository's transcripts. It needs no model. With one it also reads your own
    corrections, as short masked excerpts, in three calls unless --max-llm-calls says otherwise.
    """
    started = time.monotonic()
    mined = mine_lessons(Repository(), source, choice, only, write, warn)
    if as_json:
        report = {
            "lessons": [_as_json(mistake) for mistake in mined.lessons],
            "skipped": reasons_as_json(mined.skipped),
            "written": mined.written,
        }
        return print_json(report | usage_as_json(mined.usage) | coverage(mined.history))
    for mistake in mined.lessons:
        _say_lesson(mistake)
    say_skipped(mined.skipped)
    say_usage(mined.usage, time.monotonic() - started)
    _say_next_step(mined)


def _as_json(mistake: Mistake) -> dict[str, object]:
    calls = {"wrong": list(map(describe_call, mistake.wrong)), "right": list(map(describe_call, mistake.right))}
    return {"id": mistake.id, **mistake.fields, **calls, "fix": mistake.fix}


def _say_lesson(mistake: Mistake) -> None:
    say(f"{mistake.id} ({count(mistake.count, 'time')}, in {count(mistake.conversations, 'conversation')})")
    say(f"  {one_line(mistake.title)}")
    say(f"  error | {one_line(mistake.error)}")
    for wrong in mistake.wrong:
        say(f"  wrong | {one_line(describe_call(wrong))}")
    for right in mistake.right:
        say(f"  right | {one_line(describe_call(right))}")
    say(f"  fix   | {one_line(mistake.fix or 'None is known. `lessonguard review` will ask you.')}", "")


def _say_next_step(mined: Mined) -> None:
    transcripts = count(len(mined.history.files), "transcript")
    if mined.written:
        for path in mined.written:
            say(f"Wrote {path}")
        say("", "Next: `lessonguard review` shows you their guards. In a script, `lessonguard dream` proposes them.")
    elif mined.lessons:
        say(f"Found {count(len(mined.lessons), 'lesson')} in {transcripts}.")
        say("Next: run this again with --write to save them all, or with --write --only ID to choose.")
    else:
        say(f"No new lesson in {transcripts}. Record one with `lessonguard learn`.")
