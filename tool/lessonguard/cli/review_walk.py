"""`review` in a terminal: one card after another, and then what becomes of those that were accepted."""

from lessonguard.cli.history_choice import progress_bar
from lessonguard.cli.keys import choose, say_wrapped
from lessonguard.cli.learning import learn_with_progress
from lessonguard.cli.output import say, warn
from lessonguard.cli.review_ending import Approvals
from lessonguard.cli.review_step import QuitError, Step
from lessonguard.history.past import Past
from lessonguard.repo.repository import Repository
from lessonguard.workflows.agenda import agenda
from lessonguard.workflows.model_offer import client_to_offer, note_answer
from lessonguard.workflows.open_proposals import waiting_proposals
from lessonguard.workflows.past import past


def learn_and_walk(repo: Repository) -> None:
    learn_with_progress(repo)
    walk(repo)


def walk(repo: Repository) -> None:
    repo = Repository(str(repo.root))  # the caller's may remember an older checkout
    waiting_proposals(repo, notify=warn)  # it fetches, and brings back the lessons of closed proposals
    ids = agenda(Repository(str(repo.root))).ids
    approvals = Approvals(repo.root)
    if ids:
        _offer_model(repo)
    else:
        say("Nothing waits for review.")
    history = past(repo)
    try:
        if ids:
            _read_with_progress(history)
        for number, id in enumerate(ids, 1):
            Step(repo.root, id, f"{number} of {len(ids)}", history, approvals).run()
    except QuitError:
        pass
    except KeyboardInterrupt:
        approvals.settle(may_ask=False)
        raise
    approvals.settle(may_ask=True)


def _read_with_progress(history: Past) -> None:
    """The first card says how often its guard would have fired, and would leave the screen blank meanwhile."""
    with progress_bar(history.history):
        _ = history.steps


def _offer_model(repo: Repository) -> None:
    client = client_to_offer(repo)
    if not client:
        return
    say_wrapped(
        f"`{client}` is logged in here. As lessonguard's model it can write guards and fixes that the built-in rules "
        "cannot, on your account."
    )
    say_wrapped(
        "It would be sent a lesson (its error, commands and output) and past calls that a guard gets wrong. `mine` "
        "would also send what you typed to correct an agent. Secrets are masked first. This happens only in `review`, "
        "`edit`, `dream` and `mine`, never in the background."
    )
    agreed = choose("[y]es", "[N]o", question=f"Use {client} in this clone?", default="n") == "y"
    note_answer(repo, client, agreed)
    if agreed:
        say("`git config --unset lessonguard.model` undoes that.")
    else:
        say(f"You are not asked again. `git config lessonguard.model {client}` turns it on.")
