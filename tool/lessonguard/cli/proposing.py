"""The options and the report of the commands that open proposals."""

import time
from collections.abc import Collection
from typing import Any

import click

from lessonguard.cli.consent import consent_to_push, yes_option
from lessonguard.cli.model_choice import say_usage, usage_as_json
from lessonguard.cli.output import bundled, json_option, print_json, reasons_as_json, say, say_skipped, warn
from lessonguard.text.printing import count, some
from lessonguard.workflows.proposing import ProposeOptions, ProposeResult


class Run:
    """One such command: what it asks of the workflow, and how it prints the result."""

    def __init__(self, dry_run: bool, push: bool, pr: bool, yes: bool, offline: bool, as_json: bool) -> None:
        self.options = ProposeOptions(dry_run, push, pr, offline, consent_to_push(yes), warn)
        self.yes = yes
        self.as_json = as_json
        self.started = time.monotonic()

    def report(
        self,
        result: ProposeResult,
        idle: str = "Nothing to propose.",
        old_skips: Collection[str] = (),
        **more_json: Any,
    ) -> None:
        """`idle` is what to say if nothing happened. The ids in `old_skips` are only summed up."""
        seconds = time.monotonic() - self.started
        warn(*result.outcome.notes)
        if self.as_json:
            warn(*result.outcome.moves)
            print_json(_as_json(result, seconds) | more_json)
        else:
            self._say_changes(result, old_skips)
            say_usage(result.usage, seconds)
            self._say_next_step(result, idle)
        if result.send_error:
            raise result.send_error

    def _say_changes(self, result: ProposeResult, old_skips: Collection[str]) -> None:
        for proposal in result.outcome.proposed:
            if self.options.dry_run:
                say(f"Would propose {proposal.id}")
            else:
                say(f"Proposed {proposal.id} on {proposal.branch}")
        _say_moves(result.outcome.moves)
        say_skipped({id: reason for id, reason in result.outcome.skipped.items() if id not in old_skips})
        if old_skips:
            say(f"Skipped {count(len(old_skips), 'lesson')} as before. `lessonguard dream --dry-run` says why.")
        if result.pushed:
            say(f"Pushed {some(result.pushed)}")
        for id, request in result.requests.items():
            say(f"{id}: {request}")

    def _say_next_step(self, result: ProposeResult, idle: str) -> None:
        ids = [proposal.id for proposal in result.outcome.proposed]
        if ids and not self.options.dry_run:
            say("", f"Next: `lessonguard review`, or `lessonguard show {ids[0]}` and `lessonguard accept {ids[0]}`")
        elif not (ids or result.outcome.skipped or result.pushed):
            say(idle)


def _say_moves(moves: list[str]) -> None:
    if len(moves) > 1:
        say(f"Moved {len(moves):,} lessons to those branches. Each comes back when it is accepted or rejected.")
    elif moves:
        say(moves[0])


def _as_json(result: ProposeResult, seconds: float) -> dict[str, Any]:
    return {
        "proposed": [{"id": proposal.id, "branch": proposal.branch} for proposal in result.outcome.proposed],
        "skipped": reasons_as_json(result.outcome.skipped),
        "pushed": result.pushed,
        "requests": result.requests,
        **usage_as_json(result.usage),
        "seconds": round(seconds, 2),
    }


proposing_options = bundled(
    "run",
    Run,
    click.option("--dry-run", is_flag=True, help="Say what would be proposed, and write nothing."),
    click.option("--push", is_flag=True, help="Push the proposals, together with the ledger."),
    click.option("--pr", is_flag=True, help="Push, and open a pull request for each."),
    yes_option,
    click.option("--offline", is_flag=True, help="Do not fetch first."),
    json_option,
)
