"""Text from someone's history is shown to them before it is first committed or pushed."""

import click

from lessonguard.cli.output import is_interactive, warn
from lessonguard.review.styling import quoted
from lessonguard.workflows.callbacks import Consent

yes_option = click.option("--yes", "-y", is_flag=True, help="Agree to push text that was taken from your history.")


def consent_to_push(yes: bool) -> Consent:
    return lambda texts: yes or _ask(texts, "May this leave your machine?")


def consent_to_commit(yes: bool) -> Consent:
    """For the text of drafts, which is in no commit yet."""
    return lambda texts: yes or _ask(texts, "May this be committed, and so shared with any push?")


def _ask(texts: dict[str, str], question: str) -> bool:
    for id, text in texts.items():
        warn(f"{id} holds text from your history:", quoted(text))
    return is_interactive() and click.confirm(question, err=True)
