from typing import Any

import click

from lessonguard.cli.guard_choice import guard_options
from lessonguard.cli.history_choice import coverage, history_options
from lessonguard.cli.output import json_option, print_json, say, warn
from lessonguard.history.replay import Tally
from lessonguard.repo.repository import Repository
from lessonguard.text.printing import count
from lessonguard.workflows.guard_choice import GuardChoice
from lessonguard.workflows.history_choice import HistoryChoice
from lessonguard.workflows.replaying import replay_history


@click.command()
@history_options
@guard_options
@json_option
def command(source: HistoryChoice, choice: GuardChoice, as_json: bool) -> None:
    """Say how often each guard would have fired on past calls, and how many of those failed.

    With no PATH it reads this repository's transcripts. Nothing is run or counted.
    """
    replayed = replay_history(Repository(), source, choice, warn)
    counts = replayed.counts
    if counts.unchecked:
        warn(f"Too long or too slow to check in full: {count(counts.unchecked, 'call')}.")
    tallies = sorted(counts.guards.values(), key=lambda tally: -tally.fires)
    if as_json:
        rows = [_row(tally) for tally in tallies]
        return print_json({"calls": counts.calls, "fired": counts.fired, "guards": rows} | coverage(replayed.history))
    share = counts.fired / max(counts.calls, 1)
    say(f"Using {replayed.chosen.description}: {counts.fired:,} of {count(counts.calls, 'call')} fire ({share:.1%}).")
    _say_tallies(tallies)


def _say_tallies(tallies: list[Tally]) -> None:
    silent = 0
    for tally in tallies:
        if not tally.fires and not tally.undecided:
            silent += 1
            continue
        say("", f"{tally.guard.id}: {_summary(tally)}")
        for sample in tally.samples:
            say(f"  | {sample}")
    if silent:
        say("", f"{count(silent, 'guard')} never fired.")
    if any(tally.undecided for tally in tallies):
        say("", "Undecided: it depends on a fact that the transcript does not hold, such as uncommitted changes.")


def _row(tally: Tally) -> dict[str, Any]:
    return {
        "id": tally.guard.id,
        "fires": tally.fires,
        "failed": tally.failed,
        "undecided": tally.undecided,
        "call_ids": tally.call_ids,
        "samples": tally.samples,
    }


def _summary(tally: Tally) -> str:
    parts = [count(tally.fires, "fire")]
    if tally.stops:
        parts.append(f"{tally.stops:,} at the end of a turn")
    if tally.fires > tally.stops:
        parts.append(f"{tally.failed:,} on calls that failed")
    if tally.undecided:
        parts.append(f"{tally.undecided:,} undecided")
    return ", ".join(parts)
