import os
import sys

import click

from lessonguard.cli.formats import format_options
from lessonguard.cli.guard_choice import guard_options
from lessonguard.cli.output import warn
from lessonguard.errors import WrongCallError
from lessonguard.repo.repository import Repository
from lessonguard.review.printers import PRINTERS
from lessonguard.workflows.guard_choice import GuardChoice
from lessonguard.workflows.scanning import scan_change


@click.command()
@click.argument("commits", metavar="[RANGE]", required=False)
@click.option("--base", metavar="REF", help="The same as the range REF..HEAD.")
@click.option("--all-files", is_flag=True, help="Apply patterns to every line of every tracked file.")
@guard_options
@format_options
def command(commits: str | None, base: str | None, all_files: bool, choice: GuardChoice, form: str) -> None:
    """Apply Edit and Write guards to the change that is staged, or that a RANGE of commits makes.

    A comment `lessonguard: ignore ID` excuses its line. Exits 1 if a guard fires.
    """
    if [bool(commits), bool(base), all_files].count(True) > 1:
        raise WrongCallError("Give only one of a range, --base and --all-files.")
    repo = Repository()
    commits = commits or base or ""
    if not commits and not all_files:
        commits = _range_from_pre_commit()
        all_files = not commits and _is_pre_commit_without_change(repo)
    scanned = scan_change(repo, commits, choice, warn, all_files)
    click.echo(PRINTERS[form](scanned.report))
    if not scanned.added_lines and not scanned.report.findings:
        warn("No line was added there. Stage a change with `git add`, or give a range such as HEAD~1..HEAD.")
    sys.exit(not scanned.report.passed)


def _range_from_pre_commit() -> str:
    """pre-commit names the commits of a push in the environment."""
    ends = [os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")]
    return "..".join(filter(None, ends))


def _is_pre_commit_without_change(repo: Repository) -> bool:
    """pre-commit does not tell a hook of --all-files. Git names its index during a commit, even an empty one."""
    if not os.environ.get("PRE_COMMIT") or os.environ.get("GIT_INDEX_FILE"):
        return False
    return not repo.git("diff", "--cached", "--name-only")
