"""Take imported items through the gate and onto proposal branches."""

from lessonguard.errors import UserError
from lessonguard.event import Event
from lessonguard.history.past import Past
from lessonguard.history.replay import replay
from lessonguard.importers.base import Imported
from lessonguard.propose.dream import try_lesson
from lessonguard.propose.proposer import BuiltIn
from lessonguard.propose.transaction import Transaction
from lessonguard.repo.lessons import carried, new_lesson
from lessonguard.rules.documents import Lesson
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.gate import Evidence
from lessonguard.rules.ids import slug
from lessonguard.rules.scenes import describe, quote
from lessonguard.rules.staging import try_on
from lessonguard.text.masking import mask

MAX_EXAMPLE = 200
_NO_GUARD = "It has no guard. After accepting it, run `lessonguard dream --model MODEL`."


class Import:
    def __init__(self, transaction: Transaction, kind: str, past: Past) -> None:
        self.transaction = transaction
        self.kind = kind
        self.past = past
        self._sources: dict[str, str] = {}  # of the ids that this run has given out

    def run(self, items: list[Imported]) -> None:
        for item in sorted(items, key=lambda item: not item.lesson):
            if not item.lesson:
                self.leave_out(item, self._unused(slug(mask(item.name))), item.reason)
                continue
            id = self.id_of(item)
            if id in self._sources:
                self.skip(self._unused(id), f"It repeats {id}.")
                continue
            self._sources[id] = self._source_of(item)
            try:
                self.propose(item, self.lesson_of(item))
            except UserError as error:
                self.leave_out(item, id, explain(error))

    def id_of(self, item: Imported) -> str:
        """The plain id, unless another lesson has it."""
        plain = slug(mask(item.name))
        longer = f"{plain}-{item.digest}"
        was_longer = self._source(longer) or self.transaction.ledger.get(longer)
        if was_longer or self._source(plain) not in (None, self._source_of(item)):
            return longer
        return plain

    def lesson_of(self, item: Imported) -> Lesson:
        return new_lesson(self.transaction.trunk, self.id_of(item), item.lesson | {"source": self._source_of(item)})

    def leave_out(self, item: Imported, key: str, reason: str) -> None:
        self.skip(key, reason)

    def skip(self, key: str, reason: str) -> None:
        self.transaction.outcome.skipped[key] = mask(reason)

    def _unused(self, name: str) -> str:
        key = name
        number = 1
        while key in self.transaction.outcome.skipped or key in self._sources:
            number += 1
            key = f"{name}-{number}"
        return key

    def _source_of(self, item: Imported) -> str:
        return f"{self.kind} {item.digest}"

    def _source(self, id: str) -> str | None:
        if id in self._sources:
            return self._sources[id]
        places = [self.transaction.view]
        if proposal := self.transaction.proposals.get(id):
            places.append(self.transaction.repo.at(proposal.commit))
        for place in places:
            if id not in place.lessons:
                continue
            if lesson := place.lessons.readable(id):
                return str(lesson.data.get("source"))
            return ""  # the id is taken, by a file that cannot be read
        return None

    def propose(self, item: Imported, lesson: Lesson) -> None:
        id = lesson.id
        lesson = (
            self.transaction.view.lessons.readable(id) or lesson
        )  # with the changes made to it since an earlier import
        if objection := self._objection(item, lesson):
            self.skip(id, objection)
            return
        reason = self._propose_guard(item, lesson)
        if not reason:
            return
        if id in self.transaction.trunk.lessons or item.original:  # a bare rule is nothing without its guard
            self.skip(id, reason)
            return
        self.transaction.commit(
            id, carried(lesson, self.transaction.start(id)), f"Record the lesson: {lesson.title}", item.private
        )
        self.skip(id, f"Only its lesson is proposed. {reason}")

    def _objection(self, item: Imported, lesson: Lesson) -> str | None:
        trunk = self.transaction.trunk
        adds_nothing = lesson.archived or item.derive or not item.guards
        if lesson.id in trunk.lessons and lesson.id not in trunk.guards and adds_nothing:
            return "Its lesson is on the trunk already."
        return self.transaction.objection(lesson.id)

    def _propose_guard(self, item: Imported, lesson: Lesson) -> str | None:
        """Propose a guard for the lesson, or return the reason why it gets none."""
        if item.derive:
            reason = try_lesson(self.transaction, lesson, BuiltIn())
            if not reason or not item.guards or self.transaction.covering_guard(lesson):
                return reason
        if not item.guards:
            return item.reason or _NO_GUARD
        return self._stage_guard(item, lesson)

    def _stage_guard(self, item: Imported, lesson: Lesson) -> str | None:
        """Stage the first of an item's guards that passes, or return the reason why none does."""
        reason = None
        for fields in item.guards:
            origin = {"proposer": f"import {self.kind}", "notes": item.notes}
            try:
                evidence = self.transaction.gate(lesson, fields, origin, self._waiver)
            except BadFileError as error:
                reason = f"The gate refused its guard. {explain(error)}"
                continue
            real = self._from_history(item, evidence)
            self.transaction.stage(self._annotated(item, evidence, real), private=item.private or bool(real))
            return None
        return reason

    def _waiver(self, evidence: Evidence) -> str:
        return f"Added by the import: the imported rule bans this too, such as {quote(evidence.routine_hits[0])}."

    def _from_history(self, item: Imported, evidence: Evidence) -> list[Event]:
        guard = evidence.guard
        if not (item.original and guard):
            return []
        examples = {}
        for example in replay([guard], self.past.steps).guards[guard.id].examples:
            text = describe(example)
            # Masking and cutting down can take away what matched.
            if len(text) <= MAX_EXAMPLE and item.original(example) and try_on(guard, example):
                examples[text] = example
        return list(examples.values())

    def _annotated(self, item: Imported, evidence: Evidence, real: list[Event]) -> Evidence:
        assert evidence.lesson
        guard = evidence.file
        notes = list(item.notes)
        if real:
            notes.append(f"The first {len(real)} of should_match came from history. The other examples were generated.")
        elif item.original:
            notes.append("The examples were generated from the rule's patterns.")
        if evidence.routine_hits:
            notes.append("The import added routine_waiver, as the guard fires on routine work.")
        if notes == item.notes:
            return evidence
        examples = real + [example for example in guard.examples("should_match") if example not in real]
        fields = {key: value for key, value in guard.data.items() if key not in ("provenance", "routine_waiver")}
        origin = {"proposer": f"import {self.kind}", "notes": notes}
        return self.transaction.gate(evidence.lesson, fields | {"should_match": examples}, origin, self._waiver)


def explain(error: UserError) -> str:
    if isinstance(error, BadFileError):
        return " ".join(finding.text for finding in error.findings[:2])
    return str(error)
