"""Propose the rules of instruction files. Unlike another tool's lesson, a rule is proposed only with a guard."""

from lessonguard.event import Event
from lessonguard.history.past import Past
from lessonguard.history.trials import Trials
from lessonguard.importers.base import Imported
from lessonguard.importers.staging import Import, explain, fields_for_the_gate
from lessonguard.propose import rules
from lessonguard.propose.builtin.waiver import same_mistake
from lessonguard.propose.steps import read_steps
from lessonguard.propose.testing import objection_to
from lessonguard.propose.transaction import Transaction, Waiver
from lessonguard.rules.documents import Lesson
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.gate import Evidence
from lessonguard.rules.scenes import quote

KIND = "instructions"


class RuleImport(Import):
    def __init__(self, transaction: Transaction, past: Past) -> None:
        super().__init__(transaction, KIND, past)
        self.trials = Trials(past)
        self.unguarded: dict[str, Imported] = {}  # by their keys among the skipped

    def was_proposed(self, item: Imported) -> bool:
        return bool(item.lesson) and self.transaction.objection(self.id_of(item)) is not None

    def problems(self, item: Imported) -> list[str]:
        """What is wrong with a model's guard, for its second try. Nothing is staged."""
        try:
            self._tested(item, self.new_lesson(self.id_of(item), item), _whole_command_waiver)
        except BadFileError as error:
            return [finding.text for finding in error.findings]
        return []

    def leave_out(self, item: Imported, key: str, reason: str) -> None:
        self.unguarded[key] = item
        self.skip(key, reason)

    def propose(self, item: Imported, lesson: Lesson) -> None:
        if any(proposal.id == lesson.id for proposal in self.transaction.open):
            self.skip(lesson.id, "A proposal is pending: `lessonguard review`.")  # one reason, so one line for all
            return
        if objection := self.transaction.objection(lesson.id):
            self.skip(lesson.id, objection)
            return
        try:
            evidence = self._tested(item, lesson, _waiver)
        except BadFileError as error:
            self.leave_out(item, lesson.id, f"Its guard was refused. {explain(error)}")
            return
        if covering := self._covering_guard(evidence):
            self.skip(lesson.id, f"The guard {covering} covers it already.")
            return
        self.transaction.stage(self._with_notes(item, evidence), private=item.private)

    def _covering_guard(self, evidence: Evidence) -> str | None:
        """Another guard that tells this one's examples apart."""
        assert evidence.lesson
        examples = evidence.file.examples
        fields = {"title": "Examples", "wrong": examples("should_match"), "right": examples("should_not_match")}
        return self.transaction.covering_guard(Lesson.create(evidence.lesson.id, evidence.lesson.path, fields))

    def _tested(self, item: Imported, lesson: Lesson, waiver: Waiver) -> Evidence:
        """The item's guard, narrowed to its scope. Raises BadFileError unless it passes the gate and history."""
        fields = item.guards[0]
        origin = item.origin or {"proposer": f"import {KIND}"}
        if item.scope:
            # It takes the gate as it was written first. Routine work runs at the root, so it could not show that a
            # guard for one folder is too wide.
            everywhere = self.transaction.gate(lesson, fields, origin, waiver)
            fields = item.scope.narrowed(fields_for_the_gate(everywhere.file))
            lesson = lesson.changed(rule=None, wrong=None, right=None)  # these would ask for a guard everywhere
            waiver = _waiver_as_banned
        evidence = self.transaction.gate(lesson, fields, origin, waiver)
        if objection := objection_to(evidence, self.trials.objection):
            raise BadFileError([objection])
        return evidence

    def _with_notes(self, item: Imported, evidence: Evidence) -> Evidence:
        assert evidence.lesson
        notes = list(item.notes)
        if item.scope:
            notes.append(f"The rule's file is for {item.scope.describe()} only.")
        if self.trials.objection(evidence):
            notes.append("It fires often in past conversations. Check that the rule bans all of that.")
        if not notes:
            return evidence
        provenance = evidence.file.data["provenance"] | {"notes": notes}
        return self.transaction.passed(evidence.file.changed(provenance=provenance), evidence.lesson)


def _waiver_as_banned(evidence: Evidence) -> str | None:
    if evidence.file.data.get("output"):
        return None
    return f"The project's instructions ban this, such as {quote(evidence.routine_hits[0])}."


def _waiver(evidence: Evidence) -> str | None:
    """A team may ban routine work, but only with the programs that the guard's own scenes are about."""
    if evidence.lesson and evidence.lesson.rule:
        return rules.waiver(evidence)
    banned = {name for example in evidence.file.examples("should_match") for name in _programs(example)}
    if any(hit.is_command and banned and banned.isdisjoint(_programs(hit)) for hit in evidence.routine_hits):
        return None
    return _waiver_as_banned(evidence)


def _whole_command_waiver(evidence: Evidence) -> str | None:
    """For a model's first try. Routine work is waived only if the scenes have its subcommand as wrong, never right."""
    wrongs = evidence.file.examples("should_match")
    rights = [right for right in evidence.file.examples("should_not_match") if not right.scene]
    for hit in evidence.routine_hits:
        if not any(same_mistake(hit, wrong) for wrong in wrongs) or any(same_mistake(hit, right) for right in rights):
            return None
    return _waiver_as_banned(evidence)


def _programs(example: Event) -> list[str]:
    if not example.is_command:
        return []
    return [step.identity[0] for step in read_steps(example.text)]
