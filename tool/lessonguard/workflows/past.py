"""The past calls on which new guards are tried."""

from lessonguard.history import finding
from lessonguard.history.past import Past
from lessonguard.history.stream import History
from lessonguard.repo.repository import Repository


def past(repo: Repository) -> Past:
    """The calls in this repository's transcripts, and in those that lessons were mined from."""
    files = finding.below(finding.of_agents(repo) + finding.remembered(repo))
    return Past(History(files, repo.clone.root))
