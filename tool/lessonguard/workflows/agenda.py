"""What waits for a person's decision, and what there is to know about each."""

from dataclasses import dataclass

from lessonguard.history.past import Past
from lessonguard.propose.transaction import Transaction
from lessonguard.repo.drafts import Draft
from lessonguard.repo.proposals import Proposal
from lessonguard.repo.repository import Repository
from lessonguard.review.card import Card
from lessonguard.review.editable import DRAFT, LESSON, PROPOSAL, Editable
from lessonguard.review.report import Report, of_proposal
from lessonguard.rules.documents import Lesson
from lessonguard.workflows.drafts import report_on, waiting_drafts
from lessonguard.workflows.editing import find_editable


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
        lesson = transaction.view.lessons.readable(id)
        if lesson and _is_waiting(transaction, lesson):
            lessons.append(lesson)
    lessons.sort(key=lambda lesson: -lesson.count)
    return Agenda(waiting_drafts(repo), transaction.open, lessons)


def _is_waiting(transaction: Transaction, lesson: Lesson) -> bool:
    id = lesson.id
    is_note = not (lesson.error or lesson.rule)
    if is_note or lesson.archived or id.startswith("sets/") or id in transaction.repo.working.guards:
        return False
    return not transaction.objection(id) and not transaction.covering_guard(lesson)


@dataclass(frozen=True)
class Item:
    """One thing to decide."""

    id: str
    editable: Editable | None  # None for what belongs to a shared set
    report: Report
    subject: str = ""  # of its proposal

    @property
    def kind(self) -> str:
        return self.editable.kind if self.editable else PROPOSAL

    @property
    def card(self) -> Card | None:
        return self.report.card_of(self.id)

    @property
    def is_set(self) -> bool:
        return self.id.startswith("sets/") and self.id.count("/") == 1

    @property
    def is_from_history(self) -> bool:
        return self.editable is not None and (self.kind == DRAFT or self.editable.lesson.is_from_history)

    @property
    def lacks_guard(self) -> bool:
        return self.editable is not None and self.editable.guard is None


def item_for(repo: Repository, id: str, history: Past) -> Item | None:
    """None if it has been settled meanwhile."""
    transaction = Transaction(repo, dry_run=True)
    proposal = next((proposal for proposal in transaction.open if proposal.id == id), None)
    if proposal:
        item = Item(id, _editable_of(transaction, proposal), of_proposal(repo, proposal), proposal.subject)
    else:
        editable = find_editable(transaction, id)
        if editable.kind not in (DRAFT, LESSON):
            return None
        item = Item(id, editable, report_on(repo, Draft(id, editable.lesson, editable.guard)))
    if item.card:
        history.annotate([item.card])
    return item


def _editable_of(transaction: Transaction, proposal: Proposal) -> Editable | None:
    """As the branch has it, which is what would be accepted."""
    files = transaction.start(proposal.id)
    lesson = files.lessons.readable(proposal.id)
    if proposal.id.startswith("sets/") or not lesson:
        return None
    return Editable(PROPOSAL, lesson, files.guards.readable(proposal.id), files.guards.path(proposal.id))
