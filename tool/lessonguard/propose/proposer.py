"""The interface that every source of guards implements."""

from collections.abc import Callable
from typing import Any, Protocol

from lessonguard.rules.documents import Lesson
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.gate import Evidence
from lessonguard.text.masking import mask_all

# Runs the gate on a guard's fields, with the provenance to record. Raises BadFileError if the guard does not pass.
Gate = Callable[[dict[str, Any], dict[str, Any]], Evidence]
# Why a proposer has no guard.
NOOP = "noop"  # it declined. The ledger remembers that, and it is not asked again.
REFUSED = "refused"  # the gate turned its guards down. A model gets a few more runs.
FAULT = "fault"  # something went wrong this time. Nothing is recorded.
_COPIED = ("title", "error", "root_cause", "fix", "rule", "wrong", "right")  # these reach the guard, so mask them


class NoGuardError(Exception):
    """A proposer has no guard for a lesson."""

    def __init__(self, reason: str, kind: str = NOOP) -> None:
        super().__init__(reason)
        self.kind = kind


class Proposer(Protocol):
    name: str

    def propose(self, lesson: Lesson, gate: Gate, rejection: str) -> Evidence:
        """A guard that passed `gate`, or NoGuardError. `rejection` says why an earlier one was turned down."""


class BuiltIn:
    """Derives a guard from a lesson's rule, or from its `wrong` and `right` inputs, with no model."""

    name = "builtin"

    def propose(self, lesson: Lesson, gate: Gate, rejection: str) -> Evidence:
        from lessonguard.propose import builtin, rules  # slow to load, and most runs propose nothing

        copied = {key: lesson.data.get(key) for key in _COPIED}
        masked_lesson = lesson.changed(**mask_all(copied))
        refusals = []
        try:
            for fields in rules.candidates(masked_lesson):
                try:
                    return gate(fields, {"proposer": self.name})
                except BadFileError as error:
                    refusals.append(error.findings[0].message)
        except builtin.DeclinedError as error:
            raise NoGuardError(str(error)) from None
        reason = refusals[0] if refusals else "No pattern was found."
        raise NoGuardError(f"No guard passed the gate. {reason} Write one for `lessonguard propose`, or use --model.")
