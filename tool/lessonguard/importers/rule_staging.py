"""Propose the rules of instruction files. Unlike another tool's lesson, a rule is proposed only with a guard."""

from lessonguard.event import Event
from lessonguard.history.past import Past
from lessonguard.history.trials import Trials
from lessonguard.importers.base import Fields, Imported
from lessonguard.importers.staging import Import, explain
from lessonguard.propose import rules
from lessonguard.propose.builtin.steps import read_steps
from lessonguard.propose.builtin.waiver import same_mistake
from lessonguard.propose.proposer import BuiltIn, NoGuardError
from lessonguard.propose.testing import objection_to
from lessonguard.propose.transaction import Transaction, Waiver
from lessonguard.rules.documents import GuardFile, Lesson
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
            self._tested(item, self.lesson_of(item), item.guards[0], _whole_command_waiver)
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
        lesson = self.transaction.view.lessons.readable(lesson.id) or lesson
        try:
            evidence = self._guard(item, lesson)
        except NoGuardError as error:
            self.leave_out(item, lesson.id, str(error))
            return
        examples = evidence.file.examples
        as_lesson = lesson.changed(wrong=examples("should_match"), right=examples("should_not_match"))
        if covering := self.transaction.covering_guard(as_lesson):
            self.skip(lesson.id, f"The guard {covering} covers it already.")
            return
        self.transaction.stage(self._with_notes(item, evidence), private=item.private)

    def _guard(self, item: Imported, lesson: Lesson) -> Evidence:
        if not item.guards:
            return BuiltIn().propose(lesson, lambda fields, _: self._tested(item, lesson, fields, _waiver), "")
        try:
            return self._tested(item, lesson, item.guards[0], _waiver)
        except BadFileError as error:
            raise NoGuardError(f"Its guard was refused. {explain(error)}") from None

    def _tested(self, item: Imported, lesson: Lesson, fields: Fields, waiver: Waiver) -> Evidence:
        origin = item.origin or {"proposer": f"import {KIND}"}
        if item.scope:
            # First as it was written: in a folder, routine work could no longer show that it is too wide.
            fields = item.scope.narrowed(_fields(self.transaction.gate(lesson, fields, origin, waiver).file))
            lesson = lesson.changed(rule=None, wrong=None, right=None)  # these would ask for a guard everywhere
            waiver = _ban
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


def _fields(file: GuardFile) -> Fields:
    fields = {key: value for key, value in file.data.items() if key not in ("provenance", "routine_waiver")}
    for name in ("should_match", "should_not_match"):
        fields[name] = file.examples(name)
    return fields


def _ban(evidence: Evidence) -> str | None:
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
    return _ban(evidence)


def _whole_command_waiver(evidence: Evidence) -> str | None:
    """Needs no second look: the scenes have that very subcommand as a mistake, and never as right."""
    wrongs = evidence.file.examples("should_match")
    rights = [right for right in evidence.file.examples("should_not_match") if not right.scene]
    for hit in evidence.routine_hits:
        if not any(same_mistake(hit, wrong) for wrong in wrongs) or any(same_mistake(hit, right) for right in rights):
            return None
    return _ban(evidence)


def _programs(example: Event) -> list[str]:
    if not example.is_command:
        return []
    return [step.identity[0] for step in read_steps(example.text)]
