"""Learn from history while a person watches. They need not wait for the end."""

from functools import partial

from lessonguard.cli.history_choice import progress_bar
from lessonguard.cli.keys import say_wrapped
from lessonguard.repo.repository import Repository
from lessonguard.setup.learning import start_learning
from lessonguard.workflows.background import Learned, learn_from_history


def learn_with_progress(repo: Repository, may_go_on: bool = True) -> Learned:
    """With `may_go_on`, Ctrl-C hands the work to a background process and does not end the command."""
    repo = Repository(str(repo.root))  # one of its own, as Ctrl-C also ends the git processes that it keeps
    hint = "Ctrl-C: go on without waiting" if may_go_on else ""
    try:
        learned = learn_from_history(repo, partial(progress_bar, hint=hint))
    except KeyboardInterrupt:
        if not may_go_on:
            raise
        start_learning(repo)
        learned = Learned(is_busy=True)
    if learned.is_busy:
        say_wrapped("Your history is being read in the background. The next `lessonguard review` shows what is found.")
    return learned
