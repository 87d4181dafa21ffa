"""Every candidate takes the same two tests, whoever made it: the gate, and then history."""

from collections.abc import Callable
from typing import Any

from lessonguard.propose.proposer import FAULT, NoGuardError, Proposer
from lessonguard.propose.transaction import Transaction
from lessonguard.rules.documents import Lesson
from lessonguard.rules.findings import BadFileError, Finding
from lessonguard.rules.gate import Evidence

# Says why a guard that passed the gate should still not be proposed, if there is a reason.
Veto = Callable[[Evidence], Finding | None]


def no_veto(evidence: Evidence) -> None:
    return None


def guard_for(
    transaction: Transaction, lesson: Lesson, proposer: Proposer, veto: Veto = no_veto, rejection: str = ""
) -> Evidence:
    """The proposer's best guard that passes, or NoGuardError. Nothing is staged."""
    from lessonguard.propose.rules import waiver  # slow to load, and most runs propose nothing

    objections = []

    def gate(fields: dict[str, Any], origin: dict[str, Any]) -> Evidence:
        evidence = transaction.gate(lesson, fields, origin, waiver)
        if objection := objection_to(evidence, veto):
            objections.append(objection)
            raise BadFileError([objection])
        return evidence

    try:
        return proposer.propose(lesson, gate, rejection)
    except NoGuardError:
        if not objections:
            raise
        # FAULT keeps the verdict out of the team's ledger: this history is one person's, and it will grow.
        raise NoGuardError(objections[0].message, FAULT) from None


def objection_to(evidence: Evidence, veto: Veto) -> Finding | None:
    """That a team's rule was often broken in the past is no reason against it."""
    lesson = evidence.lesson
    if lesson and lesson.is_team_rule and not evidence.file.data.get("output"):
        return None
    return veto(evidence)
