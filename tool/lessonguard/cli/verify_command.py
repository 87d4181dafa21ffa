import sys
from dataclasses import asdict

import click

from lessonguard.cli.output import json_option, print_json, say
from lessonguard.repo.repository import Repository
from lessonguard.review.terminal import finding_text
from lessonguard.review.text import count
from lessonguard.rules.findings import errors_in
from lessonguard.rules.gate import judge_all


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Run the gate on every guard in the working tree."""
    repo = Repository()
    judged, findings = judge_all(repo.working, repo.at(repo.trunk.commit))
    if as_json:
        print_json({"findings": list(map(asdict, findings))})
    else:
        click.echo("".join(finding_text(finding) + "\n" for finding in findings), nl=False)
        say(f"{count(len(judged), 'guard')} checked: {count(len(errors_in(findings)), 'error')}.")
    sys.exit(bool(errors_in(findings)))
