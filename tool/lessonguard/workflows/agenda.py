"""What waits for a person's decision."""

from dataclasses import dataclass

from lessonguard.propose.transaction import Transaction
from lessonguard.repo.drafts import Draft, Drafts
from lessonguard.repo.proposals import Proposal
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import Lesson


@dataclass(frozen=True)
class Agenda:
    drafts: list[Draft]
    proposals: list[Proposal]
    lessons: list[Lesson]  # recorded, and with no guard

    @property
    def ids(self) -> list[str]:
        """What needs only a yes comes first."""
        ready = [draft.id for draft in self.drafts if draft.guard]
        ready += [proposal.id for proposal in self.proposals]
        waiting = [draft.id for draft in self.drafts if not draft.guard]
        waiting += [lesson.id for lesson in self.lessons]
        return list(dict.fromkeys(ready + waiting))


def agenda(repo: Repository) -> Agenda:
    """It changes nothing, and does not fetch."""
    transaction = Transaction(repo, dry_run=True)
    lessons = []
    for id in sorted(transaction.view.lessons):
        if lesson := _lesson_without_guard(transaction, id):
            lessons.append(lesson)
    lessons.sort(key=lambda lesson: -lesson.count)
    return Agenda(Drafts(repo).waiting(), transaction.open, lessons)


def _lesson_without_guard(transaction: Transaction, id: str) -> Lesson | None:
    """Most lessons have a guard, and their ids tell so before any file is parsed."""
    if id.startswith("sets/") or id in transaction.repo.working.guards or transaction.objection(id):
        return None
    lesson = transaction.view.lessons.readable(id)
    if not lesson or lesson.archived:
        return None
    is_note = not (lesson.error or lesson.rule)
    if is_note or transaction.covering_guard(lesson):
        return None
    return lesson
