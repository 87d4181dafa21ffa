"""One thing that waits for a person's decision, with all that there is to know about it."""

from dataclasses import dataclass

from lessonguard.history.past import Past
from lessonguard.propose.transaction import Transaction
from lessonguard.repo.proposals import Proposal
from lessonguard.repo.repository import Repository
from lessonguard.review.card import Card
from lessonguard.review.editable import DRAFT, LESSON, PROPOSAL, Editable
from lessonguard.review.report import Report, of_proposal, of_unproposed
from lessonguard.workflows.editing import find_editable


@dataclass(frozen=True)
class Item:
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
        item = Item(id, editable, of_unproposed(repo, editable.lesson, editable.guard))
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
