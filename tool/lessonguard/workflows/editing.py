"""Change a draft, a proposal, a live guard or a waiting lesson. Every guard that comes of it has passed the gate."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from lessonguard.errors import UserError
from lessonguard.history.judging import Verdicts
from lessonguard.match.guard import BLOCK
from lessonguard.propose.amending import dated
from lessonguard.propose.edits import Edit, edit_guard, edit_lesson
from lessonguard.propose.handwritten import require_own, require_proposable
from lessonguard.propose.transaction import Transaction
from lessonguard.repo.drafts import Draft, Drafts
from lessonguard.repo.lessons import carried
from lessonguard.repo.proposals import as_id
from lessonguard.review.editable import DRAFT, LESSON, LIVE, PROPOSAL, Editable
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.entries import make_guard
from lessonguard.text.masking import mask, mask_all
from lessonguard.workflows.drafts import find_draft
from lessonguard.workflows.model_choice import ModelChoice

if TYPE_CHECKING:
    from lessonguard.history.past import Past


@dataclass(frozen=True)
class Edited:
    item: Editable  # as it is now
    is_changed: bool
    no_guard: str = ""  # why it still has none


def find_editable(transaction: Transaction, name: str) -> Editable:
    id = as_id(name)
    require_own(id)
    if id.startswith("sets/"):
        raise UserError(
            f"{id} is a shared set, whose copy is not edited. `lessonguard edit sets/NAME/ID` lowers or narrows one of "
            "its guards, with --action, --unless or --paths. `lessonguard disable` turns one off."
        )
    start = transaction.start(id)
    guard_path = start.guards.path(id)
    proposal = transaction.proposals.get(id)
    if proposal and proposal.is_pending:
        kind = PROPOSAL
    elif id in start.guards:
        kind = LIVE
    elif draft := find_draft(transaction.repo, id):
        return Editable(DRAFT, draft.lesson, draft.guard, guard_path)
    elif id in transaction.view.lessons:
        kind = LESSON
    else:
        raise UserError(f"There is no draft, proposal, guard or lesson {id}. `lessonguard list` shows what there is.")
    lesson = transaction.lesson(id)
    require_proposable(transaction, lesson)
    if id in transaction.repo.working.guards and kind == LESSON:
        raise UserError(f"The guard {id} is only in your checkout. Edit {guard_path}, and run `lessonguard verify`.")
    return Editable(kind, lesson, start.guards.get(id), guard_path)


@dataclass
class Editing:
    """Works out what an item becomes, and saves that."""

    transaction: Transaction
    choice: ModelChoice = field(default_factory=ModelChoice)
    history: "Past | None" = None

    def apply(self, old: Editable, edit: Edit) -> Edited:
        new = edit_lesson(old, edit)
        no_guard = ""
        if not new.guard and not edit.says_when_to_fire:
            new, no_guard = self._with_new_guard(_masked(old, new))
        if no_guard and (edit.examples or edit.guard.keys() - {"message"}):
            raise UserError(f"{old.id} has no guard to change. {no_guard}")
        if not no_guard:
            new = edit_guard(new, edit)
        return self._save(old, new, no_guard)

    def rewrite(self, old: Editable, text: str) -> Edited:
        new = old.with_text(text)
        no_guard = ""
        if not new.guard:
            new, no_guard = self._with_new_guard(_masked(old, new))
        return self._save(old, new, no_guard)

    def propose(self, item: Editable) -> None:
        """Put a lesson on a branch, with the guard that was made for it and has not been saved."""
        self._propose(item, item)

    def _with_new_guard(self, item: Editable) -> tuple[Editable, str]:
        from lessonguard.workflows.new_guard import with_new_guard  # slow to load, and most items have their guard

        return with_new_guard(self.transaction, item, self.choice, self.history)

    def _save(self, old: Editable, new: Editable, no_guard: str) -> Edited:
        new = _masked(old, new)
        if new.text == old.text:
            return Edited(old, is_changed=False, no_guard=no_guard)
        if new.guard:
            new = replace(new, guard=self._with_accuracy(old.guard, new.guard))
        if new.kind == DRAFT:
            self._save_draft(new)
        else:
            new = self._propose(old, new)
        return Edited(new, is_changed=True, no_guard=no_guard)

    def _with_accuracy(self, old: GuardFile | None, new: GuardFile) -> GuardFile:
        """A guard that starts to block carries what `feedback` has measured."""
        if not old or old.action == BLOCK or new.action != BLOCK:
            return new
        measured = Verdicts(self.transaction.repo.clone, make_guard(new)).accuracy
        if not measured:
            return new
        return new.changed(accuracy=dated(measured))

    def _save_draft(self, item: Editable) -> None:
        if item.guard:
            self.transaction.passed(item.guard, item.lesson)
        if not self.transaction.dry_run:
            Drafts(self.transaction.repo).save(Draft(item.id, item.lesson, item.guard))

    def _propose(self, old: Editable, new: Editable) -> Editable:
        transaction = self.transaction
        if new.guard:
            transaction.stage(transaction.passed(new.guard, new.lesson))
        elif new.kind == PROPOSAL:
            changes = carried(new.lesson, transaction.start(new.id))
            transaction.commit(new.id, changes, f"Change the lesson {new.id}", new.lesson.is_from_history)
        is_proposed = bool(new.guard) or new.kind == PROPOSAL
        if new.lesson.text != old.lesson.text and (not is_proposed or self._is_changed_in_checkout(old.lesson)):
            self._write_lesson(new.lesson)
        if is_proposed:
            return replace(new, kind=PROPOSAL)
        return new

    def _is_changed_in_checkout(self, lesson: Lesson) -> bool:
        """That copy counts as the latest, so it must not fall behind."""
        return lesson.path in self.transaction.repo.unmerged_paths(lesson.path)

    def _write_lesson(self, lesson: Lesson) -> None:
        if not self.transaction.dry_run:
            self.transaction.repo.folder.write(lesson.path, lesson.content)


def _masked(old: Editable, new: Editable) -> Editable:
    """As with `learn`, no secret that a person types reaches a lesson, or the message made from it."""
    if new.lesson.data != old.lesson.data:
        new = replace(new, lesson=new.lesson.changed(**mask_all(new.lesson.data)))
    if new.guard and not (old.guard and old.guard.message == new.guard.message):
        new = replace(new, guard=new.guard.changed(message=mask(new.guard.message)))
    return new


def cap_set(transaction: Transaction, id: str, action: str) -> None:
    """Add to a set's proposal the most that its guards may do."""
    name = id.removeprefix("sets/")
    settings = transaction.start(id).checked().settings
    if settings.overrides(name).cap != action:
        capped = settings.overriding(name, max_action=action)
        transaction.commit(id, {capped.path: capped.content}, f"Set the max_action of {id} to {action}")
