"""Turn lessons into proposed guards."""

from lessonguard.history.trials import Trials
from lessonguard.propose.dream import dream
from lessonguard.repo.repository import Repository
from lessonguard.workflows.model_choice import CALLS_PER_GUARD, ModelChoice, proposer_for
from lessonguard.workflows.past import past
from lessonguard.workflows.proposing import ProposeOptions, ProposeResult, finish, open_transaction


def dream_guards(repo: Repository, max_guards: int, choice: ModelChoice, options: ProposeOptions) -> ProposeResult:
    with open_transaction(repo, options) as transaction:
        settings = transaction.view.settings
        model = choice.open(repo, settings, CALLS_PER_GUARD * max_guards)
        dream(transaction, proposer_for(model, settings), max_guards, Trials(past(repo)).objection)
    return finish(transaction, options, model, push_all=True)
