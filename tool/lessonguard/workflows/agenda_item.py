"""One thing that waits for a person's decision, with all that there is to know about it."""

from dataclasses import dataclass

from lessonguard.history.past import Past
from lessonguard.propose.transaction import Transaction
from lessonguard.repo.proposals import Proposal
from lessonguard.repo.repository import Repository
from lessonguard.review.card import Card
from lessonguard.review.editable import DRAFT, LESSON, PROPOSAL, Editable
from lessonguard.review.headline import headline
from lessonguard.review.report import Report, of_proposal, of_unproposed
from lessonguard.workflows.editing import find_editable
from lessonguard.workflows.model_choice import NO_MODEL
from lessonguard.workflows.model_offer import has_model
from lessonguard.workflows.new_guard import with_new_guard


@dataclass(frozen=True)
class Item:
    id: str
    editable: Editable | None  # None for what belongs to a shared set
    report: Report
    subject: str = ""  # of its proposal
    no_guard: str = ""  # why the built-in proposer made none for a lesson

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
    """None if it has been settled meanwhile. A lesson comes with the guard that it would get, and nothing is saved."""
    transaction = Transaction(repo, dry_run=True)
    proposal = next((proposal for proposal in transaction.open if proposal.id == id), None)
    if proposal:
        item = Item(id, _editable_of(transaction, proposal), of_proposal(repo, proposal), headline(proposal))
    else:
        editable = find_editable(transaction, id)
        if editable.kind not in (DRAFT, LESSON):
            return None
        no_guard = ""
        if _gets_guard_unasked(repo, editable):
            editable, no_guard = with_new_guard(transaction, editable, NO_MODEL, history)
        item = Item(id, editable, of_unproposed(repo, editable.lesson, editable.guard), no_guard=no_guard)
    if item.card:
        history.annotate([item.card])
    return item


def _gets_guard_unasked(repo: Repository, item: Editable) -> bool:
    """A model is asked only at the press of a key. A rule needs none, as it says exactly what is meant."""
    if item.kind != LESSON or not item.lesson.failure_shaped:
        return False
    return bool(item.lesson.rule) or not has_model(repo)


def _editable_of(transaction: Transaction, proposal: Proposal) -> Editable | None:
    """As the branch has it, which is what would be accepted."""
    files = transaction.start(proposal.id)
    lesson = files.lessons.readable(proposal.id)
    if proposal.id.startswith("sets/") or not lesson:
        return None
    return Editable(PROPOSAL, lesson, files.guards.readable(proposal.id), files.guards.path(proposal.id))
