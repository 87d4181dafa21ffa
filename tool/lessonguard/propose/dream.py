"""One run of the dreamer: find the lessons that deserve a guard, and propose a few."""

from lessonguard.errors import UserError
from lessonguard.propose.proposer import FAULT, NOOP, REFUSED, BuiltIn, NoGuardError, Proposer
from lessonguard.propose.testing import Veto, guard_for, no_veto, objection_to
from lessonguard.propose.transaction import Transaction
from lessonguard.propose.updating import grown_lessons, update_guard
from lessonguard.repo.ledger import DECLINED
from lessonguard.repo.ledger_entry import Entry
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.text.masking import mask

MAX_REFUSED_RUNS = 3


def dream(transaction: Transaction, proposer: Proposer, max_guards: int, veto: Veto = no_veto) -> None:
    outcome = transaction.outcome
    max_open = transaction.view.settings.max_open
    enough = f"A run proposes at most {max_guards} (--max-guards). Run `lessonguard dream` again."
    waiting = _waiting(transaction, has_model=proposer.name != BuiltIn.name)
    for lesson in grown_lessons(transaction):
        outcome.skipped.pop(lesson.id, None)
        if len(outcome.proposed) >= max_guards:
            outcome.skipped[lesson.id] = enough
        elif reason := _try_update(transaction, lesson, proposer, veto):
            outcome.skipped[lesson.id] = reason
    for lesson in waiting:
        if _count_open(transaction) >= max_open:
            outcome.skipped[lesson.id] = f"Open proposals are capped at {max_open} (`max_open`). Review some first."
        elif len(outcome.proposed) >= max_guards:
            outcome.skipped[lesson.id] = enough
        elif reason := try_lesson(transaction, lesson, proposer, veto):
            outcome.skipped[lesson.id] = reason


def _count_open(transaction: Transaction) -> int:
    """The proposals of a dry run count too, although they are not made."""
    return len({proposal.id for proposal in transaction.open + transaction.outcome.proposed})


def _try_update(transaction: Transaction, lesson: Lesson, proposer: Proposer, veto: Veto) -> str | None:
    """Bring a guard into line with what its lesson has gained, or return the reason why not."""
    guard_file = transaction.start(lesson.id).guards.readable(lesson.id)
    try:
        if guard_file and not _is_untouched(transaction, guard_file, proposer):
            evidence = update_guard(transaction, guard_file, lesson, proposer)
            if objection := objection_to(evidence, veto):
                return objection.message
            dreamed = False
        else:
            # A guard that holds nobody's work is made anew, so that its message follows the lesson too.
            evidence = guard_for(transaction, lesson, proposer, veto)
            dreamed = True
        transaction.stage(evidence, dreamed=dreamed)
    except (NoGuardError, UserError) as error:
        return mask(f"Its guard was not updated. {error}")
    transaction.ledger_entries[lesson.id].lesson = lesson.digest
    return None


def _is_untouched(transaction: Transaction, guard_file: GuardFile, proposer: Proposer) -> bool:
    """This proposer dreamed it, and nobody has changed or merged it since."""
    proposal = transaction.proposals.get(guard_file.id)
    if not proposal or guard_file.id in transaction.trunk.guards:
        return False
    recorded = transaction.ledger.own(guard_file.id)
    if not recorded.dreamed or recorded.commit != proposal.commit:
        return False
    return guard_file.provenance.proposer == proposer.name


def try_lesson(transaction: Transaction, lesson: Lesson, proposer: Proposer, veto: Veto = no_veto) -> str | None:
    """Stage a guard for one lesson, or return the reason why not."""
    recorded = transaction.ledger.get(lesson.id)
    if _was_declined_as_it_is(recorded, lesson) and _would_decline_again(recorded, proposer):
        return f"Declined earlier, and unchanged since: {recorded.answer}"
    if other := transaction.covering_guard(lesson):
        return f"The guard {other} covers it already."
    try:
        evidence = guard_for(transaction, lesson, proposer, veto, recorded.reason)
        transaction.stage(evidence, dreamed=True)
    except NoGuardError as error:
        if error.kind != FAULT:
            transaction.ledger_entries[lesson.id] = _declined(recorded, lesson, proposer, error)
        return mask(str(error))
    except UserError as error:
        return str(error)
    return None


def _would_decline_again(recorded: Entry, proposer: Proposer) -> bool:
    # The built-in proposer is no better than any model, and no model is known to be better than another.
    if proposer.name == BuiltIn.name:
        return bool(recorded.proposers)
    return proposer.name in recorded.proposers


def _was_declined_as_it_is(recorded: Entry, lesson: Lesson) -> bool:
    return recorded.state == DECLINED and recorded.lesson == lesson.digest


def _declined(recorded: Entry, lesson: Lesson, proposer: Proposer, error: NoGuardError) -> Entry:
    """The ledger's next entry for a lesson that got no guard."""
    refusals = 0
    given_up = []
    if _was_declined_as_it_is(recorded, lesson):
        refusals = recorded.refusals
        given_up = list(recorded.proposers)
    if error.kind == REFUSED:
        refusals += 1
    if error.kind == NOOP or refusals >= MAX_REFUSED_RUNS:
        given_up.append(proposer.name)
    declined = recorded.next(DECLINED)
    declined.lesson = lesson.digest
    declined.answer = mask(str(error))
    declined.refusals = refusals
    declined.proposers = given_up
    return declined


def _waiting(transaction: Transaction, has_model: bool) -> list[Lesson]:
    """The lessons that could get a guard, the gravest and most frequent first. The others go into `skipped`."""
    lessons = transaction.view.lessons
    skipped = transaction.outcome.skipped
    for finding in lessons.findings:
        skipped[finding.path] = finding.text
    proposed = {proposal.id for proposal in transaction.open}
    waiting = []
    for id in sorted(proposed.union(lessons)):
        if id in transaction.trunk.guards or id.startswith("sets/"):
            continue
        if reason := _reason_to_skip(transaction, id, has_model):
            skipped[id] = reason
        else:
            waiting.append(lessons[id])
    return sorted(waiting, key=lambda lesson: (not lesson.irreversible, -lesson.count))


def _reason_to_skip(transaction: Transaction, id: str, has_model: bool) -> str | None:
    lessons = transaction.view.lessons
    if objection := transaction.objection(id):
        return objection
    if problems := lessons.problems(id):
        return " ".join(map(str, problems))
    if lessons[id].archived:
        return "It is archived."
    if lack := _what_it_lacks(lessons[id], has_model):
        return lack
    if id in transaction.repo.working.guards:
        return f"It has a guard in the checkout. Merge that, or run `lessonguard propose {id} FILE`."
    return None


def _what_it_lacks(lesson: Lesson, has_model: bool) -> str | None:
    if lesson.failure_shaped:
        return None
    if not lesson.is_from_history or not lesson.error:
        return "It is a note. To get a guard it needs `error`, and `fix` or `root_cause`."
    if has_model:  # it can suggest the fix that mining did not find
        return None
    return "No fix for it is known. `lessonguard review` asks you for one, and `dream --model` asks a model."
