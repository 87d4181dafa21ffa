"""Make a guard for one lesson, and save nothing."""

from dataclasses import replace

from lessonguard.history.past import Past
from lessonguard.history.trials import Trials
from lessonguard.propose.proposer import NoGuardError
from lessonguard.propose.testing import guard_for
from lessonguard.propose.transaction import Transaction
from lessonguard.review.editable import Editable
from lessonguard.text.masking import mask
from lessonguard.workflows.model_choice import CALLS_PER_GUARD, ModelChoice, proposer_for
from lessonguard.workflows.past import past


def with_new_guard(
    transaction: Transaction, item: Editable, choice: ModelChoice, history: Past | None
) -> tuple[Editable, str]:
    """The item with a guard, or else as it was and the reason."""
    settings = transaction.view.settings
    model = choice.open(transaction.repo, settings, CALLS_PER_GUARD)
    if not model and not item.lesson.failure_shaped:
        return item, "It needs `error`, and a `fix` that says what to do instead."
    trials = Trials(history or past(transaction.repo))
    try:
        evidence = guard_for(transaction, item.lesson, proposer_for(model, settings), trials.objection)
    except NoGuardError as error:
        return item, mask(str(error))
    return replace(item, lesson=evidence.lesson or item.lesson, guard=evidence.file), ""
