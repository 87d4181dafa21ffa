"""Take imported items through the gate and onto proposal branches."""

from lessonguard.errors import UserError
from lessonguard.event import Event
from lessonguard.history.past import Past
from lessonguard.importers.base import Fields, Imported
from lessonguard.propose.transaction import Transaction
from lessonguard.repo.lessons import carried, new_lesson
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.findings import BadFileError
from lessonguard.rules.gate import Evidence
from lessonguard.rules.ids import slug
from lessonguard.rules.scenes import describe, quote
from lessonguard.rules.staging import try_on
from lessonguard.text.masking import mask

MAX_EXAMPLE = 200
_NO_GUARD = "It has no guard. After accepting it, run `lessonguard dream --model MODEL`."


class Import:
    """One run. A lesson's `source` holds a digest of its item, by which a later run knows that it came before."""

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
                # One that was imported before may have been changed since.
                lesson = self.transaction.view.lessons.readable(id) or self.new_lesson(id, item)
                self.propose(item, lesson)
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

    def new_lesson(self, id: str, item: Imported) -> Lesson:
        return new_lesson(self.transaction.trunk, id, item.lesson | {"source": self._source_of(item)})

    def leave_out(self, item: Imported, key: str, reason: str) -> None:
        self.skip(key, reason)

    def skip(self, key: str, reason: str) -> None:
        self.transaction.outcome.skipped[key] = mask(reason)

    def _unused(self, name: str) -> str:
        """A key for the list of skipped items, where several may have one name."""
        key = name
        number = 1
        while key in self.transaction.outcome.skipped or key in self._sources:
            number += 1
            key = f"{name}-{number}"
        return key

    def _source_of(self, item: Imported) -> str:
        return f"{self.kind} {item.digest}"

    def _source(self, id: str) -> str | None:
        """The `source` of the lesson that has this id, or None if the id is free."""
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
        if objection := self._objection(item, lesson):
            self.skip(id, objection)
            return
        reason = self._stage_guard(item, lesson)
        if not reason:
            return
        if id in self.transaction.trunk.lessons or item.original:  # a rule, unlike a lesson, is nothing without a guard
            self.skip(id, reason)
            return
        changes = carried(lesson, self.transaction.start(id))
        self.transaction.commit(id, changes, f"Record the lesson: {lesson.title}", item.private)
        self.skip(id, f"Only its lesson is proposed. {reason}")

    def _objection(self, item: Imported, lesson: Lesson) -> str | None:
        trunk = self.transaction.trunk
        adds_nothing = lesson.archived or not item.guards
        if lesson.id in trunk.lessons and lesson.id not in trunk.guards and adds_nothing:
            return "Its lesson is on the trunk already."
        return self.transaction.objection(lesson.id)

    def _stage_guard(self, item: Imported, lesson: Lesson) -> str | None:
        """Stage the first of an item's guards that passes, or return the reason why none does."""
        reason = item.reason or _NO_GUARD
        for fields in item.guards:
            try:
                evidence = self._gate(lesson, fields, item.notes)
            except BadFileError as error:
                reason = f"The gate refused its guard. {explain(error)}"
                continue
            real = self._from_history(item, evidence)
            self.transaction.stage(self._annotated(item, evidence, real), private=item.private or bool(real))
            return None
        return reason

    def _gate(self, lesson: Lesson, fields: Fields, notes: list[str]) -> Evidence:
        return self.transaction.gate(lesson, fields, {"proposer": f"import {self.kind}", "notes": notes}, _waiver)

    def _from_history(self, item: Imported, evidence: Evidence) -> list[Event]:
        """Past calls on which both the other tool's rule and the guard fire."""
        guard = evidence.guard
        if not (item.original and guard):
            return []
        examples = {}
        for example in self.past.examples(guard):
            text = describe(example)
            # Masking and cutting down can take away what matched.
            if len(text) <= MAX_EXAMPLE and item.original(example) and try_on(guard, example):
                examples[text] = example
        return list(examples.values())

    def _annotated(self, item: Imported, evidence: Evidence, real: list[Event]) -> Evidence:
        """With the examples from history first, and with notes for the card on where the examples came from."""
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
        return self._gate(evidence.lesson, fields_for_the_gate(guard) | {"should_match": examples}, notes)


def _waiver(evidence: Evidence) -> str:
    return f"Added by the import: the imported rule bans this too, such as {quote(evidence.routine_hits[0])}."


def fields_for_the_gate(file: GuardFile) -> Fields:
    """For a guard that takes the gate again: without what the gate adds, and with its examples as events."""
    fields = {key: value for key, value in file.data.items() if key not in ("provenance", "routine_waiver")}
    for name in ("should_match", "should_not_match"):
        fields[name] = file.examples(name)
    return fields


def explain(error: UserError) -> str:
    if isinstance(error, BadFileError):
        return " ".join(finding.text for finding in error.findings[:2])
    return str(error)
