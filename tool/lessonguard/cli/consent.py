"""Text from someone's history is shown to them before it is first pushed."""

import click

from lessonguard.cli.output import is_interactive, warn
from lessonguard.errors import UserError
from lessonguard.repo.proposals import Proposal, unseen_history
from lessonguard.repo.repository import Repository
from lessonguard.review.terminal import block

yes_option = click.option("--yes", "-y", is_flag=True, help="Agree to push text that was taken from your history.")


def ask_consent(repo: Repository, proposals: list[Proposal], yes: bool) -> None:
    texts = {} if yes else {p.id: text for p in proposals if (text := unseen_history(repo, p))}
    for id, text in texts.items():
        warn(f"{id} holds text from your history:", "  | " + block(text))
    if texts and not (is_interactive() and click.confirm("May this leave your machine?", err=True)):
        raise UserError("Nothing was pushed. If this text may leave your machine, run the command again with --yes.")
