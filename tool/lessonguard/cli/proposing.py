"""What the commands that open proposals have in common."""

from collections import defaultdict

from lessonguard.cli.output import print_json, say, warn
from lessonguard.dreamer.desk import Outcome
from lessonguard.review.text import one_line, some


def report(outcome: Outcome, as_json: bool) -> None:
    warn(*outcome.notes)
    if as_json:
        proposed = [{"id": proposal.id, "branch": proposal.branch} for proposal, _ in outcome.proposed]
        skipped = [{"id": id, "reason": reason} for id, reason in outcome.skipped.items()]
        return print_json({"proposed": proposed, "skipped": skipped, "llm_calls": 0})
    for proposal, _ in outcome.proposed:
        say(f"Proposed {proposal.id} on {proposal.branch}")
    by_reason = defaultdict(list)
    for id, reason in outcome.skipped.items():
        by_reason[reason].append(id)
    for reason, ids in by_reason.items():
        say(one_line(f"Skipped {some(ids)}: {reason}"))
    if outcome.proposed:
        id = outcome.proposed[0][0].id
        say("", f"Next: `lessonguard show {id}`, then `lessonguard accept {id}`")
    elif not outcome.skipped:
        say("No lesson is waiting for a guard. Record one with `lessonguard learn`.")
