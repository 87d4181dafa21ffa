from pathlib import Path
from typing import Any

import click

from lessonguard.cli.ids import id_argument
from lessonguard.cli.model_choice import model_options
from lessonguard.cli.proposing import Run, proposing_options
from lessonguard.propose.amending import dated
from lessonguard.repo.repository import Repository
from lessonguard.workflows.feedback import MISSED, Feedback, give_feedback
from lessonguard.workflows.history_choice import HistoryChoice
from lessonguard.workflows.model_choice import ModelChoice


@click.command()
@id_argument
@click.argument("verdict", type=click.Choice(["right", "wrong", "missed"], case_sensitive=False))
@click.argument("text", metavar="[INPUT]", required=False)
@click.option("--path", help="INPUT is the new text of this file.")
@click.option("--last", metavar="N", type=click.IntRange(1), default=1, help="Judge the last N unjudged fires.")
@click.option("--history", multiple=True, type=click.Path(exists=True, path_type=Path), help="Transcripts to look in.")
@model_options
@proposing_options
def command(
    id: str,
    verdict: str,
    text: str | None,
    path: str | None,
    last: int,
    history: tuple[Path, ...],
    choice: ModelChoice,
    run: Run,
) -> None:
    """Judge a guard's latest fire, or the INPUT that you give.

    `right` and `wrong` count towards its accuracy. `wrong` also proposes a narrower guard that is silent on that
    input, and `missed` a wider one that fires on it.
    """
    feedback = Feedback(id, verdict, text, path, last, HistoryChoice(history))
    result = give_feedback(Repository(), feedback, choice, run.options)
    more_json: dict[str, Any] = {}
    if result.accuracy:
        more_json["accuracy"] = dated(result.accuracy)
    elif verdict != MISSED:
        more_json["accuracy"] = None
    run.report(result.proposals, "Recorded.", **more_json)
