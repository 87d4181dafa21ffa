"""Record a person's verdict on a guard, and propose a guard that does better."""

from dataclasses import dataclass, field

from lessonguard.errors import UserError, WrongCallError
from lessonguard.event import BASH, Event
from lessonguard.history.examples import firing
from lessonguard.history.judging import Verdicts
from lessonguard.propose.amending import guard_of
from lessonguard.propose.correcting import correct
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import Accuracy, GuardFile
from lessonguard.rules.entries import make_guard
from lessonguard.rules.ids import checked_id
from lessonguard.rules.scenes import masked, quote
from lessonguard.text.printing import count
from lessonguard.workflows.history_choice import HistoryChoice
from lessonguard.workflows.inputs import example_of
from lessonguard.workflows.model_choice import CALLS_PER_GUARD, ModelChoice, proposer_for
from lessonguard.workflows.proposing import ProposeOptions, ProposeResult, finish, open_transaction

RIGHT = "right"
WRONG = "wrong"
MISSED = "missed"


@dataclass(frozen=True)
class Feedback:
    id: str
    verdict: str
    text: str | None = None  # the input; without one, the verdict is on the latest fires
    path: str | None = None
    last: int = 1
    history: HistoryChoice = field(default_factory=HistoryChoice)  # where to look for what fired


@dataclass(frozen=True)
class FeedbackResult:
    proposals: ProposeResult
    accuracy: Accuracy | None  # None after a miss, which does not count towards it


def give_feedback(repo: Repository, feedback: Feedback, choice: ModelChoice, options: ProposeOptions) -> FeedbackResult:
    id = feedback.id
    if not feedback.text and (feedback.verdict == MISSED or feedback.path):
        raise WrongCallError(f"Give the input: lessonguard feedback {id} {feedback.verdict} 'INPUT'")
    model = None
    accuracy = None
    with open_transaction(repo, options) as transaction:
        guard_file = guard_of(transaction, checked_id(id))
        given = _given_input(repo, feedback, guard_file)
        if given and feedback.verdict == MISSED:
            examples = [masked(given)]
        else:
            # It was the trunk's guard that fired, not the one in an open proposal.
            fired = transaction.trunk.guards.readable(id) or guard_file
            verdicts = Verdicts(repo.clone, make_guard(fired))
            examples = _record_verdict(repo, feedback, given, verdicts, fired.examples("should_match"), options)
            accuracy = verdicts.accuracy
        if feedback.verdict != RIGHT:
            settings = transaction.view.settings
            model = choice.open(repo, settings, CALLS_PER_GUARD * len(examples))
            should_fire = feedback.verdict == MISSED
            correct(transaction, id, examples, should_fire, proposer_for(model, settings), private=not given)
    return FeedbackResult(finish(transaction, options, model), accuracy)


def _given_input(repo: Repository, feedback: Feedback, guard_file: GuardFile) -> Event | None:
    if not feedback.text:
        return None
    given = example_of(repo, feedback.text, feedback.path)
    if feedback.verdict != MISSED:
        # A guard with conditions fires only in certain surroundings, which its own examples supply.
        example = firing(make_guard(guard_file), given, guard_file.examples("should_match"))
        if example:
            return example
    is_edit_for_command_guard = feedback.path and guard_file.tools == [BASH]
    is_command_for_edit_guard = not feedback.path and BASH not in guard_file.tools
    if is_edit_for_command_guard or is_command_for_edit_guard:
        tools = " and ".join(guard_file.tools)
        raise WrongCallError(f"{feedback.id} is a guard for {tools}. Give --path for an edit, and only then.")
    return given


def _record_verdict(
    repo: Repository,
    feedback: Feedback,
    given: Event | None,
    verdicts: Verdicts,
    known: list[Event],
    options: ProposeOptions,
) -> list[Event]:
    """Returns the inputs that were judged, as far as they are known."""
    if given:
        keys = [_fire_on(given, verdicts)]
        examples = [masked(given)]
    else:
        keys, examples = _latest_fires(repo, feedback, verdicts, known)
    if not options.dry_run:
        verdicts.record(keys, feedback.verdict)
    # The verdict stands even if no better guard can be proposed, so it is told at once.
    for example in examples:
        options.notify(f"{feedback.verdict.title()}: {quote(example)}")
    accuracy = verdicts.accuracy
    if accuracy:
        options.notify(f"{feedback.id} was right in {accuracy.right} of {count(accuracy.judged, 'judged fire')}.")
    return examples


def _fire_on(given: Event, verdicts: Verdicts) -> str:
    key = verdicts.key_of(given)
    if not key:
        id = verdicts.guard.id
        raise UserError(f"{id} does not fire on that input. If it should, run `lessonguard feedback {id} missed`.")
    return key


def _latest_fires(
    repo: Repository, feedback: Feedback, verdicts: Verdicts, known: list[Event]
) -> tuple[list[str], list[Event]]:
    unjudged = list(verdicts.unjudged().items())
    if not unjudged:
        raise UserError(f"{feedback.id} has no fire here that is not judged yet. Give the input as a third argument.")
    latest = dict(unjudged[-feedback.last :])
    inputs = verdicts.inputs(latest, feedback.history.open(repo).steps(), known)
    if feedback.verdict == WRONG and len(inputs) < len(latest):
        remedy = f"Give it, as in `lessonguard feedback {feedback.id} wrong 'COMMAND'`, or use --history."
        raise UserError(f"What fired was not found in the transcripts. {remedy}")
    return list(latest), list(inputs.values())
